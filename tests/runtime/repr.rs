use rc_core::prelude::*;
use static_assertions::{assert_impl_all, assert_not_impl_any, const_assert, const_assert_eq};
use std::ops::DerefMut;
use support::Probe;

const POINTER: usize = size_of::<usize>();

const_assert_eq!(size_of::<Object>(), POINTER + 8);
const_assert!(size_of::<Node>() <= 192);
const_assert_eq!(size_of::<Retained<Probe>>(), POINTER);
const_assert_eq!(size_of::<Option<Retained<Probe>>>(), POINTER);
const_assert_eq!(size_of::<Slot<Probe>>(), POINTER);
const_assert_eq!(size_of::<Weak<Probe>>(), 8);
const_assert_eq!(size_of::<WeakSlot<Probe>>(), 8);

macro_rules! stay_on_their_thread {
    ($($ty:ty),* $(,)?) => { $(assert_not_impl_any!($ty: Send, Sync);)* };
}

stay_on_their_thread! {
    Object, Node, Probe, &Probe, Pool, &Pool, Retained<Probe>, Held<'static, Probe>, Slot<Probe>,
    Weak<Probe>, WeakSlot<Probe>, RetainedDyn<dyn Send + Sync>, WeakDyn<dyn Send + Sync>,
    Callback, ListKey, RefVec<Probe>, RefDeque<Probe>, RefList<Probe>, RefMap<u8, Probe>,
    WeakVec<Probe>, Member<Probe>, ccb::Reader, ccb::Action, rc_core::Descendants, Timer,
}

assert_impl_all!(Weak<Probe>: Copy);
assert_impl_all!(WeakDyn<dyn Send>: Copy);
assert_impl_all!(ccb::Error: Send, Sync, std::error::Error);
assert_not_impl_any!(Retained<Probe>: Copy, DerefMut, AsMut<Probe>);
assert_not_impl_any!(Held<'static, Probe>: Clone, DerefMut);
assert_not_impl_any!(Released<'static>: Clone, Default);

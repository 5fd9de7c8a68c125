//! The standard traits and conversions of every public type, and that sibling types agree.

use rc_core::collections::{IntoIter, Iter, ListIter, MapIter, WeakIter};
use rc_core::prelude::*;
use rc_core::scene::{Action, Director, Easing, Rect, RunningAction, Shown};
use rc_core::scene::{Touch, TouchPhase, Transition};
use rc_core::{Children, ChildrenIter, Descendants, StillRetained, TreeError};
use static_assertions::assert_impl_all;
use std::error::Error;
use std::fmt::{Debug, Display, Pointer};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::Deref;
use support::Probe;

#[interface]
trait Shape: Display {}

#[derive(RefObject, Default)]
#[rc(implements(Shape))]
struct Square {
    base: Node,
}

impl Shape for Square {}

impl Display for Square {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("square")
    }
}

/// Each type on the left of a line has each trait on its right.
macro_rules! have {
    ($([$($ty:ty),+] $traits:tt)*) => { $($(have!(@one $ty, $traits);)+)* };
    (@one $ty:ty, [$($name:path),+]) => { assert_impl_all!($ty: $($name),+); };
}

type Strong = Retained<Square>;
type StrongDyn = RetainedDyn<dyn Shape>;
type Lent = &'static Square;

// `Square` has none of the standard traits but `Display` and `Default`, so no handle may need them.
have! {
    [Strong, StrongDyn] [Clone, Debug, Display, Eq, Hash, Pointer, Deref, From<Lent>]
    [Strong] [Default, AsRef<Square>, From<&'static Strong>]
    [StrongDyn] [AsRef<dyn Shape>, Into<Retained<Object>>]
    [Weak<Square>, WeakDyn<dyn Shape>] [Copy, Debug, Default, Eq, Hash, From<Lent>]
    [Weak<Square>] [From<&'static Strong>, From<WeakSlot<Square>>]
    [WeakDyn<dyn Shape>] [From<&'static StrongDyn>, Into<Weak<Object>>]
    [Slot<Square>, WeakSlot<Square>, Member<Square>, Member<dyn Shape>] [Clone, Debug, Default, Eq]
    [Slot<Square>] [From<Lent>, From<Strong>, From<Option<Strong>>, Into<Option<Strong>>]
    [WeakSlot<Square>] [From<Lent>, From<Weak<Square>>]
    [Held<'static, Square>] [Debug, Deref, Pointer, AsRef<Square>]
    [Released<'static>, Pool] [Debug]
    [Object, Node, Callback, Callback<str, u8>, Callback2<Node, str>] [Clone, Debug, Default]
    [ListKey, Timer, RunningAction] [Copy, Debug, Default, Eq, Hash]
    [TargetGone, StillRetained, TreeError] [Copy, Eq, Hash, Error, Send, Sync]

    [RefVec<Square>, RefDeque<Square>, RefList<Square>, WeakVec<Square>] [
        Clone, Debug, Default, Eq, IntoIterator, FromIterator<Lent>, FromIterator<Strong>,
        Extend<Lent>, Extend<Strong>, From<[Lent; 2]>, Into<Vec<Strong>>
    ]
    [RefMap<u8, Square>] [
        Clone, Debug, Default, Eq, IntoIterator, FromIterator<(u8, Lent)>, Extend<(u8, Strong)>,
        From<[(u8, Lent); 2]>
    ]
    [
        &RefVec<Square>, &RefDeque<Square>, &RefList<Square>, &WeakVec<Square>,
        &RefMap<u8, Square>, Children<'static>
    ] [Copy, Debug, IntoIterator]
    [
        Iter<'static, Square>, ListIter<'static, Square>, WeakIter<'static, Square>,
        MapIter<'static, u8, Square>, IntoIter<Square>, ChildrenIter<'static>
    ] [Debug, DoubleEndedIterator, FusedIterator]
    [Descendants] [Debug, FusedIterator]

    [Rect, Easing] [Copy, Debug, Default, PartialEq, Send, Sync]
    [Shown, Touch] [Copy, Debug, PartialEq, Send, Sync]
    [TouchPhase] [Copy, Debug, Eq, Hash, Send, Sync]
    [Action, Transition] [Clone, Debug]
    [Director] [Debug, Default]

    [ccb::Reader] [Debug]
    [ccb::Source] [Clone, Debug, From<&'static str>]
    [ccb::Action, ccb::NameKind, ccb::ControlEvents] [Copy, Debug, Eq, Hash]
    [ccb::StockHost] [Copy, Debug, Default, Eq]
    [ccb::Error, ccb::UnknownTimeline] [Error, Send, Sync]
    [ccb::Ignored, ccb::Problem, ccb::UnknownTimeline] [Clone, Debug, Display, PartialEq]
    [ccb::format::ReadError, ccb::format::WriteError, ccb::format::LoadError] [Error, Send, Sync]
    [
        ccb::ProblemKind, ccb::Easing, ccb::KeyValue, ccb::Keyframe, ccb::PositionUnit,
        ccb::Property, ccb::ScaleUnit, ccb::SizeUnit, ccb::Sound, ccb::Timeline, ccb::Track,
        ccb::Value, ccb::format::CallbackKey, ccb::format::Document, ccb::format::Member,
        ccb::format::Node, ccb::format::Platform, ccb::format::Target, ccb::format::Text
    ] [Clone, Debug, PartialEq]
}

#[cfg(feature = "leak-check")]
have! {
    [rc_core::leaks::Report, rc_core::leaks::Growth] [Clone, PartialEq, Error, Send, Sync]
    [rc_core::leaks::Group, rc_core::leaks::Link] [Copy, Debug, Display, Eq, Hash]
    [rc_core::leaks::Pile] [Copy, Debug, Display, PartialEq]
    [rc_core::leaks::Cause, rc_core::leaks::CauseKind] [Clone, Debug, Eq, Hash]
}

#[cfg(feature = "ffi")]
have! {
    [rc_core::ffi::FromRawError] [Clone, Eq, Hash, Error, Send, Sync]
    [rc_core::ffi::RcObject, rc_core::ffi::Runtime] [Debug]
}

#[test]
fn every_class_of_the_library_is_a_base_under_the_usual_derives() {
    macro_rules! try_as_bases {
        ($($base:ty),*) => {$({
            #[derive(RefObject, Clone, Debug, Default)]
            struct Mine {
                base: $base,
                lives: Cell<u32>,
            }

            let original = Retained::<Mine>::default();
            original.lives.set(3);
            let copy = Retained::new(Mine::clone(&original));
            assert!(copy.is::<$base>() && copy != original && copy.retain_count() == 1);
            assert!(format!("{:?}", *copy).ends_with("lives: Cell { value: 3 } }"));
        })*};
    }
    use ccb::*;
    try_as_bases! {
        Object, Node, AnimationManager, StockNode, Sprite, LabelTtf, LabelBmFont, Layer, LayerColor,
        LayerGradient, Menu, MenuItem, MenuItemImage, Control, ControlButton, Scale9Sprite,
        ScrollView, ParticleSystemQuad
    }
}

#[test]
fn the_four_lists_give_the_same_results() {
    macro_rules! exercise {
        ($($list:ident)*) => {$({
            let all: Vec<Retained<Probe>> = Probe::each("a b c d e");
            let list = $list::<Probe>::with_capacity(9);
            let labels = || String::from_iter(list.iter().map(|probe| probe.label()));
            assert!(list.capacity() >= 9);
            list.extend(all.iter().chain(&all[..2]));
            assert_eq!((list.remove_all(&all[0]), labels().as_str()), (2, "bcdeb"));
            assert_eq!((list.replace(1, &all[0]).label(), labels().as_str()), ("c", "badeb"));
            list.swap(0, 3);
            list.reverse();
            assert_eq!(labels(), "bbdae");
            list.remove_range(..1);
            list.sort_by_key(|probe| probe.label());
            assert_eq!(labels(), "abde");
            list.sort_by(|a, b| b.label().cmp(a.label()));
            list.shrink_to_fit();
            assert_eq!(labels(), "edba");
        })*};
    }
    exercise!(RefVec RefDeque RefList WeakVec);
}

#[test]
fn a_weak_vec_sorts_while_its_elements_die() {
    for by_key in [false, true] {
        let all: RefVec<Probe> = Probe::each("d c b a");
        let list: WeakVec<Probe> = all.iter().collect();
        all.remove(0);
        let label = |probe: &Probe| {
            all.retain(|other| other.label() != "b");
            probe.label()
        };
        if by_key {
            list.sort_by_key(label);
        } else {
            list.sort_by(|a, b| label(a).cmp(label(b)));
        }
        assert_eq!(String::from_iter(list.iter().map(|probe| probe.label())), "ac");
    }
}

#[test]
fn a_map_removes_an_object_under_every_key() {
    let (a, b) = (Probe::new("a"), Probe::new("b"));
    let map: RefMap<u8, Probe> = [(1, &a), (2, &b), (3, &a)].into();
    assert_eq!((map.remove_all(&a), map.len(), a.retain_count()), (2, 1, 1));
}

#[test]
fn handles_to_an_interface_work_as_those_to_a_class_do() {
    let square = Strong::default();
    let shape = StrongDyn::from(&square);
    let weak: WeakDyn<dyn Shape> = (&shape).into();
    assert!(weak.points_to(&square) && !weak.points_to(&Strong::default()));
    assert_eq!(Retained::downgrade(&square), Weak::from(&square));
    assert_eq!((shape.to_string(), format!("{shape:p}")), ("square".into(), format!("{square:p}")));
    shape.clone().release();
    square.release();
    autoreleasepool(|pool| assert_eq!(shape.autorelease(pool).to_string(), "square"));
    assert!(!weak.is_alive());
}

#[test]
fn fields_are_equal_when_they_hold_the_same_object_or_none() {
    macro_rules! exercise {
        ($($field:ident)*) => {$({
            let (a, b) = (Probe::new("a"), Probe::new("b"));
            let [first, second] = [$field::<Probe>::new(), $field::new()];
            assert_eq!(first, second);
            first.set(&a);
            second.set(&b);
            assert_ne!(first, second);
            second.set(&a);
            assert_eq!(first, second);
        })*};
    }
    exercise!(Slot WeakSlot Member);

    let orphaned = WeakSlot::from(&*Probe::new("a"));
    assert_eq!(orphaned, WeakSlot::new());
}

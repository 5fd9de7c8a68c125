//! `#[rc(shared)]`: one instance of a class for each thread.

use crate::handle::births::credit;
use crate::handle::singletons::{self, Making, try_shared};
use crate::{Create, ObjectExt, RefObject, Retain, Retained, autoreleasepool};
use std::any::type_name;
use std::panic::Location;

/// The thread's instance of `T`, made on first use.
#[inline(always)]
#[track_caller]
pub fn shared<T: Create>() -> Retained<T> {
    match try_shared() {
        Some(instance) => instance,
        None => make(),
    }
}

#[cold]
#[track_caller]
fn make<T: Create>() -> Retained<T> {
    let class = type_name::<T>();
    let Some(mut making) = Making::start::<T>() else {
        panic!(
            "`{class}::shared()` was called while its instance was being built, so there is none \
             yet: move that call into an initialiser that takes `&self`"
        );
    };
    let site = Location::caller();
    let made = autoreleasepool(|pool| {
        let instance = T::try_create(pool)?;
        credit(instance.as_object(), site);
        announce(instance);
        making.has_failed = false;
        // An initialiser may have installed another.
        Ok::<_, Box<dyn std::error::Error>>(try_shared().unwrap_or_else(|| instance.retain()))
    });
    drop(making);
    match made {
        Ok(instance) => instance,
        Err(error) => panic!("`{class}::shared()` could not make the instance: {error}"),
    }
}

/// If `shared` is making `object`, has it give that instance from now on. A singleton's `create`
/// calls this before its initialiser.
pub fn announce<T: RefObject>(object: &T) {
    if Making::awaits::<T>() {
        set_shared(object);
    }
}

/// Makes `instance` the thread's `T`.
#[track_caller]
pub fn set_shared<T: RefObject>(instance: &T) {
    singletons::set_shared(Some(instance.retain()));
}

/// Releases the thread's instance of `T`, if there is one.
pub fn purge_shared<T: RefObject>() {
    singletons::set_shared::<T>(None);
}

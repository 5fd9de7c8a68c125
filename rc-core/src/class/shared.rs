//! `#[rc(shared)]`: one instance of a class for each thread.

use crate::handle::allocation_log::credit;
use crate::handle::singletons::{Making, Ownership, set_shared, try_shared};
use crate::{Create, ObjectExt, Pool, RefObject, Retain, Retained, autoreleasepool, with_pool};
use std::any::type_name;
use std::panic::Location;

/// The thread's instance of `T`, made on first use.
#[inline(always)]
#[track_caller]
pub fn shared<T: Create>(ownership: Ownership) -> Retained<T> {
    match try_shared() {
        Some(instance) => instance,
        None => make(ownership),
    }
}

#[cold]
#[track_caller]
fn make<T: Create>(ownership: Ownership) -> Retained<T> {
    let class = type_name::<T>();
    let Some(mut making) = Making::start::<T>() else {
        panic!(
            "`{class}::shared()` was called while its instance was being built, so there is none \
             yet: move that call into an initialiser that takes `&self`"
        );
    };
    let site = Location::caller();
    let create = |pool: &Pool| {
        let instance = T::try_create(pool)?;
        credit(instance.as_object(), site);
        announce(instance, ownership);
        making.has_failed = false;
        // An initialiser may have installed another.
        Ok::<_, Box<dyn std::error::Error>>(try_shared().unwrap_or_else(|| instance.retain()))
    };
    let made = match ownership {
        Ownership::Strong => autoreleasepool(create),
        // The caller's pool keeps it alive until something has had the chance to retain it.
        Ownership::Weak => with_pool(create),
    };
    drop(making);
    match made {
        Ok(instance) => instance,
        Err(error) => panic!("`{class}::shared()` could not make the instance: {error}"),
    }
}

/// If `shared` is making `object`, has it give that instance from now on. A singleton's `create`
/// calls this before its initialiser.
pub fn announce<T: RefObject>(object: &T, ownership: Ownership) {
    if Making::awaits::<T>() {
        set_shared(object, ownership);
    }
}

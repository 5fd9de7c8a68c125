//! `#[rc(shared)]`: the singletons of this thread.

use crate::thread_exit::AtExit;
use crate::{Create, Object, RefObject, Retain, Retained, autoreleasepool};
use std::any::{TypeId, type_name};
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

/// A class, and its instance, which is `None` while the initialiser runs.
type Singleton = (TypeId, Option<Retained<Object>>);

const HINT_PLACES: usize = 128;

thread_local! {
    /// In the order in which they were finished.
    static SINGLETONS: ManuallyDrop<RefCell<Vec<Singleton>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
    /// Shortcuts into `SINGLETONS`: each class has one place here, which it may share.
    static HINTS: [Cell<usize>; HINT_PLACES] = const { [const { Cell::new(0) }; HINT_PLACES] };
    static EXIT: AtExit = const { AtExit(purge_all) };
}

/// Users go before what they use, and each destructor can still reach the older singletons.
fn purge_all() {
    while SINGLETONS.with(|all| all.borrow_mut().pop()).is_some() {}
    SINGLETONS.with(|all| all.take());
}

/// The thread's instance of `T`, made on first use.
#[inline]
#[track_caller]
pub fn shared<T: Create>() -> Retained<T> {
    let place = const { T::SHAPE.id as usize % HINT_PLACES };
    let hint = HINTS.with(|hints| hints[place].get());
    let hinted = SINGLETONS.with(|all| match all.borrow().get(hint) {
        Some((class, made)) if *class == const { TypeId::of::<T>() } => made.clone(),
        _ => None,
    });
    match hinted.map(Retained::try_cast) {
        Some(Ok(instance)) => instance,
        _ => find(place),
    }
}

#[cold]
#[track_caller]
fn find<T: Create>(place: usize) -> Retained<T> {
    let found = SINGLETONS.with(|all| {
        let all = all.borrow();
        let at = all.iter().position(|(class, _)| *class == TypeId::of::<T>())?;
        HINTS.with(|hints| hints[place].set(at));
        Some(all[at].1.as_ref().and_then(|object| object.cast::<T>()).map(T::retain))
    });
    match found {
        Some(Some(instance)) => instance,
        Some(None) => panic!(
            "`{}::shared()` was called while its own initialiser was running: use `self` there",
            type_name::<T>(),
        ),
        None => make(),
    }
}

#[track_caller]
fn make<T: Create>() -> Retained<T> {
    /// Removes the "being made" mark, even if the initialiser panics.
    struct Unmark(TypeId);

    impl Drop for Unmark {
        fn drop(&mut self) {
            SINGLETONS.with(|all| {
                let mut all = all.borrow_mut();
                all.retain(|(class, _)| *class != self.0);
                all.shrink_to_fit();
            });
        }
    }

    let class = TypeId::of::<T>();
    SINGLETONS.with(|all| all.borrow_mut().push((class, None)));
    let mark = Unmark(class);
    let made = autoreleasepool(|pool| T::try_create(pool).map(T::retain));
    drop(mark);
    let instance = match made {
        Ok(instance) => instance,
        Err(error) => {
            panic!("`{}::shared()` could not make the instance: {error}", type_name::<T>())
        }
    };
    #[cfg(feature = "leak-check")]
    crate::leaks::credit(Object::of(&*instance), std::panic::Location::caller());
    // Once the thread is exiting, nothing would release a stored instance.
    if AtExit::arm(&EXIT) {
        SINGLETONS.with(|all| all.borrow_mut().push((class, Some(instance.clone().into_object()))));
    }
    instance
}

/// Releases the thread's instance of `T`, if there is one.
pub fn purge_shared<T: RefObject>() {
    let purged = SINGLETONS.with(|all| {
        let is_it = |(class, made): &mut Singleton| *class == TypeId::of::<T>() && made.is_some();
        all.borrow_mut().extract_if(.., is_it).next()
    });
    drop(purged);
}

/// Every singleton that this thread has.
#[cfg(feature = "leak-check")]
pub(crate) fn instances() -> Vec<Retained<Object>> {
    SINGLETONS.with(|all| all.borrow().iter().filter_map(|(_, made)| made.clone()).collect())
}

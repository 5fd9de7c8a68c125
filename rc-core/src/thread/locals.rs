//! Where a thread finds its state, up to its very last destructor.
//!
//! A *keeper* is a thread-local that holds the state, and whose destructor tells it of the exit. If
//! objects are still alive then, the state must stay findable, and one of two things makes it so:
//!
//! - With native thread-locals, [`CACHED`] has no destructor and lasts as long as the thread.
//! - Without them (Android, windows-gnu) it can be freed at any point of the exit. But there a dead
//!   thread-local is made afresh on its next use, so two keepers pass the state back and forth.
//!
//! Both are always done, so nothing asks which platform this is. Where neither worked, a second state
//! would be made. That is still sound: each object knows its own heap, and weak keys are never reused.

use super::{Hold, Thread, ThreadPtr};
use std::cell::Cell;
use std::ptr::NonNull;
use std::thread::LocalKey;

/// A leaked object never lets go of the state, and the exit must end all the same. Systems give up
/// after four or five rounds of destructors, which is at most ten moves.
const MOST_MOVES: u32 = 16;

struct Keeper(Cell<Option<ThreadPtr>>);

thread_local! {
    static CACHED: Cell<Option<ThreadPtr>> = const { Cell::new(None) };
    static FIRST: Keeper = const { Keeper(Cell::new(None)) };
    static SECOND: Keeper = const { Keeper(Cell::new(None)) };
}

static KEEPERS: [&LocalKey<Keeper>; 2] = [&FIRST, &SECOND];

#[inline(always)]
pub(super) fn cached() -> Option<ThreadPtr> {
    CACHED.get()
}

/// Looks for the state in the keepers, and sets [`CACHED`] again if one has it.
///
/// This ABI cannot unwind, so callers need no clean-up code around the call.
#[cold]
#[expect(improper_ctypes_definitions, reason = "only Rust calls it")]
pub(super) extern "C" fn find() -> Option<ThreadPtr> {
    let kept = |keeper: &&'static LocalKey<Keeper>| keeper.try_with(|it| it.0.get()).ok()?;
    KEEPERS.iter().find_map(kept).inspect(|&thread| CACHED.set(Some(thread)))
}

#[cold]
#[expect(improper_ctypes_definitions, reason = "only Rust calls it")]
pub(super) extern "C" fn find_or_make() -> ThreadPtr {
    find().unwrap_or_else(|| {
        let thread = ThreadPtr(NonNull::from(Box::leak(Box::<Thread>::default())));
        CACHED.set(Some(thread));
        if !give_to_a_keeper(thread) {
            thread.at_exit();
        }
        thread
    })
}

/// Has a keeper hold the state. Returns `false` if both have been destroyed for good.
fn give_to_a_keeper(thread: ThreadPtr) -> bool {
    let keep = |keeper: &Keeper| {
        thread.add_hold();
        keeper.0.set(Some(thread));
    };
    KEEPERS.iter().any(|keeper| keeper.try_with(keep).is_ok())
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let Some(thread) = self.0.take() else { return };
        let _own = Hold(thread);
        CACHED.set(Some(thread));
        thread.at_exit();
        thread.moves.update(|moves| moves + 1);
        if thread.holds.get() > 1 && thread.moves.get() <= MOST_MOVES {
            give_to_a_keeper(thread);
        }
    }
}

/// # Safety
///
/// The last hold on `thread` has just gone.
#[cold]
pub(super) unsafe fn free(thread: ThreadPtr) {
    CACHED.set(None);
    // SAFETY: `find_or_make` leaked this box, and nothing refers to it any more (T1).
    drop(unsafe { Box::from_raw(thread.0.as_ptr()) });
}

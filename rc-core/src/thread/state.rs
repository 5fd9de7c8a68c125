//! All that the core keeps for one thread.
//!
//! It is one struct, so that an operation needs one thread-local lookup and the parts end in a known
//! order. That makes this the only file of the core that names the modules above it.

#[cfg(feature = "leak-check")]
use crate::handle::allocation_log::AllocationLog;
use crate::handle::singletons::Singletons;
use crate::heap::Heap;
use crate::object::observers::Observers;
use crate::object::pool::Pools;
use crate::object::teardown::Teardown;
use crate::object::weak_table::WeakTable;
use std::cell::Cell;

#[derive(Default)]
pub(crate) struct Thread {
    /// How many [holds](super::Hold) there are. Each has memory of its own, so this cannot wrap.
    pub(super) holds: Cell<usize>,
    /// How often the state has outlived the thread-local that kept it.
    pub(super) moves: Cell<u32>,
    pub(crate) singletons: Singletons,
    pub(crate) pools: Pools,
    #[cfg(feature = "leak-check")]
    pub(crate) allocation_log: AllocationLog,
    pub(crate) teardown: Teardown,
    pub(crate) observers: Observers,
    pub(crate) weak_table: WeakTable,
    pub(crate) heap: Heap,
}

impl Thread {
    /// Gives back what is idle. The state goes on working afterwards, and this may be called again.
    pub(super) fn at_exit(&self) {
        // Each may still use those after it.
        self.singletons.at_exit();
        self.pools.at_exit();
        self.heap.at_exit();
    }
}

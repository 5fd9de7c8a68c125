//! What is refused. The largest real file seen has 648 nodes, depth 6 and 38 KB.
//!
//! Each limit holds for one file, and again for a file with all of its sub-files, counted as often
//! as they are included.

/// The most bytes.
pub const MAX_BYTES: usize = 16 << 20;

/// The most nodes.
pub const MAX_NODES: usize = 100_000;

/// The most levels of nodes. A sub-file's root is one level below the node that includes it.
pub const MAX_DEPTH: usize = 128;

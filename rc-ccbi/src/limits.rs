//! What the reader refuses. The largest real file seen has 648 nodes, depth 6 and 38 KB.
//!
//! Each limit holds for one file, and again for a file with all of its sub-files, counted as often
//! as they are included.

/// The most bytes.
pub const MAX_BYTES: usize = 2 << 20;

/// The most bytes of text. A file stores each string once, but it counts each time that it is used.
pub const MAX_TEXT: usize = 8 << 20;

/// The most nodes.
pub const MAX_NODES: usize = 100_000;

/// The most levels of nodes. A sub-file's root is one level below the node that includes it.
pub const MAX_DEPTH: usize = 128;

/// The most properties that one node has, and the most that are animated on it.
pub const MAX_PROPERTIES: usize = 256;

/// The most bytes in the path by which one file includes another.
pub const MAX_PATH: usize = 255;

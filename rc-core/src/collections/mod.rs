//! Collections that retain their elements and can be changed in the middle of a walk.
//!
//! All of them work through `&self`, take `&T`, and compare elements by identity. An element's
//! destructor and a walk's body may both use the collection.
//!
//! # Walks
//!
//! A walk is a `for_each`, or an iterator for as long as it exists. It visits, once and in their
//! order at its start, the entries that were there at its start and are still there at their turn.
//! It does not visit entries that are added meanwhile. An element that is removed during a walk is
//! released when the outermost walk ends.
//!
//! ```
//! # use rc_core::prelude::*;
//! let list: RefVec<Object> = (0..3).map(|_| Retained::new(Object::new())).collect();
//! let mut visits = 0;
//! list.for_each(|each| {
//!     visits += 1;
//!     list.remove_object(each);
//! });
//! assert_eq!((visits, list.len()), (3, 0));
//! ```

#[cfg(feature = "scene")]
pub(crate) mod gaps;
mod iter;
#[allow(unsafe_code)]
pub(crate) mod list;
mod lists;
mod map;
mod slab;
mod storage;

#[cfg(feature = "scene")]
pub(crate) use iter::walk_iterator;
pub use iter::{IntoIter, Iter, ListIter, WeakIter};
pub use lists::{RefDeque, RefList, RefVec, WeakVec};
pub use map::{MapIter, RefMap};
pub use slab::ListKey;

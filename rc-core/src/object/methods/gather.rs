//! How the derive finds a class's blocks, which are written away from its struct.
//!
//! Each block has a number. For each number, the derive names a constant of [`BlockOf`]. The inherent
//! one answers if the class has that block. Otherwise the compiler falls back on [`NoBlock`].

use super::block::OneOfEightMethodsBlocks;
use super::entry::SlotIndex;
use super::list::{Block, Handlers, VirtualMethods};
use crate::object::RefObject;
use std::marker::PhantomData;

/// Asks for one block of the class `T`, and is the answer if there is one.
pub struct BlockOf<T, const NUMBER: usize>(PhantomData<*mut T>);

/// The answer if there is none.
pub struct Absent<T>(PhantomData<*mut T>);

/// A class that has this block. The trait exists for its message.
#[diagnostic::on_unimplemented(
    message = "a `#[methods]` block of `{Self}` has more bounds than the struct, so its methods would not be virtual",
    note = "put the same bounds on the struct, or move the methods that need them to another `impl`"
)]
pub trait HasBlock<const NUMBER: usize>: OneOfEightMethodsBlocks<NUMBER> {}

#[diagnostic::do_not_recommend]
impl<T: OneOfEightMethodsBlocks<NUMBER>, const NUMBER: usize> HasBlock<NUMBER> for T {}

impl<T: HasBlock<NUMBER>, const NUMBER: usize> BlockOf<T, NUMBER> {
    /// The class has this block.
    pub const __RC_BLOCK: Self = Self(PhantomData);
}

/// The fallback for [`BlockOf`].
pub trait NoBlock<T> {
    /// The class does not have this block.
    const __RC_BLOCK: Absent<T> = Absent(PhantomData);
}

impl<T, const NUMBER: usize> NoBlock<T> for BlockOf<T, NUMBER> {}

/// Answers about the class `T`, as nested pairs: `(((), first), second)`.
pub trait Answers<T> {
    /// The last of the blocks that they found, or else the base's last.
    const LAST: &'static Block;
}

impl<T: RefObject> Answers<T> for () {
    const LAST: &'static Block = VirtualMethods::<T>::INHERITED.last;
}

impl<T, Earlier: Answers<T>> Answers<T> for (Earlier, Absent<T>) {
    const LAST: &'static Block = Earlier::LAST;
}

impl<T, Earlier: Answers<T>, const NUMBER: usize> Answers<T> for (Earlier, BlockOf<T, NUMBER>)
where
    T: OneOfEightMethodsBlocks<NUMBER>,
{
    const LAST: &'static Block = &{
        let above = Earlier::LAST;
        let (mut slot_count, mut rest) = (above.slot_count, T::OWN_METHODS);
        while let [entry, others @ ..] = rest {
            if let SlotIndex::Declared(index) = entry.slot {
                slot_count = above.slot_count + index + 1;
            }
            rest = others;
        }
        let handlers = &const {
            let (first_slot, above) = (Earlier::LAST.slot_count, Earlier::LAST.handlers);
            Handlers { entries: T::HANDLERS, first_slot, above }
        };
        Block {
            entries: T::OWN_METHODS,
            above: Some(above),
            depth: T::DEPTH,
            first_slot: above.slot_count,
            slot_count,
            handlers: if T::HANDLERS.is_empty() { above.handlers } else { Some(handlers) },
        }
    };
}

/// Links the blocks that the derive found to those of the class's bases.
pub const fn gather_blocks<T: RefObject, A: Answers<T>>(_answers: &A) -> VirtualMethods<T> {
    VirtualMethods::ending_with(A::LAST)
}

//! The bytes. Each layout is written down once, in [`layouts`], for both directions.

mod file;
mod input;
mod layouts;
mod output;

use crate::ReadError;
use input::Input;
use output::Output;

/// Boxed, so that the success path returns in registers.
type Result<T> = std::result::Result<T, Box<ReadError>>;

/// A value with one encoding in every version.
trait Wire: Sized {
    fn read(input: &mut Input<'_>) -> Result<Self>;
    fn write(&self, output: &mut Output);
}

/// An enum whose variant is stored as a number, not always next to its fields.
trait Tagged: Sized {
    fn tag(&self) -> u32;
    fn read_fields(tag: u32, input: &mut Input<'_>) -> Result<Self>;
    fn write_fields(&self, output: &mut Output);
}

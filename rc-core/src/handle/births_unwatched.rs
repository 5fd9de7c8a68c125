//! Without the leak check, nobody asks which line made an object.

use crate::object::Object;
use std::panic::Location;

#[inline(always)]
pub(crate) fn credit(_: &Object, _: &'static Location<'static>) {}

//! The logic behind the code that the derive and the macros write.

pub(crate) mod accessor;
pub(crate) mod factory;
pub(crate) mod hooks;
pub(crate) mod safe_macros;
pub(crate) mod shared;
pub(crate) mod signature;

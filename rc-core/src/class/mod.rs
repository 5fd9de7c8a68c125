//! Class support: what derived code and the macros call.

pub(crate) mod accessor;
pub(crate) mod factory;
pub(crate) mod fields;
#[cfg(feature = "scene")]
pub(crate) mod hooks;
pub(crate) mod interfaces;
pub(crate) mod methods;
pub(crate) mod names;
pub(crate) mod safe_macros;
pub(crate) mod shared;
pub(crate) mod signature;

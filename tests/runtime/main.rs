//! What the object model does at run time. CI also runs these under AddressSanitizer.

mod api;
mod callbacks;
mod classes;
mod collections;
mod factories;
mod guards;
mod interfaces;
#[cfg(feature = "leak-check")]
mod leaks;
mod life_cycle;
mod linear;
mod methods;
mod model;
mod pools;
mod porting;
#[cfg(feature = "ffi")]
mod raw;
mod repr;
mod shared;
mod soundness;
mod teardown;
mod threads;
mod timers;
mod tree;

//! What the object model does at run time. CI also runs these under AddressSanitizer, and
//! without `scene`, where only the modules that need no nodes are built.

#[cfg(feature = "ccb")]
mod api;
mod callbacks;
#[cfg(feature = "scene")]
mod classes;
mod collections;
#[cfg(feature = "scene")]
mod factories;
mod guards;
#[cfg(feature = "scene")]
mod interfaces;
#[cfg(feature = "leak-check")]
mod leaks;
#[cfg(feature = "scene")]
mod life_cycle;
#[cfg(feature = "scene")]
mod linear;
#[cfg(feature = "scene")]
mod methods;
mod model;
mod pools;
#[cfg(feature = "ccb")]
mod porting;
#[cfg(feature = "ffi")]
mod raw;
#[cfg(feature = "ccb")]
mod repr;
#[cfg(feature = "scene")]
mod shared;
mod soundness;
mod teardown;
mod threads;
#[cfg(feature = "scene")]
mod timers;
#[cfg(feature = "scene")]
mod tree;

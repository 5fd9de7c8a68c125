//! Geometry, actions, scenes and touches. CI also runs these under AddressSanitizer.

mod actions;
mod director;
mod display_list;
#[cfg(all(feature = "ccb", feature = "leak-check"))]
mod game;
mod geometry;
mod stage_properties;
mod touches;
mod traces;
mod visiting;

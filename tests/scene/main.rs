//! Geometry, actions, scenes and touches. CI also runs these under AddressSanitizer.

mod geometry;
mod traces;

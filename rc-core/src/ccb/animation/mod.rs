//! Playing a file's timelines.
//!
//! The manager keeps the playhead and calls what it passes. Its player sets the properties of the

mod actions;
mod advance;
mod manager;
mod player;
mod playhead;
mod property;
mod segment;

pub use manager::{AnimationManager, UnknownTimeline};
pub(super) use player::{AnyHost, LoadedNode, TrackPlayer};

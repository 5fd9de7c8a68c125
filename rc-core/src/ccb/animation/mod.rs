//! Playing a file's timelines.
//!
//! The manager keeps the playhead and calls what it passes. Its player sets the properties of the

mod actions;
mod advance;
mod channel;
mod manager;
mod player;
mod playhead;
mod segment;

pub use manager::{AnimationManager, UnknownTimeline};
pub(super) use player::{AnyHost, LoadedNode, Player};

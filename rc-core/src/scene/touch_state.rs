//! A touch, and what a node keeps about touches. Nothing here knows the tree.

/// One finger on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Touch {}

/// A node has one once it has been given any touch setting.
#[derive(Default)]
pub(super) struct TouchState {}

/// A place in a timeline.
#[derive(Clone, Copy)]
pub(super) struct Playhead {
    pub(super) timeline: usize,
    pub(super) state: PlayState,
    /// Negative during the tween. Every tick adds to it, which an `f32` would make drift.
    pub(super) time: f64,
    /// As in the engine, a tween delays the tracks and the end, but not callbacks or sounds.
    pub(super) tween: f32,
    /// The indices of the next callback and the next sound.
    pub(super) callback: usize,
    pub(super) sound: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PlayState {
    /// It plays on load, and its first frame waits for the `loaded` hooks.
    Loading,
    Running,
    /// It has completed, and keyframes that lie at or past its end play on.
    Overrunning,
    Stopped,
}

impl Playhead {
    pub(super) fn new(timeline: usize, state: PlayState, tween: f32) -> Self {
        Self { timeline, state, time: f64::from(-tween), tween, callback: 0, sound: 0 }
    }
}

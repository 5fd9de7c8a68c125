//! The functions that make [`Action`](super::Action)s.
//!
//! Times are in seconds. One that is negative or NaN counts as 0, and an infinite one never ends.
//!
//! ```
//! use rc_core::prelude::*;
//! use rc_core::scene::{Easing, action::*, vec2};
//!
//! let [scene, coin] = [(); 2].map(|()| Retained::new(Node::new()));
//! scene.add_child(&coin);
//! scene.enter();
//! coin.run_action(sequence([
//!     spawn([move_by(0.5, vec2(0.0, 40.0)).ease(Easing::SineOut), fade_out(0.5)]),
//!     remove_self(),
//! ]));
//! scene.tick(0.5);
//! assert_eq!((coin.position().y, coin.opacity(), coin.parent()), (40.0, 0, None));
//! ```

mod effect;
mod functions;
mod lane;
mod player;
mod reverse;
mod running;
mod value;

pub use functions::*;
// `scene` exports these, so that `action::*` brings in only the functions.
pub(super) mod types {
    pub use super::running::RunningAction;
    pub use super::value::Action;
}

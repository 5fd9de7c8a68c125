//! The director, which runs a stack of scenes. It calls only what a node offers to every user.

mod main_loop;
mod stack;
mod transition;

pub use main_loop::Director;
pub use transition::Transition;

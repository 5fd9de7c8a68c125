//! CocosBuilder's stock classes.

mod animate;
mod classes;
mod control;
mod convert;
mod defaults;
mod factories;
mod handlers;
mod host;
mod measure;
mod menu;
mod node;
mod node_properties;
mod scroll_view;
mod setters;
mod size;

pub use animate::animate;
pub use classes::*;
pub(super) use defaults::window_size;
pub use host::StockHost;
pub use measure::measure_with;
pub(super) use measure::{Measure, boxed_measure};
pub use node::StockNode;
pub(super) use size::MissingSize;

//! Asking the engine how large an image or a text is.

use crate::scene::Vec2;
use crate::{Node, Object, ObjectExt, RefObject};
use std::cell::RefCell;
use std::rc::Rc;

pub(in crate::ccb) type Measure = Rc<dyn Fn(&Object) -> Option<Vec2>>;

pub(in crate::ccb) fn boxed_measure<N: RefObject, S: Into<Vec2>>(
    measure: impl Fn(&N) -> Option<S> + 'static,
) -> Measure {
    Rc::new(move |node| measure(node.downcast()?).map(S::into))
}

#[derive(RefObject, Default)]
#[rc(shared)]
struct ThreadMeasure {
    base: Object,
    measure: RefCell<Option<Measure>>,
}

/// Like [`Reader::measure_with`](crate::ccb::Reader::measure_with), for all of this thread's stock
/// nodes: those that are made in code, and those of a reader that has no closure of its own.
///
/// ```
/// # use rc_core::{prelude::*, scene::vec2};
/// ccb::measure_with(|node| {
///     let label = node.downcast::<ccb::LabelTtf>()?;
///     Some((label.string().len() as f32 * 8.0, 16.0))
/// });
/// let score = Retained::<ccb::LabelTtf>::default();
/// score.set_string("1200");
/// assert_eq!(score.content_size(), vec2(32.0, 16.0));
/// ```
pub fn measure_with<S: Into<Vec2>>(measure: impl Fn(&Node) -> Option<S> + 'static) {
    ThreadMeasure::shared().measure.replace(Some(boxed_measure(measure)));
}

/// The closure that [`measure_with`] was given.
pub(super) fn thread_measure() -> Option<Measure> {
    ThreadMeasure::try_shared()?.measure.borrow().clone()
}

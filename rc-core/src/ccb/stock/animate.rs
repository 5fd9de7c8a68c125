use super::classes::Sprite;
use crate::ccb::Value;
use crate::ccb::value::frame_value;
use crate::scene::Action;
use crate::scene::action::tween;
use crate::{Node, ObjectExt};

/// An action that shows a [`Sprite`]'s frames in turn, each for `seconds`, and leaves it with the last.
///
/// A frame is a sprite sheet and a name in it, as for [`Sprite::set_display_frame`].
///
/// ```
/// # use rc_core::prelude::*;
/// let hero = Retained::<ccb::Sprite>::default();
/// let frames = (1..=4).map(|number| ("hero.plist", format!("run{number}.png")));
/// hero.run_action(ccb::animate(0.1, frames).repeat_forever());
/// hero.enter();
/// hero.tick(0.25);
/// assert_eq!(hero.display_frame().unwrap().1, "run3.png");
/// ```
///
/// # Panics
///
/// The action panics if it runs on a node that is not a `Sprite`.
#[doc(alias("CCAnimate", "CCAnimation"))]
pub fn animate(
    seconds: f32,
    frames: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
) -> Action {
    let frames: Vec<Value> =
        frames.into_iter().map(|(sheet, name)| frame_value(sheet, name)).collect();
    let count = frames.len() as f32;
    tween(seconds * count, move |node: &Node, fraction| {
        let Some(sprite) = node.downcast::<Sprite>() else {
            panic!(
                "`ccb::animate` needs a `ccb::Sprite`, and was run on a `{}`",
                node.class_name()
            );
        };
        if let Some(frame) = frames.get((fraction * count) as usize).or(frames.last())
            && sprite.property("displayFrame").as_ref() != Some(frame)
        {
            sprite.set("displayFrame", frame);
        }
    })
}

//! Sines, without the C library's branches. A node that turns needs them in every frame.
//!
//! They are within 1e-6 of the true value for the first turn, and after that as precise as the angle is. They
//! are exact at right angles, and the same on every platform.

use glam::{Vec2, Vec2Swizzles, Vec4};
use std::convert::identity;

/// The sine of `$quarters` right angles, from -1 to 1. `$number` makes a constant of the same type.
macro_rules! quarter_sine {
    ($quarters:ident, $number:path) => {{
        // A minimax polynomial, in a form that gives exactly -1, 0 and 1 there.
        let square = $quarters * $quarters;
        let high = square * const { $number(-0.000_150_627) } + const { $number(0.004_521_21) };
        let bulge = (high * square + const { $number(-0.075_167_01) }) * square
            + const { $number(0.570_796_3) };
        $quarters + $quarters * (const { $number(1.0) } - square) * bulge
    }};
}

#[inline(always)]
pub(in crate::scene) fn quarter_sine(quarters: f32) -> f32 {
    quarter_sine!(quarters, identity::<f32>)
}

/// The cosine of `$degrees` plus `$phase` right angles.
macro_rules! cosine {
    ($degrees:expr, $phase:expr, $number:path) => {{
        let quarters = $degrees / const { $number(90.0) } + $phase;
        // Adding this and taking it away again rounds to whole turns.
        let rounder = const { $number(50_331_648.0) };
        let ahead = const { $number(1.0) } - (quarters - ((quarters + rounder) - rounder)).abs();
        // Only an angle that has no precision left is further back than this.
        let ahead = ahead.max(const { $number(-1.0) });
        quarter_sine!(ahead, $number)
    }};
}

/// The columns of a matrix that scales, and then turns the x axis by `degrees.y` and the y axis by `degrees.x`.
#[inline(always)]
pub(super) fn turned_axes(degrees: Vec2, scale: Vec2) -> [f32; 4] {
    let Vec2 { x, y } = degrees;
    // Without optimisation, a vector is several times as slow as its four numbers.
    if cfg!(debug_assertions) {
        let cosine = |degrees: f32, phase: f32| cosine!(degrees, phase, identity::<f32>);
        [
            cosine(y, 0.0) * scale.x,
            cosine(y, 1.0) * scale.x,
            cosine(x, -1.0) * scale.y,
            cosine(x, 0.0) * scale.y,
        ]
    } else {
        let cosines = cosine!(Vec4::new(y, y, x, x), Vec4::new(0.0, 1.0, -1.0, 0.0), Vec4::splat);
        (cosines * scale.xxyy()).to_array()
    }
}

#[cfg(test)]
mod tests {
    fn turned_axes(first: f32, second: f32) -> [f32; 4] {
        super::turned_axes(glam::vec2(second, first), glam::Vec2::ONE)
    }

    #[test]
    fn sines_are_close_everywhere_and_exact_at_right_angles() {
        for degrees in (-400_000..400_000).map(|step| step as f32 * 0.0137) {
            let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
            for (own, exact) in turned_axes(degrees, degrees).into_iter().zip([cos, -sin, sin, cos])
            {
                assert!(
                    (f64::from(own) - exact).abs()
                        < 1e-6 * f64::from(degrees.abs() / 360.0).max(1.0),
                    "{degrees}"
                );
            }
        }
        assert_eq!(turned_axes(0.0, 180.0), [1.0, 0.0, 0.0, -1.0]);
        assert_eq!(turned_axes(270.0, 36_090.0), [0.0, 1.0, 1.0, 0.0]);
        assert!(turned_axes(1e30, -3e9).iter().all(|it| it.abs() <= 1.0));
    }
}

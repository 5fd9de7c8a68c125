//! Sines, without the C library's branches. A node that turns needs them in every frame.
//!
//! They are within 1e-6 of the true value for the first turn, and after that as precise as the angle is. They are
//! exact at right angles, and the same on every platform.

use glam::{Vec2, Vec2Swizzles, Vec4};
use std::f64::consts::TAU;

/// The sine of `quarters` right angles, from -1 to 1.
#[inline(always)]
pub(in crate::scene) fn quarter_sine(quarters: f32) -> f32 {
    // A minimax polynomial, in a form that gives exactly -1, 0 and 1 there.
    let square = quarters * quarters;
    let bulge =
        0.570_796_3 + square * (-0.075_167_01 + square * (0.004_521_21 - square * 0.000_150_627));
    quarters + quarters * (1.0 - square) * bulge
}

/// A turn has this many steps.
const STEPS: usize = 256;
const QUARTER: usize = STEPS / 4;

/// The [`turn`] of each step, for a turn and a quarter.
static TABLE: [[f32; 4]; STEPS + QUARTER] = {
    let (mut table, mut step) = ([[0.0; 4]; STEPS + QUARTER], 0);
    while step < QUARTER {
        // The terms of the Taylor series go to the cosine and the sine in turn.
        let (angle, mut sums, mut term, mut power) =
            (TAU * step as f64 / STEPS as f64, [0.0; 2], 1.0, 0);
        while power < 20 {
            sums[power % 2] += if power % 4 < 2 { term } else { -term };
            power += 1;
            term *= angle / power as f64;
        }
        let (mut sin, mut cos, mut at) = (sums[1] as f32, sums[0] as f32, step);
        while at < table.len() {
            table[at] = [cos, -sin, sin, cos];
            (sin, cos, at) = (cos, -sin, at + QUARTER);
        }
        step += 1;
    }
    table
};

/// The columns of the matrix that scales, and then turns clockwise by `degrees`.
#[inline(always)]
pub(super) fn turn(mut degrees: f32, scale: Vec2) -> [f32; 4] {
    if degrees.abs() > 1e6 {
        degrees = within_a_turn(degrees);
    }
    // Adding this rounds to a whole number, which is then in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    const STEP_IN_RADIANS: f32 = (TAU / STEPS as f64) as f32;
    let steps = degrees * (STEPS as f32 / 360.0);
    let nearest = (steps + ROUNDER).to_bits() as usize % STEPS;
    let rest = steps - ((steps + ROUNDER) - ROUNDER);
    // Turn on from there, towards a quarter turn further. So small an angle is its own sine.
    let (sin, drop) =
        (rest * STEP_IN_RADIANS, rest * (0.5 * STEP_IN_RADIANS * STEP_IN_RADIANS) * rest);
    let [a, b, c, d] = scale_columns(TABLE[nearest], scale);
    let [e, f, g, h] = scale_columns(TABLE[nearest + QUARTER], scale);
    [a + e * sin - a * drop, b + f * sin - b * drop, c + g * sin - c * drop, d + h * sin - d * drop]
}

#[inline(always)]
pub(super) fn scale_columns(matrix: [f32; 4], by: Vec2) -> [f32; 4] {
    if cfg!(debug_assertions) {
        [matrix[0] * by.x, matrix[1] * by.x, matrix[2] * by.y, matrix[3] * by.y]
    } else {
        // Left to itself, the optimiser shuffles these as pairs.
        (Vec4::from_array(matrix) * by.xxyy()).to_array()
    }
}

#[cold]
fn within_a_turn(degrees: f32) -> f32 {
    degrees % 360.0
}

#[cfg(test)]
mod tests {
    fn sin_cos(degrees: f32) -> (f32, f32) {
        let [a, b, sin, cos] = super::turn(degrees, glam::Vec2::ONE);
        assert_eq!([a, b], [cos, -sin]);
        (sin, cos)
    }

    #[test]
    fn sines_are_close_everywhere_and_exact_at_right_angles() {
        let small = (-400_000..400_000).map(|step| step as f32 * 0.0137);
        for degrees in small.chain((0..8_000).map(|step| 1.01f32.powi(step))) {
            let exact = (f64::from(degrees) % 360.0).to_radians().sin_cos();
            let (sin, cos) = sin_cos(degrees);
            let error = (f64::from(sin) - exact.0).abs().max((f64::from(cos) - exact.1).abs());
            assert!(error < 1e-6 * f64::from(degrees.abs() / 360.0).clamp(1.0, 3e3), "{degrees}");
        }
        assert!((0..10_000).all(|quarters| sin_cos(quarters as f32 * 90.0).0.fract() == 0.0));
        let right_angles = [0.0, 90.0, 180.0, 270.0, -90.0, 36_090.0].map(sin_cos);
        assert_eq!(
            right_angles,
            [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (-1.0, 0.0), (1.0, 0.0)]
        );
    }
}

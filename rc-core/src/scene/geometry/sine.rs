//! Sines, without the C library's branches. A node that turns needs them in every frame.
//!
//! They are within 5e-7 of the true value, are exact at right angles, and are the same on every platform.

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
const STEP_IN_DEGREES: f32 = 360.0 / STEPS as f32;

/// The sine and the cosine of each step.
static TABLE: [[f32; 2]; STEPS] = {
    let (mut table, mut step, quarter) = ([[0.0; 2]; STEPS], 0, STEPS / 4);
    while step < quarter {
        // The terms of the Taylor series go to the cosine and the sine in turn.
        let (angle, mut sums, mut term, mut power) =
            (TAU * step as f64 / STEPS as f64, [0.0; 2], 1.0, 0);
        while power < 20 {
            sums[power % 2] += if power % 4 < 2 { term } else { -term };
            power += 1;
            term *= angle / power as f64;
        }
        let (sin, cos) = (sums[1] as f32, sums[0] as f32);
        table[step] = [sin, cos];
        table[step + quarter] = [cos, -sin];
        table[step + 2 * quarter] = [-sin, -cos];
        table[step + 3 * quarter] = [-cos, sin];
        step += 1;
    }
    table
};

/// The sine and the cosine.
#[inline(always)]
pub(super) fn sin_cos(mut degrees: f32) -> (f32, f32) {
    if degrees * degrees > 1e11 {
        degrees = within_a_turn(degrees);
    }
    // Adding this rounds to a whole number, which is then in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let rounded = degrees * (1.0 / STEP_IN_DEGREES) + ROUNDER;
    let [sin, cos] = TABLE[rounded.to_bits() as usize % STEPS];
    // Turn on from the nearest step. So small an angle is its own sine.
    let rest = (degrees - (rounded - ROUNDER) * STEP_IN_DEGREES) * const { 1f32.to_radians() };
    let rest_cos = 1.0 - 0.5 * rest * rest;
    (sin * rest_cos + cos * rest, cos * rest_cos - sin * rest)
}

#[cold]
fn within_a_turn(degrees: f32) -> f32 {
    degrees % 360.0
}

#[cfg(test)]
mod tests {
    use super::sin_cos;

    #[test]
    fn sines_are_close_everywhere_and_exact_at_right_angles() {
        let small = (-400_000..400_000).map(|step| step as f32 * 0.0137);
        for degrees in small.chain((0..8_000).map(|step| 1.01f32.powi(step))) {
            let exact = (f64::from(degrees) % 360.0).to_radians().sin_cos();
            let (sin, cos) = sin_cos(degrees);
            let error = (f64::from(sin) - exact.0).abs().max((f64::from(cos) - exact.1).abs());
            assert!(error < 5e-7, "{degrees}");
        }
        let right_angles = [0.0, 90.0, 180.0, 270.0, -90.0, 36_090.0].map(sin_cos);
        assert_eq!(
            right_angles,
            [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (-1.0, 0.0), (1.0, 0.0)]
        );
    }
}

//! Sines, without the C library's branches. A rotating node needs them in every frame.
//!
//! They are within 3e-7 of the true value, are exact at right angles, and are the same on every platform.

/// The sine of `quarters` right angles, from -1 to 1.
#[inline(always)]
pub(in crate::scene) fn quarter_sine(quarters: f32) -> f32 {
    // A minimax polynomial, in a form that gives exactly -1, 0 and 1 there.
    let square = quarters * quarters;
    let bulge =
        0.570_796_3 + square * (-0.075_167_01 + square * (0.004_521_21 - square * 0.000_150_627));
    quarters + quarters * (1.0 - square) * bulge
}

/// The sine of `degrees + shift`, where `shift` is a multiple of 90 from 0 to 180.
#[inline(always)]
pub(super) fn shifted_sine(degrees: f32, shift: f32) -> f32 {
    // Adding this and taking it away again rounds to a whole number.
    const ROUNDER: f32 = 12_582_912.0;
    // The sine is symmetric about 90 degrees, so all that counts is how far away that is, either way round.
    let turns = ((degrees + (shift - 90.0)) * (1.0 / 360.0) + ROUNDER) - ROUNDER;
    let away = ((degrees - turns * 360.0) + (shift - 90.0)).abs();
    let quarters = (90.0 - away) / 90.0;
    // Only an angle of millions of turns, which has no precision left, is out of range.
    quarter_sine(if quarters < -1.0 { -1.0 } else { quarters })
}

#[cfg(test)]
mod tests {
    use super::shifted_sine;

    #[test]
    fn sines_are_close_everywhere_and_exact_at_right_angles() {
        for degrees in (-400_000..400_000).map(|step| step as f32 * 0.0137) {
            for shift in [0.0, 90.0, 180.0] {
                let exact = (f64::from(degrees) + f64::from(shift)).to_radians().sin();
                assert!(
                    (f64::from(shifted_sine(degrees, shift)) - exact).abs() < 3e-7,
                    "{degrees}"
                );
            }
        }
        let right_angles = [-90.0, 0.0, 90.0, 180.0, 270.0, 36_090.0];
        assert_eq!(right_angles.map(|it| shifted_sine(it, 0.0)), [-1.0, 0.0, 1.0, 0.0, -1.0, 1.0]);
        assert!(shifted_sine(1e30, 0.0).abs() <= 1.0);
    }
}

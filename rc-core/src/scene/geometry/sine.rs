//! Sines, without the C library's branches. A node that turns needs them in every frame.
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

/// The sine and the cosine.
#[inline(always)]
pub(super) fn sin_cos(degrees: f32) -> (f32, f32) {
    // Adding this and taking it away again rounds to a whole number.
    const ROUNDER: f32 = 12_582_912.0;
    let turns = (degrees * (1.0 / 360.0) + ROUNDER) - ROUNDER;
    let quarters = (degrees - turns * 360.0) * (1.0 / 90.0);
    // From 1 straight ahead to -1 straight back. Only an angle that has no precision left goes past that.
    let ahead = 1.0 - quarters.abs();
    let ahead = if ahead < -1.0 { -1.0 } else { ahead };
    (quarter_sine((1.0 - ahead.abs()).copysign(quarters)), quarter_sine(ahead))
}

#[cfg(test)]
mod tests {
    use super::sin_cos;

    #[test]
    fn sines_are_close_everywhere_and_exact_at_right_angles() {
        for degrees in (-400_000..400_000).map(|step| step as f32 * 0.0137) {
            let ((sin, cos), exact) = (sin_cos(degrees), f64::from(degrees).to_radians().sin_cos());
            let error = (f64::from(sin) - exact.0).abs().max((f64::from(cos) - exact.1).abs());
            assert!(error < 3e-7, "{degrees}");
        }
        let right_angles = [0.0, 90.0, 180.0, 270.0, -90.0, 36_090.0].map(sin_cos);
        assert_eq!(
            right_angles,
            [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (-1.0, 0.0), (1.0, 0.0)]
        );
        assert!(sin_cos(1e30).0.abs() <= 1.0);
    }
}

//! Each image is a polygon, so the game needs no image files. A real one would ask its textures.

use rc_core::prelude::*;
use rc_core::scene::{Shown, Vec2, vec2};
use std::f32::consts::TAU;

pub const WHITE: [u8; 3] = [255, 255, 255];
pub const GOLD: [u8; 3] = [255, 200, 60];
pub const BLUE: [u8; 3] = [40, 110, 190];
pub const RED: [u8; 3] = [235, 90, 75];
pub const SHADE: [u8; 4] = [12, 16, 32, 110];

fn image_name(node: &Node) -> Option<String> {
    let of_sprite = node.downcast().and_then(ccb::Sprite::display_frame);
    let (_sheet, name) =
        of_sprite.or_else(|| node.downcast::<ccb::MenuItemImage>()?.display_frame())?;
    Some(name)
}

/// The size of a node's image, if it has one.
pub fn size(node: &Node) -> Option<Vec2> {
    Some(match image_name(node)?.as_str() {
        "button.png" => vec2(160.0, 32.0),
        "small_button.png" => vec2(32.0, 28.0),
        _ => vec2(48.0, 48.0),
    })
}

/// The corners of an image, in a square from (0, 0) to (1, 1).
fn outline(name: &str) -> Vec<Vec2> {
    let around = |count: usize, radii: &[f32]| {
        let corner = |n: usize| {
            Vec2::from_angle(TAU * n as f32 / count as f32).perp() * radii[n % radii.len()]
        };
        (0..count).map(|n| corner(n) + 0.5).collect()
    };
    let through = |points: &[(f32, f32)]| points.iter().copied().map(Vec2::from).collect();
    match name {
        "star.png" | "logo.png" => around(10, &[0.5, 0.24]),
        "rock.png" => around(9, &[0.5, 0.42, 0.48, 0.38, 0.5]),
        "disc.png" => around(32, &[0.5]),
        "hull.png" => through(&[(0.0, 1.0), (0.16, 0.0), (0.8, 0.0), (1.0, 1.0)]),
        "sail.png" => through(&[(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]),
        "cone.png" | "beam.png" => through(&[(0.0, 0.0), (1.0, 0.0), (0.5, 1.0)]),
        "tower.png" => through(&[(0.0, 0.0), (1.0, 0.0), (0.8, 1.0), (0.2, 1.0)]),
        _ => through(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]),
    }
}

/// A point of the world, with its colour and opacity.
pub type Corner = (Vec2, [u8; 3], u8);

/// What to draw for a node that is not text. The first corner is in every triangle.
pub fn triangle_fan(node: &Node, shown: Shown) -> Option<Vec<Corner>> {
    let is_panel = node.is::<ccb::LayerColor>() || node.is::<ccb::LayerGradient>();
    let image = image_name(node).or(is_panel.then(String::new))?;
    let points = outline(&image);
    let centre = points.iter().sum::<Vec2>() / points.len() as f32;
    let corner = |point: &Vec2| {
        let in_world = shown.transform.transform_point2(point * node.content_size());
        let strength = if image == "beam.png" { point.y } else { 1.0 };
        (in_world, color_at(node, shown, point.y), (f32::from(shown.opacity) * strength) as u8)
    };
    Some([&centre].into_iter().chain(&points).chain(points.first()).map(corner).collect())
}

fn color_at(node: &Node, shown: Shown, height: f32) -> [u8; 3] {
    if let Some(gradient) = node.downcast::<ccb::LayerGradient>() {
        return mix(gradient.end_color(), gradient.start_color(), height);
    }
    match node.downcast::<ccb::MenuItem>() {
        Some(item) if !item.is_enabled() => [70, 74, 88],
        Some(item) if item.is_selected() => mix(shown.color, WHITE, 0.3),
        _ => shown.color,
    }
}

fn mix(from: [u8; 3], to: [u8; 3], fraction: f32) -> [u8; 3] {
    [0, 1, 2].map(|n| (f32::from(from[n]) * (1.0 - fraction) + f32::from(to[n]) * fraction) as u8)
}

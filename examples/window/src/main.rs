//! How an engine plugs in: it measures, draws and forwards touches. `game` knows nothing of it.

mod game;

use game::{WINDOW, art};
use macroquad::prelude::*;
use rc_core::prelude::*;
use rc_core::scene::{self, Director, Shown, TouchPhase};

/// A scene's y goes up from the bottom, and macroquad's goes down from the top.
fn on_screen(point: scene::Vec2) -> Vec2 {
    vec2(point.x, WINDOW.y - point.y)
}

fn color([red, green, blue]: [u8; 3], opacity: u8) -> Color {
    Color::from_rgba(red, green, blue, opacity)
}

fn vertex((point, rgb, opacity): art::Corner) -> Vertex {
    Vertex::new2(on_screen(point).extend(0.0), Vec2::ZERO, color(rgb, opacity))
}

fn text_size(label: &ccb::LabelTtf) -> scene::Vec2 {
    let height = label.font_size().unwrap_or_default();
    scene::vec2(measure_text(label.string(), None, height as u16, 1.0).width, height)
}

fn draw(node: &Node, shown: Shown) {
    if let Some(label) = node.downcast::<ccb::LabelTtf>() {
        let size = label.content_size().y;
        let baseline = on_screen(shown.transform.transform_point2(scene::vec2(0.0, size / 4.0)));
        let style = TextParams {
            font_size: size as u16,
            font_scale: shown.transform.x_axis.length(),
            color: color(shown.color, shown.opacity),
            ..TextParams::default()
        };
        draw_text_ex(label.string(), baseline.x.round(), baseline.y.round(), style);
    } else if let Some(corners) = art::triangle_fan(node, shown) {
        let indices = (2..corners.len() as u16).flat_map(|last| [0, last - 1, last]).collect();
        let vertices = corners.into_iter().map(vertex).collect();
        draw_mesh(&Mesh { vertices, indices, texture: None });
    }
}

/// The mouse is one finger.
fn forward_touches(director: &Director) {
    let (x, y) = mouse_position();
    let button = MouseButton::Left;
    let events = [
        (TouchPhase::Began, is_mouse_button_pressed(button)),
        (TouchPhase::Moved, mouse_delta_position() != Vec2::ZERO),
        (TouchPhase::Ended, is_mouse_button_released(button)),
    ];
    for (phase, _) in events.into_iter().filter(|&(_, has_happened)| has_happened) {
        director.touch(phase, 0, (x, WINDOW.y - y));
    }
}

fn window() -> Conf {
    Conf {
        window_title: "Star Harbour".into(),
        window_width: WINDOW.x as i32,
        window_height: WINDOW.y as i32,
        window_resizable: false,
        sample_count: 4,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    game::start(text_size);
    let director = Director::shared();
    loop {
        forward_touches(&director);
        director.tick(get_frame_time().min(0.1));
        if director.running_scene().is_none() {
            break;
        }
        clear_background(BLACK);
        director.visit_visible(draw);
        next_frame().await;
    }
}

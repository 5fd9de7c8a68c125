//! How an engine plugs in: the login scene in a window, with a rectangle for each image.
//!
//! The engine does four things. It measures images and text, ticks the scene, draws it, and
//! activates what is clicked.

use macroquad::prelude::*;
use rc_core::Visitor;
use rc_core::prelude::*;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../login/assets");
const WINDOW: (f32, f32) = (480.0, 320.0);
const BACKGROUND: Color = Color::from_rgba(12, 16, 32, 255);

#[derive(RefObject, Default)]
#[ccb(file = "../login/assets/ui/Login.ccbi", owner_of = "../login/assets/ui/Notice.ccbi")]
#[ccb(selector("onEnterGame:" = enter_game, "onQuit:" = quit), loaded = on_loaded)]
struct Login {
    base: ccb::Layer,
    #[ccb(member = "m_menu")]
    menu: Member<ccb::Menu>,
    #[ccb(member = "m_status")]
    status: Member<ccb::LabelTtf>,
    #[ccb(member = "m_notice")]
    notice: Member<ccb::LabelTtf>,
    has_quit: Cell<bool>,
}

impl Login {
    fn on_loaded(&self, reader: &ccb::Reader) {
        with_pool(|pool| {
            let notice = reader.load_with_owner(pool, "ui/Notice", self);
            self.add_child(notice.expect("the file was checked when this compiled"));
        });
        self.notice.get().set_visible(false);
        self.animations().on_completed(self.callback(|this, timeline: &str| {
            this.notice.get().set_visible(timeline == "Leave");
        }));
        for item in (2..=4).filter_map(|tag| self.menu.get().child_by_tag::<ccb::MenuItem>(tag)) {
            item.set_callback(self.callback(|this, item: &ccb::MenuItem| {
                item.set_enabled(false);
                this.status.get().set_string("Not open yet");
            }));
        }
    }

    fn enter_game(&self) {
        self.status.get().set_string("Connecting");
        self.animations().run("Leave").expect("the file has this timeline");
    }

    fn quit(&self) {
        self.has_quit.set(true);
    }
}

/// The size of a node whose file gives none. A real engine would ask its textures.
fn measure(node: &Node) -> Option<(f32, f32)> {
    if let Some(label) = node.downcast::<ccb::LabelTtf>() {
        Some(text_size(label))
    } else if node.is::<ccb::MenuItemImage>() {
        Some((160.0, 32.0))
    } else {
        node.is::<ccb::Sprite>().then_some((40.0, 40.0))
    }
}

fn font_size(label: &ccb::LabelTtf) -> f32 {
    label.font_size().unwrap_or(16.0)
}

fn text_size(label: &ccb::LabelTtf) -> (f32, f32) {
    let height = font_size(label);
    (measure_text(label.string(), None, height as u16, 1.0).width, height)
}

/// Draws one frame, and notes the topmost button under the pointer.
struct Painter {
    /// From each node whose subtree is being drawn to the window, innermost last.
    transforms: Vec<Affine2>,
    pointer: Vec2,
    hovered: Option<Retained<ccb::MenuItem>>,
}

impl Painter {
    fn new() -> Self {
        // A scene's y goes up from the bottom, and macroquad's goes down from the top.
        let flip = Affine2::from_cols_array(&[1.0, 0.0, 0.0, -1.0, 0.0, WINDOW.1]);
        Self { transforms: vec![flip], pointer: mouse_position().into(), hovered: None }
    }

    fn to_window(&self) -> Affine2 {
        *self.transforms.last().expect("the window's own is never popped")
    }

    fn fill(&self, size: Vec2, color: Color) {
        let [a, b, c, d] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
            .map(|corner| self.to_window().transform_point2(corner * size));
        draw_triangle(a, b, c, color);
        draw_triangle(a, c, d, color);
    }

    fn write(&self, label: &ccb::LabelTtf, color: Color) {
        let (size, across) = (font_size(label), self.to_window().transform_vector2(Vec2::X));
        let baseline = self.to_window().transform_point2(vec2(0.0, size / 4.0)).round();
        let style = TextParams {
            font_size: size as u16,
            font_scale: across.length(),
            rotation: across.to_angle(),
            color,
            ..TextParams::default()
        };
        draw_text_ex(label.string(), baseline.x, baseline.y, style);
    }
}

impl Visitor for Painter {
    fn begin(&mut self, node: &Node) -> bool {
        if !node.is_visible() {
            return false;
        }
        let own = Affine2::from_cols_array(&node.transform().to_cols_array());
        self.transforms.push(self.to_window() * own);
        true
    }

    fn draw(&mut self, node: &Node) {
        let Some(node) = node.downcast::<ccb::StockNode>() else { return };
        let ([red, green, blue], size) = (node.color(), Vec2::from(node.content_size().to_array()));
        let color = Color::from_rgba(red, green, blue, node.opacity());
        if let Some(label) = node.downcast::<ccb::LabelTtf>() {
            self.write(label, color);
        } else if let Some(item) = node.downcast::<ccb::MenuItem>() {
            self.fill(size, if item.is_enabled() { color } else { DARKGRAY });
            let pointer = self.to_window().inverse().transform_point2(self.pointer);
            if Rect::new(0.0, 0.0, size.x, size.y).contains(pointer) {
                self.hovered = Some(item.retain());
            }
        } else if node.is::<ccb::Sprite>() || node.is::<ccb::LayerColor>() {
            self.fill(size, color);
        }
    }

    fn end(&mut self, _: &Node) {
        self.transforms.pop();
    }
}

fn window() -> Conf {
    Conf {
        window_title: "Star Harbour".into(),
        window_width: WINDOW.0 as i32,
        window_height: WINDOW.1 as i32,
        window_resizable: false,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() -> Result<(), ccb::Error> {
    let mut reader = ccb::Reader::new(ASSETS);
    reader.register::<Login>("LoginLayer").set_root_size(WINDOW).measure_with(measure);
    let scene = autoreleasepool(|pool| reader.load(pool, "ui/Login").map(Login::retain))?;
    scene.enter();

    while !scene.has_quit.get() {
        scene.tick(get_frame_time());

        clear_background(BACKGROUND);
        let mut painter = Painter::new();
        scene.visit_with(&mut painter);

        if let Some(item) = painter.hovered.filter(|_| is_mouse_button_released(MouseButton::Left))
        {
            autoreleasepool(|_| item.activate());
        }
        next_frame().await;
    }
    Ok(())
}

//! A screen that is mostly still: panels of fifty nodes, each with a list of rows. One panel in four
//! is hidden, and so are most badges. In each panel an icon pulses, a cursor blinks, and a timer moves
//! the selection. Every few seconds the panel slides, dims or brightens, and shows a toast.

use super::Layout;
use crate::peer::action::{self as rc_action, RcAction};
use crate::peer::{RcClock, RcNode};
use crate::rows::STEP;
use crate::rows::drawing::Batch;
use glam::{Vec2, vec2};
use rc_core::prelude::*;
use rc_core::scene::Easing;
use rc_core::scene::action::{
    blink, delay, fade_out, fade_to, move_by, remove_self, scale_to, sequence, spawn,
};
use std::rc::Rc;

const NODES_IN_A_PANEL: usize = 50;
const ROWS: i32 = 9;
const WHITE: [u8; 3] = [255; 3];
const GOLD: [u8; 3] = [255, 200, 40];
const SWOLLEN: Vec2 = Vec2::splat(1.25);

// Tags. A row's tag is its number.
const LIST: i32 = 100;
const CURSOR: i32 = 101;
const ICON: i32 = 102;
const TOAST: Layout =
    Layout { tag: 103, position: vec2(120.0, -20.0), size: vec2(160.0, 30.0), anchor: Vec2::Y };

/// A node of the screen as it starts, from which each side builds its own.
struct Widget {
    layout: Layout,
    z_order: i32,
    is_visible: bool,
    children: Vec<Widget>,
}

impl Widget {
    fn new(tag: i32, position: Vec2, size: Vec2) -> Self {
        let layout = Layout::centered(tag, position, size);
        Self { layout, z_order: 0, is_visible: true, children: Vec::new() }
    }

    fn background(size: Vec2) -> Self {
        Self { z_order: -1, ..Self::new(104, size / 2.0, size) }
    }

    fn row(number: i32) -> Self {
        let size = vec2(220.0, 30.0);
        let children = vec![
            Self::background(size),
            Self::new(ICON, vec2(16.0, 15.0), vec2(24.0, 24.0)),
            Self::new(105, vec2(110.0, 15.0), vec2(140.0, 20.0)),
            Self { is_visible: number % 3 == 0, ..Self::new(106, size, vec2(12.0, 12.0)) },
        ];
        Self { children, ..Self::new(number, vec2(110.0, row_height(number)), size) }
    }

    fn panel(number: usize) -> Self {
        let size = vec2(240.0, 340.0);
        let rows = (0..ROWS).map(Self::row).collect();
        let children = vec![
            Self::background(size),
            Self::new(107, vec2(120.0, 320.0), vec2(200.0, 24.0)),
            Self { children: rows, ..Self::new(LIST, vec2(120.0, 150.0), vec2(220.0, 288.0)) },
            Self::new(CURSOR, vec2(4.0, row_height(0)), vec2(8.0, 8.0)),
        ];
        let position = vec2((number % 10) as f32, (number / 10) as f32) * size;
        let panel = Self::new(1_000 + number as i32, position, size);
        Self { children, is_visible: number % 4 != 3, ..panel }
    }

    fn build(&self, node: &Node) {
        self.layout.apply(node);
        node.set_visible(self.is_visible);
        node.set_cascades_opacity(true);
        for widget in &self.children {
            let child = Retained::new(Node::new());
            widget.build(&child);
            node.add_child_with_z(&child, widget.z_order);
        }
    }

    fn build_peer(&self) -> Rc<RcNode> {
        let node = RcNode::new(());
        self.layout.apply_to_peer(&node);
        node.is_visible.set(self.is_visible);
        node.cascades_opacity.set(true);
        for widget in &self.children {
            node.add_child(widget.build_peer(), widget.z_order);
        }
        node
    }
}

fn row_height(number: i32) -> f32 {
    272.0 - 32.0 * number as f32
}

/// The seconds between a panel's selections, and between its slides. No two neighbours keep in step.
fn intervals(panel: usize) -> [f32; 2] {
    [40 + panel * 7 % 23, 192 + panel * 37 % 128].map(|frames| frames as f32 * STEP)
}

/// How far a panel slides, and the opacity that it fades to.
fn slide(is_leaving: bool) -> (Vec2, u8) {
    if is_leaving { (vec2(80.0, 0.0), 160) } else { (vec2(-80.0, 0.0), 255) }
}

#[derive(RefObject, Default)]
struct Panel {
    base: Node,
    selected: Cell<i32>,
    is_away: Cell<bool>,
}

fn child(parent: &Node, tag: i32) -> Retained<Node> {
    parent.child_by_tag(tag).expect("a child with this tag")
}

impl Panel {
    fn start(&self, [select, slide]: [f32; 2]) {
        let pulse = sequence([scale_to(0.5, SWOLLEN), scale_to(0.5, Vec2::ONE)]);
        child(&child(&child(self, LIST), 0), ICON).run_action(pulse.repeat_forever());
        child(self, CURSOR).run_action(blink(1.0, 2).repeat_forever());
        self.schedule(select, Self::select_next);
        self.schedule(slide, Self::slide);
    }

    fn select_next(&self, _: f32) {
        let list = child(self, LIST);
        child(&list, self.selected.get()).set_color(WHITE);
        self.selected.set((self.selected.get() + 1) % ROWS);
        let row = child(&list, self.selected.get());
        row.set_cascades_color(true);
        row.set_color(GOLD);
        child(self, CURSOR).set_position(vec2(4.0, row.position().y));
    }

    fn slide(&self, _: f32) {
        self.is_away.set(!self.is_away.get());
        let (change, opacity) = slide(self.is_away.get());
        self.run_action(spawn([move_by(0.5, change).ease(Easing::SineOut), fade_to(0.5, opacity)]));
        let toast = Retained::new(Node::new());
        TOAST.apply(&toast);
        self.add_child_with_z(&toast, 1);
        toast.run_action(sequence([delay(0.5), fade_out(0.25), remove_self()]));
    }
}

pub fn ours(nodes: usize) -> impl FnMut(&mut Batch) -> u64 {
    let scene = Retained::new(Node::new());
    for number in 0..nodes / NODES_IN_A_PANEL {
        let panel = Retained::new(Panel::default());
        Widget::panel(number).build(&panel);
        scene.add_child(&panel);
        panel.start(intervals(number));
    }
    scene.enter();
    move |batch| {
        scene.tick(STEP);
        batch.draw(&scene);
        scene.children().len() as u64
    }
}

fn rc_child(parent: &RcNode, tag: i32) -> Rc<RcNode> {
    parent.child_by_tag(tag).expect("a child with this tag")
}

fn start_rc_panel(panel: &Rc<RcNode>, clock: &RcClock, [select, slides]: [f32; 2]) {
    use rc_action::{blink, delay, fade_to, forever, move_by, remove_self, scale_to, sine_out};

    let pulse = || scale_to(0.5, SWOLLEN).then(scale_to(0.5, Vec2::ONE));
    clock.run_action(&rc_child(&rc_child(&rc_child(panel, LIST), 0), ICON), forever(pulse));
    clock.run_action(&rc_child(panel, CURSOR), forever(|| blink(1.0, 2)));
    let (mut selected, mut is_away) = (0, false);
    clock.schedule(panel, select, move |panel, _| {
        let list = rc_child(panel, LIST);
        rc_child(&list, selected).color.set(WHITE);
        selected = (selected + 1) % ROWS;
        let row = rc_child(&list, selected);
        row.cascades_color.set(true);
        row.color.set(GOLD);
        rc_child(panel, CURSOR).pose.position.set(vec2(4.0, row.pose.position.get().y));
    });
    clock.schedule(panel, slides, move |panel, clock| {
        is_away = !is_away;
        let (change, opacity) = slide(is_away);
        clock.run_action(panel, move_by(0.5, change, sine_out));
        clock.run_action(panel, fade_to(0.5, opacity));
        let toast = RcNode::new(());
        TOAST.apply_to_peer(&toast);
        clock.run_action(&toast, delay(0.5).then(fade_to(0.25, 0)).then(remove_self()));
        panel.add_child(toast, 1);
    });
}

pub fn peer(nodes: usize) -> impl FnMut(&mut Batch) -> u64 {
    let (scene, clock) = (RcNode::new(()), RcClock::new());
    for number in 0..nodes / NODES_IN_A_PANEL {
        let panel = Widget::panel(number).build_peer();
        start_rc_panel(&panel, &clock, intervals(number));
        scene.add_child(panel, 0);
    }
    move |batch| {
        clock.tick(STEP);
        batch.draw_peer(&scene);
        scene.children().len() as u64
    }
}

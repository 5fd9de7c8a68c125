//! Lanes of about fifty nodes, on virtual methods. A tower fires shots into its lane in the middle of
//! the update walk. Creeps are sorted by their height, have a bar with a fill inside it, and are
//! replaced when they die. A shot points weakly at a creep, and when it lands finds its lane's tower
//! by tag.

use super::{Body, Chance, Entity, entity};
use rc_core::prelude::*;
use std::rc::{self, Rc};

const TOWER: i32 = 1;
const CREEPS: usize = 12;
const NODES_IN_A_LANE: usize = 50;
const CREEP_LIFE: u32 = 120;
const SHOT_LIFE: u32 = 47;

#[derive(RefObject, Default)]
struct Piece {
    base: Node,
    body: Body,
}

#[methods]
impl Piece {
    #[rc(virtual)]
    fn update(&self, _chance: &Chance) {}
}

fn piece(body: Body) -> Piece {
    Piece { base: Node::new(), body }
}

#[derive(RefObject)]
struct Creep {
    base: Piece,
}

#[derive(RefObject, Default)]
struct Tower {
    base: Piece,
    target: WeakSlot<Creep>,
}

#[derive(RefObject)]
struct Shot {
    base: Piece,
    target: Weak<Creep>,
}

fn add_creep(lane: &Node, chance: &Chance) {
    let creep = Retained::new(Creep { base: piece(Body::random(chance, CREEP_LIFE)) });
    let bar = Retained::new(Piece::default());
    bar.add_child(&Retained::new(Piece::default()));
    creep.add_child(&bar);
    lane.add_child_with_z(&creep, creep.body.depth() + 8);
    if let Some(tower) = lane.child_by_tag::<Tower>(TOWER) {
        tower.target.set(&creep);
    }
}

#[methods]
impl Creep {
    #[rc(override)]
    fn update(&self, chance: &Chance) {
        self.body.advance();
        self.set_z_order(self.body.depth() + 8);
        if self.body.age() == 0
            && let Some(lane) = self.parent()
        {
            self.remove_from_parent();
            add_creep(&lane, chance);
        }
    }
}

#[methods]
impl Tower {
    #[rc(override)]
    fn update(&self, chance: &Chance) {
        if chance.below(2) == 0
            && let Some(lane) = self.parent()
        {
            let base = piece(Body::random(chance, SHOT_LIFE));
            lane.add_child_with_z(
                &Retained::new(Shot { base, target: self.target.to_weak() }),
                100,
            );
        }
    }
}

#[methods]
impl Shot {
    #[rc(override)]
    fn update(&self, _: &Chance) {
        self.body.advance();
        if self.body.age() == 0 {
            if let Some(creep) = self.target.upgrade() {
                creep.body.advance();
            }
            let tower = self.parent().and_then(|lane| lane.child_by_tag::<Tower>(TOWER));
            if let Some(tower) = tower {
                tower.body.position.update(|[x, y]| [x + 1.0, y]);
            }
            self.remove_from_parent();
        }
    }
}

pub fn ours(nodes: usize) -> impl FnMut() -> u64 {
    let (scene, chance) = (Retained::new(Piece::default()), Chance::default());
    scene.enter();
    for _ in 0..nodes / NODES_IN_A_LANE {
        let lane = Retained::new(Piece::default());
        scene.add_child(&lane);
        lane.add_child_with_z_and_tag(&Retained::new(Tower::default()), 0, TOWER);
        (0..CREEPS).for_each(|_| add_creep(&lane, &chance));
    }
    move || {
        scene.walk(|node| {
            if let Some(piece) = node.downcast::<Piece>() {
                piece.update(&chance);
            }
        });
        let mut hash = 0;
        scene.visit(|node| {
            if let Some(piece) = node.downcast::<Piece>() {
                piece.body.draw(&mut hash);
            }
        });
        hash
    }
}

enum Kind {
    Piece,
    Creep,
    Tower(RefCell<rc::Weak<Entity<Kind>>>),
    Shot(rc::Weak<Entity<Kind>>),
}

fn rc_piece() -> Rc<Entity<Kind>> {
    entity(Kind::Piece, Body::default())
}

fn add_rc_creep(lane: &Rc<Entity<Kind>>, chance: &Chance) {
    let (creep, bar) = (entity(Kind::Creep, Body::random(chance, CREEP_LIFE)), rc_piece());
    bar.add_child(rc_piece(), 0);
    creep.add_child(bar, 0);
    if let Some(Kind::Tower(target)) = lane.child_by_tag(TOWER).as_ref().map(|it| &it.state.kind) {
        target.replace(Rc::downgrade(&creep));
    }
    let depth = creep.state.body.depth();
    lane.add_child(creep, depth + 8);
}

fn update(node: &Rc<Entity<Kind>>, chance: &Chance) {
    match &node.state.kind {
        Kind::Piece => {}
        Kind::Creep => {
            node.state.body.advance();
            node.set_z_order(node.state.body.depth() + 8);
            if node.state.body.age() == 0
                && let Some(lane) = node.parent()
            {
                node.remove_from_parent();
                add_rc_creep(&lane, chance);
            }
        }
        Kind::Tower(target) => {
            if chance.below(2) == 0
                && let Some(lane) = node.parent()
            {
                let kind = Kind::Shot(target.borrow().clone());
                lane.add_child(entity(kind, Body::random(chance, SHOT_LIFE)), 100);
            }
        }
        Kind::Shot(target) => {
            node.state.body.advance();
            if node.state.body.age() == 0 {
                if let Some(creep) = target.upgrade() {
                    creep.state.body.advance();
                }
                let tower = node.parent().and_then(|lane| lane.child_by_tag(TOWER));
                if let Some(tower) = tower {
                    tower.state.body.position.update(|[x, y]| [x + 1.0, y]);
                }
                node.remove_from_parent();
            }
        }
    }
}

pub fn peer(nodes: usize) -> impl FnMut() -> u64 {
    let (scene, chance) = (rc_piece(), Chance::default());
    for _ in 0..nodes / NODES_IN_A_LANE {
        let (lane, tower) = (rc_piece(), entity(Kind::Tower(RefCell::default()), Body::default()));
        scene.add_child(lane.clone(), 0);
        tower.tag.set(TOWER);
        lane.add_child(tower, 0);
        (0..CREEPS).for_each(|_| add_rc_creep(&lane, &chance));
    }
    move || {
        scene.walk(&mut |node| update(node, &chance));
        let mut hash = 0;
        scene.walk(&mut |node| node.state.body.draw(&mut hash));
        hash
    }
}

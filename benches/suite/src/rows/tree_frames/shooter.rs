//! Enemies with a gun and a bar each, in one layer. A walk updates every node; each enemy changes its
//! z-order now and then, and removes itself after 30 frames on average. The hero is found by its tag.

use super::{Body, Chance, entity};
use rc_core::prelude::*;

const HERO: i32 = 1;
const LONGEST_LIFE: u32 = 59;

#[derive(RefObject, Default)]
struct Sprite {
    base: Node,
    body: Body,
}

#[derive(RefObject)]
struct Enemy {
    base: Sprite,
}

fn sprite(body: Body) -> Sprite {
    Sprite { base: Node::new(), body }
}

pub fn ours(nodes: usize) -> impl FnMut() -> u64 {
    let [scene, layer, hud, hero] = [(); 4].map(|()| Retained::new(Sprite::default()));
    scene.add_child(&layer);
    scene.add_child_with_z(&hud, 1);
    layer.add_child_with_z_and_tag(&hero, 8, HERO);
    scene.enter();
    let (chance, mut alive) = (Chance::default(), 0);
    move || {
        autoreleasepool(|pool| {
            while alive < nodes / 3 {
                let enemy =
                    Retained::new(Enemy { base: sprite(Body::random(&chance, LONGEST_LIFE)) });
                enemy.add_child(Sprite::create(pool));
                enemy.add_child(Sprite::create(pool));
                layer.add_child_with_z(&enemy, enemy.body.depth());
                alive += 1;
            }
            scene.walk(|node| {
                let Some(sprite) = node.downcast::<Sprite>() else { return };
                sprite.body.advance();
                if node.is::<Enemy>() {
                    match sprite.body.age() {
                        0 => alive -= usize::from(node.remove_from_parent()),
                        left if left % 32 == 0 => node.set_z_order(chance.below(16) as i32),
                        _ => {}
                    }
                }
            });
            if let Some(hero) = layer.child_by_tag::<Sprite>(HERO) {
                hero.body.position.set([alive as f32; 2]);
            }
            let mut hash = 0;
            scene.visit(|node| {
                if let Some(sprite) = node.downcast::<Sprite>() {
                    sprite.body.draw(&mut hash);
                }
            });
            hash
        })
    }
}

#[derive(PartialEq)]
enum Kind {
    Sprite,
    Enemy,
}

pub fn peer(nodes: usize) -> impl FnMut() -> u64 {
    let sprite = || entity(Kind::Sprite, Body::default());
    let [scene, layer, hud, hero] = [(); 4].map(|()| sprite());
    scene.add_child(layer.clone(), 0);
    scene.add_child(hud, 1);
    hero.tag.set(HERO);
    layer.add_child(hero, 8);
    let (chance, mut alive) = (Chance::default(), 0);
    move || {
        while alive < nodes / 3 {
            let enemy = entity(Kind::Enemy, Body::random(&chance, LONGEST_LIFE));
            enemy.add_child(sprite(), 0);
            enemy.add_child(sprite(), 0);
            let depth = enemy.state.body.depth();
            layer.add_child(enemy, depth);
            alive += 1;
        }
        scene.walk(&mut |node| {
            node.state.body.advance();
            if node.state.kind == Kind::Enemy {
                match node.state.body.age() {
                    0 => {
                        node.remove_from_parent();
                        alive -= 1;
                    }
                    left if left % 32 == 0 => node.set_z_order(chance.below(16) as i32),
                    _ => {}
                }
            }
        });
        if let Some(hero) = layer.child_by_tag(HERO) {
            hero.state.body.position.set([alive as f32; 2]);
        }
        let mut hash = 0;
        scene.walk(&mut |node| node.state.body.draw(&mut hash));
        hash
    }
}

//! The classic cocos2d-x crash, made impossible.
//!
//! In C++, a layer keeps its factory-made sprites in an array that it forgot to retain, and reads
//! them a frame later. Here `create` only lends a sprite for the frame, so keeping one without a
//! count does not compile.

use rc_core::prelude::*;

thread_local! {
    static MADE: Cell<u32> = const { Cell::new(0) };
    static FREED: Cell<u32> = const { Cell::new(0) };
}

/// A field that counts its object's construction and destruction.
struct Tally;

impl Default for Tally {
    fn default() -> Self {
        MADE.set(MADE.get() + 1);
        Self
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        FREED.set(FREED.get() + 1);
    }
}

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self, image: &str, height: i32) -> Result<(), String>)]
struct Sprite {
    base: Node,
    #[rc(get, set)]
    height: Cell<i32>,
    _tally: Tally,
}

#[methods]
impl Sprite {
    fn init(&self, image: &str, height: i32) -> Result<(), String> {
        if image != "bomb.png" {
            return Err(format!("there is no image {image:?}"));
        }
        self.set_height(height);
        Ok(())
    }

    #[rc(virtual)]
    fn speed(&self) -> i32 {
        20
    }

    fn fall(&self) {
        self.set_height(self.height() - self.speed());
    }
}

#[derive(RefObject, Default)]
#[rc(inherit = fn init(&self, image: &str, height: i32) -> Result<(), String>)]
struct HeavyBomb {
    base: Sprite,
}

#[methods]
impl HeavyBomb {
    #[rc(override)]
    fn speed(&self) -> i32 {
        super.speed() * 2
    }
}

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self, pool: &Pool) -> Result<(), String>)]
struct BombLayer {
    base: Node,
    bombs: RefVec<Sprite>,
    _tally: Tally,
}

impl BombLayer {
    fn init(&self, pool: &Pool) -> Result<(), String> {
        for index in 1..=6 {
            let bomb: &Sprite = match index {
                6 => HeavyBomb::create(pool, "bomb.png", 15 * index)?,
                _ => Sprite::create(pool, "bomb.png", 15 * index)?,
            };
            self.add_child(bomb);
            self.bombs.push(bomb);
        }
        Ok(())
    }

    fn update(&self) {
        self.bombs.for_each(|bomb| {
            bomb.fall();
            if bomb.height() <= 0 {
                bomb.remove_from_parent();
                self.bombs.remove_object(bomb);
            }
        });
    }

    fn report(&self, when: &str) {
        let mut counts: Vec<u32> = Vec::new();
        self.bombs.for_each(|bomb| counts.push(bomb.retain_count()));
        println!("{when}: counts {counts:?}, {} freed", FREED.get());
    }
}

fn play() -> Result<(), String> {
    let layer = autoreleasepool(|pool| -> Result<Retained<BombLayer>, String> {
        let layer = BombLayer::create(pool)?;
        layer.report("held by the pool, the tree and the list");
        if let Err(error) = Sprite::create(pool, "bmob.png", 0) {
            layer.report(&format!("an init failed ({error})"));
        }
        Ok(layer.retain())
    })?;
    layer.report("the pool has drained");

    for frame in 1..=3 {
        autoreleasepool(|_| layer.update());
        layer.report(&format!("frame {frame}"));
    }
    Ok(())
}

fn main() -> Result<(), String> {
    #[cfg(feature = "leak-check")]
    let play = || rc_core::leaks::assert_no_leaks(play);
    play()?;
    println!("the layer is gone: {} objects made, {} freed", MADE.get(), FREED.get());
    assert_eq!(MADE.get(), FREED.get());
    Ok(())
}

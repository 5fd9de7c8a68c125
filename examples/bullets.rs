//! Objects that remove themselves from two lists, in the middle of a walk over one of them.

use rc_core::prelude::*;

const FRAMES: u32 = 180;
const STEP: f32 = 1.0 / 60.0;
const COOL_DOWN: f32 = 0.2;
const SWEEP_EVERY: f32 = 0.75;
const HITS_TO_DIE: u32 = 3;

#[derive(RefObject, Default)]
struct Mesh {
    base: Object,
}

#[derive(RefObject, Default, Clone)]
struct Bullet {
    base: Node,
    mesh: Slot<Mesh>,
    world: WeakSlot<World>,
    hits: Cell<u32>,
    in_paint_list: Cell<ListKey>,
}

impl Bullet {
    fn update(&self) {
        let Some(world) = self.world.get() else { return };
        if world.roll(20) == 0 {
            self.hits.update(|hits| hits + 1);
        }
        if self.hits.get() == HITS_TO_DIE {
            world.retire(self, "is spent");
            // The walk that called this still holds the bullet, so it can go on using itself.
            self.hits.set(0);
        }
    }
}

#[derive(RefObject, Default)]
struct World {
    base: Node,
    template: Slot<Bullet>,
    paint_list: RefList<Bullet>,
    /// Oldest first.
    collision_list: RefDeque<Bullet>,
    time: Cell<f32>,
    cool_down: Cell<f32>,
    until_sweep: Cell<f32>,
    fired: Cell<i32>,
    seed: Cell<u32>,
}

impl World {
    fn update(&self) {
        self.time.update(|time| time + STEP);
        if is_due(&self.cool_down, COOL_DOWN) {
            self.fire();
        }
        self.collision_list.for_each(Bullet::update);
        if is_due(&self.until_sweep, SWEEP_EVERY)
            && let Some(oldest) = self.collision_list.front()
        {
            self.retire(&oldest, "is swept");
        }
    }

    fn fire(&self) {
        let Some(template) = self.template.get() else { return };
        let bullet = Retained::new(Bullet::clone(&template));
        self.fired.update(|fired| fired + 1);
        bullet.set_tag(self.fired.get());
        bullet.world.set(self);
        bullet.in_paint_list.set(self.paint_list.push(&bullet));
        self.collision_list.push(&bullet);
    }

    fn retire(&self, bullet: &Bullet, why: &str) {
        self.paint_list.remove_key(bullet.in_paint_list.get());
        self.collision_list.remove_object(bullet);
        self.say(&format!("bullet {} {why}", bullet.tag()));
    }

    fn say(&self, event: &str) {
        println!("{:.2} s  {event}; {} in flight", self.time.get(), self.paint_list.len());
    }

    fn roll(&self, sides: u32) -> u32 {
        self.seed.update(|seed| seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        (self.seed.get() >> 16) % sides
    }
}

fn is_due(timer: &Cell<f32>, period: f32) -> bool {
    timer.update(|elapsed| elapsed + STEP);
    let is_due = timer.get() >= period;
    if is_due {
        timer.update(|elapsed| elapsed - period);
    }
    is_due
}

fn play() {
    let world = Retained::new(World::default());
    let mesh = autoreleasepool(|pool| {
        let (template, mesh) = (Bullet::create(pool), Mesh::create(pool));
        template.mesh.set(mesh);
        world.template.set(template);
        mesh.weak()
    });
    for frame in 1..=FRAMES {
        autoreleasepool(|_| world.update());
        if frame == FRAMES * 5 / 6 {
            world.template.clear();
            let users = mesh.upgrade().map_or(0, |mesh| mesh.retain_count() - 1);
            world.say(&format!("the template is gone, and {users} bullet(s) keep its mesh"));
        }
    }
    world.say(&format!("{} were fired", world.fired.get()));
}

fn main() {
    rc_core::leaks::assert_no_leaks(play);
    println!("nothing is left alive");
}

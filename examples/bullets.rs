//! A gun, its bullets and a sweeper, each on timers that end with their node.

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
    hits: Cell<u32>,
    in_paint_list: Cell<ListKey>,
}

impl NodeEvents for Bullet {
    fn on_enter(&self) {
        self.schedule_update(Self::update);
    }
}

impl Bullet {
    fn update(&self, _dt: f32) {
        let Some(world) = self.parent_as::<World>() else { return };
        if world.roll(20) == 0 {
            self.hits.update(|hits| hits + 1);
        }
        if self.hits.get() == HITS_TO_DIE {
            // This ends the update too. The bullet lasts until its handler has returned.
            self.remove_from_parent();
            world.say(&format!("bullet {} is spent", self.tag()));
        }
    }
}

#[derive(RefObject, Default)]
struct Gun {
    base: Node,
    template: Slot<Bullet>,
    fired: Cell<i32>,
}

impl NodeEvents for Gun {
    fn on_enter(&self) {
        self.schedule(COOL_DOWN, Self::fire);
    }
}

impl Gun {
    fn fire(&self, _dt: f32) {
        let (Some(template), Some(world)) = (self.template.get(), self.parent()) else {
            return self.unschedule(Self::fire);
        };
        self.fired.update(|fired| fired + 1);
        let bullet = Retained::new(Bullet::clone(&template));
        world.add_child_with_z_and_tag(&bullet, 0, self.fired.get());
    }
}

#[derive(RefObject, Default)]
struct World {
    base: Node,
    /// Oldest first.
    paint_list: RefList<Bullet>,
    time: Cell<f32>,
    seed: Cell<u32>,
}

impl NodeEvents for World {
    fn will_enter(&self) {
        self.schedule_update(|world, dt| world.time.update(|time| time + dt));
        self.schedule(SWEEP_EVERY, Self::sweep);
    }

    fn on_child_added(&self, child: &Node) {
        if let Some(bullet) = child.downcast::<Bullet>() {
            bullet.in_paint_list.set(self.paint_list.push(bullet));
        }
    }

    /// However a bullet goes, it leaves the list.
    fn on_child_removed(&self, child: &Node) {
        if let Some(bullet) = child.downcast::<Bullet>() {
            self.paint_list.remove_key(bullet.in_paint_list.get());
        }
    }
}

impl World {
    fn sweep(&self, _dt: f32) {
        if let Some(oldest) = self.paint_list.front() {
            oldest.remove_from_parent();
            self.say(&format!("bullet {} is swept", oldest.tag()));
        }
    }

    fn say(&self, event: &str) {
        println!("{:.2} s  {event}; {} in flight", self.time.get(), self.paint_list.len());
    }

    fn roll(&self, sides: u32) -> u32 {
        self.seed.update(|seed| seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        (self.seed.get() >> 16) % sides
    }
}

fn play() {
    let (world, gun) = (Retained::new(World::default()), Retained::new(Gun::default()));
    let mesh = autoreleasepool(|pool| {
        let (template, mesh) = (Bullet::create(pool), Mesh::create(pool));
        template.mesh.set(mesh);
        gun.template.set(template);
        mesh.weak()
    });
    world.add_child(&gun);
    world.enter();
    for frame in 1..=FRAMES {
        world.tick(STEP);
        if frame == FRAMES * 5 / 6 {
            gun.template.clear();
            let users = mesh.upgrade().map_or(0, |mesh| mesh.retain_count() - 1);
            world.say(&format!("the template is gone, and {users} bullet(s) keep its mesh"));
        }
    }
    world.say(&format!("{} were fired", gun.fired.get()));
}

fn main() {
    rc_core::leaks::assert_no_leaks(play);
    println!("nothing is left alive");
}

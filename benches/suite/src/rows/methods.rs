//! Virtual calls and interfaces, over a list of objects of a few classes.

use super::handles::each;
use super::{Dice, Payload, Row};
use crate::timing::{Outcome, compare};
use rc_core::prelude::*;
use std::rc::Rc;

const COUNT: usize = 1_000;
const CLASSES: usize = 4;

pub fn rows() -> Vec<Row> {
    let name = |what: &str| format!("{what}, {CLASSES} classes");
    let (plain, chained) = ("`Rc<dyn Trait>`", "`Rc<dyn Trait>`, then direct calls");
    vec![
        Row::new(name("A virtual call"), plain, virtual_calls),
        Row::new(name("An override that calls two bases' versions"), chained, chained_calls),
        Row::new(name("`as_dyn` for the fourth of four interfaces"), plain, lookups_of_the_last),
    ]
}

#[interface]
trait Drawable {}
#[interface]
trait Touchable {}
#[interface]
trait Audible {}
#[interface]
trait Scoring {
    fn score(&self) -> u64;
}

#[derive(RefObject)]
struct Unit {
    base: Object,
    payload: Payload,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn speed(&self) -> u64;

    #[rc(virtual)]
    fn damage(&self) -> u64 {
        self.payload.value.get()
    }
}

#[derive(RefObject)]
struct Monster {
    base: Unit,
    rage: u64,
}

#[methods]
impl Monster {
    #[rc(override)]
    fn damage(&self) -> u64 {
        super.damage() * self.rage
    }
}

#[derive(RefObject)]
#[rc(implements(Drawable, Touchable, Audible, Scoring))]
struct Enemy<const KIND: u64> {
    base: Monster,
}

#[methods]
impl<const KIND: u64> Enemy<KIND> {
    #[rc(override)]
    fn speed(&self) -> u64 {
        self.payload.value.get() + KIND
    }

    #[rc(override)]
    fn damage(&self) -> u64 {
        super.damage() + KIND
    }
}

impl<const KIND: u64> Drawable for Enemy<KIND> {}
impl<const KIND: u64> Touchable for Enemy<KIND> {}
impl<const KIND: u64> Audible for Enemy<KIND> {}

impl<const KIND: u64> Scoring for Enemy<KIND> {
    fn score(&self) -> u64 {
        self.payload.value.get() + KIND
    }
}

/// The same three classes, as structs inside one another.
mod peer {
    use super::Payload;

    pub trait Fighter {
        fn speed(&self) -> u64;
        fn damage(&self) -> u64;
    }

    pub struct Unit(pub Payload);
    pub struct Monster(pub Unit, pub u64);
    pub struct Enemy<const KIND: u64>(pub Monster);

    impl Unit {
        fn damage(&self) -> u64 {
            self.0.value.get()
        }
    }

    impl Monster {
        fn damage(&self) -> u64 {
            self.0.damage() * self.1
        }
    }

    impl<const KIND: u64> Fighter for Enemy<KIND> {
        fn speed(&self) -> u64 {
            self.0.0.0.value.get() + KIND
        }

        fn damage(&self) -> u64 {
            self.0.damage() + KIND
        }
    }
}

type Pair = (Retained<Unit>, Rc<dyn peer::Fighter>);

fn pair<const KIND: u64>(value: usize) -> Pair {
    let unit = Unit { base: Object::new(), payload: Payload::new(value) };
    let ours = Enemy::<KIND> { base: Monster { base: unit, rage: 3 } };
    let peer = peer::Enemy::<KIND>(peer::Monster(peer::Unit(Payload::new(value)), 3));
    (Retained::new(ours).upcast(), Rc::new(peer))
}

/// Objects of each class, in a random order.
fn lists() -> (Vec<Retained<Unit>>, Vec<Rc<dyn peer::Fighter>>) {
    let makers: [fn(usize) -> Pair; CLASSES] = [pair::<0>, pair::<1>, pair::<2>, pair::<3>];
    let mut dice = Dice::new(CLASSES);
    dice.roll(COUNT).iter().enumerate().map(|(value, &kind)| makers[kind as usize](value)).unzip()
}

fn virtual_calls() -> Outcome {
    let (ours, peers) = lists();
    compare(COUNT, each(&ours, |it| it.speed()), each(&peers, |it| it.speed()))
}

fn chained_calls() -> Outcome {
    let (ours, peers) = lists();
    compare(COUNT, each(&ours, |it| it.damage()), each(&peers, |it| it.damage()))
}

fn lookups_of_the_last() -> Outcome {
    let (ours, peers) = lists();
    let call = |it: &Retained<Unit>| it.as_dyn::<dyn Scoring>().map_or(0, Scoring::score);
    compare(COUNT, each(&ours, call), each(&peers, |it| it.speed()))
}

use rc_core::prelude::*;

use std::collections::{BTreeMap, HashMap};

type Roster = RefCell<HashMap<String, Vec<Retained<C>>>>;

#[derive(RefObject, Default)]
struct A {
    base: Object,
    b: Option<Box<Retained<B>>>,
}

#[derive(RefObject, Default)]
struct B {
    base: Object,
    c: Roster,
}

#[derive(RefObject, Default)]
struct C {
    base: Object,
    d: [Slot<D>; 2],
}

#[derive(RefObject, Default)]
struct D {
    base: Object,
    e: (std::ops::Range<u8>, Slot<E>),
}

#[derive(RefObject, Default)]
struct E {
    base: Object,
    f: Cell<BTreeMap<u8, RefList<F>>>,
}

#[derive(RefObject, Default)]
struct F {
    base: Object,
    g: Member<G>,
}

#[derive(RefObject, Default)]
struct G {
    base: Object,
    a: RefMap<u8, A>,
}

fn main() {}

use rc_core::prelude::*;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::{fs::File, rc::Rc, time::Instant};

#[derive(RefObject)]
struct Enemy {
    base: Object,
    seen: RefCell<HashMap<u32, (Retained<Enemy>, Instant)>>,
}

type Downloads = Rc<BinaryHeap<Reverse<(File, (File, Result<File, RefMap<Slot<Loader>, Node>>))>>>;

#[derive(RefObject)]
struct Loader {
    base: Object,
    downloads: Downloads,
}

fn main() {}

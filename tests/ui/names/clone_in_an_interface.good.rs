use rc_core::prelude::*;

#[interface]
trait Prototype {
    fn copy(&self) -> Retained<Node>;
}

fn main() {}

use rc_core::prelude::*;

#[interface]
trait Prototype {
    fn clone(&self) -> Retained<Node>;
}

fn main() {}

use rc_core::prelude::*;

fn main() {
    let node = Retained::new(Node::default());
    let tag = std::thread::spawn(move || node.tag());
    assert_eq!(tag.join().unwrap(), Node::NO_TAG);
}

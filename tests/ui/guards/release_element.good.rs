use rc_core::prelude::*;

fn main() {
    let map: RefMap<u8, Node> = RefMap::new();
    map.insert(1, &Retained::new(Node::default()));
    map.for_each(|_key, _node| _ = map.remove(_key));
    assert!(map.is_empty());
}

//! Everything that can be done with bytes that may be a `.ccbi` file.

use rc_core::ccb::format::Document;
use rc_core::prelude::*;

#[derive(RefObject, Default)]
#[ccb(selector("onCallback1" = restart, "pressedA:" = restart))]
struct Owner {
    base: Object,
    #[ccb(member = "mTestTitleLabelTTF", optional)]
    title: Member<ccb::LabelTtf>,
    root: WeakSlot<ccb::StockNode>,
}

impl Owner {
    fn restart(&self) {
        if let Some(manager) = self.root.get().map(|root| root.animations())
            && let Some(timeline) = manager.timelines().last()
        {
            manager.run(&timeline.name).expect("its own timeline");
        }
    }
}

/// Reads, rewrites, loads, plays and drops the file. Its second half stands for every sub-file.
///
/// # Panics
///
/// If writing changes it, or anything is left alive.
pub fn exercise(bytes: &[u8]) {
    let second = bytes.windows(4).skip(1).position(|magic| magic == b"ibcc");
    let (outer, inner) = bytes.split_at(second.map_or(bytes.len(), |at| at + 1));
    let Ok(document) = Document::read(outer) else { return };
    // Bytes are compared, because a document may hold a NaN.
    let written = document.write().expect("what was read can be written");
    assert_eq!(Document::read(&written).expect("and read again").write().as_ref(), Ok(&written));

    let inner = inner.to_vec();
    let source = move |path: &str| Ok(if path == "outer" { &written } else { &inner }.clone());
    let mut reader = ccb::Reader::new(ccb::Source::from_fn(source));
    reader.use_plain_nodes(true).guess_missing_sizes((480.0, 320.0));
    let owner = Retained::new(Owner::default());
    let nodes: Vec<Weak<Node>> = autoreleasepool(|pool| {
        let loaded = reader.load_with_owner::<ccb::StockNode>(pool, "outer", &owner);
        let Ok(root) = loaded.map_err(|error| error.to_string()) else { return Vec::new() };
        owner.root.set(root);
        let mut nodes: Vec<Weak<Node>> = Vec::new();
        root.walk(|node| {
            nodes.push(node.weak());
            node.downcast().map(ccb::MenuItem::activate);
            node.downcast().map(ccb::Control::activate);
        });
        let manager = root.animations();
        [0.0, 0.3, 5.0].into_iter().for_each(|dt| manager.tick(dt));
        root.enter();
        for (timeline, speed) in manager.timelines().iter().zip([1.0, -1.0, 0.5]) {
            manager.set_speed(speed);
            manager.run_with_tween(&timeline.name, 0.2).expect("its own timeline");
            [0.1, 0.3].into_iter().for_each(|dt| root.tick(dt));
            manager.seek(0.25);
            root.tick(5.0);
        }
        nodes
    });
    drop(owner);
    assert!(nodes.iter().all(|node| !node.is_alive()));
}

//! An engine whose nodes are not ours.

use crate::{File, Target, include, item, member, playing_file, source, spinning};
use rc_core::ccb::format::Document;
use rc_core::ccb::{Action, AnimationManager, ControlEvents, Host, Reader, Timeline, Value};
use rc_core::prelude::*;
use support::{assert_mentions, log, no_leaks, note};

#[derive(RefObject, Default)]
struct View {
    base: Object,
    text: RefCell<String>,
    angle: Cell<f32>,
    #[rc(owns)]
    subviews: RefVec<View>,
    action: Cell<Option<Action>>,
    animations: Slot<AnimationManager>,
}

struct Engine;

impl Host for Engine {
    type Node = View;

    fn make_node(&self, pool: &Pool, class: &str) -> Option<Retained<View>> {
        class.starts_with("CC").then(|| View::create(pool).retain())
    }

    fn set_property(&self, node: &View, name: &str, value: &Value) {
        match (name, value) {
            ("string", Value::Text(text)) => _ = node.text.replace(text.to_string()),
            ("rotation", Value::Degrees(angle)) => node.angle.set(*angle),
            _ => {}
        }
    }

    fn add_child(&self, parent: &View, child: &View) {
        parent.subviews.push(child);
    }

    fn add_action(&self, node: &View, action: Action) -> bool {
        node.action.replace(Some(action)).is_none()
    }

    fn set_animations(&self, root: &View, manager: &AnimationManager) {
        root.animations.set(manager);
    }

    fn is_below(&self, root: &View, node: &View) -> bool {
        root.subviews.iter().any(|child| child.is_same(node) || self.is_below(&child, node))
    }
}

#[derive(RefObject, Default)]
#[ccb(selector("onOk:" = ok), loaded = on_loaded)]
struct Dialog {
    base: View,
    title: Member<View>,
}

impl Dialog {
    fn ok(&self, sender: &View) {
        note(sender.class_name());
    }

    fn on_loaded(&self, _: &Reader<Engine>) {
        note(self.title.get().text.take());
    }
}

#[test]
fn a_second_host_builds_and_binds_its_own_nodes() {
    let title = member("CCLabelTTF", "title").with_property("string", Value::Text("Quit?".into()));
    let root = File::new("Dialog").with_children([title, item(Target::Root, "onOk:")]);
    let document =
        Document { timelines: vec![Timeline::new(0, "Pop", 1.0)], ..Document::new(root) };
    let mut reader = Reader::with_host(source([("A.ccbi", document)]), Engine);
    reader.register::<Dialog>("Dialog");
    no_leaks(|| {
        with_pool(|pool| {
            let dialog: &Dialog = reader.load(pool, "A.ccbi").unwrap();
            dialog
                .subviews
                .last()
                .unwrap()
                .action
                .get()
                .unwrap()
                .call(ControlEvents::NONE)
                .unwrap();
            assert_eq!(log(), "Quit? View");
            assert_eq!(dialog.animations.get().unwrap().run("Pop"), Ok(()));
        })
    });
}

#[test]
fn a_hook_for_another_hosts_reader_is_an_error() {
    let reader = crate::reader([("A.ccbi", File::new("CCNode"))]);
    with_pool(|pool| {
        let error =
            reader.load_with_owner::<Node>(pool, "A.ccbi", Dialog::create(pool)).unwrap_err();
        assert_mentions(error, &["`Dialog`", "another host"]);
    });
}

fn spinners() -> Retained<View> {
    let timelines = || vec![Timeline::new(0, "Spin", 10.0)];
    let root =
        File::new("CCNode").with_children([spinning(File::new("CCSprite")), include("B.ccb")]);
    let inner = playing_file(spinning(File::new("CCNode")), timelines());
    let files = [("A.ccbi", playing_file(root, timelines())), ("B.ccbi", inner)];
    let reader = Reader::with_host(source(files), Engine);
    autoreleasepool(|pool| reader.load(pool, "A.ccbi").map(View::retain)).unwrap()
}

#[test]
fn timelines_move_a_hosts_nodes_until_they_leave_its_tree() {
    no_leaks(|| {
        let root = spinners();
        let (manager, views) =
            (root.animations.get().unwrap(), Vec::from_iter(root.subviews.iter()));
        manager.tick(1.0);
        assert_eq!((views[0].angle.get(), views[1].angle.get()), (100.0, 100.0));
        root.subviews.clear();
        manager.tick(1.0);
        assert_eq!((views[0].angle.get(), views[1].angle.get()), (100.0, 100.0));
    });
}

#[test]
fn a_tween_starts_where_the_last_timeline_left_a_host_that_cannot_tell() {
    let root = spinners();
    let manager = root.animations.get().unwrap();
    manager.tick(2.0);
    manager.run_with_tween("Spin", 1.0).unwrap();
    manager.tick(0.25);
    assert_eq!(root.subviews.first().unwrap().angle.get(), 150.0);
}

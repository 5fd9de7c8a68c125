use rc_core::prelude::*;
use support::{Probe, assert_mentions, log, no_leaks, note, panic_of};

#[derive(RefObject, Default)]
struct Loud {
    base: Node,
}

#[derive(RefObject, Default)]
struct Louder {
    base: Loud,
}

macro_rules! notes {
    ($class:ident $mark:literal: $($hook:ident)*) => {
        impl NodeEvents for $class {
            $(fn $hook(&self) {
                note(format!("{}{}.{}", self.name(), $mark, stringify!($hook)));
            })*

            fn on_child_added(&self, child: &Node) {
                note(format!("{}{}+{}", self.name(), $mark, child.name()));
            }

            fn on_child_removed(&self, child: &Node) {
                note(format!("{}{}-{}", self.name(), $mark, child.name()));
            }
        }
    };
}

notes!(Loud "": will_enter on_enter on_ready will_exit on_exit on_cleanup);
notes!(Louder "'": will_enter on_enter on_ready will_exit on_exit on_cleanup);

fn loud(name: &str, children: &[&Node]) -> Retained<Loud> {
    let node = Retained::new(Loud::default());
    node.set_name(name);
    children.iter().for_each(|child| node.add_child(child));
    log();
    node
}

fn running_scene() -> Retained<Node> {
    let scene = Retained::new(Node::new());
    scene.enter();
    scene
}

#[test]
fn hooks_come_in_the_order_of_cocos2d_x() {
    no_leaks(|| {
        let (scene, a) = (running_scene(), Retained::new(Louder::default()));
        a.set_name("a");
        // A node without hooks stands between the two.
        let middle = Retained::new(Node::new());
        middle.set_name("m");
        middle.add_child(&loud("b", &[]));
        a.add_child(&middle);
        assert_eq!(log(), "a+m a'+m");
        scene.add_child(&a);
        assert_eq!(
            log(),
            "a'.will_enter a.will_enter b.will_enter b.on_enter a.on_enter a'.on_enter \
             b.on_ready a.on_ready a'.on_ready"
        );
        a.remove_from_parent();
        assert_eq!(
            log(),
            "a'.will_exit a.will_exit b.will_exit b.on_exit a.on_exit a'.on_exit \
             b.on_cleanup a.on_cleanup a'.on_cleanup"
        );
    });
}

#[test]
fn a_value_that_a_parents_enter_hook_sets_is_the_one_that_stays() {
    #[derive(RefObject, Default)]
    struct Setter(#[rc(base)] Node, i32);
    impl NodeEvents for Setter {
        fn on_enter(&self) {
            self.ancestor::<Setter>().as_deref().unwrap_or(self).set_tag(self.1);
        }
    }
    let [parent, child] = [1, 2].map(|value| Retained::new(Setter(Node::new(), value)));
    parent.add_child(&child);
    parent.enter();
    assert_eq!(parent.tag(), 1);
}

#[test]
fn a_row_can_tell_a_removal_from_a_move() {
    let (scene, other, row) = (running_scene(), Retained::new(Node::new()), loud("r", &[]));
    scene.add_child(&other);
    scene.add_child(&row);
    let timer = row.schedule(1.0, |_, _| ());
    log();
    row.move_to(&other);
    assert_eq!(log(), "r.will_exit r.on_exit r.will_enter r.on_enter r.on_ready");
    assert!(row.detach() && timer.is_pending());
    assert_eq!(log(), "r.will_exit r.on_exit");
    Retained::new(Node::new()).add_child(&row);
    let idle = Retained::new(Node::new());
    idle.add_child(&row);
    idle.remove_all_children();
    assert_eq!((log().as_str(), timer.is_pending()), ("r.on_cleanup", false));
}

#[test]
fn a_list_hears_of_a_row_that_removes_itself() {
    let row = Probe::new("row");
    let list = loud("list", &[&row]);
    row.remove_from_parent();
    list.insert_child(0, &row);
    row.move_to(&Retained::new(Node::new()));
    assert_eq!(log(), "list-row list+row list-row");
}

#[test]
fn exiting_a_root_does_not_clean_it_up_and_dropping_it_does() {
    let root = loud("a", &[&loud("b", &[])]);
    root.enter();
    log();
    root.exit();
    assert_eq!(log(), "a.will_exit b.will_exit b.on_exit a.on_exit");
    root.enter();
    log();
    drop(root);
    assert_eq!(log(), "a.will_exit b.will_exit b.on_exit a.on_exit b.on_cleanup a.on_cleanup");
}

#[test]
fn a_hook_may_keep_a_running_root_whose_last_count_has_gone() {
    thread_local!(static KEPT: Slot<Phoenix> = const { Slot::new() });
    #[derive(RefObject, Default)]
    struct Phoenix(#[rc(base)] Probe);
    impl NodeEvents for Phoenix {
        fn on_exit(&self) {
            KEPT.with(|kept| kept.set(self));
        }
    }
    no_leaks(|| {
        let (root, child) = (Retained::new(Phoenix::default()), Retained::new(Node::new()));
        root.add_child(&child);
        root.enter();
        let weak = root.weak();
        drop(root);
        assert_eq!((weak.is_alive(), child.parent().is_some(), log().as_str()), (true, true, ""));
        KEPT.with(Slot::clear);
        assert_eq!((weak.is_alive(), child.parent(), log().as_str()), (false, None, "~"));
    });
}

#[test]
fn a_node_with_hooks_is_reached_under_a_running_subtree_that_had_none() {
    let (scene, layer) = (running_scene(), Retained::new(Node::new()));
    scene.add_child(&layer);
    layer.add_child(&loud("a", &[]));
    assert_eq!(log(), "a.will_enter a.on_enter a.on_ready");
    scene.exit();
    assert_eq!(log(), "a.will_exit a.on_exit");
}

#[test]
fn a_root_that_is_still_retained_can_be_cleaned_up_whether_or_not_it_runs() {
    no_leaks(|| {
        let child = loud("c", &[]);
        let (scene, timer) = (loud("s", &[&child]), child.schedule(1.0, |_, _| ()));
        scene.enter();
        log();
        assert_mentions(panic_of(|| child.cleanup()), &["only a root", "`cleanup`", "Loud"]);
        scene.cleanup();
        assert_eq!(log(), "s.will_exit c.will_exit c.on_exit s.on_exit c.on_cleanup s.on_cleanup");
        assert!(!timer.is_pending() && scene.children().contains(&child));
        scene.cleanup();
        assert_eq!(log(), "c.on_cleanup s.on_cleanup");
        drop(scene);
        assert_eq!(log(), "");
    });
}

#[test]
fn a_destructor_can_clean_up_its_subtree_and_remove_a_child_that_cleans_itself_up() {
    #[derive(RefObject, Default)]
    struct Level(#[rc(base)] Node);
    impl Drop for Level {
        fn drop(&mut self) {
            self.cleanup();
            self.remove_all_children();
            note(self.children().len().to_string());
        }
    }
    #[derive(RefObject, Default)]
    struct Tidy(#[rc(base)] Node);
    impl NodeEvents for Tidy {
        fn on_cleanup(&self) {
            note("tidy");
            self.cleanup();
        }
    }
    no_leaks(|| Retained::new(Level::default()).add_child(&Retained::new(Tidy::default())));
    assert_eq!(log(), "tidy tidy 0");
}

#[test]
fn a_node_may_have_a_trait_of_its_own_with_a_hooks_name() {
    trait State {
        fn on_enter(&self) -> i32;
    }
    #[derive(RefObject, Default)]
    struct Idle(#[rc(base)] Node);
    impl State for Idle {
        fn on_enter(&self) -> i32 {
            self.tag()
        }
    }
    assert_eq!(Retained::new(Idle::default()).on_enter(), Node::NO_TAG);
}

#[derive(RefObject, Default)]
struct Traveller {
    base: Node,
    /// Where it moves itself to, when it is ready or leaving.
    goes_to: WeakSlot<Node>,
}

impl Traveller {
    fn new(name: &str) -> Retained<Self> {
        let node = Retained::new(Self::default());
        node.set_name(name);
        node
    }

    fn hear(&self, hook: &str) {
        note(format!("{}.{hook}", self.name()));
        if let Some(parent) = self.goes_to.get() {
            self.move_to(&parent);
        }
    }
}

impl NodeEvents for Traveller {
    fn on_ready(&self) {
        self.hear("ready");
    }

    fn on_leaving(&self) {
        assert!(self.is_running() && self.descendants().all(|node| node.is_running()));
        self.hear("leaving");
    }

    fn will_exit(&self) {
        note(format!("{}.exit", self.name()));
    }
}

#[test]
fn on_leaving_is_a_pass_of_its_own_parents_first() {
    let (scene, [a, b, c]) = (running_scene(), ["a", "b", "c"].map(Traveller::new));
    a.add_child(&b);
    a.add_child(&c);
    scene.add_child(&a);
    log();
    a.detach();
    assert_eq!(log(), "a.leaving b.leaving c.leaving a.exit b.exit c.exit");
}

#[test]
fn entering_and_exiting_can_each_be_split_round_a_transition() {
    let (scene, layer) = (Retained::new(Node::new()), Retained::new(Node::new()));
    scene.add_child(&layer);
    scene.begin_enter();
    layer.add_child(&Traveller::new("early"));
    assert_eq!((log().as_str(), layer.is_running()), ("", true));
    scene.enter();
    scene.begin_exit();
    scene.begin_exit();
    assert_eq!((log().as_str(), layer.is_running()), ("early.ready early.leaving", true));
    layer.add_child(&Traveller::new("late"));
    scene.cleanup();
    assert_eq!(log(), "late.ready early.exit late.leaving late.exit");
}

#[test]
fn moving_to_the_present_parent_only_reorders() {
    let (scene, overlay, tip) =
        (Retained::new(Node::new()), Retained::new(Node::new()), Traveller::new("tip"));
    scene.add_child(&overlay);
    scene.add_child(&tip);
    tip.goes_to.set(&overlay);
    scene.enter();
    assert_eq!(
        (log().as_str(), tip.parent()),
        ("tip.ready tip.leaving tip.exit tip.ready", Some(overlay.clone()))
    );
    tip.goes_to.clear();
    overlay.add_child(&Retained::new(Node::new()));
    tip.move_to(&overlay);
    assert_eq!((log().as_str(), overlay.children().index_of(&tip)), ("", Some(1)));
}

#[test]
fn entering_calls_an_override_of_resume_and_exiting_one_of_pause() {
    #[derive(RefObject, Default)]
    struct Music(#[rc(base)] Node);
    #[methods]
    impl Music {
        #[rc(override)]
        fn pause(&self) {
            note("pause");
            super.pause();
        }

        #[rc(override)]
        fn resume(&self) {
            note("resume");
            super.resume();
        }
    }
    let (scene, music) = (running_scene(), Retained::new(Music::default()));
    music.schedule_update(|_, _| note("update"));
    for _ in 0..2 {
        scene.add_child(&music);
        scene.tick(1.0);
        music.detach();
        assert_eq!((log().as_str(), music.is_paused()), ("resume update pause", false));
    }
}

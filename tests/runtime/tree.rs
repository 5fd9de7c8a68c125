use rc_core::TreeError;
use rc_core::prelude::*;
use support::{Probe, assert_mentions, log, no_leaks, note, on_small_stack, panic_of};

#[derive(RefObject, Default)]
#[rc(implements(NodeEvents))]
struct Actor {
    base: Node,
    entering: Callback,
    exiting: Callback,
}

impl NodeEvents for Actor {
    fn on_enter(&self) {
        note(format!("+{}", self.name()));
        _ = self.entering.call(&());
    }

    fn on_exit(&self) {
        note(format!("-{}", self.name()));
        _ = self.exiting.call(&());
    }
}

fn actor(name: &str, children: &[&Node]) -> Retained<Actor> {
    let actor = Retained::new(Actor::default());
    actor.set_name(name);
    children.iter().for_each(|child| actor.add_child(child));
    actor
}

fn names(root: &Node) -> String {
    root.descendants().map(|node| node.name()).collect()
}

#[test]
fn six_sprites_in_a_layer_and_an_array_each_have_a_count_of_two() {
    #[derive(RefObject, Default)]
    struct Layer {
        base: Node,
        bombs: RefVec<Probe>,
    }
    let layer = Retained::new(Layer::default());
    autoreleasepool(|pool| {
        for _ in 0..6 {
            let bomb = Probe::create(pool, "b");
            layer.add_child(bomb);
            layer.bombs.push(bomb);
        }
    });
    layer.bombs.for_each(|bomb| assert_eq!(bomb.retain_count(), 2));
    drop(layer);
    assert_eq!(log(), ["~b"; 6].join(" "));
}

#[test]
fn a_child_that_outlives_its_parent_has_none_and_can_be_adopted() {
    let child = Probe::new("child");
    drop(actor("parent", &[&child]));
    assert_eq!((child.parent(), child.retain_count()), (None, 1));
    assert_eq!(actor("other", &[&child]).children().len(), 1);
}

#[test]
fn a_node_cannot_go_under_itself_a_descendant_or_a_second_parent() {
    no_leaks(|| {
        let leaf = actor("c", &[]);
        let root = actor("a", &[&actor("b", &[&leaf])]);
        assert_eq!(root.try_add_child(&root), Err(TreeError::UnderItself));
        assert_eq!(leaf.try_add_child(&root), Err(TreeError::UnderDescendant));
        assert_eq!(root.try_add_child(&leaf), Err(TreeError::AlreadyHasParent));
        assert_mentions(panic_of(|| leaf.add_child_with_z(&root, 4)), &["Actor", "descendant"]);
        panic_of(|| root.insert_child(5, &actor("x", &[])));
        panic_of(|| root.add_child(&Node::default()));
        assert_eq!((names(&root).as_str(), root.retain_count(), root.z_order()), ("bc", 1, 0));
    });
}

#[test]
fn children_are_in_z_order_and_then_in_the_order_they_came() {
    let root = actor("root", &[]);
    for (name, z) in [("a", 1), ("b", 0), ("c", 1), ("d", -1)] {
        root.add_child_with_z(&actor(name, &[]), z);
    }
    assert_eq!(names(&root), "dbac");
    root.child_by_name::<Node>("d").unwrap().set_z_order(2);
    root.insert_child(0, &actor("e", &[]));
    assert_eq!(names(&root), "ebacd");
    for (name, z) in [("c", 0), ("e", 5), ("e", 0)] {
        root.child_by_name::<Node>(name).unwrap().set_z_order(z);
    }
    assert_eq!(names(&root), "bcead");
}

#[test]
fn children_are_found_by_tag_name_and_class() {
    let (probe, inner) = (Probe::new("p"), actor("inner", &[&Probe::new("deep")]));
    let root = actor("root", &[&inner, &probe]);
    inner.set_tag(7);
    probe.set_tag(7);
    assert_eq!(root.child_by_tag::<Probe>(7), Some(probe.clone()));
    assert_eq!(root.child_by_tag::<Actor>(7), Some(inner.clone()));
    assert!(root.child_by_name::<Probe>("deep").is_none());
    assert!(root.descendant_by_name::<Probe>("deep").is_some());
    assert!(root.remove_child_by_tag(7) && root.remove_child_by_name("p"));
    assert!(!root.remove_child_by_tag(7) && !root.remove_child(&probe));
}

#[test]
fn hooks_fire_as_a_subtree_joins_and_leaves_a_running_root() {
    no_leaks(|| {
        let branch = actor("b", &[&actor("c", &[]), &actor("d", &[])]);
        let root = actor("a", &[]);
        root.enter();
        root.add_child(&branch);
        assert_eq!(log(), "+a +c +d +b");
        branch.remove_from_parent();
        assert_eq!(log(), "-c -d -b");
        root.exit();
        root.add_child(&branch);
        assert_eq!(log(), "-a");
        root.enter();
        drop(root);
        assert_eq!(log(), "+c +d +b +a -c -d -b -a");
    });
}

#[test]
fn every_class_in_the_chain_hears_its_hooks() {
    #[derive(RefObject, Default)]
    #[rc(implements(NodeEvents))]
    struct Boss {
        base: Actor,
    }
    impl NodeEvents for Boss {
        fn on_enter(&self) {
            note("+boss");
        }
        fn on_exit(&self) {
            note("-boss");
        }
    }
    let boss = Retained::new(Boss::default());
    boss.enter();
    boss.exit();
    assert_eq!(log(), "+ +boss - -boss");
}

#[test]
fn hooks_may_add_and_remove_nodes() {
    no_leaks(|| {
        let (b, c) = (actor("b", &[]), actor("c", &[]));
        let root = actor("a", &[&b, &c, &actor("d", &[])]);
        b.entering.set(root.callback(|root, ()| {
            root.remove_child_by_name("d");
            root.add_child(&actor("e", &[]));
        }));
        c.entering.set(c.callback(|c, ()| _ = c.remove_from_parent()));
        b.exiting.set(b.callback(|b, ()| _ = b.remove_from_parent()));
        root.enter();
        assert_eq!((log().as_str(), names(&root).as_str()), ("+b +e +c -c +a", "be"));
        root.remove_all_children();
        assert_eq!((log().as_str(), b.retain_count()), ("-b -e", 1));
    });
}

#[test]
fn a_panicking_hook_does_not_stop_the_others() {
    let b = actor("b", &[]);
    let root = actor("a", &[&b, &actor("c", &[])]);
    b.entering.set(b.callback(|_, ()| panic!("in a hook")));
    assert_eq!(panic_of(|| root.enter()), "in a hook");
    assert_eq!(log(), "+b +c +a");
}

#[test]
fn a_destructor_that_panics_amid_the_hooks_does_not_stop_them() {
    let (b, doomed) = (actor("b", &[]), Probe::new("doomed"));
    let root = actor("a", &[&b, &doomed, &actor("c", &[])]);
    doomed.on_drop(|| panic!("in a destructor"));
    drop(doomed);
    b.entering.set(root.callback(|root, ()| _ = root.remove_child_by_name("doomed")));
    assert_eq!(panic_of(|| root.enter()), "in a destructor");
    assert_eq!(log(), "+b +c ~doomed +a");
}

#[test]
fn a_deep_walk_skips_what_is_removed_before_its_turn() {
    let root = actor("a", &[&actor("b", &[&actor("c", &[])]), &actor("d", &[&actor("e", &[])])]);
    root.walk(|node| {
        note(node.name());
        if node.is_named("c") {
            root.remove_child_by_name("d");
            root.add_child(&actor("f", &[]));
        }
    });
    assert_eq!(log(), "a b c");
}

/// Quadratic time would take hours here.
#[test]
#[ignore = "slow: a million nodes"]
fn a_chain_of_a_million_nodes_needs_no_stack_from_either_end() {
    const LEN: usize = support::scaled(1_000_000);
    for from_top in [true, false] {
        on_small_stack(move || {
            let first = Retained::new(Node::default());
            let mut last = first.clone();
            for _ in 1..LEN {
                let node = Retained::new(Node::default());
                if from_top {
                    last.add_child(&node)
                } else {
                    node.add_child(&last)
                }
                last = node;
            }
            let (root, leaf) = if from_top { (first, last) } else { (last, first) };
            root.enter();
            let mut running = 0;
            root.walk(|node| running += usize::from(node.is_running()));
            assert_eq!(
                (running, leaf.try_add_child(&root)),
                (LEN, Err(TreeError::UnderDescendant))
            );
            root.exit();
            drop(root);
            assert_eq!((leaf.is_running(), leaf.retain_count()), (false, 1));
        });
    }
}

#[test]
fn hooks_fire_once_whether_or_not_the_class_lists_them() {
    use NodeEvents as Renamed;

    #[derive(RefObject, Default)]
    struct Unlisted<T>(#[rc(base)] Node, T);
    #[derive(RefObject, Default)]
    struct Silent(#[rc(base)] Unlisted<u8>);
    #[derive(RefObject, Default)]
    #[rc(implements(Renamed))]
    struct Listed(#[rc(base)] Silent);

    impl<T> NodeEvents for Unlisted<T> {
        fn on_enter(&self) {
            note("unlisted");
        }
    }
    impl NodeEvents for Listed {
        fn on_enter(&self) {
            note("listed");
        }
    }
    Retained::new(Listed::default()).enter();
    assert_eq!(log(), "unlisted listed");
}

#[test]
fn a_body_is_drawn_between_its_shadow_and_its_hat() {
    let body = actor("body", &[]);
    for (name, z) in [("hat", 1), ("shadow", -1), ("belt", 0)] {
        let part = actor(name, &[]);
        part.add_child_with_z(&actor(&format!("under-{name}"), &[]), -5);
        body.add_child_with_z(&part, z);
    }
    body.visit(|node| note(node.name()));
    assert_eq!(log(), "under-shadow shadow body under-belt belt under-hat hat");
}

#[test]
fn a_visitor_skips_subtrees_and_hears_the_others_end() {
    struct Brackets;
    impl rc_core::Visitor for Brackets {
        fn begin(&mut self, node: &Node) -> bool {
            note(format!("({}", node.name()));
            !node.is_named("b")
        }
        fn draw(&mut self, node: &Node) {
            note(node.name());
        }
        fn end(&mut self, node: &Node) {
            note(format!("{})", node.name()));
        }
    }
    let root = actor("a", &[&actor("b", &[&actor("c", &[])])]);
    root.add_child_with_z(&actor("d", &[]), -1);
    root.visit_with(&mut Brackets);
    assert_eq!(log(), "(a (d d d) a (b a)");
}

#[test]
fn reordering_to_the_same_z_puts_a_child_last_among_its_equals() {
    let (root, a) = (actor("root", &[]), actor("a", &[]));
    root.add_child_with_z_and_tag(&a, 5, 9);
    ["b", "c"].iter().for_each(|name| root.add_child_with_z(&actor(name, &[]), 5));
    root.add_child_with_z(&actor("d", &[]), 6);
    assert!(root.reorder_child(&a, 5) && !a.reorder_child(&root, 1));
    assert_eq!((names(&root).as_str(), a.tag(), root.z_order()), ("bcad", 9, 0));
}

#[test]
fn a_refused_child_keeps_its_z_order_and_tag() {
    let child = actor("a", &[]);
    panic_of(|| Node::default().add_child_with_z(&child, 5));
    panic_of(|| Node::default().add_child_with_z_and_tag(&child, 5, 6));
    panic_of(|| child.add_child_with_z_and_tag(&child, 5, 6));
    assert_eq!((child.z_order(), child.tag()), (0, Node::NO_TAG));
}

#[test]
fn a_deep_walk_keeps_a_removed_parent_until_its_siblings_are_done() {
    for use_iterator in [false, true] {
        let scene = actor("scene", &[]);
        let dialog = Probe::new("dialog");
        scene.add_child(&dialog);
        ["close", "label"].iter().for_each(|name| dialog.add_child(&actor(name, &[])));
        drop(dialog);
        let update = |node: &Node| match node.name().as_str() {
            "close" => _ = node.parent().unwrap().remove_from_parent(),
            "label" => note(node.parent().unwrap().name()),
            _ => {}
        };
        if use_iterator {
            scene.descendants().for_each(|node| update(&node));
        } else {
            scene.walk(update);
        }
        assert_eq!(log(), "dialog ~dialog");
    }
}

#[derive(RefObject, Default)]
struct Level {
    base: Node,
    last_words: Option<fn(&Node, &Node)>,
    stage: WeakSlot<Node>,
}

impl Drop for Level {
    fn drop(&mut self) {
        self.last_words.unwrap()(self, &self.stage.get().unwrap());
    }
}

/// Drops a level with the children a and b, and returns the names on the stage afterwards.
fn after_level(last_words: fn(&Node, &Node)) -> String {
    no_leaks(|| {
        let stage = actor("stage", &[&actor("x", &[]), &actor("y", &[])]);
        let (base, last_words) = (Node::default(), Some(last_words));
        let level = Retained::new(Level { base, last_words, stage: WeakSlot::new() });
        level.stage.set(&stage);
        level.add_child(&actor("a", &[]));
        level.add_child_with_z(&actor("b", &[]), -1);
        drop(level);
        stage.children().for_each(|child| assert!(child.parent().unwrap().is_same(&stage)));
        stage.remove_child_by_name("y");
        names(&stage)
    })
}

#[test]
fn a_destructor_can_move_its_children() {
    let moves: [fn(&Node, &Node); 3] = [
        |level, stage| level.children().last().unwrap().move_to(stage),
        |level, stage| stage.add_child(&level.children().last().unwrap()),
        |level, stage| {
            let hero = level.child_by_name::<Node>("a").unwrap();
            assert!(hero.remove_from_parent());
            stage.add_child(&hero);
            assert_eq!(names(level), "b");
        },
    ];
    moves.into_iter().for_each(|last_words| assert_eq!(after_level(last_words), "xa"));
}

#[test]
fn a_destructor_can_add_and_remove_its_children() {
    after_level(|level, _| {
        level.add_child(&actor("c", &[]));
        while let Some(child) = level.children().last() {
            note(child.name());
            assert!(level.remove_child(&child));
        }
        level.insert_child(0, &actor("d", &[]));
        level.remove_all_children();
        note(level.children().len().to_string());
    });
    assert_eq!(log(), "c a b 0");
}

#[test]
fn a_lookup_among_unsorted_children_gives_the_first_in_z_order() {
    let root = actor("root", &[]);
    let all: Vec<_> = (0..40).map(|at| actor(&format!("n{}", at % 30), &[])).collect();
    for (tag, node) in (0..).zip(&all) {
        root.add_child_with_z_and_tag(node, 0, tag % 30);
    }
    let mut seed = 1_u32;
    for round in 0..3000 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let (node, label) = (&all[(seed >> 8) as usize % 40], (seed >> 16) as i32 % 45);
        match seed >> 29 {
            0 => node.set_tag(label),
            1 => node.set_name(format!("n{label}")),
            2 => node.move_to(&root),
            _ => {}
        }
        // No two have the same z-order, so the first is the least.
        node.set_z_order(((seed >> 20) as i32 - 2000) * 4000 + round + 1);
        let first = |is_it: &dyn Fn(&Node) -> bool| {
            let lowest = all.iter().filter(|it| is_it(it)).map(|it| it.z_order()).min();
            lowest.map(|z| (z, true))
        };
        let name = format!("n{label}");
        let found = root.child_by_tag::<Node>(label).map(|it| (it.z_order(), it.tag() == label));
        assert_eq!(found, first(&|it| it.tag() == label));
        let found = root.child_by_name::<Node>(&name).map(|it| (it.z_order(), it.is_named(&name)));
        assert_eq!(found, first(&|it| it.is_named(&name)));
    }
}

#[test]
fn a_direct_child_is_found_before_an_earlier_childs_descendant() {
    let [root, panel, deep, direct] = ["root", "panel", "ok", "ok"].map(Probe::new);
    panel.add_child(&deep);
    root.add_child(&panel);
    root.add_child(&direct);
    assert_eq!(root.descendant_by_name("ok"), Some(direct.clone()));
    direct.detach();
    assert_eq!(root.descendant_by_name("ok"), Some(deep));
}

#[test]
fn a_base_that_a_destructor_moves_out_cannot_go_under_its_own_child() {
    #[derive(RefObject, Default)]
    struct Ship {
        base: Node,
        wreck: std::rc::Rc<Cell<Option<Node>>>,
    }
    impl Drop for Ship {
        fn drop(&mut self) {
            self.wreck.set(Some(std::mem::take(&mut self.base)));
        }
    }
    let (ship, [top, crew]) = (Retained::new(Ship::default()), ["top", "crew"].map(Probe::new));
    let wreck = ship.wreck.clone();
    ship.add_child(&crew);
    drop(ship);
    top.add_child(&Retained::new(wreck.take().unwrap()));
    assert_eq!(crew.try_add_child(&top), Err(rc_core::TreeError::UnderDescendant));
}

#[test]
fn a_container_takes_what_is_added_and_answers_lookups_and_removals() {
    #[derive(RefObject, Default)]
    struct Panel {
        base: Node,
        #[rc(owns)]
        inside: Retained<Node>,
    }
    #[methods]
    impl Panel {
        #[rc(override)]
        fn child_container(&self) -> Option<Retained<Node>> {
            Some(self.inside.clone())
        }
    }
    let (panel, [a, b, c, d]) =
        (Retained::new(Panel::default()), ["a", "b", "c", "d"].map(Probe::new));
    let names = || String::from_iter(panel.inside.children().iter().map(|it| it.name()));
    panel.add_child(&panel.inside);
    panel.add_child_with_z_and_tag(&a, 0, 7);
    panel.insert_child(0, &b);
    c.move_to(&panel);
    assert_eq!((panel.try_add_child(&d), names().as_str()), (Ok(()), "bacd"));
    assert!(
        panel.reorder_child(&d, -1)
            && panel.remove_child_by_tag(7)
            && panel.remove_child_by_name("b")
    );
    assert_eq!(names(), "dc");
    panel.remove_all_children();
    assert_eq!((names().as_str(), panel.children().len()), ("", 1));
}

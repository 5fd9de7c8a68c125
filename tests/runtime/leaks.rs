use rc_core::leaks::{CauseKind, Report, assert_no_growth, assert_no_leaks, check};
use rc_core::prelude::*;
use std::collections::HashMap;
use std::ffi::OsString;
use std::rc::Rc;
use support::{Base, Probe, assert_mentions, on_small_stack, panic_of, scaled};

#[derive(RefObject, Default)]
struct Link {
    base: Object,
    #[rc(owns)]
    next: Slot<Link>,
}

#[cfg(feature = "scene")]
#[derive(RefObject, Default)]
struct Follower {
    base: Node,
    #[rc(owns)]
    leader: Slot<Node>,
}

/// Makes rings, and frees them once the report has been made.
fn report_on_rings(rings: usize, len: usize) -> Report {
    let mut firsts = Vec::new();
    let report = check(|| {
        for _ in 0..rings {
            let link = |next| Retained::new(Link { base: Object::new(), next });
            let first = link(Slot::new());
            let last = (1..len).fold(first.clone(), |next, _| link(next.into()));
            first.next.set(&last);
            firsts.push(first.weak());
        }
    });
    firsts.iter().for_each(|first| first.upgrade().unwrap().next.clear());
    report.unwrap_err()
}

#[test]
fn clean_code_passes_its_value_through() {
    let older = Probe::new("older");
    assert_eq!(check(|| with_pool(|pool| Object::create(pool).retain_count())).unwrap(), 1);
    assert_eq!(assert_no_leaks(|| older.clone()).retain_count(), 2);
}

#[cfg(feature = "scene")]
#[test]
fn a_cycle_is_named_by_its_fields_with_what_it_keeps_alive() {
    let mut follower = Weak::new();
    let line = line!() + 3;
    let report = check(|| {
        with_pool(|pool| {
            let scene = Node::create(pool);
            let child = Follower::create(pool);
            scene.add_child(child);
            child.leader.set(scene);
            (0..3).for_each(|_| scene.add_child(Probe::create(pool, "extra")));
            follower = child.weak();
        });
    })
    .unwrap_err();
    follower.upgrade().unwrap().leader.clear();

    let [cause] = report.causes() else { panic!("{report}") };
    assert_eq!((report.survivors(), report.groups().len()), (5, 3));
    assert_eq!((cause.origin.made_at.file(), cause.origin.made_at.line()), (file!(), line));
    assert_mentions(
        &report,
        &["retain cycle: Node.children -> Follower.leader -> Node", "keeps alive 3 Probe"],
    );
    assert_eq!(
        report.to_dot().matches("penwidth").count(),
        4,
        "two boxes and two arrows are marked"
    );
}

#[cfg(feature = "scene")]
#[test]
fn counts_that_no_field_explains_are_causes() {
    let mut hidden = Vec::new();
    let report = check(|| {
        let root = Probe::new("root");
        root.add_child(&Probe::new("child"));
        hidden.extend([root.clone(), root]);
    })
    .unwrap_err();
    let [cause] = report.causes() else { panic!("{report}") };
    assert_eq!((&cause.kind, cause.keeps_alive[0].count), (&CauseKind::Unexplained(2), 1));
    assert_mentions(report.to_dot(), &["outside -> g0"]);
}

#[test]
fn a_leak_fails_the_assertion() {
    assert_mentions(panic_of(|| assert_no_leaks(|| Probe::new("x"))), &["1 object leaked"]);
}

#[test]
fn handles_are_seen_inside_every_kind_of_container() {
    type Alias = RefCell<HashMap<u8, Vec<(String, Retained<Probe>)>>>;
    #[derive(RefObject, Default)]
    struct Bag {
        base: Object,
        nested: Alias,
        cell: Cell<Option<Box<[Slot<Probe>; 1]>>>,
        map: RefMap<u8, Probe>,
        deque: RefDeque<Probe>,
        list: RefList<Probe>,
        #[cfg(feature = "ccb")]
        member: Member<Probe>,
    }
    let bag = Slot::new();
    let report = check(|| {
        let (made, probe) = (Retained::new(Bag::default()), Probe::new("p"));
        made.nested.borrow_mut().insert(1, vec![(String::new(), probe.clone())]);
        made.cell.set(Some(Box::new([probe.clone().into()])));
        made.map.insert(1, &probe);
        made.deque.push(&probe);
        made.list.push(&probe);
        #[cfg(feature = "ccb")]
        made.member.set(&probe);
        bag.set(&*made);
    })
    .unwrap_err();
    let [cause] = report.causes() else { panic!("{report}") };
    assert_eq!(cause.origin.class, "Bag");
}

#[test]
fn handles_are_seen_beside_any_type_and_inside_enums_and_structs() {
    #[derive(HoldsObjects)]
    enum Order {
        Wait,
        Attack { targets: Vec<(Retained<Probe>, OsString)> },
        Then(Box<Order>, Later<Retained<Probe>>),
    }
    #[derive(HoldsObjects)]
    struct Later<T: HoldsObjects>(T);
    #[derive(RefObject)]
    struct Embedded(#[rc(base)] Link, Slot<Probe>);
    type Seen = HashMap<u8, (OsString, (Result<u8, Retained<Probe>>, OsString))>;
    #[derive(RefObject)]
    struct Unit {
        base: Object,
        orders: Cell<[Order; 2]>,
        embedded: Option<Embedded>,
        seen: Seen,
        alone: Rc<Retained<Probe>>,
    }

    let report = check(|| {
        let (probe, text) = (|| Probe::new("p"), OsString::new);
        let attack = Order::Attack { targets: vec![(probe(), text())] };
        let link = Link { base: Object::new(), next: Retained::<Link>::default().into() };
        Retained::new(Unit {
            base: Object::new(),
            orders: Cell::new([Order::Wait, Order::Then(attack.into(), Later(probe()))]),
            embedded: Some(Embedded(link, probe().into())),
            seen: [(1, (text(), (Err(probe()), text())))].into(),
            alone: probe().into(),
        })
    })
    .unwrap_err();
    let [cause] = report.causes() else { panic!("{report}") };
    assert_eq!((cause.origin.class, report.survivors()), ("Unit", 7));
    assert_mentions(report.to_dot(), &["\"orders\"", "\"embedded\"", "\"seen\"", "\"alone\""]);
}

#[test]
fn a_count_that_two_fields_share_is_credited_to_neither() {
    #[derive(RefObject)]
    struct Sharer(#[rc(base)] Object, [Rc<Retained<Probe>>; 2]);
    let shared = || std::array::repeat(Rc::new(Probe::new("shared")));
    let report = check(|| Retained::new(Sharer(Object::new(), shared()))).unwrap_err();
    assert!(report.causes().iter().all(|cause| cause.kind == CauseKind::Unexplained(1)));
    assert_eq!(report.causes().len(), 2);
}

#[test]
fn a_field_that_is_borrowed_mutably_is_not_read() {
    #[derive(RefObject, Default)]
    #[rc(shared)]
    struct Registry {
        base: Object,
        all: RefCell<Vec<Retained<Probe>>>,
    }
    let registry = Registry::shared();
    assert_no_leaks(|| registry.all.borrow_mut().push(Probe::new("rooted")));
    let mut all = registry.all.borrow_mut();
    assert_eq!(check(|| all.push(Probe::new("hidden"))).unwrap_err().survivors(), 1);
}

#[test]
fn a_check_inside_a_destructor_does_not_read_the_dying_object() {
    assert_no_leaks(|| {
        let dying = Probe::new("dying");
        dying.on_drop(|| assert_eq!(check(|| Probe::new("inner")).unwrap_err().survivors(), 1));
    });
}

#[test]
fn another_threads_objects_do_not_count() {
    let (made, wait) = (std::sync::Barrier::new(2), std::sync::Barrier::new(2));
    std::thread::scope(|scope| {
        assert_no_leaks(|| {
            scope.spawn(|| {
                let _alive = Probe::new("theirs");
                made.wait();
                wait.wait();
            });
            made.wait();
        });
        wait.wait();
    });
}

#[test]
#[ignore = "slow: two million objects"]
fn a_million_objects_give_a_short_report_in_one_ring_or_many() {
    for (rings, len) in [(1, scaled(1_000_000)), (scaled(250_000), 4)] {
        let report = on_small_stack(move || report_on_rings(rings, len));
        assert_eq!((report.survivors(), report.causes()[0].origin.count), (rings * len, rings));
        assert_mentions(&report, &[&format!("Link.next ({len} times) -> Link")]);
        assert!(report.to_string().lines().count() < 12 && report.to_dot().len() < 1000);
    }
}

#[derive(RefObject, Default)]
#[rc(shared)]
struct Manager {
    base: Object,
    nodes: RefVec<Base>,
}

fn new_node() -> Retained<Base> {
    Retained::default()
}

#[cfg(feature = "scene")]
#[test]
fn a_singleton_that_hoards_dead_nodes_is_named_before_what_they_retain() {
    let line = line!() + 2;
    let round = || {
        let enemy = Probe::new("enemy");
        (0..3).for_each(|_| enemy.add_child(&new_node()));
        Manager::shared().nodes.push(&enemy);
    };
    assert_no_leaks(round);
    let growth = rc_core::leaks::check_growth(round).unwrap_err();
    let piles = growth.piles().iter().map(|pile| (pile.class, pile.holder, pile.each_round));
    assert_eq!(
        Vec::from_iter(piles),
        [("Probe", Some(("Manager", "nodes")), 1.0), ("Node", Some(("Probe", "children")), 3.0)]
    );
    assert_mentions(
        panic_of(|| assert_no_growth(round)),
        &[&format!("1 Probe made at {}:{line}", file!()), "held by Manager.nodes"],
    );
}

#[cfg(feature = "scene")]
#[test]
fn growth_is_seen_in_counts_in_older_parents_and_out_of_sight() {
    let (older, mut variable, mut rounds) = (new_node(), Vec::new(), 0);
    let only_pile = |round: &mut dyn FnMut()| {
        let growth = rc_core::leaks::check_growth(round).unwrap_err();
        let [pile] = growth.piles() else { panic!("{growth}") };
        (pile.holder, pile.made_at.is_some(), pile.each_round)
    };
    let listens_again = &mut || Manager::shared().nodes.push(&older);
    assert_eq!(only_pile(listens_again), (Some(("Manager", "nodes")), false, 1.0));
    let adds_a_child = &mut || older.add_child(&new_node());
    assert_eq!(only_pile(adds_a_child), (Some(("Node", "children")), true, 1.0));
    let sometimes_keeps = &mut || {
        rounds += 1;
        variable.extend((rounds % 4 == 0).then(new_node));
    };
    assert_eq!(only_pile(sometimes_keeps), (None, true, 0.25));
}

#[test]
fn what_is_set_up_once_replaced_or_bounded_is_not_growth() {
    for (capacity, expected_rounds) in [(1, 8), (64, 128)] {
        let mut rounds = 0;
        assert_no_growth(|| {
            let manager = Manager::shared();
            if manager.nodes.len() == capacity {
                manager.nodes.pop();
            }
            manager.nodes.push(&new_node());
            rounds += 1;
        });
        assert_eq!(rounds, expected_rounds);
        Manager::purge_shared();
    }
}

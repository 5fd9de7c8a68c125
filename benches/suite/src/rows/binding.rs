//! Binding CocosBuilder members.
//!
//! Our cost is that of a load with members, less that of the same load without them. The host lends
//! nodes that already exist, so that little else is timed.

use super::Row;
use crate::timing::{Outcome, interleave};
use rc_core::ccb::format::{self, Document, Target};
use rc_core::ccb::{Host, Reader, Source, Value};
use rc_core::prelude::*;
use std::any::Any;
use std::hint::black_box;
use std::rc::Rc;

pub fn rows() -> Vec<Row> {
    let peer = "string comparisons and `Any`";
    vec![
        Row::new("Bind 10 members", peer, bind::<Ten, RcTen>),
        Row::new("Bind 90 members", peer, bind::<Ninety, RcNinety>),
    ]
}

trait Assigner: Default {
    const NAMES: &[&str];
    fn assign(&self, name: &str, node: &Rc<dyn Any>) -> bool;
}

macro_rules! owners {
    ($ours:ident, $peer:ident: $($member:ident)*) => {
        #[derive(RefObject, Default)]
        struct $ours {
            base: Object,
            $($member: Member<Node>,)*
        }

        #[derive(Default)]
        struct $peer {
            $($member: Cell<Option<Rc<u64>>>,)*
        }

        impl Assigner for $peer {
            const NAMES: &[&str] = &[$(stringify!($member)),*];

            fn assign(&self, name: &str, node: &Rc<dyn Any>) -> bool {
                $(if name == stringify!($member) {
                    return node.clone().downcast().map(|node| self.$member.set(Some(node))).is_ok();
                })*
                false
            }
        }
    };
}

owners! {
    Ten, RcTen:
    m_title_label m_coin_label m_life_label m_bonus_label m_timer_label m_shop_label
    m_reward_label m_player_label m_map_label m_score_button
}

owners! {
    Ninety, RcNinety:
    m_title_label m_title_icon m_title_button m_title_frame m_title_background m_score_label
    m_score_icon m_score_button m_score_frame m_score_background m_coin_label m_coin_icon
    m_coin_button m_coin_frame m_coin_background m_gem_label m_gem_icon m_gem_button m_gem_frame
    m_gem_background m_life_label m_life_icon m_life_button m_life_frame m_life_background
    m_level_label m_level_icon m_level_button m_level_frame m_level_background m_bonus_label
    m_bonus_icon m_bonus_button m_bonus_frame m_bonus_background m_energy_label m_energy_icon
    m_energy_button m_energy_frame m_energy_background m_timer_label m_timer_icon m_timer_button
    m_timer_frame m_timer_background m_rank_label m_rank_icon m_rank_button m_rank_frame
    m_rank_background m_shop_label m_shop_icon m_shop_button m_shop_frame m_shop_background
    m_friend_label m_friend_icon m_friend_button m_friend_frame m_friend_background
    m_reward_label m_reward_icon m_reward_button m_reward_frame m_reward_background
    m_daily_label m_daily_icon m_daily_button m_daily_frame m_daily_background m_player_label
    m_player_icon m_player_button m_player_frame m_player_background m_boss_label m_boss_icon
    m_boss_button m_boss_frame m_boss_background m_map_label m_map_icon m_map_button m_map_frame
    m_map_background m_quest_label m_quest_icon m_quest_button m_quest_frame m_quest_background
}

struct Lender {
    nodes: Vec<Retained<Node>>,
    next: Cell<usize>,
}

impl Host for Lender {
    type Node = Node;

    fn make_node(&self, _: &Pool, class: &str) -> Option<Retained<Node>> {
        self.next.set(if class == "Root" { 0 } else { self.next.get() + 1 });
        self.nodes.get(self.next.get()).cloned()
    }

    fn set_property(&self, _: &Node, _: &str, _: &Value) {}

    fn add_child(&self, _: &Node, _: &Node) {}
}

fn loads(
    children: impl Iterator<Item = format::Node>,
    owner: Retained<Object>,
) -> impl FnMut() -> u64 {
    let document = Document::new(format::Node::new("Root").with_children(children));
    let nodes = document.nodes().map(|_| Retained::default()).collect();
    let source = Source::bytes([("file", document.write().expect("a valid file"))]);
    let reader = Reader::with_host(source, Lender { nodes, next: Cell::new(0) });
    move || {
        autoreleasepool(|pool| {
            let root = reader.load_with_owner::<Node>(pool, "file", &owner);
            u64::from(root.expect("a file that matches").retain_count())
        })
    }
}

fn bind<Ours: RefObject + Default, Peer: Assigner>() -> Outcome {
    let mut names = Peer::NAMES.to_vec();
    fastrand::Rng::with_seed(7).shuffle(&mut names);
    let bare = || format::Node::new("CCNode");
    let members = names.iter().map(|name| bare().with_member(Target::Owner, name));
    let mut with = loads(members, Retained::new(Ours::default()).into_object());
    let mut without = loads(names.iter().map(|_| bare()), Retained::default());

    let node = |name: &&str| -> (String, Rc<dyn Any>) { ((*name).to_owned(), Rc::new(0_u64)) };
    let (owner, nodes) = (Peer::default(), Vec::from_iter(names.iter().map(node)));
    let mut peer = || {
        nodes.iter().for_each(|(name, node)| assert!(black_box(&owner).assign(name, node)));
        0
    };
    let count = names.len() as f64;
    interleave([&mut with, &mut without, &mut peer], |[with, without, peer]| {
        ((with - without) / count, peer / count)
    })
}

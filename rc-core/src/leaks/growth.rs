//! Finding what piles up when a piece of code is repeated.

use super::graph::retained_from;
use super::report::list;
use crate::handle::allocation_log::{Recording, Site};
use crate::handle::singletons;
use crate::{Object, ObjectExt, Weak, autoreleasepool};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::error::Error;
use std::fmt;
use std::panic::Location;

/// The rounds after which everything is counted. The gaps widen, so that a cache has time to fill.
const COUNTED_ROUNDS: [usize; 6] = [4, 8, 16, 32, 64, 128];

/// What [`check_growth`](super::check_growth) found. It holds no objects.
///
/// `Display` and `Debug` both give the text.
///
/// ```
/// # use rc_core::prelude::*;
/// let mut kept = Vec::new();
/// let growth = rc_core::leaks::check_growth(|| kept.push(Retained::new(Object::new())));
/// assert!(growth.unwrap_err().to_string().contains("1 Object made at"));
/// ```
#[derive(Clone, PartialEq)]
pub struct Growth {
    piles: Vec<Pile>,
}

/// Counts that keep growing: those that one kind of holder has of one kind of object.
///
/// ```
/// # use rc_core::prelude::*;
/// let mut kept = Vec::new();
/// let growth = rc_core::leaks::check_growth(|| kept.push(Retained::new(Object::new())));
/// let pile = growth.unwrap_err().piles()[0];
/// assert_eq!((pile.class, pile.holder, pile.each_round), ("Object", None, 1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pile {
    /// The class of the objects.
    pub class: &'static str,
    /// The call that made them, unless they are older than the check.
    pub made_at: Option<&'static Location<'static>>,
    /// The class and the field that hold them. `None` if the holder is out of the check's sight.
    pub holder: Option<(&'static str, &'static str)>,
    /// How many counts a round added, on average.
    pub each_round: f64,
}

/// A [`Pile`] before it is measured: the holder, the class, and where the objects were made.
type Kind = (Option<(&'static str, &'static str)>, &'static str, Option<Site>);

/// Who holds what, at one moment.
#[derive(Default)]
struct Census {
    objects: HashSet<Weak<Object>>,
    counts: BTreeMap<Kind, Counts>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    all: usize,
    /// Those whose holder was made since the census before. They grow because their holders do.
    of_new_holders: usize,
}

pub(super) fn find(mut round: impl FnMut()) -> Option<Growth> {
    let recording = Recording::start();
    let (mut census, mut rounds) = (Census::default(), 0);
    // Each kind that has grown between every two counts, whether it has old holders, and how fast.
    let mut growing: Option<BTreeMap<Kind, (bool, f64)>> = None;
    for next in COUNTED_ROUNDS {
        (rounds..next).for_each(|_| autoreleasepool(|_| round()));
        let now = Census::take(&recording, &census);
        let grown = now.counts.iter().filter_map(|(kind, counts)| {
            let before = census.counts.get(kind).map_or(0, |counts| counts.all);
            let grew_before = growing.as_ref().is_none_or(|growing| growing.contains_key(kind));
            (grew_before && counts.all > before).then(|| {
                let rate = (counts.all - before) as f64 / (next - rounds) as f64;
                (*kind, (counts.all - counts.of_new_holders > before, rate))
            })
        });
        let grown: BTreeMap<Kind, (bool, f64)> = grown.collect();
        // The first rounds only warm up, so nothing has to have grown in them.
        if rounds > 0 && growing.insert(grown).is_empty() {
            return None;
        }
        (census, rounds) = (now, next);
    }

    let mut piles = Vec::from_iter(growing?);
    piles.sort_by_key(|(_, (has_old_holders, rate))| Reverse((*has_old_holders, rate.to_bits())));
    let pile =
        |((holder, class, made_at), (_, each_round))| Pile { class, made_at, holder, each_round };
    Some(Growth { piles: piles.into_iter().map(pile).collect() })
}

impl Census {
    /// Counts among the new objects, their parents, the singletons, and all that those retain.
    fn take(recording: &Recording, previous: &Self) -> Self {
        let sites: HashMap<Weak<Object>, Site> = recording.survivors().into_iter().collect();
        let mut roots = singletons::instances();
        for object in sites.keys().filter_map(|it| it.upgrade()) {
            #[cfg(feature = "scene")]
            roots.extend(object.cast().and_then(crate::Node::parent).map(|it| it.upcast()));
            roots.push(object);
        }
        let objects = retained_from(roots);

        let mut counts: BTreeMap<Kind, Counts> = BTreeMap::new();
        let kind = |holder, object: &Object| {
            (holder, object.class_name(), sites.get(&object.weak()).copied())
        };
        let mut seen: HashMap<Weak<Object>, usize> = HashMap::new();
        for holder in objects.iter().filter_map(|it| it.upgrade()) {
            let is_new =
                !previous.objects.contains(&holder.weak()) && sites.contains_key(&holder.weak());
            holder.trace(|field, object| {
                let counts =
                    counts.entry(kind(Some((holder.class_name(), field)), object)).or_default();
                counts.all += 1;
                counts.of_new_holders += usize::from(is_new);
                *seen.entry(object.weak()).or_default() += 1;
            });
        }
        for object in objects.iter().filter_map(|it| it.upgrade()) {
            // The handle that this loop has just made adds one to the count, and is no holder.
            let known = 1 + seen.get(&object.weak()).unwrap_or(&0);
            counts.entry(kind(None, &object)).or_default().all +=
                object.retain_count() as usize - known;
        }
        Self { objects, counts }
    }
}

impl Growth {
    /// What grows. The piles of long-lived holders come first, as they usually cause the others.
    #[must_use]
    pub fn piles(&self) -> &[Pile] {
        &self.piles
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [.., rounds] = COUNTED_ROUNDS;
        writeln!(f, "still growing after {rounds} rounds; each round adds")?;
        list(f, &self.piles, "    ", "\n")?;
        f.write_str(
            "fix: make the first holder let go of what it no longer needs, or hold it weakly\n",
        )
    }
}

impl fmt::Debug for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for Growth {}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", (self.each_round * 100.0).round() / 100.0)?;
        match self.made_at {
            Some(site) => write!(f, "{} made at {site}", self.class)?,
            None => write!(f, "count(s) of an older {}", self.class)?,
        }
        match self.holder {
            Some((class, field)) => write!(f, ", held by {class}.{field}"),
            None => f.write_str(
                ", held from outside: by a variable, a closure, C code or an older object",
            ),
        }
    }
}

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::error::Error;
use std::fmt;
use std::panic::Location;

/// The most lines in any one list of the text. The methods of [`Report`] give everything.
const LONGEST_LIST: usize = 12;

/// What [`check`](super::check) found. It holds no objects.
///
/// `Display` and `Debug` both give the text, causes first.
///
/// ```
/// # use rc_core::{leaks, prelude::*};
/// let report = leaks::check(|| Retained::new(Object::new())).unwrap_err();
/// assert!(report.to_string().starts_with("1 object leaked"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Report {
    pub(super) causes: Vec<Cause>,
    pub(super) groups: Vec<Group>,
    /// Each field from one of `groups` to another, and whether it is part of a cycle.
    pub(super) fields: BTreeMap<(usize, &'static str, usize), bool>,
}

/// Objects of one class that were made at one line.
///
/// ```
/// # use rc_core::{leaks, prelude::*};
/// let report = leaks::check(|| Retained::new(Object::new())).unwrap_err();
/// let group = report.groups()[0];
/// assert_eq!((group.class, group.count), ("Object", 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Group {
    /// Their class.
    pub class: &'static str,
    /// The call that made them.
    pub made_at: &'static Location<'static>,
    /// How many there are.
    pub count: usize,
}

/// A reason why objects survived.
///
/// ```
/// # use rc_core::{leaks, prelude::*};
/// #[derive(RefObject)]
/// struct Sprite { base: Object, texture: Retained<Texture> }
/// #[derive(RefObject, Default)]
/// struct Texture { base: Object }
///
/// let report = leaks::check(|| Retained::new(Sprite { base: Object::new(), texture: Retained::default() }));
/// let cause = report.unwrap_err().causes()[0].clone();
/// assert_eq!((cause.origin.count, cause.keeps_alive[0].count), (1, 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cause {
    /// What is wrong.
    pub kind: CauseKind,
    /// The objects that it is wrong with. For cycles, the oldest object of each.
    pub origin: Group,
    /// The objects that survive only because of this, or of this and a later cause.
    pub keeps_alive: Vec<Group>,
}

/// What is wrong in a [`Cause`].
///
/// ```
/// # use rc_core::{leaks, prelude::*};
/// let report = leaks::check(|| Retained::new(Object::new())).unwrap_err();
/// assert_eq!(report.causes()[0].kind, leaks::CauseKind::Unexplained(1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CauseKind {
    /// These fields lead back to where they start.
    Cycle(Vec<Link>),
    /// Each object has this many more counts than the survivors' fields own.
    Unexplained(u32),
}

/// One field on a cycle.
///
/// ```
/// # use rc_core::{leaks, prelude::*};
/// #[derive(RefObject, Default)]
/// struct Ring { base: Object, #[rc(owns)] next: Slot<Ring> }
///
/// let report = leaks::check(|| {
///     let ring = Retained::new(Ring::default());
///     ring.next.set(&ring);
/// });
/// let kind = report.unwrap_err().causes()[0].kind.clone();
/// assert!(matches!(kind, leaks::CauseKind::Cycle(links) if links[0].field == "next"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Link {
    /// The class of the object that has the field.
    pub class: &'static str,
    /// The field.
    pub field: &'static str,
    /// How many objects in a row are linked in this way.
    pub times: usize,
}

impl Report {
    /// How many objects survived.
    #[must_use]
    pub fn survivors(&self) -> usize {
        self.groups.iter().map(|group| group.count).sum()
    }

    /// The causes: cycles first, and within each kind those that cost most.
    #[must_use]
    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    /// All survivors, in the order that the first of each group was made.
    #[must_use]
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let survivors = self.survivors();
        writeln!(f, "{survivors} {} leaked", if survivors == 1 { "object" } else { "objects" })?;
        list(f, &self.causes, "\n", "")?;
        let mut groups = self.groups.clone();
        groups.sort_by_key(|group| Reverse(group.count));
        f.write_str("\nall survivors:\n")?;
        list(f, &groups, "    ", "\n")
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for Report {}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            CauseKind::Cycle(links) => {
                f.write_str("retain cycle: ")?;
                list(f, links, "", " -> ")?;
                writeln!(f, "{}\n    starts at {}", self.origin.class, self.origin)?;
                writeln!(
                    f,
                    "    fix: hold one of these fields weakly, or clear it before the last release"
                )?;
            }
            CauseKind::Unexplained(counts) => {
                writeln!(f, "held from outside: {}", self.origin)?;
                writeln!(
                    f,
                    "    each has {counts} more count(s) than its visible holders explain"
                )?;
                writeln!(
                    f,
                    "    look for: a forgotten handle, a closure, a type without HoldsObjects, C code, an older object or pool"
                )?;
            }
        }
        list(f, &self.keeps_alive, "    keeps alive ", "\n")
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} made at {}", self.count, self.class, self.made_at)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.class, self.field)?;
        if self.times > 1 {
            write!(f, " ({} times)", self.times)?;
        }
        Ok(())
    }
}

pub(super) fn list(
    f: &mut fmt::Formatter<'_>,
    items: &[impl fmt::Display],
    before: &str,
    after: &str,
) -> fmt::Result {
    for item in items.iter().take(LONGEST_LIST) {
        write!(f, "{before}{item}{after}")?;
    }
    match items.len().saturating_sub(LONGEST_LIST) {
        0 => Ok(()),
        more => write!(f, "{before}... and {more} more{after}"),
    }
}

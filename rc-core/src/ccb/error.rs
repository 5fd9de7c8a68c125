//! What can go wrong in a load.

use super::Value;
use rc_ccbi::LoadError;
use std::collections::HashSet;
use std::fmt;

/// Why a load failed. The owner is as it was. `Display` and `Debug` give the same text.
///
/// ```
#[doc = include_str!("../../doc/ccb_setup.txt")]
/// let error = autoreleasepool(|pool| reader.load::<Node>(pool, "Gone.ccbi").unwrap_err());
/// assert!(matches!(error, ccb::Error::File(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[non_exhaustive]
pub enum Error {
    /// The file, or one that it includes, cannot be read.
    File(LoadError),
    /// The files do not match the classes. Each mismatch is listed once.
    Mismatch(Vec<Problem>),
}

/// One mismatch between a file and a class.
///
/// ```
#[doc = include_str!("../../doc/ccb_setup.txt")]
/// let error = autoreleasepool(|pool| reader.load::<ccb::Menu>(pool, "Login").unwrap_err());
/// let ccb::Error::Mismatch(problems) = error else { panic!() };
/// assert_eq!(problems[0].kind, ccb::ProblemKind::WrongRoot("Menu"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// The file.
    pub file: String,
    /// The class.
    pub class: String,
    /// What is wrong.
    pub kind: ProblemKind,
}

/// What is wrong in a [`Problem`].
///
/// ```
#[doc = include_str!("../../doc/ccb_setup.txt")]
/// reader.try_register_with::<Node>("CCMenu", |_| Err("no font".into()));
/// let error = autoreleasepool(|pool| reader.load::<Node>(pool, "Login").unwrap_err());
/// let ccb::Error::Mismatch(problems) = error else { panic!() };
/// assert_eq!(problems[0].kind, ccb::ProblemKind::CreateFailed("no font".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The class is neither registered nor known to the host.
    UnknownClass,
    /// Its factory failed, with this message.
    CreateFailed(String),
    /// It is the root, and the load asked for the class that this names.
    WrongRoot(&'static str),
    /// The file lacks a required member.
    MissingMember {
        /// The member.
        name: &'static str,
        /// The class of its field.
        expected: &'static str,
        /// Some of the file's members that the class does not take, one of which may be misspelt.
        unclaimed: Vec<String>,
    },
    /// A member's node, or a selector's sender, is of the wrong class.
    WrongClass {
        /// Which of the two it is.
        kind: NameKind,
        /// The member or selector.
        name: &'static str,
        /// The class of the field or parameter.
        expected: &'static str,
        /// The node's class.
        found: &'static str,
    },
    /// A custom property does not fit its field.
    WrongProperty {
        /// The property.
        name: &'static str,
        /// The field's type.
        expected: &'static str,
        /// The file's value.
        found: Value,
    },
    /// The class sends the selector that this names, but the host cannot make it do so.
    CannotSend(String),
    /// It aims the selector that this names at the owner, and the load has none.
    NoOwner(String),
    /// Its position or size is relative to the window, whose size is not known.
    NoRootSize,
    /// Its position or size is relative to its parent, which is of the class that this names and has
    /// not been measured.
    NotMeasured(String),
    /// The file has keyframes for a property that it has no place for.
    CannotAnimate,
    /// It is the root of a file that has keyframes, and has no place for the animation manager.
    CannotKeepTimelines,
    /// Its `loaded` hook takes a reader with another host.
    WrongReader,
    /// The class is strict, and does not take this name.
    Unexpected(NameKind, String),
}

/// The three kinds of name that a file aims at an object.
///
/// ```
#[doc = include_str!("../../doc/ccb_setup.txt")]
/// let members = reader.ignored().into_iter().filter(|name| name.kind == ccb::NameKind::Member);
/// assert_eq!(members.count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NameKind {
    /// A node's name.
    Member,
    /// A handler's name.
    Selector,
    /// A custom property's name.
    Property,
}

/// A name in a file that no field or handler took. See [`Reader::ignored`](super::Reader::ignored).
///
/// ```
#[doc = include_str!("../../doc/ccb_setup.txt")]
/// let ignored = &reader.ignored()[0];
/// assert_eq!((ignored.kind, ignored.name.as_str()), (ccb::NameKind::Member, "m_menu"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Ignored {
    /// The file.
    pub file: String,
    /// The class that it was aimed at. `None` if that is the owner, and the load had none.
    pub class: Option<&'static str>,
    /// What kind of name it is.
    pub kind: NameKind,
    /// The name.
    pub name: String,
}

impl Problem {
    pub(super) fn new(file: &str, class: &str, kind: ProblemKind) -> Self {
        Self { file: file.to_owned(), class: class.to_owned(), kind }
    }
}

impl Error {
    /// A file that is included many times has each of its problems many times.
    pub(super) fn listing(mut problems: Vec<Problem>) -> Self {
        let mut seen: HashSet<String> = HashSet::new();
        problems.retain(|problem| seen.insert(problem.to_string()));
        Self::Mismatch(problems)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(error) => error.fmt(f),
            Self::Mismatch(problems) => {
                let lines: Vec<String> = problems.iter().map(Problem::to_string).collect();
                f.write_str(&lines.join("\n"))
            }
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}, class `{}`: ", self.file, self.class.escape_debug())?;
        match &self.kind {
            ProblemKind::UnknownClass => write!(
                f,
                "it is not registered. Call `reader.register::<YourClass>({:?})`, or `reader.use_plain_nodes(true)`",
                self.class,
            ),
            ProblemKind::CreateFailed(cause) => write!(f, "its factory failed: {cause}"),
            ProblemKind::WrongRoot(expected) => write!(
                f,
                "it is the root, but the load asks for a `{expected}`. Register that class under the root's name, or load the file as this class"
            ),
            ProblemKind::MissingMember { name, expected, unclaimed } => {
                write!(f, "member {name:?}: expected a `{expected}`, found none. ")?;
                if !unclaimed.is_empty() {
                    write!(f, "The file has the unused members {unclaimed:?}. ")?;
                }
                f.write_str("Correct the name, mark the field `optional`, or name the file that has it with `owner_of`")
            }
            ProblemKind::WrongClass { kind, name, expected, found } => {
                let place = if *kind == NameKind::Member { "field" } else { "handler's sender" };
                write!(
                    f,
                    "{kind} {name:?}: expected a `{expected}`, found a `{found}`. Change the type of the {place}, or the node's class"
                )
            }
            ProblemKind::WrongProperty { name, expected, found } => write!(
                f,
                "property {name:?}: expected `{expected}`, found {found:?}. Change the type of the field, or of the property"
            ),
            ProblemKind::CannotSend(name) => write!(
                f,
                "it cannot send the selector {name:?}. Base it on `ccb::MenuItem` or `ccb::Control`, or implement `Host::add_action`"
            ),
            ProblemKind::NoOwner(name) => write!(
                f,
                "it aims the selector {name:?} at the owner, and the load has none. Call `reader.load_with_owner`, or change the target in CocosBuilder"
            ),
            ProblemKind::NoRootSize => f.write_str(
                "its position or size depends on the size of the window. Call `reader.set_root_size`, or the director's `set_window_size`",
            ),
            ProblemKind::NotMeasured(parent) => write!(
                f,
                "its position or size depends on the size of its parent, a `{}`, which has that from an image or a text. Call `reader.measure_with`, and have it give that size",
                parent.escape_debug(),
            ),
            ProblemKind::CannotAnimate => f.write_str(
                "it has no place for properties other than a node's, and the file has keyframes for one. Base it on `ccb::StockNode`, or on a stock class",
            ),
            ProblemKind::CannotKeepTimelines => f.write_str(
                "it is the root of a file that has keyframes, and has no place for timelines. Base it on `ccb::StockNode`, or have `Host::set_animations` retain the manager",
            ),
            ProblemKind::WrongReader => f.write_str(
                "its `loaded` hook takes a reader with another host. Change the hook's parameter",
            ),
            ProblemKind::Unexpected(kind, name) => write!(
                f,
                "{kind} {name:?}: the class is `strict`, and does not take it. Declare it, or remove it from the file"
            ),
        }
    }
}

impl fmt::Display for NameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Member => "member",
            Self::Selector => "selector",
            Self::Property => "property",
        })
    }
}

impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {} {:?} ", self.file, self.kind, self.name)?;
        match self.class {
            Some(class) => write!(f, "is not taken by `{class}`"),
            None => f.write_str("is aimed at the owner, and the load had none"),
        }
    }
}

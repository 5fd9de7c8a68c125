use crate::limits::{MAX_BYTES, MAX_DEPTH, MAX_NODES, MAX_PATH, MAX_PROPERTIES, MAX_TEXT};
use std::error::Error;
use std::{fmt, io};

/// Why bytes are not a document.
///
/// ```
/// use rc_ccbi::{Document, ReadErrorKind};
///
/// assert_eq!(Document::read(b"ibcc").unwrap_err().kind, ReadErrorKind::CutShort);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// How far into the file the reader had got.
    pub offset: usize,
    /// What it found.
    pub kind: ReadErrorKind,
}

/// What is wrong in a [`ReadError`].
///
/// ```
/// # use rc_ccbi::*;
/// assert_eq!(Document::read(b"<?xml").unwrap_err().kind, ReadErrorKind::SourceFile);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// There are no bytes.
    Empty,
    /// It is the editor's `.ccb` source.
    SourceFile,
    /// It is some other kind of file.
    NotCcbi,
    /// It is older than version 2.
    TooOld(u32),
    /// It is version 6 or later, which are SpriteBuilder's.
    SpriteBuilder(u32),
    /// It ends too soon.
    CutShort,
    /// It has something that the format does not allow.
    Damaged(String),
    /// It is past [`MAX_BYTES`].
    TooLarge,
    /// It is past [`MAX_NODES`].
    TooManyNodes,
    /// It is past [`MAX_DEPTH`].
    TooDeep,
    /// It is past [`MAX_TEXT`].
    TooMuchText,
    /// It includes a file by a path that is past [`MAX_PATH`].
    PathTooLong,
    /// One of its nodes is past [`MAX_PROPERTIES`].
    TooManyProperties,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const PUBLISH: &str = "publish it again from CocosBuilder";
        const SPLIT: &str = "split it into scenes that are loaded separately";
        let offset = self.offset;
        match &self.kind {
            ReadErrorKind::Empty => write!(f, "the file is empty: {PUBLISH}"),
            ReadErrorKind::SourceFile => f.write_str(
                "this is a .ccb source file (a property list): choose File > Publish in CocosBuilder, and use the .ccbi that it writes",
            ),
            ReadErrorKind::NotCcbi => f.write_str(
                "this is not a .ccbi file, which starts with \"ibcc\": check the path, and unpack or decrypt the file first if it needs that",
            ),
            ReadErrorKind::TooOld(version) => write!(
                f,
                "this is .ccbi version {version}, and only versions 2 to 5 can be read: open the .ccb in CocosBuilder 2 or 3 and publish it again"
            ),
            ReadErrorKind::SpriteBuilder(version) => write!(
                f,
                "this is .ccbi version {version}, which is SpriteBuilder's format, and only CocosBuilder's versions 2 to 5 can be read: CocosBuilder cannot open SpriteBuilder's sources either, so build this scene again, in CocosBuilder or in code"
            ),
            ReadErrorKind::CutShort => {
                write!(f, "the file is cut short after {offset} bytes: copy it again, or {PUBLISH}")
            }
            ReadErrorKind::Damaged(cause) => {
                write!(f, "the file is damaged near byte {offset}, where it has {cause}: {PUBLISH}")
            }
            ReadErrorKind::TooLarge => {
                write!(f, "the scene is larger than the limit of {} MiB: {SPLIT}", MAX_BYTES >> 20)
            }
            ReadErrorKind::TooMuchText => write!(
                f,
                "the scene's strings, counted each time that they are used, pass the limit of {} MiB: {SPLIT}",
                MAX_TEXT >> 20
            ),
            ReadErrorKind::PathTooLong => write!(
                f,
                "the path of a file that it includes is longer than the limit of {MAX_PATH} bytes: shorten it"
            ),
            ReadErrorKind::TooManyProperties if offset == 0 => write!(
                f,
                "a `CCBFile` node, with the root that replaces it, has or animates more than the limit of {MAX_PROPERTIES} properties: move some to another node, or to a data file"
            ),
            ReadErrorKind::TooManyProperties => write!(
                f,
                "the node near byte {offset} has or animates more than the limit of {MAX_PROPERTIES} properties: move some to another node, or to a data file"
            ),
            ReadErrorKind::TooManyNodes => {
                write!(f, "the scene has more than the limit of {MAX_NODES} nodes: {SPLIT}")
            }
            ReadErrorKind::TooDeep => {
                write!(f, "the scene is nested deeper than the limit of {MAX_DEPTH} levels: {SPLIT}")
            }
        }
    }
}

impl Error for ReadError {}

/// Why a document cannot be written.
///
/// ```
/// # use rc_ccbi::*;
/// let error = Document::new(Node::new("A".repeat(70_000))).write().unwrap_err();
/// assert!(error.to_string().contains("65,535 bytes"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WriteError(pub(crate) String);

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write the document: {}", self.0)
    }
}

impl Error for WriteError {}

/// Why a file, with its sub-files, cannot be loaded.
///
/// ```
/// # use rc_ccbi::*;
/// fn culprit(error: &LoadError) -> Option<&String> {
///     error.chain.last()
/// }
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct LoadError {
    /// The file that was asked for, each sub-file on the way, and last the one that is at fault.
    pub chain: Vec<String>,
    /// What is wrong with it.
    pub kind: LoadErrorKind,
}

/// What is wrong in a [`LoadError`].
///
/// ```
/// # use rc_ccbi::*;
/// fn is_missing(error: &LoadError) -> bool {
///     matches!(&error.kind, LoadErrorKind::Io(cause) if cause.kind() == std::io::ErrorKind::NotFound)
/// }
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// Its bytes could not be had.
    Io(io::Error),
    /// Its bytes are not a document, or it is past a limit.
    Read(ReadError),
    /// It includes itself.
    IncludesItself,
    /// Its path is absolute, or climbs out of the resource root.
    OutsideRoot,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chain: Vec<String> = self.chain.iter().map(|path| format!("{path:?}")).collect();
        write!(f, "{}: ", chain.join(" -> "))?;
        match &self.kind {
            LoadErrorKind::Io(error) => write!(
                f,
                "cannot read the file: {error}. Check that it is published, and that its path is relative to the resource root"
            ),
            LoadErrorKind::Read(error) => error.fmt(f),
            LoadErrorKind::IncludesItself => {
                f.write_str("the file includes itself: remove one of these references in CocosBuilder")
            }
            LoadErrorKind::OutsideRoot => f.write_str(
                "the path leaves the resource root: move the file inside it, and use a relative path",
            ),
        }
    }
}

impl Error for LoadError {}

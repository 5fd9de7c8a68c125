//! Files that include files.

use crate::limits::{MAX_BYTES, MAX_DEPTH, MAX_NODES};
use crate::path::{normalize, published};
use crate::{Document, LoadError, LoadErrorKind, ReadError, ReadErrorKind, Scene, Text};
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The files of one resource root, each parsed once.
#[derive(Default)]
pub struct Library {
    files: HashMap<String, Arc<File>>,
}

/// A document whose sub-files are all there and within the limits.
pub(crate) struct File {
    pub(crate) path: Text,
    pub(crate) document: Document,
    /// By the reference as it is stored.
    pub(crate) sub_files: HashMap<Text, Arc<File>>,
    expanded: Extent,
}

/// How large a file is with its sub-files in place.
#[derive(Clone, Copy)]
struct Extent {
    bytes: usize,
    nodes: usize,
    levels: usize,
}

type Source<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

impl Library {
    /// Lays out the file at `path` with its sub-files.
    ///
    /// `source` gives the bytes of a file that has not been read before. Its argument is always a
    /// [normalized](normalize) path inside the root.
    ///
    /// # Errors
    ///
    /// If any of the files cannot be read, one includes itself, or together they pass a limit.
    pub fn scene(&mut self, path: &str, source: Source<'_>) -> Result<Scene, LoadError> {
        let mut chain: Vec<String> = Vec::new();
        match self.file(path, source, &mut chain) {
            Ok(file) => Ok(Scene::of(&file)),
            Err(kind) => Err(LoadError { chain, kind }),
        }
    }

    /// Lays out a file on disk, for a tool that may not have been told the resource root.
    ///
    /// Without `root`, it is the nearest folder above the file in which every sub-file is found.
    /// Returns the root too.
    ///
    /// # Errors
    ///
    /// As [`scene`](Self::scene).
    pub fn open(file: &Path, root: Option<&Path>) -> Result<(PathBuf, Scene), LoadError> {
        let refuse =
            |kind: LoadErrorKind| LoadError { chain: vec![file.display().to_string()], kind };
        let whole =
            |path: &Path| path.canonicalize().map_err(|error| refuse(LoadErrorKind::Io(error)));
        let folder = file.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let file = whole(folder)?.join(file.file_name().unwrap_or_default());
        let chosen = root.map(whole).transpose()?;

        let mut furthest: Option<LoadError> = None;
        for root in
            file.ancestors().skip(1).filter(|each| chosen.as_ref().is_none_or(|it| it == each))
        {
            let inside = file.strip_prefix(root).unwrap_or(&file).to_string_lossy();
            match Self::default().scene(&inside, &|path| read_file(&root.join(path))) {
                Ok(scene) => return Ok((root.to_owned(), scene)),
                Err(error) if !matches!(error.kind, LoadErrorKind::Io(_)) => return Err(error),
                Err(error)
                    if furthest.as_ref().is_some_and(|it| it.chain.len() >= error.chain.len()) => {}
                Err(error) => furthest = Some(error),
            }
        }
        Err(furthest.unwrap_or_else(|| refuse(LoadErrorKind::OutsideRoot)))
    }

    /// On an error, `chain` is left holding the way to it.
    fn file(
        &mut self,
        path: &str,
        source: Source<'_>,
        chain: &mut Vec<String>,
    ) -> Result<Arc<File>, LoadErrorKind> {
        let Some(path) = normalize(path) else {
            chain.push(path.to_owned());
            return Err(LoadErrorKind::OutsideRoot);
        };
        if let Some(file) = self.files.get(&path) {
            return Ok(file.clone());
        }
        let is_repeat = chain.contains(&path);
        chain.push(path.clone());
        if is_repeat {
            return Err(LoadErrorKind::IncludesItself);
        }

        let bytes = source(&path).map_err(LoadErrorKind::Io)?;
        let document = Document::read(&bytes).map_err(LoadErrorKind::Read)?;
        let mut expanded = Extent { bytes: bytes.len(), nodes: 0, levels: chain.len() };
        expanded.check()?;
        expanded.levels = 0;
        let mut sub_files: HashMap<Text, Arc<File>> = HashMap::new();
        for (depth, node) in document.nodes() {
            expanded.add(depth, Extent { bytes: 0, nodes: 1, levels: 1 })?;
            for (_, reference) in node.sub_files().filter(|(_, reference)| !reference.is_empty()) {
                let sub_file = self.file(&published(reference), source, chain)?;
                expanded.add(depth + 1, sub_file.expanded)?;
                sub_files.insert(reference.clone(), sub_file);
            }
        }
        chain.pop();
        let file = Arc::new(File { path: path.as_str().into(), document, sub_files, expanded });
        self.files.insert(path, file.clone());
        Ok(file)
    }
}

impl Extent {
    fn add(&mut self, depth: usize, part: Self) -> Result<(), LoadErrorKind> {
        self.bytes += part.bytes;
        self.nodes += part.nodes;
        self.levels = self.levels.max(depth + part.levels);
        self.check()
    }

    fn check(self) -> Result<(), LoadErrorKind> {
        let kind = if self.bytes > MAX_BYTES {
            ReadErrorKind::TooLarge
        } else if self.nodes > MAX_NODES {
            ReadErrorKind::TooManyNodes
        } else if self.levels > MAX_DEPTH {
            ReadErrorKind::TooDeep
        } else {
            return Ok(());
        };
        Err(LoadErrorKind::Read(ReadError { offset: 0, kind }))
    }
}

/// Reads a file from disk, stopping one byte past [`MAX_BYTES`].
///
/// # Errors
///
/// If the system cannot read it.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

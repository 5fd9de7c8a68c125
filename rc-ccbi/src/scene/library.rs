//! Files that include files.

use super::Scene;
use super::file::{File, Size};
use super::path::{normalize, published};
use crate::limits::{MAX_BYTES, MAX_DEPTH, MAX_NODES, MAX_PATH, MAX_PROPERTIES, MAX_TEXT};
use crate::{Document, LoadError, LoadErrorKind, ReadError, ReadErrorKind, Text};
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The files of one resource root, each parsed once.
#[derive(Debug, Default)]
pub struct Library {
    files: HashMap<String, Arc<File>>,
}

/// The reading of one scene.
struct Reading<'a> {
    source: ReadFile<'a>,
    /// The files that are open, outermost first. After an error, it is the way to the fault.
    chain: Vec<String>,
    /// All that has been met so far, so that a limit stops the reading as soon as it is passed.
    total: Size,
}

type ReadFile<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

impl Library {
    /// Lays out the file at `path` with its sub-files.
    ///
    /// `source` gives the bytes of a file that has not been read before. Its argument is always a
    /// [normalized](normalize) path inside the root. If it has no file at a `path` that lacks
    /// `.ccbi`, that is added.
    ///
    /// # Errors
    ///
    /// If any of the files cannot be read, one includes itself, or together they pass a limit.
    pub fn scene(&mut self, path: &str, source: ReadFile<'_>) -> Result<Scene, LoadError> {
        let mut reading = Reading { source, chain: Vec::new(), total: Size::default() };
        match self.file(path, 0, &mut reading) {
            Ok(file) => Ok(Scene::of(&file)),
            Err(kind) => Err(LoadError { chain: reading.chain, kind }),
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

    /// `above` is the number of levels above the file's root.
    fn file(
        &mut self,
        path: &str,
        above: usize,
        reading: &mut Reading<'_>,
    ) -> Result<Arc<File>, LoadErrorKind> {
        let Some(path) = normalize(path) else {
            reading.chain.push(path.to_owned());
            return Err(LoadErrorKind::OutsideRoot);
        };
        if let Some(file) = self.files.get(&path) {
            reading.add(file.size, above + file.levels)?;
            return Ok(file.clone());
        }
        let is_repeat = reading.chain.contains(&path);
        reading.chain.push(path.clone());
        if is_repeat {
            return Err(LoadErrorKind::IncludesItself);
        }
        let bytes = match (reading.source)(&path) {
            Err(_) if !path.ends_with(".ccbi") => {
                reading.chain.pop();
                return self.file(&format!("{path}.ccbi"), above, reading);
            }
            read => read.map_err(LoadErrorKind::Io)?,
        };

        let before = reading.total;
        let (document, text) = Document::read_and_measure(&bytes).map_err(LoadErrorKind::Read)?;
        reading.add(Size { bytes: bytes.len(), text, nodes: document.nodes().count() }, above)?;
        let mut sub_files: HashMap<Text, Arc<File>> = HashMap::new();
        let mut levels = 0;
        for (depth, node) in document.nodes() {
            levels = levels.max(depth + 1);
            reading.add(Size::default(), above + levels)?;
            for (_, reference) in node.sub_files().filter(|(_, reference)| !reference.is_empty()) {
                if reference.len() > MAX_PATH {
                    return Err(past_limit(ReadErrorKind::PathTooLong));
                }
                let sub_file = self.file(&published(reference), above + depth + 1, reading)?;
                levels = levels.max(depth + 1 + sub_file.levels);
                sub_files.insert(reference.clone(), sub_file);
            }
        }
        let size = reading.total.less(before);
        let file = Arc::new(File { path: path.as_str().into(), document, sub_files, size, levels });
        if file.document.nodes().any(|(_, node)| file.most_properties(node) > MAX_PROPERTIES) {
            return Err(past_limit(ReadErrorKind::TooManyProperties));
        }
        reading.chain.pop();
        self.files.insert(path, file.clone());
        Ok(file)
    }
}

impl Reading<'_> {
    /// Counts a part of the scene that reaches down to `level`.
    fn add(&mut self, part: Size, level: usize) -> Result<(), LoadErrorKind> {
        let total = &mut self.total;
        total.bytes += part.bytes;
        total.text += part.text;
        total.nodes += part.nodes;
        Err(past_limit(if total.bytes > MAX_BYTES {
            ReadErrorKind::TooLarge
        } else if total.text > MAX_TEXT {
            ReadErrorKind::TooMuchText
        } else if total.nodes > MAX_NODES {
            ReadErrorKind::TooManyNodes
        } else if level > MAX_DEPTH {
            ReadErrorKind::TooDeep
        } else {
            return Ok(());
        }))
    }
}

fn past_limit(kind: ReadErrorKind) -> LoadErrorKind {
    LoadErrorKind::Read(ReadError { offset: 0, kind })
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

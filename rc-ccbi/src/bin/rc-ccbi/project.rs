//! Finding the files to scaffold, and their resource root.

use rc_ccbi::scene::{Library, Scene, read_file};
use rc_ccbi::{LoadError, LoadErrorKind, Text};
use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

pub struct Project {
    /// The resource root, spelt so that it starts where the user's path does.
    pub root: PathBuf,
    /// By each file's path in the root.
    pub scenes: BTreeMap<Text, Scene>,
    /// The file that was asked for, if it was not a folder. The others are its sub-files.
    pub only: Option<Text>,
    /// Why each of the folder's other files was left out.
    pub failures: Vec<Box<dyn Error>>,
}

impl Project {
    pub fn of_file(file: &Path, root: Option<&Path>) -> Result<Self, Box<dyn Error>> {
        let (found, scene) = Library::open(file, root)?;
        let folder = file.parent().unwrap_or(Path::new(""));
        let root = root.map_or_else(|| spell(folder, &found), Path::to_owned);
        let path = &scene.instances[0].file;
        let (scenes, _) = read_all(&found, vec![path.to_string()]);
        Ok(Self { root, scenes, only: Some(path.clone()), failures: Vec::new() })
    }

    /// Without `root`, it is the nearest folder, from `folder` up, in which most sub-files are found.
    pub fn of_folder(folder: &Path, root: Option<&Path>) -> Result<Self, Box<dyn Error>> {
        let whole = |path: &Path| path.canonicalize().map_err(|error| format!("{path:?}: {error}"));
        let (start, chosen) = (whole(folder)?, root.map(whole).transpose()?);
        let mut failures: Vec<Box<dyn Error>> = Vec::new();
        let mut files: Vec<PathBuf> = Vec::new();
        for entry in WalkDir::new(&start).follow_links(true).sort_by_file_name() {
            match entry {
                Ok(entry) if is_published(&entry) => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => failures.push(error.into()),
            }
        }

        let mut best: Option<(&Path, BTreeMap<Text, Scene>, Vec<LoadError>)> = None;
        for root in start.ancestors().filter(|each| chosen.as_ref().is_none_or(|it| it == each)) {
            let inside = files.iter().filter_map(|file| file.strip_prefix(root).ok());
            let (scenes, errors) =
                read_all(root, inside.rev().map(|it| it.to_string_lossy().into()).collect());
            let is_lost = |error: &LoadError| !matches!(error.kind, LoadErrorKind::Read(_));
            let has_them_all = !errors.iter().any(is_lost);
            if best.as_ref().is_none_or(|(_, known, _)| scenes.len() > known.len()) {
                best = Some((root, scenes, errors));
            }
            if has_them_all {
                break;
            }
        }
        let Some((found, scenes, errors)) = best else {
            return Err(format!("{folder:?} is not inside the folder that `--root` names").into());
        };
        failures.extend(errors.into_iter().map(Box::from));
        let root = root.map_or_else(|| spell(folder, found), Path::to_owned);
        Ok(Self { root, scenes, only: None, failures })
    }

    /// The resource root, as a path to open.
    pub fn root_text(&self) -> String {
        if self.root == Path::new("") { ".".into() } else { self.root.to_string_lossy().into() }
    }
}

/// macOS leaves a `._` file beside each one that it copies to another kind of disk.
fn is_published(entry: &walkdir::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    !entry.file_type().is_dir() && name.ends_with(".ccbi") && !name.starts_with("._")
}

/// Reads the files in `unread`, from the last, and their sub-files wherever those are in `root`.
fn read_all(root: &Path, mut unread: Vec<String>) -> (BTreeMap<Text, Scene>, Vec<LoadError>) {
    let (mut library, mut scenes, mut errors) = (Library::default(), BTreeMap::new(), Vec::new());
    while let Some(path) = unread.pop() {
        if scenes.contains_key(path.as_str()) {
            continue;
        }
        match library.scene(&path, &|path| read_file(&root.join(path))) {
            Ok(scene) => {
                unread.extend(scene.instances[1..].iter().map(|each| each.file.to_string()));
                scenes.insert(scene.instances[0].file.clone(), scene);
            }
            Err(error) => errors.push(error),
        }
    }
    (scenes, errors)
}

/// The way from the user's `folder` up to `root`, which is canonical.
fn spell(folder: &Path, root: &Path) -> PathBuf {
    let whole = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let levels = whole(folder).and_then(|start| start.ancestors().position(|each| each == root));
    let mut path: PathBuf = folder.components().filter(|it| *it != Component::CurDir).collect();
    for _ in 0..levels.unwrap_or(0) {
        match path.components().next_back() {
            Some(Component::Normal(_)) => _ = path.pop(),
            _ => path.push(".."),
        }
    }
    // A symbolic link on the way leads somewhere else.
    if whole(&path).is_some_and(|spelt| spelt == root) { path } else { root.to_owned() }
}

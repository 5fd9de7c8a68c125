use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fmt, io};

/// Where a [`Reader`](super::Reader) gets files. A path converts to [`Source::folder`].
///
/// ```
#[doc = include_str!("../../doc/ccb_setup.txt")]
/// let reader = ccb::Reader::new(ccb::Source::bytes([("ui/Login.ccbi", bytes)]));
/// assert!(autoreleasepool(|pool| reader.load::<Node>(pool, "ui/Login.ccbi").is_ok()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Source(pub(super) Rc<Read>);

type Read = dyn Fn(&str) -> io::Result<Vec<u8>>;

impl Source {
    /// The files under a folder, which is the resource root.
    pub fn folder(root: impl Into<PathBuf>) -> Self {
        let root: PathBuf = root.into();
        Self::from_fn(move |path| {
            rc_ccbi::scene::read_file(&root.join(path))
                .map_err(|error| io::Error::new(error.kind(), format!("{error} in {root:?}")))
        })
    }

    /// Files that are in memory, each with its path: `[("Login.ccbi", &include_bytes!(…)[..])]`.
    pub fn bytes<P: AsRef<str>, B: AsRef<[u8]> + 'static>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let files = files
            .into_iter()
            .map(|(path, bytes)| (rc_ccbi::scene::normalize(path.as_ref()), bytes));
        let files: HashMap<Option<String>, B> = files.collect();
        Self::from_fn(move |path| match files.get(&Some(path.to_owned())) {
            Some(bytes) => Ok(bytes.as_ref().to_vec()),
            None => Err(io::Error::new(io::ErrorKind::NotFound, "it is not among the files given")),
        })
    }

    /// Looks in `fallback` for each file that this source does not have, sub-files included.
    ///
    /// ```
    #[doc = include_str!("../../doc/ccb_setup.txt")]
    /// let source = ccb::Source::folder("downloads").or("assets/hd").or(assets());
    /// let reader = ccb::Reader::new(source);
    /// assert!(autoreleasepool(|pool| reader.load::<Node>(pool, "Login.ccbi").is_ok()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("addSearchPath", "setSearchPaths", "setSearchResolutionsOrder"))]
    #[must_use]
    pub fn or(self, fallback: impl Into<Self>) -> Self {
        let fallback: Self = fallback.into();
        Self::from_fn(move |path| match (self.0)(path) {
            Err(first) if first.kind() == io::ErrorKind::NotFound => (fallback.0)(path)
                .map_err(|second| io::Error::new(second.kind(), format!("{first}; {second}"))),
            read => read,
        })
    }

    /// Files from anywhere, such as an archive. `read` is given a relative path that has `/`
    /// between its parts and no `..`.
    pub fn from_fn(read: impl Fn(&str) -> io::Result<Vec<u8>> + 'static) -> Self {
        Self(Rc::new(read))
    }
}

impl<P: AsRef<Path>> From<P> for Source {
    fn from(root: P) -> Self {
        Self::folder(root.as_ref())
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}

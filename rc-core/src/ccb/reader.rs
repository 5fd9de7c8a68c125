use super::build::{Cached, Load};
use super::glue::Expected;
use super::{Error, Host, Ignored, Source, StockHost};
use crate::{Create, Inherits, Object, ObjectExt, Pool, RefObject, Retain, Retained};
use rc_ccbi::Library;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::panic::Location;
use std::rc::Rc;

/// Builds the tree that a `.ccbi` file describes, and binds it. See the [module](super).
///
/// It parses each file once, and retains none of the objects that it makes or is given.
#[doc(alias = "CCBReader")]
pub struct Reader<H: Host = StockHost> {
    pub(super) host: H,
    pub(super) classes: Vec<Registered<H::Node>>,
    pub(super) plain_nodes: bool,
    /// An index into `classes` for each name.
    names: HashMap<String, usize>,
    source: Source,
    library: RefCell<Library>,
    scenes: RefCell<HashMap<String, Rc<Cached>>>,
}

type Failure = Box<dyn std::error::Error>;
type Factory<N> = dyn Fn(&Pool) -> Result<Retained<N>, Failure>;

pub(super) struct Registered<N: RefObject> {
    pub(super) make: Box<Factory<N>>,
    pub(super) class: Expected,
}

impl Reader {
    /// A reader of stock nodes. `source` is the resource folder, or any [`Source`].
    pub fn new(source: impl Into<Source>) -> Self {
        Self::with_host(source, StockHost)
    }
}

impl<H: Host> Reader<H> {
    /// A reader that makes its nodes through `host`.
    pub fn with_host(source: impl Into<Source>, host: H) -> Self {
        Self {
            host,
            classes: Vec::new(),
            plain_nodes: false,
            names: HashMap::new(),
            source: source.into(),
            library: RefCell::default(),
            scenes: RefCell::default(),
        }
    }

    /// Makes each node whose class or script controller is `name` with `T::create(pool)`.
    #[doc(alias("registerCCNodeLoader", "CCB_VIRTUAL_NEW_AUTORELEASE_CREATECCNODE_METHOD"))]
    pub fn register<T: Create + Inherits<H::Node>>(&mut self, name: &str) -> &mut Self {
        self.try_register_with(name, T::try_create)
    }

    /// Like [`register`](Self::register), with a factory of your own.
    pub fn register_with<T: Inherits<H::Node>>(
        &mut self,
        name: &str,
        make: impl Fn(&Pool) -> &T + 'static,
    ) -> &mut Self {
        self.try_register_with(name, move |pool| Ok(make(pool)))
    }

    /// Like [`register_with`](Self::register_with), with a factory that can fail the load.
    pub fn try_register_with<T: Inherits<H::Node>>(
        &mut self,
        name: &str,
        make: impl Fn(&Pool) -> Result<&T, Failure> + 'static,
    ) -> &mut Self {
        let make = Box::new(move |pool: &Pool| Ok(make(pool)?.retain().upcast()));
        self.names.insert(name.to_owned(), self.classes.len());
        self.classes.push(Registered { make, class: Expected::of::<T>() });
        self.scenes.get_mut().clear();
        self
    }

    /// Chooses whether an unknown class becomes the host's `CCNode`. By default it is an error.
    pub fn use_plain_nodes(&mut self, plain: bool) -> &mut Self {
        self.plain_nodes = plain;
        self
    }

    /// Loads the file at `path`, relative to the resource root, and autoreleases its root.
    ///
    /// It makes the nodes, checks every binding, builds the tree, binds, and then runs the `loaded`
    /// hooks, children first.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or does not match the classes, or its root is not a `T`.
    #[doc(alias = "readNodeGraphFromFile")]
    #[track_caller]
    pub fn load<'pool, T: RefObject>(
        &self,
        pool: &'pool Pool,
        path: &str,
    ) -> Result<&'pool T, Error> {
        self.load_root(pool, path, None)
    }

    /// Like [`load`](Self::load), and binds the names that the files aim at their owner.
    ///
    /// The owner is not retained. Its `loaded` hook runs last, unless its class is registered: that
    /// hook has already run, when the owner was loaded itself.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load). The owner is left as it was.
    ///
    /// # Panics
    ///
    /// If `owner` is [unmanaged](Object).
    #[track_caller]
    pub fn load_with_owner<'pool, T: RefObject>(
        &self,
        pool: &'pool Pool,
        path: &str,
        owner: &Object,
    ) -> Result<&'pool T, Error> {
        self.load_root(pool, path, Some(&owner.retain()))
    }

    #[track_caller]
    fn load_root<'pool, T: RefObject>(
        &self,
        pool: &'pool Pool,
        path: &str,
        owner: Option<&Object>,
    ) -> Result<&'pool T, Error> {
        let cached = self.cached(path)?;
        let load = Load { reader: self, cached: &cached, owner, site: Location::caller() };
        let root = load.run(&Expected::of::<T>())?.autorelease(pool);
        Ok(root.downcast().expect("the load has checked its root"))
    }

    fn cached(&self, path: &str) -> Result<Rc<Cached>, Error> {
        if let Some(cached) = self.scenes.borrow().get(path) {
            return Ok(cached.clone());
        }
        let scene = self.library.borrow_mut().scene(path, &*self.source.0).map_err(Error::File)?;
        let cached = Rc::new(Cached::new(scene, &self.names));
        self.scenes.borrow_mut().insert(path.to_owned(), cached.clone());
        Ok(cached)
    }

    /// The names that no field or handler took, in the files that were loaded since the last
    /// `register` or [`clear_cache`](Self::clear_cache).
    pub fn ignored(&self) -> Vec<Ignored> {
        let mut all: BTreeSet<Ignored> = BTreeSet::new();
        self.scenes.borrow().values().for_each(|cached| cached.list_ignored(&mut all));
        all.into_iter().collect()
    }

    /// Forgets the parsed files, so that the next load reads them again.
    pub fn clear_cache(&self) {
        self.library.take();
        self.scenes.take();
    }

    /// The host.
    pub fn host(&self) -> &H {
        &self.host
    }
}

impl<H: Host> fmt::Debug for Reader<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("registered", &self.names.keys()).finish_non_exhaustive()
    }
}

use super::glue::Expected;
use super::load::{Cached, Load};
use super::stock::{Measure, boxed_measure, window_size};
use super::{Error, Host, Ignored, Source, StockHost};
use crate::scene::Vec2;
use crate::{Create, Inherits, Object, ObjectExt, Pool, RefObject, Retain, Retained};
use rc_ccbi::scene::Library;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::panic::Location;
use std::rc::Rc;

/// Builds the tree that a `.ccbi` file describes, and binds it. See the [module](super).
///
/// It parses each file once, and retains none of the objects that it makes or is given.
///
/// ```
#[doc = include_str!("../../doc/ccb_setup.txt")]
/// let mut reader = ccb::Reader::new(assets());
/// reader.set_root_size((480.0, 320.0));
/// autoreleasepool(|pool| {
///     let login: &ccb::Layer = reader.load(pool, "Login.ccbi")?;
///     assert_eq!(login.content_size(), vec2(480.0, 320.0));
///     Ok::<(), ccb::Error>(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "CCBReader")]
pub struct Reader<H: Host = StockHost> {
    /// Shared with the timelines that have been loaded, which may outlive the reader.
    pub(super) host: Rc<H>,
    pub(super) classes: Vec<Registered<H::Node>>,
    pub(super) plain_nodes: bool,
    root_size: Option<Vec2>,
    /// Set if missing sizes are to be guessed.
    pub(super) guessed_window: Option<Vec2>,
    pub(super) resolution_scale: f32,
    pub(super) measure: Option<Measure>,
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
            host: Rc::new(host),
            classes: Vec::new(),
            plain_nodes: false,
            root_size: None,
            guessed_window: None,
            resolution_scale: 1.0,
            measure: None,
            names: HashMap::new(),
            source: source.into(),
            library: RefCell::default(),
            scenes: RefCell::default(),
        }
    }

    /// Makes each node whose class or script controller is `name` with `T::create(pool)`.
    ///
    /// ```
    #[doc = include_str!("../../doc/ccb_setup.txt")]
    /// #[derive(RefObject, Default)]
    /// struct Dock { base: ccb::Menu }
    ///
    /// reader.register::<Dock>("CCMenu");
    /// let login = autoreleasepool(|pool| reader.load(pool, "Login").map(Node::retain))?;
    /// assert!(login.child_by_tag::<Dock>(10).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

    /// Chooses whether to load files that have not been ported yet, which by default is an error.
    ///
    /// An unknown class then becomes a plain node, which is the host's `CCNode`, and selectors and
    /// keyframes that have nowhere to go are left out.
    pub fn use_plain_nodes(&mut self, plain: bool) -> &mut Self {
        self.plain_nodes = plain;
        self
    }

    /// Gives the size of the window, in points. A root's per cent and corner units refer to it, and
    /// a layer that has no size of its own fills it.
    ///
    /// Without it, the reader takes the director's window. If that has no size either, a load that
    /// needs one fails.
    #[doc(alias("getWinSize", "setRootContainerSize"))]
    pub fn set_root_size(&mut self, size: impl Into<Vec2>) -> &mut Self {
        self.root_size = Some(size.into());
        self
    }

    /// Has a load go on where it lacks a size, as a tool or an unfinished port may want.
    ///
    /// It then takes the window to be `window`, and an image or a text to have no size. Sizes that
    /// are given, before or after this call, still come first.
    pub fn guess_missing_sizes(&mut self, window: impl Into<Vec2>) -> &mut Self {
        self.guessed_window = Some(window.into());
        self
    }

    /// Sets what multiplies the values that a file marks as scaling with the resolution. It starts
    /// at 1.
    #[doc(alias = "setResolutionScale")]
    pub fn set_resolution_scale(&mut self, scale: f32) -> &mut Self {
        self.resolution_scale = scale;
        self.scenes.get_mut().clear();
        self
    }

    /// Has `measure` give the size of each node that has it from an image or a text, and of any other
    /// whose file gives none. It returns a `Vec2` or a pair, or `None` for a node that it does not know.
    ///
    /// It is called once the node has its properties, and before its children are laid out. A stock
    /// node keeps it, and calls it again when its text or its image changes.
    ///
    /// A label's `dimensions` come first, and a button is no smaller than its preferred size. If
    /// `measure` does not know a button, it is asked about a label that has the button's title.
    ///
    /// ```
    #[doc = include_str!("../../doc/ccb_setup.txt")]
    /// reader.measure_with(|node| node.is::<ccb::Menu>().then_some((200.0, 100.0)));
    /// let login = autoreleasepool(|pool| reader.load(pool, "Login.ccbi").map(Node::retain))?;
    /// assert_eq!(login.child_by_tag::<ccb::Menu>(10).unwrap().content_size(), vec2(200.0, 100.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn measure_with<S: Into<Vec2>>(
        &mut self,
        measure: impl Fn(&H::Node) -> Option<S> + 'static,
    ) -> &mut Self {
        self.measure = Some(boxed_measure(measure));
        self
    }

    /// Loads the file at `path`, relative to the resource root, and autoreleases its root. The
    /// path's `.ccbi` may be left out.
    ///
    /// It builds the tree, checks every binding, binds, and then runs the `loaded` hooks, children
    /// first. A file's autoplay timeline sets its first frame after the hooks of that file.
    ///
    /// ```
    #[doc = include_str!("../../doc/ccb_setup.txt")]
    /// let login: Retained<ccb::Layer> =
    ///     autoreleasepool(|pool| reader.load(pool, "Login").map(ccb::Layer::retain))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a file cannot be read, does not match the classes, or needs a size that the reader was not
    /// given, or if its root is not a `T`.
    #[doc(alias = "readNodeGraphFromFile")]
    #[track_caller]
    pub fn load<'pool, T: RefObject>(
        &self,
        pool: &'pool Pool,
        path: &str,
    ) -> Result<&'pool T, Error> {
        self.load_root(pool, path, None, None)
    }

    /// Like [`load`](Self::load), and binds the names that the files aim at their owner.
    ///
    /// The owner is not retained. Its `loaded` hook runs last, unless a reader made the owner: that
    /// load runs it. Members that the file does not have stay as they are.
    ///
    /// ```
    #[doc = include_str!("../../doc/ccb_setup.txt")]
    /// autoreleasepool(|pool| {
    ///     reader.load_with_owner(pool, "Login", &login).map(|popup| login.add_child(popup))
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        self.load_root(pool, path, Some(&owner.retain()), None)
    }

    /// Loads a file, with or without an owner, for a parent that is not the size of the window.
    ///
    /// ```
    #[doc = include_str!("../../doc/ccb_setup.txt")]
    /// autoreleasepool(|pool| {
    ///     reader.load_within::<Node>(pool, "Login.ccbi", None, (200.0, 100.0)).map(drop)
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`load_with_owner`](Self::load_with_owner).
    #[track_caller]
    pub fn load_within<'pool, T: RefObject>(
        &self,
        pool: &'pool Pool,
        path: &str,
        owner: Option<&Object>,
        parent_size: impl Into<Vec2>,
    ) -> Result<&'pool T, Error> {
        self.load_root(pool, path, owner.map(Object::retain).as_deref(), Some(parent_size.into()))
    }

    #[track_caller]
    fn load_root<'pool, T: RefObject>(
        &self,
        pool: &'pool Pool,
        path: &str,
        owner: Option<&Object>,
        parent_size: Option<Vec2>,
    ) -> Result<&'pool T, Error> {
        let (cached, site) = (self.cached(path)?, Location::caller());
        let directors = || Some(window_size()).filter(|size| *size != Vec2::ZERO);
        let window = self.root_size.or_else(directors).or(self.guessed_window);
        let load = Load { reader: self, cached: &cached, owner, window, parent_size, site };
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
    /// `register`, `set_resolution_scale` or [`clear_cache`](Self::clear_cache).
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

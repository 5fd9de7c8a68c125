use rc_core::prelude::*;

thread_local! {
    static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Adds a word to this thread's log.
pub fn note(word: impl Into<String>) {
    _ = LOG.try_with(|log| log.borrow_mut().push(word.into()));
}

/// Empties this thread's log, and returns its words with spaces between.
pub fn log() -> String {
    LOG.take().join(" ")
}

/// The base of a [`Probe`]: a node, where there are nodes.
#[cfg(feature = "scene")]
pub type Base = Node;

/// The base of a [`Probe`] in the core alone.
#[cfg(not(feature = "scene"))]
#[derive(RefObject, Clone, Debug, Default)]
pub struct Base(#[rc(base)] Object);

/// An object that notes `~name` when it is destroyed.
#[derive(RefObject, Default)]
#[rc(factory = fn init(&self, label: &'static str))]
pub struct Probe {
    base: Base,
    #[rc(get)]
    label: Cell<&'static str>,
    last_words: Cell<Option<Box<dyn FnOnce()>>>,
}

impl Probe {
    fn init(&self, label: &'static str) {
        self.label.set(label);
        #[cfg(feature = "scene")]
        self.set_name(label);
    }

    /// A probe with a count of one.
    #[track_caller]
    pub fn new(label: &'static str) -> Retained<Self> {
        let probe = Retained::new(Self::default());
        probe.init(label);
        probe
    }

    /// One for each word of `labels`.
    pub fn each<C: FromIterator<Retained<Self>>>(labels: &'static str) -> C {
        labels.split(' ').map(Self::new).collect()
    }

    /// Has the destructor run `job`, after it has made its note.
    pub fn on_drop(&self, job: impl FnOnce() + 'static) {
        self.last_words.set(Some(Box::new(job)));
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        note(format!("~{}", self.label()));
        if let Some(job) = self.last_words.take() {
            job();
        }
    }
}

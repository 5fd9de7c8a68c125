//! `scaffold`. A file's own text reaches the output only as a string literal or through [`Names`].

use crate::class::Class;
use crate::names::Names;
use crate::project::Project;
use rc_ccbi::Text;
use rc_ccbi::scene::{ANY_NODE, Scene, SceneNode, stock_class};
use std::collections::BTreeMap;
use std::fmt;

/// What the output imports or uses.
const TAKEN_TYPES: &str =
    "Cell RefCell Default Member Node Object Pool RefObject Result String Option Ok";

const GUESS_SIZES: &str =
    "    // The files need sizes. Delete this once the program gives the real ones, with
    // `set_root_size` or the director's window, and with `measure_with`.
    reader.guess_missing_sizes((480.0, 320.0));
";

pub struct Scaffold<'a> {
    pub project: &'a Project,
    /// By their names in the files.
    classes: BTreeMap<&'a str, Class<'a>>,
    /// By the path of the file that aims names at them.
    owners: BTreeMap<&'a str, Class<'a>>,
}

impl<'a> Scaffold<'a> {
    pub fn new(project: &'a Project) -> Self {
        let mut idents = Names::avoiding(TAKEN_TYPES);
        let mut this = Self { project, classes: BTreeMap::new(), owners: BTreeMap::new() };
        for (path, scene) in &project.scenes {
            for (index, node) in scene.nodes.iter().enumerate() {
                let Some(name) = custom_name(node) else { continue };
                let class = this.classes.entry(name);
                let class = class.or_insert_with(|| Class::new(idents.camel(name), Some(ANY_NODE)));
                class.base = class.base.filter(|base| *base != ANY_NODE).or(Some(node.base));
                class.outlets.extend(node.outlets.map(|at| (scene, &scene.outlets[at])));
                class.files.extend((index == 0).then_some(&**path));
            }
        }
        for (path, scene) in this.loaded() {
            let outlets = &scene.outlets[Scene::OWNER];
            if !outlets.is_empty() {
                let mut owner = Class::new(idents.camel(&format!("{} owner", stem(path))), None);
                owner.outlets.push((scene, outlets));
                owner.files.push(path);
                this.owners.insert(path, owner);
            }
        }
        this
    }

    /// The files that get a function to load them.
    fn loaded(&self) -> impl Iterator<Item = (&'a Text, &'a Scene)> + use<'a> {
        let Project { scenes, only, .. } = self.project;
        scenes.iter().filter(move |(path, _)| only.as_ref().is_none_or(|only| only == *path))
    }

    pub fn type_of(&self, node: &SceneNode) -> String {
        match custom_name(node).and_then(|name| self.classes.get(name)) {
            Some(class) => class.ident.clone(),
            None => format!("ccb::{}", node.base),
        }
    }

    fn register(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n/// Registers the classes above.")?;
        let nodes = self.project.scenes.values().flat_map(|scene| &scene.nodes);
        let mut properties = nodes.flat_map(|node| node.properties.iter());
        let needs_sizes = properties.any(|property| property.value.is_relative());
        if self.classes.is_empty() && !needs_sizes {
            return writeln!(f, "pub fn register(_reader: &mut ccb::Reader) {{}}");
        }
        writeln!(f, "pub fn register(reader: &mut ccb::Reader) {{")?;
        if needs_sizes {
            f.write_str(GUESS_SIZES)?;
        }
        for (name, class) in &self.classes {
            writeln!(f, "    reader.register::<{}>({name:?});", class.ident)?;
        }
        writeln!(f, "}}")
    }

    fn load(
        &self,
        name: &str,
        path: &str,
        scene: &Scene,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let root = self.project.root_text();
        writeln!(f, "\n/// Loads {path:?}, with a reader whose resource root is {root:?}.")?;
        let names = &scene.outlets[Scene::ROOT];
        let has_names = !names.members.is_empty() || !names.selectors.is_empty();
        if has_names && custom_name(&scene.nodes[0]).is_none() {
            writeln!(f, "///\n/// The file aims names at its root, which is of a stock class.")?;
            writeln!(f, "/// To bind them, give it a custom class in CocosBuilder.")?;
        }
        writeln!(f, "pub fn {name}<'pool>(\n    reader: &ccb::Reader,\n    pool: &'pool Pool,")?;
        let owner = self.owners.get(path);
        if let Some(owner) = owner {
            writeln!(f, "    owner: &{},", owner.ident)?;
        }
        writeln!(f, ") -> Result<&'pool {}, ccb::Error> {{", self.type_of(&scene.nodes[0]))?;
        match owner {
            Some(_) => writeln!(f, "    reader.load_with_owner(pool, {path:?}, owner)\n}}"),
            None => writeln!(f, "    reader.load(pool, {path:?})\n}}"),
        }
    }
}

impl fmt::Display for Scaffold<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "use rc_core::prelude::*;\n")?;
        writeln!(f, "/// The folder to give to `ccb::Reader::new`.")?;
        writeln!(f, "pub const RESOURCE_ROOT: &str = {:?};", self.project.root_text())?;
        for class in self.classes.values().chain(self.owners.values()) {
            class.write(self, f)?;
        }
        self.register(f)?;
        let mut functions = Names::avoiding("register");
        for (path, scene) in self.loaded() {
            let stem = if self.project.only.is_some() { "" } else { stem(path) };
            self.load(&functions.snake(&format!("load {stem}"), ""), path, scene, f)?;
        }
        Ok(())
    }
}

fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.strip_suffix(".ccbi").unwrap_or(name)
}

/// The name under which the reader looks for a class of the user's for this node.
fn custom_name(node: &SceneNode) -> Option<&str> {
    let controller = node.controller.as_deref().filter(|name| stock_class(name).is_none());
    controller.or(Some(&*node.class).filter(|name| stock_class(name).is_none()))
}

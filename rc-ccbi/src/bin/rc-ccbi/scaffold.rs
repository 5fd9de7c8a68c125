//! `scaffold`. A file's own text reaches the output only as a string literal or through [`Names`].

use crate::names::Names;
use rc_ccbi::{Outlets, Scene, SceneNode, Trigger, Value, stock_class};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};

const ANY_NODE: &str = "StockNode";
/// What the output imports or uses, and what the derive generates.
const TAKEN_TYPES: &str =
    "Cell RefCell Default Member Object Pool RefObject Result String Option Ok";
const TAKEN_METHODS: &str = "create safe_retain safe_release safe_release_null safe_delete default";

pub struct Scaffold<'a> {
    scene: &'a Scene,
    file: &'a Path,
    root: Option<&'a Path>,
    classes: Vec<Class<'a>>,
    /// An index into `classes` for each name in the files.
    by_name: HashMap<&'a str, usize>,
    owner: Option<Class<'a>>,
}

/// A struct to write.
struct Class<'a> {
    ident: String,
    name_in_file: &'a str,
    base: String,
    /// What is aimed at each of its objects.
    outlets: Vec<&'a Outlets>,
}

impl<'a> Scaffold<'a> {
    pub fn new(scene: &'a Scene, file: &'a Path, root: Option<&'a Path>) -> Self {
        let mut idents = Names::avoiding(TAKEN_TYPES);
        let mut this =
            Self { scene, file, root, classes: Vec::new(), by_name: HashMap::new(), owner: None };
        for node in &scene.nodes {
            if let Some(name) = custom_name(node)
                && !this.by_name.contains_key(name)
            {
                this.by_name.insert(name, this.classes.len());
                let (ident, base) = (idents.camel(name), format!("ccb::{}", base_of(node)));
                this.classes.push(Class { ident, name_in_file: name, base, outlets: Vec::new() });
            }
        }
        for outlets in &scene.outlets {
            if let Some(class) = outlets.node.and_then(|node| this.class_of(node)) {
                this.classes[class].outlets.push(outlets);
            }
        }
        let outlets = &scene.outlets[Scene::OWNER];
        if !outlets.members.is_empty() || !outlets.selectors.is_empty() {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let ident = idents.camel(&format!("{stem} owner"));
            this.owner = Some(Class {
                ident,
                name_in_file: "",
                base: "Object".into(),
                outlets: vec![outlets],
            });
        }
        this
    }

    fn class_of(&self, node: usize) -> Option<usize> {
        let node = &self.scene.nodes[node];
        self.by_name.get(custom_name(node)?).copied()
    }

    fn type_of(&self, node: usize) -> String {
        match self.class_of(node) {
            Some(class) => self.classes[class].ident.clone(),
            None => {
                format!("ccb::{}", stock_class(&self.scene.nodes[node].class).unwrap_or(ANY_NODE))
            }
        }
    }

    /// `role` is the key that has the derive check the class against the file.
    fn class(
        &self,
        class: &Class<'_>,
        role: Option<&str>,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        writeln!(f, "\n#[derive(RefObject, Default)]")?;
        if let Some(role) = role {
            let root = self.root.map(|root| format!(", root = {:?}", root.to_string_lossy()));
            writeln!(
                f,
                "#[ccb({role} = {:?}{})]",
                self.file.to_string_lossy(),
                root.unwrap_or_default()
            )?;
        }
        // The derive checks only the outermost file, which knows nothing of inner uses of the class.
        let checked = &class.outlets[..if role.is_some() { 1 } else { class.outlets.len() }];
        let mut is_control: BTreeMap<&str, bool> = BTreeMap::new();
        for selector in checked.iter().flat_map(|outlets| &outlets.selectors) {
            *is_control.entry(&selector.name).or_default() |=
                matches!(selector.trigger, Trigger::Control(_));
        }
        let mut methods = Names::avoiding(TAKEN_METHODS);
        let mut handlers: Vec<String> = Vec::new();
        for (name, is_control) in is_control {
            let method = methods.snake(name, "selector");
            writeln!(f, "#[ccb(selector({name:?} = {method}))]")?;
            let more =
                if is_control { ", _sender: &Object, _events: ccb::ControlEvents" } else { "" };
            handlers.push(format!("    fn {method}(&self{more}) {{}}\n"));
        }

        writeln!(f, "pub struct {} {{\n    base: {},", class.ident, class.base)?;
        let mut fields = Names::avoiding("base");
        self.members(class, &mut fields, f)?;
        properties(class, &mut fields, f)?;
        writeln!(f, "}}")?;
        if !handlers.is_empty() {
            write!(f, "\nimpl {} {{\n{}}}\n", class.ident, handlers.join("\n"))?;
        }
        Ok(())
    }

    fn members(
        &self,
        class: &Class<'_>,
        fields: &mut Names,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let files = class.outlets.iter().filter(|outlets| outlets.file.is_some());
        // Each member's type, and how many of the class's files have it.
        let mut members: BTreeMap<&str, (String, usize)> = BTreeMap::new();
        for outlets in files.clone() {
            let last_of_each: HashMap<&str, usize> =
                outlets.members.iter().map(|member| (&*member.name, member.node)).collect();
            for (name, node) in last_of_each {
                let (ty, files) = members.entry(name).or_insert((self.type_of(node), 0));
                if *ty != self.type_of(node) {
                    *ty = format!("ccb::{ANY_NODE}");
                }
                *files += 1;
            }
        }
        let all = files.count();
        for (name, (ty, files)) in members {
            let optional = if files < all { ", optional" } else { "" };
            writeln!(f, "    #[ccb(member = {name:?}{optional})]")?;
            writeln!(f, "    pub {}: Member<{ty}>,", fields.snake(name, "member"))?;
        }
        Ok(())
    }

    fn functions(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reader = if self.classes.is_empty() { "_reader" } else { "reader" };
        write!(
            f,
            "\n/// Registers the classes above.\npub fn register({reader}: &mut ccb::Reader) {{"
        )?;
        for class in &self.classes {
            write!(f, "\n    reader.register::<{}>({:?});", class.ident, class.name_in_file)?;
        }
        writeln!(f, "{}}}", if self.classes.is_empty() { "" } else { "\n" })?;

        let path = &self.scene.instances[0].file;
        let levels = path.split('/').count();
        let folder: PathBuf = match self.file.ancestors().nth(levels) {
            Some(folder) => self.root.unwrap_or(folder).into(),
            None => std::iter::repeat_n("..", levels - self.file.components().count()).collect(),
        };
        writeln!(f, "\n/// Loads the file, with a reader whose resource root is {folder:?}.")?;
        writeln!(f, "pub fn load<'pool>(\n    reader: &ccb::Reader,\n    pool: &'pool Pool,")?;
        if let Some(owner) = &self.owner {
            writeln!(f, "    owner: &{},", owner.ident)?;
        }
        writeln!(f, ") -> Result<&'pool {}, ccb::Error> {{", self.type_of(0))?;
        match self.owner {
            Some(_) => writeln!(f, "    reader.load_with_owner(pool, {path:?}, owner)\n}}"),
            None => writeln!(f, "    reader.load(pool, {path:?})\n}}"),
        }
    }
}

impl fmt::Display for Scaffold<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "use rc_core::prelude::*;")?;
        for (index, class) in self.classes.iter().enumerate() {
            self.class(class, (self.class_of(0) == Some(index)).then_some("file"), f)?;
        }
        if let Some(owner) = &self.owner {
            self.class(owner, Some("owner_of"), f)?;
        }
        let root = &self.scene.outlets[Scene::ROOT];
        if self.class_of(0).is_none() && !(root.members.is_empty() && root.selectors.is_empty()) {
            writeln!(f, "\n// The file aims names at its root, but the root is of a stock class.")?;
            writeln!(f, "// To bind them, give it a custom class in CocosBuilder.")?;
        }
        self.functions(f)
    }
}

fn properties(class: &Class<'_>, fields: &mut Names, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    const ANY_VALUE: &str = "RefCell<Option<ccb::Value>>";
    let mut properties: BTreeMap<&str, &str> = BTreeMap::new();
    for property in class.outlets.iter().flat_map(|outlets| &outlets.properties) {
        let own = match property.value {
            Value::Integer(_) => "Cell<i32>",
            Value::Float(_) => "Cell<f32>",
            Value::Check(_) => "Cell<bool>",
            Value::String(_) => "RefCell<String>",
            _ => ANY_VALUE,
        };
        let ty = properties.entry(&property.name).or_insert(own);
        *ty = if *ty == own { own } else { ANY_VALUE };
    }
    for (name, ty) in properties {
        writeln!(
            f,
            "    #[ccb(property = {name:?})]\n    pub {}: {ty},",
            fields.snake(name, "property")
        )?;
    }
    Ok(())
}

/// The name under which the reader looks for a class of the user's for this node.
fn custom_name(node: &SceneNode) -> Option<&str> {
    let controller = node.controller.as_deref().filter(|name| stock_class(name).is_none());
    controller.or(Some(&*node.class).filter(|name| stock_class(name).is_none()))
}

/// A file does not say what a custom class derives from, so this goes by its properties.
fn base_of(node: &SceneNode) -> &'static str {
    const SIGNS: &[(&str, &str)] = &[
        ("block", "CCMenuItemImage"),
        ("ccControl", "CCControlButton"),
        ("container", "CCScrollView"),
        ("fntFile", "CCLabelBMFont"),
        ("fontName", "CCLabelTTF"),
        ("displayFrame", "CCSprite"),
        ("insetLeft", "CCScale9Sprite"),
        ("emitterMode", "CCParticleSystemQuad"),
        ("vector", "CCLayerGradient"),
        ("touchEnabled", "CCLayer"),
        ("isTouchEnabled", "CCLayer"),
    ];
    let has = |name: &str| node.properties.iter().any(|property| &*property.name == name);
    let guess = || stock_class(SIGNS.iter().find(|(property, _)| has(property))?.1);
    stock_class(&node.class).or_else(guess).unwrap_or(ANY_NODE)
}

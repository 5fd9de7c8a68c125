//! One struct of a scaffold, with its handlers.

use crate::names::Names;
use crate::scaffold::Scaffold;
use rc_ccbi::Value;
use rc_ccbi::scene::{ANY_NODE, Outlets, Scene, Trigger};
use std::collections::{BTreeMap, HashMap};
use std::fmt;

/// Every handler starts with `on_`, so these hooks are all that it could hide of a node's methods.
const TAKEN_METHODS: &str = "on_enter on_ready on_exit on_cleanup on_child_added on_child_removed \
    on_leaving on_enter_transition_did_finish on_exit_transition_did_start \
    on_touch_began on_touch_moved on_touch_ended on_touch_cancelled";

pub struct Class<'a> {
    pub ident: String,
    /// Its stock class. `None` for an owner, which need not be a node.
    pub base: Option<&'static str>,
    /// The files that it is the root or the owner of.
    pub files: Vec<&'a str>,
    /// What is aimed at each of its objects.
    pub outlets: Vec<(&'a Scene, &'a Outlets)>,
}

impl Class<'_> {
    pub fn new(ident: String, base: Option<&'static str>) -> Self {
        Self { ident, base, files: Vec::new(), outlets: Vec::new() }
    }

    pub fn write(&self, scaffold: &Scaffold<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n#[derive(RefObject, Default)]")?;
        let key = if self.base.is_some() { "file" } else { "owner_of" };
        for file in &self.files {
            let path = scaffold.project.root.join(file);
            writeln!(f, "#[ccb({key} = {:?})]", path.to_string_lossy())?;
        }
        if !self.files.is_empty() {
            writeln!(f, "#[ccb(root = {:?})]", scaffold.project.root_text())?;
        }
        let handlers = self.selectors(f)?;

        let base = self.base.map_or_else(|| "Object".into(), |base| format!("ccb::{base}"));
        writeln!(f, "pub struct {} {{\n    base: {base},", self.ident)?;
        let mut fields = Names::avoiding("base");
        self.members(scaffold, &mut fields, f)?;
        self.properties(&mut fields, f)?;
        writeln!(f, "}}")?;
        if !handlers.is_empty() {
            write!(f, "\nimpl {} {{\n{}}}\n", self.ident, handlers.join("\n"))?;
        }
        Ok(())
    }

    /// Writes the attributes, and returns the methods.
    fn selectors(&self, f: &mut fmt::Formatter<'_>) -> Result<Vec<String>, fmt::Error> {
        let mut is_control: BTreeMap<&str, bool> = BTreeMap::new();
        for selector in self.outlets.iter().flat_map(|(_, outlets)| &outlets.selectors) {
            *is_control.entry(&selector.name).or_default() |=
                matches!(selector.trigger, Trigger::Control(_));
        }
        let mut methods = Names::avoiding(TAKEN_METHODS);
        let mut handlers: Vec<String> = Vec::new();
        for (name, is_control) in is_control {
            let method = methods.handler(name);
            writeln!(f, "#[ccb(selector({name:?} = {method}))]")?;
            let more =
                if is_control { ", _sender: &Object, _events: ccb::ControlEvents" } else { "" };
            handlers.push(format!("    fn {method}(&self{more}) {{}}\n"));
        }
        Ok(handlers)
    }

    fn members(
        &self,
        scaffold: &Scaffold<'_>,
        fields: &mut Names,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let files = self.outlets.iter().filter(|(_, outlets)| outlets.file.is_some());
        // Each member's type, and how many of the class's files have it.
        let mut members: BTreeMap<&str, (String, usize)> = BTreeMap::new();
        for (scene, outlets) in files.clone() {
            let last_of_each: HashMap<&str, usize> =
                outlets.members.iter().map(|member| (&*member.name, member.node)).collect();
            for (name, node) in last_of_each {
                let own = scaffold.type_of(&scene.nodes[node]);
                let (ty, files) = members.entry(name).or_insert((own.clone(), 0));
                if *ty != own {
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

    fn properties(&self, fields: &mut Names, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ANY_VALUE: &str = "RefCell<Option<ccb::Value>>";
        // Each property's type, and whether it is the class's own in any file.
        let mut properties: BTreeMap<&str, (&str, bool)> = BTreeMap::new();
        for each in self.outlets.iter().flat_map(|(_, outlets)| &outlets.properties) {
            let own = match each.property.value {
                Value::Integer(_) => "Cell<i32>",
                Value::Float(_) => "Cell<f32>",
                Value::Check(_) => "Cell<bool>",
                Value::String(_) => "RefCell<String>",
                _ => ANY_VALUE,
            };
            let (ty, is_own) = properties.entry(&each.property.name).or_insert((own, false));
            *ty = if *ty == own { own } else { ANY_VALUE };
            *is_own |= !each.is_stock;
        }
        for (name, (ty, _)) in properties.into_iter().filter(|(_, (_, is_own))| *is_own) {
            writeln!(f, "    #[ccb(property = {name:?})]")?;
            writeln!(f, "    pub {}: {ty},", fields.snake(name, "property"))?;
        }
        Ok(())
    }
}

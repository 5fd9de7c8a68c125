//! Random methods and overrides, written once as classes and once as a trait.

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

/// What every case may use. It is one line, as each part of a case is.
pub const SHARED: &str = "\
    #[allow(unused_imports)] use {rc_core::prelude::*, std::{borrow::Cow, fmt::Debug, panic::Location, slice::Iter}}; \
    #[allow(unused_macros)] macro_rules! text { () => { &str } } \
    pub trait Wide { type Out; } impl Wide for u8 { type Out = u32; } \
    #[allow(dead_code)] type Words<'w> = &'w str; \
    #[allow(dead_code)] #[deprecated] type Old = u32; \
    fn hit(version: &str, at: &Location<'_>) { println!(\"{version} {}\", at.line()) }";

/// Each type, with a value for it.
const PARAMETERS: &[(&str, &str)] = &[
    ("u32", "1"),
    ("f32", "0.5"),
    ("String", "String::new()"),
    ("&str", "\"\""),
    ("&'_ str", "\"\""),
    ("&'a str", "\"\""),
    ("&'b str", "\"\""),
    ("&'static str", "\"\""),
    ("Words", "\"\""),
    ("Words<'a>", "\"\""),
    ("text!()", "\"\""),
    ("Cow<str>", "Cow::from(\"\")"),
    ("&mut Vec<&'a str>", "&mut vec![]"),
    ("&dyn Debug", "&1"),
    ("Box<dyn Debug>", "Box::new(1)"),
    ("Box<dyn Fn(&str) -> &str + '_>", "Box::new(|it| it)"),
    ("fn(&u8) -> &u8", "|it| it"),
    ("(u8, [u8; 2])", "(1, [2, 3])"),
    ("<u8 as Wide>::Out", "1"),
    ("Old", "1"),
];
const RESULTS: &[(&str, &str)] = &[
    ("", "()"),
    ("", "()"),
    ("-> u32", "1"),
    ("-> <u8 as Wide>::Out", "1"),
    ("-> &str", "\"\""),
    ("-> &'a str", "\"\""),
    ("-> &'static str", "\"\""),
    ("-> text!()", "\"\""),
    ("-> Words", "\"\""),
    ("-> Cow<str>", "Cow::from(\"\")"),
    ("-> Option<Iter<u8>>", "None"),
    ("-> (&u8, fn(&u8) -> &u8)", "(&1, |it| it)"),
    ("-> Box<dyn Debug>", "Box::new(1)"),
    ("-> Box<dyn Debug + '_>", "Box::new(1)"),
    ("-> Result<Old, String>", "Ok(1)"),
];
const RECEIVERS: &[&str] = &["&self", "&self", "&self", "&'_ self", "&'a self", "self: &Self"];
const QUALIFIERS: &[&str] = &["unsafe", "extern \"C\"", "async", "const"];
const BOUNDS: &[&str] = &["'c: 'static,", "T,", "const N: usize,", "'unused,"];
const PATTERNS: &[&str] = &["_", "_", "_value", "value", "badName", "mut _value"];
const CONDITIONS: &[&str] = &["#[cfg(all())]", "#[cfg(any())]", "#[cfg_attr(all(), cfg(any()))]"];
const ON_PARAMETERS: &[&str] = &["#[allow(unused_variables)]", "#[expect(unused_variables)]"];
const ON_ANY: &[&str] = &[
    "#[doc = \"Text.\"]",
    "#[cfg(all())]",
    "#[rustfmt::skip]",
    "#[allow(unused)]",
    "#[allow(deprecated)]",
    "#[expect(deprecated)]",
    "#[expect(unused_variables)]",
    "#[expect(non_snake_case)]",
    "#[expect(dead_code)]",
    "#[cfg_attr(all(), expect(mismatched_lifetime_syntaxes))]",
    "#[warn(elided_lifetimes_in_paths)]",
    "#[deny(unused_variables)]",
];
const ON_DECLARATIONS: &[&str] = &["#[must_use]", "#[deprecated]", "#[cfg_attr(all(), must_use)]"];
const ON_BODIES: &[&str] = &["#[inline]", "#[inline(never)]", "#[cold]"];
const TRACKING: &[&str] =
    &["#[track_caller]", "#[cfg_attr(all(), track_caller)]", "#[cfg_attr(any(), track_caller)]"];

#[derive(Clone)]
struct Parameter {
    condition: &'static str,
    pattern: String,
    ty: (&'static str, &'static str),
}

#[derive(Clone)]
struct Method {
    attributes: String,
    tracking: &'static str,
    qualifier: &'static str,
    bound: &'static str,
    receiver: &'static str,
    parameters: Vec<Parameter>,
    result: (&'static str, &'static str),
}

pub struct Case {
    name: &'static str,
    declared: Method,
    overriding: Method,
    is_abstract: bool,
    is_called: bool,
}

fn pick<T: Copy>(random: &mut TestRng, from: &[T]) -> T {
    from[random.random_range(0..from.len())]
}

fn sometimes(random: &mut TestRng, chance: f64, from: &[&'static str]) -> &'static str {
    if random.random_bool(chance) { pick(random, from) } else { "" }
}

impl Method {
    fn random(random: &mut TestRng) -> Self {
        let parameters = (0..random.random_range(0..4)).map(|_| Parameter {
            condition: sometimes(random, 0.15, CONDITIONS),
            pattern: "_".into(),
            ty: pick(random, PARAMETERS),
        });
        Self {
            parameters: parameters.collect(),
            attributes: String::new(),
            tracking: sometimes(random, 0.2, TRACKING),
            qualifier: sometimes(random, 0.12, QUALIFIERS),
            bound: sometimes(random, 0.06, BOUNDS),
            receiver: pick(random, RECEIVERS),
            result: pick(random, RESULTS),
        }
    }

    /// Changes one part of the signature, or none.
    fn vary(&mut self, random: &mut TestRng) {
        match (random.random_range(0..12), self.parameters.first_mut()) {
            (0 | 1, Some(first)) => first.ty = pick(random, PARAMETERS),
            (2, Some(first)) if first.ty.1 == "\"\"" => first.ty = pick(random, &PARAMETERS[3..11]),
            (3, _) => self.result = pick(random, RESULTS),
            (4, _) if self.result.1 == "\"\"" => self.result = pick(random, &RESULTS[4..9]),
            (5, _) => self.receiver = pick(random, RECEIVERS),
            (6, _) => self.tracking = sometimes(random, 0.5, TRACKING),
            _ => {}
        }
    }

    /// Adds what only a method with a body can have.
    fn dress(&mut self, random: &mut TestRng) {
        self.attributes += sometimes(random, 0.2, ON_BODIES);
        for (at, parameter) in self.parameters.iter_mut().enumerate() {
            let (attribute, pattern) =
                (sometimes(random, 0.1, ON_PARAMETERS), pick(random, PATTERNS));
            let number = if pattern == "_" { String::new() } else { at.to_string() };
            parameter.pattern = format!("{attribute} {pattern}{number}");
        }
    }

    fn text(&self, name: &str, version: Option<&str>) -> String {
        let Self { attributes, tracking, qualifier, bound, receiver, result, .. } = self;
        let parameter = |it: &Parameter| format!(", {} {}: {}", it.condition, it.pattern, it.ty.0);
        let parameters: String = self.parameters.iter().map(parameter).collect();
        let types = format!("({receiver}{parameters}) {}", result.0);
        let lifetimes: String = ["'a", "'b"]
            .iter()
            .filter(|it| types.contains(*it))
            .map(|it| format!("{it}, "))
            .collect();
        let body = version.map_or(";".into(), |version| {
            format!("{{ hit({version:?}, Location::caller()); {} }}", result.1)
        });
        format!("{attributes} {tracking} {qualifier} fn {name}<{lifetimes}{bound}>{types} {body}")
    }
}

impl Case {
    /// The lines of a case: its head, the declaration, the override, and the calls.
    pub const LINES: usize = 4;

    pub fn random(random: &mut TestRng) -> Self {
        let mut declared = Method::random(random);
        let mut overriding = declared.clone();
        overriding.vary(random);
        overriding.dress(random);
        overriding.attributes += sometimes(random, 0.3, ON_ANY);
        let is_abstract = random.random_bool(0.2);
        if !is_abstract {
            declared.dress(random);
        }
        declared.attributes += sometimes(random, 0.4, ON_ANY);
        declared.attributes += sometimes(random, 0.2, ON_DECLARATIONS);
        let is_called = random.random_bool(0.85);
        let name = pick(random, &["hurt", "hurt", "onHurt", "r#type"]);
        Self { name, declared, overriding, is_abstract, is_called }
    }

    /// The case as the module `case{number}`, which has a function `run`.
    pub fn text(&self, number: usize, as_classes: bool) -> String {
        let Self { name, declared, overriding, is_abstract, is_called } = self;
        let arguments =
            declared.parameters.iter().map(|it| format!("{} {}, ", it.condition, it.ty.1));
        let call = format!("unit.{name}({})", String::from_iter(arguments));
        let call = match (is_called, declared.qualifier) {
            (false, _) => "_ = unit".into(),
            (true, "unsafe") => format!("unsafe {{ {call} }}"),
            (true, _) => call,
        };
        let declaration = declared.text(name, (!is_abstract).then_some("base"));
        let overriding = overriding.text(name, Some("override"));
        let lines = if as_classes {
            let base = if *is_abstract { "" } else { "on(&Retained::new(Unit::default()));" };
            [
                "#[derive(RefObject, Default)] struct Unit { base: Object } \
                 #[derive(RefObject, Default)] #[repr(C)] struct Boss { _first: u64, base: Unit }"
                    .into(),
                format!("#[methods] impl Unit {{ #[rc(virtual)] {declaration} }}"),
                format!("#[methods] impl Boss {{ #[rc(override)] {overriding} }}"),
                format!(
                    "fn on(unit: &Unit) {{ {call}; }} pub fn run() {{ {base} on(&Retained::new(Boss::default())) }}"
                ),
            ]
        } else {
            let (head, base) =
                if *is_abstract { ("", "") } else { ("impl Unit for u8 {}", "on(&0_u8);") };
            [
                format!("struct Boss; {head}"),
                format!("trait Unit {{ {declaration} }}"),
                format!("impl Unit for Boss {{ {overriding} }}"),
                format!("fn on(unit: &dyn Unit) {{ {call}; }} pub fn run() {{ {base} on(&Boss) }}"),
            ]
        };
        format!("mod case{number} {{ use crate::*; {} }}\n", lines.join("\n"))
    }
}

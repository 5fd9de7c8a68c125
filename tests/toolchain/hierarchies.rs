//! Virtual methods against C++, on seeded random hierarchies, and across crates.

use crate::scratch;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::fmt::Write;
use support::scratch::Expect;

const HIERARCHIES: usize = 36;

struct Class {
    name: String,
    base: Option<usize>,
    /// Decides where the base lies in the class.
    padding: usize,
    versions: Vec<Version>,
    /// The methods that it has, with the nearest version's being abstract or not.
    known: Vec<(usize, bool)>,
}

struct Version {
    method: usize,
    is_override: bool,
    /// `None` if it is abstract.
    calls: Option<Vec<Call>>,
}

/// A version calls only lower methods, or its own through `super`, so that every call ends.
enum Call {
    Virtual(usize),
    Super(usize),
}

/// A tree of classes. `wide` is how many methods the first declares beyond the usual few.
fn hierarchy(label: usize, wide: usize, random: &mut TestRng) -> Vec<Class> {
    let (mut classes, mut methods): (Vec<Class>, usize) = (Vec::new(), 0);
    for at in 0..random.random_range(2..10_usize) {
        let base = (at > 0).then(|| at - 1 - usize::from(at > 1 && random.random_bool(0.25)));
        let inherited = base.map_or(Vec::new(), |base| classes[base].known.clone());
        let mut known = inherited.clone();
        let added = if at == 0 { 2 + wide } else { random.random_range(0..3) };
        known.extend((methods..methods + added).map(|method| (method, false)));
        methods += added;

        let is_gap = at > 0 && added == 0 && random.random_bool(0.5);
        let mut versions = Vec::new();
        for index in 0..known.len() {
            let ((method, was_abstract), is_override) = (known[index], index < inherited.len());
            let chance = if was_abstract { 0.8 } else { 3.0 / (3 + known.len()) as f64 };
            if is_gap || (is_override && !random.random_bool(chance)) {
                continue;
            }
            known[index].1 = !is_override && wide == 0 && random.random_bool(0.15);
            let mut calls = Vec::new();
            for _ in 0..random.random_range(0..3) {
                let other = random.random_range(0..=index);
                match inherited.get(other) {
                    Some(&(other, false)) if random.random_bool(0.4) => {
                        calls.push(Call::Super(other))
                    }
                    _ if other < index => calls.push(Call::Virtual(known[other].0)),
                    _ => {}
                }
            }
            if is_override && !was_abstract && random.random_bool(0.6) {
                calls.push(Call::Super(method));
            }
            versions.push(Version {
                method,
                is_override,
                calls: (!known[index].1).then_some(calls),
            });
        }
        let (name, padding) = (format!("H{label}C{at}"), random.random_range(0..4));
        classes.push(Class { name, base, padding, versions, known });
    }
    classes
}

/// Writes the classes, and statements that call each method of each through each of its bases.
fn write_both(
    classes: &[Class],
    rust: &mut [String; 2],
    cpp: &mut [String; 2],
) -> std::fmt::Result {
    for (at, Class { name, base, padding, versions, known }) in classes.iter().enumerate() {
        let base = base.map_or("Object", |base| &classes[base].name);
        writeln!(
            rust[0],
            "#[derive(RefObject)] #[repr(C)] struct {name} {{ pad: [u64; {padding}], base: {base}, id: u32 }}
             impl Default for {name} {{
                 fn default() -> Self {{ Self {{ pad: [0; _], base: {base}::default(), id: {at} }} }}
             }}"
        )?;
        writeln!(cpp[0], "struct {name} : {base} {{ unsigned id = {at};")?;
        if !versions.is_empty() {
            writeln!(rust[0], "#[methods] impl {name} {{")?;
            for version in versions {
                write_version(version, base, &mut rust[0], &mut cpp[0])?;
            }
            rust[0] += "}\n";
        }
        cpp[0] += "};\n";

        if known.iter().any(|&(_, is_abstract)| is_abstract) {
            continue;
        }
        for view in std::iter::successors(Some(&classes[at]), |it| Some(&classes[it.base?])) {
            let through = &view.name;
            writeln!(
                rust[1],
                "{{ let it = Retained::new({name}::default()); let it: &{through} = &it;"
            )?;
            writeln!(cpp[1], "{{ {name} whole; {through} &it = whole;")?;
            // Of a wide class, a spread of methods is enough.
            for (method, _) in view.known.iter().rev().step_by(1 + view.known.len() / 24) {
                writeln!(rust[1], r#"println!("{name} as {through}: {{}}", it.m{method}(1));"#)?;
                writeln!(cpp[1], r#"printf("{name} as {through}: %u\n", it.m{method}(1));"#)?;
            }
            rust[1] += "}\n";
            cpp[1] += "}\n";
        }
    }
    Ok(())
}

fn write_version(
    version: &Version,
    base: &str,
    rust: &mut String,
    cpp: &mut String,
) -> std::fmt::Result {
    let (method, key) = (version.method, if version.is_override { "override" } else { "virtual" });
    write!(rust, "#[rc({key})] fn m{method}(&self, x: u32) -> u32")?;
    write!(cpp, "virtual unsigned m{method}(unsigned x)")?;
    let Some(calls) = &version.calls else {
        *rust += ";\n";
        return writeln!(cpp, " = 0;");
    };
    write!(rust, r#"{{ print!("{{}}.{method}({{x}}) ", self.id);"#)?;
    write!(cpp, r#"{{ printf("%u.{method}(%u) ", id, x);"#)?;
    for call in calls {
        let (in_rust, in_cpp) = match call {
            Call::Virtual(other) => (format!("self.m{other}"), format!("m{other}")),
            Call::Super(other) => (format!("super.m{other}"), format!("{base}::m{other}")),
        };
        write!(rust, "let x = {in_rust}(x + 1);")?;
        write!(cpp, "x = {in_cpp}(x + 1);")?;
    }
    *rust += "(x * 3 + self.id) % 1000 }\n";
    writeln!(cpp, "return (x * 3 + id) % 1000; }}")
}

#[test]
#[ignore = "needs c++"]
fn random_hierarchies_make_the_same_calls_as_in_cpp() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[11; 32]);
    let (mut rust, mut cpp) = Default::default();
    for label in 0..HIERARCHIES {
        // The first two fill each size of table that lies outside the class.
        let wide = [40, 140].get(label).copied().unwrap_or(0);
        write_both(&hierarchy(label, wide, &mut random), &mut rust, &mut cpp).unwrap();
    }
    let folder = scratch("hierarchies");
    let ([classes, main], [cpp_classes, cpp_main]) = (rust, cpp);
    folder.manifest("rc-core", "", "").write(
        "src/main.rs",
        format!("#![allow(dead_code)]\nuse rc_core::prelude::*;\n{classes}fn main() {{\n{main}}}"),
    );
    folder.write(
        "main.cpp",
        format!("#include <cstdio>\nstruct Object {{}};\n{cpp_classes}int main() {{\n{cpp_main}}}"),
    );
    folder.command("c++").args(["-std=c++11", "main.cpp", "-o", "peer"]).succeeds();
    let expected = folder.command(folder.0.join("peer")).succeeds();
    let found = folder.cargo("run").succeeds();
    assert!(expected.lines().count() > 50 * HIERARCHIES, "{}", expected.lines().count());
    for (found, expected) in found.lines().zip(expected.lines()) {
        assert_eq!(found, expected);
    }
    assert_eq!(found.len(), expected.len());
}

/// The optimised build also shows that an abstract class's unused `create` is no error there.
#[test]
#[ignore = "slow: runs cargo"]
fn a_hierarchy_spans_two_crates() {
    scratch("virtual_engine").manifest("rc-core", "", "").write(
        "src/lib.rs",
        r#"use rc_core::prelude::*;
        #[derive(RefObject, Default)] pub struct Unit { base: Node }
        #[methods] impl Unit {
            #[rc(virtual)] pub fn damage(&self) -> u32 { 1 }
            #[rc(virtual)] pub fn armour(&self) -> u32 { 5 }
            #[rc(virtual)] fn cry(&self) -> &str;
            pub fn report(&self) -> String { format!("{} {} {}", self.damage(), self.armour(), self.cry()) }
        }
        #[derive(RefObject, Default)] pub struct Monster { base: Unit }
        #[methods] impl Monster { #[rc(override)] fn damage(&self) -> u32 { super.damage() + 10 } }"#,
    );
    let game = scratch("virtual_game");
    game.manifest("rc-core", "", r#"virtual_engine = { path = "../virtual_engine" }"#).write(
        "src/main.rs",
        r#"use rc_core::prelude::*;
        #[derive(RefObject, Default)] struct Boss { base: virtual_engine::Monster }
        #[methods] impl Boss {
            #[rc(override)] fn damage(&self) -> u32 { super.damage() + 100 }
            #[rc(override)] fn cry(&self) -> &str { "roar" }
        }
        fn main() { autoreleasepool(|pool| println!("{}", Boss::create(pool).report())); }"#,
    );
    let optimised = "run --config profile.dev.package.virtual_engine.opt-level=3 \
                     --config profile.dev.package.rc-core.opt-level=3 --config profile.dev.incremental=false";
    for arguments in ["run", optimised] {
        assert_eq!(game.cargo(arguments).succeeds(), "111 5 roar\n");
    }
}

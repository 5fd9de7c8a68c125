//! Reads the crate's own source, to find the methods in a class's ordinary `impl`s.
//!
//! A derive is given only its struct. This reading serves checks alone, and nothing that is unsafe rests
//! on it. Wherever it cannot be sure, it finds nothing, so that it raises no false alarm.
//!
//! | File | Job |
//! |---|---|
//! | `tokens.rs` | splits a file into tokens |
//! | `attributes.rs` | what an item's attributes mean for this reading |
//! | `read.rs` | notes each module's names and `impl`s, and follows `mod` to other files |
//! | `methods.rs` | the methods of one `impl` |
//! | `scopes.rs` | those notes, and which struct a path leads to |

mod attributes;
mod methods;
mod read;
mod scopes;
mod tokens;

pub use methods::Method;

use scopes::Position;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::LazyLock;
use syn::Ident;

#[derive(Default)]
struct Crate {
    files: BTreeSet<PathBuf>,
    methods: HashMap<Position, Vec<Method>>,
}

/// A compiler's process serves one crate, whose root file is among its arguments. An editor's lasts while
/// files change, and has no such argument, so it reads nothing.
static CRATE: LazyLock<Crate> = LazyLock::new(|| {
    let mut arguments = std::env::args_os().map(PathBuf::from);
    let root = arguments.find(|it| it.extension().is_some_and(|it| it == "rs") && it.is_file());
    let Some((scopes, files)) = root.as_deref().map(read::whole_crate) else {
        return Crate::default();
    };
    Crate { files, methods: scopes.methods_by_struct() }
});

/// The files of the crate's modules, whatever their `cfg`.
pub fn files() -> &'static BTreeSet<PathBuf> {
    &CRATE.files
}

/// The methods in the ordinary `impl`s of the struct that is declared with the token `name`.
pub fn plain_methods(name: &Ident) -> &'static [Method] {
    let span = name.span().unwrap();
    let Some(file) = span.local_file().and_then(|file| file.canonicalize().ok()) else {
        return &[];
    };
    let position = Position { file, line: span.line(), column: span.column() };
    CRATE.methods.get(&position).map_or(&[], Vec::as_slice)
}

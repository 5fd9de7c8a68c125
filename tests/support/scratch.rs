//! Crates and programs that a test builds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The root of the checkout.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A folder under the target directory. Those with one parent share their build products.
pub struct Scratch(pub PathBuf);

impl Scratch {
    /// An empty folder in `parent`, which is the test's `CARGO_TARGET_TMPDIR`.
    pub fn new(parent: &str, name: &str) -> Self {
        let folder = Path::new(parent).join(name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).expect("a scratch folder");
        Self(folder)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().expect("a folder")).expect("a scratch folder");
        fs::write(path, contents).expect("a scratch file");
        self
    }

    /// Makes this a crate that depends on rc-core as `alias`. `keys` go in that dependency.
    pub fn manifest(&self, alias: &str, keys: &str, more: &str) -> &Self {
        let name = self.0.file_name().expect("a name");
        let rc_core = Path::new(ROOT).join("rc-core");
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = \"2024\"\n[workspace]\n[dependencies]\n\
             {alias} = {{ package = \"rc-core\", path = {rc_core:?}{keys} }}\n{more}"
        );
        let lock = fs::read(Path::new(ROOT).join("Cargo.lock")).expect("the lock file");
        self.write("Cargo.toml", manifest).write("Cargo.lock", lock)
    }

    /// Where [`cargo`](Self::cargo) puts what it builds.
    pub fn products(&self) -> PathBuf {
        self.0.with_file_name("target").join("debug")
    }

    /// A command that runs in this folder.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_remove("RUST_BACKTRACE");
        command
    }

    /// Cargo, in this folder, with `arguments` split at spaces.
    pub fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = self.command(env!("CARGO"));
        cargo.env("CARGO_TARGET_DIR", self.0.with_file_name("target"));
        cargo.arg("--quiet").args(arguments.split(' '));
        cargo
    }
}

/// Running a command whose outcome is known.
pub trait Expect {
    /// Its standard output.
    fn succeeds(&mut self) -> String;
    /// Its standard error.
    fn fails(&mut self) -> String;
}

impl Expect for Command {
    #[track_caller]
    fn succeeds(&mut self) -> String {
        run(self, true).0
    }

    #[track_caller]
    fn fails(&mut self) -> String {
        run(self, false).1
    }
}

#[track_caller]
fn run(command: &mut Command, should_succeed: bool) -> (String, String) {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into());
    assert_eq!(output.status.success(), should_succeed, "{command:?}\n{out}\n{err}");
    (out, err)
}

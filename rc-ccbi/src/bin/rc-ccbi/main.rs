//! The `rc-ccbi` command.

#![forbid(unsafe_code)]

mod class;
mod json;
mod names;
mod project;
mod scaffold;
mod show;

use clap::Parser;
use project::Project;
use rc_ccbi::Document;
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Looks inside CocosBuilder's published .ccbi files.
#[derive(Parser)]
#[command(name = "rc-ccbi", version)]
enum Command {
    /// Prints a file's tree, with its members, selectors and timelines.
    Show {
        /// Print JSON, for a program.
        #[arg(long)]
        json: bool,
        /// The .ccbi file.
        file: PathBuf,
    },
    /// Prints the Rust classes, attributes and empty handlers for a file or a whole project.
    ///
    /// Run it in your crate's folder: the paths in its output are the ones that you give here.
    Scaffold {
        /// The folder that sub-files are relative to [default: the nearest one that has them all].
        #[arg(long, value_name = "FOLDER")]
        root: Option<PathBuf>,
        /// A .ccbi file, or a folder: every .ccbi file below it goes into one module.
        path: PathBuf,
    },
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("rc-ccbi: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<(), Box<dyn Error>> {
    let text = match command {
        Command::Show { json: true, file } => json::document(&read(&file)?),
        Command::Show { json: false, file } => show::Tree(&read(&file)?).to_string(),
        Command::Scaffold { root, path } => {
            let open = if path.is_dir() { Project::of_folder } else { Project::of_file };
            let project = open(&path, root.as_deref())?;
            project.failures.iter().for_each(|error| eprintln!("rc-ccbi: left out {error}"));
            if project.scenes.is_empty() {
                return Err(format!("{path:?} has no .ccbi file that can be read").into());
            }
            scaffold::Scaffold::new(&project).to_string()
        }
    };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn read(file: &Path) -> Result<Document, String> {
    let bytes = rc_ccbi::scene::read_file(file)
        .map_err(|error| format!("{file:?}: cannot read the file: {error}"))?;
    Document::read(&bytes).map_err(|error| format!("{file:?}: {error}"))
}

fn target_name(target: rc_ccbi::Target) -> &'static str {
    match target {
        rc_ccbi::Target::Root => "root",
        rc_ccbi::Target::Owner => "owner",
    }
}

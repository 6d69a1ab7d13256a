//! Writes each thing on a tape to a file of its own.

use std::path::{Path, PathBuf};

use anyhow::Result;
use zeddy_basic::listing::Dialect;
use zeddy_session::{SaveFolder, Stored, file_name_for, file_stem};
use zeddy_tape::{Computer, Format, Program, Tape};

use super::{ConvertArgs, not_written};
use crate::commands::list::warn_of_losses;
use crate::desktop;
use crate::messages::tell;

impl ConvertArgs {
    pub(super) fn write_folder(&self, tape: &Tape) -> Result<()> {
        let disk = desktop::disk();
        let mut folder = SaveFolder::read(&disk, self.output());
        for program in tape.programs() {
            let name = file_name_for(program);
            let stored = match self.to.and_then(|it| listing_for(program, it)) {
                Some((dialect, extension)) => {
                    let name = name.with_extension(extension);
                    let tape = Tape::of_programs([program.clone()]);
                    warn_of_losses(&name, program, dialect);
                    add_tape(&mut folder, &name, Format::Listing(dialect), &tape)?
                }
                None => add(&mut folder, &name, program.image())?,
            };
            tell_of(&stored, "");
        }
        for tape in tape.loaders() {
            let (name, what) = match tape.programs().next() {
                Some(loader) => {
                    let what = format!("\"{}\" and the data after it", loader.title());
                    (file_name_for(loader), what)
                }
                None => {
                    let input = self.inputs()[0].file_stem().unwrap_or_default();
                    let name = PathBuf::from(file_stem(&input.to_string_lossy()));
                    (name, "data that is no program".to_owned())
                }
            };
            let stored = add_tape(&mut folder, &name.with_extension("tzx"), Format::Tzx, &tape)?;
            let what = format!(", which has {what}, such as a custom loader reads");
            tell_of(&stored, &what);
        }
        self.mention_other_sound(tape);
        Ok(())
    }
}

/// The dialect and extension of a program's listing, if it can have one.
fn listing_for(program: &Program, wanted: Dialect) -> Option<(Dialect, &'static str)> {
    match (program.computer(), wanted) {
        (Computer::Zx80, Dialect::B80) => Some((wanted, "b80")),
        (Computer::Lambda, _) | (_, Dialect::B80) => None,
        (_, Dialect::B81) => Some((wanted, "b81")),
        _ => Some((wanted, "bas")),
    }
}

fn add_tape(folder: &mut SaveFolder, name: &Path, format: Format, tape: &Tape) -> Result<Stored> {
    let contents = desktop::encode(format, tape);
    let contents = contents.map_err(|error| not_written(&folder.path().join(name), error))?;
    add(folder, name, &contents)
}

pub(super) fn add(folder: &mut SaveFolder, name: &Path, contents: &[u8]) -> Result<Stored> {
    let stored = folder.add_once(name, contents);
    stored.map_err(|error| not_written(&folder.path().join(name), error))
}

fn tell_of(stored: &Stored, what: &str) {
    match stored {
        Stored::New(path) => tell(format_args!("wrote {}{what}", path.display())),
        Stored::AlreadyThere(path) => tell(format_args!("{} is there already", path.display())),
    }
}

//! Stores what survives of damaged programs, only ever under a name that says so.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use zeddy_basic::listing;
use zeddy_session::{SaveFolder, Stored, file_stem};
use zeddy_tape::{Damage, Format, Tape, is_named_damaged};

use super::{ConvertArgs, Target, folder, not_written};
use crate::desktop;
use crate::messages::tell_of;

const MOST_FAILURES_TOLD: usize = 10;

impl ConvertArgs {
    /// Stores what survives of each, and then fails, unless that is what OUT asks for.
    pub(super) fn report_damage(&self, target: Target, tape: &Tape) -> Result<()> {
        let disk = desktop::disk();
        let mut folder = match (target, tape.entries(), tape.damage()) {
            (_, _, []) => return Ok(()),
            (Target::File(format), [], [damage]) if is_named_damaged(self.output()) => {
                return self.write_salvage(format, damage);
            }
            (Target::File(_), ..) => SaveFolder::read(&disk, &self.output().with_file_name("")),
            (Target::Folder, ..) => SaveFolder::read(&disk, self.output()),
        };
        let mut failures = Vec::new();
        for damage in tape.damage() {
            let name = self.salvage_name(target, damage);
            let (Stored::New(path) | Stored::AlreadyThere(path)) =
                folder::add(&mut folder, &name, &damage.file_contents())?;
            // With whole programs on the tape too, the description has been given as a warning.
            let subject = damage.subject();
            let what = match tape.entries() {
                [] => damage.description.clone(),
                _ => format!("{subject} is damaged, and only part of it survives"),
            };
            failures.push(format!("{what}; that much is in {}", path.display()));
        }
        let last = failures.pop().unwrap_or_default();
        if let count @ 2.. = failures.len().saturating_sub(MOST_FAILURES_TOLD) {
            failures.truncate(MOST_FAILURES_TOLD);
            failures.push(format!("and {count} more like these"));
        }
        for failure in failures {
            tell_of(&self.input(), failure);
        }
        bail!("{}: {last}", self.input().display())
    }

    /// With no whole program on the tape, its damage is told as the failure, and not as a warning.
    pub(super) fn warn_of_all_but_damage(&self, tape: &Tape) {
        let damage: HashSet<&String> = tape.damage().iter().map(|it| &it.description).collect();
        let others = tape.warnings().iter().filter(|it| !damage.contains(it));
        others.for_each(|warning| self.warn(warning));
    }

    fn salvage_name(&self, target: Target, damage: &Damage) -> PathBuf {
        let mut name: PathBuf = match target {
            Target::File(_) => self.output().file_name().unwrap_or_default().into(),
            Target::Folder => file_stem(&damage.title).into(),
        };
        if is_named_damaged(&name) {
            name.set_extension("");
        }
        let extension = Format::image_extension(&damage.salvage);
        name.with_extension(format!("damaged.{extension}"))
    }

    fn write_salvage(&self, format: Format, damage: &Damage) -> Result<()> {
        // This comes first for every format, as it fails if the format cannot hold the program.
        let plain = desktop::encode(format, &Tape::of_programs([damage.salvage.clone()]));
        let plain = plain.map_err(|error| not_written(self.output(), error))?;
        let contents = match format {
            Format::P | Format::O => damage.file_contents(),
            Format::Listing(dialect) => {
                let text = listing::write_with_state(damage.salvage.memory(), dialect);
                damage.marked(&text).into()
            }
            _ => plain,
        };
        self.write_output(&|file| file.write_all(&contents))?;
        self.warn(&damage.description);
        Ok(())
    }
}

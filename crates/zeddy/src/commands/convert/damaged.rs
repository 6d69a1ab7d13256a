//! Stores what survives of damaged programs, only ever under a name that says so.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use zeddy_basic::listing;
use zeddy_session::{SaveFolder, Stored, file_stem};
use zeddy_tape::{Damage, Format, Tape, is_named_damaged};

use super::{ConvertArgs, Target, cannot_write, folder};
use crate::messages::{plainly, tell, tell_of_backup};

const MOST_FAILURES_TOLD: usize = 10;

impl ConvertArgs {
    /// Stores what survives of each, and then fails, unless that is what OUT asks for.
    pub(super) fn report_damage(&self, target: Target, tape: &Tape) -> Result<()> {
        let disk = crate::desktop::disk();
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
            let what = match tape.entries() {
                [] => damage.description.clone(),
                _ => format!(
                    "{} is damaged, and only part of it survives",
                    damage.subject()
                ),
            };
            failures.push(format!("{what}; that much is in {}", path.display()));
        }
        let last = failures.pop().unwrap_or_default();
        if let count @ 2.. = failures.len().saturating_sub(MOST_FAILURES_TOLD) {
            failures.splice(
                MOST_FAILURES_TOLD..,
                [format!("and {count} more like these")],
            );
        }
        for failure in failures {
            tell(format_args!("{}: {failure}", self.input().display()));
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
        name.with_extension(format!(
            "damaged.{}",
            Format::image_extension(&damage.salvage)
        ))
    }

    fn write_salvage(&self, format: Format, damage: &Damage) -> Result<()> {
        let (mut contents, tape) = (Vec::new(), Tape::of_programs([damage.salvage.clone()]));
        let written = format
            .write_with_advice(&tape, &mut contents, crate::desktop::TAPE_ADVICE)
            .and_then(|()| {
                match format {
                    Format::P | Format::O => contents = damage.file_contents(),
                    Format::Listing(dialect) => {
                        let text = listing::write_with_state(damage.salvage.memory(), dialect);
                        contents = damage.marked(&text).into();
                    }
                    _ => {}
                }
                crate::desktop::files().write_with_backup(self.output(), &contents)
            });
        let backup = written
            .map_err(plainly)
            .with_context(|| cannot_write(self.output()))?;
        tell_of_backup(self.output(), backup);
        self.warn(&damage.description);
        Ok(())
    }
}

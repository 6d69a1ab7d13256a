//! `zeddy convert`.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use zeddy_basic::listing::Dialect;
use zeddy_machine::Ram;
use zeddy_monitor::{Hardware, replaced_files};
use zeddy_tape::{Damage, Format, Program, SaveFolder, Stored, Tape, file_name_for};

use crate::flags::{self, OpenArgs};
use crate::messages::{plainly, tell, tell_of_backup};

const EXAMPLES: &str = "\
Examples:
  zeddy convert game.bas game.p --autostart 10
  zeddy convert game.p game.wav          to play to a real ZX81
  zeddy convert side-a.wav side-a.tzx    every program, in one file
  zeddy convert side-a.wav programs/     every program, in a file each
  zeddy convert one.wav two.wav game.p   a whole program from two damaged copies";

const MOST_FAILURES_TOLD: usize = 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ConvertArgs {
    /// A tape, recording or listing, or - for standard input. Several are read as one tape
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,
    /// The file to write (.p, .81, .p81, .o, .tzx, .wav, .bas, .txt, .b81 or .b80), or a folder
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Make the program start itself at this line
    #[arg(long, value_name = "LINE")]
    autostart: Option<u16>,
    /// Give a listing the screen that suits this RAM [default: one that loads on any]
    #[arg(long, ignore_case = true, value_parser = flags::one_of(Ram::ALL))]
    ram: Option<Ram>,
    #[command(flatten)]
    open: OpenArgs,
    /// The dialect in which to write a listing [default: b81 for .b81, or unicode]
    #[arg(long, value_name = "DIALECT", ignore_case = true, value_parser = flags::dialect_parser())]
    to: Option<Dialect>,
}

enum Target {
    File(Format),
    Folder,
}

pub(crate) fn run(mut args: ConvertArgs) -> Result<()> {
    let target = args
        .target()
        .with_context(|| args.output.display().to_string())?;
    args.open.will_autostart = args.autostart.is_some();
    let inputs: Vec<&Path> = args.inputs.iter().map(PathBuf::as_path).collect();
    let holds_one = matches!(target, Target::File(format) if format.holds_one_program());
    let mut tape = args.open.open_together(&inputs, !holds_one)?;
    if args.ram.is_some() {
        let mut hardware = Hardware::default();
        hardware.ram = args.ram;
        tape = hardware.fit_listing(&tape);
    }
    if holds_one {
        args.refuse_forgotten_output(&tape)?;
    }
    let in_input = || args.input().display().to_string();

    let can_copy_signal = matches!(target, Target::File(format) if format.holds_any_signal());
    if tape.entries().is_empty() && tape.damage().is_empty() && !can_copy_signal {
        tape.first_program().with_context(in_input)?;
    }
    if !tape.entries().is_empty() || tape.damage().is_empty() {
        flags::warn(&args.input(), &tape);
        args.write(
            &target,
            &started(&tape, args.autostart).with_context(in_input)?,
        )?;
    }
    args.report_damage(&target, &tape)
}

fn started(tape: &Tape, autostart: Option<u16>) -> Result<Tape> {
    let Some(line) = autostart else {
        return Ok(tape.clone());
    };
    let program = tape.first_program()?;
    anyhow::ensure!(
        !program.memory().is_zx80(),
        "a ZX80 program cannot start itself"
    );
    program.check_is_zx81()?;
    let program = program.starting_at(line);
    Ok(tape.with_first_program(
        program.with_context(|| format!("the program has no line {line} or later to start at"))?,
    ))
}

impl ConvertArgs {
    /// What messages call the input.
    fn input(&self) -> PathBuf {
        let names: Vec<_> = self.inputs.iter().map(|it| it.to_string_lossy()).collect();
        names.join(" and ").into()
    }

    fn target(&self) -> Result<Target> {
        if self.output.is_dir() || self.output.to_string_lossy().ends_with(path::is_separator) {
            return Ok(Target::Folder);
        }
        let format = match Format::for_writing(&self.output)? {
            Format::Listing(named)
                if Format::of_path(&self.inputs[0])
                    .is_some_and(|input| matches!(input, Format::Listing(_))) =>
            {
                Format::Listing(self.to.unwrap_or(named))
            }
            // When no listing is read, --dialect can only be meant for the one that is written.
            Format::Listing(named) => {
                Format::Listing(self.to.or(self.open.dialect).unwrap_or(named))
            }
            format => format,
        };
        let is_input = fs::canonicalize(&self.output).is_ok_and(|output| {
            self.inputs
                .iter()
                .flat_map(fs::canonicalize)
                .any(|input| input == output)
        });
        ensure!(
            !is_input || format == Format::P,
            "this is the file being read, and writing over it could lose part of it"
        );
        Ok(Target::File(format))
    }

    /// In `zeddy convert *.p`, the last of the user's programs would be taken for OUT.
    fn refuse_forgotten_output(&self, tape: &Tape) -> Result<()> {
        let is_copy_of = |first: &Program, other: &Program| {
            let [ours, theirs] = [first, other].map(Program::memory);
            first.has_own_name() && other.has_own_name() && first.name() == other.name()
                || ours.program_area() == theirs.program_area()
                    && ours.variable_area() == theirs.variable_area()
        };
        let mut programs = tape.programs();
        let first = programs.next();
        let are_different = first.is_some_and(|first| programs.any(|it| !is_copy_of(first, it)));
        ensure!(
            !(self.inputs.len() > 1 && are_different && self.output.is_file()),
            "{}: it was not replaced, as it holds one program and the inputs are several different \
             ones. If OUT was forgotten, add a folder or a .tzx; else choose one with --program",
            self.output.display()
        );
        Ok(())
    }

    fn write(&self, target: &Target, tape: &Tape) -> Result<()> {
        let keeps_signal = match *target {
            Target::File(format) => {
                let saved = format.save_with_backup(tape, &self.output, &replaced_files());
                let backup = saved.map_err(plainly);
                let backup = backup.with_context(|| cannot_write(&self.output))?;
                tell_of_backup(&self.output, backup);
                if let (Format::Listing(dialect), Ok(program)) = (format, tape.first_program()) {
                    super::list::warn_of_losses(&self.input(), program, dialect);
                }
                if format.holds_one_program() {
                    flags::mention_other_programs(&self.input(), tape);
                }
                format.holds_any_signal()
            }
            Target::Folder => {
                let mut folder = SaveFolder::read(&self.output);
                for program in tape.programs() {
                    let stored = folder.add_once(&file_name_for(program), program.image());
                    let stored = stored.map_err(plainly);
                    match stored.with_context(|| cannot_write(&self.output))? {
                        Stored::New(path) => tell(format_args!("wrote {}", path.display())),
                        Stored::AlreadyThere(path) => {
                            tell(format_args!("{} is there already", path.display()))
                        }
                    }
                }
                false
            }
        };
        // In a recording, another signal is more likely to be speech or buzz than a loader's data.
        if !keeps_signal && tape.format() == Some(Format::Tzx) && !tape.other_signals().is_empty() {
            tell(format_args!(
                "{}: warning: the data for its custom loader is left out; .tzx and .wav keep it",
                self.input().display()
            ));
        }
        Ok(())
    }

    /// Stores what survives of each damaged program under a name that says so, and then fails.
    fn report_damage(&self, target: &Target, tape: &Tape) -> Result<()> {
        let has_good_copy = |damage: &&Damage| {
            tape.programs().any(|program| {
                program.title() == damage.title && program.image().len() == damage.size
            })
        };
        if tape.damage().is_empty() {
            return Ok(());
        }
        let mut folder = SaveFolder::read(&match target {
            Target::File(_) => self.output.with_file_name(""),
            Target::Folder => self.output.clone(),
        });
        let mut failures = Vec::new();
        for damage in tape.damage().iter().filter(|damage| !has_good_copy(damage)) {
            let stored = self
                .store_salvage(target, damage, &mut folder)?
                .map(|path| format!("; that much is in {}", path.display()));
            // With whole programs on the tape too, the description has been given as a warning.
            let what = if tape.entries().is_empty() {
                damage.description.clone()
            } else {
                format!(
                    "\"{}\" is damaged, and only part of it survives",
                    damage.title
                )
            };
            failures.push(what + &stored.unwrap_or_default());
        }
        let Some(last) = failures.pop() else {
            return Ok(());
        };
        if let Some(count) = failures
            .len()
            .checked_sub(MOST_FAILURES_TOLD)
            .filter(|&it| it > 1)
        {
            failures.splice(
                MOST_FAILURES_TOLD..,
                [format!("and {count} more like these")],
            );
        }
        failures
            .iter()
            .for_each(|failure| tell(format_args!("{}: {failure}", self.input().display())));
        bail!("{}: {last}", self.input().display())
    }

    fn store_salvage(
        &self,
        target: &Target,
        damage: &Damage,
        folder: &mut SaveFolder,
    ) -> Result<Option<PathBuf>> {
        let Some(salvage) = &damage.salvage else {
            return Ok(None);
        };
        let name: PathBuf = match target {
            Target::File(_) => self.output.file_name().unwrap_or_default().into(),
            Target::Folder => zeddy_tape::file_stem(&damage.title).into(),
        };
        let name = name.with_extension(format!("damaged.{}", Format::image_extension(salvage)));
        let stored = folder.add_once(&name, salvage.image()).map_err(plainly);
        let (Stored::New(path) | Stored::AlreadyThere(path)) =
            stored.with_context(|| cannot_write(&folder.path().join(&name)))?;
        Ok(Some(path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write it", path.display())
}

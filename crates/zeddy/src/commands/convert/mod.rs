//! `zeddy convert`.

mod damaged;
mod folder;

use std::fmt::Display;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use clap::error::ErrorKind;
use zeddy_basic::listing::Dialect;
use zeddy_host::Contents;
use zeddy_machine::Ram;
use zeddy_session::Hardware;
use zeddy_tape::{Format, Program, SECOND, Tape, Time};

use crate::desktop;
use crate::flags::{self, OpenArgs};
use crate::messages::{cannot_write, plainly, tell_of, tell_of_backup, warn_of};

const EXAMPLES: &str = "\
Examples:
  zeddy convert game.bas game.p --autostart 10
  zeddy convert game.p game.wav          to play to a real ZX81
  zeddy convert side-a.wav side-a.tzx    every program, in one file
  zeddy convert side-a.wav programs/     every program, in a file each
  zeddy convert one.wav two.wav game.p   a whole program from two damaged copies
  zeddy convert game.damaged.p again.wav game.p";

const USAGE: &str = "zeddy convert [OPTIONS] <IN>... <OUT>";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub(crate) struct ConvertArgs {
    /// Each IN is a tape, recording or listing, or - for standard input; several are read as one tape.
    /// OUT is the file to write (.p, .81, .p81, .o, .tzx, .wav, .bas, .txt, .b81 or .b80), or a folder
    // One list, since clap takes no flag between a list and what comes after it.
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Make the program start itself at this line, or at this label of a listing
    #[arg(long, value_name = "LINE")]
    autostart: Option<String>,
    /// The name that LOAD finds the program by, in a .p81, .tzx or .wav [default: its own, or its file's]
    #[arg(long)]
    name: Option<String>,
    /// Give a listing the screen that suits this RAM [default: one that loads on any]
    #[arg(long, ignore_case = true, value_parser = flags::one_of(Ram::ALL))]
    ram: Option<Ram>,
    #[command(flatten)]
    open: OpenArgs,
    /// The dialect of the listing to write; a folder then gets listings [default: b81 for .b81, or unicode]
    #[arg(long, value_name = "DIALECT", ignore_case = true, value_parser = flags::dialect_parser())]
    to: Option<Dialect>,
}

#[derive(Clone, Copy)]
enum Target {
    File(Format),
    Folder,
}

pub(crate) fn run(mut args: ConvertArgs) -> Result<()> {
    if args.inputs().is_empty() {
        let message = format!("<OUT> is missing\n\nUsage: {USAGE}\n");
        clap::Error::raw(ErrorKind::MissingRequiredArgument, message).exit();
    }
    let in_output = || args.output().display().to_string();
    let target = args.target().with_context(in_output)?;
    args.open.will_autostart = args.autostart.is_some();
    let inputs: Vec<&Path> = args.inputs().iter().map(PathBuf::as_path).collect();
    let holds_one = matches!(target, Target::File(format) if format.holds_one_program());
    let tape = args.open.open_together(&inputs, !holds_one)?;
    let mut tape = tape.without_salvage();
    args.warn_of_idle_flags(target, &tape);
    if args.ram.is_some() {
        let hardware = Hardware {
            ram: args.ram,
            ..Hardware::default()
        };
        tape = hardware.fit_listing(&tape);
    }
    if holds_one {
        args.refuse_forgotten_output(&tape)?;
    }
    let in_input = || args.input().display().to_string();

    let can_keep_signal = || match target {
        Target::File(format) => format.holds_any_signal(),
        Target::Folder => !tape.loaders().is_empty(),
    };
    if tape.entries().is_empty() && tape.damage().is_empty() && !can_keep_signal() {
        tape.first_program().with_context(in_input)?;
    }
    let is_all_damage = tape.entries().is_empty() && !tape.damage().is_empty();
    if is_all_damage {
        args.warn_of_all_but_damage(&tape)
    } else {
        flags::warn(&args.input(), &tape)
    }
    if !is_all_damage && let Some(start) = &args.autostart {
        tape = started(&tape, start).with_context(in_input)?;
    }
    if !is_all_damage && let Some(name) = &args.name {
        let named = tape.first_program().and_then(|it| it.named(name));
        tape = tape.with_first_program(named.context("--name")?);
    }
    match target {
        Target::Folder => args.write_folder(&tape)?,
        Target::File(_) if is_all_damage => {}
        Target::File(format) => args.write_file(format, &tape)?,
    }
    args.report_damage(target, &tape)
}

/// The tape with its first program made to start itself at a line or a label.
fn started(tape: &Tape, start: &str) -> Result<Tape> {
    let program = tape.first_program()?;
    ensure!(
        !program.memory().is_zx80(),
        "a ZX80 program cannot start itself"
    );
    program.check_is_zx81()?;
    let line = match (start.parse::<u16>(), tape.source_map()) {
        (Ok(line), _) => line,
        (_, Some(map)) => (map.line_of_label(start))
            .with_context(|| format!("the listing has no line or label {start} to start at"))?,
        (_, None) => {
            bail!("the program has no line {start} to start at, and only a listing has labels")
        }
    };
    let numbers = || program.memory().lines().map(|it| it.number);
    if numbers().any(|it| it == line)
        && let Some(program) = program.starting_at(line)
    {
        return Ok(tape.with_first_program(program));
    }
    match numbers().find(|&it| it > line) {
        Some(next) => bail!("the program has no line {line} to start at; the next is {next}"),
        None => bail!("the program has no line {line} to start at"),
    }
}

impl ConvertArgs {
    fn inputs(&self) -> &[PathBuf] {
        &self.paths[..self.paths.len() - 1]
    }

    fn output(&self) -> &Path {
        &self.paths[self.paths.len() - 1]
    }

    /// What messages call the input.
    fn input(&self) -> PathBuf {
        let names = self.inputs().iter().map(|it| it.to_string_lossy());
        names.collect::<Vec<_>>().join(" and ").into()
    }

    fn warn(&self, warning: impl Display) {
        warn_of(&self.input(), warning);
    }

    fn warn_of_idle_flags(&self, target: Target, tape: &Tape) {
        if self.to.is_some() && !matches!(target, Target::Folder | Target::File(Format::Listing(_)))
        {
            self.warn("--to does nothing here, as OUT is no listing");
        }
        if self.name.is_some()
            && matches!(target, Target::File(format) if format.holds_one_program())
        {
            self.warn("--name does nothing here, as OUT holds no name; a .p81, .tzx or .wav does");
        } else if self.name.is_some() && tape.entries().len() > 1 {
            self.warn("--name names only the first program; --program chooses another");
        }
        if self.ram.is_some() && !matches!(tape.format(), Some(Format::Listing(_))) {
            self.warn("--ram does nothing here, as only a listing is given a screen");
        }
    }

    fn target(&self) -> Result<Target> {
        let output = self.output();
        if output.is_dir() || output.to_string_lossy().ends_with(path::is_separator) {
            return Ok(Target::Folder);
        }
        let reads_listing = matches!(Format::of_path(&self.inputs()[0]), Some(Format::Listing(_)));
        let format = match Format::for_writing(output)? {
            Format::Listing(named) if reads_listing => Format::Listing(self.to.unwrap_or(named)),
            // When no listing is read, --dialect can only be meant for the one that is written.
            Format::Listing(named) => {
                Format::Listing(self.to.or(self.open.dialect).unwrap_or(named))
            }
            format => format,
        };
        let mut inputs = self.inputs().iter().flat_map(fs::canonicalize);
        let is_input = fs::canonicalize(output).is_ok_and(|output| inputs.any(|it| it == output));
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
            !(self.inputs().len() > 1 && are_different && self.output().is_file()),
            "{}: it was not replaced, as it holds one program and the inputs are several different \
             ones. If OUT was forgotten, add a folder or a .tzx; else choose one with --program",
            self.output().display()
        );
        Ok(())
    }

    fn write_file(&self, format: Format, tape: &Tape) -> Result<()> {
        self.write_output(&|file| format.write_with_advice(tape, file, desktop::TAPE_ADVICE))?;
        if let (Format::Listing(dialect), Ok(program)) = (format, tape.first_program()) {
            super::list::warn_of_losses(&self.input(), program, dialect);
        }
        if format.holds_one_program() {
            flags::mention_other_programs(&self.input(), tape);
        }
        if !format.holds_any_signal() && !tape.loaders().is_empty() {
            self.warn(
                "what seems to be data for a custom loader is left out; a folder, .tzx and .wav keep it",
            );
        }
        if !format.holds_any_signal() && !format.holds_one_program() {
            self.mention_other_sound(tape);
        }
        Ok(())
    }

    fn write_output(&self, contents: Contents) -> Result<()> {
        let output = self.output();
        let saved = desktop::files().replace_with_backup(output, contents);
        let backup = saved.map_err(|error| not_written(output, error))?;
        tell_of_backup(output, backup);
        Ok(())
    }

    /// Other sound is worth a word, as it may be a loader's data that was not recognised.
    fn mention_other_sound(&self, tape: &Tape) {
        /// Less is the clicks and buzz that any tape has.
        const WORTH_A_MENTION: u64 = 3 * SECOND;
        if let length @ WORTH_A_MENTION.. = tape.other_sound() {
            let length = Time(length);
            let message = format!("{length} of other sound is left out; .tzx and .wav keep it");
            tell_of(&self.input(), message);
        }
    }
}

fn not_written(path: &Path, error: io::Error) -> anyhow::Error {
    plainly(error).context(cannot_write(path))
}

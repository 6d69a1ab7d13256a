//! The flags that say how to read a file, with progress and warnings for a terminal.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zeddy_basic::listing::Dialect;
use zeddy_basic::text::printable;
use zeddy_library::{Progress, Stage};
use zeddy_session::{ReadOptions, Setup, Source};
use zeddy_tape::Tape;

use crate::messages::{tell_of, warn_of};

/// The flags that say how to read FILE.
#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct OpenArgs {
    /// The dialect of a text listing [default: detected]
    #[arg(long, ignore_case = true, value_parser = dialect_parser())]
    pub(crate) dialect: Option<Dialect>,
    /// The program to take from a tape or zip that holds several, by its number or part of its name
    #[arg(long, value_name = "WHICH")]
    pub(crate) program: Option<String>,
    /// Whether a listing is going to be made to start itself.
    #[arg(skip)]
    pub(crate) will_autostart: bool,
}

pub(crate) fn dialect_names() -> impl Iterator<Item = &'static str> {
    Dialect::ALL
        .iter()
        .chain(&[Dialect::B80])
        .map(|it| it.name())
}

pub(crate) fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(dialect_names()).try_map(|name| name.parse::<Dialect>())
}

impl OpenArgs {
    pub(crate) fn options(&self) -> ReadOptions {
        ReadOptions {
            dialect: self.dialect,
            program: self.program.clone(),
            will_autostart: self.will_autostart,
            takes_every_game: false,
        }
    }

    pub(crate) fn setup(&self) -> Setup {
        Setup {
            reading: self.options(),
            ..crate::desktop::setup()
        }
    }

    /// Reads a file to launch. Its warnings come with the launch.
    pub(crate) fn source(&self, path: &Path) -> Result<Source> {
        let source = with_progress_bar(path, |progress| self.setup().read(path, progress));
        Ok(source?)
    }

    /// Opens a tape to load, from the chosen program on. Warnings go to standard error.
    pub(crate) fn open(&self, path: &Path) -> Result<Tape> {
        let tape = with_progress_bar(path, |progress| self.setup().tape_to_load(path, progress))?;
        tape.first_program()
            .with_context(|| path.display().to_string())?;
        warn(path, &tape);
        Ok(tape)
    }

    /// Opens a tape whatever is on it, or only its chosen program. The caller is to [`warn`].
    pub(crate) fn open_as_it_is(&self, path: &Path) -> Result<Tape> {
        self.open_together(&[path], false)
    }

    /// The same for several files as one tape, and perhaps for all the games in an archive.
    pub(crate) fn open_together(&self, paths: &[&Path], takes_every_game: bool) -> Result<Tape> {
        let mut setup = self.setup();
        setup.reading.takes_every_game = takes_every_game;
        let tape = with_progress_bar(paths[0], |progress| setup.tape_as_it_is(paths, progress));
        Ok(tape?)
    }
}

/// Puts a tape's warnings on standard error, and what its copies prove.
pub(crate) fn warn(path: &Path, tape: &Tape) {
    for warning in tape.warnings() {
        warn_of(path, warning);
    }
    for finding in tape.findings() {
        tell_of(path, finding);
    }
}

/// Says that a command has used only the first of a tape's programs, if it has others.
pub(crate) fn mention_other_programs(path: &Path, tape: &Tape) {
    if tape.entries().len() + tape.damage().len() > 1 {
        let which = if tape.entries().is_empty() || tape.number_of_entry(0) == 1 {
            "the first".to_owned()
        } else {
            format!("number {}", tape.number_of_entry(0))
        };
        let all = tape.contents();
        let message = format!("this is {which} of {all}; --program chooses another");
        tell_of(path, message);
    }
}

pub(crate) fn with_progress_bar<T>(path: &Path, read: impl FnOnce(&dyn Fn(u64, u64)) -> T) -> T {
    let bar = OnceCell::new();
    read(&|done, total| {
        let name = || path.file_name().unwrap_or_default().to_string_lossy();
        let bar = bar.get_or_init(|| progress_bar(format!("Reading {}", printable(&name()))));
        bar.set_length(total);
        bar.set_position(done)
    })
}

/// Shows the stages of a catalogue. The work is also given a way to print while the bar is aside.
pub(crate) fn with_stages<T>(
    work: impl FnOnce(Progress, &dyn Fn(&dyn Fn())) -> Result<T>,
) -> Result<T> {
    let bar = progress_bar(String::new());
    let shared = bar.clone();
    let progress = Arc::new(move |stage, done, total| {
        shared.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        shared.set_message(match stage {
            Stage::Reading => "Reading".to_owned(),
            Stage::Comparing => format!("Comparing with {total} files"),
            Stage::Trying => format!("Trying program {done} of {total}"),
        });
    });
    let outcome = work(progress, &|print| bar.suspend(print));
    bar.finish_and_clear();
    outcome
}

/// A bar that draws only on a terminal, and leaves nothing behind.
fn progress_bar(message: String) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}%").expect("the template is valid");
    ProgressBar::no_length()
        .with_style(style)
        .with_message(message)
        .with_finish(ProgressFinish::AndClear)
}

//! Opens the files that users name, with progress and errors fit to show them.

use std::cell::OnceCell;
use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zeddy_basic::listing::Dialect;
use zeddy_tape::{Options, Program, Tape};

/// The flags that say how to read FILE.
#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct OpenArgs {
    /// The dialect of a text listing [default: detected]
    #[arg(long, ignore_case = true, value_parser = dialect_parser())]
    pub(crate) dialect: Option<Dialect>,
    /// The program to take from a tape that holds several, by its number or name
    #[arg(long, value_name = "WHICH")]
    program: Option<String>,
    /// Whether a listing is going to be made to start itself.
    #[arg(skip)]
    pub(crate) will_autostart: bool,
}

pub(crate) fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.iter().map(|dialect| dialect.name()))
        .try_map(|name| name.parse::<Dialect>())
}

impl OpenArgs {
    /// Opens a tape to load, from the chosen program on. Progress and warnings go to standard error.
    pub(crate) fn open(&self, path: &Path) -> Result<Tape> {
        let tape = with_progress_bar(path, |progress| self.open_quietly(path, progress))?;
        tape.first_program()
            .with_context(|| path.display().to_string())?;
        warn(path, &tape);
        Ok(tape)
    }

    /// Opens a tape to load and prints nothing. A long read reports its bytes done and in all.
    /// The tape may hold only a signal for a custom loader, but not only damage.
    pub(crate) fn open_quietly(&self, path: &Path, progress: &dyn Fn(u64, u64)) -> Result<Tape> {
        let tape = self.read(path, progress)?;
        if let ([], [damage, ..]) = (tape.entries(), tape.damage()) {
            let advice = damage
                .salvage
                .as_ref()
                .map_or("", |_| " (`zeddy convert` saves that much)");
            bail!("{}: {}{advice}", path.display(), damage.description);
        }
        Ok(match self.chosen(path, &tape)? {
            Some(index) => tape.from_entry(index),
            None => tape,
        })
    }

    /// Opens a tape whatever is on it, or only its chosen program. The caller is to [`warn`].
    pub(crate) fn open_as_it_is(&self, path: &Path) -> Result<Tape> {
        let tape = with_progress_bar(path, |progress| self.read(path, progress))?;
        Ok(match self.chosen(path, &tape)? {
            Some(index) => tape.only_entry(index),
            None => tape,
        })
    }

    fn read(&self, path: &Path, progress: &dyn Fn(u64, u64)) -> Result<Tape> {
        let mut options = Options::default();
        options.progress = Some(progress);
        options.listing.dialect = self.dialect;
        options.listing.will_autostart = self.will_autostart;
        Ok(zeddy_tape::open(path, &options)?)
    }

    fn chosen(&self, path: &Path, tape: &Tape) -> Result<Option<usize>> {
        let Some(wanted) = &self.program else {
            return Ok(None);
        };
        let by_number = wanted
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=tape.entries().len()).contains(number));
        let by_name = || {
            tape.programs()
                .position(|program| program.title().trim().eq_ignore_ascii_case(wanted))
        };
        match by_number.map(|number| number - 1).or_else(by_name) {
            None => bail!(
                "{}: there is no program {wanted}; the tape holds {}",
                path.display(),
                contents(tape)
            ),
            found => Ok(found),
        }
    }
}

/// Puts a tape's warnings on standard error.
pub(crate) fn warn(path: &Path, tape: &Tape) {
    for warning in tape.warnings() {
        eprintln!("zeddy: {}: warning: {warning}", path.display());
    }
}

/// Says that a command has used only the first of a tape's programs, if it has others.
pub(crate) fn mention_other_programs(path: &Path, tape: &Tape) {
    if tape.entries().len() > 1 {
        eprintln!(
            "zeddy: {}: this is the first of {}; --program chooses another",
            path.display(),
            contents(tape)
        );
    }
}

fn contents(tape: &Tape) -> String {
    const MOST_NAMED: usize = 8;
    let numbered =
        |(number, program): (usize, &Program)| format!("{number} \"{}\"", program.title());
    let names: Vec<String> = (1..)
        .zip(tape.programs())
        .take(MOST_NAMED)
        .map(numbered)
        .collect();
    match tape.entries().len() {
        0 => "none".to_owned(),
        1 => format!("only {}", names[0]),
        count if count > MOST_NAMED => format!("{count} programs ({}, ...)", names.join(", ")),
        count => format!("{count} programs ({})", names.join(", ")),
    }
}

fn with_progress_bar<T>(path: &Path, read: impl FnOnce(&dyn Fn(u64, u64)) -> T) -> T {
    let bar = OnceCell::new();
    read(&|done, total| {
        bar.get_or_init(|| progress_bar(path, total))
            .set_position(done)
    })
}

/// A bar that draws only on a terminal, and leaves nothing behind.
fn progress_bar(path: &Path, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("Reading {msg} {wide_bar} {percent}%")
        .expect("the template is valid");
    ProgressBar::new(total)
        .with_style(style)
        .with_message(
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
        )
        .with_finish(ProgressFinish::AndClear)
}

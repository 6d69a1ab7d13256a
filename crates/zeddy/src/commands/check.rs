//! `zeddy check`.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use zeddy_basic::listing::{self, Checked, Dialect, Remark, Severity};
use zeddy_basic::text::printable;
use zeddy_library::{SourceFile, files_at, read_tape};
use zeddy_machine::Ram;
use zeddy_session::Setup;
use zeddy_tape::{Computer, Options, State, Track};

use crate::flags::{self, OpenArgs, with_progress_bar};
use crate::messages::{print_report, tell, tell_of};

const MOST_NOTES: usize = 50;

const EXAMPLES: &str = "\
Examples:
  zeddy check game.bas
  zeddy check --strict --ram 1k *.bas
  zeddy check side-a.wav";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CheckArgs {
    /// Listings, tapes, recordings, zips and folders
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print the findings as one JSON array
    #[arg(long)]
    json: bool,
    /// Fail on a warning too
    #[arg(long)]
    strict: bool,
    /// The RAM that the programs must fit
    #[arg(long, default_value = "16k", ignore_case = true, value_parser = flags::one_of(Ram::ALL))]
    ram: Ram,
    #[command(flatten)]
    open: OpenArgs,
}

pub(crate) fn run(args: CheckArgs) -> Result<ExitCode> {
    let setup = args.open.setup();
    let mut checker = Checker {
        args: &args,
        setup: &setup,
        rows: Vec::new(),
        has_failed: false,
    };
    for path in &args.files {
        match files_at(&setup.files, path) {
            Ok(files) if files.is_empty() => checker.fail(format_args!(
                "{}: there are no programs here",
                path.display()
            )),
            Ok(files) => files.iter().for_each(|file| checker.check_file(file)),
            Err(error) => checker.fail(error),
        }
    }
    print_report(&if args.json {
        format!("[{}]\n", checker.rows.join(",\n"))
    } else {
        String::from_iter(checker.rows.iter().map(|row| format!("{row}\n")))
    })?;
    Ok(ExitCode::from(u8::from(checker.has_failed)))
}

struct Checker<'a> {
    args: &'a CheckArgs,
    setup: &'a Setup,
    /// A finding each.
    rows: Vec<String>,
    has_failed: bool,
}

impl Checker<'_> {
    fn fail(&mut self, cause: impl Display) {
        tell(cause);
        self.has_failed = true;
    }

    fn check_file(&mut self, SourceFile { path, may_be_prose }: &SourceFile) {
        let texts = RefCell::new(BTreeMap::new());
        let opened = with_progress_bar(path, |progress| {
            let calls = Options {
                progress: Some(progress),
                take_listing: Some(&|name, text| {
                    drop(texts.borrow_mut().insert(name.to_owned(), text))
                }),
                ..Options::default()
            };
            read_tape(self.setup, path, calls)
        });
        let texts: BTreeMap<PathBuf, String> = texts.into_inner();
        if *may_be_prose && opened.is_err() {
            return;
        }
        let zip = path.ancestors().find(|it| it.is_file()).unwrap_or(path);
        let path_of = |name: &Path| {
            if name == path {
                path.clone()
            } else {
                zip.join(name)
            }
        };
        for (name, text) in &texts {
            let checked = self
                .setup
                .check_listing(&path_of(name), text, self.args.ram);
            self.add(&path_of(name), checked);
        }
        let tape = match opened {
            _ if texts.contains_key(path) => return,
            Ok(tape) => tape,
            Err(error) => return self.fail(error),
        };
        if let (0, Err(cause)) = (tape.tracks().count(), tape.first_program()) {
            return self.fail(format_args!("{}: {cause}", path.display()));
        }
        let has_several = tape.tracks().nth(1).is_some();
        let mut told = HashSet::new();
        for track in tape.tracks() {
            let name = track.file.map_or(path.as_path(), Path::new);
            told.extend(track.remark);
            if !texts.contains_key(name) {
                self.add(&path_of(name), self.check_track(&track, has_several));
            }
        }
        let is_of_listing = |it: &str| {
            texts
                .keys()
                .any(|name| it.starts_with(&format!("{}: ", name.display())))
        };
        let others = tape
            .warnings()
            .iter()
            .filter(|it| !told.contains(it.as_str()) && !is_of_listing(it));
        others.for_each(|warning| tell_of(path, format_args!("note: {warning}")));
    }

    /// Its findings have the rows and columns of its listing, and name the program's own lines.
    fn check_track(&self, track: &Track, has_several: bool) -> Checked {
        let at_start = |message: String| Remark {
            line: 1,
            column: 1,
            message,
        };
        let severity = match track.state {
            State::Damaged => Some(Severity::Error),
            State::Doubtful => Some(Severity::Warning),
            State::Whole | State::Joined => None,
        };
        let mut checked = Checked::default();
        if track.program.computer() == Computer::Lambda {
            return checked;
        }
        let memory = track.program.memory();
        let text = listing::write_with_state(memory, Dialect::default());
        let mut setup = self.setup.clone();
        setup.reading.dialect = None;
        let rows: Vec<&str> = text.lines().collect();
        // `list` has no row for the line at which it starts, nor for a ZX80's dialect.
        let listed = listing::write(memory, Dialect::default());
        let extra = text
            .find(&listed)
            .map_or(0, |at| text[..at].lines().count());
        checked.findings = setup
            .check_listing(Path::new(""), &text, self.args.ram)
            .findings;
        for (_, remark) in &mut checked.findings {
            let row = rows
                .get(remark.line.saturating_sub(1))
                .copied()
                .unwrap_or_default();
            if let Some(Ok(number)) = row.split(' ').next().map(str::parse::<u16>) {
                remark.message = format!("line {number}: {}", remark.message);
            }
            if has_several {
                remark.message = format!("\"{}\": {}", track.program.title(), remark.message);
            }
            remark.line = remark.line.saturating_sub(extra).max(1);
        }
        if let Some(remark) = track.remark.map(|it| at_start(it.to_owned())) {
            match severity {
                Some(severity) => checked.findings.insert(0, (severity, remark)),
                None => checked.notes.push(remark),
            }
        }
        checked
    }

    fn add(&mut self, path: &Path, checked: Checked) {
        let file = path.display().to_string();
        for note in checked.notes.iter().take(MOST_NOTES) {
            tell(format_args!("{file}: note: {note}"));
        }
        if let more @ 1.. = checked.notes.len().saturating_sub(MOST_NOTES) {
            tell(format_args!("{file}: note: and {more} more"));
        }
        for (severity, remark) in checked.findings {
            let (line, column, message) = (remark.line, remark.column, remark.message);
            self.has_failed |= self.args.strict || severity == Severity::Error;
            self.rows.push(if self.args.json {
                let severity = severity.to_string();
                json!({"file": file, "line": line, "column": column, "severity": severity, "message": message}).to_string()
            } else {
                printable(&format!("{file}:{line}:{column}: {severity}: {message}"))
            });
        }
    }
}

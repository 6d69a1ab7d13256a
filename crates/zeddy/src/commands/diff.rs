//! `zeddy diff`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use zeddy_basic::text::printable;
use zeddy_library::{Difference, likest, read_tape};
use zeddy_tape::{Options, Selection, Tape, Track};

use crate::flags::{self, OpenArgs, with_progress_bar};
use crate::messages::{print_report, tell, tell_of};

const TROUBLE: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  zeddy diff old.p new.bas
  zeddy diff side-a.wav checkers.p

The status is 0 if the lines are the same, 1 if they are not, and 2 for trouble.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct DiffArgs {
    /// A tape, recording, listing, zip or snapshot. Its rows are marked with -
    a: PathBuf,
    /// Another, whose rows are marked with +
    b: PathBuf,
    #[command(flatten)]
    open: OpenArgs,
}

pub(crate) fn run(args: DiffArgs) -> ExitCode {
    match compare(&args) {
        Ok(are_same) => ExitCode::from(u8::from(!are_same)),
        Err(error) => {
            tell(format_args!("{error:#}"));
            ExitCode::from(TROUBLE)
        }
    }
}

/// Returns whether all the lines are the same.
fn compare(args: &DiffArgs) -> Result<bool> {
    let paths = [args.a.as_path(), &args.b];
    let tapes = [open(paths[0], &args.open)?, open(paths[1], &args.open)?];
    let mut tracks = tapes.each_ref().map(|tape| Vec::from_iter(tape.tracks()));
    let has_several = tracks.each_ref().map(|tracks| tracks.len() > 1);
    for (side, other) in [(0, 1), (1, 0)] {
        if let ([_, _, ..], [wanted]) = (&tracks[side][..], &tracks[other][..])
            && let Some(place) = likest(wanted.program, tracks[side].iter().map(|it| it.program))
        {
            let (number, all) = (place + 1, tapes[side].contents());
            let message =
                format!("number {number} is the most alike of {all}; --program chooses another");
            tell_of(paths[side], message);
            tracks[side] = vec![tracks[side][place]];
        }
    }
    let name = |side: usize, track: &Track| {
        let which = format!(" ({}. \"{}\")", track.number, track.program.title());
        let which = if has_several[side] { &which } else { "" };
        printable(&format!("{}{which}", paths[side].display()))
    };
    let (mut report, mut are_same) = (String::new(), tracks[0].len() == tracks[1].len());
    for (a, b) in tracks[0].iter().zip(&tracks[1]) {
        let difference = Difference::between(a.program, b.program);
        are_same &= difference.has_same_lines();
        let rows = difference.to_string();
        if !rows.is_empty() {
            report += &format!("--- {}\n+++ {}\n{rows}", name(0, a), name(1, b));
        }
    }
    for (side, other) in [(0, 1), (1, 0)] {
        for track in tracks[side].iter().skip(tracks[other].len()) {
            report += &format!("Only in {}\n", name(side, track));
        }
    }
    print_report(&report)?;
    Ok(are_same)
}

/// `--program` is for a file that has several, so the other need not have that number or name.
fn open(path: &Path, args: &OpenArgs) -> Result<Tape> {
    let mut setup = args.setup();
    let wanted = setup.reading.program.take();
    let mut tape = with_progress_bar(path, |progress| {
        let progress = Some(progress);
        read_tape(
            &setup,
            path,
            Options {
                progress,
                ..Options::default()
            },
        )
    })?;
    let in_file = || path.display().to_string();
    match (tape.tracks().count(), wanted) {
        (0, _) => drop(tape.first_program().with_context(in_file)?),
        (2.., Some(wanted)) => tape = Selection::Only(&wanted).apply(tape).with_context(in_file)?,
        _ => {}
    }
    flags::warn(path, &tape);
    Ok(tape)
}

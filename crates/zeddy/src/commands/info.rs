//! `zeddy info`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use zeddy_basic::text::printable;
use zeddy_basic::{Memory, sysvar};
use zeddy_tape::{Archive, Computer, Entry, Format, ListStyle, Program, Tape, Time, first_few};

use crate::desktop;
use crate::flags::{self, OpenArgs};

/// The bit of CDFLAG that asks for SLOW.
const SLOW_WANTED: u8 = 0x40;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeddy info side-a.wav")]
pub(crate) struct InfoArgs {
    /// A tape, recording or listing
    file: PathBuf,
    #[command(flatten)]
    open: OpenArgs,
}

pub(crate) fn run(args: InfoArgs) -> Result<()> {
    let file = printable(&args.file.to_string_lossy());
    // Whatever is no archive, or a damaged one, is explained when it is opened as a tape.
    let mut archive = Archive::open(&desktop::disk(), &args.file)
        .ok()
        .filter(|_| args.open.program.is_none());
    if let Some(archive) = archive.as_mut().filter(|it| it.games().len() > 1) {
        return Ok(describe_archive(&file, archive, &mut io::stdout().lock())?);
    }
    let tape = args.open.open_as_it_is(&args.file)?;
    if let ([], [damage]) = (tape.entries(), tape.damage()) {
        bail!("{file}: {}", damage.description);
    }
    let out = &mut io::stdout().lock();
    let format = tape.format().map(|format| format!("{format} with "));
    writeln!(
        out,
        "{file}: {}{}",
        format.unwrap_or_default(),
        counted(tape.entries().len(), "program")
    )?;
    for note in tape.notes() {
        writeln!(out, "  {}", printable(note))?;
    }
    for (index, entry) in tape.entries().iter().enumerate() {
        writeln!(
            out,
            "\n{}. \"{}\"",
            tape.number_of_entry(index),
            entry.program.title()
        )?;
        let needs = needs(&tape, index).into_iter().map(|need| ("Needs", need));
        for (heading, text) in facts(entry).into_iter().chain(needs) {
            writeln!(out, "   {heading:<10} {text}")?;
        }
    }
    describe_the_rest(&tape, out)?;
    archive
        .iter()
        .try_for_each(|it| list_other_files(it, out))?;
    flags::warn(&args.file, &tape);
    ensure!(
        !tape.entries().is_empty() || tape.damage().is_empty(),
        "{file}: no program on it is whole"
    );
    Ok(())
}

fn describe_archive(file: &str, archive: &mut Archive, out: &mut dyn Write) -> io::Result<()> {
    let count = counted(archive.games().len(), "program");
    writeln!(
        out,
        "{file}: {} with {count}; --program chooses one by its number or name\n",
        Format::Zip
    )?;
    let faults = archive.faults(desktop::TAPE_ADVICE);
    for (number, (game, fault)) in (1..).zip(archive.games().iter().zip(faults)) {
        let mut line = format!(
            "{number}. \"{}\"  {}, {} bytes",
            game.title,
            listed(&game.members),
            game.size
        );
        if !game.other_forms.is_empty() {
            line += &format!("; also as {}", listed(&game.other_forms));
        }
        line.extend(fault.map(|fault| format!("; {fault}")));
        writeln!(out, "{}", printable(&line))?;
    }
    list_other_files(archive, out)
}

fn list_other_files(archive: &Archive, out: &mut dyn Write) -> io::Result<()> {
    let forms = archive
        .games()
        .first()
        .filter(|it| archive.games().len() == 1 && !it.other_forms.is_empty());
    if let Some(game) = forms {
        writeln!(out, "\nAlso as: {}", printable(&listed(&game.other_forms)))?;
    }
    match &archive.others()[..] {
        [] => Ok(()),
        others => writeln!(out, "\nNot programs: {}", printable(&listed(others))),
    }
}

fn listed(names: &[impl AsRef<Path>]) -> String {
    let names: Vec<_> = names
        .iter()
        .map(|it| it.as_ref().to_string_lossy())
        .collect();
    names.join(", ")
}

fn describe_the_rest(tape: &Tape, out: &mut dyn Write) -> io::Result<()> {
    for (index, damage) in tape.damage().iter().enumerate() {
        let (number, at) = (tape.number_of_damage(index), Time(damage.recorded_at));
        writeln!(
            out,
            "\nDamaged: {number}. \"{}\" at {at}, {} bytes",
            damage.title, damage.size
        )?;
    }
    let others = tape.other_signals();
    if !others.is_empty() {
        let length = Time(others.iter().map(|span| span.end - span.start).sum());
        writeln!(
            out,
            "\nOther signals, which play as they are: {length} in all"
        )?;
    }
    Ok(())
}

/// The hardware that a program, and any part that it goes on to load, asks for in a trial run.
fn needs(tape: &Tape, index: usize) -> Vec<String> {
    const MOST_TRIALS: usize = 40;
    let computer = tape.entries()[index].program.computer();
    if computer == Computer::Lambda {
        return vec![format!("a {computer}: a ZX81 cannot run it")];
    }
    if index >= MOST_TRIALS {
        return vec![format!(
            "not tried; --program {} tries it",
            tape.number_of_entry(index)
        )];
    }
    match zeddy_library::needs(&tape.from_entry(index), &desktop::setup()) {
        Ok(needs) if needs.is_empty() => vec!["nothing beyond a 16K machine".to_owned()],
        Ok(needs) => needs,
        Err(error) => vec![format!("{error:#}")],
    }
}

fn facts(entry: &Entry) -> Vec<(&'static str, String)> {
    let (program, memory) = (&entry.program, entry.program.memory());
    let at = Time(entry.recorded_at.unwrap_or(entry.start));
    let mut facts = vec![
        ("Size", format!("{} bytes", program.image().len())),
        (
            "On tape",
            format!("at {at}, takes {} to load", Time(entry.end - entry.start)),
        ),
    ];
    if program.computer() != Computer::Lambda {
        facts.extend([
            ("BASIC", lines(memory)),
            ("Variables", variables(memory)),
            ("Starts", start(program)),
        ]);
    }
    facts
}

fn lines(memory: Memory) -> String {
    let numbers: Vec<u16> = memory.lines().map(|line| line.number).collect();
    let range = match numbers[..] {
        [first, .., last] => format!(", {first} to {last}"),
        _ => String::new(),
    };
    format!(
        "{}{range}, in {} bytes",
        counted(numbers.len(), "line"),
        memory.program_area().len()
    )
}

pub(super) fn variables(memory: Memory) -> String {
    const MOST_NAMED: usize = 12;
    let names: Vec<String> = memory
        .variables()
        .map(|variable| {
            variable.name
                + if variable.value.dimensions().is_empty() {
                    ""
                } else {
                    "()"
                }
        })
        .collect();
    if names.is_empty() {
        return "none".to_owned();
    }
    first_few(names, MOST_NAMED, ListStyle::Spaces)
}

fn start(program: &Program) -> String {
    if program.computer() == Computer::Zx80 {
        return "with a typed command".to_owned();
    }
    let memory = program.memory();
    let mode = if memory.byte(sysvar::CDFLAG) & SLOW_WANTED == 0 {
        "FAST"
    } else {
        "SLOW"
    };
    match memory.autostart_line() {
        Some(line) => format!("by itself at line {line}, in {mode}"),
        None if memory.variables().next().is_some() => {
            format!("with GOTO 1, which keeps its variables, in {mode}")
        }
        None => format!("with RUN, in {mode}"),
    }
}

fn counted(count: usize, thing: &str) -> String {
    match count {
        0 => format!("no {thing}s"),
        1 => format!("1 {thing}"),
        _ => format!("{count} {thing}s"),
    }
}

//! `zeddy info`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use zeddy_basic::text::printable;
use zeddy_basic::{Memory, Variable, sysvar};
use zeddy_disk::Threads;
use zeddy_library::{Catalog, needs_of_each};
use zeddy_session::LaunchError;
use zeddy_tape::{Archive, Computer, Entry, Format, ListStyle, Program, Tape, Time, first_few};

use crate::desktop;
use crate::flags::{self, OpenArgs};
use crate::messages::{counted, tell};

/// The bit of CDFLAG that asks for SLOW.
const SLOW_WANTED: u8 = 0x40;
const MOST_TRIALS: usize = 40;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zeddy info side-a.wav\n  zeddy info games.zip --json")]
pub(crate) struct InfoArgs {
    /// A tape, recording or listing
    file: PathBuf,
    #[command(flatten)]
    open: OpenArgs,
    /// Print one array, with the facts that `zeddy catalog` has on each program
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: InfoArgs) -> Result<()> {
    let file = printable(&args.file.to_string_lossy());
    if args.json {
        return print_json(args, &file);
    }
    // Whatever is no archive, or a damaged one, is explained when it is opened as a tape.
    let mut archive = match args.open.program {
        None => Archive::open(&desktop::disk(), &args.file).ok(),
        Some(_) => None,
    };
    if let Some(archive) = archive.as_mut().filter(|it| it.games().len() > 1) {
        return Ok(describe_archive(&file, archive, &mut io::stdout().lock())?);
    }
    let tape = args.open.open_as_it_is(&args.file)?;
    if let ([], [damage]) = (tape.entries(), tape.damage()) {
        bail!("{file}: {}", damage.description);
    }
    let out = &mut io::stdout().lock();
    let format = tape.format().map(|format| format!("{format} with "));
    let count = counted(tape.entries().len(), "program");
    writeln!(out, "{file}: {}{count}", format.unwrap_or_default())?;
    for note in tape.notes() {
        writeln!(out, "  {}", printable(note))?;
    }
    let mut tried =
        needs_of_each(&tape, MOST_TRIALS, &desktop::setup(), Arc::new(Threads))?.into_iter();
    for (index, entry) in tape.entries().iter().enumerate() {
        let (number, title) = (tape.number_of_entry(index), entry.program.title());
        writeln!(out, "\n{number}. \"{title}\"")?;
        let needs = needs(entry, number, tried.next())
            .into_iter()
            .map(|need| ("Needs", need));
        for (heading, text) in facts(entry).into_iter().chain(needs) {
            writeln!(out, "   {heading:<10} {text}")?;
        }
    }
    describe_the_rest(&tape, out)?;
    if let Some(archive) = &archive {
        list_other_files(archive, out)?;
    }
    flags::warn(&args.file, &tape);
    ensure!(
        !tape.entries().is_empty() || tape.damage().is_empty(),
        "{file}: no program on it is whole"
    );
    Ok(())
}

fn print_json(args: InfoArgs, file: &str) -> Result<()> {
    let (setup, sources) = (args.open.setup(), [args.file]);
    let (json, has_whole) = flags::with_stages(|progress, aside| {
        let catalog = Catalog::read(&sources, &[], None, &setup, Arc::new(Threads), progress)?;
        match catalog.failures() {
            [failure] if catalog.is_empty() => bail!("{failure}"),
            failures => aside(&|| failures.iter().chain(catalog.warnings()).for_each(tell)),
        }
        let has_whole = catalog.has_program_to_load();
        Ok((catalog.into_json(super::catalog::to_json)?, has_whole))
    })?;
    io::stdout().write_all(json.as_bytes())?;
    ensure!(has_whole, "{file}: no program on it is whole");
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
        let (title, members, size) = (&game.title, listed(&game.members), game.size);
        let mut line = format!("{number}. \"{title}\"  {members}, {size} bytes");
        if !game.other_forms.is_empty() {
            line += &format!("; also as {}", listed(&game.other_forms));
        }
        line.extend(fault.map(|fault| format!("; {fault}")));
        writeln!(out, "{}", printable(&line))?;
    }
    list_other_files(archive, out)
}

fn list_other_files(archive: &Archive, out: &mut dyn Write) -> io::Result<()> {
    if let [game] = archive.games()
        && !game.other_forms.is_empty()
    {
        writeln!(out, "\nAlso as: {}", printable(&listed(&game.other_forms)))?;
    }
    match &archive.others()[..] {
        [] => Ok(()),
        others => writeln!(out, "\nNot programs: {}", printable(&listed(others))),
    }
}

fn listed(names: &[impl AsRef<Path>]) -> String {
    let names = names.iter().map(|it| it.as_ref().to_string_lossy());
    names.collect::<Vec<_>>().join(", ")
}

fn describe_the_rest(tape: &Tape, out: &mut dyn Write) -> io::Result<()> {
    for (index, damage) in tape.damage().iter().enumerate() {
        let (number, at) = (tape.number_of_damage(index), Time(damage.recorded_at));
        let (title, size) = (&damage.title, damage.size);
        writeln!(
            out,
            "\nDamaged: {number}. \"{title}\" at {at}, {size} bytes"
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
fn needs(
    entry: &Entry,
    number: usize,
    tried: Option<Result<Vec<String>, LaunchError>>,
) -> Vec<String> {
    let computer = entry.program.computer();
    match tried {
        _ if computer == Computer::Lambda => vec![format!("a {computer}: a ZX81 cannot run it")],
        None => vec![format!("not tried; --program {number} tries it")],
        Some(Ok(needs)) if needs.is_empty() => vec!["nothing beyond a 16K machine".to_owned()],
        Some(Ok(needs)) => needs,
        Some(Err(error)) => vec![format!("{error:#}")],
    }
}

fn facts(entry: &Entry) -> Vec<(&'static str, String)> {
    let (program, memory) = (&entry.program, entry.program.memory());
    let at = Time(entry.recorded_at.unwrap_or(entry.start));
    let length = Time(entry.end - entry.start);
    let mut facts = vec![
        ("Size", format!("{} bytes", program.image().len())),
        ("On tape", format!("at {at}, takes {length} to load")),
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
    let (count, size) = (counted(numbers.len(), "line"), memory.program_area().len());
    format!("{count}{range}, in {size} bytes")
}

pub(super) fn variables(memory: Memory) -> String {
    const MOST_NAMED: usize = 12;
    let name = |variable: Variable| match variable.value.dimensions() {
        [] => variable.name,
        _ => variable.name + "()",
    };
    let names: Vec<String> = memory.variables().map(name).collect();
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
    let is_slow = memory.byte(sysvar::CDFLAG) & SLOW_WANTED != 0;
    let mode = if is_slow { "SLOW" } else { "FAST" };
    match memory.autostart_line() {
        Some(line) => format!("by itself at line {line}, in {mode}"),
        None if memory.variables().next().is_some() => {
            format!("with GOTO 1, which keeps its variables, in {mode}")
        }
        None => format!("with RUN, in {mode}"),
    }
}

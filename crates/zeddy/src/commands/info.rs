//! `zeddy info`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use zeddy_basic::text::printable;
use zeddy_basic::{Memory, sysvar};
use zeddy_tape::{Entry, Program, Tape, Time};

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
    let tape = args.open.open_as_it_is(&args.file)?;
    let file = printable(&args.file.to_string_lossy());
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
        writeln!(out, "\n{}. \"{}\"", index + 1, entry.program.title())?;
        let needs = needs(&tape, index).into_iter().map(|need| ("Needs", need));
        for (heading, text) in facts(entry).into_iter().chain(needs) {
            writeln!(out, "   {heading:<10} {text}")?;
        }
    }
    describe_the_rest(&tape, out)?;
    flags::warn(&args.file, &tape);
    ensure!(
        !tape.entries().is_empty() || tape.damage().is_empty(),
        "{file}: no program on it is whole"
    );
    Ok(())
}

fn describe_the_rest(tape: &Tape, out: &mut dyn Write) -> io::Result<()> {
    for damage in tape.damage() {
        let at = Time(damage.recorded_at);
        writeln!(
            out,
            "\nDamaged: \"{}\" at {at}, {} bytes",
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
    if index >= MOST_TRIALS {
        return vec![format!("not tried; --program {} tries it", index + 1)];
    }
    match zeddy_monitor::needs(&tape.from_entry(index)) {
        Ok(needs) if needs.is_empty() => vec!["nothing beyond a 16K machine".to_owned()],
        Ok(needs) => needs,
        Err(error) => vec![format!("{error:#}")],
    }
}

fn facts(entry: &Entry) -> Vec<(&'static str, String)> {
    let (program, memory) = (&entry.program, entry.program.memory());
    let at = Time(entry.recorded_at.unwrap_or(entry.start));
    vec![
        ("Size", format!("{} bytes", program.image().len())),
        (
            "On tape",
            format!("at {at}, takes {} to load", Time(entry.end - entry.start)),
        ),
        ("BASIC", lines(memory)),
        ("Variables", variables(memory)),
        ("Starts", start(program)),
    ]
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

fn variables(memory: Memory) -> String {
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
    match names.len() {
        0 => "none".to_owned(),
        1..=MOST_NAMED => names.join(" "),
        count => format!(
            "{} and {} more",
            names[..MOST_NAMED].join(" "),
            count - MOST_NAMED
        ),
    }
}

fn start(program: &Program) -> String {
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

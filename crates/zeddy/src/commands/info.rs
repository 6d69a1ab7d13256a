//! `zeddy info`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use zeddy_basic::{Memory, sysvar};
use zeddy_tape::{Entry, Program, Time};

use crate::opening::{self, OpenArgs};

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
    let out = &mut io::stdout().lock();
    let format = tape
        .format()
        .map(|format| format!("{format} with "))
        .unwrap_or_default();
    writeln!(
        out,
        "{}: {format}{}",
        args.file.display(),
        counted(tape.entries().len(), "program")
    )?;
    for note in tape.notes() {
        writeln!(out, "  {note}")?;
    }
    for (number, entry) in (1..).zip(tape.entries()) {
        writeln!(out, "\n{number}. \"{}\"", entry.program.title())?;
        for (heading, text) in facts(entry) {
            writeln!(out, "   {heading:<10} {text}")?;
        }
    }
    for damage in tape.damage() {
        writeln!(
            out,
            "\nDamaged: \"{}\" at {}, {} bytes",
            damage.title,
            Time(damage.recorded_at),
            damage.size
        )?;
    }
    if let Some(length) = tape
        .other_signals()
        .iter()
        .map(|span| span.end - span.start)
        .reduce(|sum, length| sum + length)
    {
        writeln!(
            out,
            "\nOther signals, which play as they are: {} in all",
            Time(length)
        )?;
    }
    if let [_] = tape.damage()
        && tape.warnings().len() == 1
        && tape.entries().is_empty()
    {
        tape.first_program()
            .with_context(|| args.file.display().to_string())?;
    }
    opening::warn(&args.file, &tape);
    anyhow::ensure!(
        !tape.entries().is_empty() || tape.damage().is_empty(),
        "{}: no program on it is whole",
        args.file.display()
    );
    Ok(())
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
        ..=MOST_NAMED => names.join(" "),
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

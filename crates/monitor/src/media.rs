//! Commands for tapes, pictures, paper and snapshots.

use std::path::Path;

use zeddy_tape::{Tape, Time};

use crate::arguments::{self, number, subcommand, write_file};
use crate::driving::act;
use crate::output::Output;
use crate::{Command, CommandError, Reply, paper_png, pictures};
use zeddy_session::{Notice, Session, Source, Until};

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "open",
        arguments: "FILE",
        summary: "Reset, fit the hardware that a file needs, then load and start it.",
        start: open,
    },
    Command {
        name: "tape",
        arguments: "[play | stop | rewind | wind N | insert FILE]",
        summary: "Work the cassette deck; `wind` goes to its Nth program. Alone, list what is on the tape.",
        start: tape,
    },
    Command {
        name: "screenshot",
        arguments: "FILE.png [full] [SCALE]",
        summary: "Save the television picture, or its whole raster, enlarged by a whole number.",
        start: pictures::screenshot,
    },
    Command {
        name: "record",
        arguments: "FILE.gif | off",
        summary: "Record the television as the machine runs.",
        start: record,
    },
    Command {
        name: "paper",
        arguments: "FILE.png",
        summary: "Save what the printer has printed.",
        start: paper,
    },
    Command {
        name: "save-state",
        arguments: "FILE",
        summary: "Save the whole machine as a snapshot.",
        start: |session, arguments| {
            let snapshot = session.now().to_snapshot();
            let path = Output::Snapshot.path(session, arguments)?;
            write_file(session, path, &snapshot)
        },
    },
    Command {
        name: "load-state",
        arguments: "FILE",
        summary: "Go to the machine in a snapshot.",
        start: |session, arguments| {
            session.load_snapshot(arguments::path(arguments)?)?;
            Ok(Reply::silent())
        },
    },
];

fn open(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let file = Source::File(arguments::path(arguments)?.to_owned());
    for note in session.open(file)? {
        session.notify(note);
    }
    Ok(Reply::until(Until::Loaded))
}

fn insert(session: &mut Session, path: &Path) -> Result<Reply, CommandError> {
    let tape = session.setup().tape_as_it_is(&[path], &|_, _| {})?;
    session.deck().set_file(Some(path));
    // A tape with no programs may be meant for a loader of its own, so its warnings are left out.
    if !tape.entries().is_empty() || !tape.damage().is_empty() {
        for warning in tape.warnings() {
            let (file, warning) = (path.to_owned(), warning.clone());
            session.notify(Notice::InFile { file, warning });
        }
    }
    act(session, "", |session| session.deck().insert(tape))
}

fn tape(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let (action, rest) = subcommand(arguments);
    if action == "insert" {
        return insert(session, arguments::path(rest)?);
    }
    let tape = session.now().tape().cloned();
    let tape = tape.ok_or_else(|| CommandError::failed("there is no tape in the deck"));
    match action.as_str() {
        "" => Ok(contents(&tape?, session)),
        "play" => tape.and_then(|_| act(session, rest, |it| it.deck().play())),
        "stop" => tape.and_then(|_| act(session, rest, |it| it.deck().stop())),
        "rewind" => tape.and_then(|_| act(session, rest, |session| session.deck().wind(0))),
        "wind" => {
            let tape = tape?;
            let place = number(rest, "a program's number", 1..=tape.entries().len())?;
            session.deck().wind(tape.entries()[place - 1].start);
            Ok(Reply::silent())
        }
        _ => Err(CommandError::Usage),
    }
}

fn contents(tape: &Tape, session: &Session) -> Reply {
    let is_playing = session.machine().cassette().is_playing();
    let motion = if is_playing { "playing" } else { "stopped" };
    let position = Time(session.machine().tape_position()).counter();
    let length = Time(tape.length()).counter();
    let state = format!("{motion} at {position} of {length}");
    let programs = tape.entries().iter().zip(1..).map(|(entry, place)| {
        let (title, size) = (entry.program.title(), entry.program.image().len());
        let start = Time(entry.start).counter();
        format!("{place:>2}  {start:>5}  \"{title}\", {size} bytes")
    });
    Reply::lines([state].into_iter().chain(programs))
}

fn record(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    if !arguments.trim().eq_ignore_ascii_case("off") {
        let path = Output::Film.path(session, arguments)?;
        session.start_recording(path)?;
    } else if !session.stop_recording() {
        return Err(CommandError::failed("nothing is being recorded"));
    }
    Ok(Reply::silent())
}

fn paper(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let path = Output::Picture.path(session, arguments)?;
    let picture = match session.machine().paper() {
        [] => return Err(CommandError::failed("nothing has been printed")),
        rows => paper_png(rows),
    };
    write_file(session, path, &picture)
}

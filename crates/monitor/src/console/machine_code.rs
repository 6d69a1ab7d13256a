//! Commands for those who bring their own machine code.

use std::path::Path;

use super::arguments::{self, last_word, none};
use super::driving::act;
use super::output::Output;
use super::{Command, CommandError, Reply};
use crate::{Activity, Session};

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "symbols",
        arguments: "[FILE... | clear]",
        summary: "Add the labels and source lines of an assembler's symbol file or listing. Alone, list the files.",
        start: symbols,
    },
    Command {
        name: "backtrace",
        arguments: "",
        summary: "Print the Z80's calls that have not returned, innermost first.",
        start: backtrace,
    },
    Command {
        name: "trace",
        arguments: "FILE | off",
        summary: "Write each instruction, outside the display's interrupts, to a file.",
        start: |session, arguments| {
            match arguments.trim().eq_ignore_ascii_case("off") {
                true => session.stop_trace()?,
                false => session.start_trace(Output::Text.path(session, arguments)?)?,
            }
            Ok(Reply::silent())
        },
    },
    Command {
        name: "load-bytes",
        arguments: "FILE ADDR",
        summary: "Copy a file into memory.",
        start: |session, arguments| {
            let (path, start) = last_word(arguments).ok_or(CommandError::Usage)?;
            session.load_bytes(arguments::path(path)?, session.parse_address(start)?)?;
            Ok(Reply::silent())
        },
    },
    Command {
        name: "save-bytes",
        arguments: "FILE ADDR LEN",
        summary: "Copy memory into a file.",
        start: |session, arguments| {
            let (rest, length) = last_word(arguments).ok_or(CommandError::Usage)?;
            let (path, start) = last_word(rest).ok_or(CommandError::Usage)?;
            let addresses = session.parse_range(&format!("{start} {length}"))?;
            session.save_bytes(Output::Bytes.path(session, path)?, addresses)?;
            Ok(Reply::silent())
        },
    },
];

fn symbols(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let Ok(whole) = arguments::path(arguments) else {
        return Ok(Reply::lines(session.symbols().files()));
    };
    if whole == "clear" && !whole.exists() {
        return act(session, "", Session::clear_symbols);
    }
    // One path may have spaces in it without quotes.
    let several = several_paths(arguments);
    let paths = match whole.exists() || !several.iter().any(|path| path.exists()) {
        true => vec![whole],
        false => several,
    };
    for path in paths {
        session.add_symbols(path)?;
    }
    Ok(Reply::silent())
}

fn several_paths(arguments: &str) -> Vec<&Path> {
    let parts = arguments.split('"').enumerate();
    let names = parts.flat_map(|(place, part)| match place % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    names.map(Path::new).collect()
}

fn backtrace(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    none(arguments)?;
    let frames = session.call_stack().into_iter().enumerate();
    let frames =
        frames.map(|(depth, frame)| format!("#{depth} {}", frame.describe(session.symbols())));
    let line = session
        .current_line()
        .filter(|&number| number > 0 && session.activity() == Activity::Running);
    let line = line.map(|number| match session.source_of_line(number) {
        Some(source) => format!("BASIC line {number} ({source})"),
        None => format!("BASIC line {number}"),
    });
    Ok(Reply::lines(frames.chain(line)))
}

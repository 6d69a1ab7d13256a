//! Commands for those who bring their own machine code.

use std::path::Path;

use crate::arguments::{self, last_word};
use crate::driving::act;
use crate::output::Output;
use crate::{Command, CommandError, Reply, load_bytes, save_bytes};
use zeddy_session::{Activity, Session, Until};

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "symbols",
        arguments: "[FILE... | clear]",
        summary: "Add the labels and source lines of an assembler's symbol file or listing. Alone, list the files.",
        start: symbols,
    },
    Command {
        name: "call",
        arguments: "ADDR",
        summary: "Run a routine to its RET, and leave the registers for `expect`.",
        start: call,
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
            if arguments.trim().eq_ignore_ascii_case("off") {
                session.debugger_mut().stop_trace()?;
            } else {
                let path = Output::Text.path(session, arguments)?;
                session.debugger_mut().start_trace(path)?;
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
            let start = session.debugger().parse_address(start)?;
            load_bytes(session, arguments::path(path)?, start)?;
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
            let range = format!("{start} {length}");
            let addresses = session.debugger().parse_range(&range, 1)?;
            let path = Output::Bytes.path(session, path)?;
            save_bytes(session, path, addresses)?;
            Ok(Reply::silent())
        },
    },
];

fn symbols(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let Ok(whole) = arguments::path(arguments) else {
        return Ok(Reply::lines(session.debugger().symbols().files()));
    };
    let files = session.setup().files.clone();
    if whole == "clear" && !files.exists(whole) {
        return act(session, "", |it| it.debugger_mut().clear_symbols());
    }
    // One path may have spaces in it without quotes.
    let several = several_paths(arguments);
    let paths = if files.exists(whole) || !several.iter().any(|path| files.exists(path)) {
        vec![whole]
    } else {
        several
    };
    for path in paths {
        session.debugger_mut().add_symbols(path)?;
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

fn backtrace(session: &mut Session, _: &str) -> Result<Reply, CommandError> {
    let (now, debugger) = (session.now(), session.debugger());
    let frames = (0..).zip(debugger.call_stack());
    let frames = frames.map(|(depth, it)| format!("#{depth} {}", it.describe(debugger.symbols())));
    let is_running = |&number: &u16| number > 0 && now.activity() == Activity::Running;
    let line = now.current_line().filter(is_running);
    let line = line.map(|number| match debugger.source_of_line(number) {
        Some(source) => format!("BASIC line {number} ({source})"),
        None => format!("BASIC line {number}"),
    });
    Ok(Reply::lines(frames.chain(line)))
}

fn call(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let address = session
        .debugger()
        .parse_address(arguments::one(arguments)?)?;
    session.debugger_mut().call(address)?;
    Ok(Reply::each_time(Until::Returned, |session| {
        if session.debugger_mut().finish_call() {
            return Ok(true);
        }
        let report = session.debugger().diagnosis();
        let how = report.map_or("an error or a restart".to_owned(), |it| {
            format!("report {it}")
        });
        Err(CommandError::Failed(format!(
            "the routine did not return, but ended with {how}"
        )))
    }))
}

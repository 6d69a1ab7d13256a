//! Commands that read and write memory.

use crate::arguments::{byte, none, subcommand, words, write_file};
use crate::output::Output;
use crate::raw_bytes::poke_checked;
use crate::{Command, CommandError, Reply};
use zeddy_session::{Session, regions, search};

const DUMP_LENGTH: u16 = 128;
const DUMP_WIDTH: usize = 16;

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "peek",
        arguments: "ADDR [LEN]",
        summary: "Print bytes in decimal, on one line.",
        start: peek,
    },
    Command {
        name: "poke",
        arguments: "ADDR BYTE...",
        summary: "Write bytes to memory.",
        start: poke,
    },
    Command {
        name: "screen",
        arguments: "[exact [FILE]]",
        summary: "Print the screen as 24 lines of text. `exact` has an inverse A as %A, and can write to a file.",
        start: screen,
    },
    Command {
        name: "dump",
        arguments: "ADDR [LEN]",
        summary: "Print bytes in hex, with their characters.",
        start: dump,
    },
    Command {
        name: "find",
        arguments: "BYTE... | \"TEXT\"",
        summary: "Print each address at which some bytes are.",
        start: find,
    },
    Command {
        name: "map",
        arguments: "",
        summary: "Print the regions of memory.",
        start: map,
    },
    Command {
        name: "sysvars",
        arguments: "",
        summary: "Print the system variables.",
        start: sysvars,
    },
    Command {
        name: "who",
        arguments: "ADDR",
        summary: "Say which BASIC line and instruction last wrote a byte.",
        start: who,
    },
];

fn peek(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let addresses = session.debugger().parse_range(arguments, 1)?;
    let bytes: Vec<String> = addresses
        .map(|address| session.machine().peek(address).to_string())
        .collect();
    Ok(Reply::line(bytes.join(" ")))
}

fn poke(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let words = words(arguments);
    let [start, values @ ..] = &words[..] else {
        return Err(CommandError::Usage);
    };
    let start = session.debugger().parse_address(start)?;
    let bytes: Vec<u8> = values
        .iter()
        .map(|value| byte(value))
        .collect::<Result<_, _>>()?;
    if bytes.is_empty() {
        return Err(CommandError::Usage);
    }
    poke_checked(session, start, &bytes)?;
    Ok(Reply::silent())
}

fn screen(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let screen = session.now().screen();
    let (form, path) = subcommand(arguments);
    match (form.as_str(), path) {
        ("", _) => Ok(Reply::Done(screen.to_string())),
        ("exact", "") => Ok(Reply::Done(format!("{screen:#}"))),
        ("exact", _) => {
            let path = Output::Text.path(session, path)?;
            write_file(session, path, format!("{screen:#}").as_bytes())
        }
        _ => Err(CommandError::Usage),
    }
}

fn dump(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let addresses = session.debugger().parse_range(arguments, DUMP_LENGTH)?;
    let bytes = &session.machine().memory()
        [usize::from(*addresses.start())..=usize::from(*addresses.end())];
    let rows = addresses.step_by(DUMP_WIDTH).zip(bytes.chunks(DUMP_WIDTH));
    Ok(Reply::lines(rows.map(|(address, row)| {
        let text: String = row
            .iter()
            .map(|&code| {
                session
                    .memory()
                    .basic()
                    .glyph(code)
                    .map_or('·', |glyph| glyph.character)
            })
            .collect();
        format!(
            "{address:04X}  {:width$} {text}",
            hex(row),
            width = DUMP_WIDTH * 3
        )
    })))
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|byte| format!("{byte:02X}"))
        .collect::<Vec<_>>()
        .join(" ")
}

fn find(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    Ok(Reply::lines(search(session.machine(), &arguments.parse()?)))
}

fn map(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    none(arguments)?;
    Ok(Reply::lines(regions(session.machine()).into_iter().map(
        |region| {
            let (start, end) = (region.range.start(), region.range.end());
            format!(
                "{start:04X}-{end:04X} {start:>6} {:>6} bytes  {}",
                region.range.len(),
                region.kind
            )
        },
    )))
}

fn sysvars(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    none(arguments)?;
    let memory = session.memory();
    Ok(Reply::lines(memory.basic().system_variables().iter().map(
        |variable| {
            let value = match variable.size {
                1 => memory.byte(variable.address).to_string(),
                2 => memory.word(variable.address).to_string(),
                _ => "...".to_owned(),
            };
            format!(
                "{} {:8} {value:>5}  {}",
                variable.address, variable.name, variable.meaning
            )
        },
    )))
}

fn who(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let [address] = words(arguments)[..] else {
        return Err(CommandError::Usage);
    };
    Ok(
        match session
            .debugger()
            .last_write(session.debugger().parse_address(address)?)
        {
            Some(write) => Reply::line(write),
            None => Reply::line("it has not changed as far back as history goes"),
        },
    )
}

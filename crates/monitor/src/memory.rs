//! Commands that read and write memory.

use crate::arguments::{byte, one, subcommand, words, write_file};
use crate::output::Output;
use crate::raw_bytes::poke_checked;
use crate::{Command, CommandError, Reply, hex};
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
        arguments: "ADDR | variable NAME",
        summary: "Say which BASIC line and instruction last wrote a byte, or which line last changed a variable.",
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
    let bytes = values.iter().map(|value| byte(value));
    let bytes = bytes.collect::<Result<Vec<u8>, _>>()?;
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
    let basic = session.memory().basic();
    let character = |&code: &u8| basic.glyph(code).map_or('·', |glyph| glyph.character);
    Ok(Reply::lines(rows.map(|(address, row)| {
        let (text, width) = (String::from_iter(row.iter().map(character)), DUMP_WIDTH * 3);
        format!("{address:04X}  {:width$} {text}", hex(row))
    })))
}

fn find(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    Ok(Reply::lines(search(session.machine(), &arguments.parse()?)))
}

fn map(session: &mut Session, _: &str) -> Result<Reply, CommandError> {
    let rows = regions(session.machine()).into_iter().map(|region| {
        let (start, end) = (region.range.start(), region.range.end());
        let (size, kind) = (region.range.len(), region.kind);
        format!("{start:04X}-{end:04X} {start:>6} {size:>6} bytes  {kind}")
    });
    Ok(Reply::lines(rows))
}

fn sysvars(session: &mut Session, _: &str) -> Result<Reply, CommandError> {
    let memory = session.memory();
    let rows = memory.basic().system_variables().iter().map(|variable| {
        let (address, name, meaning) = (variable.address, variable.name, variable.meaning);
        let value = match variable.size {
            1 => memory.byte(address).to_string(),
            2 => memory.word(address).to_string(),
            _ => "...".to_owned(),
        };
        format!("{address} {name:8} {value:>5}  {meaning}")
    });
    Ok(Reply::lines(rows))
}

fn who(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let debugger = session.debugger();
    let found = match crate::variables::named(session, arguments) {
        Some(name) => debugger.last_change(&name?)?.map(Reply::line),
        None => debugger
            .last_write(debugger.parse_address(one(arguments)?)?)
            .map(Reply::line),
    };
    Ok(found.unwrap_or_else(|| Reply::line("it has not changed as far back as history goes")))
}

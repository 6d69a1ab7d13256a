//! What a tape's BASIC says about the machine that it expects, where the bus would not show it in time.

use std::collections::HashSet;

use zeddy_basic::{Line, keyword};
use zeddy_tape::Tape;

/// The two ways in which listings read RAMTOP, and what one unit of each is worth.
const RAMTOP_READINGS: [(&str, u32); 2] = [("IFPEEK16389", 256), ("IFPEEK16388+256*PEEK16389", 1)];
/// A test for one of these only asks how much RAM there is.
const ENDS_OF_RAM: [u16; 3] = [0x4400, 0x4800, 0x8000];

const QS_SELECT: u16 = 32767;
const QS_DATA: u16 = 32766;
const DCP_WORD: u16 = 49149;

/// A line that lets its program run only with a certain RAMTOP.
#[derive(Clone, Copy, Debug)]
pub(super) struct RamtopCheck {
    pub(super) line: u16,
    pub(super) ramtop: u16,
}

/// A board that is not emulated, and what the listing does that calls for it.
pub(super) struct MissingBoard {
    pub(super) name: &'static str,
    pub(super) evidence: String,
}

/// The lines that are no REM.
fn statements(tape: &Tape) -> impl Iterator<Item = Line<'_>> {
    let lines = tape.programs().flat_map(|program| program.memory().lines());
    lines.filter(|line| line.body.first() != Some(&keyword::REM))
}

fn unspaced(line: &Line) -> String {
    line.text().replace(' ', "")
}

pub(super) fn ramtop_check(tape: &Tape) -> Option<RamtopCheck> {
    // The settings pane asks at each repaint, so most lines are never spelled out.
    let mut peeking = statements(tape).filter(|line| line.body.contains(&keyword::PEEK));
    peeking.find_map(|line| {
        let ramtop = ramtop_wanted_by(&unspaced(&line))?;
        let line = line.number;
        (!ENDS_OF_RAM.contains(&ramtop)).then_some(RamtopCheck { line, ramtop })
    })
}

fn ramtop_wanted_by(statement: &str) -> Option<u16> {
    let (condition, action) = statement.split_once("THEN")?;
    RAMTOP_READINGS.into_iter().find_map(|(reading, unit)| {
        let comparison = condition.strip_prefix(reading)?;
        // Other programs use `>` to learn whether they have room to spare.
        let is_refusal = action == "STOP" || action.contains("RAMTOP");
        let limit = comparison.strip_prefix('>').filter(|_| is_refusal);
        let exact = comparison.trim_start_matches("<>").trim_start_matches('=');
        let number: u16 = limit.unwrap_or(exact).parse().ok()?;
        (u32::from(number) * unit).try_into().ok()
    })
}

/// The first line that needs a printer, which a trial run may not get to.
pub(super) fn printing(tape: &Tape) -> Option<u16> {
    let prints = |text: &str| {
        let action = text.rsplit("THEN").next().unwrap_or(text);
        action == "COPY" || action.starts_with("LPRINT") || action.starts_with("LLIST")
    };
    // Hi-res drivers take their commands from `IF USR n THEN LPRINT`, and print nothing.
    statements(tape).find_map(|line| {
        let text = unspaced(&line);
        (!text.starts_with("IFUSR") && prints(&text)).then_some(line.number)
    })
}

/// Boards that are not emulated, and that the bus cannot tell from RAM or from a syntax error.
pub(super) fn missing_boards(tape: &Tape) -> Vec<MissingBoard> {
    let texts: HashSet<String> = statements(tape).map(|line| unspaced(&line)).collect();
    let pokes = || {
        let operands = texts.iter().filter_map(|text| text.strip_prefix("POKE"));
        operands.filter_map(|operands| operands.split_once(','))
    };
    let is_at = |target: &str, address: u16| {
        target.parse() == Ok(address) || texts.contains(&format!("LET{target}={address}"))
    };
    let is_poked = |address| pokes().any(|(target, _)| is_at(target, address));
    // No sound starts without the AY's register 7, the mixer.
    let selects_mixer = pokes().any(|(target, value)| value == "7" && is_at(target, QS_SELECT));
    let has_mode = |text: &String| {
        let mode = text.strip_prefix("SLOW").or(text.strip_prefix("CLS"));
        mode.is_some_and(|mode| mode.parse::<u8>().is_ok())
    };
    [
        (selects_mixer && is_poked(QS_DATA)).then(|| MissingBoard {
            name: "a Quicksilva sound board",
            evidence: format!("POKEs {QS_SELECT} and {QS_DATA}"),
        }),
        is_poked(DCP_WORD).then(|| MissingBoard {
            name: "a DCP speech synthesiser",
            evidence: format!("POKEs {DCP_WORD}"),
        }),
        texts.iter().any(has_mode).then(|| MissingBoard {
            name: "a G007 hi-res board",
            evidence: "gives SLOW or CLS a number".to_owned(),
        }),
    ]
    .into_iter()
    .flatten()
    .collect()
}

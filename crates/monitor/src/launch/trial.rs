//! Finds what a tape needs by running it for a while.

use zeddy_machine::{CLOCK_HZ, Demand, Feature};
use zeddy_tape::Tape;

use super::{Hardware, LaunchError, Setup, Source, listing};
use crate::{Firmware, Notice, Session, installed_rom, keys_for_char};

/// The keys that most often get past a title or a menu, each pressed after a wait.
const KEYS: &str = "\n1\nY\nS0P\n5N\n";
const WAIT: u64 = 5 * CLOCK_HZ;
const FRAMES_HELD: u32 = 10;

/// What a tape needs beyond a plain 16K machine with the built-in firmware, and why, a line each.
pub fn needs(tape: &Tape) -> Result<Vec<String>, LaunchError> {
    let mut needs = Hardware::default().reasons_in_file(tape);
    // A program that goes wrong on the built-in firmware may show more of itself on the user's ROM.
    let installed = installed_rom().ok().flatten();
    let mut session = try_out(tape, Firmware::builtin())?;
    let mut notices = session.take_notices();
    if let Some(firmware) = installed.filter(|_| notices.iter().any(Notice::is_warning)) {
        notices.retain(|notice| !matches!(notice, Notice::Hardware(_)));
        session = try_out(tape, firmware)?;
        notices.extend(session.take_notices());
    }
    needs.extend(notices.iter().filter_map(need));
    let has_printed = session.machine().config().printer;
    if let Some(line) = listing::printing(tape).filter(|_| !has_printed) {
        needs.push(format!("{}: line {line} uses it", Feature::Printer));
    }
    let boards = listing::missing_boards(tape).into_iter();
    needs.extend(boards.map(|board| {
        let (name, evidence) = (not_emulated(board.name), board.evidence);
        format!("{name}: the program {evidence}")
    }));
    Ok(needs)
}

fn try_out(tape: &Tape, firmware: Firmware) -> Result<Session, LaunchError> {
    let scratch = tempfile::tempdir().map_err(|error| LaunchError::Unusable {
        name: "no temporary folder for a trial run".to_owned(),
        cause: zeddy_tape::describe_io_error(&error),
    })?;
    let (tape, path) = (tape.clone(), None);
    let (mut session, _) = Session::launch(Setup {
        source: Some(Source::Tape { tape, path }),
        firmware,
        save_folder: scratch.path().to_owned(),
        ..Setup::default()
    })?;
    for keys in KEYS.chars().filter_map(keys_for_char) {
        session.advance(WAIT);
        // Keys typed at the command line would run things that the program never does.
        if session.is_ready() && !session.is_in_input() {
            break;
        }
        session.hold(keys, FRAMES_HELD);
    }
    Ok(session)
}

fn need(notice: &Notice) -> Option<String> {
    let (need, evidence) = match notice {
        Notice::Hardware(demand) => (named(demand), demand.evidence()),
        Notice::FirmwareInTheWay(demand) => (
            format!("{}, and so a Sinclair ROM", demand.feature),
            demand.evidence(),
        ),
        Notice::OutOfMemory => (
            "more RAM, perhaps".to_owned(),
            "stops with report 4; try --ramtop 49152".to_owned(),
        ),
        Notice::ZxpandEntry { to } => (
            not_emulated(Feature::Zxpand),
            format!("calls its ROM at ${to:04X}"),
        ),
        Notice::StrayEntry { to, .. } => (
            "a Sinclair ROM".to_owned(),
            format!("enters the ROM at ${to:04X}, which the built-in firmware does not provide"),
        ),
        Notice::PatternsFromRom { page } => (
            "a Sinclair ROM".to_owned(),
            format!("takes pseudo-hi-res patterns from ROM page ${page:02X}"),
        ),
        _ => return None,
    };
    Some(format!("{need}: the program {evidence}"))
}

fn named(demand: &Demand) -> String {
    match Feature::EMULATED.contains(&demand.feature) {
        true => demand.feature.to_string(),
        false => not_emulated(demand.feature),
    }
}

fn not_emulated(hardware: impl std::fmt::Display) -> String {
    format!("{hardware}, which Zeddy does not emulate")
}

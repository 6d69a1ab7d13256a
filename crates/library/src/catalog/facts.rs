//! What running a program shows about it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use zeddy_basic::{Basic, References, keyword};
use zeddy_machine::Ram;
use zeddy_session::{LaunchError, Setup, Source, Thumbnail};
use zeddy_tape::{Format, Options, Tape};

use super::{Item, picture, ram, read_tape};
use crate::Findings;
use crate::needs::{plain_machine, rom_for};
use crate::publishing::of_first_game;
use crate::trial::{Length, Trial};

/// The later programs on a tape that one is given to load.
const MOST_PARTS: usize = 32;

pub(super) struct Facts {
    /// It and what it goes on to load, on the machine that it runs on.
    pub(super) setup: Setup,
    /// Its run there, if there was reason for one besides the library's.
    pub(super) trial: Option<Trial>,
    pub(super) findings: Result<Findings, String>,
    /// None if it drew nothing.
    pub(super) picture: Option<Thumbnail>,
    pub(super) smallest_ram: Ram,
    /// Whether it was seen to run in that RAM, and does not just fit it.
    pub(super) is_ram_tried: bool,
    pub(super) machine_code: BTreeSet<u16>,
}

impl Facts {
    pub(super) fn of(item: Item, plain: &Setup) -> Self {
        let (program, path) = (item.track.program, item.side.source_of(&item.track));
        let references = References::of(program.memory());
        let (calls, least) = (references.usr_calls(), ram::least(&item.track, &references));
        let loads = references.has(keyword::LOAD);
        let has_code = calls.may_be_more || !calls.known.is_empty();
        // Machine code may load the next program, with no LOAD in the lines.
        let parts = if loads || has_code { MOST_PARTS } else { 0 };
        let rest = with_parts(item, parts, loads, plain);
        let on = |tape: &Tape| opening(tape, Some(path.clone()), plain);

        // The library's run tells all there is to know about most programs.
        let may_stray = least < Ram::K16 && (has_code || references.has(keyword::POKE));
        let has_more_to_show = loads || calls.may_be_more || rest.entries().len() > 1;
        let is_wanted = has_more_to_show || may_stray || least > Ram::K16;
        let mut trial = is_wanted
            .then(|| watched(on(&rest), Length::Brief).ok())
            .flatten();
        let position = trial
            .as_ref()
            .map_or(0, |it| it.now().machine().tape_position());
        let game = of_first_game(&rest, position);
        let reasons = |tape| plain.hardware.reasons_in_file(tape);
        let findings = match &mut trial {
            Some(trial)
                if trial.now().firmware().is_builtin() && reasons(&game) == reasons(&rest) =>
            {
                Findings::of_trial(trial, &game, Some(&path), plain, Length::Brief)
            }
            _ => Findings::of_tape(&game, Some(&path), plain, Length::Brief),
        };
        let mut facts = Self {
            machine_code: calls.known,
            picture: findings
                .as_ref()
                .ok()
                .and_then(|it| it.picture.clone())
                .filter(picture::has_drawing),
            findings: findings.map_err(|error| crate::examine::cause(&error, &path)),
            setup: on(&game),
            smallest_ram: least,
            is_ram_tried: false,
            trial: None,
        };
        (facts.machine_code).extend(trial.iter().flat_map(|it| &it.usr_calls));
        let rom = rom_for(plain, Basic::Zx81);
        if let (Ok(findings), Some(rom)) = (&facts.findings, rom)
            && findings.needs_sinclair_rom
        {
            facts.setup.firmware = rom.clone();
            trial = trial.and_then(|_| watched(facts.setup.clone(), Length::Brief).ok());
        }
        facts.trial = trial;
        if item.track.damage.is_none() {
            ram::settle(&mut facts);
        }
        facts
    }
}

/// The addresses that a tape's first program is known to give to USR: those in its lines, and any
/// that it works out in a trial run. The setup supplies the files and the user's ROMs.
pub fn machine_code(tape: &Tape, setup: &Setup) -> BTreeSet<u16> {
    let calls = tape
        .programs()
        .next()
        .map(|it| References::of(it.memory()).usr_calls());
    let mut calls = calls.unwrap_or_default();
    if calls.may_be_more
        && let Ok(mut trial) = watched(opening(tape, None, &plain_machine(setup)), Length::Brief)
    {
        calls.known.append(&mut trial.usr_calls);
    }
    calls.known
}

fn opening(tape: &Tape, path: Option<PathBuf>, plain: &Setup) -> Setup {
    let tape = tape.clone();
    plain.opening(Source::Tape { tape, path })
}

/// A run in which USR's addresses are noted.
pub(super) fn watched(setup: Setup, length: Length) -> Result<Trial, LaunchError> {
    let mut trial = Trial::start(setup)?;
    trial.note_usr_calls();
    trial.play(length);
    Ok(trial)
}

/// A program, or what survives of it, and up to so many after it. `loads` is whether it has a LOAD.
fn with_parts(item: Item, parts: usize, loads: bool, plain: &Setup) -> Tape {
    let path = &item.side.source_of(&item.track);
    let (tape, track) = (&item.side.tape, item.track);
    let Some(index) = track.entry else {
        return Tape::of_programs([track.program.clone()]);
    };
    let is_zipped = tape.format() == Some(Format::Zip);
    // Only the zip knows which of its other files a game loads.
    if is_zipped
        && loads
        && !Format::of_path(path).is_some_and(Format::is_recording)
        && let Ok(game) = read_tape(plain, path, Options::default())
        && let Some(own) = game.programs().position(|it| it == track.program)
    {
        return game.from_entry(own);
    }
    let later = tape.tracks().skip(track.number).take(parts);
    let later = later
        .take_while(|it| it.file == track.file)
        .filter_map(|it| it.entry);
    tape.only_entries(index..later.last().unwrap_or(index) + 1)
}

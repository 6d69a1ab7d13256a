//! Finds what a tape needs by running it for a while.

use std::path::Path;

use zeddy_machine::{CharacterBoard, Config, Demand, Feature, Model, Ram};
use zeddy_tape::Tape;

use super::run::{Length, Run};
use super::{LaunchError, Rehearsal, Setup, Source};
use crate::hardware::{Hardware, listing};
use crate::installed::installed_roms;
use crate::{Firmware, GameId, Notice, Thumbnail};

/// What a run of a tape showed.
pub(crate) struct Trial {
    pub(crate) model: Model,
    /// What it needs and why, a line each.
    lines: Vec<String>,
    /// The same as a player would say it, a word each.
    pub(crate) words: Vec<String>,
    pub(crate) needs_sinclair_rom: bool,
    /// Whether the outcome may be different with another ROM at hand.
    pub(crate) has_asked_for_rom: bool,
    pub(crate) picture: Option<Thumbnail>,
}

/// What a tape needs beyond a plain 16K machine with the built-in firmware, and why, a line each.
pub fn needs(tape: &Tape) -> Result<Vec<String>, LaunchError> {
    let trial = Trial::of(tape, None, &installed_roms(), Length::Thorough)?;
    Ok(trial.lines)
}

impl Trial {
    /// A trial for the library, of a tape that may LOAD files from beside its own.
    pub(crate) fn brief(tape: &Tape, path: &Path, roms: &[Firmware]) -> Result<Self, LaunchError> {
        Self::of(tape, Some(path), roms, Length::Brief)
    }

    /// Runs a tape on the built-in firmware, and again on one of the user's ROMs if it goes wrong.
    fn of(
        tape: &Tape,
        path: Option<&Path>,
        roms: &[Firmware],
        length: Length,
    ) -> Result<Self, LaunchError> {
        let run_on = |firmware| {
            let (tape, path) = (tape.clone(), path.map(Path::to_owned));
            let source = Some(Source::Tape { tape, path });
            Run::of(
                Setup {
                    source,
                    firmware,
                    ..Setup::default()
                },
                length,
            )
        };
        let rom_for = |is_zx80| roms.iter().find(|rom| rom.is_zx80() == is_zx80).cloned();
        if tape
            .programs()
            .next()
            .is_some_and(|it| it.memory().is_zx80())
        {
            return Ok(Self::on_zx80(rom_for(true).map(run_on).transpose()?));
        }
        let mut run = run_on(Firmware::builtin())?;
        let mut notices = run.rehearsal.take_notices();
        let has_asked_for_rom = notices.iter().any(Notice::is_warning);
        if let Some(firmware) = rom_for(false).filter(|_| has_asked_for_rom) {
            notices.retain(|notice| !matches!(notice, Notice::Hardware(_)));
            run = run_on(firmware)?;
            notices.extend(run.rehearsal.take_notices());
        }
        let config = run.rehearsal.session().machine().config();
        let mut lines = Hardware::default().reasons_in_file(tape);
        lines.extend(notices.iter().filter_map(need));
        let mut features: Vec<Feature> = notices.iter().filter_map(feature).collect();
        if let Some(line) = listing::printing(tape).filter(|_| !config.printer) {
            lines.push(format!("{}: line {line} uses it", Feature::Printer));
            features.push(Feature::Printer);
        }
        for board in listing::missing_boards(tape) {
            let (name, evidence) = (not_emulated(board.name), board.evidence);
            lines.push(format!("{name}: the program {evidence}"));
            features.push(Feature::ExtraRom);
        }
        Ok(Self {
            model: config.model,
            lines,
            words: words(config, &features),
            needs_sinclair_rom: notices.iter().any(Notice::asks_for_sinclair_rom),
            has_asked_for_rom,
            picture: run.thumbnail(),
        })
    }

    /// There is no built-in firmware for a ZX80, so without its ROM nothing runs.
    fn on_zx80(run: Option<Run>) -> Self {
        let config = run
            .as_ref()
            .map(|run| run.rehearsal.session().machine().config());
        Self {
            model: Model::Zx80,
            lines: vec!["a ZX80, and so Sinclair's 4K ROM".to_owned()],
            words: config.map(|config| words(config, &[])).unwrap_or_default(),
            needs_sinclair_rom: true,
            has_asked_for_rom: true,
            picture: run.and_then(|run| run.thumbnail()),
        }
    }

    /// A snapshot shows all this without being run. It may also tell its game.
    pub(crate) fn of_snapshot(
        source: Source,
        roms: &[Firmware],
    ) -> Result<(Self, Option<GameId>), LaunchError> {
        let rehearsal = Rehearsal::start(Setup {
            source: Some(source),
            spare_firmware: roms.to_vec(),
            ..Setup::default()
        })?;
        let session = rehearsal.session();
        let trial = Self {
            model: session.machine().config().model,
            lines: Vec::new(),
            words: words(session.machine().config(), &[]),
            needs_sinclair_rom: !session.firmware().is_builtin(),
            has_asked_for_rom: true,
            picture: Some(Thumbnail::of(session)),
        };
        Ok((trial, session.tape().and_then(GameId::of)))
    }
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
            Feature::Zxpand.to_string(),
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
        Notice::RanAway(runaway) if runaway.may_need_sinclair_rom() => (
            "a Sinclair ROM".to_owned(),
            "relies on the ROM's own code, and crashes without it".to_owned(),
        ),
        _ => return None,
    };
    Some(format!("{need}: the program {evidence}"))
}

fn feature(notice: &Notice) -> Option<Feature> {
    match notice {
        Notice::Hardware(demand) | Notice::FirmwareInTheWay(demand) => Some(demand.feature),
        Notice::ZxpandEntry { .. } => Some(Feature::Zxpand),
        // To a player, pseudo hi-res is hi-res.
        Notice::PatternsFromRom { .. } => Some(Feature::Wrx),
        _ => None,
    }
}

/// What a machine ended up with beyond 16K, and what else its program asked for.
fn words(config: Config, asked_for: &[Feature]) -> Vec<String> {
    let has = |feature| asked_for.contains(&feature);
    let has_characters = config.character_board != CharacterBoard::None;
    let words = [
        (&*config.ram.to_string(), config.ram > Ram::K16),
        ("hi-res", config.wrx || has(Feature::Wrx)),
        ("colour", config.chroma),
        ("sound", config.zonx || config.qs_sound),
        ("characters", has_characters),
        ("low-ram", config.low_ram || has(Feature::LowRam)),
        ("m1not", config.m1not),
        ("printer", config.printer || has(Feature::Printer)),
        ("zxpand", config.zxpand || has(Feature::Zxpand)),
        ("speech", has(Feature::Speech)),
        ("add-on", has(Feature::ExtraRom)),
    ]
    .map(|(word, is_needed)| is_needed.then(|| word.to_owned()));
    words.into_iter().flatten().collect()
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

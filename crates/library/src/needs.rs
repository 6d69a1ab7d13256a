//! Finds what a tape needs by running it for a while.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use zeddy_basic::Basic;
use zeddy_machine::{CharacterBoard, Config, Feature, Features, Model, Ram};
use zeddy_session::{
    Firmware, GameId, Hardware, LaunchError, Notice, Remedy, SessionState, Setup, Source,
    Thumbnail, first_printing_line, missing_boards,
};
use zeddy_tape::Tape;

use crate::Findings;
use crate::trial::{Length, Trial};

/// The machine that programs are tried on, whatever the user has chosen for their own.
pub(crate) fn plain_machine(setup: &Setup) -> Setup {
    Setup {
        files: setup.files.clone(),
        config_folder: setup.config_folder.clone(),
        advice: setup.advice,
        tape_advice: setup.tape_advice,
        spare_firmware: setup.installed_roms(),
        ..Setup::default()
    }
}

impl Findings {
    /// Runs a tape on the built-in firmware, and again on one of the user's ROMs if it goes wrong.
    /// It may LOAD files from beside its `path`.
    pub(crate) fn of_tape(
        tape: &Tape,
        path: Option<&Path>,
        plain: &Setup,
        length: Length,
    ) -> Result<Self, LaunchError> {
        let first = tape.programs().next();
        if first.is_some_and(|it| it.memory().is_zx80()) {
            let play_on = |rom| play(tape, path, &on_rom(plain, rom), length);
            let trial = rom_for(plain, Basic::Zx80).map(play_on).transpose()?;
            return Ok(Self::of_zx80_tape(tape, trial.as_ref()));
        }
        // Most programs load nothing. With fewer neighbours, such a one is less often given their
        // hardware and has to be tried again.
        if tape.entries().len() > 2 {
            let pair = tape.only_entries(0..2);
            let mut trial = play(&pair, path, plain, length)?;
            let has_warned = trial.notices().iter().any(Notice::is_warning);
            let may_get_further = has_warned && rom_for(plain, Basic::Zx81).is_some();
            if !may_get_further && !has_looked_for_more(&pair, &mut trial) {
                let findings = Self::of_trial(&mut trial, &pair, path, plain, length)?;
                return Ok(Self {
                    id: GameId::of(tape),
                    ..findings
                });
            }
        }
        Self::of_trial(
            &mut play(tape, path, plain, length)?,
            tape,
            path,
            plain,
            length,
        )
    }

    /// The same for a ZX81's tape that has had its run on the built-in firmware.
    pub(crate) fn of_trial(
        trial: &mut Trial,
        tape: &Tape,
        path: Option<&Path>,
        plain: &Setup,
        length: Length,
    ) -> Result<Self, LaunchError> {
        let (mut notices, mut second) = (trial.notices(), None);
        let mut trial = trial;
        let depends_on_roms = notices.iter().any(Notice::is_warning);
        if depends_on_roms && let Some(firmware) = rom_for(plain, Basic::Zx81) {
            trial = second.insert(play(tape, path, &on_rom(plain, firmware), length)?);
            let theirs = trial.notices();
            let crashes_too = theirs.iter().any(|it| matches!(it, Notice::RanAway(_)));
            notices.retain(|notice| match notice {
                Notice::Hardware(_) => false,
                Notice::StrayEntry { .. } | Notice::RanAway(_) => !crashes_too,
                _ => true,
            });
            notices.extend(theirs);
        }
        let own = loaded_programs(tape, trial.now());
        let mut reasons = plain.hardware.reasons_in_file(&own);
        if reasons != plain.hardware.reasons_in_file(tape) {
            // The trial was given hardware for its neighbours, which hides what it asks for itself.
            let (id, findings) = (GameId::of(tape), Self::of_tape(&own, path, plain, length)?);
            return Ok(Self { id, ..findings });
        }
        let mut config = trial.now().machine().config();
        for (feature, hardware) in barely_used_ram(trial.now(), plain.hardware.config(Some(tape))) {
            let lesser = Setup {
                hardware,
                ..on_rom(plain, trial.now().firmware())
            };
            let without = play(tape, path, &lesser, length)?;
            if has_run_alike(trial.now(), without.now()) {
                notices.retain(|it| !matches!(it, Notice::Hardware(it) if it.feature == feature));
                let lesser = without.now().machine().config();
                config.ram = config.ram.min(lesser.ram);
                config.low_ram &= lesser.low_ram;
                if feature == Feature::Quicksilva {
                    config.character_board = lesser.character_board;
                }
            }
        }
        reasons.extend(notices.iter().filter_map(|notice| need(notice, plain)));
        let mut features: Vec<Feature> = notices.iter().filter_map(feature).collect();
        // A ZXpand takes the printer's statements for its own.
        if !(config.printer || config.zxpand)
            && let Some(line) = first_printing_line(&own)
        {
            reasons.push(format!("{}: line {line} uses it", Feature::Printer));
            features.push(Feature::Printer);
        }
        for board in missing_boards(&own) {
            let (name, evidence) = (not_emulated(board.name), board.evidence);
            reasons.push(format!("{name}: the program {evidence}"));
            features.push(Feature::ExtraRom);
        }
        Ok(Self {
            id: GameId::of(tape),
            model: config.model,
            needs: words(config, &features),
            needs_sinclair_rom: notices.iter().any(Notice::asks_for_sinclair_rom),
            picture: trial.best_picture(),
            reasons,
            depends_on_roms,
        })
    }

    /// There is no built-in firmware for a ZX80, so without its ROM there is no trial.
    fn of_zx80_tape(tape: &Tape, trial: Option<&Trial>) -> Self {
        let needs = trial.map(|trial| words(trial.now().machine().config(), &[]));
        Self {
            id: GameId::of(tape),
            model: Model::Zx80,
            needs: needs.unwrap_or_default(),
            needs_sinclair_rom: true,
            picture: trial.and_then(Trial::best_picture),
            reasons: vec!["a ZX80, and so Sinclair's 4K ROM".to_owned()],
            depends_on_roms: true,
        }
    }

    /// A snapshot shows all this without being run.
    pub(crate) fn of_snapshot(source: Source, plain: &Setup) -> Result<Self, LaunchError> {
        let trial = Trial::start(plain.opening(source))?;
        let (now, config) = (trial.now(), trial.now().machine().config());
        Ok(Self {
            id: now.tape().and_then(GameId::of),
            model: config.model,
            needs: words(config, &[]),
            needs_sinclair_rom: !now.firmware().is_builtin(),
            picture: Some(Thumbnail::of(now)),
            reasons: Vec::new(),
            depends_on_roms: true,
        })
    }
}

fn play(
    tape: &Tape,
    path: Option<&Path>,
    machine: &Setup,
    length: Length,
) -> Result<Trial, LaunchError> {
    let (tape, path) = (tape.clone(), path.map(Path::to_owned));
    Trial::played(machine.opening(Source::Tape { tape, path }), length)
}

pub(crate) fn rom_for(plain: &Setup, basic: Basic) -> Option<&Firmware> {
    plain.spare_firmware.iter().find(|rom| rom.basic() == basic)
}

fn on_rom(plain: &Setup, rom: &Firmware) -> Setup {
    Setup {
        firmware: rom.clone(),
        ..plain.clone()
    }
}

/// Whether a tape's first program has listened to the tape, or asked for another by name.
fn has_looked_for_more(tape: &Tape, trial: &mut Trial) -> bool {
    let is_of_load = |notice: &Notice| {
        matches!(
            notice,
            Notice::NotOnTape(_) | Notice::NotLoaded { .. } | Notice::LoadedFile { .. }
        )
    };
    trial.now().machine().tape_position() > tape.entries()[0].end
        || trial.notices().iter().any(is_of_load)
}

/// The first program of a tape, and those that it has gone on to load. The rest are its neighbours.
fn loaded_programs(tape: &Tape, now: &SessionState) -> Tape {
    let position = now.machine().tape_position();
    let count = tape
        .entries()
        .partition_point(|entry| entry.end <= position);
    Tape::of_programs(tape.programs().take(count.max(1)).cloned())
}

/// Each RAM that was fitted for a write but holds next to nothing, so that the write may have been
/// a stray one, and the same machine without it.
fn barely_used_ram(now: &SessionState, at_first: Config) -> Vec<(Feature, Hardware)> {
    /// More than this is a table or a font, which the program may use later than a trial gets.
    const FEW_BYTES: usize = 128;
    let machine = now.machine();
    let without = |feature| {
        let mut config = machine.config();
        let addresses = match feature {
            Feature::LowRam => {
                config.low_ram = false;
                0x2000..0x4000
            }
            Feature::UpperRam => {
                config.ram = at_first.ram;
                0x8000..0xC000
            }
            Feature::Quicksilva if config.character_board == CharacterBoard::Quicksilva => {
                config.character_board = CharacterBoard::None;
                0x8400..0x8800
            }
            _ => return None,
        };
        config.on_demand = Features::default();
        let used = machine.memory()[addresses]
            .iter()
            .filter(|&&byte| byte != 0);
        (used.count() <= FEW_BYTES).then(|| (feature, Hardware::exactly(config)))
    };
    let fitted = machine.demands().iter().filter(|demand| demand.met);
    fitted.filter_map(|it| without(it.feature)).collect()
}

/// Whether two trials have ended with the same CPU, 16K and picture.
fn has_run_alike(one: &SessionState, other: &SessionState) -> bool {
    const MAIN_RAM: Range<usize> = 0x4000..0x8000;
    let (one, other) = (one.machine(), other.machine());
    one.cpu() == other.cpu()
        && one.memory()[MAIN_RAM] == other.memory()[MAIN_RAM]
        && one.picture() == other.picture()
}

fn need(notice: &Notice, setup: &Setup) -> Option<String> {
    let line = |need: &dyn Display, evidence: &str| format!("{need}: the program {evidence}");
    let needs_rom = |evidence: &str| line(&"a Sinclair ROM", evidence);
    Some(match notice {
        Notice::Hardware(demand) if demand.feature.is_emulated() => {
            line(&demand.feature, &demand.evidence())
        }
        Notice::Hardware(demand) => line(&not_emulated(demand.feature), &demand.evidence()),
        Notice::FirmwareInTheWay(demand) => {
            let need = format!("{}, and so a Sinclair ROM", demand.feature);
            line(&need, &demand.evidence())
        }
        Notice::OutOfMemory => {
            let evidence = format!("stops with report 4{}", (setup.advice)(Remedy::TryRamtop));
            line(&"more RAM, perhaps", &evidence)
        }
        Notice::ZxpandEntry { to } => {
            line(&Feature::Zxpand, &format!("calls its ROM at ${to:04X}"))
        }
        Notice::StrayEntry { to, .. } => needs_rom(&format!(
            "enters the ROM at ${to:04X}, which the built-in firmware does not provide"
        )),
        Notice::PatternsFromRom { page } => needs_rom(&format!(
            "takes pseudo-hi-res patterns from ROM page ${page:02X}"
        )),
        Notice::RanAway(runaway) if runaway.may_need_sinclair_rom() => {
            needs_rom("relies on the ROM's own code, and crashes without it")
        }
        _ => return None,
    })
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

fn not_emulated(hardware: impl Display) -> String {
    format!("{hardware}, which Zeddy does not emulate")
}

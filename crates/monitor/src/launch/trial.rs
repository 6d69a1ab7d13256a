//! Finds what a tape needs by running it for a while.

use zeddy_machine::{CLOCK_HZ, CharacterBoard, Config, Demand, Feature, Model, Picture, Ram, View};
use zeddy_tape::Tape;

use super::{Hardware, LaunchError, Rehearsal, Setup, Source, listing};
use crate::installed::installed_roms;
use crate::{Activity, Firmware, GameId, Notice, Session, Thumbnail};

/// The wait before each key, in the steps after which the picture is looked at.
const WAITS: [u64; 2] = [2 * CLOCK_HZ, 3 * CLOCK_HZ];
/// A title tells most about a game, so a later screen must have this many times its detail.
const LATER_HANDICAP: f32 = 1.5;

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
    let trial = Trial::of(tape, &installed_roms())?;
    Ok(trial.lines)
}

impl Trial {
    /// Runs a tape on the built-in firmware, and again on one of the user's ROMs if it goes wrong.
    pub(crate) fn of(tape: &Tape, roms: &[Firmware]) -> Result<Self, LaunchError> {
        let rom_for = |is_zx80| roms.iter().find(|rom| rom.is_zx80() == is_zx80).cloned();
        if tape
            .programs()
            .next()
            .is_some_and(|it| it.memory().is_zx80())
        {
            return Self::on_zx80(tape, rom_for(true));
        }
        let mut run = Run::of(tape, Firmware::builtin())?;
        let mut notices = run.session.take_notices();
        let has_asked_for_rom = notices.iter().any(Notice::is_warning);
        if let Some(firmware) = rom_for(false).filter(|_| has_asked_for_rom) {
            notices.retain(|notice| !matches!(notice, Notice::Hardware(_)));
            run = Run::of(tape, firmware)?;
            notices.extend(run.session.take_notices());
        }
        let config = run.session.machine().config();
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
    fn on_zx80(tape: &Tape, rom: Option<Firmware>) -> Result<Self, LaunchError> {
        let run = rom.map(|rom| Run::of(tape, rom)).transpose()?;
        let config = run.as_ref().map(|run| run.session.machine().config());
        Ok(Self {
            model: Model::Zx80,
            lines: vec!["a ZX80, and so Sinclair's 4K ROM".to_owned()],
            words: config.map(|config| words(config, &[])).unwrap_or_default(),
            needs_sinclair_rom: true,
            has_asked_for_rom: true,
            picture: run.and_then(|run| run.thumbnail()),
        })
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

/// A session that has been taken as far as a few keys take it, and the best picture on the way.
struct Run {
    session: Session,
    picture: Option<Picture>,
}

impl Run {
    fn thumbnail(&self) -> Option<Thumbnail> {
        let standard = self.session.machine().config().standard;
        Some(Thumbnail::of_picture(self.picture.as_ref()?, standard))
    }

    fn of(tape: &Tape, firmware: Firmware) -> Result<Self, LaunchError> {
        let (tape, path) = (tape.clone(), None);
        let mut rehearsal = Rehearsal::start(Setup {
            source: Some(Source::Tape { tape, path }),
            firmware,
            ..Setup::default()
        })?;
        let (mut best, mut detail_to_beat) = (None, 0.0);
        let mut is_running = true;
        for _ in 0..Rehearsal::KEY_COUNT {
            for wait in WAITS {
                is_running = rehearsal.wait(wait);
                let session = rehearsal.session();
                let picture = session.settled_picture();
                let detail = detail(&picture, session);
                if detail > detail_to_beat {
                    (best, detail_to_beat) = (Some(picture), detail * LATER_HANDICAP);
                }
            }
            if !is_running {
                break;
            }
            rehearsal.press_next();
        }
        Ok(Self {
            session: rehearsal.into_session(),
            picture: best,
        })
    }
}

/// How many characters' places have both ink and paper along two of their lines. The stripes of a
/// tape count for nothing.
fn detail(picture: &Picture, session: &Session) -> f32 {
    const CELL: usize = 8;
    if matches!(session.activity(), Activity::Loading | Activity::Saving) {
        return 0.0;
    }
    let view = View::text(session.machine().config().standard);
    let has_detail = |&(x, y): &(usize, usize)| {
        let first = picture.pixel(x - 1, y);
        (x..x + CELL).any(|x| {
            [2, 5]
                .iter()
                .any(|line| picture.pixel(x, y + line) != first)
        })
    };
    let columns = (view.left..view.left + view.width).step_by(CELL);
    let rows = (view.top..view.top + view.height).step_by(CELL);
    let cells = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    cells.filter(has_detail).count() as f32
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
        ("low-ram", config.low_ram || has(Feature::LowRam)),
        ("m1not", config.m1not),
        ("hi-res", config.wrx || has(Feature::Wrx)),
        ("characters", has_characters),
        ("colour", config.chroma),
        ("sound", config.zonx || config.qs_sound),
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

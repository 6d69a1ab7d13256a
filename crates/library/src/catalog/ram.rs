//! Finds the smallest RAM in which a program runs, by trying it there.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use zeddy_basic::{DisplayFile, References};
use zeddy_machine::Ram;
use zeddy_session::{Activity, Notice, Setup};
use zeddy_tape::Track;

use super::facts::{Facts, watched};
use super::picture::has_drawing;
use crate::trial::{Length, Trial};

/// Each size, and the address at which it ends.
const SIZES: [(Ram, usize); 5] = [
    (Ram::K1, 0x4400),
    (Ram::K2, 0x4800),
    (Ram::K16, END_OF_16K),
    (Ram::K32, 0xC000),
    (Ram::K48, 0xFF00),
];
const END_OF_16K: usize = 0x8000;
/// What BASIC's stack may have touched below RAMTOP.
const STACK_DEPTH: usize = 512;
const OUT_OF_MEMORY: u8 = 4;
/// What a program that has been written over ends in. Any other report may come of a blind key.
const NONSENSE: u8 = 0xC;
/// So few characters may be a figure that was caught between two places.
const FLICKER: usize = 8;

/// The smallest RAM that holds a program, its arrays and the addresses in its lines.
pub(super) fn least(track: &Track, references: &References) -> Ram {
    let memory = track.program.memory();
    let loaded = usize::from(track.program.address()) + track.size();
    let lines = usize::from(memory.program_start()) + memory.program_area().len();
    let with_arrays = lines + DisplayFile::ROWS + references.array_bytes();
    let named = references
        .poked_addresses()
        .chain(references.usr_calls().known);
    // A higher address may be a mirror, or an add-on's.
    let named = named
        .map(|it| usize::from(it) + 1)
        .filter(|&it| it <= END_OF_16K);
    let end = named.chain([loaded, with_arrays]).max().unwrap_or(0);
    let enough = SIZES.iter().find(|&&(_, ram_end)| end <= ram_end);
    enough.map_or(Ram::K48, |&(ram, _)| ram)
}

/// How a run went.
#[derive(Default)]
struct Outcome {
    error: Option<u8>,
    warnings: HashSet<Discriminant<Notice>>,
    detail: usize,
}

impl Outcome {
    fn of(trial: &mut Trial) -> Self {
        let notices = trial.notices();
        let warnings = notices
            .iter()
            .filter(|it| it.is_warning() && !matches!(it, Notice::Debugger(_)));
        // A machine that has run out of memory may have no room to show its report.
        let has_stopped = trial.now().activity() != Activity::Running;
        let report = has_stopped.then(|| trial.now().memory().report().code);
        Self {
            error: report.filter(|code| [OUT_OF_MEMORY, NONSENSE].contains(code)),
            warnings: warnings.map(discriminant).collect(),
            detail: trial.best.detail(),
        }
    }

    /// Timing and chance differ between machines, so the two need not be the same.
    fn is_as_good_as(&self, usual: &Self) -> bool {
        (self.error.is_none() || self.error == usual.error)
            && self.warnings.is_subset(&usual.warnings)
            && 2 * self.detail + FLICKER >= usual.detail
    }
}

/// Raises the RAM that a program fits to the one that it runs in. Where the usual machine will not
/// do, its setup and its picture become those of the larger one.
pub(super) fn settle(facts: &mut Facts) {
    let Ok(findings) = &facts.findings else {
        return;
    };
    let is_fitted = |ram: &Ram| findings.needs.contains(&ram.to_string());
    let fitted = Ram::ALL
        .iter()
        .copied()
        .find(is_fitted)
        .map(|it| it.min(Ram::K48));
    let least = facts.smallest_ram.max(fitted.unwrap_or(Ram::K1));
    // Only a program that has warned of something can have run out of memory.
    if facts.trial.is_none() && findings.depends_on_roms {
        let Ok(trial) = watched(facts.setup.clone(), Length::Brief) else {
            return;
        };
        facts.trial = Some(trial);
    }
    let usual = facts.trial.as_mut().map(Outcome::of).unwrap_or_default();
    let sizes = SIZES.into_iter().filter(|&(ram, _)| ram >= least);
    let (small, large): (Vec<_>, Vec<_>) = sizes.partition(|it| it.0 < Ram::K16);
    let is_builtin = |trial: &Trial| trial.now().firmware().is_builtin();
    let lacks_rom = findings.needs_sinclair_rom && facts.trial.iter().any(is_builtin);
    (facts.smallest_ram, facts.is_ram_tried) = (least.max(Ram::K16), !lacks_rom);
    if usual.error != Some(OUT_OF_MEMORY) && (least <= Ram::K16 || fitted.is_some()) {
        let length = facts
            .picture
            .as_ref()
            .map_or(Length::Hasty, |_| Length::Brief);
        let runs_in = |&(ram, end): &(Ram, usize)| {
            !facts
                .trial
                .iter()
                .any(|trial| has_written_above(trial, end))
                && watched(with_ram(&facts.setup, ram, None), length)
                    .is_ok_and(|mut run| Outcome::of(&mut run).is_as_good_as(&usual))
        };
        let smaller = small.into_iter().find(runs_in).map(|(ram, _)| ram);
        facts.smallest_ram = smaller.unwrap_or(facts.smallest_ram);
        return;
    }
    for (ram, end) in large.into_iter().filter(|it| it.0 > Ram::K16) {
        let setup = with_ram(&facts.setup, ram, Some(end as u16));
        if let Ok(mut run) = watched(setup.clone(), Length::Brief)
            && Outcome::of(&mut run).error != Some(OUT_OF_MEMORY)
        {
            facts.machine_code.append(&mut run.usr_calls);
            (facts.smallest_ram, facts.setup) = (ram, setup);
            (facts.picture, facts.trial) = (run.best_picture().filter(has_drawing), Some(run));
            return;
        }
    }
    facts.is_ram_tried = false;
}

fn with_ram(setup: &Setup, ram: Ram, ramtop: Option<u16>) -> Setup {
    let mut setup = setup.clone();
    (setup.hardware.ram, setup.hardware.ramtop) = (Some(ram), ramtop);
    setup
}

/// Whether a program on the usual machine has put something where a smaller RAM has ended. There,
/// it would have gone through a mirror, which need not show at once.
fn has_written_above(trial: &Trial, end: usize) -> bool {
    let machine = trial.now().machine();
    // BASIC itself reaches further on the larger machine, whose display file is full.
    let start = end + DisplayFile::FULL_SIZE;
    let spare = &machine.memory()[start..END_OF_16K - STACK_DEPTH];
    let has_called = trial
        .usr_calls
        .iter()
        .any(|&it| (end..END_OF_16K).contains(&it.into()));
    has_called || spare.iter().any(|&byte| byte != spare[0])
}

//! Tells the user, once for each tape, when the firmware or the hardware is not enough for a program.

mod crashes;
mod tripwires;

use std::ops::Range;

use zeddy_basic::sysvar;
use zeddy_machine::{Demand, Feature, Stop, Traps};

use crate::hardware::USUAL_RAMTOP;
use crate::hooks::Hook;
use crate::runaway::{RESTART, holds_no_code};
use crate::state::{Events, FittedHardware};
use crate::timeline::Timeline;
use crate::zxpand::overlay;
use crate::{Activity, Firmware, Notice, Runaway};
use crashes::{Crashes, Symptom};
use tripwires::Tripwires;

/// The size of a Sinclair ROM, above which RAM may begin.
const USUAL_ROM_SIZE: usize = 8 * 1024;

/// A ZXpand replaces these last bytes of the font with jumps to its own routines.
const ZXPAND_ENTRIES: Range<u16> = 0x1FF0..0x2000;
/// The rest of the restart, the tables and the font, where a Sinclair ROM has no routine either.
const NO_ROUTINES: [Range<u16>; 3] = [0x0001..0x0008, 0x007E..0x01FC, 0x1E00..0x2000];
const OUT_OF_MEMORY: u8 = 4;
const NONSENSE: u8 = 0xC;

/// What the user has been told about the program that is running.
#[derive(Clone, Default)]
pub(crate) struct Advisor {
    /// The user knows that the program has gone astray, so our ROM need not be guarded any more.
    has_told_of_straying: bool,
    has_told_of_patterns: bool,
    has_told_of_memory: bool,
    /// The program has called USR 0, so a restart is no crash.
    is_restart_wanted: bool,
    /// The features that the program has reached for, and that have been dealt with.
    features: Vec<Feature>,
    crashes: Crashes,
    tripwires: Tripwires,
}

impl Advisor {
    /// Has the machine stop where a program has gone astray: in our ROM where there is no entry
    /// point, at a tripwire, or at a restart.
    pub(crate) fn set_traps(&self, firmware: &Firmware, traps: &mut Traps) {
        if let Some(entry_points) = firmware.entry_points()
            && !self.has_told_of_straying
        {
            traps.guard_rom(entry_points);
        }
        if firmware.is_known() {
            traps.insert(RESTART);
        }
        self.tripwires.set_traps(traps);
    }

    /// Lays the tripwires whenever machine code may start, and examines a program that meets one.
    /// Returns whether the traps have changed.
    pub(crate) fn check_tripwires(&mut self, timeline: &mut Timeline, events: Events) -> bool {
        // Only our firmware has a hook at USR.
        let last_hook = if timeline.firmware().is_builtin() {
            Hook::UsrCall
        } else {
            Hook::LineStart
        };
        match events.stop {
            _ if timeline.firmware().is_zx80() => false,
            _ if events.hook == Some(last_hook) => self.tripwires.follow(timeline.machine()),
            Stop::Trap(address) if self.tripwires.is_met_at(address) => {
                self.has_run_away(timeline, Symptom::OddAction);
                true
            }
            _ => false,
        }
    }

    pub(crate) fn check_stop(&mut self, timeline: &mut Timeline, stop: Stop) {
        // A missing ROM comes first, as it would account for the rest.
        if (self.new_demand(timeline)).is_some_and(|it| it.feature == Feature::ExtraRom) {
            self.check_demands(timeline);
        }
        match stop {
            Stop::StrayEntry { from, to } => self.warn_of_stray_entry(timeline, Some(from), to),
            Stop::Trap(RESTART) => self.check_restart(timeline),
            _ => {}
        }
    }

    pub(crate) fn check_frame(&mut self, timeline: &mut Timeline) {
        if timeline.firmware().is_builtin()
            && !self.has_told_of_patterns
            && let Some(page) = timeline.machine().pattern_page()
        {
            self.has_told_of_patterns = true;
            if !self.has_run_away(timeline, Symptom::OddAction) {
                timeline.notify(Notice::PatternsFromRom { page });
            }
        }
        self.check_picture(timeline);
    }

    pub(crate) fn check_usr_call(&mut self, timeline: &mut Timeline) {
        let (target, firmware) = (timeline.machine().cpu().bc(), timeline.firmware());
        self.is_restart_wanted = target == RESTART;
        if usize::from(target) < firmware.rom().bytes().len() && !firmware.serves(target) {
            self.warn_of_stray_entry(timeline, None, target);
        } else if holds_no_code(timeline.machine(), target) {
            self.has_run_away(timeline, Symptom::OddAction);
        }
    }

    /// BASIC is back at its prompt, perhaps with a report.
    pub(crate) fn check_report(&mut self, timeline: &mut Timeline) {
        let code = timeline.now.report().map(|report| report.code);
        // A crash that finds its way back to BASIC most often ends in one of these.
        let has_crashed = matches!(code, Some(OUT_OF_MEMORY | NONSENSE))
            && self.has_run_away(timeline, Symptom::OddAction);
        let may_raise_ramtop = timeline.now.tape.is_some()
            && !timeline.firmware().is_zx80()
            && u32::from(timeline.machine().peek_word(sysvar::RAMTOP)) == USUAL_RAMTOP;
        if code == Some(OUT_OF_MEMORY)
            && may_raise_ramtop
            && !has_crashed
            && !self.has_told_of_memory
        {
            self.has_told_of_memory = true;
            timeline.notify(Notice::OutOfMemory);
        }
        self.end_crash();
    }

    /// Tells of any hardware that the program has newly reached for, unless it did so by crashing.
    pub(crate) fn check_demands(&mut self, timeline: &mut Timeline) {
        if self.new_demand(timeline).is_none()
            || self.follows_stray_entry(timeline)
            || self.has_run_away(timeline, Symptom::OddAction)
        {
            return;
        }
        self.crashes.told = Some(FittedHardware::of(timeline.machine()));
        while let Some(demand) = self.new_demand(timeline) {
            self.features.push(demand.feature);
            if let Some(notice) = notice_of(demand, timeline) {
                timeline.notify(notice);
            }
        }
    }

    fn new_demand(&self, timeline: &Timeline) -> Option<Demand> {
        let mut demands = timeline.machine().demands().iter().copied();
        demands.find(|demand| !self.features.contains(&demand.feature))
    }

    fn warn_of_stray_entry(&mut self, timeline: &mut Timeline, from: Option<u16>, to: u16) {
        if overlay::serves(timeline.machine(), to)
            || self.has_told_of_straying
            || self.has_run_away(timeline, Symptom::OddAction)
        {
            return;
        }
        self.crashes.strayed = Some((timeline.clock(), FittedHardware::of(timeline.machine())));
        // A jump from a mirror of the firmware is not the program's. It had gone astray before.
        if from.is_some_and(|from| !timeline.machine().is_ram(from)) {
            return;
        }
        self.has_told_of_straying = true;
        timeline.traps.unguard_rom();
        timeline.notify(if ZXPAND_ENTRIES.contains(&to) {
            Notice::ZxpandEntry { to }
        } else if NO_ROUTINES.iter().any(|part| part.contains(&to)) {
            Notice::RanAway(Runaway::to_no_code(from, to))
        } else {
            Notice::StrayEntry { from, to }
        });
    }

    /// The guard cannot see a program that returns into the firmware or copies its code, but such a
    /// program soon restarts the machine.
    fn check_restart(&mut self, timeline: &mut Timeline) {
        if self.is_restart_wanted || self.has_run_away(timeline, Symptom::Restart) {
            return;
        }
        self.forget_untold_demands(timeline);
        if timeline.firmware().is_builtin() && !self.has_told_of_straying {
            self.has_told_of_straying = true;
            timeline.notify(Notice::Restarted);
        }
    }

    /// Whether the user has been told of something that would account for a crash.
    fn is_trouble_explained(&self, timeline: &Timeline) -> bool {
        let is_missing = |feature: &Feature| match feature {
            Feature::LowRam => timeline.firmware().is_builtin(),
            other => *other == Feature::ExtraRom,
        };
        self.has_told_of_straying || self.features.iter().any(is_missing)
    }
}

/// What to say of a demand, unless it is the firmware's own or means nothing.
fn notice_of(demand: Demand, timeline: &Timeline) -> Option<Notice> {
    let firmware = timeline.firmware();
    let fills_low_ram = firmware.is_builtin() && firmware.rom().bytes().len() > USUAL_ROM_SIZE;
    match demand.feature {
        // The TS1500's ROM tries 8-16K for a cartridge as it starts.
        _ if timeline.now.activity() == Activity::Booting => None,
        // The 4K ROM's test of RAM goes one byte too far.
        Feature::UpperRam if firmware.is_zx80() => None,
        // A ZXpand's menus try other ports too.
        Feature::Speech if timeline.machine().config().zxpand => None,
        Feature::LowRam if fills_low_ram => Some(Notice::FirmwareInTheWay(demand)),
        _ => Some(Notice::Hardware(demand)),
    }
}

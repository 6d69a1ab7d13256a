//! Tells the user, once for each tape, when the firmware or the hardware is not enough for a program.

use std::ops::Range;

use zeddy_basic::sysvar;
use zeddy_machine::Feature;

use super::Session;
use super::crashes::{Crashes, Sign};
use super::deck::USUAL_RAMTOP;
use crate::runaway::{RESTART, holds_no_code};
use crate::world::Fittings;
use crate::zxpand::overlay;
use crate::{Activity, Notice};

/// The size of a Sinclair ROM, above which RAM may begin.
const USUAL_ROM_SIZE: usize = 8 * 1024;

/// A ZXpand replaces these last bytes of the font with jumps to its own routines.
const ZXPAND_ENTRIES: Range<u16> = 0x1FF0..0x2000;
/// Where an add-on has its ROM. Without one, code there is a mirror of the firmware.
const EXTRA_ROM: Range<u16> = 0x2000..0x4000;
const OUT_OF_MEMORY: u8 = 4;
const NONSENSE: u8 = 0xC;

#[derive(Clone, Default)]
pub(super) struct Warned {
    pub(super) stray_entry: bool,
    patterns: bool,
    out_of_memory: bool,
    is_restart_wanted: bool,
    features: Vec<Feature>,
    pub(super) crashes: Crashes,
}

impl Session {
    pub(super) fn check_usr_call(&mut self) {
        let target = self.machine().cpu().bc();
        self.warned.is_restart_wanted = target == RESTART;
        let is_stray = |entry_points: &[u16]| !entry_points.contains(&target);
        if usize::from(target) < self.firmware().rom().bytes().len()
            && self.firmware().entry_points().is_some_and(is_stray)
        {
            self.warn_of_stray_entry(None, target);
        } else if holds_no_code(self.machine(), target) {
            self.has_run_away(Sign::Deed);
        }
    }

    pub(super) fn warn_of_stray_entry(&mut self, from: Option<u16>, to: u16) {
        if overlay::serves(self.machine(), to)
            || self.warned.stray_entry
            || self.has_run_away(Sign::Deed)
        {
            return;
        }
        self.warned.stray_entry = true;
        self.note_stray_entry();
        self.traps.unguard_rom();
        // A Sinclair ROM would not help a program that misses an add-on's, as it has been told.
        let demands = self.machine().demands();
        let misses_a_rom = demands.iter().any(|it| it.feature == Feature::ExtraRom);
        if ZXPAND_ENTRIES.contains(&to) {
            self.notify(Notice::ZxpandEntry { to });
        } else if !(misses_a_rom && from.is_some_and(|from| EXTRA_ROM.contains(&from))) {
            self.notify(Notice::StrayEntry { from, to });
        }
    }

    pub(super) fn check_report(&mut self) {
        // A crash that finds its way back to BASIC most often ends in one of these.
        let is_suspect = self
            .report()
            .is_some_and(|it| [OUT_OF_MEMORY, NONSENSE].contains(&it.code));
        if is_suspect && self.has_run_away(Sign::Deed) {
            return;
        }
        if self.tape().is_some()
            && !self.firmware().is_zx80()
            && u32::from(self.machine().peek_word(sysvar::RAMTOP)) == USUAL_RAMTOP
            && self.report().is_some_and(|it| it.code == OUT_OF_MEMORY)
            && !std::mem::replace(&mut self.warned.out_of_memory, true)
        {
            self.notify(Notice::OutOfMemory);
        }
    }

    /// The guard cannot see a program that returns into the firmware or copies its code, but such a
    /// program soon restarts the machine.
    pub(super) fn check_restart(&mut self) {
        let is_guarded = self.firmware().entry_points().is_some();
        if !self.warned.is_restart_wanted
            && !self.has_run_away(Sign::Restart)
            && is_guarded
            && !std::mem::replace(&mut self.warned.stray_entry, true)
        {
            self.notify(Notice::Restarted);
        }
    }

    /// Whether the user has been told of something that would account for a crash.
    pub(super) fn is_trouble_explained(&self) -> bool {
        let is_missing = |feature: &Feature| match feature {
            Feature::LowRam => self.firmware().is_builtin(),
            other => *other == Feature::ExtraRom,
        };
        self.warned.stray_entry || self.warned.features.iter().any(is_missing)
    }

    pub(super) fn check_demands(&mut self) {
        let demands = self.machine().demands();
        if demands
            .iter()
            .all(|it| self.warned.features.contains(&it.feature))
            || self.follows_stray_entry()
            || self.has_run_away(Sign::Deed)
        {
            return;
        }
        self.warned.crashes.told = Some(Fittings::of(self.machine()));
        let is_in_the_way =
            self.firmware().is_builtin() && self.firmware().rom().bytes().len() > USUAL_ROM_SIZE;
        while let Some(&demand) = self
            .machine()
            .demands()
            .iter()
            .find(|demand| !self.warned.features.contains(&demand.feature))
        {
            self.warned.features.push(demand.feature);
            // The TS1500's ROM tries 8-16K for a cartridge as it starts.
            if self.activity() == Activity::Booting {
                continue;
            }
            match demand.feature {
                // The 4K ROM's test of RAM goes one byte too far.
                Feature::UpperRam if self.firmware().is_zx80() => continue,
                // Its menus try other ports too.
                Feature::Speech if self.machine().config().zxpand => continue,
                _ => {}
            }
            self.notify(match demand.feature {
                Feature::LowRam if is_in_the_way => Notice::FirmwareInTheWay(demand),
                _ => Notice::Hardware(demand),
            });
        }
    }

    pub(super) fn check_patterns(&mut self) {
        if self.firmware().is_builtin()
            && !self.warned.patterns
            && let Some(page) = self.machine().pattern_page()
        {
            self.warned.patterns = true;
            if !self.has_run_away(Sign::Deed) {
                self.notify(Notice::PatternsFromRom { page });
            }
        }
    }
}

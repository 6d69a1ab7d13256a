//! Tells the user, once for each tape, when the firmware or the hardware is not enough for a program.

use zeddy_machine::Feature;

use super::Session;
use crate::Notice;

/// The size of a Sinclair ROM, above which RAM may begin.
const USUAL_ROM_SIZE: usize = 8 * 1024;

/// Where most crashes end up.
pub(super) const RESTART: u16 = 0x0000;

#[derive(Clone, Default)]
pub(super) struct Warned {
    pub(super) stray_entry: bool,
    patterns: bool,
    is_restart_wanted: bool,
    features: Vec<Feature>,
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
        }
    }

    pub(super) fn warn_of_stray_entry(&mut self, from: Option<u16>, to: u16) {
        if !std::mem::replace(&mut self.warned.stray_entry, true) {
            self.notify(Notice::StrayEntry { from, to });
            self.traps.unguard_rom();
        }
    }

    /// The guard cannot see a program that returns into the firmware or copies its code, but such a
    /// program soon restarts the machine.
    pub(super) fn check_restart(&mut self) {
        let is_guarded = self.firmware().entry_points().is_some();
        if is_guarded
            && !self.warned.is_restart_wanted
            && !std::mem::replace(&mut self.warned.stray_entry, true)
        {
            self.notify(Notice::Restarted);
        }
    }

    pub(super) fn check_demands(&mut self) {
        let is_in_the_way =
            self.firmware().is_builtin() && self.firmware().rom().bytes().len() > USUAL_ROM_SIZE;
        while let Some(&demand) = self
            .machine()
            .demands()
            .iter()
            .find(|demand| !self.warned.features.contains(&demand.feature))
        {
            self.warned.features.push(demand.feature);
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
            self.notify(Notice::PatternsFromRom { page });
        }
    }
}

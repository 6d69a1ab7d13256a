//! Tells a crash from a program that wants more than the machine has, before anything else is blamed.

use zeddy_basic::sysvar;

use super::Session;
use crate::runaway::{self, DISPLAY_ROUTINES, LOOK_BACK};
use crate::world::{Fittings, Input};
use crate::{Activity, Notice};

/// Each takes some hundredths of a second, so a program cannot be allowed to ask for them for ever.
const MOST_EXAMINATIONS: u32 = 24;
/// A program with a display of its own may stop FRAMES each time that it is called.
const MOST_FOR_A_LOST_PICTURE: u32 = 4;
/// In SLOW, the firmware counts every frame. After this many without, something else has the display.
const STILL_FRAMES: u32 = 20;
/// A program may have copied the firmware's code this long before it restarts the machine.
const LOOK_BACK_FROM_RESTART: u64 = 5 * LOOK_BACK;
/// The bit of CDFLAG that is set in SLOW.
const IN_SLOW: u8 = 0x80;

#[derive(Clone, Default)]
pub(super) struct Crashes {
    examinations: u32,
    /// What the machine had when its program ran away, until BASIC is back.
    astray_with: Option<Fittings>,
    /// When it entered the firmware where there is no entry point, and what it had then.
    strayed: Option<(u64, Fittings)>,
    /// What it had when the user was last told of a demand, which is not to be taken back.
    pub(super) told: Option<Fittings>,
    /// FRAMES, and for how many frames it has been so.
    frames: (u16, u32),
    /// IX has been seen outside the firmware's display in SLOW.
    has_had_odd_ix: bool,
}

/// What has raised the question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// The program has gone somewhere or used something, and that is told if it was meant.
    Deed,
    Restart,
    LostPicture,
}

impl Session {
    /// Whether a sign is only that of a program that has run away. The user is then told so, once,
    /// and any hardware that the crash seemed to ask for is taken out again.
    pub(super) fn has_run_away(&mut self, sign: Sign) -> bool {
        if self.warned.crashes.astray_with.is_none() {
            self.examine(sign);
        }
        self.take_back_since(self.warned.crashes.astray_with)
    }

    pub(super) fn note_stray_entry(&mut self) {
        self.warned.crashes.strayed = Some((self.world.clock(), Fittings::of(self.machine())));
    }

    /// Whether a demand comes straight after a stray entry, and so from code that was never meant to run.
    pub(super) fn follows_stray_entry(&mut self) -> bool {
        let (strayed, now) = (self.warned.crashes.strayed, self.world.clock());
        let recent = strayed.filter(|&(then, _)| (then..then + LOOK_BACK).contains(&now));
        self.take_back_since(recent.map(|(_, fittings)| fittings))
    }

    /// Takes out what has been fitted since, if there is such a moment.
    fn take_back_since(&mut self, fittings: Option<Fittings>) -> bool {
        let Some(fittings) = fittings else {
            return false;
        };
        if self.machine().demands().len() > fittings.demands {
            self.input(Input::Refit(fittings));
        }
        true
    }

    fn examine(&mut self, sign: Sign) {
        let (most, look_back) = match sign {
            Sign::Deed => (MOST_EXAMINATIONS, LOOK_BACK),
            Sign::Restart => (MOST_EXAMINATIONS, LOOK_BACK_FROM_RESTART),
            Sign::LostPicture => (MOST_FOR_A_LOST_PICTURE, LOOK_BACK),
        };
        let is_followed =
            !self.firmware().is_zx80() && (self.firmware().is_known() || sign == Sign::Deed);
        if !is_followed
            || self.warned.crashes.examinations >= most
            || self.activity() == Activity::Booting
        {
            return;
        }
        self.warned.crashes.examinations += 1;
        let Some(finding) = runaway::examine(&self.history, &self.world, look_back) else {
            return;
        };
        let is_explained = self.is_trouble_explained();
        // The jump that began it is the news. It has a notice of its own, or is none of ours.
        let is_told_anyway = sign == Sign::Deed || !self.firmware().is_builtin();
        if finding.was_meant && is_told_anyway && !is_explained {
            return;
        }
        let crashes = &mut self.warned.crashes;
        let told = crashes
            .told
            .filter(|it| it.demands > finding.fittings.demands);
        crashes.astray_with = told.or(Some(finding.fittings));
        if !is_explained {
            self.warned.stray_entry = true;
            self.traps.unguard_rom();
            self.notify(Notice::RanAway(finding.runaway));
        }
    }

    /// BASIC is in charge again.
    pub(super) fn end_crash(&mut self) {
        self.warned.crashes.astray_with = None;
    }

    /// Notices a crash that ends in no restart, but in a machine that does nothing.
    pub(super) fn check_picture(&mut self) {
        let (machine, (before, still)) = (self.machine(), self.warned.crashes.frames);
        let is_stopped = machine.cpu().halted && !machine.cpu().iff1 && !machine.nmi_enabled();
        let is_slow = machine.peek(sysvar::CDFLAG) & IN_SLOW != 0;
        let (is_due, ix) = (is_stopped || is_slow, machine.cpu().ix);
        let frames = machine.peek_word(sysvar::FRAMES);
        let still = if is_due && frames == before {
            still.saturating_add(1)
        } else {
            0
        };
        self.warned.crashes.frames = (frames, still);
        let is_odd =
            is_slow && !DISPLAY_ROUTINES.contains(&ix) && self.activity() != Activity::Booting;
        let is_newly_odd =
            is_odd && !std::mem::replace(&mut self.warned.crashes.has_had_odd_ix, true);
        if still == STILL_FRAMES || is_newly_odd {
            self.has_run_away(Sign::LostPicture);
        }
    }
}

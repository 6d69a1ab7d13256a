//! Tells a crash from a program that wants more than the machine has, before anything else is blamed.

use zeddy_basic::sysvar;
use zeddy_machine::Feature;

use super::Advisor;
use crate::hooks::Hook;
use crate::runaway::{self, DISPLAY_ROUTINES, IN_SLOW, LOOK_BACK};
use crate::state::{Events, FittedHardware, Input};
use crate::timeline::Timeline;
use crate::{Activity, HAS_DEBUGGER, Notice};

/// Each examination takes some hundredths of a second, so a program cannot be allowed to ask for them for ever.
const MOST_EXAMINATIONS: u32 = 24;
/// A program with a display of its own may stop FRAMES each time that it is called.
const MOST_FOR_A_LOST_PICTURE: u32 = 4;
/// In SLOW, the firmware counts every frame. After this many without, something else has the display.
const STILL_FRAMES: u32 = 20;
/// A program may have copied the firmware's code this long before it restarts the machine.
const LOOK_BACK_FROM_RESTART: u64 = 5 * LOOK_BACK;
/// T_ADDR, from a POKE's second operand until the next statement.
const IN_POKE: u16 = 0x0C83;

#[derive(Clone, Default)]
pub(super) struct Crashes {
    examinations: u32,
    /// The hardware from before the program ran away. It is set until BASIC is back.
    before_crash: Option<FittedHardware>,
    /// When the program entered the firmware where there is no entry point, and the hardware then.
    pub(super) strayed: Option<(u64, FittedHardware)>,
    /// The hardware that the user was last told of, which must not be taken out again.
    pub(super) told: Option<FittedHardware>,
    /// The value of FRAMES, and for how many frames it has not changed.
    frame_count: u16,
    still_frames: u32,
    /// IX has been seen outside the firmware's display in SLOW.
    has_had_odd_ix: bool,
    /// For how many frames the firmware's display has run with IY away from the system variables.
    odd_iy_frames: u32,
    /// For how many frames a POKE has been over, with no line after it.
    frames_after_poke: u32,
    last_hook: Option<Hook>,
}

/// Something that a crash could explain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symptom {
    /// The program has jumped somewhere odd, or used hardware. If it meant to, the caller says so.
    OddAction,
    Restart,
    LostPicture,
}

impl Advisor {
    /// Whether a symptom is only that of a program that has run away. The user is then told so, once,
    /// and any hardware that the crash seemed to ask for is taken out again.
    pub(super) fn has_run_away(&mut self, timeline: &mut Timeline, symptom: Symptom) -> bool {
        if HAS_DEBUGGER && self.crashes.before_crash.is_none() {
            self.examine(timeline, symptom);
        }
        let Some(fitted) = self.crashes.before_crash else {
            return false;
        };
        go_back_to(fitted, timeline);
        true
    }

    /// Whether a demand comes straight after a stray entry, and so from code that was never meant
    /// to run. If so, the hardware is taken out again.
    pub(super) fn follows_stray_entry(&self, timeline: &mut Timeline) -> bool {
        match self.crashes.strayed {
            Some((then, fitted)) if (then..then + LOOK_BACK).contains(&timeline.clock()) => {
                go_back_to(fitted, timeline);
                true
            }
            _ => false,
        }
    }

    /// A crash of unknown cause has restarted the machine. What it touched on its way is no need.
    pub(super) fn forget_untold_demands(&mut self, timeline: &mut Timeline) {
        if let Some(before) = HAS_DEBUGGER
            .then(|| timeline.state_before(LOOK_BACK))
            .flatten()
        {
            let fitted = self.with_told(FittedHardware::of(&before.machine));
            self.crashes.before_crash = Some(fitted);
            go_back_to(fitted, timeline);
        }
    }

    /// Some hardware, or that of which the user has since been told.
    fn with_told(&self, fitted: FittedHardware) -> FittedHardware {
        let told = self.crashes.told;
        told.filter(|told| told.demands > fitted.demands)
            .unwrap_or(fitted)
    }

    /// BASIC is in charge again.
    pub(crate) fn end_crash(&mut self) {
        self.crashes.before_crash = None;
    }

    /// Notices a POKE that has not returned to BASIC, since the firmware may then go on for seconds
    /// before anything shows.
    pub(crate) fn check_poke(&mut self, timeline: &mut Timeline, events: Events) {
        let word = |address| timeline.machine().peek_word(address);
        let frames = &mut self.crashes.frames_after_poke;
        let follows_poke = *frames > 0 || word(sysvar::T_ADDR) == IN_POKE;
        let is_lost = if let Some(hook) = events.hook {
            *frames = 0;
            let has_just_stopped = self.crashes.last_hook.replace(hook) == Some(Hook::LineStart);
            follows_poke
                && has_just_stopped
                && hook == Hook::EditorWait
                && timeline.now.report().is_none()
        } else if follows_poke
            && events.is_new_frame
            && timeline.now.activity() == Activity::Running
            && word(word(sysvar::ERR_SP)) != crate::basic::END_OF_STATEMENT
        {
            *frames = frames.saturating_add(1);
            // Going on to the next line takes less than a frame.
            *frames == 2
        } else {
            false
        };
        if is_lost {
            self.has_run_away(timeline, Symptom::OddAction);
        }
    }

    /// Notices a crash that ends in no restart, but in a machine that does nothing.
    pub(super) fn check_picture(&mut self, timeline: &mut Timeline) {
        let (machine, crashes) = (timeline.machine(), &mut self.crashes);
        let is_stopped = machine.cpu().halted && !machine.cpu().iff1 && !machine.nmi_enabled();
        let is_slow = machine.peek(sysvar::CDFLAG) & IN_SLOW != 0;
        let frame_count = machine.peek_word(sysvar::FRAMES);
        if (is_stopped || is_slow) && frame_count == crashes.frame_count {
            crashes.still_frames = crashes.still_frames.saturating_add(1);
        } else {
            (crashes.frame_count, crashes.still_frames) = (frame_count, 0);
        }
        let has_newly_odd_ix = is_slow
            && !DISPLAY_ROUTINES.contains(&machine.cpu().ix)
            && timeline.now.activity() != Activity::Booting
            && !crashes.has_had_odd_ix;
        crashes.has_had_odd_ix |= has_newly_odd_ix;
        let has_odd_iy = is_slow
            && machine.cpu().iy != sysvar::ERR_NR
            && DISPLAY_ROUTINES.contains(&machine.cpu().ix);
        crashes.odd_iy_frames = u32::from(has_odd_iy) * crashes.odd_iy_frames.saturating_add(1);
        if [crashes.still_frames, crashes.odd_iy_frames].contains(&STILL_FRAMES) || has_newly_odd_ix
        {
            self.has_run_away(timeline, Symptom::LostPicture);
        }
    }

    /// A program that has called an add-on's ROM runs a mirror of the firmware instead. It needs
    /// that ROM, but nothing that the mirror goes on to touch.
    fn keep_only_missing_rom(&mut self, timeline: &mut Timeline, mut fitted: FittedHardware) {
        let first = timeline.machine().demands().get(fitted.demands);
        if first.is_some_and(|it| it.feature == Feature::ExtraRom) {
            fitted.demands += 1;
            self.crashes.strayed = Some((timeline.clock(), fitted));
            go_back_to(fitted, timeline);
        }
    }

    fn examine(&mut self, timeline: &mut Timeline, symptom: Symptom) {
        let (most, look_back) = match symptom {
            Symptom::OddAction => (MOST_EXAMINATIONS, LOOK_BACK),
            Symptom::Restart => (MOST_EXAMINATIONS, LOOK_BACK_FROM_RESTART),
            Symptom::LostPicture => (MOST_FOR_A_LOST_PICTURE, LOOK_BACK),
        };
        let firmware = timeline.firmware();
        let can_be_followed =
            !firmware.is_zx80() && (firmware.is_known() || symptom == Symptom::OddAction);
        if !can_be_followed
            || self.crashes.examinations >= most
            || timeline.now.activity() == Activity::Booting
        {
            return;
        }
        self.crashes.examinations += 1;
        let Some(finding) = runaway::examine(&timeline.history, &timeline.now, look_back) else {
            return;
        };
        let is_explained = self.is_trouble_explained(timeline);
        // A crash that began with a deliberate jump is not reported as one. The caller reports that
        // jump, and on another ROM than ours there is nothing wrong with it.
        let is_left_to_caller = symptom == Symptom::OddAction || !firmware.is_builtin();
        if finding.was_meant && is_left_to_caller && !is_explained {
            return self.keep_only_missing_rom(timeline, finding.fitted);
        }
        self.crashes.before_crash = Some(self.with_told(finding.fitted));
        if !is_explained {
            self.has_told_of_straying = true;
            timeline.traps.unguard_rom();
            timeline.notify(Notice::RanAway(finding.runaway));
        }
    }
}

/// Takes out whatever has been fitted on demand since.
fn go_back_to(fitted: FittedHardware, timeline: &mut Timeline) {
    if timeline.machine().demands().len() > fitted.demands {
        timeline.input(Input::Refit(fitted));
    }
}

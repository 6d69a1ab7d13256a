//! Stepping and rewinding, by function keys that work whichever panes are in sight.

use std::collections::VecDeque;

use egui::{Key, Modifiers, Ui};
use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Session, Step};

use super::queries::{paused_at, running_line};
use super::text;
use crate::action::Actions;
use crate::hotkey::Hotkey;
use crate::pane::store_changed;
use crate::service::Service;
use crate::shared::Shared;
use crate::{theme, widgets};

/// How far the first tick of a rewind goes back: at twice the speed of play.
const REWIND_STEP: u64 = CLOCK_HZ / 25;
/// A rewind doubles its speed at this interval, up to `MOST_DOUBLINGS` times.
const TICKS_PER_DOUBLING: u64 = 35;
const MOST_DOUBLINGS: u64 = 5;
/// A step runs flat out for this long. One that lasts longer may be waiting for the user.
const HURRIED_STEP: u64 = CLOCK_HZ;

const REWIND: Hotkey = Hotkey::plain(Key::F2, "Rewind, while held", |actions| {
    actions.ask(Command::StartRewind)
})
.on_release(|actions| actions.ask(Command::StopRewind));
pub(super) const PAUSE: Hotkey = Hotkey::plain(Key::F5, "Pause or resume", |actions| {
    ask(actions, Move::PauseOrResume)
});
pub(super) const BACK_LINE: Hotkey = Hotkey::plain(Key::F6, "Go back one BASIC line", |actions| {
    ask(actions, Move::BackLine)
})
.repeating();
pub(super) const STEP_LINE: Hotkey = Hotkey::plain(Key::F7, "Run one BASIC line", |actions| {
    ask(actions, Move::Step(Step::Line))
})
.repeating();
pub(super) const STEP_OVER_LINE: Hotkey =
    Hotkey::plain(Key::F8, "Run one line, over a GOSUB", |actions| {
        ask(actions, Move::Step(Step::LineOver))
    })
    .repeating();
pub(super) const BACK: Hotkey = Hotkey::plain(Key::F9, "Go back one instruction", |actions| {
    ask(actions, Move::Back)
})
.repeating();
pub(super) const STEP_OVER: Hotkey =
    Hotkey::plain(Key::F10, "Run one instruction, over a call", |actions| {
        ask(actions, Move::Step(Step::Over))
    })
    .repeating();
pub(super) const STEP: Hotkey = Hotkey::plain(Key::F11, "Run one instruction", |actions| {
    ask(actions, Move::Step(Step::Instruction))
})
.repeating();
pub(super) const STEP_OUT: Hotkey = Hotkey::new(
    Modifiers::SHIFT,
    Key::F11,
    "Run until the routine returns",
    |actions| ask(actions, Move::Step(Step::Out)),
)
.repeating();

fn ask(actions: &mut Actions, wanted: Move) {
    actions.ask(Command::Move(wanted));
}

pub(crate) enum Command {
    Move(Move),
    StartRewind,
    StopRewind,
}

/// A way to move through the program.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Move {
    PauseOrResume,
    Step(Step),
    Back,
    BackLine,
}

impl Move {
    fn perform(self, shared: &mut Shared) {
        shared.console.cancel(&mut shared.session);
        let session = &mut shared.session;
        let outcome = match self {
            Self::PauseOrResume if session.is_paused() => return session.resume(),
            Self::PauseOrResume => return session.debugger_mut().pause_in_program(),
            Self::Step(step) => session.debugger_mut().step(step),
            Self::Back => session.debugger_mut().back(1),
            Self::BackLine => session.debugger_mut().back_line(1),
        };
        if let Err(error) = outcome {
            shared.actions.tell(widgets::sentence_case(error));
        }
    }
}

struct Rewind {
    ticks: u64,
    was_paused: bool,
    is_held: bool,
}

/// Steps and rewinds the machine, and says in the toolbar where it is paused.
#[derive(Default)]
pub(crate) struct Stepper {
    rewind: Option<Rewind>,
    label: Option<String>,
    /// When the last breakpoint that was announced was hit.
    hit_time: Option<u64>,
    /// When the step in progress stops being hurried.
    hurry_until: Option<u64>,
    /// What was asked for during that step, so that quick presses all count.
    waiting: VecDeque<Move>,
}

impl Stepper {
    fn proceed(&mut self, shared: &mut Shared) {
        let (is_paused, clock) = (shared.session.is_paused(), shared.session.machine().clock());
        if let Some(end) = self.hurry_until
            && (is_paused || clock >= end)
        {
            self.hurry_until = None;
            // A step that is still running may be waiting for the user, so later presses are dropped.
            if !is_paused {
                self.waiting.clear();
            }
        }
        while self.hurry_until.is_none()
            && let Some(wanted) = self.waiting.pop_front()
        {
            wanted.perform(shared);
            self.hurry_until = (!shared.session.is_paused())
                .then(|| shared.session.machine().clock() + HURRIED_STEP);
        }
    }

    fn wind(&mut self, shared: &mut Shared) {
        let Some(rewind) = &mut self.rewind else {
            return;
        };
        // A tap may be over before the first tick, and still counts.
        if rewind.ticks == 0 || rewind.is_held {
            let doublings = (rewind.ticks / TICKS_PER_DOUBLING).min(MOST_DOUBLINGS);
            let distance = REWIND_STEP << doublings;
            shared.session.debugger_mut().rewind(distance);
            rewind.ticks += 1;
        } else if self.rewind.take().is_some_and(|rewind| !rewind.was_paused) {
            shared.session.debugger_mut().discard_future();
            shared.session.resume();
        }
    }

    /// Says why the machine has stopped, for whoever is looking at another pane.
    fn announce_hit(&mut self, shared: &mut Shared) {
        let hit = shared.session.debugger().last_hit();
        if store_changed(&mut self.hit_time, hit.and(paused_at(&shared.session)))
            && let Some(hit) = hit.cloned()
        {
            let hit = shared.preferences.radix.rewrite(&hit.to_string());
            shared.actions.tell(format_args!("{hit}. F5 resumes"));
        }
    }

    fn label(&self, session: &Session) -> Option<String> {
        if self.rewind.is_some() {
            let end = *session.debugger().timeline().end();
            let behind = end.saturating_sub(session.machine().clock());
            return Some(format!("⏪ {}", text::seconds(behind)));
        }
        let line = session.is_paused().then(|| running_line(session))??;
        Some(format!("At line {line}"))
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        match (command, &mut self.rewind) {
            (Command::Move(Move::PauseOrResume), _) => {
                (self.hurry_until, self.waiting) = Default::default();
                Move::PauseOrResume.perform(shared);
            }
            (Command::Move(wanted), _) => {
                self.waiting.push_back(wanted);
                self.proceed(shared);
            }
            (Command::StartRewind, None) => {
                self.rewind = Some(Rewind {
                    ticks: 0,
                    was_paused: shared.session.is_paused(),
                    is_held: true,
                });
                shared.console.cancel(&mut shared.session);
                shared.session.pause();
            }
            (Command::StartRewind, Some(rewind)) => rewind.is_held = true,
            (Command::StopRewind, Some(rewind)) => rewind.is_held = false,
            (Command::StopRewind, None) => {}
        }
    }
}

impl Service for Stepper {
    fn update(&mut self, shared: &mut Shared) -> bool {
        self.proceed(shared);
        self.wind(shared);
        self.announce_hit(shared);
        let label = self.label(&shared.session);
        store_changed(&mut self.label, label)
    }

    fn wants_full_speed(&mut self, shared: &mut Shared) -> bool {
        self.hurry_until
            .is_some_and(|end| shared.session.machine().clock() < end)
    }

    fn toolbar(&self, ui: &mut Ui, _: &mut Actions) {
        match &self.label {
            Some(label) => _ = ui.colored_label(theme::AMBER, format!("  {label}")),
            // The controls that follow keep their identities, and so any click in progress.
            None => ui.skip_ahead_auto_ids(1),
        }
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[
            REWIND,
            PAUSE,
            BACK_LINE,
            STEP_LINE,
            STEP_OVER_LINE,
            BACK,
            STEP_OVER,
            STEP,
            STEP_OUT,
        ]
    }
}

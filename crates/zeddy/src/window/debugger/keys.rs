//! The debugger's function keys, which work whichever pane is in front.

use std::collections::VecDeque;

use egui::{Button, Key, ModifierNames, Modifiers, Ui};
use zeddy_machine::CLOCK_HZ;
use zeddy_monitor::{Session, Step};

use super::{controls, renew, stop_of, text};
use crate::window::host::Host;
use crate::window::pane::{Event, Hotkey, Pane};
use crate::window::theme;

const REWIND: Hotkey = Hotkey::new(Modifiers::NONE, Key::F2, "Rewind, while held");
/// How far the first tick of a rewind goes back: at twice the speed of play.
const REWIND_STEP: u64 = CLOCK_HZ / 25;
/// A rewind doubles its speed after each so many ticks, so many times.
const TICKS_PER_GEAR: u64 = 35;
const TOP_GEAR: u64 = 5;
/// A step runs flat out for this long. One that lasts longer may be waiting for the user.
const HURRIED_STEP: u64 = CLOCK_HZ;

const fn key(key: Key, description: &'static str) -> Hotkey {
    Hotkey::new(Modifiers::NONE, key, description)
}

const BINDINGS: [(Hotkey, Action); 8] = [
    (key(Key::F5, "Pause or resume"), Action::PauseOrResume),
    (key(Key::F6, "Go back one BASIC line"), Action::BackLine),
    (key(Key::F7, "Run one BASIC line"), Action::Step(Step::Line)),
    (
        key(Key::F8, "Run one BASIC line, with any GOSUB in it"),
        Action::Step(Step::LineOver),
    ),
    (key(Key::F9, "Go back one Z80 instruction"), Action::Back),
    (
        key(Key::F10, "Run one Z80 instruction, with any call in it"),
        Action::Step(Step::Over),
    ),
    (
        key(Key::F11, "Run one Z80 instruction"),
        Action::Step(Step::Instruction),
    ),
    (
        Hotkey::new(
            Modifiers::SHIFT,
            Key::F11,
            "Run until this Z80 routine returns",
        ),
        Action::Step(Step::Out),
    ),
];

/// [`REWIND`], then the keys of [`BINDINGS`].
const HOTKEYS: [Hotkey; BINDINGS.len() + 1] = {
    let mut hotkeys = [REWIND; _];
    let mut index = 0;
    while index < BINDINGS.len() {
        hotkeys[index + 1] = BINDINGS[index].0;
        index += 1;
    }
    hotkeys
};

/// What a key or a button does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    PauseOrResume,
    Step(Step),
    Back,
    BackLine,
}

impl Action {
    fn perform(self, host: &mut Host) {
        host.console.cancel(&mut host.session);
        let session = &mut host.session;
        let outcome = match self {
            Self::PauseOrResume if session.is_paused() => return session.resume(),
            Self::PauseOrResume => return session.pause_in_program(),
            Self::Step(step) => session.step(step),
            Self::Back => session.back(),
            Self::BackLine => session.back_line(),
        };
        if let Err(error) = outcome {
            host.tell(text::sentence(error));
        }
    }
}

/// Adds a button that does what the action's key does.
pub(super) fn add_button(ui: &mut Ui, host: &mut Host, button: Button, action: Action) {
    let response = ui.add(button);
    if let Some(&(hotkey, _)) = BINDINGS.iter().find(|(_, bound)| *bound == action) {
        let key = hotkey.shortcut.format(&ModifierNames::NAMES, false);
        if response
            .on_hover_text(format!("{} ({key})", hotkey.description))
            .clicked()
        {
            host.events.push(Event::Hotkey(hotkey));
        }
    }
}

struct Rewind {
    ticks: u64,
    was_paused: bool,
}

/// A pane without a tab. In the toolbar it says where the machine is paused.
#[derive(Default)]
pub(super) struct Keys {
    rewind: Option<Rewind>,
    label: Option<String>,
    /// When the last breakpoint that was announced was hit.
    hit_time: Option<u64>,
    /// When the step in progress stops being hurried.
    hurry_until: Option<u64>,
    /// What was asked for during that step, so that quick presses all count.
    waiting: VecDeque<Action>,
}

impl Keys {
    fn ask(&mut self, action: Action, host: &mut Host) {
        if action == Action::PauseOrResume {
            (self.hurry_until, self.waiting) = Default::default();
            action.perform(host);
        } else {
            self.waiting.push_back(action);
            self.proceed(host);
        }
    }

    fn proceed(&mut self, host: &mut Host) {
        let (is_paused, clock) = (host.session.is_paused(), host.session.machine().clock());
        if self
            .hurry_until
            .take_if(|end| is_paused || clock >= *end)
            .is_some()
            && !is_paused
        {
            self.waiting.clear();
        }
        while self.hurry_until.is_none()
            && let Some(action) = self.waiting.pop_front()
        {
            action.perform(host);
            self.hurry_until =
                (!host.session.is_paused()).then(|| host.session.machine().clock() + HURRIED_STEP);
        }
    }

    fn wind(&mut self, host: &mut Host) {
        let Some(rewind) = &mut self.rewind else {
            return;
        };
        // A tap may be over before the first tick, and still counts.
        if rewind.ticks == 0 || host.is_held(REWIND.shortcut.logical_key) {
            let gear = (rewind.ticks / TICKS_PER_GEAR).min(TOP_GEAR);
            host.session.rewind(REWIND_STEP << gear);
            rewind.ticks += 1;
        } else if self.rewind.take().is_some_and(|rewind| !rewind.was_paused) {
            host.session.discard_future();
            host.session.resume();
        }
    }

    /// Says why the machine has stopped, for whoever is looking at another pane.
    fn announce_hit(&mut self, host: &mut Host) {
        let hit = host.session.last_hit();
        if renew(&mut self.hit_time, hit.and(stop_of(&host.session)))
            && let Some(hit) = hit.cloned()
        {
            host.tell(format_args!("{hit}. F5 resumes"));
        }
    }

    fn label(&self, session: &Session) -> Option<String> {
        if self.rewind.is_some() {
            let behind = session
                .timeline()
                .end()
                .saturating_sub(session.machine().clock());
            return Some(format!("⏪ {}", text::seconds(behind)));
        }
        let line = session
            .is_paused()
            .then(|| controls::running_line(session))??;
        Some(format!("At line {line}"))
    }
}

impl Pane for Keys {
    fn title(&self) -> &'static str {
        "Debugger keys"
    }

    fn is_offered(&self) -> bool {
        false
    }

    fn show(&mut self, _: &mut Ui, _: &mut Host) {}

    fn update(&mut self, host: &mut Host, _: bool) -> bool {
        self.proceed(host);
        self.wind(host);
        self.announce_hit(host);
        let label = self.label(&host.session);
        renew(&mut self.label, label)
    }

    fn wants_full_speed(&mut self, host: &mut Host) -> bool {
        self.hurry_until
            .is_some_and(|end| host.session.machine().clock() < end)
    }

    fn toolbar(&mut self, ui: &mut Ui, _: &mut Host) {
        match &self.label {
            Some(label) => _ = ui.colored_label(theme::AMBER, format!("  {label}")),
            // The controls that follow keep their identities, and so any click in progress.
            None => ui.skip_ahead_auto_ids(1),
        }
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &HOTKEYS
    }

    fn handle(&mut self, event: &Event, host: &mut Host) {
        let Event::Hotkey(pressed) = event else {
            return;
        };
        if let Some((_, action)) = BINDINGS.iter().find(|(hotkey, _)| hotkey == pressed) {
            self.ask(*action, host);
        } else if *pressed == REWIND && self.rewind.is_none() {
            self.rewind = Some(Rewind {
                ticks: 0,
                was_paused: host.session.is_paused(),
            });
            host.console.cancel(&mut host.session);
            host.session.pause();
        }
    }
}

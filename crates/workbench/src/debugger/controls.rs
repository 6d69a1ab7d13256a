//! The buttons, timeline and status line over the panes that watch the machine.

use egui::{Label, RichText, Ui};
use zeddy_basic::charset;
use zeddy_session::{Activity, Session};

use super::queries::{paused_at, running_line};
use super::{stepper, timeline};
use crate::action::Actions;
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::pane::{Pane, State, store_changed};
use crate::{theme, widgets};

/// What the controls take from the pane.
const HEIGHT: f32 = 82.0;

/// The step buttons, with their labels.
type Steps = &'static [(&'static str, Hotkey)];

pub(super) const LINE_STEPS: Steps = &[
    ("⏴ Back a line", stepper::BACK_LINE),
    ("Step a line ⏵", stepper::STEP_LINE),
    ("Over GOSUB", stepper::STEP_OVER_LINE),
];
pub(super) const INSTRUCTION_STEPS: Steps = &[
    ("⏴ Back", stepper::BACK),
    ("Step ⏵", stepper::STEP),
    ("Over", stepper::STEP_OVER),
    ("Out", stepper::STEP_OUT),
];

/// A pane under the controls. It is given neither events nor the keyboard as a whole.
pub(super) struct WithControls<P> {
    steps: Steps,
    pane: P,
    is_shown: bool,
    status: String,
    stop: Option<u64>,
}

impl<P: Pane> WithControls<P> {
    pub(super) fn new(steps: Steps, pane: P) -> Self {
        Self {
            steps,
            pane,
            is_shown: false,
            status: String::new(),
            stop: None,
        }
    }
}

impl<P: Pane> Pane for WithControls<P> {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let (run, ink) = if state.session.is_paused() {
            ("▶ Resume", theme::AMBER)
        } else {
            ("⏸ Pause", theme::TEXT_WEAK)
        };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            // It keeps its width, so that the others do not move from under the pointer.
            let run = egui::Button::new(run).min_size(egui::vec2(100.0, 0.0));
            stepper::PAUSE.add_button(ui, run, actions);
            for (label, hotkey) in self.steps {
                hotkey.add_button(ui, egui::Button::new(*label), actions);
            }
        });
        timeline::show(ui, state.session, actions);
        let status = RichText::new(state.radix().rewrite(&status(state.session)));
        ui.add(Label::new(status.color(ink)).truncate());
        self.pane.show(ui, state, actions);
    }

    fn watch(&mut self, state: State) -> bool {
        self.is_shown = true;
        self.pane.watch(state)
            | store_changed(&mut self.status, status(state.session))
            | store_changed(&mut self.stop, paused_at(state.session))
    }

    fn hide(&mut self) {
        self.is_shown = false;
        self.pane.hide();
    }

    fn least_size(&self) -> egui::Vec2 {
        self.pane.least_size() + egui::vec2(0.0, HEIGHT)
    }

    fn handle(&mut self, event: &Event, state: State, actions: &mut Actions) {
        // A click on a blank is more likely meant to give the ZX81 the keyboard.
        if let &Event::TelevisionClicked { row, column } = event
            && self.is_shown
            && let Some(cell) = state.session.memory().display_file().cell(row, column)
            && cell.code != charset::SPACE
        {
            actions.inspect(cell.address);
        }
    }
}

/// What the machine is doing, or why it is not.
fn status(session: &Session) -> String {
    if let Some(hit) = session.debugger().last_hit() {
        return hit.to_string();
    }
    let (now, diagnosis) = (session.now(), session.debugger().diagnosis());
    let doing = match (now.activity(), diagnosis, now.current_line()) {
        (Activity::Booting, ..) => "starting".to_owned(),
        (Activity::Loading, ..) => "loading".to_owned(),
        (Activity::Saving, ..) => "saving".to_owned(),
        (Activity::Waiting | Activity::Editing, Some(report), _) => format!("report {report}"),
        (Activity::Waiting | Activity::Editing, ..) => match running_line(session) {
            Some(line) => format!("line {line} waits for INPUT"),
            None => "the editor waits for a key".to_owned(),
        },
        (Activity::Running, _, Some(line)) => format!("at line {line}"),
        _ => "running".to_owned(),
    };
    if session.is_paused() {
        format!("Paused: {doing}")
    } else {
        widgets::sentence_case(doing)
    }
}

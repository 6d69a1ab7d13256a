//! The buttons, timeline and status line over the panes that watch the machine.

use egui::{Label, RichText, Ui};
use zeddy_basic::charset;
use zeddy_monitor::{Activity, Session, Step};

use super::keys::{self, Action};
use super::{memory_of, renew, stop_of, text, timeline};
use crate::window::host::Host;
use crate::window::pane::{Event, Pane};
use crate::window::theme;

/// How far the step buttons go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stride {
    Line,
    Instruction,
}

impl Stride {
    fn buttons(self) -> &'static [(&'static str, Action)] {
        match self {
            Self::Line => &[
                ("⏴ Back a line", Action::BackLine),
                ("Step a line ⏵", Action::Step(Step::Line)),
                ("Over GOSUB", Action::Step(Step::LineOver)),
            ],
            Self::Instruction => &[
                ("⏴ Back", Action::Back),
                ("Step ⏵", Action::Step(Step::Instruction)),
                ("Over", Action::Step(Step::Over)),
                ("Out", Action::Step(Step::Out)),
            ],
        }
    }
}

/// A pane under the controls.
pub(super) struct WithControls<P> {
    stride: Stride,
    pane: P,
    is_shown: bool,
    status: String,
    stop: Option<u64>,
}

impl<P: Pane + 'static> WithControls<P> {
    pub(super) fn boxed(stride: Stride, pane: P) -> Box<dyn Pane> {
        Box::new(Self {
            stride,
            pane,
            is_shown: false,
            status: String::new(),
            stop: None,
        })
    }

    fn show_buttons(&self, ui: &mut Ui, host: &mut Host) {
        let run = if host.session.is_paused() {
            "▶ Resume"
        } else {
            "⏸ Pause"
        };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &(label, action) in [(run, Action::PauseOrResume)]
                .iter()
                .chain(self.stride.buttons())
            {
                // The first keeps its width, so that the others do not move from under the pointer.
                let width = if action == Action::PauseOrResume {
                    100.0
                } else {
                    0.0
                };
                let button = egui::Button::new(label).min_size(egui::vec2(width, 0.0));
                keys::add_button(ui, host, button, action);
            }
        });
    }
}

impl<P: Pane + 'static> Pane for WithControls<P> {
    fn title(&self) -> &'static str {
        self.pane.title()
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        self.show_buttons(ui, host);
        timeline::show(ui, &mut host.session);
        let ink = if host.session.is_paused() {
            theme::AMBER
        } else {
            theme::TEXT_WEAK
        };
        ui.add(Label::new(RichText::new(status(&host.session)).color(ink)).truncate());
        self.pane.show(ui, host);
    }

    fn update(&mut self, host: &mut Host, is_shown: bool) -> bool {
        let has_appeared = renew(&mut self.is_shown, is_shown);
        let has_changed = self.pane.update(host, is_shown);
        let session = &host.session;
        is_shown
            && (has_appeared
                | has_changed
                | renew(&mut self.status, status(session))
                | renew(&mut self.stop, stop_of(session)))
    }

    fn reads_keys(&self) -> bool {
        self.pane.reads_keys()
    }

    fn handle(&mut self, event: &Event, host: &mut Host) {
        // A click on a blank is more likely meant to give the ZX81 the keyboard.
        if let &Event::TelevisionClicked { row, column } = event
            && self.is_shown
            && let Some(cell) = memory_of(&host.session).display_file().cell(row, column)
            && cell.code != charset::SPACE
        {
            host.events.push(Event::Inspect(cell.address));
        }
        self.pane.handle(event, host);
    }
}

/// What the machine is doing, or why it is not.
fn status(session: &Session) -> String {
    if let Some(hit) = session.last_hit() {
        return hit.to_string();
    }
    let doing = match (session.activity(), session.report(), session.current_line()) {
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
    match session.is_paused() {
        true => format!("Paused: {doing}"),
        false => text::sentence(doing),
    }
}

/// The line that BASIC is in the middle of, an INPUT included.
pub(super) fn running_line(session: &Session) -> Option<u16> {
    let is_running = session.activity() == Activity::Running || session.is_in_input();
    session.current_line().filter(|_| is_running)
}

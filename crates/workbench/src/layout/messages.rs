//! The messages that ask for an answer: warnings, what has stopped the program, and which key is wanted.

use std::time::Duration;

use egui::{
    Align, Align2, Area, Color32, FontId, Frame, Id, Label, Layout, Margin, Panel, Stroke, Ui, vec2,
};

use crate::action::{Action, Actions, Offer, Severity};
use crate::notices::Notice;
use crate::pane::State;
use crate::{games, theme};

/// Over a picture that fills the screen, news stays this long, and a warning twice as long.
const BRIEFLY: Duration = Duration::from_secs(4);
const WIDEST_OVER_PICTURE: f32 = 760.0;
/// In a narrower room, the buttons go under the text.
const LEAST_WIDTH_FOR_ROW: f32 = 560.0;

/// A line or two, with buttons.
pub(super) struct Message {
    pub(super) text: String,
    severity: Severity,
    pub(super) offers: Vec<Offer>,
    /// Whether it is the first of the notices that are pending, which any of its buttons dismisses.
    is_pending: bool,
}

impl Message {
    /// What holds the machine up just now. It goes by itself when that is over.
    pub(super) fn of_machine(state: State) -> Option<Self> {
        let (text, severity, offers) = match state.services.key_map.asked_for() {
            Some(control) => (games::question(control), Severity::Suggestion, Vec::new()),
            None => {
                let is_explained = || {
                    state
                        .services
                        .iter()
                        .any(|it| it.explains_report(state.session))
                };
                let trouble = state
                    .services
                    .troubles
                    .present()
                    .filter(|_| !is_explained())?;
                (
                    trouble.text.clone(),
                    trouble.severity,
                    trouble.offers.clone(),
                )
            }
        };
        Some(Self {
            text,
            severity,
            offers,
            is_pending: false,
        })
    }

    /// The oldest notice that has not been dismissed.
    pub(super) fn first_pending(state: State) -> Option<Self> {
        let mut message = Self::of(state.notices.pending().next()?);
        let count = state.notices.pending().count();
        if count > 1 {
            message.text = format!("1 of {count}: {}", message.text);
        }
        message.offers.push(Offer {
            label: if count > 1 { "Next" } else { "Dismiss" },
            accept: |_| {},
        });
        message.is_pending = true;
        Some(message)
    }

    fn of(notice: &Notice) -> Self {
        Self {
            text: notice.text.clone(),
            severity: notice.severity,
            offers: Vec::from_iter(notice.offer),
            is_pending: false,
        }
    }

    pub(super) fn accept(&self, offer: Offer, actions: &mut Actions) {
        if self.is_pending {
            actions.push(Action::Dismiss);
        }
        (offer.accept)(actions);
    }

    pub(super) fn colour(&self) -> Color32 {
        colour(self.severity)
    }

    /// A bar along the foot of `ui`, which takes its own room and so covers nothing.
    pub(super) fn show_as_bar(&self, ui: &mut Ui, name: &'static str, actions: &mut Actions) {
        let fill = theme::PANEL.lerp_to_gamma(self.colour(), 0.25);
        let frame = Frame::new()
            .fill(fill)
            .inner_margin(Margin::symmetric(12, 2));
        // A panel would remember the height of a longer message.
        let id = Id::new((name, &self.text, ui.available_width() as u32));
        let panel = Panel::bottom(id).resizable(false).frame(frame);
        panel.show_inside(ui, |ui| self.show(ui, actions));
    }

    fn show(&self, ui: &mut Ui, actions: &mut Actions) {
        let is_row = ui.available_width() >= LEAST_WIDTH_FOR_ROW;
        let text = || Label::new(&self.text).wrap();
        if !is_row {
            ui.add(text());
        }
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for &offer in self.offers.iter().rev() {
                    if ui.button(offer.label).clicked() {
                        self.accept(offer, actions);
                    }
                }
                if is_row {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(text()));
                }
            });
        });
    }
}

/// Floats the newest notice over the picture for a moment, or else what holds the machine up.
pub(super) fn show_over_picture(ui: &Ui, state: State) {
    let fresh = state.notices.history.last().and_then(|notice| {
        let lifetime = BRIEFLY
            * if notice.severity == Severity::News {
                1
            } else {
                2
            };
        ui.request_repaint_after(lifetime.checked_sub(state.now - notice.posted)?);
        Some(notice)
    });
    let is_asking = state.services.key_map.asked_for().is_some();
    let fresh = fresh.filter(|_| !is_asking).map(Message::of);
    let Some(mut message) = fresh.or_else(|| Message::of_machine(state)) else {
        return;
    };
    if !std::mem::take(&mut message.offers).is_empty() {
        message.text += "\nEsc opens the menu, with what you can do about it.";
    }
    let room = ui.max_rect();
    let area = Area::new(Id::new(&message.text)).pivot(Align2::CENTER_TOP);
    // The foot of the picture has the report and the line that is being typed.
    let area = area.fixed_pos(room.center_top() + vec2(0.0, 12.0));
    area.interactable(false).show(ui.ctx(), |ui| {
        let frame = Frame::popup(ui.style()).stroke(Stroke::new(1.5, message.colour()));
        frame.show(ui, |ui| {
            ui.set_max_width((room.width() * 0.9).min(WIDEST_OVER_PICTURE));
            ui.style_mut().override_font_id = Some(FontId::proportional(17.0));
            ui.add(Label::new(&message.text).wrap());
        });
    });
}

pub(super) fn colour(severity: Severity) -> Color32 {
    match severity {
        Severity::News => theme::TEXT,
        Severity::Suggestion => theme::FOCUS,
        Severity::Warning => theme::AMBER,
        Severity::Error => theme::ERROR,
    }
}

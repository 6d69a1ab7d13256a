//! The status bar, and the banner that holds a warning until it has been read.

use egui::{
    Align, Align2, Area, Color32, Frame, Id, Label, Layout, Margin, Panel, Rect, RichText, Stroke,
    Ui, vec2,
};

use crate::action::{Actions, Severity};
use crate::notices::Notices;
use crate::pane::State;
use crate::panes::machine;
use crate::services::loading::Loader;
use crate::{theme, widgets};

const HEIGHT: f32 = 28.0;
const WIDEST_BANNER: f32 = 600.0;

/// `typing_into` names what has the keyboard, if the ZX81 does not.
pub(super) fn show_bar(
    ui: &mut Ui,
    state: State,
    notices: &Notices,
    typing_into: Option<&str>,
    is_narrow: bool,
) {
    let frame = Frame::new().fill(theme::PANEL);
    let panel = Panel::bottom("status").exact_size(HEIGHT);
    let panel = panel.frame(frame.inner_margin(Margin::symmetric(12, 0)));
    panel.show_inside(ui, |ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(13.0));
        ui.horizontal_centered(|ui| {
            if is_narrow {
                show_progress(ui, &state.services.loader);
                return show_news(ui, notices, state);
            }
            let firmware = state.session.now().firmware().name();
            let firmware = ui.label(widgets::sentence_case(firmware));
            firmware.on_hover_text("The firmware that is running. The Machine pane can change it.");
            ui.weak(machine::summary(state.session.machine().config()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let owner = match typing_into {
                    None => "Keys → ZX81".into(),
                    Some(name) => format!("Keys → {name} (Esc returns them to the ZX81)"),
                };
                ui.colored_label(theme::FOCUS, owner);
                ui.add_space(8.0);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    show_progress(ui, &state.services.loader);
                    show_news(ui, notices, state);
                });
            });
        });
    });
}

fn show_progress(ui: &mut Ui, loader: &Loader) {
    if let Some((name, done)) = loader.progress() {
        ui.separator();
        ui.label(format!("Reading {name}"));
        let bar = egui::ProgressBar::new(done).desired_width(120.0);
        ui.add(bar.desired_height(8.0));
    }
}

fn show_news(ui: &mut Ui, notices: &Notices, state: State) {
    let Some((notice, time_left)) = notices.latest(state.now) else {
        return;
    };
    ui.request_repaint_after(time_left);
    ui.separator();
    let text = RichText::new(&notice.text).color(colour(notice.severity));
    let label = Label::new(text).truncate().show_tooltip_when_elided(false);
    ui.add(label).on_hover_ui(|ui| {
        for notice in &notices.history {
            ui.colored_label(colour(notice.severity), &notice.text);
        }
    });
}

/// Floats the banner at the foot of `room`.
pub(super) fn show_banner(ui: &Ui, room: Rect, notices: &mut Notices, actions: &mut Actions) {
    let Some(notice) = notices.pending() else {
        return;
    };
    let area = Area::new(Id::new("banner")).pivot(Align2::CENTER_BOTTOM);
    let area = area.fixed_pos(room.center_bottom() - vec2(0.0, 16.0));
    area.show(ui.ctx(), |ui| {
        let outline = Stroke::new(1.5, colour(notice.severity));
        Frame::window(ui.style()).stroke(outline).show(ui, |ui| {
            ui.set_width((room.width() * 0.85).min(WIDEST_BANNER));
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                notice.is_dismissed |= ui.button("Dismiss").clicked();
                ui.vertical(|ui| {
                    ui.add(Label::new(&notice.text).wrap());
                    if let Some(offer) = notice.offer
                        && ui.button(offer.label).clicked()
                    {
                        (offer.accept)(actions);
                        notice.is_dismissed = true;
                    }
                });
            });
        });
    });
}

fn colour(severity: Severity) -> Color32 {
    match severity {
        Severity::News => theme::GREEN,
        Severity::Warning => theme::AMBER,
        Severity::Error => theme::ERROR,
    }
}

//! The cassette deck: what is on the tape, where the tape is, and its keys.

use egui::{
    Align, Align2, Color32, FontId, Layout, Painter, Pos2, Rect, RichText, ScrollArea, Sense,
    Slider, Stroke, Ui, Vec2, vec2,
};
use zeddy_machine::{CLOCK_HZ, Machine};
use zeddy_session::LoadMode;
use zeddy_tape::{Entry, Time, Track};

use crate::action::Actions;
use crate::cassette::Cassette;
use crate::pane::{Pane, State, store_changed};
use crate::services::loading::{Command, Purpose};
use crate::{theme, widgets};

const CASSETTE: Vec2 = vec2(280.0, 150.0);
const LABEL_COLOUR: Color32 = Color32::from_rgb(0xE9, 0xE4, 0xD6);
const TAPE_COLOUR: Color32 = Color32::from_rgb(0x5A, 0x3A, 0x24);
/// The radii of an empty reel and a full one.
const REEL: [f32; 2] = [13.0, 25.0];
/// The reels are redrawn whenever the tape has moved this far.
const REDRAW_STEP: u64 = CLOCK_HZ / 5;
const LONGEST_LABEL: usize = 26;

#[derive(Default)]
pub(crate) struct DeckPane {
    /// The position in redraw steps, and whether it was playing.
    seen: Option<(u64, bool)>,
}

impl Pane for DeckPane {
    fn watch(&mut self, state: State) -> bool {
        let machine = state.session.machine();
        let step = machine.tape_position() / REDRAW_STEP;
        let tape = state.session.now().tape();
        let now = tape.map(|_| (step, machine.cassette().is_playing()));
        store_changed(&mut self.seen, now)
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let machine = state.session.machine();
            match state.cassette().zip(state.session.now().tape()) {
                Some((mut cassette, in_deck)) => {
                    // A listing's tape has been fitted to the machine since it was read.
                    cassette.tape = in_deck.clone();
                    widgets::card(ui, |ui| show_transport(ui, actions, &cassette, machine));
                    show_programs(ui, actions, &cassette, machine.tape_position());
                }
                None => show_empty(ui, actions),
            }
            show_loading(ui, state, actions);
            widgets::section(ui, "Saving");
            ui.weak("SAVE \"NAME\" writes a .p file, and never replaces one. Files go to");
            ui.monospace(state.save_folder().to_string_lossy());
        });
    }
}

fn show_empty(ui: &mut Ui, actions: &mut Actions) {
    widgets::card(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(24.0);
            ui.heading("The deck is empty");
            ui.weak("Open a .p, .tzx or .wav file or a BASIC listing, or drop one on the window.");
            if ui.button("Open…").clicked() {
                Purpose::Run.choose_file(actions);
            }
            ui.add_space(24.0);
        });
    });
}

fn show_transport(ui: &mut Ui, actions: &mut Actions, cassette: &Cassette, machine: &Machine) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), CASSETTE.y), Sense::hover());
    let mut position = machine.tape_position();
    paint_cassette(ui.painter(), rect.center(), cassette, position);
    let time = |position| Time(cassette.tape.recorded_time(position)).counter();
    let counter = time(position);

    ui.spacing_mut().slider_width = ui.available_width();
    let slider = Slider::new(&mut position, 0..=cassette.tape.length()).show_value(false);
    if ui.add(slider.smart_aim(false)).changed() {
        actions.change_session(move |session| session.deck().wind(position));
    }
    ui.horizontal(|ui| {
        if ui.button("⏮ Rewind").clicked() {
            actions.change_session(move |session| session.deck().wind(0));
        }
        if widgets::choice(ui, "⏵ Play", machine.cassette().is_playing()) {
            actions.change_session(move |session| session.deck().play());
        }
        if ui.button("⏹ Stop").clicked() {
            actions.change_session(move |session| session.deck().stop());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let length = time(cassette.tape.length());
            ui.monospace(format!("{counter} / {length}"));
        });
    });
}

fn show_programs(ui: &mut Ui, actions: &mut Actions, cassette: &Cassette, position: u64) {
    widgets::section(ui, "On this tape");
    if cassette.tape.tracks().next().is_none() {
        ui.weak("No program in the usual format. A loader of its own can read the signal.");
    }
    for track in cassette.tape.tracks() {
        let entry = track.entry.map(|index| &cassette.tape.entries()[index]);
        ui.horizontal(|ui| show_program(ui, actions, &track, entry, position));
    }
}

/// A damaged program in a recording has no entry, as it is not played.
fn show_program(
    ui: &mut Ui,
    actions: &mut Actions,
    track: &Track,
    entry: Option<&Entry>,
    position: u64,
) {
    let colour = match entry {
        Some(entry) if (entry.start..entry.end).contains(&position) => theme::AMBER,
        Some(_) => theme::TEXT,
        None => theme::TEXT_WEAK,
    };
    let start = track.recorded_at.or(entry.map(|entry| entry.start));
    let start = start.or(track.damage.map(|damage| damage.recorded_at));
    let start = RichText::new(Time(start.unwrap_or(0)).counter());
    ui.label(start.monospace().weak());
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if let Some(&Entry { start, .. }) = entry {
            let hint = "Reset the machine and load this program";
            if ui.button("Load").on_hover_text(hint).clicked() {
                actions.ask(Command::LoadAgain { from: start });
            }
            let hint = "Wind the tape here, for the next LOAD";
            if ui.button("Cue").on_hover_text(hint).clicked() {
                actions.change_session(move |session| session.deck().wind(start));
            }
        }
        if let Some(remark) = track.remark {
            let state = RichText::new(track.state.to_string()).color(theme::AMBER);
            ui.label(state).on_hover_text(remark);
        }
        ui.weak(format!("{} bytes", track.size()));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let name = RichText::new(track.program.title()).monospace();
            ui.add(egui::Label::new(name.color(colour)).truncate());
        });
    });
}

fn show_loading(ui: &mut Ui, state: State, actions: &mut Actions) {
    widgets::section(ui, "Loading");
    let mut is_real = state.session.setup().load_mode == LoadMode::Real;
    if widgets::switch(ui, &mut is_real, "Load in real time, with the stripes").changed() {
        let mode = if is_real {
            LoadMode::Real
        } else {
            LoadMode::Instant
        };
        actions.change_session(move |session| session.setup_mut().load_mode = mode);
    }
    let insert = ui.button("⏏ Insert a tape…");
    let hint = "Change the tape and leave the machine running, for a program's second part";
    if insert.on_hover_text(hint).clicked() {
        Purpose::Insert.choose_file(actions);
    }
}

fn paint_cassette(painter: &Painter, centre: Pos2, cassette: &Cassette, position: u64) {
    let shell = Rect::from_center_size(centre, CASSETTE);
    painter.rect_filled(shell, 8.0, theme::BACKDROP);
    let label = shell.shrink(12.0).with_max_y(shell.bottom() - 26.0);
    painter.rect_filled(label, 5.0, LABEL_COLOUR);
    let stripe = Stroke::new(5.0, theme::ACCENT);
    painter.hline(label.x_range(), label.top() + 36.0, stripe);
    let name: String = cassette.name.chars().take(LONGEST_LABEL).collect();
    let line = label.center_top() + vec2(0.0, 18.0);
    let font = FontId::monospace(15.0);
    painter.text(line, Align2::CENTER_CENTER, name, font, Color32::BLACK);

    let window = Rect::from_center_size(centre + vec2(0.0, 11.0), vec2(176.0, 56.0));
    painter.rect_filled(window, window.height() / 2.0, theme::BACKDROP);
    let played = position as f32 / cassette.tape.length().max(1) as f32;
    let turn = -(position as f32 / CLOCK_HZ as f32);
    let hub = vec2((window.width() - window.height()) / 2.0, 0.0);
    paint_reel(painter, window.center() - hub, 1.0 - played, turn);
    paint_reel(painter, window.center() + hub, played, turn);
    for x in [-50.0, -25.0, 25.0, 50.0] {
        painter.circle_filled(shell.center_bottom() + vec2(x, -13.0), 4.0, theme::LINE);
    }
}

fn paint_reel(painter: &Painter, centre: Pos2, fullness: f32, turn: f32) {
    const TEETH: u8 = 6;
    let [hub, full] = REEL;
    painter.circle_filled(centre, egui::lerp(hub..=full, fullness), TAPE_COLOUR);
    let rim = Stroke::new(3.0, theme::TEXT);
    painter.circle(centre, hub - 3.0, theme::BACKDROP, rim);
    for tooth in 0..TEETH {
        let direction =
            Vec2::angled(turn + f32::from(tooth) * std::f32::consts::TAU / f32::from(TEETH));
        let ends = [hub - 7.0, hub - 2.0].map(|radius| centre + direction * radius);
        painter.line_segment(ends, Stroke::new(2.0, theme::TEXT));
    }
}

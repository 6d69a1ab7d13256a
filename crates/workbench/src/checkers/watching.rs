//! "Watch it think": runs the program a line at a time, and says what each line is for.

use std::ops::RangeInclusive;
use std::time::Duration;

use egui::{Color32, Label, RichText, Slider, TextStyle, Ui};
use zeddy_checkers::tape::{Tested, Thought, purpose};
use zeddy_session::Session;

use super::games::Command;
use crate::action::Actions;
use crate::pane::{State, store_changed};
use crate::shared::Shared;
use crate::{theme, widgets};

/// Room for two rows of listing and two of explanation, so that the board stays still.
pub(super) const HEIGHT: f32 = 126.0;
const TEXT_HEIGHT: f32 = 64.0;
const LINES_A_SECOND: RangeInclusive<f32> = 0.25..=50.0;
const USUAL_LINES_A_SECOND: f32 = 2.0;
/// No more of a stall than this is made up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

/// The program's name for each byte that it tests, and its colour on the board.
pub(super) fn tested(thought: &Thought) -> impl Iterator<Item = (Tested, &'static str, Color32)> {
    let all = [
        (thought.square, "B", theme::AMBER),
        (thought.neighbour, "neighbour", theme::FOCUS),
        (thought.beyond, "beyond", theme::GREEN),
    ];
    all.into_iter()
        .filter_map(|(byte, name, colour)| Some((byte?, name, colour)))
}

pub(super) struct Watching {
    pub(super) is_on: bool,
    pub(super) lines_a_second: f32,
    /// While there is one, the machine runs only when this moves it on.
    pub(super) thought: Option<Thought>,
    shown_since: Duration,
}

impl Default for Watching {
    fn default() -> Self {
        Self {
            is_on: false,
            lines_a_second: USUAL_LINES_A_SECOND,
            thought: None,
            shown_since: Duration::ZERO,
        }
    }
}

impl Watching {
    /// Returns whether the thought has changed.
    pub(super) fn read(&mut self, shared: &Shared, is_thinking: bool) -> bool {
        let thought = (self.is_on && is_thinking).then(|| Thought::of(&shared.session));
        if self.thought.is_none() {
            self.shown_since = shared.now;
        }
        store_changed(&mut self.thought, thought.flatten())
    }

    /// Runs the lines whose time has come. Returns whether there were any.
    pub(super) fn move_on(&mut self, session: &mut Session, now: Duration) -> bool {
        let usual = Duration::from_secs_f32(self.lines_a_second.recip());
        let mut has_moved = false;
        while !session.is_paused()
            && let Some(thought) = &self.thought
        {
            let due = self.shown_since + thought.time_to_show(usual);
            if due > now {
                break;
            }
            self.shown_since = now - (now - due).min(LONGEST_CATCH_UP);
            thought.run_to_next(session);
            (self.thought, has_moved) = (Thought::of(session), true);
        }
        has_moved
    }
}

pub(super) fn show(ui: &mut Ui, state: State, actions: &mut Actions) {
    let watching = &state.services.checkers.watching;
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 0.0;
        ui.vertical(|ui| {
            ui.set_min_height(TEXT_HEIGHT);
            match &watching.thought {
                Some(thought) => show_line(ui, thought.line, state.session),
                None => drop(ui.label(
                    RichText::new("Make your move. The program then works out its reply a line at a time, and the board marks the squares that its variables point to.").size(13.0),
                )),
            }
        });
        ui.horizontal(|ui| {
            ui.set_min_height(ui.text_style_height(&TextStyle::Small));
            for (byte, name, colour) in watching.thought.iter().flat_map(tested) {
                let address = state.radix().address(byte.address);
                let code = state.radix().byte(byte.code);
                let text = match name {
                    "B" => format!("B={address} holds {code}"),
                    _ => format!("{name} {code}"),
                };
                ui.add(Label::new(RichText::new(text).small().color(colour)).truncate());
            }
        });
        let mut pace = watching.lines_a_second;
        let slider = Slider::new(&mut pace, LINES_A_SECOND).logarithmic(true);
        let hint = "Squares that hold none of its pieces go by faster. Pause holds a line.";
        let slider = slider.show_value(false).text(RichText::new("Pace").small());
        if ui.add(slider).on_hover_text(hint).changed() {
            actions.ask(Command::SetWatchingPace(pace));
        }
    });
}

fn show_line(ui: &mut Ui, number: u16, session: &Session) {
    let mut lines = session.memory().lines();
    if let Some(line) = lines.find(|line| line.number == number) {
        let line = RichText::new(line.to_string()).monospace();
        ui.label(line.size(12.0).color(theme::AMBER));
    }
    let sentence = purpose(number).unwrap_or("This line is not on the original tape.");
    ui.label(RichText::new(sentence).size(13.0));
}

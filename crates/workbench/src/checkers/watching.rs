//! "Watch it think": runs the program a line at a time, and says what each line is for.

use std::ops::RangeInclusive;
use std::time::Duration;

use egui::{Color32, Label, RichText, Slider, Ui};
use zeddy_checkers::tape::{Tested, Thought, board, purpose};
use zeddy_session::Session;

use super::games::Command;
use super::request::Request;
use super::{controls, wording};
use crate::action::Actions;
use crate::pane::{State, store_changed};
use crate::shared::Shared;
use crate::{theme, widgets};

/// Room for two rows of listing and two of explanation, so that the board stays still.
pub(super) const HEIGHT: f32 = 166.0;
const TEXT_HEIGHT: f32 = 64.0;
const SQUARES_HEIGHT: f32 = 46.0;
const SLIDER_WIDTH: f32 = 90.0;
/// A skip runs no more lines in one tick, so that the window stays alive.
const LINES_A_TICK: usize = 100;
const LINES_A_SECOND: RangeInclusive<f32> = 0.25..=50.0;
const USUAL_LINES_A_SECOND: f32 = 2.0;
/// No more of a stall than this is made up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

/// The program's name for each byte that it tests, and its colour on the board.
pub(super) fn tested(thought: &Thought) -> impl Iterator<Item = (Tested, &'static str, Color32)> {
    let all = [
        (thought.square, "B", theme::AMBER),
        (thought.neighbour, "Next to it", theme::FOCUS),
        (thought.beyond, "Beyond", theme::GREEN),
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
    is_skipping: bool,
}

impl Default for Watching {
    fn default() -> Self {
        Self {
            is_on: false,
            lines_a_second: USUAL_LINES_A_SECOND,
            thought: None,
            shown_since: Duration::ZERO,
            is_skipping: false,
        }
    }
}

impl Watching {
    /// Returns whether the thought has changed.
    pub(super) fn read(&mut self, shared: &Shared, is_thinking: bool) -> bool {
        let thought = (self.is_on && is_thinking).then(|| Thought::of(&shared.session));
        if self.thought.is_none() {
            (self.shown_since, self.is_skipping) = (shared.now, false);
        }
        store_changed(&mut self.thought, thought.flatten())
    }

    /// Hurries on to the line in which the program starts to make its move.
    pub(super) fn skip(&mut self) {
        self.is_skipping = self.thought.is_some();
    }

    /// Runs the lines whose time has come. Returns whether there were any.
    pub(super) fn move_on(&mut self, session: &mut Session, now: Duration) -> bool {
        let usual = Duration::from_secs_f32(self.lines_a_second.recip());
        let mut lines = 0;
        while !session.is_paused()
            && lines < LINES_A_TICK
            && let Some(thought) = &self.thought
        {
            self.is_skipping &= !thought.has_decided();
            let due = if self.is_skipping {
                now
            } else {
                self.shown_since + thought.time_to_show(usual)
            };
            if due > now {
                break;
            }
            self.shown_since = now - (now - due).min(LONGEST_CATCH_UP);
            thought.run_to_next(session);
            (self.thought, lines) = (Thought::of(session), lines + 1);
        }
        lines > 0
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
        ui.vertical(|ui| {
            ui.set_min_height(SQUARES_HEIGHT);
            for (byte, name, colour) in watching.thought.iter().flat_map(tested) {
                let text = RichText::new(format!("{name}: {}", describe(byte, state)));
                ui.add(Label::new(text.size(12.0).color(colour)).truncate());
            }
        });
        ui.horizontal(|ui| {
            let is_choosing = watching
                .thought
                .as_ref()
                .is_some_and(|it| !it.has_decided());
            controls::tighten(ui);
            controls::button(ui, Request::Skip, is_choosing, actions);
            let mut pace = watching.lines_a_second;
            ui.spacing_mut().slider_width = SLIDER_WIDTH;
            let slider = Slider::new(&mut pace, LINES_A_SECOND).logarithmic(true);
            let hint = "Squares that hold none of its pieces go by faster. Pause holds a line.";
            let slider = slider.show_value(false).text(RichText::new("Pace").small());
            if ui.add(slider).on_hover_text(hint).changed() {
                actions.ask(Command::SetWatchingPace(pace));
            }
        });
    });
}

/// Squares and values are both numbers, so each is called what it is.
fn describe(byte: Tested, state: State) -> String {
    let value = state.radix().byte(byte.code);
    match board::square_at(byte.address) {
        Some(square) => {
            let contents = wording::contents(board::contents(byte.code));
            format!("square {square}, value {value} ({contents})")
        }
        None => format!("off the board, value {value}"),
    }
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

//! The message above the board.

use egui::Color32;
use zeddy_checkers::tape::{Question, Stage};
use zeddy_checkers::{
    Against, Contents, Outcome, Piece, Record, Seat, Selection, Side, Turn, View,
};
use zeddy_session::Activity;

use super::games::Games;
use crate::pace::Speed;
use crate::pane::State;
use crate::{theme, widgets};

/// Whose turn it is, and what to do about it.
pub(super) struct Message {
    pub(super) headline: String,
    pub(super) colour: Color32,
    pub(super) detail: String,
    pub(super) detail_colour: Color32,
}

impl Message {
    fn new(headline: impl Into<String>, colour: Color32, detail: impl Into<String>) -> Self {
        Self {
            headline: headline.into(),
            colour,
            detail: detail.into(),
            detail_colour: theme::TEXT_WEAK,
        }
    }

    fn plain(headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(headline, theme::TEXT, detail)
    }

    pub(super) fn thinking(detail: &str) -> Self {
        Self::plain("The computer's move", detail)
    }

    /// Gives the reason for a refusal in place of the detail.
    pub(super) fn complain(&mut self, reason: &str) {
        self.detail = widgets::sentence_case(reason) + ".";
        self.detail_colour = theme::ERROR;
    }
}

pub(super) fn contents(contents: Contents) -> &'static str {
    match contents {
        Contents::Piece(Piece { side, is_king }) => match (side, is_king) {
            (Side::Red, false) => "red man",
            (Side::Red, true) => "red king",
            (Side::Black, false) => "black man",
            (Side::Black, true) => "black king",
        },
        Contents::Empty => "empty",
        Contents::Unused => "not played on",
        Contents::Stray(_) => "a stray byte",
    }
}

pub(super) fn message(games: &Games, selection: &Selection, state: State) -> Message {
    let (choices, session) = (games.choices(), state.session);
    let is_quick = state.speed == Speed::TRUE && !games.options.original_pace;
    match (games.view(), games.stage()) {
        (View::SettingUp, _) => Message::plain(
            "Set up a position",
            "Choose a piece below, and click the squares.",
        ),
        (View::Past(count), _) => looking_back(games, count),
        _ if let Some(mut ending) = ending(games) => {
            ending.detail += &format!("\n{}", blunders(games));
            ending
        }
        _ if !choices.is_empty() => players_turn(games, selection, &choices),
        (_, Some(Stage::Absent)) => Message::plain("Checkers is not in memory", ""),
        (_, Some(Stage::Asks(question))) => {
            Message::plain("You have moved", format!("The ZX81 asks {question}"))
        }
        (_, Some(Stage::Stopped)) => {
            let detail = session.now().report().map(|it| format!("Report {it}."));
            Message::plain("The program has stopped", detail.unwrap_or_default())
        }
        _ if session.is_paused() => {
            Message::plain("Paused", "The board shows memory as it is now.")
        }
        _ if session.now().activity() == Activity::Loading => {
            Message::plain("The ZX81 is loading", "")
        }
        (_, Some(Stage::Loading)) => Message::plain("The ZX81 is starting", ""),
        _ if games.watching.thought.is_some() => {
            Message::thinking("These are the program's own variables, a line at a time.")
        }
        _ if is_quick || !games.is_tapes_game() => Message::thinking(""),
        (_, Some(Stage::Busy)) => Message::plain("One moment", "The ZX81 is busy with the move."),
        _ => Message::thinking("It thinks in FAST, with a blank screen, for up to a minute."),
    }
}

fn players_turn(games: &Games, selection: &Selection, choices: &[Turn]) -> Message {
    let named = games.stage().and(games.tape().named_square());
    let is_typed_chain = games.stage() == Some(Stage::Asks(Question::Again));
    let detail = match (selection.piece(), named) {
        _ if selection.is_in_chain() || is_typed_chain => "The same piece jumps again.".to_owned(),
        (picked, Some(named)) if picked.is_none_or(|picked| picked == named) => {
            format!("You typed {named}. Type where it goes, or use the board.")
        }
        _ if let Some(turn) = games.hint() => format!("Try {turn}."),
        (Some(_), _) => "Now choose a green square.".to_owned(),
        (None, _) => "Choose a piece on a blue square.".to_owned(),
    };
    let side = games.side_to_move();
    let detail = match (games.seat(), last_reply(games)) {
        (Seat::Both, _) => detail,
        (_, Some(reply)) => format!("{reply}\n{detail}"),
        (_, None) => format!("You have {side}.\n{detail}"),
    };
    let name = widgets::sentence_case(side);
    match (games.seat(), choices.iter().any(Turn::is_capture)) {
        (Seat::Both, true) => Message::new(format!("{name} must capture!"), theme::AMBER, detail),
        (Seat::Both, false) => Message::plain(format!("{name} to move"), detail),
        (_, true) => Message::new("You must capture!", theme::AMBER, detail),
        (_, false) => Message::plain("Your move", detail),
    }
}

/// What the computer has just played, and why.
fn last_reply(games: &Games) -> Option<String> {
    let record = games.records().last()?;
    let (side, turn) = record
        .played
        .as_ref()
        .filter(|(side, _)| !games.seat().has(*side))?;
    Some(
        match (record.before.legal_turns(*side).len(), games.against()) {
            (1, _) if turn.is_capture() => format!("It had to capture, with {turn}."),
            (1, _) => format!("It played {turn}, its only move."),
            (_, Against::Tape) if turn.is_capture() => {
                format!("It played {turn}, the first capture that it found.")
            }
            (_, Against::Tape) => format!("It had no capture, and chose {turn} at random."),
            (count, Against::Modern) => format!("It scored {turn} best of its {count} moves."),
        },
    )
}

fn looking_back(games: &Games, count: usize) -> Message {
    let headline = match games.records()[..count.min(games.records().len())].last() {
        None => "The start".to_owned(),
        Some(Record {
            played: Some((side, turn)),
            ..
        }) => format!("After {side}'s {turn}"),
        Some(_) => "After the board was changed".to_owned(),
    };
    match games.shown_blunder() {
        Some(blunder) => {
            let detail = format!(
                "That was a blunder.\nLevel 5 would play {}, as the arrow shows.",
                blunder.better
            );
            Message::new(headline, theme::AMBER, detail)
        }
        None => Message::plain(
            headline,
            "The board and its bytes are as they were then.\nLeft and Right go through the game.",
        ),
    }
}

fn blunders(games: &Games) -> String {
    match games.blunders().len() {
        _ if games.is_finding_blunders() => "Level 5 is looking for blunders…".to_owned(),
        0 => "Level 5 finds no blunder.".to_owned(),
        1 => "Level 5 finds one blunder, marked ??".to_owned(),
        count => format!("Level 5 finds {count} blunders, marked ??"),
    }
}

/// The result, once there is one.
pub(super) fn ending(games: &Games) -> Option<Message> {
    let winner = match games.outcome()? {
        Outcome::Won(winner) => winner,
        Outcome::Drawn(draw) => {
            let reason = widgets::sentence_case(draw);
            return Some(Message::new(
                "It is a draw",
                theme::AMBER,
                format!("{reason}."),
            ));
        }
    };
    let (position, loser) = (games.position(), winner.other());
    let how = match position.pieces(loser).next() {
        // A file gives a result, but not how it came about.
        _ if games.is_declared() && games.seat() == Seat::Both => {
            "has lost with moves still to play"
        }
        _ if games.is_declared() => "has resigned",
        None => "has no pieces left",
        Some(_) if position.legal_turns(loser).is_empty() => "cannot move",
        Some(_) => "gave up with a move left",
    };
    let detail = widgets::sentence_case(format!("{loser} {how}."));
    Some(match games.seat() {
        Seat::Both => Message::new(
            widgets::sentence_case(format!("{winner} wins")),
            theme::GREEN,
            detail,
        ),
        seat if seat.has(winner) => Message::new("You win!", theme::GREEN, detail),
        _ => Message::new("You have lost", theme::ERROR, detail),
    })
}

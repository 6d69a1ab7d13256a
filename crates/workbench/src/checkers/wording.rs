//! What the pane says: the message above the board, and the note below it.

use egui::Color32;
use zeddy_checkers::tape::{Question, Stage};
use zeddy_checkers::{Contents, Outcome, Piece, Record, Selection, Side, Turn, Verdict};
use zeddy_session::{Activity, Session};

use super::games::Games;
use super::request::Request;
use crate::pace::Speed;
use crate::pane::State;
use crate::{theme, widgets};

/// Whose turn it is, and what to do about it.
pub(super) struct Message {
    pub(super) headline: &'static str,
    pub(super) colour: Color32,
    pub(super) detail: String,
    pub(super) detail_colour: Color32,
}

/// An explanation, with buttons for what can be done. The first is the usual choice.
pub(super) struct Note {
    pub(super) text: String,
    pub(super) requests: &'static [Request],
}

impl Message {
    fn new(headline: &'static str, colour: Color32, detail: impl Into<String>) -> Self {
        Self {
            headline,
            colour,
            detail: detail.into(),
            detail_colour: theme::TEXT_WEAK,
        }
    }

    fn plain(headline: &'static str, detail: impl Into<String>) -> Self {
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

impl Note {
    fn new(text: impl Into<String>, requests: &'static [Request]) -> Option<Self> {
        let text = text.into();
        Some(Self { text, requests })
    }
}

pub(super) fn contents(contents: Contents) -> &'static str {
    match contents {
        Contents::Piece(Piece { side, is_king }) => match (side, is_king) {
            (Side::Red, false) => "your man",
            (Side::Red, true) => "your king",
            (Side::Black, false) => "computer's man",
            (Side::Black, true) => "computer's king",
        },
        Contents::Empty => "empty",
        Contents::Unused => "not played on",
        Contents::Stray(_) => "a stray byte",
    }
}

pub(super) fn message(games: &Games, selection: &Selection, state: State) -> Message {
    let (choices, session) = (games.choices(), state.session);
    let is_quick = state.speed == Speed::TRUE && !games.options.original_pace;
    match (games.outcome(), games.stage()) {
        (Some(Outcome::Won(winner)), _) => ending(games, winner),
        (Some(Outcome::Drawn(draw)), _) => {
            let reason = widgets::sentence_case(draw);
            Message::new("It is a draw", theme::AMBER, format!("{reason}."))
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
        (None, _) => match games.records().last().and_then(last_reply) {
            Some(reply) => format!("{reply} Choose a ringed piece."),
            None => "You have red. Choose a ringed piece.".to_owned(),
        },
    };
    if choices.iter().any(Turn::is_capture) {
        Message::new("You must capture!", theme::AMBER, detail)
    } else {
        Message::plain("Your move", detail)
    }
}

fn last_reply(record: &Record) -> Option<String> {
    let turn = record.turn_by(Side::Black)?;
    Some(match turn.captures().count() {
        0 => format!("The computer played {turn}."),
        1 => format!("The computer captured with {turn}."),
        many => format!("The computer captured {many} with {turn}."),
    })
}

fn ending(games: &Games, winner: Side) -> Message {
    let position = games.position();
    let has_pieces = position.pieces(winner.other()).next().is_some();
    let could_move = !position.legal_turns(winner.other()).is_empty();
    let detail = match (winner, has_pieces) {
        (Side::Red, _) if could_move => "The computer gave up with a move left.",
        (Side::Red, true) => "The computer cannot move.",
        (Side::Red, false) => "The computer has no pieces left.",
        (Side::Black, true) => "You cannot move.",
        (Side::Black, false) => "You have no pieces left.",
    };
    match winner {
        Side::Red => Message::new("You win!", theme::GREEN, detail),
        Side::Black => Message::new("You have lost", theme::ERROR, detail),
    }
}

pub(super) fn note(games: &Games, session: &Session) -> Option<Note> {
    match games.stage()? {
        Stage::Resigned => resignation(games),
        Stage::Absent => Note::new(
            "The ZX81's memory has been cleared or replaced. A new game loads the tape again.",
            &[Request::NewGame],
        ),
        Stage::Stopped if games.tape().can_carry_on(session) => Note::new(
            "BREAK stops the program, and so does an answer that it cannot use. The position is still in memory, so the game can go on.",
            &[Request::CarryOn, Request::NewGame],
        ),
        Stage::Stopped => Note::new("A new game types RUN.", &[Request::NewGame]),
        Stage::Asks(Question::Again) => crowning_offer(games).or(Note::new(
            "An empty answer ends your turn. Any other lets you move again, whatever the rules say.",
            &[Request::EndTurn],
        )),
        _ => crowning_offer(games).or_else(|| remark_on_play(games, session)),
    }
}

fn resignation(games: &Games) -> Option<Note> {
    let mut text = "The 2/190 under YOU WIN is no accident: line 190 stops the program by printing Q, a variable that does not exist.".to_owned();
    if let Some(turn) = games.position().legal_turns(Side::Black).first() {
        text += &format!(
            " It had {turn} to play, but it tries only 400 random squares and missed that one."
        );
    } else {
        text += " It has not printed the board since your last move.";
    }
    Note::new(text, &[Request::NewGame, Request::Undo])
}

fn crowning_offer(games: &Games) -> Option<Note> {
    if !games.has_misprint() || games.options.fix_crowning.is_some() {
        return None;
    }
    let square = games.position().uncrowned(Side::Red).next()?;
    let text = format!(
        "Your man on {square} should be a king, but line 230 has POKE\u{A0}H=16516,12 for POKE\u{A0}H+16516,12. One byte in memory fixes that. The tape file stays as it is, and your choice is remembered."
    );
    Note::new(text, &[Request::FixCrowning, Request::KeepFault])
}

fn remark_on_play(games: &Games, session: &Session) -> Option<Note> {
    let last = games.records().last();
    let cut_short = last.filter(|last| last.verdict == Verdict::Unfinished);
    if games.outcome().is_some() {
        let is_stuck = games.has_misprint() && games.position().uncrowned(Side::Red).count() > 0;
        let text = "The program never notices that it has won, and goes on asking FROM ?";
        if is_stuck {
            Note::new(
                format!("{text} A crown would give you a move, but line 230 gives none."),
                &[Request::NewGame, Request::Undo, Request::FixCrowning],
            )
        } else {
            Note::new(text, &[Request::NewGame, Request::Undo])
        }
    } else if session.is_paused() && games.choices().is_empty() {
        Note::new(
            "The game waits while the ZX81 is paused.",
            &[Request::Resume],
        )
    } else {
        let square = cut_short?.turn_by(Side::Black)?.to();
        let text = format!(
            "The computer's king stopped on {square} with a jump left. The program ends every chain of jumps on row 8."
        );
        Note::new(text, &[])
    }
}

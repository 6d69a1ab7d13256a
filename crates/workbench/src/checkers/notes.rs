//! The note under the board, which explains what the tape has done and offers what can be done about it.

use zeddy_checkers::tape::{Crowning, Question, Stage};
use zeddy_checkers::{Side, Verdict, View};
use zeddy_session::Session;

use super::games::Games;
use super::request::Request;

/// An explanation, with buttons for what can be done. The first is the usual choice.
pub(super) struct Note {
    pub(super) text: String,
    pub(super) requests: &'static [Request],
}

impl Note {
    fn new(text: impl Into<String>, requests: &'static [Request]) -> Option<Self> {
        let text = text.into();
        Some(Self { text, requests })
    }
}

pub(super) fn note(games: &Games, session: &Session) -> Option<Note> {
    match games.stage()? {
        _ if games.view() != View::Present => None,
        Stage::Resigned => resignation(games),
        Stage::Absent => Note::new(
            "The ZX81's memory has been cleared or replaced. A new game loads the tape again.",
            &[Request::NewGame],
        ),
        Stage::Stopped if games.tape().can_carry_on(session) => Note::new(
            "BREAK stops the program, and so does an answer that it cannot use. The position is still in memory, so the game can go on.",
            &[Request::CarryOn, Request::NewGame],
        ),
        Stage::Stopped if games.outcome().is_some() => None,
        Stage::Stopped => Note::new("A new game types RUN.", &[Request::NewGame]),
        Stage::Asks(Question::Again) => Note::new(
            "An empty answer ends your turn. Any other lets you move again, whatever the rules say.",
            &[Request::EndTurn],
        ),
        _ if let Some(square) = games.first_crown => Note::new(Crowning::explain(square), &[]),
        _ => remark_on_play(games, session),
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

fn remark_on_play(games: &Games, session: &Session) -> Option<Note> {
    let last = games.records().last();
    let cut_short = last.filter(|last| last.verdict == Verdict::Unfinished);
    if games.outcome().is_some() {
        let is_stuck = games.has_misprint() && games.position().uncrowned(Side::Red).count() > 0;
        let text = "The program never notices that it has won, and goes on asking FROM ?";
        if is_stuck {
            Note::new(
                format!("{text} A crown would give you a move, but line 230 gives none."),
                &[Request::NewGame, Request::Undo, Request::CrownMen],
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

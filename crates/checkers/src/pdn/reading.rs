//! Reads the first game of a file, and referees its moves.

use zeddy_basic::text;

use super::tokens::{Token, Tokens};
use super::{GAME_TYPE, Notation, TAPE};
use crate::{Draw, Outcome, Position, Record, Side, Square, Turn};

/// Many times the longest game that people play, and few enough for a snapshot to hold.
const MOST_TURNS: usize = 2000;

/// Why a file is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct PdnError {
    line: usize,
    cause: String,
}

/// A game from a `.pdn` file. The side that starts is red, unless that is the tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PdnGame {
    pub(crate) start: (Position, Side),
    /// Its turns, and any positions that are set up between them.
    pub records: Vec<Record>,
    /// The result that the file gives.
    pub outcome: Option<Outcome>,
    /// Whether other games follow it in the file.
    pub has_more: bool,
}

impl PdnGame {
    /// The most bytes that a file may have. A collection of 20,000 games takes about half of that.
    pub const LARGEST_FILE: u64 = 32 << 20;

    /// Reads the contents of a file.
    pub fn read(bytes: &[u8]) -> Result<Self, PdnError> {
        let text = text::tidy(&text::decode(bytes));
        let mut tokens = Tokens { rest: &text };
        Self::of_tokens(&mut tokens).map_err(|cause| {
            let line = text[..text.len() - tokens.rest.len()].split('\n').count();
            PdnError { line, cause }
        })
    }

    fn of_tokens(tokens: &mut Tokens) -> Result<Self, String> {
        let (mut tags, mut token) = (Vec::new(), tokens.next()?);
        while let Some(Token::Tag(name, value)) = token {
            tags.push((name, value.trim()));
            token = tokens.next()?;
        }
        let tag = |name: &str| Some(tags.iter().find(|it| it.0.eq_ignore_ascii_case(name))?.1);
        if tag("GameType").is_some_and(|it| it.split(',').next() != Some(GAME_TYPE)) {
            return Err(format!(
                "its GameType is not {GAME_TYPE}, so it is not English draughts"
            ));
        }
        let first = if tag("Black") == Some(TAPE) {
            Side::Black
        } else {
            Side::Red
        };
        let notation = Notation { first };
        let start = tag("FEN").map(|fen| notation.read_fen(fen)).transpose()?;
        let mut game = Self {
            start: start.unwrap_or((Position::opening(), first)),
            records: Vec::new(),
            outcome: tag("Result").and_then(|result| outcome(result, first)),
            has_more: false,
        };
        let mut has_start = start.is_some();
        while let Some(Token::Move(_) | Token::Setup(_)) = token {
            match &token {
                _ if game.records.len() >= MOST_TURNS => {
                    return Err(format!("a game may have {MOST_TURNS} turns"));
                }
                Some(Token::Move(numbers)) => game.play(numbers, notation)?,
                Some(Token::Setup(fen)) if game.records.is_empty() && !has_start => {
                    (game.start, has_start) = (notation.read_fen(fen)?, true);
                }
                Some(Token::Setup(fen)) => game.set_up(notation.read_fen(fen)?),
                _ => {}
            }
            token = tokens.next()?;
        }
        let mut next = Ok(token);
        while let Ok(Some(Token::End(result))) = next {
            game.outcome = game.outcome.or(outcome(result, first));
            next = tokens.next();
        }
        game.has_more = !matches!(next, Ok(None));
        if game.records.is_empty() && !has_start {
            return Err("the first game has no moves, and no position".to_owned());
        }
        Ok(game)
    }

    fn now(&self) -> (Position, Side) {
        self.records
            .last()
            .map_or(self.start, |it| (it.after, it.to_move))
    }

    fn set_up(&mut self, (position, to_move): (Position, Side)) {
        if self.now() != (position, to_move) {
            self.records
                .push(Record::unexplained(self.now().0, position, to_move));
        }
    }

    /// A capture may leave out the squares between its ends, if only one turn fits.
    fn play(&mut self, numbers: &[usize], notation: Notation) -> Result<(), String> {
        let squares: Result<Vec<Square>, _> =
            numbers.iter().map(|&it| notation.square(it)).collect();
        let (squares, (before, side)) = (squares?, self.now());
        let fits = |turn: &Turn| {
            let mut path = turn.path().iter();
            (squares.first(), squares.last()) == (Some(&turn.from()), Some(&turn.to()))
                && squares.iter().all(|named| path.any(|it| it == named))
        };
        let mut turns = before.legal_turns(side);
        turns.retain(fits);
        let name = || {
            numbers
                .iter()
                .map(usize::to_string)
                .collect::<Vec<_>>()
                .join("-")
        };
        let exact = turns.iter().find(|turn| turn.path() == squares);
        let turn = exact
            .or(turns.first())
            .ok_or_else(|| format!("{} is not a legal move here", name()))?;
        let is_same = |other: &Turn| before.after(other.path()) == before.after(turn.path());
        if exact.is_none() && !turns.iter().all(is_same) {
            return Err(format!(
                "{} fits two captures, so it must name each landing",
                name()
            ));
        }
        self.records
            .push(Record::of_turn(before, side, turn.clone()));
        Ok(())
    }
}

fn outcome(result: &str, first: Side) -> Option<Outcome> {
    match result {
        "1-0" | "2-0" => Some(Outcome::Won(first)),
        "0-1" | "0-2" => Some(Outcome::Won(first.other())),
        "1/2-1/2" | "1-1" => Some(Outcome::Drawn(Draw::Recorded)),
        _ => None,
    }
}

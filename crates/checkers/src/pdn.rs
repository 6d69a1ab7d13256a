//! Writes a game in Portable Draughts Notation, which other draughts programs read.
//!
//! There the side that starts is Black, and its men stand on squares 1 to 12 of the 32.

use crate::{Computer, Outcome, Position, Record, Side, Square, Turn, Verdict};

/// The code for English draughts.
const GAME_TYPE: &str = "21";
const LINE_WIDTH: usize = 80;
const UNFINISHED: &str = "*";

/// A game as the text of a `.pdn` file.
///
/// Readers refuse a move that breaks the rules, which the tape allows. So the game is cut at such
/// a move, and goes on as another game from the position that it left.
pub fn to_pdn(records: &[Record], computer: Computer, outcome: Option<Outcome>) -> String {
    let writer = Writer {
        computer,
        first: match computer {
            Computer::Tape => Side::Black,
            Computer::Modern(_) => Side::Red,
        },
    };
    let parts = split(records);
    let games = parts.iter().enumerate().map(|(index, part)| {
        let is_last = index + 1 == parts.len();
        writer.game(part, if is_last { outcome } else { None })
    });
    games.collect::<Vec<_>>().join("\n")
}

/// Legal turns, by one side and then the other.
struct Part<'a> {
    start: Position,
    turns: Vec<(Side, &'a Turn)>,
    /// What came next, if that was no such turn.
    cut_by: Option<&'a Record>,
}

fn split(records: &[Record]) -> Vec<Part<'_>> {
    let part_from = |start: Position| Part {
        start: start.crowned(),
        turns: Vec::new(),
        cut_by: None,
    };
    let mut parts = Vec::new();
    let start = records.first().map(|record| record.before);
    let mut part = part_from(start.unwrap_or_else(Position::opening));
    for record in records {
        // A man that line 230 has left uncrowned is a king to a reader, with a king's duties.
        let is_in_order = |&&(side, ref turn): &&(Side, Turn)| {
            let judged = Record::of_turn(record.before.crowned(), side, turn.clone());
            judged.verdict == Verdict::Legal
                && judged.after == record.after.crowned()
                && turn.path().iter().all(|square| square.is_dark())
                && part.turns.last().is_none_or(|&(last, _)| last != side)
        };
        match record.played.as_ref().filter(is_in_order) {
            Some((side, turn)) => part.turns.push((*side, turn)),
            None => {
                part.cut_by = Some(record);
                parts.push(std::mem::replace(&mut part, part_from(record.after)));
            }
        }
    }
    parts.push(part);
    parts
}

struct Writer {
    computer: Computer,
    /// The side that the notation calls Black.
    first: Side,
}

impl Writer {
    fn game(&self, part: &Part, outcome: Option<Outcome>) -> String {
        let result = match outcome {
            None => UNFINISHED,
            Some(Outcome::Won(side)) if side == self.first => "1-0",
            Some(Outcome::Won(_)) => "0-1",
            Some(Outcome::Drawn(_)) => "1/2-1/2",
        };
        let mut tags = vec![
            ("Event", "Checkers on Zeddy".to_owned()),
            ("Black", self.name(self.first)),
            ("White", self.name(self.first.other())),
            ("Result", result.to_owned()),
            ("GameType", GAME_TYPE.to_owned()),
        ];
        let to_move = part.turns.first().map_or(self.first, |&(side, _)| side);
        if (part.start, to_move) != (Position::opening(), self.first) {
            tags.push(("FEN", self.fen(&part.start, to_move)));
        }
        let mut words = self.moves(&part.turns);
        words.extend(part.cut_by.map(comment));
        words.push(result.to_owned());
        let tags = tags
            .iter()
            .map(|(tag, text)| format!("[{tag} \"{text}\"]\n"));
        format!("{}\n{}\n", tags.collect::<String>(), wrap(&words))
    }

    fn name(&self, side: Side) -> String {
        match (side, self.computer) {
            (Side::Red, _) => "Player".to_owned(),
            (Side::Black, Computer::Tape) => "ZX81 Checkers, tape 1007".to_owned(),
            (Side::Black, Computer::Modern(level)) => format!("Zeddy, level {level}"),
        }
    }

    fn moves(&self, turns: &[(Side, &Turn)]) -> Vec<String> {
        let mut number = 0;
        let word = |&(side, turn): &(Side, &Turn)| {
            let squares = turn.path().iter().map(|&it| self.number(it).to_string());
            let sign = if turn.is_capture() { "x" } else { "-" };
            let text = squares.collect::<Vec<_>>().join(sign);
            if side != self.first && number > 0 {
                return text;
            }
            number += 1;
            let dots = if side == self.first { "." } else { "..." };
            format!("{number}{dots} {text}")
        };
        turns.iter().map(word).collect()
    }

    fn number(&self, square: Square) -> usize {
        let from_top = square.index() / 2 + 1;
        match self.first {
            Side::Black => from_top,
            Side::Red => 33 - from_top,
        }
    }

    fn fen(&self, position: &Position, to_move: Side) -> String {
        let letter = |side| if side == self.first { 'B' } else { 'W' };
        let pieces = |side| {
            let mut pieces: Vec<_> = position.pieces(side).collect();
            pieces.retain(|(square, _)| square.is_dark());
            pieces.sort_by_key(|&(square, _)| self.number(square));
            let names = pieces.iter().map(|&(square, piece)| {
                let crown = if piece.is_king { "K" } else { "" };
                format!("{crown}{}", self.number(square))
            });
            format!("{}{}", letter(side), names.collect::<Vec<_>>().join(","))
        };
        let (white, black) = (pieces(self.first.other()), pieces(self.first));
        format!("{}:{white}:{black}", letter(to_move))
    }
}

fn comment(record: &Record) -> String {
    match &record.played {
        Some((_, turn)) => format!("{{Then came {turn} in the tape's numbers, against the rules}}"),
        None => "{Then the board was changed}".to_owned(),
    }
}

fn wrap(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.clone()),
        }
    }
    lines.join("\n")
}

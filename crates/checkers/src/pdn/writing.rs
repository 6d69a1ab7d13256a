//! Writes a game.

use super::{GAME_TYPE, Notation, TAPE};
use crate::{Computer, Outcome, Position, Record, Seat, Side, Turn, Verdict};

const LINE_WIDTH: usize = 80;
/// It ends every game, and is also the result of an unfinished one.
const END: &str = "*";

/// A game as the text of a `.pdn` file.
///
/// Readers refuse a move that breaks the rules, which the tape allows. Such a move is a comment,
/// and the position that it left is set up.
pub fn to_pdn(
    records: &[Record],
    computer: Computer,
    seat: Seat,
    outcome: Option<Outcome>,
) -> String {
    let first = match computer {
        Computer::Tape => Side::Black,
        Computer::Modern(_) => Side::Red,
    };
    let name = |side| match computer {
        _ if seat.has(side) => "Player".to_owned(),
        Computer::Tape => TAPE.to_owned(),
        Computer::Modern(level) => format!("Zeddy, level {level}"),
    };
    let result = match outcome {
        None => END,
        Some(Outcome::Won(side)) if side == first => "1-0",
        Some(Outcome::Won(_)) => "0-1",
        Some(Outcome::Drawn(_)) => "1/2-1/2",
    };
    let mut tags = vec![
        ("Event", "Checkers on Zeddy".to_owned()),
        ("Black", name(first)),
        ("White", name(first.other())),
        ("Result", result.to_owned()),
        ("GameType", GAME_TYPE.to_owned()),
    ];
    let (notation, usual) = (Notation { first }, (Position::opening(), first));
    let start = records
        .first()
        .map_or(usual, |it| (it.before.crowned(), it.mover()));
    if start != usual {
        tags.push(("FEN", notation.write_fen(&start.0, start.1)));
    }
    let mut writer = Writer {
        notation,
        readers: start,
        number: 0,
        needs_number: true,
        words: Vec::new(),
    };
    records.iter().for_each(|record| writer.add(record));
    if let Some(last) = records.last() {
        writer.bring_reader_to(last.after.crowned(), last.to_move);
    }
    writer.words.push(END.to_owned());
    let tags = tags
        .iter()
        .map(|(tag, text)| format!("[{tag} \"{text}\"]\n"));
    format!("{}\n{}\n", tags.collect::<String>(), wrap(&writer.words))
}

struct Writer {
    notation: Notation,
    /// The position that a reader has got to, and whose turn it expects.
    readers: (Position, Side),
    /// The number of the last round, and whether the next turn needs it in any case.
    number: usize,
    needs_number: bool,
    words: Vec<String>,
}

impl Writer {
    fn add(&mut self, record: &Record) {
        // A man that line 230 has left uncrowned is a king to a reader, with a king's duties.
        let before = record.before.crowned();
        let Some((side, turn)) = record.played.clone() else {
            return self.words.push("{Then the board was changed}".to_owned());
        };
        let judged = Record::of_turn(before, side, turn.clone());
        if judged.verdict != Verdict::Legal || !turn.path().iter().all(|it| it.is_dark()) {
            let comment = format!("{{Then came {turn} in the tape's numbers, against the rules}}");
            return self.words.push(comment);
        }
        self.bring_reader_to(before, side);
        let (text, is_first) = (
            self.spell(&before, side, &turn),
            side == self.notation.first,
        );
        self.number += usize::from(is_first || self.number == 0);
        self.words.push(match (is_first, self.needs_number) {
            (true, _) => format!("{}. {text}", self.number),
            (false, true) => format!("{}... {text}", self.number),
            (false, false) => text,
        });
        (self.readers, self.needs_number) = ((judged.after, side.other()), false);
    }

    fn bring_reader_to(&mut self, position: Position, to_move: Side) {
        if self.readers == (position, to_move) {
            return;
        }
        // A game's first setup would be taken for its start.
        let start = (self.number == 0).then_some(self.readers);
        for (position, to_move) in start.into_iter().chain([(position, to_move)]) {
            let fen = self.notation.write_fen(&position, to_move);
            self.words.push(format!("/FEN \"{fen}\"/"));
        }
        (self.readers, self.needs_number) = ((position, to_move), true);
    }

    /// Only a capture that shares both its ends with another names the squares between.
    fn spell(&self, before: &Position, side: Side, turn: &Turn) -> String {
        let ends = |turn: &Turn| [turn.from(), turn.to()];
        let mut turns = before.legal_turns(side);
        turns.retain(|other| ends(other) == ends(turn));
        let squares = if turns.len() > 1 {
            turn.path()
        } else {
            &ends(turn)
        };
        let numbers = squares
            .iter()
            .map(|&it| self.notation.number(it).to_string());
        let sign = if turn.is_capture() { "x" } else { "-" };
        numbers.collect::<Vec<_>>().join(sign)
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

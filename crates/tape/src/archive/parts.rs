//! Finds the files in an archive that a program goes on to LOAD.

use zeddy_basic::charset::{self, QUOTE};
use zeddy_basic::keyword;

use super::games::Game;
use crate::selection::words;
use crate::{Computer, Program, Tape};

/// A folder of no more games than this is taken to hold one game's files.
const FEW: usize = 4;
/// And no more than this if a program works out the name that it loads.
const SEVERAL: usize = 16;
/// `CALL` and `JP`, and the addresses in the ROM at which machine code enters LOAD.
const JUMPS: [u8; 2] = [0xCD, 0xC3];
const LOAD_ENTRIES: std::ops::RangeInclusive<u16> = 0x0340..=0x0347;

enum Load {
    Named(String),
    Next,
    Computed,
}

/// The games that the programs on a game's tape ask for, and that the tape does not hold.
pub(super) fn wanted_by(tape: &Tape, game: usize, games: &[Game]) -> Vec<usize> {
    let later_first = || (game + 1..games.len()).chain(0..game);
    let is_beside = |&other: &usize| games[other].folder() == games[game].folder();
    let beside: Vec<usize> = later_first().filter(is_beside).collect();
    let next = || {
        let is_sequel =
            |&&other: &&usize| other > game && series(&games[other]) == series(&games[game]);
        beside
            .first()
            .filter(|other| beside.len() < FEW || is_sequel(other))
            .copied()
    };
    let mut wanted = Vec::new();
    let mut names: Vec<String> = Vec::new();
    for (index, program) in tape.programs().enumerate() {
        let is_last = index + 1 == tape.entries().len();
        for load in loads(program) {
            match load {
                Load::Named(name) if names.contains(&name) || names.len() == SEVERAL => {}
                Load::Named(name) => {
                    let is_it = |title: &str| words(title).concat() == name;
                    if !tape.programs().skip(index + 1).any(|it| is_it(&it.title())) {
                        let mut others = beside.iter().copied().chain(later_first());
                        let named = others.find(|&other| is_it(&games[other].title));
                        if named.is_some() {
                            wanted.extend(named);
                        } else if is_last {
                            // A file may have another name than its program had on tape.
                            wanted.extend(next());
                        }
                    }
                    names.push(name);
                }
                Load::Computed if is_last && beside.len() < SEVERAL => wanted.extend(&beside),
                Load::Next | Load::Computed if is_last => wanted.extend(next()),
                Load::Next | Load::Computed => {}
            }
        }
    }
    wanted
}

/// A title without the number at its end.
fn series(game: &Game) -> String {
    let title = words(&game.title).concat();
    title.trim_end_matches(char::is_numeric).to_owned()
}

fn loads(program: &Program) -> Vec<Load> {
    if program.computer() != Computer::Zx81 {
        return Vec::new();
    }
    let in_basic = program.memory().lines().filter_map(|line| {
        let codes: Vec<u8> = line.visible_codes().collect();
        let statement = codes.rsplit(|&code| code == keyword::THEN).next()?;
        if codes.first() == Some(&keyword::REM) {
            return None;
        }
        Some(match statement.strip_prefix(&[keyword::LOAD])? {
            [QUOTE, QUOTE] => Load::Next,
            [QUOTE, name @ .., QUOTE] if !name.contains(&QUOTE) => {
                Load::Named(words(&charset::to_text(name)).concat())
            }
            _ => Load::Computed,
        })
    });
    let in_code = program.image().array_windows().any(|&[opcode, low, high]| {
        JUMPS.contains(&opcode) && LOAD_ENTRIES.contains(&u16::from_le_bytes([low, high]))
    });
    in_basic.chain(in_code.then_some(Load::Next)).collect()
}

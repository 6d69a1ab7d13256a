//! Knows a game by its content, whatever its file.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};
use zeddy_basic::charset::{NEWLINE, SPACE};
use zeddy_basic::{keyword, sysvar};
use zeddy_tape::{Program, Tape};

/// So many programs, and so many pulses of a loader's data, are enough to tell games apart.
const MOST_PARTS: usize = 32;
const MOST_PULSES: usize = 1_000_000;

type Hash = [u8; 20];

/// Tells a game by its programs, whatever its file is called and whichever format that has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId {
    first: Hash,
    /// The same as `first` for a game in one part.
    whole: Hash,
}

impl GameId {
    /// The game that a tape starts with, if it holds a program: that, and what it may go on to load.
    pub fn of(tape: &Tape) -> Option<Self> {
        let entries = tape.entries();
        let first = hash_of(&entries.first()?.program);
        let programs = tape.programs().take(MOST_PARTS);
        let loaders = programs.take_while(|program| may_load(program)).count();
        let (parts, others) = entries.split_at(entries.len().min(loaders + 1));

        // Many tapes have each program twice.
        let mut seen = HashSet::from([first]);
        let later = parts[1..].iter().map(|entry| hash_of(&entry.program));
        let mut rest: Vec<u8> = later.filter(|it| seen.insert(*it)).flatten().collect();

        let end = others.first().map_or(u64::MAX, |entry| entry.start);
        let signals = tape
            .other_pulses()
            .filter(|(start, _)| loaders > 0 && (entries[0].end..end).contains(start));
        let pulses = signals.flat_map(|(_, pulses)| (0..pulses.len()).map(move |at| pulses[at]));
        rest.extend(pulses.take(MOST_PULSES).flat_map(u32::to_le_bytes));

        let mut whole = first;
        if !rest.is_empty() {
            whole = Sha1::new_with_prefix(first)
                .chain_update(rest)
                .finalize()
                .into();
        }
        Some(Self { first, whole })
    }

    /// The game's first program by itself, if it has more. Slots and settings from before games
    /// were told apart by their later parts are under this.
    pub fn first_part(self) -> Option<Self> {
        let whole = self.first;
        (self.whole != whole).then_some(Self { whole, ..self })
    }
}

/// A SHA-1, in hex.
impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&crate::words::hex(&self.whole))
    }
}

/// Whether a program has a LOAD, or machine code that could do the same.
fn may_load(program: &Program) -> bool {
    let memory = program.memory();
    let words = [Some(keyword::LOAD), keyword::code("USR")];
    let mut codes = memory.lines().flat_map(|line| line.visible_codes());
    !memory.is_zx80() && codes.any(|code| words.contains(&Some(code)))
        // The smallest loaders have no lines, and start in their system variables.
        || memory.program_area().is_empty()
}

fn hash_of(program: &Program) -> Hash {
    let memory = program.memory();
    let [screen, variables, end] =
        [sysvar::D_FILE, sysvar::VARS, sysvar::E_LINE].map(|it| memory.word(it));
    let screen = memory.between(screen, variables);
    let is_blank = !screen.is_empty() && screen.iter().all(|code| [SPACE, NEWLINE].contains(code));
    // A listing is given the blank screen that suits the machine's RAM, and is still the same game.
    let hasher = if is_blank && !memory.is_zx80() && !memory.program_area().is_empty() {
        Sha1::new_with_prefix(memory.program_area()).chain_update(memory.between(variables, end))
    } else {
        Sha1::new_with_prefix(program.image())
    };
    hasher.finalize().into()
}

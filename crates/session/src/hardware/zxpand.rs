//! The signs of a ZXpand in a file, where the bus would not show them.

use zeddy_basic::charset::{self, NEWLINE, QUOTE};
use zeddy_basic::{Line, keyword};
use zeddy_tape::Tape;

use crate::zxpand::asks_for_parameter;
use crate::zxpand::overlay::{CAT, CONFIG, VERB};

/// `LD A,($1DFF)` and `LD HL,$1DFF`, which read the version of its overlay.
const VERSION_READS: [[u8; 3]; 2] = [[0x3A, 0xFF, 0x1D], [0x21, 0xFF, 0x1D]];
const VERSION_PEEK: &str = "PEEK 7679";

/// Why a tape seems to want a ZXpand from the start, as a phrase.
pub(super) fn sign_in(tape: &Tape) -> Option<String> {
    let programs = || tape.programs().filter(|it| !it.memory().is_zx80());
    let mut lines = programs().flat_map(|program| program.memory().lines());
    let mut runs = programs().flat_map(|program| program.image().array_windows());
    lines.find_map(|line| sign_in_line(&line)).or_else(|| {
        let looks = runs.any(|run| VERSION_READS.contains(run));
        looks.then(|| "the program has code that looks for one at $1DFF".to_owned())
    })
}

fn sign_in_line(line: &Line) -> Option<String> {
    let sign = match line.body {
        [keyword::REM, ..] => return None,
        // Sinclair's BASIC gives LLIST and COPY no string.
        [CAT | CONFIG, QUOTE, ..] => "is one of its statements",
        [VERB, QUOTE, text @ .., QUOTE, NEWLINE] if asks_for_parameter(&charset::to_text(text)) => {
            "is one of its statements"
        }
        body if body.contains(&keyword::PEEK) && line.text().contains(VERSION_PEEK) => {
            "looks for one"
        }
        _ => return None,
    };
    Some(format!("line {} {sign}", line.number))
}

//! Recognises the listing on the archive's page, whose runs of spaces have each become one.

use zeddy_basic::{Line, Memory};
use zeddy_tape::Tape;

use super::Program;
use super::program::statement;

const NEWS: &str = "this is Checkers from tape 1007, but the page has lost the spaces that its board needs, so Zeddy plays the restored listing";

/// The whole program, if a listing differs from it only in spaces and cannot be played for that.
///
/// It is meant for [`Setup::restore`](zeddy_session::Setup::restore).
pub fn restore_spaces(tape: &Tape) -> Option<Tape> {
    let theirs = tape.source_map().and(tape.programs().next())?.memory();
    let without_spaces = |line: Line| (line.number, statement(&line).collect::<Vec<_>>());
    let ours = Memory::of_image(zeddy_tapes::CHECKERS_P);
    let is_ours = (theirs.lines().map(without_spaces)).eq(ours.lines().map(without_spaces));
    let boards_end = |memory: Memory| memory.lines().nth(1).map(|line| line.end());
    if !is_ours || boards_end(theirs) == boards_end(ours) && Program::find(theirs).is_some() {
        return None;
    }
    let program = zeddy_tape::Program::untitled("Checkers", zeddy_tapes::CHECKERS_P).ok()?;
    Some(Tape::of_programs([program]).with_warnings(vec![NEWS.to_owned()]))
}

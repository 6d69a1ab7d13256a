//! The program in memory, where that is no longer the one on the tape.

use zeddy_basic::{Line, Memory, image, keyword, zx80};
use zeddy_machine::Ram;
use zeddy_tape::Program;

use crate::Session;

impl Session {
    /// The lines and variables in memory, if the user has typed or changed the lines, or has loaded
    /// others. It starts itself where the tape's program does.
    pub fn edited_program(&self, title: &str) -> Option<Program> {
        let (now, memory) = (self.now(), self.memory());
        let on_tape = || now.entries().iter().map(|entry| &entry.program);
        let is_on_tape = on_tape().any(|it| has_same_lines(it.memory(), memory));
        // A running game may have loaded its next part, or have written over its own lines.
        let is_at_prompt = now.is_ready() && !now.is_in_input();
        let is_other = now.tape().is_none() || is_at_prompt && !is_on_tape;
        if !now.has_program() || !(self.timeline.unsaved.has_edited || is_other) {
            return None;
        }
        let (lines, variables) = (memory.program_area(), memory.variable_area());
        if memory.is_zx80() {
            return Program::zx80(title, &zx80::image::build(lines, variables)?).ok();
        }
        let has_full_screen = self.machine().config().ram >= Ram::K16;
        let program =
            Program::untitled(title, &image::build(lines, variables, has_full_screen)?).ok()?;
        let start = on_tape().next().and_then(|it| it.memory().autostart_line());
        let start = start.filter(|&line| memory.lines().any(|it| it.number == line));
        start.map_or(Some(program.clone()), |line| program.starting_at(line))
    }
}

/// What a REM holds does not count, as many games keep their score or their board in one.
fn has_same_lines<'a>(this: Memory<'a>, other: Memory<'a>) -> bool {
    let gist = |line: Line<'a>| {
        let is_remark = line.body.first() == Some(&keyword::REM);
        (
            line.number,
            line.body.len(),
            (!is_remark).then_some(line.body),
        )
    };
    this.lines().map(gist).eq(other.lines().map(gist))
}

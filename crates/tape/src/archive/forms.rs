//! Compares a game with its other forms, since files that share a name need not hold the same.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::collection::Collection;
use crate::opening::Opening;
use crate::{Format, Program, Tape};

/// All that has been kept of a game.
#[derive(Default)]
struct Kept {
    images: HashSet<Vec<u8>>,
    /// The same programs, by their lines.
    by_lines: HashMap<Vec<u8>, Program>,
    signals: HashSet<Arc<[u32]>>,
}

impl Kept {
    fn add(&mut self, tape: &Tape) {
        for program in tape.programs() {
            self.images.insert(program.image().to_vec());
            let lines = program.memory().program_area().to_vec();
            self.by_lines
                .entry(lines)
                .or_insert_with(|| program.clone());
        }
        let signals = tape.other_pulses().map(|(_, pulses)| pulses);
        self.signals.extend(signals);
    }

    fn has(&self, program: &Program, is_listing: bool) -> bool {
        let ours = program.memory();
        // A listing seldom gives the screen or the system variables, and may leave out its variables and start.
        let says_no_more = |kept: &Program| {
            let (variables, start) = (ours.variable_area(), ours.autostart_line());
            (variables.is_empty() || variables == kept.memory().variable_area())
                && (start.is_none() || start == kept.memory().autostart_line())
        };
        let same_lines = self.by_lines.get(ours.program_area());
        self.images.contains(program.image()) || is_listing && same_lines.is_some_and(says_no_more)
    }
}

impl Collection<'_> {
    /// A line on each form of a game that may hold more than the game's tape does.
    ///
    /// Those with other programs go on the tape `all`, if there is one. If not, recordings are not read.
    pub(super) fn compare_forms(
        &mut self,
        index: usize,
        game: &Tape,
        mut all: Option<&mut Tape>,
        opening: &mut Opening,
    ) -> Vec<String> {
        let (mut kept, mut lines) = (Kept::default(), Vec::new());
        let forms = self.games[index].other_forms.clone();
        if !forms.is_empty() {
            kept.add(game);
        }
        let advice = opening.options.advice;
        for name in forms {
            let left_out = |why: &str| {
                let advice = advice.choosing(&format!("\"{}\" opens it", choice(&name)));
                format!("{} {why}{advice}", name.display())
            };
            let (format, size) = self.directory.format_and_size(&name);
            let is_listing = matches!(format, Some(Format::Listing(_)));
            let is_slow = format.is_some_and(Format::is_recording)
                || is_listing && !self.may_try_listing(size);
            if opening.allowance.is_exceeded || is_slow && all.is_none() {
                lines.push(left_out("was not read, and may hold something else"));
                continue;
            }
            let form = match self.read_files(std::slice::from_ref(&name), opening) {
                Ok(form) => form,
                Err(error) => {
                    lines.push(error.to_string());
                    continue;
                }
            };
            let has_others = form.programs().any(|it| !kept.has(it, is_listing));
            let has_signal = (form.other_pulses()).any(|(_, it)| !kept.signals.contains(&it));
            let has_more = has_signal || !form.damage().is_empty();
            match all.as_deref_mut() {
                Some(all) if has_others => {
                    kept.add(&form);
                    all.append(form, None);
                    lines.push(format!(
                        "{} differs from {}, so it is read too",
                        name.display(),
                        self.games[index].members[0].display()
                    ));
                }
                _ if has_others => lines.push(left_out("holds a different program")),
                _ if has_more => lines.push(left_out(
                    "has a damaged program or another signal, which is left out",
                )),
                _ => {}
            }
        }
        lines
    }
}

/// The name by which a user chooses a file. Without an extension, a bare name would be taken for a game's.
fn choice(name: &Path) -> String {
    let folder = if name.extension().is_some() { "" } else { "./" };
    format!("{folder}{}", name.display())
}

//! The account of one damaged program.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ClearBits, Faults, Loss, losses};
use crate::Program;

/// A program that could not be read whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    /// Where the program begins in the recording.
    pub recorded_at: u64,
    /// Its name as text.
    pub title: String,
    /// The bytes that its image should have. If its start is lost, those that were heard.
    pub size: usize,
    /// How many of them came before the first that is lost.
    pub bytes_read: usize,
    /// One line on the time and nature of the damage, and on what survives.
    pub description: String,
    /// What survives, made into a program that loads. A lost byte in it is a question mark.
    pub salvage: Program,
    pub(crate) losses: Vec<Loss>,
    pub(crate) clear_bits: Arc<ClearBits>,
    pub(crate) faults: Faults,
    /// Whether it has just been read from a recording, and not from a file of some other kind.
    pub(crate) is_recorded: bool,
    pub(crate) file: Option<Arc<str>>,
    /// Where it belongs on its tape.
    pub(crate) position: u64,
}

impl Damage {
    /// `what` says what has happened to it, as the rest of a sentence that begins with its name.
    pub(crate) fn new(
        clear_bits: Arc<ClearBits>,
        what: &str,
        salvage: Program,
        losses: Vec<Loss>,
    ) -> Self {
        let outcome = losses::outcome(&salvage, &losses);
        Self {
            recorded_at: clear_bits.recorded_at,
            description: format!("{} {what}; {outcome}", clear_bits.subject()),
            title: clear_bits.title(),
            size: clear_bits.size().unwrap_or(clear_bits.count() / 8),
            bytes_read: 0,
            salvage,
            losses,
            clear_bits,
            faults: Faults::default(),
            is_recorded: false,
            file: None,
            position: 0,
        }
    }

    /// What a message calls it.
    pub fn subject(&self) -> String {
        self.clear_bits.subject()
    }

    /// Comments on what is lost, by the number of the line that they go before. Some go after the last.
    pub fn marks(&self) -> BTreeMap<Option<u16>, String> {
        let line_at = |address| self.salvage.memory().line_at(address).map(|it| it.number);
        let mut marks: BTreeMap<Option<u16>, String> = BTreeMap::new();
        for &loss in &self.losses {
            let (line_after, heading) = match loss {
                Loss::Bytes(first, _) => (line_at(first), "Lost to damage, and filled with ?"),
                Loss::Doubt(first, _) => (line_at(first), "Doubtful"),
                Loss::Lines(_, before) => (before, "Lost to damage"),
                Loss::Screen | Loss::Variables | Loss::Unknown => (None, "Lost to damage"),
            };
            let what = loss.phrase(&self.salvage);
            *marks.entry(line_after).or_default() += &format!("# {heading}: {what}.\n");
        }
        marks
    }

    /// A listing of what survives, with a comment added wherever something is lost.
    pub fn marked(&self, listing: &str) -> String {
        let (mut text, mut marks) = (String::new(), self.marks());
        for row in listing.split_inclusive('\n') {
            let number = row.split(' ').next().and_then(|it| it.parse().ok());
            text.extend(number.and_then(|it| marks.remove(&Some(it))));
            text += row;
        }
        text.extend(marks.into_values());
        text
    }

    /// The bytes of lines and variables that survive, and of the screen if that is in its place.
    pub(crate) fn bytes_kept(&self) -> usize {
        let memory = self.salvage.memory();
        let size = if self.losses.contains(&Loss::Screen) {
            memory.program_area().len() + memory.variable_area().len()
        } else {
            self.salvage.image().len()
        };
        let holes = self.losses.iter().map(|loss| match *loss {
            Loss::Bytes(first, last) => (first..=last).len(),
            _ => 0,
        });
        size.saturating_sub(holes.sum())
    }
}

//! What a damaged program lacks, in words: for messages, and as comments in its listing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zeddy_basic::{Memory, sysvar};

use super::Damage;
use crate::{Computer, Program};

/// The losses that a message gives one by one.
const MOST_NAMED: usize = 6;

/// Something that is missing from what survives. These are stored in files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Loss {
    /// A hole, by its first and last addresses.
    Bytes(u16, u16),
    /// Bytes that are there, but may be wrong.
    Doubt(u16, u16),
    /// Whatever was between two lines. Without the one or the other, it is at that end.
    Lines(Option<u16>, Option<u16>),
    Screen,
    /// Any besides those that it has.
    Variables,
    /// Its file does not say.
    Unknown,
}

impl Loss {
    fn phrase(self, program: &Program) -> String {
        match self {
            Self::Bytes(first, last) | Self::Doubt(first, last) => {
                let (size, place) = match last.saturating_sub(first) {
                    0 => ("1 byte".to_owned(), format!("address {first}")),
                    more => (
                        format!("{} bytes", usize::from(more) + 1),
                        format!("addresses {first} to {last}"),
                    ),
                };
                match (part_at(program, first), part_at(program, last)) {
                    (Some(one), Some(other)) if one == other => {
                        format!("{size} of {one} ({place})")
                    }
                    (Some(one), Some(other)) => format!("{size} from {one} to {other} ({place})"),
                    _ => place,
                }
            }
            Self::Lines(Some(a), Some(b)) => format!("what was between lines {a} and {b}"),
            Self::Lines(Some(line), None) => format!("what came after line {line}"),
            Self::Lines(None, Some(line)) => format!("what came before line {line}"),
            Self::Lines(None, None) => "the lines".to_owned(),
            Self::Screen => "the screen".to_owned(),
            Self::Variables if program.memory().variables().next().is_some() => {
                "any other variables".to_owned()
            }
            Self::Variables => "any variables".to_owned(),
            Self::Unknown => "parts that its file does not name".to_owned(),
        }
    }
}

/// What survives, for a message.
pub(super) fn outcome(salvage: &Program, losses: &[Loss]) -> String {
    let has_variables = salvage.memory().variables().next().is_some();
    let is_lost = |loss: &&Loss| !matches!(loss, Loss::Doubt(..));
    let (lost, doubts): (Vec<&Loss>, Vec<&Loss>) = losses.iter().partition(is_lost);
    let phrase = |losses: &[&Loss]| listed(losses.iter().map(|loss| loss.phrase(salvage)));
    match lost[..] {
        [] | [Loss::Unknown] => {
            "its file does not say where, so rename it if it has been mended".to_owned()
        }
        [Loss::Lines(None, None), ..] if !has_variables => "no whole line survives".to_owned(),
        _ if doubts.is_empty() => format!("all survives but {}", phrase(&lost)),
        _ => format!(
            "all survives but {}; {} may be wrong",
            phrase(&lost),
            phrase(&doubts)
        ),
    }
}

/// The first few of some phrases, as one.
pub(crate) fn listed(phrases: impl ExactSizeIterator<Item = String>) -> String {
    let more = phrases.len().checked_sub(MOST_NAMED).filter(|&it| it > 0);
    let more = more.map(|count| format!("{count} more"));
    let phrases: Vec<String> = phrases.take(MOST_NAMED).chain(more).collect();
    match phrases.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// The line, variable or area that an address is in.
pub(crate) fn part_at(program: &Program, address: u16) -> Option<String> {
    let memory = program.memory();
    let is_screen = (memory.word(sysvar::D_FILE)..memory.word(sysvar::VARS)).contains(&address);
    if program.computer() == Computer::Lambda {
        None
    } else if address < memory.program_start() {
        Some("the system variables".to_owned())
    } else if let Some(line) = memory.line_at(address) {
        Some(format!("line {}", line.number))
    } else if is_screen && !memory.is_zx80() {
        Some("the screen".to_owned())
    } else {
        let mut variables = memory.variables().take_while(|it| it.address <= address);
        let variable = variables.find(|it| address - it.address < it.size)?;
        Some(format!("variable {}", variable.name))
    }
}

impl Damage {
    /// A listing of what survives, with a comment added wherever something is lost.
    pub fn marked(&self, listing: &str) -> String {
        let mut marks: BTreeMap<Option<u16>, String> = BTreeMap::new();
        for loss in &self.losses {
            let line = line_after_mark(self.salvage.memory(), *loss);
            let what = loss.phrase(&self.salvage);
            *marks.entry(line).or_default() += &match loss {
                Loss::Bytes(..) => format!("# Lost to damage, and filled with ?: {what}.\n"),
                Loss::Doubt(..) => format!("# Doubtful: {what}.\n"),
                _ => format!("# Lost to damage: {what}.\n"),
            };
        }
        let mut text = String::new();
        for row in listing.split_inclusive('\n') {
            let number = row.split(' ').next().and_then(|it| it.parse().ok());
            text.extend(number.and_then(|it| marks.remove(&Some(it))));
            text += row;
        }
        text.extend(marks.into_values());
        text
    }
}

fn line_after_mark(memory: Memory, loss: Loss) -> Option<u16> {
    match loss {
        Loss::Bytes(first, _) | Loss::Doubt(first, _) => {
            memory.line_at(first).map(|line| line.number)
        }
        Loss::Lines(_, before) => before,
        Loss::Screen | Loss::Variables | Loss::Unknown => None,
    }
}

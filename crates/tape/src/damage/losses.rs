//! What a damaged program lacks, and the words for that.

use serde::{Deserialize, Serialize};

use crate::Program;
use crate::phrases::{counted, listed};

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
    /// Any variables besides those that survive.
    Variables,
    /// The damaged file does not say what is missing.
    Unknown,
}

impl Loss {
    pub(super) fn phrase(self, program: &Program) -> String {
        match self {
            Self::Bytes(first, last) | Self::Doubt(first, last) => {
                let more = usize::from(last.saturating_sub(first));
                let size = counted(more + 1, "byte");
                let place = match more {
                    0 => format!("address {first}"),
                    _ => format!("addresses {first} to {last}"),
                };
                match (program.part_at(first), program.part_at(last)) {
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

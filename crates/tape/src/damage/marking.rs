//! Marks the losses in a damaged program's listing, with comments.

use std::collections::BTreeMap;

use zeddy_basic::Memory;

use super::{Damage, Loss};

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

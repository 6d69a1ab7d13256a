//! A tape as a list of items, damaged programs among them, from which another can be made.

use std::sync::Arc;

use super::{Entry, PAUSE, Part, Tape};
use crate::damage::ClearBits;
use crate::{Damage, Faults, Program, Time};

/// Where a program came from, and what was wrong with it there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    /// Its file's name, on a tape that was spliced from several.
    pub(crate) file: Option<Arc<str>>,
    /// Its clear bits, if others were not.
    pub(crate) clear_bits: Option<Arc<ClearBits>>,
    /// The warning that was given about it, which is withdrawn if another copy makes it whole.
    pub(crate) warning: Option<String>,
    pub(crate) faults: Faults,
    /// Its bytes have come from another copy, and so prove nothing about that.
    pub(crate) is_borrowed: bool,
}

impl Origin {
    pub(crate) fn new(clear_bits: Option<Arc<ClearBits>>, warning: Option<String>) -> Self {
        Self {
            clear_bits,
            warning,
            ..Self::default()
        }
    }

    pub(super) fn of_damage(damage: &Damage) -> Self {
        Self {
            file: damage.file.clone(),
            clear_bits: Some(Arc::clone(&damage.clear_bits)),
            warning: Some(damage.description.clone()),
            faults: damage.faults.clone(),
            is_borrowed: false,
        }
    }

    /// The origin of a program from this file that another copy has made good, as a line says.
    pub(super) fn borrowed(&self, how: String) -> Self {
        Self {
            file: self.file.clone(),
            is_borrowed: true,
            ..Self::new(None, Some(how))
        }
    }

    /// What a message calls the copy that came from here.
    pub(super) fn copy(&self, recorded_at: Option<u64>) -> String {
        let mut copy = "the copy".to_owned();
        copy.extend(recorded_at.map(|time| format!(" at {}", Time(time))));
        copy.extend(self.file.as_ref().map(|file| format!(" in {file}")));
        copy
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    /// Its start and end are set anew when it is put on a tape.
    Whole(Entry),
    /// A damaged program in a recording, which is not played.
    Damaged(Damage),
    /// What survives is played, since a file of just that was opened.
    Salvage(Damage),
    /// Silence, or a signal.
    Other(Part),
}

impl Item {
    /// The program that is played.
    pub(crate) fn program(&self) -> Option<&Program> {
        match self {
            Self::Whole(whole) => Some(&whole.program),
            Self::Salvage(damage) => Some(&damage.salvage),
            Self::Damaged(_) | Self::Other(_) => None,
        }
    }

    pub(super) fn whole(&self) -> Option<&Entry> {
        match self {
            Self::Whole(whole) => Some(whole),
            _ => None,
        }
    }

    /// The name of a program, whole or not.
    pub(crate) fn title(&self) -> Option<String> {
        match self {
            Self::Damaged(damage) => Some(damage.title.clone()),
            _ => self.program().map(Program::title),
        }
    }

    fn of_entry(entry: &Entry) -> Self {
        match &entry.damage {
            Some(damage) => Self::Salvage(Damage::clone(damage)),
            None => Self::Whole(entry.clone()),
        }
    }
}

impl Tape {
    pub(crate) fn items(&self) -> impl Iterator<Item = Item> {
        let (mut entries, mut damage) = (self.entries.iter(), self.damage.iter().peekable());
        let parts = self.parts.iter().map(|(start, part)| (*start, Some(part)));
        parts
            .chain([(u64::MAX, None)])
            .flat_map(move |(start, part)| {
                let earlier = std::iter::from_fn(|| damage.next_if(|it| it.position <= start));
                let earlier: Vec<Item> = earlier.cloned().map(Item::Damaged).collect();
                earlier.into_iter().chain(match part {
                    Some(Part::Program(_)) => entries.next().map(Item::of_entry),
                    other => other.cloned().map(Item::Other),
                })
            })
    }

    /// The items without the damaged programs that are not played.
    pub(crate) fn played_items(&self) -> impl Iterator<Item = Item> {
        self.items().filter(|it| !matches!(it, Item::Damaged(_)))
    }

    /// The tape with other items on it, and the same warnings and notes.
    pub(super) fn with_items(self, items: impl IntoIterator<Item = Item>) -> Self {
        let mut tape = self.remade(items);
        (tape.notes, tape.unframed) = (self.notes, self.unframed);
        tape.with_final_pause()
    }

    pub(super) fn push_item(&mut self, item: Item) {
        match item {
            Item::Whole(entry) => self.push_entry(entry),
            Item::Damaged(damage) => self.push_damage(damage),
            Item::Salvage(damage) => {
                self.pause_for(PAUSE);
                let mut entry = Entry::of(damage.salvage.clone());
                entry.origin = Origin::of_damage(&damage);
                entry.damage = Some(Arc::new(damage));
                self.push_entry(entry);
            }
            Item::Other(part) => self.push(part),
        }
    }

    /// The number by which one of its entries is chosen. Damaged programs are counted too.
    pub fn number_of_entry(&self, index: usize) -> usize {
        let end = self.entries[index].end;
        1 + index + self.damage.partition_point(|it| it.position < end)
    }

    /// The same for one of its damaged programs.
    pub fn number_of_damage(&self, index: usize) -> usize {
        let position = self.damage[index].position;
        1 + index + self.entries.partition_point(|it| it.end <= position)
    }
}

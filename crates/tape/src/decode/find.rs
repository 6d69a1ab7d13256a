//! What a hearing finds on a tape, and how to choose between two readings of the same stretch.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::Doubts;
use crate::damage::ClearBits;
use crate::{Damage, Faults, Program, SECOND};

/// Something in the ZX81's own signal, and the time that it takes up.
#[derive(Clone, Debug)]
pub(crate) struct Find {
    pub(crate) span: Range<u64>,
    pub(crate) content: Content,
    /// The channel of a recording that it was heard on.
    pub(crate) channel: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Program {
        program: Program,
        /// The bits that may be wrong.
        doubts: Doubts,
    },
    Damaged(Damage),
    /// Bytes that do not begin as a program does: their number, and their clear bits.
    Data(usize, Arc<ClearBits>),
}

impl Content {
    pub(super) fn faults(&mut self) -> Option<&mut Faults> {
        match self {
            Self::Program { doubts, .. } => Some(&mut doubts.faults),
            Self::Damaged(damage) => Some(&mut damage.faults),
            Self::Data(..) => None,
        }
    }
}

impl Find {
    pub(crate) fn is_program(&self) -> bool {
        matches!(self.content, Content::Program { .. } | Content::Damaged(..))
    }

    pub(crate) fn is_flawless(&self) -> bool {
        matches!(&self.content, Content::Program { doubts, .. } if doubts.count == 0)
    }

    /// Whether it is a program of the usual shape, with no more doubts than wear explains.
    pub(crate) fn is_sound(&self) -> bool {
        /// The bytes for each doubtful bit.
        const RARITY: usize = 25;
        matches!(&self.content, Content::Program { program, doubts }
            if doubts.count * RARITY <= program.image().len() && program.flaw().is_none())
    }

    /// Whether two finds are readings of the same thing.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        /// Readings may differ by this much on where one thing ends and the next begins.
        const SLACK: u64 = SECOND / 50;
        self.span.end.min(other.span.end) > self.span.start.max(other.span.start) + SLACK
    }

    /// Keeps the doubts of a first hearing, since a second one with none may have made the same mistakes.
    pub(crate) fn keep_doubts_of(&mut self, earlier: &Self) {
        if self.is_flawless()
            && self.overlaps(earlier)
            && let (Content::Program { doubts, .. }, Content::Program { doubts: kept, .. }) =
                (&mut self.content, &earlier.content)
        {
            doubts.clone_from(kept);
        }
    }

    /// Whether it reads a program differently from a reading of the same stretch that has hardly a doubt.
    pub(crate) fn contradicts(&self, other: &Self) -> bool {
        let (Content::Program { program: this, .. }, Content::Program { program, doubts }) =
            (&self.content, &other.content)
        else {
            return false;
        };
        self.overlaps(other)
            && other.is_sound()
            && doubts.count == doubts.first.len()
            && this.image() != program.image()
    }

    /// Lower for the better of two readings of the same stretch.
    pub(crate) fn faults(&self) -> (u8, usize) {
        /// A later hearing takes more noise for bits, so a byte or two more do not make it better.
        const WORTH_HEARING_AGAIN: usize = 16;
        match &self.content {
            Content::Program { program, doubts } => (program.flaw().is_some().into(), doubts.count),
            Content::Damaged(damage) => (2, usize::MAX - damage.bytes_kept() / WORTH_HEARING_AGAIN),
            Content::Data(size, _) => (3, usize::MAX - size),
        }
    }
}

/// The best reading of each thing on the tape, in order. Of equals, the first is kept.
pub(crate) fn best(mut finds: Vec<Find>) -> Vec<Find> {
    finds.sort_by_cached_key(Find::faults);
    let mut chosen: BTreeMap<u64, Find> = BTreeMap::new();
    for find in finds {
        let earlier = chosen.range(..find.span.start).next_back();
        let mut near = earlier.into_iter().chain(chosen.range(find.span.clone()));
        if !near.any(|(_, other)| other.overlaps(&find)) {
            chosen.entry(find.span.start).or_insert(find);
        }
    }
    chosen.into_values().collect()
}

/// Those of some finds, which are in order, that may share some time with a span.
pub(crate) fn during<'a>(finds: &'a [Find], span: &Range<u64>) -> &'a [Find] {
    let later = |time| finds.partition_point(|find| find.span.start < time);
    &finds[later(span.start).saturating_sub(1)..later(span.end)]
}

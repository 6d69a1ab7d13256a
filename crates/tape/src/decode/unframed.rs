//! Judges the bits that belong to no program whose start was heard.

use std::sync::Arc;

use zeddy_basic::Basic;

use super::bits::{BYTE, Bit, bytes_at, span};
use super::heard::Heard;
use super::{Content, Find, diagnosis, faults};
use crate::damage::ClearBits;
use crate::header::{MAX_NAME, name_size};
use crate::{HAS_FAULTS, SECOND};

/// Fewer bits that are no program are not worth a mention.
const SHORTEST_DATA: usize = 8 * BYTE;

/// What there is in bits that no program has claimed. Runs that are close together are one thing.
pub(super) fn unframed(bits: &[Bit]) -> impl Iterator<Item = Find> {
    let is_regular = |run: &&[Bit]| {
        run.len() >= SHORTEST_DATA
            && run.iter().filter(|bit| bit.is_unclear()).count() * 10 < run.len()
            && run.iter().any(|bit| bit.value != run[0].value)
    };
    let groups = bits.chunk_by(|first, second| second.time < first.time + SECOND);
    groups.filter_map(move |group| {
        let mut runs = group.split_inclusive(|bit| bit.ends_run);
        let regular: Vec<&[Bit]> = runs.clone().filter(is_regular).collect();
        let data = regular.first()?[0].time..span(regular.last()?).end;
        // A program's name is followed by VERSN.
        let first = bytes_at(runs.next()?, 0, MAX_NAME + 1);
        let name = name_size(&first).filter(|&size| first.get(size) == Some(&0));
        let clear_bits = ClearBits::named(&first[..name.unwrap_or(0)], Basic::Zx81, group[0].time);
        let heard = Heard::new(group);
        let clear_bits = Arc::new(clear_bits.with_unplaced(&heard));
        let size = regular.iter().map(|run| run.len() / BYTE).sum();
        let (span, content) = match diagnosis::damage_without_start(&clear_bits, &heard) {
            Some(mut damage) => {
                if HAS_FAULTS {
                    damage.faults.add(faults::without_start(group));
                }
                (span(group), Content::Damaged(damage))
            }
            None => (data, Content::Data(size, clear_bits)),
        };
        Some(Find {
            span,
            content,
            channel: 0,
        })
    })
}

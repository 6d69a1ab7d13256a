//! Finds the times of a program's faults, and keeps the bits that were read around each.

use std::cmp::Reverse;
use std::sync::Arc;

use super::bits::{BYTE, Bit, span};
use super::heard::Heard;
use super::settle::Reading;
use crate::damage::{Fault, FaultKind, Faults, HeardBit};
use crate::signal::MILLISECOND;

/// Faults that are closer together count as one.
const APART: u64 = 50 * MILLISECOND;

/// The faults in a reading of an image that loads at an address.
pub(super) fn in_reading(heard: &Heard, reading: &Reading, address: u16) -> Vec<Fault> {
    let (bits, mut faults) = (heard.bits, Vec::new());
    let address_of = |place: usize| Some(address + (place / BYTE) as u16);
    let last = bits.len() - 1;
    for (mended, place) in &reading.mended {
        let mended = mended.start.min(last)..=mended.end.min(last);
        let (kind, span) = (FaultKind::Mended, span(&bits[mended]));
        faults.push(Fault::new(kind, span, address_of(*place)));
    }
    for &(at, place) in &reading.doubts {
        let (kind, span) = (FaultKind::Doubtful, span(&bits[at..=at]));
        faults.push(Fault::new(kind, span, address_of(place)));
    }
    let address_after = |at: usize| address_of(reading.places[at]? as usize + 1);
    let in_holes = (0..bits.len()).filter(|&at| reading.places[at].is_none());
    let in_holes: Vec<usize> = in_holes.filter(|&at| !reading.is_mended(at)).collect();
    for hole in in_holes.chunk_by(|a, b| a + 1 == *b) {
        let (first, end) = (hole[0], hole[hole.len() - 1] + 1);
        let mut found = signs_in(&bits[first.saturating_sub(1)..bits.len().min(end + 1)]);
        if found.is_empty() {
            let kind = FaultKind::Misread;
            found.push(Fault::new(kind, span(&bits[first..end]), None));
        }
        found[0].address = first.checked_sub(1).and_then(address_after);
        faults.extend(found);
    }
    faults
}

/// Where the signal ends, for a program whose own end was not heard.
pub(super) fn cut_short(bits: &[Bit]) -> Option<Fault> {
    let end = bits.last()?.end();
    Some(Fault::new(FaultKind::CutShort, end..end + APART, None))
}

/// The faults in the bits of a program that has lost its start.
pub(super) fn without_start(bits: &[Bit]) -> Vec<Fault> {
    let before = bits[0].time.saturating_sub(APART)..bits[0].time;
    let mut faults = signs_in(bits);
    faults.push(Fault::new(FaultKind::LostStart, before, None));
    faults
}

/// The dropouts between some bits or, if there are none, the doubtful ones.
fn signs_in(bits: &[Bit]) -> Vec<Fault> {
    let breaks = bits.array_windows().filter(|[before, _]| before.ends_run);
    let gaps = breaks.map(|[before, after]| before.end().min(after.time)..after.time);
    let dropouts = gaps.map(|gap| Fault::new(FaultKind::Dropout, gap, None));
    let mut signs: Vec<Fault> = dropouts.collect();
    if signs.is_empty() {
        let doubtful = bits.iter().filter(|bit| bit.is_doubtful);
        signs.extend(doubtful.map(|bit| Fault::new(FaultKind::Misread, bit.time..bit.end(), None)));
    }
    signs
}

/// Joins faults that are close together, keeps the worst, and gives each its share of some bits.
pub(super) fn complete(faults: &mut Faults, bits: &[Bit]) {
    let all = Arc::make_mut(&mut faults.worst);
    all.sort_by_key(|fault| fault.span.start);
    all.dedup_by(|later, earlier| {
        let is_near = later.span.start <= earlier.shown().end.min(earlier.span.end + APART);
        if is_near {
            earlier.span.end = earlier.span.end.max(later.span.end);
            earlier.kind = earlier.kind.max(later.kind);
            earlier.address = earlier.address.or(later.address);
        }
        is_near
    });
    all.sort_by_key(|fault| Reverse(fault.kind));
    faults.left_out = all.len().saturating_sub(Faults::MOST);
    all.truncate(Faults::MOST);
    all.shrink_to_fit();
    all.sort_by_key(|fault| fault.span.start);
    for fault in all {
        let shown = fault.shown();
        let from = &bits[bits.partition_point(|bit| bit.time < shown.start)..];
        let near = from.iter().take_while(|bit| bit.end() <= shown.end);
        let heard = near.map(|bit| HeardBit {
            span: bit.time..bit.end(),
            value: bit.value,
            is_doubtful: bit.is_doubtful,
        });
        fault.bits = heard.collect();
    }
}

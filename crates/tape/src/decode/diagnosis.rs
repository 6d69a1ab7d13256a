//! Says what happened to a damaged program, and makes its [`Damage`].

use std::sync::Arc;

use zeddy_basic::Basic;

use super::bits::STRAY_BITS;
use super::heard::Heard;
use super::outline::{self, Landmark};
use super::patchy::Patchy;
use super::rebuild;
use super::rules::Areas;
use super::settle::Reading;
use crate::Damage;
use crate::damage::ClearBits;
use crate::phrases::counted;
use crate::signal::{MILLISECOND, Time};

/// `heard` runs from the start of the image to its end, or to where the signal ends.
pub(super) fn damage(
    clear_bits: ClearBits,
    heard: &Heard,
    areas: &Areas,
    marks: &[Landmark],
    reading: &Reading,
    mut image: Patchy,
) -> Option<Damage> {
    let (bytes_read, size) = (image.first_hole()?, areas.size());
    let (image, losses) = match image.in_place(areas, clear_bits.basic) {
        Some(partial) => partial,
        None if clear_bits.basic == Basic::Zx80 => image.first_zx80_lines(),
        None => rebuild::rebuilt(heard, marks, Some((image, areas))),
    };
    let has_end = marks.last().is_some_and(|it| it.place == Some(size));
    let nature = nature(heard, reading, has_end);
    let what = format!("{nature}, after {bytes_read} of its {size} bytes");
    let salvage = clear_bits.program(&image)?;
    let damage = Damage::new(Arc::new(clear_bits), &what, salvage, losses);
    Some(Damage {
        bytes_read,
        ..damage
    })
}

/// A program whose first system variables are lost, if some bits hold lines of BASIC and end as one does.
pub(super) fn damage_without_start(clear_bits: &Arc<ClearBits>, heard: &Heard) -> Option<Damage> {
    outline::marked_end(heard, heard.bits.len())?;
    let (image, losses) = rebuild::rebuilt(heard, &outline::unplaced_lines(heard), None);
    let salvage = clear_bits.program(&image)?;
    salvage.memory().lines().next()?;
    let at = Time(clear_bits.recorded_at);
    let what = format!("at {at} has lost its start, which gives its size");
    Some(Damage::new(Arc::clone(clear_bits), &what, salvage, losses))
}

fn nature(heard: &Heard, reading: &Reading, has_end: bool) -> String {
    let (bits, all) = (heard.bits, 0..heard.bits.len());
    let is_in_hole = |&at: &usize| reading.places[at].is_none() && !reading.is_mended(at);
    let mut dropouts = heard.dropouts(&all).filter(is_in_hole);
    if let Some(resumed) = dropouts.next() {
        let broke = bits[resumed - 1].end();
        let more = match dropouts.count() {
            0 => String::new(),
            1 => " (and one more later)".to_owned(),
            count => format!(" (and {count} more later)"),
        };
        let lost = bits[resumed].time.saturating_sub(broke);
        let length = lost.div_ceil(MILLISECOND);
        return format!("has a dropout of {length} ms at {}{more}", Time(broke));
    }
    if has_end && let Some(first) = all.clone().find(is_in_hole) {
        let fault = match bits.len().checked_sub(reading.image.len()) {
            Some(0) => "has bits that cannot be right".to_owned(),
            Some(added) => format!("has {} too many", counted(added, "bit")),
            None => format!(
                "has lost {}",
                counted(reading.image.len() - bits.len(), "bit")
            ),
        };
        return format!("{fault} at about {}", Time(bits[first].time));
    }
    // Bits lost earlier also leave a program short.
    let mut earlier = bits.iter().rev().skip(STRAY_BITS);
    let doubt = earlier.rfind(|bit| bit.is_doubtful);
    let doubt = doubt.map(|bit| format!(" (and doubtful from {})", Time(bit.time)));
    let end = Time(bits.last().map_or(0, |bit| bit.end()));
    format!("is cut short at {end}{}", doubt.unwrap_or_default())
}

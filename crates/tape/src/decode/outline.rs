//! Finds the lines, the screen and the end marker among a faulty program's bits, and so learns
//! where each stretch of them belongs, however many bits were lost or added before it.

use std::ops::Range;

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::image::END_MARK;
use zeddy_basic::syntax::{can_be_typed, is_as_typed};
use zeddy_basic::{Line, keyword};

use super::bits::{BYTE, STRAY_BITS};
use super::heard::Heard;
use super::rules::{Areas, is_screen, line_head, rises};
use crate::damage::FRAYED_BITS;

const HIGHEST_TYPED_NUMBER: u16 = 9999;
/// The bits of a line's number and length, and of the shortest line.
pub(super) const HEAD: usize = Line::HEADER_SIZE * BYTE;
const SHORTEST_LINE: usize = HEAD + 2 * BYTE;
/// A count of lost bits that is made from a dropout's length may be out by this many.
const SLACK: usize = 16;
/// An end marker that is further out of place than this is more likely chance.
pub(super) const MOST_SLIP: usize = 256;

/// A bit at which a line or an area begins or ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landmark {
    pub(super) at: usize,
    /// The byte of the image that begins there, if that is known.
    pub(super) place: Option<usize>,
    /// The number and size of the line that begins there, if all of it was heard.
    pub(super) line: Option<(u16, usize)>,
}

impl Landmark {
    fn new(at: usize, place: Option<usize>) -> Self {
        let line = None;
        Self { at, place, line }
    }
}

/// The landmarks of an image whose first bit is the first that was heard, in order.
pub(super) fn outline(heard: &Heard, areas: &Areas) -> Vec<Landmark> {
    let mut marks = vec![Landmark::new(0, Some(0))];
    let first = areas.lines.start * BYTE;
    let is_first_in_place = !areas.lines.is_empty()
        && heard.is_unbroken(&(0..first))
        && heard.byte(first + HEAD).is_some_and(keyword::is_statement);
    if is_first_in_place {
        marks.push(Landmark::new(first, Some(areas.lines.start)));
    }
    if !areas.lines.is_empty() {
        let within = marks[marks.len() - 1].at..areas.lines.end * BYTE + MOST_SLIP;
        add_lines(heard, within, is_first_in_place, &mut marks);
    }
    for index in 1..marks.len() {
        let size = size_between(heard, areas, &marks[index - 1..=index]);
        let place = marks[index - 1].place.zip(size).map(|(a, b)| a + b);
        marks[index].place = marks[index].place.or(place);
    }
    add_screen(heard, areas, &mut marks);
    forget_impossible_places(&mut marks, areas);
    let last = marks.iter().rev().find_map(|it| Some((it.at, it.place?)));
    if let Some(end) = last.and_then(|(at, place)| end(heard, at, areas.size() - place)) {
        marks.retain(|it| it.at + it.line.map_or(1, |(_, size)| size * BYTE) <= end);
        marks.push(Landmark::new(end, Some(areas.size())));
    }
    marks
}

/// The landmarks of the lines in some bits whose start is lost.
pub(super) fn unplaced_lines(heard: &Heard) -> Vec<Landmark> {
    let mut marks = vec![Landmark::new(0, None)];
    add_lines(heard, 0..heard.bits.len(), false, &mut marks);
    marks
}

/// The index after the end marker that a run ends in, allowing for stray bits after it.
pub(super) fn marked_end(heard: &Heard, run_end: usize) -> Option<usize> {
    let mut ends = (run_end.saturating_sub(STRAY_BITS)..=run_end).rev();
    ends.find(|&end| ends_in_marker(heard, end))
}

fn ends_in_marker(heard: &Heard, end: usize) -> bool {
    // Whatever follows the last bit can make it pass for a 1.
    let is_marker = |byte: u8| {
        let last = heard.bits[end - 1];
        byte & !1 == END_MARK && !last.by_length.unwrap_or(last.value)
    };
    let byte = end.checked_sub(BYTE).and_then(|at| heard.byte(at));
    byte.is_some_and(is_marker)
}

fn add_lines(heard: &Heard, within: Range<usize>, mut follows_on: bool, marks: &mut Vec<Landmark>) {
    let (mut at, mut earlier, mut rem_end) = (within.start, None, 0);
    while at < within.end.min(heard.bits.len()) {
        let line = line_at(heard, at);
        // Machine code in a broken REM can pass for one line, but hardly for two.
        let has_second = |(number, size): (u16, usize)| {
            let next = at + size * BYTE;
            line_at(heard, next).is_some_and(|it| is_believable(heard, next, it, Some(number)))
        };
        let is_real = |&line: &(u16, usize)| {
            follows_on
                || is_believable(heard, at, line, earlier) && (at >= rem_end || has_second(line))
        };
        match line.filter(is_real) {
            Some((number, size)) => {
                let place = marks.pop_if(|last| last.at == at).and_then(|it| it.place);
                let end = at + size * BYTE;
                marks.extend([Landmark { at, place, line }, Landmark::new(end, None)]);
                (at, earlier, follows_on, rem_end) = (end, Some(number), true, 0);
            }
            None if follows_on => (rem_end, follows_on) = (end_of_broken_rem(heard, at), false),
            None => at += 1,
        }
    }
}

/// The number and size of what begins and ends as a line does.
fn line_at(heard: &Heard, at: usize) -> Option<(u16, usize)> {
    let (number, size) = line_head(heard.bytes(at))?;
    let end = at + size * BYTE;
    (heard.byte(end - BYTE) == Some(NEWLINE) && heard.is_unbroken(&(at..end)))
        .then_some((number, size))
}

/// Whether a line that does not follow on from another is more than chance, and has its true number.
fn is_believable(heard: &Heard, at: usize, line: (u16, usize), earlier: Option<u16>) -> bool {
    let ((number, size), first) = (line, heard.byte(at + HEAD));
    let end = at + size * BYTE;
    let next = line_at(heard, end);
    let body = || heard.bytes(at + HEAD).take(size - Line::HEADER_SIZE);
    let is_plain = || body().take(size - Line::HEADER_SIZE - 1).all(can_be_typed);
    // Any line that begins with PRINT, if it is read a bit late, begins with REM and is twice as long.
    let ends_another = |start: usize| {
        heard.byte(start - BYTE) == Some(NEWLINE)
            && line_at(heard, start).is_some_and(|(_, size)| start + size * BYTE == end)
    };
    let is_code = || {
        (next.is_some() || heard.byte(end) == Some(NEWLINE))
            && !(at + HEAD..end).step_by(BYTE).any(ends_another)
    };
    number <= HIGHEST_TYPED_NUMBER
        && rises(earlier, number)
        && next.is_none_or(|(next, _)| rises(Some(number), next))
        && first.is_some_and(keyword::is_statement)
        && (first != Some(keyword::REM) || is_plain() || is_code())
        && is_as_typed(&body().collect::<Vec<u8>>())
}

/// The earliest bit at which a line that does not end as it should can end, if it is a REM.
fn end_of_broken_rem(heard: &Heard, at: usize) -> usize {
    let is_rem = heard.byte(at + HEAD) == Some(keyword::REM);
    let size = if is_rem { clear_size(heard, at) } else { None };
    let sure = (size.unwrap_or(0) * BYTE).saturating_sub(MOST_SLIP);
    let mut later = at + 1..at + sure;
    let past = later.find(|&end| *heard.true_count(&(at..end)).end() >= sure);
    past.unwrap_or(at + sure)
}

/// The size of the line that begins at a bit, if its length was heard clearly.
fn clear_size(heard: &Heard, at: usize) -> Option<usize> {
    let head = at..at + HEAD;
    let is_clear = heard.is_unbroken(&head) && !heard.bits[head].iter().any(|it| it.is_doubtful);
    let (_, size) = line_head(heard.bytes(at))?;
    is_clear.then_some(size)
}

/// The bytes between a pair of landmarks, unless a whole line could have been lost there.
fn size_between(heard: &Heard, areas: &Areas, pair: &[Landmark]) -> Option<usize> {
    let (first, bits) = (pair[0], pair[0].at..pair[1].at);
    if let Some((_, size)) = first.line {
        return Some(size);
    }
    let (fewest, most) = heard.true_count(&bits).into_inner();
    let fits = |size: &usize| {
        let count = size * BYTE;
        fewest <= count + SLACK && count <= most + SLACK && most + SLACK < count + SHORTEST_LINE
    };
    let claimed = match first.place {
        Some(0) => Some(areas.lines.start),
        _ => clear_size(heard, first.at),
    };
    // A short dropout leaves only one whole number of bytes possible.
    let frayed = FRAYED_BITS * heard.dropouts(&bits).count();
    let sizes = fewest.saturating_sub(frayed).div_ceil(BYTE)..(most + frayed) / BYTE + 1;
    let by_time = (sizes.len() == 1).then_some(sizes.start);
    claimed.filter(fits).or(Some(0).filter(fits)).or(by_time)
}

/// Adds the screen's landmarks, and places the lines that lead up to it.
fn add_screen(heard: &Heard, areas: &Areas, marks: &mut Vec<Landmark>) {
    let (last, screen) = (marks[marks.len() - 1], &areas.screen);
    let is_whole = |&at: &usize| {
        heard.byte(at) == Some(NEWLINE)
            && heard.is_unbroken(&(at..at + screen.len() * BYTE))
            && is_screen(heard.bytes(at).take(screen.len()))
    };
    let ahead = last.place.and_then(|place| screen.start.checked_sub(place));
    let expected = ahead.map(|size| last.at + size * BYTE);
    // The last line's NEWLINE can pass for the first of a collapsed screen, so the search is backwards.
    let farthest = screen.start * BYTE + MOST_SLIP;
    let mut starts = expected.into_iter().chain([last.at]);
    let whole = starts.find(is_whole);
    let whole = whole.or_else(|| (last.at..farthest.min(heard.bits.len())).rfind(is_whole));
    let ends_lines = last.at > 0 && last.place.is_none() && heard.byte(last.at) == Some(NEWLINE);
    let Some(at) = whole.or(ends_lines.then_some(last.at)) else {
        return;
    };
    marks.pop_if(|last| last.at == at && at > 0);
    marks.push(Landmark::new(at, Some(screen.start)));
    for index in (1..marks.len() - 1).rev() {
        // A count of whole lines is surer than a place that was estimated across a fault.
        if marks[index].place.is_some() && marks[index].line.is_none() {
            break;
        }
        let size = size_between(heard, areas, &marks[index..=index + 1]);
        let Some((size, later)) = size.zip(marks[index + 1].place) else {
            break;
        };
        marks[index].place = later.checked_sub(size);
    }
    marks.extend(whole.map(|at| Landmark::new(at + screen.len() * BYTE, Some(screen.end))));
}

/// Places must rise, and lines lie before the screen.
fn forget_impossible_places(marks: &mut [Landmark], areas: &Areas) {
    let (mut reached, count) = (0, marks.len());
    for (index, mark) in marks.iter_mut().enumerate().skip(1) {
        let is_possible = |place: &usize| {
            let is_last = index + 1 == count && *place == areas.screen.end;
            *place > reached && (is_last || (areas.lines.start..=areas.lines.end).contains(place))
        };
        mark.place = mark.place.filter(is_possible);
        reached = mark.place.unwrap_or(reached);
    }
}

/// The index after the image's last bit, given a bit from which `size` bytes remain.
fn end(heard: &Heard, at: usize, size: usize) -> Option<usize> {
    let count = size * BYTE;
    let is_there = at + count <= heard.bits.len();
    let unmoved = is_there.then_some(at + count);
    let unmoved = unmoved.filter(|&end| heard.dropouts(&(at..end)).next().is_none());
    let fits = |&end: &usize| {
        let most = *heard.true_count(&(at..end)).end();
        end > at
            && end - at <= count + MOST_SLIP
            && count <= most + (most - (end - at)) / 4 + MOST_SLIP
    };
    let run_ends = (at..heard.bits.len())
        .rev()
        .filter(|&it| heard.bits[it].ends_run);
    let mut moved = run_ends.filter_map(|last| marked_end(heard, last + 1));
    let marked = unmoved.filter(|&end| ends_in_marker(heard, end));
    marked.or_else(|| moved.find(fits)).or(unmoved)
}

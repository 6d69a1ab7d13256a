//! Says what happened to a damaged program, and saves what it can.

use std::ops::Range;

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::image::{self, END_MARK};
use zeddy_basic::{Line, Memory, keyword, sysvar};

use super::bits::{Bit, bytes};
use super::framing::STRAY_BITS;
use super::remains::Remains;
use crate::signal::{MILLISECOND, Time};
use crate::{Damage, Program, header};

/// A line's number and all its bytes.
type StoredLine = (u16, Vec<u8>);

/// `heard` runs from the start of the image, which announces `size` bytes, to where the signal ends.
pub(super) fn salvage(remains: &Remains, heard: &[Bit], size: usize) -> Damage {
    let runs: Vec<&[Bit]> = heard.split_inclusive(|bit| bit.ends_run).collect();
    let head = bytes(runs[0]);
    let head = &head[..head.len().min(size)];
    let tail = runs[1..]
        .last()
        .and_then(|run| ending(run))
        .unwrap_or_default();
    let tail = &tail[tail.len().saturating_sub(size - head.len())..];

    let mut image = vec![0; size];
    image[..head.len()].copy_from_slice(head);
    image[size - tail.len()..].copy_from_slice(tail);
    let lost = head.len()..size - tail.len();
    let patched = remains
        .program(&image)
        .filter(|program| header::flaw(program).is_none());
    let (salvage, outcome) = match patched {
        Some(program) => {
            let address = usize::from(program.address()) + lost.start;
            let last = address + lost.len().max(1) - 1;
            (
                Some(program),
                format!("all survives but addresses {address} to {last}"),
            )
        }
        None if remains.is_zx80 => (None, "another copy could make it whole".to_owned()),
        None => {
            let unplaced = &runs[1..runs.len() - usize::from(!tail.is_empty())];
            surviving_lines(remains, &image, lost, unplaced)
        }
    };
    let (title, nature, bytes_read) = (remains.title(), nature(&runs), head.len());
    let subject = match remains.is_zx80 {
        true => "a ZX80 program".to_owned(),
        false => format!("\"{title}\""),
    };
    Damage {
        recorded_at: remains.recorded_at(),
        description: format!(
            "{subject} {nature}, after {bytes_read} of its {size} bytes; {outcome}"
        ),
        title,
        size,
        bytes_read,
        salvage,
    }
}

/// A program whose first system variables are lost, if some bits hold lines of BASIC and end as one does.
pub(super) fn salvage_without_start(remains: &Remains, heard: &[Bit]) -> Option<Damage> {
    let runs: Vec<&[Bit]> = heard.split_inclusive(|bit| bit.ends_run).collect();
    ending(runs.last()?)?;
    let mut lines = Vec::new();
    add_lines_in(&runs, &mut lines, u16::MAX);
    let salvage = program_of(remains, &lines)?;
    let (title, at) = (remains.title(), Time(remains.recorded_at()));
    let subject = match title.trim() {
        "" => "the program".to_owned(),
        _ => format!("\"{title}\""),
    };
    let outcome = match &lines[..] {
        [(first, _), .., (last, _)] => {
            format!("{} lines, from {first} to {last}, survive", lines.len())
        }
        _ => format!("line {} survives", lines[0].0),
    };
    Some(Damage {
        recorded_at: at.0,
        description: format!(
            "{subject} at {at} has lost its start, which gives its size; {outcome}"
        ),
        title,
        size: heard.len() / 8,
        bytes_read: 0,
        salvage: Some(salvage),
    })
}

fn nature(runs: &[&[Bit]]) -> String {
    let broke = runs[0].last().map_or(0, |bit| bit.end());
    let Some(resumed) = runs.get(1).map(|run| run[0].time) else {
        // Bits lost earlier also leave a program short.
        let doubt = runs[0]
            .iter()
            .rev()
            .skip(STRAY_BITS)
            .rfind(|bit| bit.is_doubtful);
        let doubt = doubt.map(|bit| format!(" (and doubtful from {})", Time(bit.time)));
        return format!(
            "is cut short at {}{}",
            Time(broke),
            doubt.unwrap_or_default()
        );
    };
    let more = match runs.len() - 2 {
        0 => String::new(),
        1 => " (and one more later)".to_owned(),
        count => format!(" (and {count} more later)"),
    };
    format!(
        "has a dropout of {} ms at {}{more}",
        resumed.saturating_sub(broke).div_ceil(MILLISECOND),
        Time(broke)
    )
}

/// The bytes of a run that ends in the end marker, which shows where its bytes begin.
pub(super) fn ending(run: &[Bit]) -> Option<Vec<u8>> {
    (0..=STRAY_BITS.min(run.len())).find_map(|stray| {
        let end = run.len() - stray;
        Some(bytes(&run[end % 8..end])).filter(|bytes| bytes.last() == Some(&END_MARK))
    })
}

/// A new program of the lines that lie wholly before or after the lost bytes, or in the runs among them.
fn surviving_lines(
    remains: &Remains,
    image: &[u8],
    lost: Range<usize>,
    unplaced: &[&[Bit]],
) -> (Option<Program>, String) {
    let memory = Memory::of_image(image);
    let lines: Vec<Line> = memory
        .lines()
        .take_while(|line| header::offset(line.end()) <= lost.start)
        .collect();
    let is_complete = lines
        .last()
        .is_some_and(|line| line.end() == memory.word(sysvar::D_FILE));
    let resumes = (lost.end..header::offset(memory.word(sysvar::D_FILE)).min(image.len()))
        .find_map(|offset| {
            let mut later = memory.lines_from(Program::ADDRESS + offset as u16);
            let found: Vec<Line> = later
                .by_ref()
                .take_while(|line| line.body.ends_with(&[NEWLINE]))
                .collect();
            let is_chain = found
                .last()
                .is_some_and(|line| line.end() == memory.word(sysvar::D_FILE));
            is_chain.then_some(found)
        });
    let stored = |line: &Line| {
        (
            line.number,
            memory.between(line.address, line.end()).to_vec(),
        )
    };
    let next = resumes.as_ref().map(|later| later[0].number);
    let mut kept: Vec<StoredLine> = lines.iter().map(stored).collect();
    if !is_complete {
        add_lines_in(unplaced, &mut kept, next.unwrap_or(u16::MAX));
    }
    let between = match &kept[lines.len()..] {
        [] => None,
        [(only, _)] => Some(format!("line {only}")),
        [(first, _), .., (last, _)] => Some(format!(
            "{} from {first} to {last}",
            kept.len() - lines.len()
        )),
    };
    let outcome = match (lines.last(), next, between) {
        _ if is_complete => "every line survives, but not the screen and variables".to_owned(),
        (None, None, None) => return (None, "no whole line survives".to_owned()),
        (None, None, Some(between)) => format!("of its lines, what survives is {between}"),
        (last, next, between) => {
            let ends = [
                last.map(|it| format!("up to {}", it.number)),
                next.map(|it| format!("from {it} on")),
            ];
            let ends: Vec<String> = ends.into_iter().flatten().collect();
            let between = between.map(|between| format!(", and {between}"));
            format!(
                "the lines {} survive{}",
                ends.join(" and "),
                between.unwrap_or_default()
            )
        }
    };
    kept.extend(resumes.iter().flatten().map(stored));
    (program_of(remains, &kept), outcome)
}

fn program_of(remains: &Remains, lines: &[StoredLine]) -> Option<Program> {
    let area: Vec<u8> = lines.iter().flat_map(|(_, bytes)| bytes).copied().collect();
    remains.program(&image::build(&area, &[], false).filter(|_| !lines.is_empty())?)
}

/// Adds the lines in some runs whose place is not known, as far as their numbers keep in order.
fn add_lines_in(runs: &[&[Bit]], lines: &mut Vec<StoredLine>, below: u16) {
    for run in runs {
        // A dropout may have cut into the first and last bits.
        let run = &run[..run.len() - 1];
        let readings = (1..=8.min(run.len())).map(|skipped| longest_chain(&bytes(&run[skipped..])));
        let size =
            |chain: &Vec<StoredLine>| chain.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
        let chain = readings
            .max_by_key(|chain| (chain.len(), size(chain)))
            .unwrap_or_default();
        let last = lines.last().map(|&(number, _)| number);
        lines.extend(
            chain
                .into_iter()
                .filter(|&(number, _)| Some(number) > last && number < below),
        );
    }
}

/// The most lines that follow each other in some bytes, as BASIC's editor makes them.
fn longest_chain(bytes: &[u8]) -> Vec<StoredLine> {
    const HIGHEST_TYPED: u16 = 9999;
    /// A line that is found alone and is longer than this is more likely chance.
    const LONGEST_LONE_LINE: usize = 256;
    let line_at = |start: usize| {
        let (&[high, low, size_low, size_high], rest) = bytes.get(start..)?.split_first_chunk()?;
        let body = rest.get(..u16::from_le_bytes([size_low, size_high]).into())?;
        let number = u16::from_be_bytes([high, low]);
        let is_line = matches!(body, [first, .., NEWLINE] if keyword::is_statement(*first));
        (is_line && number <= HIGHEST_TYPED).then(|| (number, start..start + 4 + body.len()))
    };
    let (mut longest, mut start) = (Vec::new(), 0);
    while start < bytes.len() {
        let next =
            |(number, span): &(u16, Range<usize>)| line_at(span.end).filter(|it| it.0 > *number);
        let chain: Vec<_> = std::iter::successors(line_at(start), next).collect();
        let is_chance = matches!(&chain[..], [(_, span)] if span.len() > LONGEST_LONE_LINE);
        start = chain
            .last()
            .filter(|_| !is_chance)
            .map_or(start + 1, |(_, span)| span.end);
        if chain.len() > longest.len() && !is_chance {
            longest = chain;
        }
    }
    let stored = |(number, span): (u16, Range<usize>)| (number, bytes[span].to_vec());
    longest.into_iter().map(stored).collect()
}

//! Says what happened to a damaged program, and saves what it can.

use zeddy_basic::charset::{self, INVERSE, NEWLINE};
use zeddy_basic::image::{self, END_MARK};
use zeddy_basic::{Line, Memory, sysvar};

use super::bits::{Bit, bytes};
use super::framing::STRAY_BITS;
use crate::signal::{MILLISECOND, Time};
use crate::{Damage, Program, header};

/// `heard` runs from the start of the image, which announces `size` bytes, to where the signal ends.
pub(super) fn salvage(name: &[u8], heard: &[Bit], size: usize, recorded_at: u64) -> Damage {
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
    let patched = Program::new(name, &image)
        .ok()
        .filter(|program| header::flaw(program).is_none());
    let (salvage, outcome) = match patched {
        Some(program) => {
            let address = usize::from(Program::ADDRESS) + lost.start;
            (
                Some(program),
                format!(
                    "all survives but addresses {address} to {}",
                    address + lost.len().max(1) - 1
                ),
            )
        }
        None => surviving_lines(name, &image, lost),
    };
    let title = charset::to_text(&name.iter().map(|code| code & !INVERSE).collect::<Vec<_>>());
    let description = format!(
        "\"{title}\" {}, after {} of its {size} bytes; {outcome}",
        nature(&runs),
        head.len()
    );
    Damage {
        recorded_at,
        title,
        size,
        bytes_read: head.len(),
        description,
        salvage,
    }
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
fn ending(run: &[Bit]) -> Option<Vec<u8>> {
    (0..=STRAY_BITS.min(run.len())).find_map(|stray| {
        let end = run.len() - stray;
        Some(bytes(&run[end % 8..end])).filter(|bytes| bytes.last() == Some(&END_MARK))
    })
}

/// A new program of the lines that lie wholly before or after the lost bytes.
fn surviving_lines(
    name: &[u8],
    image: &[u8],
    lost: std::ops::Range<usize>,
) -> (Option<Program>, String) {
    let memory = Memory::of_image(image);
    let mut lines: Vec<Line> = memory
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
    let outcome = match (lines.last(), resumes.as_ref().map(|later| later[0].number)) {
        _ if is_complete => "every line survives, but not the screen and variables".to_owned(),
        (Some(last), Some(next)) => {
            format!("the lines up to {} and from {next} on survive", last.number)
        }
        (Some(last), None) => format!("the lines up to {} survive", last.number),
        (None, Some(next)) => format!("the lines from {next} on survive"),
        (None, None) => return (None, "no whole line survives".to_owned()),
    };
    lines.extend(resumes.into_iter().flatten());
    let area: Vec<u8> = lines
        .iter()
        .flat_map(|line| memory.between(line.address, line.end()))
        .copied()
        .collect();
    (
        image::build(&area, &[], false).and_then(|image| Program::new(name, &image).ok()),
        outcome,
    )
}

//! Builds a new ZX81 program of the lines and variables that survive, and notes what it lacks.

use std::collections::HashSet;
use std::ops::Range;

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::syntax::is_as_typed;
use zeddy_basic::{DisplayFile, Line, Memory, Variables, image, keyword, sysvar};

use super::bits::{BYTE, Bit};
use super::heard::Heard;
use super::outline::Landmark;
use super::patchy::{PartialImage, Patchy, State};
use super::rules::{Areas, line_head, rises};
use super::stray_variables::likeliest_row;
use crate::damage::Loss;

/// A REM or a variable with a hole is kept if this much of it is there, as it may be most of a game.
const WORTH_KEEPING: usize = 100;

/// `placed` is as much of the image as has a place, unless its start is lost.
pub(super) fn rebuilt(
    heard: &Heard,
    marks: &[Landmark],
    mut placed: Option<(Patchy, &Areas)>,
) -> PartialImage {
    let (lines, mut losses) = surviving_lines(heard, marks, placed.as_mut());
    let variables = surviving_variables(heard, marks, placed.as_ref());
    let areas = placed.map(|(_, areas)| areas);
    let is_full = areas.is_some_and(|it| it.screen.len() == DisplayFile::FULL_SIZE);
    let Some(image) = image::build(&lines.bytes, &variables.bytes, is_full) else {
        let lost = vec![Loss::Lines(None, None), Loss::Variables];
        return (image::build(&[], &[], false).unwrap_or_default(), lost);
    };
    losses.extend(lines.losses(sysvar::PROGRAM));
    losses.extend(variables.losses(Memory::of_image(&image).word(sysvar::VARS)));
    losses.push(Loss::Screen);
    losses.extend((!areas.is_some_and(|it| are_all(&variables, it))).then_some(Loss::Variables));
    (image, losses)
}

fn are_all(variables: &Patchy, areas: &Areas) -> bool {
    variables.bytes.len() + 1 == areas.variables.len()
}

fn is_worth_keeping(unit: &Patchy) -> bool {
    let there = unit.states.iter().filter(|&&it| it != State::Lost).count();
    there == unit.states.len() || there >= WORTH_KEEPING
}

/// Some bytes as they were heard.
fn as_heard(heard: &Heard, bits: Range<usize>) -> Patchy {
    let state = |bits: &[Bit]| {
        if bits.iter().any(|it| it.is_doubtful) {
            State::Doubtful
        } else {
            State::Clear
        }
    };
    Patchy {
        bytes: heard.bytes(bits.start).take(bits.len() / BYTE).collect(),
        states: heard.bits[bits].chunks(BYTE).map(state).collect(),
    }
}

fn surviving_lines(
    heard: &Heard,
    marks: &[Landmark],
    placed: Option<&mut (Patchy, &Areas)>,
) -> (Patchy, Vec<Loss>) {
    let (mut kept, mut losses) = (Patchy::default(), Vec::new());
    let (mut last, mut is_broken) = (None, false);
    for line in lines_and_breaks(heard, marks, placed) {
        match line {
            Some(line)
                if let Some((number, _)) = line_head(line.bytes.iter().copied())
                    && (!is_broken || rises(last, number)) =>
            {
                losses.extend(is_broken.then_some(Loss::Lines(last, Some(number))));
                kept.append(line);
                (last, is_broken) = (Some(number), false);
            }
            _ => is_broken = true,
        }
    }
    losses.extend(is_broken.then_some(Loss::Lines(last, None)));
    (kept, losses)
}

/// The lines in order, with `None` wherever something is missing.
fn lines_and_breaks(
    heard: &Heard,
    marks: &[Landmark],
    mut placed: Option<&mut (Patchy, &Areas)>,
) -> Vec<Option<Patchy>> {
    let mut lines = Vec::new();
    // Whether the image has given every line up to the next landmark that has a place.
    let mut are_taken = false;
    for (index, mark) in marks.iter().enumerate() {
        match (mark.place, &mut placed, mark.line) {
            (Some(place), Some((image, areas)), _) if place < areas.lines.end => {
                let later = marks[index + 1..].iter().find_map(|it| it.place);
                let end = later.unwrap_or(usize::MAX).min(areas.lines.end);
                let mut reached = place.max(areas.lines.start);
                for line in image.lines(reached..end) {
                    reached = line.end;
                    let line = image.part(line);
                    let is_rem = line.bytes[Line::HEADER_SIZE] == keyword::REM;
                    let is_kept =
                        (is_rem || line.first_hole().is_none()) && is_worth_keeping(&line);
                    lines.push(is_kept.then_some(line));
                }
                are_taken = reached == end;
                lines.extend((!are_taken).then_some(None));
            }
            (None, _, Some((_, size))) if !are_taken => {
                let line = as_heard(heard, mark.at..mark.at + size * BYTE);
                lines.push(Some(line).filter(|it| is_as_typed(&it.bytes[Line::HEADER_SIZE..])));
            }
            // The screen's NEWLINE comes after the last line.
            (None, _, None)
                if !are_taken && (index == 0 || heard.byte(mark.at) != Some(NEWLINE)) =>
            {
                lines.push(None)
            }
            _ => {}
        }
    }
    lines
}

fn surviving_variables(
    heard: &Heard,
    marks: &[Landmark],
    placed: Option<&(Patchy, &Areas)>,
) -> Patchy {
    let mut kept = Patchy::default();
    if let Some((image, areas)) = placed {
        let variables = image.variables(&areas.variables).into_iter();
        let variables = variables.map(|it| image.part(it)).filter(is_worth_keeping);
        variables.for_each(|it| kept.append(it));
        if are_all(&kept, areas) {
            return kept;
        }
    }
    let before_end = marks.iter().rfind(|it| it.at < heard.bits.len());
    let from = before_end.map_or(0, |it| it.at);
    let mut seen: HashSet<_> = Variables::new(0, &kept.bytes)
        .map(|it| it.identity())
        .collect();
    for run in heard.runs().filter(|run| run.end > from) {
        let row = as_heard(heard, likeliest_row(heard, run.start.max(from)..run.end));
        for variable in Variables::new(0, &row.bytes).filter(|it| seen.insert(it.identity())) {
            let start = usize::from(variable.address);
            kept.append(row.part(start..start + usize::from(variable.size)));
        }
    }
    kept
}

//! Makes a program that loads of what survives, and notes what it lacks.

use std::collections::HashSet;
use std::ops::Range;

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::image::{self, END_MARK};
use zeddy_basic::syntax::is_as_typed;
use zeddy_basic::{DisplayFile, Line, Memory, Variables, keyword, sysvar, zx80};

use super::bits::BYTE;
use super::heard::Heard;
use super::outline::Landmark;
use super::rules::{Areas, is_screen, line_head, rises};
use super::stray_variables::{data_size, identity, likeliest_row};
use crate::damage::Loss;
use crate::{header, signal};

/// What stands for a lost byte: a question mark, on both computers.
const FILLER: u8 = 0x0F;
const FULL_SCREEN: usize = 1 + DisplayFile::ROWS * (DisplayFile::COLUMNS + 1);
/// Where parts must be left out, a REM or a variable with a hole is kept if this much of it is there.
const WORTH_KEEPING: usize = 100;

/// An image, and what it lacks.
pub(super) type Survivors = (Vec<u8>, Vec<Loss>);

/// An image with holes in it.
pub(super) struct Patchy {
    bytes: Vec<u8>,
    is_lost: Vec<bool>,
}

/// A line or a variable, and which of its bytes are lost.
type Unit<'a> = (&'a [u8], &'a [bool]);

impl Patchy {
    pub(super) fn new(bits: &[Option<bool>]) -> Self {
        let known = |byte: &[Option<bool>]| {
            let bits: Vec<bool> = byte.iter().copied().collect::<Option<_>>()?;
            signal::bytes(&bits).next()
        };
        let bytes = bits.chunks(BYTE).map(known);
        let (bytes, is_lost) = bytes.map(|it| (it.unwrap_or(FILLER), it.is_none())).unzip();
        Self { bytes, is_lost }
    }

    /// The image, unless it has a hole.
    pub(super) fn whole(&self) -> Option<&[u8]> {
        self.first_hole().is_none().then_some(&self.bytes)
    }

    pub(super) fn first_hole(&self) -> Option<usize> {
        self.is_lost.iter().position(|&it| it)
    }

    fn has_hole(&self, bytes: Range<usize>) -> bool {
        let mut is_lost = self.is_lost.iter().take(bytes.end).skip(bytes.start);
        is_lost.any(|&it| it)
    }

    fn unit(&self, bytes: Range<usize>) -> Unit<'_> {
        (&self.bytes[bytes.clone()], &self.is_lost[bytes])
    }

    /// Puts in a lost byte whose value follows from where it is.
    fn restore(&mut self, place: usize, code: u8) {
        if std::mem::take(&mut self.is_lost[place]) {
            self.bytes[place] = code;
        }
    }

    /// The lines that fill some bytes, as far as their numbers and lengths are known.
    fn lines(&mut self, mut within: Range<usize>) -> Vec<Range<usize>> {
        let mut lines = Vec::new();
        while !self.has_hole(within.start..within.start + Line::HEADER_SIZE)
            && let Some((_, size)) = line_head(self.bytes[within.clone()].iter().copied())
            && let line = (within.start..within.start + size)
            && line.end <= within.end
        {
            self.restore(line.end - 1, NEWLINE);
            if self.bytes[line.end - 1] != NEWLINE {
                break;
            }
            within.start = line.end;
            lines.push(line);
        }
        lines
    }

    /// The same for the variables.
    fn variables(&self, area: &Range<usize>) -> Vec<Range<usize>> {
        let variables = Variables::new(0, &self.bytes[area.clone()]).map_while(|variable| {
            let start = area.start + usize::from(variable.address);
            let end = start + usize::from(variable.size);
            (!self.has_hole(start..end - data_size(&variable))).then_some(start..end)
        });
        variables.collect()
    }

    /// The image as it is, if its holes leave its shape alone.
    pub(super) fn in_place(&mut self, areas: &Areas, is_zx80: bool) -> Option<Survivors> {
        let (has_end, screen) = (!self.is_lost.last()?, &areas.screen);
        // A protected program's lines and variables need not fill their areas.
        let is_filled = |image: &Self, units: Vec<Range<usize>>, area: Range<usize>| {
            let stop = units.last().map_or(area.start, |it| it.end);
            stop == area.end || has_end && !image.has_hole(stop..stop + 2 * Line::HEADER_SIZE)
        };
        let lines = self.lines(areas.lines.clone());
        let variables = areas.variables.start..areas.size() - 1;
        let row = match screen.len() {
            FULL_SCREEN => Some(DisplayFile::COLUMNS + 1),
            size => (size == DisplayFile::ROWS + 1).then_some(1),
        };
        let row_ends = row.into_iter().flat_map(|row| screen.clone().step_by(row));
        row_ends.for_each(|place| self.restore(place, NEWLINE));
        let is_shaped = match areas.variables.is_empty() {
            true => has_end,
            false => {
                is_filled(self, lines, areas.lines.clone())
                    && is_filled(self, self.variables(&areas.variables), variables)
                    && (!self.has_hole(screen.clone())
                        || is_screen(self.bytes[screen.clone()].iter().copied()))
            }
        };
        if !is_shaped || self.has_hole(0..header::system_size(is_zx80)) {
            return None;
        }
        self.restore(areas.size() - 1, END_MARK);
        let holes = holes(&self.is_lost, header::load_address(is_zx80).into());
        Some((self.bytes.clone(), holes.collect()))
    }

    /// A ZX80's lines up to the first hole. They have no lengths, by which to find those after it.
    pub(super) fn first_zx80_lines(&self) -> Survivors {
        let memory = Memory::of_zx80_image(&self.bytes[..self.first_hole().unwrap_or(0)]);
        let last = memory.lines().last();
        let area = last.map(|it| memory.between(memory.program_start(), it.end()));
        let image = zx80::image::build(area.unwrap_or_default(), &[]);
        let lost = Loss::Lines(last.map(|it| it.number), None);
        (image.unwrap_or_default(), vec![lost, Loss::Variables])
    }
}

fn holes(is_lost: &[bool], mut address: usize) -> impl Iterator<Item = Loss> {
    is_lost.chunk_by(|a, b| a == b).filter_map(move |run| {
        let first = address as u16;
        address += run.len();
        run[0].then_some(Loss::Bytes(first, (address - 1) as u16))
    })
}

/// Lines or variables that are put one after another.
#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    is_lost: Vec<bool>,
}

impl Kept {
    fn push(&mut self, (bytes, is_lost): Unit) {
        self.bytes.extend(bytes);
        self.is_lost.extend(is_lost);
        self.is_lost.resize(self.bytes.len(), false);
    }
}

fn is_worth_keeping((_, is_lost): Unit) -> bool {
    let there = is_lost.iter().filter(|&&it| !it).count();
    there == is_lost.len() || there >= WORTH_KEEPING
}

/// A new ZX81 program of the lines and variables that survive. Without its start, it has no `placed`.
pub(super) fn rebuilt(
    heard: &Heard,
    marks: &[Landmark],
    mut placed: Option<(&mut Patchy, &Areas)>,
) -> Survivors {
    let (lines, mut losses) = surviving_lines(heard, marks, placed.as_mut());
    let (variables, are_all) = surviving_variables(heard, marks, placed.as_ref());
    let is_full = placed.is_some_and(|(_, areas)| areas.screen.len() == FULL_SCREEN);
    let Some(image) = image::build(&lines.bytes, &variables.bytes, is_full) else {
        let lost = vec![Loss::Lines(None, None), Loss::Variables];
        return (image::build(&[], &[], false).unwrap_or_default(), lost);
    };
    losses.extend(holes(&lines.is_lost, sysvar::PROGRAM.into()));
    let first_variable = Memory::of_image(&image).word(sysvar::VARS);
    losses.extend(holes(&variables.is_lost, first_variable.into()));
    losses.push(Loss::Screen);
    losses.extend((!are_all).then_some(Loss::Variables));
    (image, losses)
}

fn surviving_lines(
    heard: &Heard,
    marks: &[Landmark],
    mut placed: Option<&mut (&mut Patchy, &Areas)>,
) -> (Kept, Vec<Loss>) {
    let (mut kept, mut losses, mut last) = (Kept::default(), Vec::new(), None);
    let mut take = |line: Option<Unit>, is_broken: &mut bool| {
        let number = line.and_then(|(bytes, _)| Some(line_head(bytes.iter().copied())?.0));
        match line.zip(number) {
            Some((line, number)) if !*is_broken || rises(last, number) => {
                losses.extend(std::mem::take(is_broken).then_some(Loss::Lines(last, Some(number))));
                kept.push(line);
                last = Some(number);
            }
            _ => *is_broken = true,
        }
    };
    // Whether the lines up to the next place are taken, and whether any is missing since the last.
    let (mut are_taken, mut is_broken) = (false, placed.is_none());
    for (index, mark) in marks.iter().enumerate() {
        match (mark.place, &mut placed, mark.line) {
            (Some(place), Some((image, areas)), _) if place < areas.lines.end => {
                let later = marks[index + 1..].iter().find_map(|it| it.place);
                let within =
                    place.max(areas.lines.start)..later.unwrap_or(usize::MAX).min(areas.lines.end);
                let mut reached = within.start;
                for line in image.lines(within.clone()) {
                    reached = line.end;
                    let (bytes, is_lost) = image.unit(line);
                    let is_kept =
                        !is_lost.contains(&true) || bytes[Line::HEADER_SIZE] == keyword::REM;
                    take(
                        Some((bytes, is_lost)).filter(|&it| is_kept && is_worth_keeping(it)),
                        &mut is_broken,
                    );
                }
                are_taken = reached >= within.end;
                is_broken |= !are_taken;
            }
            (None, _, Some((_, size))) if !are_taken => {
                let bytes: Vec<u8> = heard.bytes(mark.at).take(size).collect();
                let is_sound = is_as_typed(&bytes[Line::HEADER_SIZE..]);
                take(is_sound.then_some((&bytes, &[])), &mut is_broken);
            }
            (None, _, None) if !are_taken => {
                is_broken |= heard.byte(mark.at) != Some(NEWLINE) || mark.at == 0;
            }
            _ => {}
        }
    }
    losses.extend(is_broken.then_some(Loss::Lines(last, None)));
    (kept, losses)
}

/// Also says whether they are all that the program had.
fn surviving_variables(
    heard: &Heard,
    marks: &[Landmark],
    placed: Option<&(&mut Patchy, &Areas)>,
) -> (Kept, bool) {
    let mut kept = Kept::default();
    let size = placed.map(|(_, areas)| areas.variables.len().saturating_sub(1));
    if let Some((image, areas)) = placed {
        let variables = image.variables(&areas.variables).into_iter();
        let units = variables.map(|it| image.unit(it));
        units
            .filter(|&it| is_worth_keeping(it))
            .for_each(|it| kept.push(it));
    }
    let is_in_lines_or_screen = |mark: &&Landmark| mark.at < heard.bits.len();
    let from = marks
        .iter()
        .rfind(is_in_lines_or_screen)
        .map_or(0, |it| it.at);
    let mut seen: HashSet<_> = Variables::new(0, &kept.bytes)
        .map(|it| identity(&it))
        .collect();
    for run in heard.runs().filter(|run| run.end > from) {
        if size == Some(kept.bytes.len()) {
            break;
        }
        let row = likeliest_row(heard, run.start.max(from)..run.end);
        for variable in Variables::new(0, &row).filter(|it| seen.insert(identity(it))) {
            kept.push((&row[variable.address.into()..][..variable.size.into()], &[]));
        }
    }
    let are_all = size == Some(kept.bytes.len());
    (kept, are_all)
}

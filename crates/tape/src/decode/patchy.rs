//! An image with holes in it.

use std::ops::Range;

use zeddy_basic::Basic;
use zeddy_basic::charset::NEWLINE;
use zeddy_basic::image::END_MARK;
use zeddy_basic::{DisplayFile, Line, Memory, Variables, zx80};

use super::bits::BYTE;
use super::rules::{Areas, is_screen, line_head};
use super::settle::Reading;
use super::stray_variables::{data_size, has_real_name};
use crate::damage::Loss;
use crate::{header, signal};

/// What stands for a lost byte: a question mark, on both computers.
const FILLER: u8 = 0x0F;

/// An image that loads, and what it lacks.
pub(super) type PartialImage = (Vec<u8>, Vec<Loss>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Clear,
    Doubtful,
    Lost,
}

/// Some bytes, and how well each is known.
#[derive(Default)]
pub(super) struct Patchy {
    pub(super) bytes: Vec<u8>,
    pub(super) states: Vec<State>,
}

impl Patchy {
    pub(super) fn of(reading: &Reading) -> Self {
        let byte = |bits: &[Option<bool>]| {
            let bits: Option<Vec<bool>> = bits.iter().copied().collect();
            let byte = bits.and_then(|bits| signal::bytes(&bits).next());
            byte.map_or((FILLER, State::Lost), |byte| (byte, State::Clear))
        };
        let (bytes, mut states): (_, Vec<State>) = reading.image.chunks(BYTE).map(byte).unzip();
        let mended = reading.mended.iter().map(|(_, place)| place);
        for place in reading.doubts.iter().map(|(_, place)| place).chain(mended) {
            if let state @ State::Clear = &mut states[place / BYTE] {
                *state = State::Doubtful;
            }
        }
        Self { bytes, states }
    }

    pub(super) fn part(&self, bytes: Range<usize>) -> Self {
        Self {
            bytes: self.bytes[bytes.clone()].to_vec(),
            states: self.states[bytes].to_vec(),
        }
    }

    pub(super) fn append(&mut self, other: Self) {
        self.bytes.extend(other.bytes);
        self.states.extend(other.states);
    }

    pub(super) fn first_hole(&self) -> Option<usize> {
        self.states.iter().position(|&it| it == State::Lost)
    }

    fn has_hole(&self, bytes: Range<usize>) -> bool {
        let mut states = self.states.iter().take(bytes.end).skip(bytes.start);
        states.any(|&it| it == State::Lost)
    }

    /// Its holes and doubts, if it is put at an address.
    pub(super) fn losses(&self, address: u16) -> impl Iterator<Item = Loss> {
        let mut next = usize::from(address);
        self.states.chunk_by(|a, b| a == b).filter_map(move |run| {
            let (first, last) = (next as u16, (next + run.len() - 1) as u16);
            next += run.len();
            match run[0] {
                State::Clear => None,
                State::Doubtful => Some(Loss::Doubt(first, last)),
                State::Lost => Some(Loss::Bytes(first, last)),
            }
        })
    }

    /// Gives a lost byte the value that follows from where it is.
    fn restore(&mut self, place: usize, code: u8) {
        if self.states[place] == State::Lost {
            self.bytes[place] = code;
        }
    }

    /// The lines that fill some bytes, as far as their numbers and lengths are known.
    pub(super) fn lines(&mut self, mut within: Range<usize>) -> Vec<Range<usize>> {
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
    pub(super) fn variables(&self, area: &Range<usize>) -> Vec<Range<usize>> {
        let variables = Variables::new(0, &self.bytes[area.clone()]).map_while(|variable| {
            let start = area.start + usize::from(variable.address);
            let end = start + usize::from(variable.size);
            let is_known = !self.has_hole(start..end - data_size(&variable));
            (is_known && has_real_name(&variable)).then_some(start..end)
        });
        variables.collect()
    }

    /// The image as it is, if its holes leave its shape alone.
    pub(super) fn in_place(&mut self, areas: &Areas, basic: Basic) -> Option<PartialImage> {
        let (last, screen) = (areas.size() - 1, areas.screen.clone());
        let row = match screen.len() {
            DisplayFile::FULL_SIZE => Some(DisplayFile::COLUMNS + 1),
            size => (size == DisplayFile::ROWS + 1).then_some(1),
        };
        let row_ends = row.into_iter().flat_map(|row| screen.clone().step_by(row));
        row_ends.for_each(|place| self.restore(place, NEWLINE));
        self.restore(last, END_MARK);
        let lines = self.lines(areas.lines.clone());
        let variables = self.variables(&areas.variables);
        // A protected program's lines and variables need not fill their areas.
        let is_filled = |units: &[Range<usize>], area: Range<usize>| {
            !self.has_hole(units.last().map_or(area.start, |it| it.end)..area.end)
        };
        let is_shaped = if areas.variables.is_empty() {
            !self.has_hole(last..last + 1)
        } else {
            is_filled(&lines, areas.lines.clone())
                && is_filled(&variables, areas.variables.start..last)
                && (!self.has_hole(screen.clone()) || is_screen(self.bytes[screen].iter().copied()))
        };
        let losses = self.losses(basic.image_start());
        (is_shaped && !self.has_hole(0..header::system_size(basic)))
            .then(|| (self.bytes.clone(), losses.collect()))
    }

    /// A ZX80's lines up to the first hole. They have no lengths, by which to find those after it.
    pub(super) fn first_zx80_lines(&self) -> PartialImage {
        let memory = Memory::of_zx80_image(&self.bytes[..self.first_hole().unwrap_or(0)]);
        let last = memory.lines().last();
        let area = last.map(|it| memory.between(memory.program_start(), it.end()));
        let image = zx80::image::build(area.unwrap_or_default(), &[]);
        let lost = Loss::Lines(last.map(|it| it.number), None);
        (image.unwrap_or_default(), vec![lost, Loss::Variables])
    }
}

//! Finds the runs of like frames in an MP3 or AAC file, which has no header to describe it all.

use std::io;

use super::piece::{self, MOST_AT_ONCE, Piece};
use crate::Error;
use crate::input::Input;

/// Any bytes may look like a frame or two.
const SHORTEST_RUN: u64 = 3;
/// More stray bytes than this are not just part of a frame, or padding.
const LONGEST_FRAME: u64 = 8192;
/// Enough for the header of any frame or tag.
const HEADER_SIZE: u64 = 32;
const WINDOW_SIZE: u64 = 1 << 16;

struct Frame {
    size: u64,
    samples: u64,
    /// The bits that give its codec, its sample rate and its channels.
    kind: [u8; 3],
}

impl Frame {
    fn of(header: &[u8]) -> Option<Self> {
        match *header {
            [0xFF, id @ (0xF0 | 0xF1 | 0xF8 | 0xF9), a, b, c, d, ..] => Some(Self {
                size: u64::from(u32::from_be_bytes([0, b, c, d]) >> 5 & 0x1FFF),
                samples: 1024,
                kind: [id & 0xFE, a & 0xFD, b & 0xC0],
            })
            .filter(|frame| frame.size > 7),
            [
                0xFF,
                id @ (0xE2 | 0xE3 | 0xF2 | 0xF3 | 0xFA | 0xFB),
                a,
                b,
                ..,
            ] => Self::mp3(id, a, b),
            _ => None,
        }
    }

    fn mp3(id: u8, rates: u8, mode: u8) -> Option<Self> {
        #[rustfmt::skip]
        const KILOBITS: [[u64; 14]; 2] = [
            [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
            [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
        ];
        // MPEG-1, 2 and 2.5.
        let (kilobits, samples, halvings) = match id >> 3 & 3 {
            3 => (KILOBITS[0], 1152, 0),
            2 => (KILOBITS[1], 576, 1),
            _ => (KILOBITS[1], 576, 2),
        };
        let kilobits = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)?;
        let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
        let (padding, is_mono) = (u64::from(rates >> 1 & 1), mode >> 6 == 3);
        Some(Self {
            size: samples * kilobits * 1000 / 8 / rate + padding,
            samples,
            kind: [id & 0xFE, rates & 0x0C, is_mono.into()],
        })
    }
}

/// The size of the ID3 or APE tag that begins with some bytes.
fn tag_size(header: &[u8]) -> Option<u64> {
    const ID3_HEADER_SIZE: u64 = 10;
    const IS_APE_HEADER: u8 = 0x20;
    match *header {
        [b'I', b'D', b'3', 2..=4, 0, flags, a, b, c, d, ..]
            if flags & 0x0F == 0 && (a | b | c | d) < 0x80 =>
        {
            let digits = [a, b, c, d].into_iter();
            Some(ID3_HEADER_SIZE + digits.fold(0, |size, it| size << 7 | u64::from(it)))
        }
        [b'T', b'A', b'G', ..] => Some(128),
        _ => match *header.strip_prefix(b"APETAGEX")?.get(4..16)? {
            [a, b, c, d, .., flags] if flags & IS_APE_HEADER != 0 => {
                Some(HEADER_SIZE + u64::from(u32::from_le_bytes([a, b, c, d])))
            }
            _ => Some(HEADER_SIZE),
        },
    }
}

/// Keeps the bytes near the last that were asked for.
struct Window<'a, 'b> {
    input: &'a mut Input<'b>,
    start: u64,
    bytes: Vec<u8>,
}

impl<'a, 'b> Window<'a, 'b> {
    fn new(input: &'a mut Input<'b>) -> Self {
        Self {
            input,
            start: 0,
            bytes: Vec::new(),
        }
    }

    fn at(&mut self, offset: u64) -> io::Result<&[u8]> {
        let end = (offset + HEADER_SIZE).min(self.input.size);
        if offset < self.start || end > self.start + self.bytes.len() as u64 {
            // A run that comes to nothing is searched again from its second byte.
            self.start = offset.saturating_sub(SHORTEST_RUN * LONGEST_FRAME);
            self.bytes = self.input.bytes(self.start, WINDOW_SIZE)?;
        }
        let wanted = (offset - self.start) as usize;
        Ok(self.bytes.get(wanted..).unwrap_or_default())
    }

    fn end_of_tag(&mut self, start: u64) -> io::Result<Option<u64>> {
        let end = tag_size(self.at(start)?).map(|size| start + size);
        Ok(end.filter(|&end| end <= self.input.size))
    }

    fn run(&mut self, start: u64) -> io::Result<Option<Piece>> {
        let (mut end, mut count, mut samples, mut kind) = (start, 0, 0, None);
        while let Some(frame) = Frame::of(self.at(end)?)
            && *kind.get_or_insert(frame.kind) == frame.kind
            && end + frame.size <= self.input.size
        {
            (end, count, samples) = (end + frame.size, count + 1, samples + frame.samples);
        }
        Ok((count >= SHORTEST_RUN).then_some(Piece {
            samples: Some(samples),
            ..Piece::new(start..end)
        }))
    }
}

/// Where the tags end that a file begins with.
pub(super) fn end_of_tags(input: &mut Input) -> io::Result<u64> {
    let (mut window, mut offset) = (Window::new(input), 0);
    while let Some(end) = window.end_of_tag(offset)? {
        offset = end;
    }
    Ok(offset)
}

/// What has come since the last run.
#[derive(Default)]
struct Gap {
    has_tag: bool,
    /// Its bytes that are in no tag: where they begin, their number, and how many are not zero.
    start: Option<u64>,
    size: u64,
    filled: u64,
}

pub(super) fn runs(input: &mut Input) -> Result<Vec<Piece>, Error> {
    let size = input.size;
    let (mut window, mut offset) = (Window::new(input), 0);
    let (mut runs, mut gap) = (Vec::new(), Gap::default());
    while offset < size && gap.size <= MOST_AT_ONCE {
        if let Some(mut run) = window.run(offset)? {
            let is_torn = gap.size > 0 && !gap.has_tag && !runs.is_empty();
            run.follows_damage = is_torn || gap.filled > LONGEST_FRAME;
            (offset, gap) = (run.bytes.end, Gap::default());
            piece::add(&mut runs, run)?;
        } else if let Some(end) = window.end_of_tag(offset)? {
            (offset, gap.has_tag) = (end, true);
        } else {
            gap.filled += u64::from(window.at(offset)?.first() != Some(&0));
            gap.start.get_or_insert(offset);
            (offset, gap.size) = (offset + 1, gap.size + 1);
        }
    }
    // symphonia may yet make something of the rest, or else it says why not.
    if runs.is_empty() {
        runs.push(Piece::new(0..size));
    } else if let Some(start) = gap.start
        && (gap.filled > LONGEST_FRAME || offset < size)
    {
        runs.push(Piece::new(start..size));
    }
    Ok(runs)
}

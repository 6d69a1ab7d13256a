//! The samples in any kind of audio file, a block at a time and all in one shape.

use std::ops::ControlFlow;

use super::cutting;
use super::piece::Piece;
use super::reader::PieceReader;
use super::reshape::Reshaper;
use super::shape::Shape;
use crate::allowance::Allowance;
use crate::format::MB;
use crate::input::Input;
use crate::{Error, Format, SECOND, Time};

const REPORT_EVERY: u64 = MB / 4;
/// The silence that stands for a stretch of unknown length.
const UNKNOWN_LOSS: u64 = SECOND / 20;

pub(super) struct Stream<'a, 'b> {
    input: &'a mut Input<'b>,
    named: Format,
    pieces: Vec<Piece>,
    progress: &'a dyn Fn(u64, u64),
    /// The highest rate and the most channels that any piece has.
    pub(super) shape: Shape,
    /// What the first piece turned out to be.
    pub(super) format: Format,
}

/// What playing a file has shown about it.
#[derive(Default)]
pub(super) struct Report {
    pub(super) note: Option<String>,
    pub(super) warnings: Vec<String>,
    /// Why each piece that was not read to its end was not.
    pub(super) failures: Vec<String>,
}

/// Passes samples on, and keeps count of them.
struct Output<H> {
    hear: H,
    shape: Shape,
    given: u64,
    /// How many times samples were lost, and when that first was.
    losses: Option<(usize, Time)>,
}

impl<'a, 'b> Stream<'a, 'b> {
    pub(super) fn open(
        named: Format,
        input: &'a mut Input<'b>,
        progress: &'a dyn Fn(u64, u64),
        allowance: &mut Allowance,
    ) -> Result<Self, Error> {
        // This comes before the search for pieces, which reads the whole file. An Ogg has no length
        // in its header, and symphonia's search for one can overflow if the file has several pieces.
        let whole = Piece::new(0..input.size);
        if named != Format::Ogg
            && let Ok(Some(reader)) = PieceReader::open(named, input, &whole)
        {
            allowance.expect_sound(reader.length.unwrap_or(0), reader.shape.channels)?;
        }
        let pieces = cutting::find(named, input)?;
        let (mut found, mut failure, mut length) = (None, None, 0u64);
        for piece in &pieces {
            match PieceReader::open(named, input, piece) {
                Ok(Some(reader)) => {
                    let (_, shape) = found.get_or_insert((reader.packets.format, reader.shape));
                    *shape = shape.widened_for(reader.shape);
                    length = length.saturating_add(reader.length.unwrap_or(0));
                }
                Ok(None) => {}
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        let (format, shape) = found
            .ok_or_else(|| failure.unwrap_or(Error::invalid("the recording has no samples")))?;
        allowance.expect_sound(length, shape.channels)?;
        Ok(Self {
            input,
            named,
            pieces,
            progress,
            shape,
            format,
        })
    }

    /// Gives each block of samples, from -1 to 1, until the end or a break.
    pub(super) fn play(&mut self, hear: impl FnMut(&[Vec<f32>]) -> ControlFlow<()>) -> Report {
        let mut report = Report::default();
        let mut output = Output {
            hear,
            shape: self.shape,
            given: 0,
            losses: None,
        };
        for index in 0..self.pieces.len() {
            let flow = self.play_piece(index, &mut output, &mut report);
            let flow = flow.unwrap_or_else(|error| {
                let now = output.now();
                if index + 1 == self.pieces.len() {
                    let failure = format!("the file cannot be read past {now}: {error}");
                    report.failures.push(failure);
                    return ControlFlow::Break(());
                }
                let failure = format!("a part of the file is left out at {now}: {error}");
                report.failures.push(failure);
                output.be_silent(UNKNOWN_LOSS)
            });
            if flow.is_break() {
                break;
            }
        }
        report.warnings.extend(output.losses.map(|(count, at)| {
            let more = match count {
                1 => String::new(),
                _ => format!(" and in {} more places", count - 1),
            };
            format!("the file is damaged at {at}{more}, and is read as silence there")
        }));
        report
    }

    fn play_piece(
        &mut self,
        index: usize,
        output: &mut Output<impl FnMut(&[Vec<f32>]) -> ControlFlow<()>>,
        report: &mut Report,
    ) -> Result<ControlFlow<()>, Error> {
        let (piece, size) = (&self.pieces[index], self.input.size);
        if piece.follows_damage && output.lose(1, UNKNOWN_LOSS).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        let Some(mut reader) = PieceReader::open(self.named, self.input, piece)? else {
            return Ok(ControlFlow::Continue(()));
        };
        if reader.was_too_short {
            let note = "its header gives too short a length, and the rest is read too";
            report.note = Some(note.to_owned());
        }
        if let tracks @ 2.. = reader.packets.sound_tracks() {
            report.warnings.push(format!(
                "it has {tracks} tracks of sound, and only one is read; save each of the others as a file of its own"
            ));
        }
        let mut reshaper = Reshaper::new(reader.shape, self.shape);
        let (mut reported, mut has_block) = (piece.bytes.start, Ok(true));
        loop {
            let (count, samples) = std::mem::take(&mut reader.packets.losses);
            let flow = output.lose(count, reader.shape.time_of(samples));
            if flow.is_break() || !has_block? {
                return Ok(flow);
            } else if output.give(reshaper.apply(&reader.block)).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            let position = reader.meter.position();
            if position.abs_diff(reported) >= REPORT_EVERY {
                reported = position;
                (self.progress)(position.min(size), size);
            }
            has_block = reader.advance();
        }
    }
}

impl<H: FnMut(&[Vec<f32>]) -> ControlFlow<()>> Output<H> {
    fn now(&self) -> Time {
        Time(self.shape.time_of(self.given))
    }

    fn give(&mut self, block: &[Vec<f32>]) -> ControlFlow<()> {
        self.given += block[0].len() as u64;
        (self.hear)(block)
    }

    /// Lost samples become a dropout. Left out, they could make two bits look like one.
    fn lose(&mut self, places: usize, duration: u64) -> ControlFlow<()> {
        if places > 0 {
            let now = self.now();
            self.losses.get_or_insert((0, now)).0 += places;
        }
        self.be_silent(duration)
    }

    fn be_silent(&mut self, duration: u64) -> ControlFlow<()> {
        const MOST_IN_A_BLOCK: u64 = 4096;
        let mut owed = duration
            .saturating_mul(self.shape.rate.into())
            .div_ceil(SECOND);
        while owed > 0 {
            let count = owed.min(MOST_IN_A_BLOCK);
            owed -= count;
            self.give(&vec![vec![0.0; count as usize]; self.shape.channels])?;
        }
        ControlFlow::Continue(())
    }
}

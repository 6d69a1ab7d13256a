//! Hears again the stretches that did not read perfectly: once with their clicks cut down, and
//! once with a keener gate. Compressed sound is also heard by its steps in level, either way up.

use std::ops::{ControlFlow, Range};

use super::carrier::Band;
use super::gate::Setting;
use super::recording::{Reading, Recording};
use super::shape::Shape;
use super::survey::Survey;
use crate::{SECOND, decode};

/// A stretch begins this long before its program, so that the gate has learnt the hiss.
const RUN_UP: u64 = SECOND / 8;

const WAYS: [(Band, Setting); 4] = [
    (Band::Carrier, Setting::USUAL),
    (Band::Carrier, Setting::KEEN),
    (Band::Steps, Setting::FIRM),
    (Band::InvertedSteps, Setting::FIRM),
];

pub(super) struct Retry<'a> {
    shape: Shape,
    surveys: &'a [Survey],
    /// The ranges of samples that are still to be heard, the last first.
    stretches: Vec<Range<u64>>,
    sample: u64,
    /// The one without clicks, the keen one, and any by steps.
    hearings: Vec<Recording>,
    /// What they have read by the carrier, and by steps.
    readings: [Vec<Reading>; 2],
}

impl<'a> Retry<'a> {
    /// A retry, unless the best readings so far leave nothing to improve.
    pub(super) fn new(best: &[Reading], shape: Shape, surveys: &'a [Survey]) -> Option<Self> {
        let finds = best.iter().map(|(find, _)| find);
        let starts = finds
            .filter(|find| find.is_program())
            .map(|find| find.span.start.saturating_sub(RUN_UP));
        let cuts: Vec<u64> = [0]
            .into_iter()
            .chain(starts)
            .chain([crate::signal::MAX_LENGTH])
            .collect();
        let has_fault = |stretch: &Range<u64>| {
            let mut near = decode::during(best, stretch, |(find, _)| find).iter();
            best.is_empty()
                || near.any(|(find, _)| !find.is_flawless() && stretch.contains(&find.span.start))
        };
        let stretches = cuts
            .array_windows()
            .rev()
            .map(|&[start, end]| start..end)
            .filter(has_fault);
        let stretches: Vec<_> = stretches
            .map(|stretch| shape.sample_at(stretch.start)..shape.sample_at(stretch.end))
            .collect();
        (!stretches.is_empty()).then_some(Self {
            shape,
            surveys,
            stretches,
            sample: 0,
            hearings: Vec::new(),
            readings: Default::default(),
        })
    }

    pub(super) fn hear(&mut self, block: &[Vec<f32>]) -> ControlFlow<()> {
        let (start, end) = (self.sample, self.sample + block[0].len() as u64);
        self.sample = end;
        while let Some(stretch) = self
            .stretches
            .last()
            .filter(|stretch| stretch.start < end)
            .cloned()
        {
            let first = stretch.start.max(start);
            let within = (first - start) as usize..(stretch.end.min(end) - start) as usize;
            let parts: Vec<&[f32]> = block
                .iter()
                .map(|samples| &samples[within.clone()])
                .collect();
            self.hear_part(first, &parts);
            if stretch.end > end {
                break;
            }
            self.end_stretch();
        }
        if self.stretches.is_empty() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn hear_part(&mut self, first: u64, parts: &[&[f32]]) {
        if self.hearings.is_empty() {
            let is_compressed = self.shape.bits.is_none() && self.shape.channels <= 2;
            let ways = WAYS
                .into_iter()
                .filter(|&(band, _)| band == Band::Carrier || is_compressed);
            self.hearings.extend(
                ways.map(|(band, setting)| {
                    Recording::from_sample(first, self.shape, band, setting)
                }),
            );
        }
        let declicked = self
            .surveys
            .iter()
            .zip(parts)
            .map(|(survey, part)| survey.without_clicks(first as usize, part));
        self.hearings[0].hear(&declicked.collect::<Vec<_>>());
        self.hearings[1..].iter_mut().for_each(|it| it.hear(parts));
    }

    fn end_stretch(&mut self) {
        self.stretches.pop();
        for (hearing, (band, _)) in self.hearings.drain(..).zip(WAYS) {
            // These hearings find stray bits in any noise, so only programs are taken from them.
            let programs = hearing
                .into_readings()
                .into_iter()
                .filter(|(find, _)| find.is_program());
            self.readings[usize::from(band != Band::Carrier)].extend(programs);
        }
    }

    /// The programs read by the carrier, and those read by steps.
    pub(super) fn into_readings(mut self) -> [Vec<Reading>; 2] {
        self.end_stretch();
        self.readings
    }
}

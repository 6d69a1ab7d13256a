//! Hears again the stretches that did not read perfectly: once with their clicks cut down, and
//! once with a keener gate.

use std::ops::{ControlFlow, Range};

use super::Shape;
use super::gate::Setting;
use super::recording::{Reading, Recording};
use super::survey::Survey;
use crate::SECOND;

/// A stretch begins this long before its program, so that the gate has learnt the hiss.
const RUN_UP: u64 = SECOND / 8;

pub(super) struct Retry<'a> {
    shape: Shape,
    surveys: &'a [Survey],
    /// The ranges of samples that are still to be heard, the last first.
    stretches: Vec<Range<u64>>,
    sample: u64,
    hearings: Option<[Recording; 2]>,
    readings: Vec<Reading>,
}

impl<'a> Retry<'a> {
    /// A retry, unless the best readings so far leave nothing to improve.
    pub(super) fn new(best: &[Reading], shape: Shape, surveys: &'a [Survey]) -> Option<Self> {
        let finds = || best.iter().map(|(find, _)| find);
        let starts = finds()
            .filter(|find| find.is_program())
            .map(|find| find.span.start.saturating_sub(RUN_UP));
        let cuts: Vec<u64> = [0]
            .into_iter()
            .chain(starts)
            .chain([crate::signal::MAX_LENGTH])
            .collect();
        let has_fault = |stretch: &Range<u64>| {
            best.is_empty()
                || finds().any(|find| !find.is_flawless() && stretch.contains(&find.span.start))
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
            hearings: None,
            readings: Vec::new(),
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
        let begin = || {
            [Setting::USUAL, Setting::KEEN]
                .map(|setting| Recording::from_sample(first, self.shape, setting))
        };
        let [usual, keen] = self.hearings.get_or_insert_with(begin);
        let declicked = self
            .surveys
            .iter()
            .zip(parts)
            .map(|(survey, part)| survey.without_clicks(first as usize, part));
        usual.hear(&declicked.collect::<Vec<_>>());
        keen.hear(parts);
    }

    fn end_stretch(&mut self) {
        self.stretches.pop();
        self.readings.extend(
            self.hearings
                .take()
                .into_iter()
                .flatten()
                .flat_map(Recording::into_readings),
        );
    }

    pub(super) fn into_readings(mut self) -> Vec<Reading> {
        self.end_stretch();
        self.readings
    }
}

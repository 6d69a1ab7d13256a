//! Hears again the stretches that did not read perfectly: once with their clicks cut down, and
//! once with a keener gate. Compressed sound is also heard by its steps in level, either way up.

use std::ops::{ControlFlow, Range};

use super::carrier::Band;
use super::gate::Setting;
use super::recording::Recording;
use super::shape::Shape;
use super::survey::Survey;
use crate::decode::{Find, during};
use crate::signal::{MAX_LENGTH, SECOND};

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
    finds: [Vec<Find>; 2],
}

impl<'a> Retry<'a> {
    /// A retry, unless the best readings so far leave nothing to improve.
    pub(super) fn new(best: &[Find], shape: Shape, surveys: &'a [Survey]) -> Option<Self> {
        let programs = best.iter().filter(|find| find.is_program());
        let mut cuts = vec![0];
        cuts.extend(programs.map(|find| find.span.start.saturating_sub(RUN_UP)));
        cuts.push(MAX_LENGTH);
        let mut stretches = Vec::new();
        for &[start, end] in cuts.array_windows().rev() {
            let has_fault = |it: &Find| !it.is_flawless() && (start..end).contains(&it.span.start);
            if best.is_empty() || during(best, &(start..end)).iter().any(has_fault) {
                stretches.push(shape.sample_at(start)..shape.sample_at(end));
            }
        }
        (!stretches.is_empty()).then_some(Self {
            shape,
            surveys,
            stretches,
            sample: 0,
            hearings: Vec::new(),
            finds: Default::default(),
        })
    }

    pub(super) fn hear(&mut self, block: &[Vec<f32>]) -> ControlFlow<()> {
        let (start, end) = (self.sample, self.sample + block[0].len() as u64);
        self.sample = end;
        while let Some(stretch) = self.stretches.last().cloned()
            && stretch.start < end
        {
            let first = stretch.start.max(start);
            let within = (first - start) as usize..(stretch.end.min(end) - start) as usize;
            let parts: Vec<&[f32]> = block.iter().map(|it| &it[within.clone()]).collect();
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
            for (band, setting) in WAYS {
                if band == Band::Carrier || is_compressed {
                    let hearing = Recording::from_sample(first, self.shape, band, setting);
                    self.hearings.push(hearing);
                }
            }
        }
        let channels = self.surveys.iter().zip(parts);
        let declicked = channels.map(|(survey, part)| survey.without_clicks(first as usize, part));
        self.hearings[0].hear(&declicked.collect::<Vec<_>>());
        self.hearings[1..].iter_mut().for_each(|it| it.hear(parts));
    }

    fn end_stretch(&mut self) {
        self.stretches.pop();
        for (hearing, (band, _)) in self.hearings.drain(..).zip(WAYS) {
            // These hearings find stray bits in any noise, so only programs are taken from them.
            let programs = hearing.into_finds().into_iter().filter(Find::is_program);
            self.finds[usize::from(band != Band::Carrier)].extend(programs);
        }
    }

    /// The programs read by the carrier, and those read by steps.
    pub(super) fn into_finds(mut self) -> [Vec<Find>; 2] {
        self.end_stretch();
        self.finds
    }
}

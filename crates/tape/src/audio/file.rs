//! Reads an audio file in up to three passes: for its programs, for a better reading of any that
//! have faults, and for the other signals on it. A clean tape of programs takes only the first.

use std::ops::ControlFlow;

use super::carrier::Band;
use super::gate::Setting;
use super::recording::{self, NOTHING_HEARD, Reading, Recording};
use super::retry::Retry;
use super::shape::Shape;
use super::slicer::{self, Slicer};
use super::stream::Stream;
use super::survey::Survey;
use crate::allowance::Allowance;
use crate::decode::{self, SecondPass};
use crate::input::Input;
use crate::{Error, Format, Tape, Time};

struct AudioFile<'a, 'b> {
    stream: Stream<'a, 'b>,
    shape: Shape,
}

pub(crate) fn read(
    format: Format,
    input: &mut Input,
    progress: &dyn Fn(u64, u64),
    allowance: &mut Allowance,
) -> Result<Tape, Error> {
    let mut stream = Stream::open(format, input, progress, allowance)?;
    let shape = stream.shape;
    let longest = allowance.sound_left(shape.channels);
    let mut recording = Recording::from_sample(0, shape, Band::Carrier, Setting::USUAL);
    let mut surveys = vec![Survey::new(shape.rate); shape.channels];
    let report = stream.play(|block| {
        recording.hear(block);
        surveys
            .iter_mut()
            .zip(block)
            .for_each(|(survey, samples)| survey.hear(samples));
        if recording.length() > longest {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    allowance.hear_sound(recording.length(), shape.channels)?;
    let end = Time(recording.length());

    let mut file = AudioFile { stream, shape };
    let readings = file.improve(recording::best(recording.into_readings()), &surveys);
    let mut tape = file.with_other_signals(readings, &surveys, allowance)?;
    tape.format = Some(file.stream.format);
    tape.notes.push(format!("{shape}, {end} long"));
    tape.notes.extend(report.note);
    let failure = report.failures.first().cloned();
    tape.warnings.extend(report.warnings);
    tape.warnings.extend(report.failures);
    tape.unless_blank(&failure.unwrap_or(format!("{NOTHING_HEARD}, which is {end} long")))
}

impl AudioFile<'_, '_> {
    fn improve(&mut self, first: Vec<Reading>, surveys: &[Survey]) -> Vec<Reading> {
        let Some(mut retry) = Retry::new(&first, self.shape, surveys) else {
            return first;
        };
        self.stream.play(|block| retry.hear(block));
        let [again, mut by_steps] = retry.into_readings();
        let mut best = recording::best(first.iter().cloned().chain(again).collect());
        for (find, _) in &mut best {
            decode::during(&first, &find.span, |(find, _)| find)
                .iter()
                .for_each(|(earlier, _)| find.keep_doubts_of(earlier));
        }
        // The steps are measured independently of the carrier, so a clear reading of them does settle its doubts.
        by_steps.retain(|(find, _)| {
            let mut near = decode::during(&best, &find.span, |(find, _)| find).iter();
            !near.any(|(other, _)| find.contradicts(other))
        });
        best.extend(by_steps);
        recording::best(best)
    }

    fn with_other_signals(
        &mut self,
        readings: Vec<Reading>,
        surveys: &[Survey],
        allowance: &mut Allowance,
    ) -> Result<Tape, Error> {
        let channel = readings
            .first()
            .map_or_else(|| loudest(surveys), |&(_, channel)| channel);
        let finds = readings.into_iter().map(|(find, _)| find).collect();
        let room = slicer::MAX_PULSES.min(allowance.pulses_to_keep().saturating_sub(1));
        let mut second_pass = SecondPass::of_recording(finds, room);
        if let Some(mut slicer) = Slicer::new(&surveys[channel], &mut second_pass, self.shape) {
            self.stream.play(|block| slicer.hear(&block[channel]));
            slicer.finish();
        }
        allowance.keep_pulses(second_pass.pulses_kept())?;
        Ok(second_pass.into_tape())
    }
}

fn loudest(surveys: &[Survey]) -> usize {
    let loudness = |channel: usize| surveys[channel].loudness();
    (0..surveys.len())
        .max_by(|&a, &b| loudness(a).total_cmp(&loudness(b)))
        .unwrap_or(0)
}

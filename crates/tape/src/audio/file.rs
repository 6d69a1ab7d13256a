//! Reads an audio file in up to three passes: for its programs, for a better reading of any that
//! have faults, and for the other signals on it. A clean tape of programs takes only the first.

use std::ops::ControlFlow;

use super::gate::Setting;
use super::recording::{self, Reading, Recording};
use super::retry::Retry;
use super::slicer::{self, Slicer};
use super::survey::Survey;
use super::{NOTHING_HEARD, Opener, Samples, Shape};
use crate::decode::{self, Find};
use crate::signal::{self, MAX_LENGTH, Pulses};
use crate::source::Source;
use crate::{Error, Tape, Time};

struct AudioFile<'a> {
    source: &'a mut dyn Source,
    opener: Opener,
    shape: Shape,
    surveys: Vec<Survey>,
}

pub(crate) fn read(source: &mut dyn Source, opener: Opener) -> Result<Tape, Error> {
    let mut samples = opener(source.reader()?)?;
    let shape = samples.shape();
    let mut recording = Recording::from_sample(0, shape, Setting::USUAL);
    let mut surveys = vec![Survey::new(shape.rate); shape.channels];
    let outcome = stream(&mut *samples, |block| {
        recording.hear(block);
        surveys
            .iter_mut()
            .zip(block)
            .for_each(|(survey, samples)| survey.hear(samples));
        if recording.length() > MAX_LENGTH {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    drop(samples);
    signal::check_length(recording.length())?;
    let end = Time(recording.length());

    let mut file = AudioFile {
        source,
        opener,
        shape,
        surveys,
    };
    let readings = file.improve(recording::best(recording.into_readings()))?;
    let channel = readings
        .first()
        .map_or_else(|| file.loudest_channel(), |&(_, channel)| channel);
    let finds: Vec<Find> = readings.into_iter().map(|(find, _)| find).collect();
    let signal = file.other_signals(&finds, channel)?;

    let mut tape = decode::lay_out(finds, signal.durations(), true)?;
    if signal.durations().len() >= slicer::MAX_PULSES {
        tape.warnings.push(format!(
            "after {}, signals that are not programs are left out",
            Time(signal.length())
        ));
    }
    let failure = outcome
        .err()
        .map(|error| format!("the file cannot be read past {end}: {error}"));
    tape.notes.push(format!("{shape}, {end} long"));
    tape.warnings.extend(failure.clone());
    tape.unless_blank(&failure.unwrap_or(format!("{NOTHING_HEARD}, which is {end} long")))
}

// A failure in the stream of a later pass is the one that ended the first, which reports it.
impl AudioFile<'_> {
    fn improve(&mut self, first: Vec<Reading>) -> Result<Vec<Reading>, Error> {
        let Some(mut retry) = Retry::new(&first, self.shape, &self.surveys) else {
            return Ok(first);
        };
        let _ = stream(&mut *(self.opener)(self.source.reader()?)?, |block| {
            retry.hear(block)
        });
        // A keen gate makes scraps of anything, so only programs are taken from it.
        let again = retry
            .into_readings()
            .into_iter()
            .filter(|(find, _)| find.is_program());
        let mut best = recording::best(first.iter().cloned().chain(again).collect());
        for (find, _) in &mut best {
            first
                .iter()
                .for_each(|(earlier, _)| find.keep_doubts_of(earlier));
        }
        Ok(best)
    }

    fn other_signals(&mut self, finds: &[Find], channel: usize) -> Result<Pulses, Error> {
        let Some(mut slicer) = Slicer::new(&self.surveys[channel], finds, self.shape) else {
            return Ok(Pulses::default());
        };
        let _ = stream(&mut *(self.opener)(self.source.reader()?)?, |block| {
            slicer.hear(&block[channel])
        });
        Ok(slicer.into_pulses())
    }

    fn loudest_channel(&self) -> usize {
        let loudness = |channel: usize| self.surveys[channel].loudness();
        (0..self.shape.channels)
            .max_by(|&a, &b| loudness(a).total_cmp(&loudness(b)))
            .unwrap_or(0)
    }
}

fn stream(
    samples: &mut dyn Samples,
    mut hear: impl FnMut(&[Vec<f32>]) -> ControlFlow<()>,
) -> Result<(), Error> {
    let mut block = vec![Vec::new(); samples.shape().channels];
    while samples.next_block(&mut block)? && hear(&block).is_continue() {}
    Ok(())
}

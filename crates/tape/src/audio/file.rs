//! Reads an audio file in up to three passes: for its programs, for a better reading of any that
//! have faults, and for the other signals on it. A clean tape of programs takes only the first.
//! A caller that wants the sound around each fault adds one more.

use std::ops::ControlFlow;

use super::carrier::Band;
use super::excerpts;
use super::gate::Setting;
use super::recording::{NOTHING_HEARD, Recording};
use super::retry::Retry;
use super::slicer::{self, Slicer};
use super::stream::Stream;
use super::survey::Survey;
use crate::allowance::Allowance;
use crate::decode::{Find, SecondPass, best, during};
use crate::input::Input;
use crate::{Error, Excerpt, Format, HAS_FAULTS, Tape, Time};

pub(crate) fn read(
    format: Format,
    input: &mut Input,
    progress: &dyn Fn(u64, u64),
    take_excerpt: Option<&dyn Fn(Excerpt)>,
    allowance: &mut Allowance,
) -> Result<Tape, Error> {
    let mut stream = Stream::open(format, input, progress, allowance)?;
    let shape = stream.shape;
    let longest = allowance.sound_left(shape.channels);
    let mut recording = Recording::from_sample(0, shape, Band::Carrier, Setting::USUAL);
    let mut surveys = vec![Survey::new(shape.rate); shape.channels];
    let report = stream.play(|block| {
        recording.hear(block);
        for (survey, samples) in surveys.iter_mut().zip(block) {
            survey.hear(samples);
        }
        if recording.length() > longest {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    allowance.hear_sound(recording.length(), shape.channels)?;
    let end = Time(recording.length());

    let finds = improve(&mut stream, best(recording.into_finds()), &surveys);
    let mut tape = with_other_signals(&mut stream, finds, &surveys, allowance)?;
    if HAS_FAULTS && let Some(take) = take_excerpt {
        excerpts::cut(&mut stream, &tape, take);
    }
    tape.format = Some(stream.format);
    tape.notes.push(format!("{shape}, {end} long"));
    tape.notes.extend(report.note);
    let failure = report.failures.first().cloned();
    tape.warnings.extend(report.warnings);
    tape.warnings.extend(report.failures);
    tape.unless_blank(&failure.unwrap_or(format!("{NOTHING_HEARD}, which is {end} long")))
}

fn improve(stream: &mut Stream, first: Vec<Find>, surveys: &[Survey]) -> Vec<Find> {
    let Some(mut retry) = Retry::new(&first, stream.shape, surveys) else {
        return first;
    };
    stream.play(|block| retry.hear(block));
    let [again, mut by_steps] = retry.into_finds();
    let mut finds = best(first.iter().cloned().chain(again).collect());
    for find in &mut finds {
        for earlier in during(&first, &find.span) {
            find.keep_doubts_of(earlier);
        }
    }
    // The steps are measured independently of the carrier, so a clear reading of them does settle its doubts.
    by_steps.retain(|find| {
        let near = during(&finds, &find.span);
        !near.iter().any(|other| find.contradicts(other))
    });
    finds.extend(by_steps);
    best(finds)
}

fn with_other_signals(
    stream: &mut Stream,
    finds: Vec<Find>,
    surveys: &[Survey],
    allowance: &mut Allowance,
) -> Result<Tape, Error> {
    let channel = finds
        .first()
        .map_or_else(|| loudest(surveys), |find| find.channel);
    let room = slicer::MAX_PULSES.min(allowance.pulses_to_keep().saturating_sub(1));
    let mut second_pass = SecondPass::new(finds, room, true);
    second_pass.channel = channel;
    if let Some(mut slicer) = Slicer::new(&surveys[channel], &mut second_pass, stream.shape) {
        stream.play(|block| slicer.hear(&block[channel]));
        slicer.finish();
    }
    allowance.keep_pulses(second_pass.pulses_kept())?;
    Ok(second_pass.into_tape())
}

fn loudest(surveys: &[Survey]) -> usize {
    let loudness = |channel: usize| surveys[channel].loudness();
    (0..surveys.len())
        .max_by(|&a, &b| loudness(a).total_cmp(&loudness(b)))
        .unwrap_or(0)
}

//! Says what a recording holds while it is being made.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zeddy_sound::device::Format;
use zeddy_tape::{Damage, Recording, SECOND, Tape, Time};

use crate::messages::tell;

/// The peak, as a share of full scale, below which an input has nothing plugged into it.
const SILENCE: f32 = 0.003;

pub(super) struct Commentary {
    recording: Recording,
    /// A line that is redrawn on a terminal, and left out elsewhere.
    status: ProgressBar,
    /// When the decoder was last asked, and the program that it then had only part of.
    looked: u64,
    unfinished: Option<Damage>,
    announced: usize,
    recent_peak: f32,
    peak: f32,
}

impl Commentary {
    pub(super) fn new(format: Format) -> Result<Self> {
        Ok(Self {
            recording: Recording::new(format.rate, format.channels.into())?,
            status: ProgressBar::no_length()
                .with_style(ProgressStyle::with_template("{wide_msg}")?)
                .with_finish(ProgressFinish::AndClear),
            looked: 0,
            unfinished: None,
            announced: 0,
            recent_peak: 0.0,
            peak: 0.0,
        })
    }

    pub(super) fn hear(&mut self, frames: &[f32]) {
        self.recording.push(frames);
        self.recent_peak = frames
            .iter()
            .fold(self.recent_peak, |peak, it| it.abs().max(peak));
        self.peak = self.peak.max(self.recent_peak);
        if self.recording.length() >= self.looked + SECOND {
            self.look();
        }
    }

    pub(super) fn has_heard_a_program(&self) -> bool {
        self.announced > 0
    }

    pub(super) fn has_heard_only_silence(&self) -> bool {
        self.peak < SILENCE
    }

    /// Announces what came in the last moments, and returns the length of the recording.
    pub(super) fn finish(&mut self) -> Time {
        self.look();
        self.status.finish_and_clear();
        Time(self.looked)
    }

    fn look(&mut self) {
        self.looked = self.recording.length();
        let tape = self.recording.clone().finish().unwrap_or_default();
        self.announce_programs(&tape);
        let level = (std::mem::take(&mut self.recent_peak) * 100.0).round();
        let activity = self.activity(tape.damage().last());
        let time = Time(self.looked);
        self.status
            .set_message(format!("{time}  level {level:3}%  {activity}"));
    }

    fn announce_programs(&mut self, tape: &Tape) {
        for entry in tape.entries().iter().skip(self.announced) {
            let (title, size) = (entry.program.title(), entry.program.image().len());
            let time = Time(entry.recorded_at.unwrap_or(entry.start));
            self.status
                .suspend(|| tell(format_args!("heard \"{title}\" at {time}, {size} bytes")));
            self.announced += 1;
        }
    }

    /// The decoder reports a program that is still arriving as damaged. If more of it has been read
    /// since the last look, it is still arriving.
    fn activity(&mut self, unfinished: Option<&Damage>) -> String {
        let before = std::mem::replace(&mut self.unfinished, unfinished.cloned());
        let progress = |it: &Damage| (it.recorded_at, it.bytes_read);
        match unfinished {
            Some(program) if before.as_ref().map(progress) != Some(progress(program)) => format!(
                "reading \"{}\": {} of {} bytes",
                program.title, program.bytes_read, program.size
            ),
            Some(program) => format!("listening (\"{}\" was damaged)", program.title),
            None => "listening".to_owned(),
        }
    }
}

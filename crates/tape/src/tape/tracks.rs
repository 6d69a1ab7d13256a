//! A tape's programs in order, whole or not, and their times in the recording.

use std::fmt;

use super::{Entry, Part, Tape};
use crate::{Damage, Faults, Program};

/// How well a program was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Nothing casts doubt on it.
    Whole,
    /// It had faults, which another copy has made good.
    Joined,
    /// It is all there, but some of it may be wrong.
    Doubtful,
    /// Some of it is lost.
    Damaged,
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Whole => "whole",
            Self::Joined => "joined",
            Self::Doubtful => "doubtful",
            Self::Damaged => "damaged",
        })
    }
}

/// One program on a tape, whole or not.
#[derive(Clone, Copy, Debug)]
pub struct Track<'a> {
    /// The number by which it is chosen, from 1.
    pub number: usize,
    /// The program, or what survives of it.
    pub program: &'a Program,
    /// Its index among the [entries](Tape::entries), if it is played.
    pub entry: Option<usize>,
    /// What it lacks, if it is damaged.
    pub damage: Option<&'a Damage>,
    /// How well it was read.
    pub state: State,
    /// One line on why it is not simply whole.
    pub remark: Option<&'a str>,
    /// Where its first bit is in the recording that it was read from, if there was one.
    pub recorded_at: Option<u64>,
    /// Where it could not be read for certain.
    pub faults: &'a Faults,
    /// Its file's name, on a tape that was spliced from several.
    pub file: Option<&'a str>,
}

impl<'a> Track<'a> {
    fn of_damage(number: usize, damage: &'a Damage) -> Self {
        Self {
            number,
            program: &damage.salvage,
            entry: None,
            damage: Some(damage),
            state: State::Damaged,
            remark: Some(&damage.description),
            recorded_at: damage.is_recorded.then_some(damage.recorded_at),
            faults: &damage.faults,
            file: damage.file.as_deref(),
        }
    }

    fn of_entry(number: usize, index: usize, entry: &'a Entry) -> Self {
        let origin = &entry.origin;
        let state = match &origin.warning {
            _ if entry.damage.is_some() => State::Damaged,
            _ if origin.is_borrowed => State::Joined,
            Some(_) => State::Doubtful,
            None => State::Whole,
        };
        Self {
            number,
            program: &entry.program,
            entry: Some(index),
            damage: entry.damage.as_deref(),
            state,
            remark: origin.warning.as_deref(),
            recorded_at: entry.recorded_at,
            faults: &origin.faults,
            file: origin.file.as_deref(),
        }
    }

    /// The bytes that its image has, or should have.
    pub fn size(&self) -> usize {
        self.damage.map_or(self.program.image().len(), |it| it.size)
    }
}

impl Tape {
    /// Its programs in order, the damaged ones among them.
    pub fn tracks(&self) -> impl Iterator<Item = Track<'_>> {
        let mut entries = self.entries.iter().enumerate().peekable();
        let mut damage = self.damage.iter().peekable();
        (1..).map_while(move |number| {
            let next_end = entries.peek().map_or(u64::MAX, |(_, entry)| entry.end);
            match damage.next_if(|it| it.position < next_end) {
                Some(damage) => Some(Track::of_damage(number, damage)),
                None => (entries.next()).map(|(index, it)| Track::of_entry(number, index, it)),
            }
        })
    }

    /// The time in the recording that a position stands for, or the position itself if there was
    /// none. They drift apart, since a program is played at the right speed however it was recorded.
    pub fn recorded_time(&self, position: u64) -> u64 {
        let anchor = |entry: &Entry| {
            let length = || Part::Program(entry.program.clone()).length();
            Some((entry.recorded_at?, entry.end.saturating_sub(length())))
        };
        let later = self.entries.partition_point(|it| it.end <= position);
        let near = self.entries[later.saturating_sub(1)..].iter().take(3);
        let anchors: Vec<(u64, u64)> = near.filter_map(anchor).collect();
        let (passed, ahead) = anchors.split_at(anchors.partition_point(|it| it.1 <= position));
        match (passed.last(), ahead.first()) {
            (Some(&(time, at)), Some(&(next_time, next_at))) if time < next_time => {
                let share = (position - at) as f64 / (next_at - at) as f64;
                time + (share * (next_time - time) as f64) as u64
            }
            (Some(&(time, at)), _) | (None, Some(&(time, at))) => {
                (time + position).saturating_sub(at)
            }
            (None, None) => position,
        }
    }
}

//! The cassette player on the EAR socket.

use std::fmt;
use std::sync::Arc;

/// A tape as a run of pulses, and where it has got to.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Cassette {
    pulses: Arc<[u32]>,
    length: u64,
    /// The pulse under the head, and where on the tape it starts.
    index: usize,
    pulse_start: u64,
    position: u64,
    /// While playing, the time at which `position` was right.
    played_until: Option<u64>,
}

impl Cassette {
    pub(crate) fn new(pulses: Arc<[u32]>) -> Self {
        let length = pulses.iter().copied().map(u64::from).sum();
        let mut cassette = Self {
            pulses,
            length,
            ..Self::default()
        };
        cassette.seek(0);
        cassette
    }

    /// The T-states of low, high, low and so on.
    pub fn pulses(&self) -> &Arc<[u32]> {
        &self.pulses
    }

    /// The whole tape's length in T-states.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Whether the tape is moving. It stops by itself at the end.
    pub fn is_playing(&self) -> bool {
        self.played_until.is_some()
    }

    pub(crate) fn position(&self) -> u64 {
        self.position
    }

    pub(crate) fn is_high(&self) -> bool {
        self.is_playing() && self.index % 2 == 1
    }

    pub(crate) fn play(&mut self, now: u64) {
        self.played_until = (self.position < self.length).then_some(now);
    }

    pub(crate) fn stop(&mut self) {
        self.played_until = None;
    }

    pub(crate) fn seek(&mut self, position: u64) {
        if position < self.pulse_start {
            (self.index, self.pulse_start) = (0, 0);
        }
        self.wind_on(position, |_, _| {});
    }

    /// Plays on until `now`, and gives the time and new level of each edge that passes.
    pub(crate) fn advance(&mut self, now: u64, mut on_edge: impl FnMut(u64, bool)) {
        if let Some(then) = self.played_until {
            let from = self.position;
            self.played_until = Some(now);
            self.wind_on(from + (now - then), |edge, high| {
                on_edge(then + (edge - from), high)
            });
        }
    }

    fn wind_on(&mut self, position: u64, mut on_edge: impl FnMut(u64, bool)) {
        self.position = position.min(self.length);
        while let Some(&pulse) = self.pulses.get(self.index) {
            let end = self.pulse_start + u64::from(pulse);
            if end > self.position {
                return;
            }
            self.index += 1;
            self.pulse_start = end;
            on_edge(end, self.index % 2 == 1 && self.index < self.pulses.len());
        }
        self.stop();
    }
}

impl fmt::Debug for Cassette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cassette(at {} of {})", self.position, self.length)
    }
}

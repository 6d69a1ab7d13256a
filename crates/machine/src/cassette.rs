//! The cassette player on the EAR socket.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::Machine;

/// Gives the stretch of a tape that holds a position: where it starts, and its pulses.
type Stretches = dyn Fn(u64) -> (u64, Arc<[u32]>) + Send + Sync + RefUnwindSafe;

/// A tape as a run of pulses, and where it has got to.
#[derive(Clone)]
pub struct Cassette {
    stretches: Arc<Stretches>,
    length: u64,
    /// The pulses of the stretch under the head.
    stretch: Arc<[u32]>,
    /// The pulse under the head, and where on the tape it starts.
    index: usize,
    pulse_start: u64,
    position: u64,
    /// While playing, the time at which `position` was right.
    played_until: Option<u64>,
}

impl Machine {
    /// Puts in a tape whose pulses are made only as they are played, rewound and stopped.
    ///
    /// `stretch_at` gives the stretch of the tape that holds a position: where it starts, and its
    /// T-states of low, high, low and so on.
    pub fn insert_signal(
        &mut self,
        length: u64,
        stretch_at: impl Fn(u64) -> (u64, Arc<[u32]>) + Send + Sync + RefUnwindSafe + 'static,
    ) {
        self.board.cassette = Cassette::new(length, Arc::new(stretch_at));
    }
}

impl Cassette {
    fn new(length: u64, stretches: Arc<Stretches>) -> Self {
        let mut cassette = Self {
            stretches,
            length,
            stretch: Arc::default(),
            index: 0,
            pulse_start: 0,
            position: 0,
            played_until: None,
        };
        cassette.seek(0);
        cassette
    }

    /// The time and new level of each edge on the whole tape.
    fn edges(&self) -> Vec<(u64, bool)> {
        let mut player = Self::new(self.length, Arc::clone(&self.stretches));
        let mut edges = vec![(0, player.index % 2 == 1)];
        player.wind_on(self.length, |time, is_high| edges.push((time, is_high)));
        edges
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
        self.start_stretch(position.min(self.length));
        self.wind_on(position, |_, _| {});
    }

    /// Plays on until `now`, and gives the time and new level of each edge that passes.
    #[inline(always)]
    pub(crate) fn advance(&mut self, now: u64, mut on_edge: impl FnMut(u64, bool)) {
        if let Some(then) = self.played_until {
            let from = self.position;
            self.played_until = Some(now);
            self.wind_on(from + (now - then), |edge, high| {
                on_edge(then + (edge - from), high)
            });
        }
    }

    fn start_stretch(&mut self, position: u64) {
        self.index = 0;
        (self.pulse_start, self.stretch) = if position < self.length {
            (self.stretches)(position)
        } else {
            (self.length, Arc::default())
        };
    }

    #[inline(never)]
    fn wind_on(&mut self, position: u64, mut on_edge: impl FnMut(u64, bool)) {
        self.position = position.min(self.length);
        while let Some(&pulse) = self.stretch.get(self.index) {
            let end = self.pulse_start + u64::from(pulse);
            if end > self.position {
                return;
            }
            let was_high = self.index % 2 == 1;
            (self.index, self.pulse_start) = (self.index + 1, end);
            if self.index == self.stretch.len() {
                self.start_stretch(end);
                // A stretch that does not begin where the last one ended could be played for ever.
                if self.pulse_start != end || self.stretch.iter().all(|&pulse| pulse == 0) {
                    self.stretch = Arc::default();
                }
            }
            if was_high != (self.index % 2 == 1) {
                on_edge(end, !was_high);
            }
        }
        self.stop();
    }
}

impl Default for Cassette {
    fn default() -> Self {
        Self::new(0, Arc::new(|_| (0, Arc::default())))
    }
}

impl PartialEq for Cassette {
    fn eq(&self, other: &Self) -> bool {
        (self.length, self.position, self.played_until)
            == (other.length, other.position, other.played_until)
            && (Arc::ptr_eq(&self.stretches, &other.stretches) || self.edges() == other.edges())
    }
}

impl Eq for Cassette {}

impl fmt::Debug for Cassette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cassette(at {} of {})", self.position, self.length)
    }
}

//! Makes samples for the browser, but only while there is something to hear.

use zeddy_sound::{Chunk, Player};

/// The glue asks the browser for this rate.
const RATE: u32 = 48_000;
/// The ticks of silence after which it rests. The chip's slowest envelope fades in 10.3 s.
const LINGER: u32 = 700;
/// A browser takes no sound until the page has been touched, so only so many chunks may wait.
const MOST_WAITING: u32 = 64;

#[derive(Default)]
pub(crate) struct Speaker {
    player: Option<Player>,
    quiet_ticks: u32,
    waiting: u32,
}

impl Speaker {
    /// Call this once a tick.
    pub(crate) fn append(&mut self, chunk: Option<Chunk>) {
        self.quiet_ticks = self.quiet_ticks.saturating_add(1);
        if self.quiet_ticks > LINGER || self.waiting > MOST_WAITING {
            *self = Self::default();
        }
        let Some(chunk) = chunk else { return };
        if chunk.has_sound() {
            self.quiet_ticks = 0;
            self.player.get_or_insert_with(|| Player::new(RATE));
        }
        if let Some(player) = &mut self.player {
            player.append(chunk);
            self.waiting += 1;
        }
    }

    pub(crate) fn is_sounding(&self) -> bool {
        self.player.is_some()
    }

    pub(crate) fn samples(&mut self, count: usize) -> Vec<f32> {
        let mut samples = vec![0.0; count];
        if let Some(player) = &mut self.player {
            player.fill(&mut samples);
        }
        self.waiting = 0;
        samples
    }
}

//! Reads programs from a clean signal, such as the one that an emulated SAVE makes.

use crate::Program;
use crate::signal::{BIT_GAP, PULSE_HIGH, PULSE_LOW};

/// Any longer at either level, and a burst is over.
const LONGEST_HALF_PULSE: u64 = 1400;
/// Any longer without a burst, and a program is over.
const LONGEST_GAP: u64 = 4 * BIT_GAP as u64;
const SHORTEST_ZERO: u64 = 2 * (PULSE_HIGH + PULSE_LOW) as u64;
const SHORTEST_ONE: u64 = 6 * (PULSE_HIGH + PULSE_LOW) as u64;

/// Turns levels into programs, ignoring whatever is not a program, such as a picture's sync.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    high: bool,
    held: u64,
    burst: u64,
    bits: Vec<bool>,
    programs: Vec<Program>,
}

impl Decoder {
    /// A decoder that has heard nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Hears a level for some T-states. The same level may come several times running.
    pub fn push(&mut self, high: bool, duration: u64) {
        if high != self.high {
            if self.held <= LONGEST_HALF_PULSE {
                self.burst += self.held;
            }
            (self.high, self.held) = (high, 0);
        }
        self.held = self.held.saturating_add(duration);
        if self.held > LONGEST_HALF_PULSE {
            let burst = std::mem::take(&mut self.burst);
            if burst >= SHORTEST_ZERO {
                self.bits.push(burst >= SHORTEST_ONE);
            }
        }
        if self.held > LONGEST_GAP {
            let bits = std::mem::take(&mut self.bits);
            let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
            let bytes: Vec<u8> = bits.chunks_exact(8).map(byte).collect();
            self.programs.extend(Program::from_tape_bytes(&bytes));
        }
    }

    /// The programs completed since the last call. One is complete once a pause has followed it.
    pub fn take_programs(&mut self) -> Vec<Program> {
        std::mem::take(&mut self.programs)
    }
}

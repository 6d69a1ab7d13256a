//! The signal that SAVE makes, as the Sinclair ROM times it.

/// T-states in a second.
pub(crate) const SECOND: u64 = 3_250_000;

pub(crate) const PULSE_HIGH: u32 = 492;
pub(crate) const PULSE_LOW: u32 = 483;
/// The low level after a bit's last pulse.
pub(crate) const BIT_GAP: u32 = 4872;

/// The pulses in a bit's burst.
pub(crate) const fn pulse_count(bit: bool) -> u32 {
    if bit { 9 } else { 4 }
}

/// The bits of some bytes in the order in which they go to tape.
pub(crate) fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes
        .iter()
        .flat_map(|byte| (0..u8::BITS).rev().map(move |place| byte >> place & 1 == 1))
}

/// How long some bytes take.
pub(crate) fn duration(bytes: &[u8]) -> u64 {
    bits(bytes)
        .map(|bit| u64::from(pulse_count(bit) * (PULSE_HIGH + PULSE_LOW) - PULSE_LOW + BIT_GAP))
        .sum()
}

/// The levels of some bytes, each with its duration.
pub(crate) fn levels(bytes: &[u8]) -> impl Iterator<Item = (bool, u32)> {
    bits(bytes).flat_map(|bit| {
        (0..pulse_count(bit)).rev().flat_map(|left| {
            let low = if left == 0 { BIT_GAP } else { PULSE_LOW };
            [(true, PULSE_HIGH), (false, low)]
        })
    })
}

/// Durations of low, high, low and so on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pulses(pub(crate) Vec<u32>);

impl Pulses {
    pub(crate) fn push(&mut self, high: bool, duration: u32) {
        let next_is_high = self.0.len() % 2 == 1;
        match self.0.last_mut() {
            Some(last) if high != next_is_high => *last = last.saturating_add(duration),
            None if high => self.0.extend([0, duration]),
            _ => self.0.push(duration),
        }
    }
}

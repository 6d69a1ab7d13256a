//! Learns how long a train's bursts and gaps are.

use super::burst::{self, Burst};
use crate::signal::burst_length;

/// How many times slower than SAVE a signal can be and still count as the ZX81's own.
const SLOWNESS: std::ops::RangeInclusive<f32> = 0.7..=1.6;
const NOMINAL_ZERO: f32 = burst_length(false) as f32;
const NOMINAL_ONE: f32 = burst_length(true) as f32;

/// The lengths to expect, in T-states.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    zero: f32,
    one: f32,
    pub(super) gap: f32,
    /// The gaps vary by design, as some converters make them, so they say nothing about the bits.
    pub(super) is_loose: bool,
}

impl Timing {
    /// The timing of a train of bursts, unless it is nothing like the ZX81's.
    pub(super) fn of(train: &[Burst]) -> Option<Self> {
        let lengths = || train.iter().map(|burst| f32::from(burst.length));
        let (mut zero, mut one) = (NOMINAL_ZERO, NOMINAL_ONE);
        for _ in 0..3 {
            let split = zero.midpoint(one);
            let zeros = median(lengths().filter(|&length| length < split));
            let ones = median(lengths().filter(|&length| length >= split));
            // A blank screen is all zeros, so either kind may be missing.
            zero = zeros.or(ones.map(|one| one * NOMINAL_ZERO / NOMINAL_ONE))?;
            one = ones
                .filter(|&one| one > 1.5 * zero)
                .unwrap_or(zero * NOMINAL_ONE / NOMINAL_ZERO);
        }
        let gaps = || burst::gaps(train).map(|gap| gap as f32);
        let gap = median(gaps())?;
        let mut timing = Self {
            zero,
            one,
            gap,
            is_loose: false,
        };
        let is_odd = |other: &f32| (other - gap).abs() > timing.step() / 3.0;
        let odd_gaps = gaps().filter(is_odd).count();
        let odd_bursts = train
            .iter()
            .filter(|it| !timing.is_clear(it.length))
            .count();
        timing.is_loose = odd_gaps > train.len() / 20 + 2 && odd_bursts * 50 < odd_gaps;
        SLOWNESS.contains(&(one / NOMINAL_ONE)).then_some(timing)
    }

    /// The same timing at the speed at which the tape ran for some of the bursts.
    pub(super) fn at_speed_of(self, bursts: &[Burst]) -> Self {
        let ratios = bursts.array_windows().map(|[first, second]| {
            (second.start - first.start) as f32 / self.period(self.is_long(first.length))
        });
        let ratio = median(ratios)
            .filter(|ratio| !self.is_loose && SLOWNESS.contains(ratio))
            .unwrap_or(1.0);
        Self {
            zero: self.zero * ratio,
            one: self.one * ratio,
            gap: self.gap * ratio,
            ..self
        }
    }

    pub(super) fn burst(self, bit: bool) -> f32 {
        if bit { self.one } else { self.zero }
    }

    pub(super) fn period(self, bit: bool) -> f32 {
        self.burst(bit) + self.gap
    }

    /// How much longer a 1 is than a 0: five pulses.
    pub(super) fn step(self) -> f32 {
        self.one - self.zero
    }

    pub(super) fn is_long(self, length: u16) -> bool {
        f32::from(length) >= self.zero.midpoint(self.one)
    }

    /// Whether a burst is within a pulse and a half of one of the two lengths.
    pub(super) fn is_clear(self, length: u16) -> bool {
        (f32::from(length) - self.burst(self.is_long(length))).abs() <= 0.3 * self.step()
    }
}

pub(super) fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len() / 2;
    (middle < values.len()).then(|| *values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

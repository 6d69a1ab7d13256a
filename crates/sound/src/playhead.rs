//! Keeps the device a short, steady way behind the machine, though each has its own clock.
//!
//! Times are in seconds of sound since the device was opened.

/// The sound kept in reserve against a late tick, at first and at most.
const LEAST_MARGIN: f64 = 0.04;
const MOST_MARGIN: f64 = 0.12;
/// What running dry adds to the margin, and what each second without that takes off.
const MARGIN_GROWTH: f64 = 0.015;
const MARGIN_DECAY: f64 = 0.0005;
/// A backlog this far over the margin is skipped, since playing it off would take too long.
const MOST_EXCESS: f64 = 0.1;
/// A wait up to this long is a late tick, through which notes hold. A longer one is a pause.
const LONGEST_HOLD: f64 = 0.1;
/// The backlog rises with each tick and falls with each block, so it is averaged over this long.
const SMOOTHING: f64 = 0.5;
/// The time over which a wrong backlog is put right.
const CORRECTION_TIME: f64 = 4.0;
/// The largest change of pace, about a sixth of a semitone.
const MOST_CORRECTION: f64 = 0.01;

/// What the device is to play next.
pub(crate) enum Plan {
    /// The sound from `start`, at `pace` seconds of it to a second of the device's.
    Play { start: f64, pace: f64 },
    /// More of whatever was sounding.
    Hold,
    /// Nothing.
    Rest,
}

pub(crate) struct Playhead {
    position: f64,
    end: f64,
    margin: f64,
    usual_backlog: f64,
    /// How long it has stood still, if it has run dry.
    waited: Option<f64>,
}

impl Playhead {
    pub(crate) fn new() -> Self {
        Self {
            position: 0.0,
            end: 0.0,
            margin: LEAST_MARGIN,
            usual_backlog: LEAST_MARGIN,
            waited: Some(f64::INFINITY),
        }
    }

    /// Moves on by a block of this length, if the sound that is known up to `end` allows.
    pub(crate) fn advance(&mut self, block: f64, end: f64) -> Plan {
        if end > self.end {
            self.end = end;
            if let Some(waited) = self.waited.take() {
                self.resume(waited, block);
            }
        }
        let backlog = end - self.position - block;
        if backlog < 0.0 || self.waited.is_some() {
            return self.wait(block);
        }
        if backlog > self.margin + MOST_EXCESS {
            self.position += backlog - self.margin;
        } else {
            self.usual_backlog += (backlog - self.usual_backlog) * (block / SMOOTHING).min(1.0);
        }
        self.margin = LEAST_MARGIN.max(self.margin - MARGIN_DECAY * block);

        let correction = (self.usual_backlog - self.margin) / CORRECTION_TIME;
        let pace = 1.0 + correction.clamp(-MOST_CORRECTION, MOST_CORRECTION);
        let start = self.position;
        self.position += block * pace;
        Plan::Play { start, pace }
    }

    fn wait(&mut self, block: f64) -> Plan {
        let waited = self.waited.map_or(0.0, |so_far| so_far + block);
        self.waited = Some(waited);
        if waited < LONGEST_HOLD {
            Plan::Hold
        } else {
            Plan::Rest
        }
    }

    fn resume(&mut self, waited: f64, block: f64) {
        if waited < LONGEST_HOLD {
            self.margin = MOST_MARGIN.min(self.margin + MARGIN_GROWTH);
        }
        // Stepping back plays nothing twice, since what has been played is gone.
        self.position = self.position.min(self.end - block - self.margin);
        self.usual_backlog = self.margin;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: f64 = 64_170.0 / 3_250_000.0;
    const HOUR: f64 = 3600.0;

    #[derive(Debug, Default)]
    struct Outcome {
        /// How often the playhead stopped or skipped, once it had started.
        breaks: u32,
        longest_delay: f64,
        last_delay: f64,
        largest_correction: f64,
    }

    /// Plays for an hour. The machine's tick number `n` comes `lateness(n)` after it is due.
    fn simulate(device_speed: f64, block: f64, lateness: impl Fn(u32) -> f64) -> Outcome {
        let (mut playhead, mut outcome) = (Playhead::new(), Outcome::default());
        let (mut ticks, mut now, mut expected) = (0, 0.0, None);
        while now < HOUR {
            while f64::from(ticks) * TICK + lateness(ticks) <= now {
                ticks += 1;
            }
            if let Plan::Play { start, pace } = playhead.advance(block, f64::from(ticks) * TICK) {
                outcome.breaks += u32::from(expected.is_some_and(|next| next != (start, now)));
                expected = Some((start + block * pace, now + block / device_speed));
                outcome.last_delay = now - start;
                outcome.longest_delay = outcome.longest_delay.max(outcome.last_delay);
                outcome.largest_correction = outcome.largest_correction.max((pace - 1.0).abs());
            }
            now += block / device_speed;
        }
        outcome
    }

    fn jitter(tick: u32) -> f64 {
        [0.0, 0.005, 0.001, 0.003, 0.0, 0.004, 0.002][tick as usize % 7]
    }

    #[test]
    fn a_fast_or_slow_device_neither_runs_dry_nor_falls_behind() {
        for device_speed in [0.997, 0.9999, 1.0, 1.0001, 1.003] {
            for block in [0.003, 0.02, 0.03, 0.085] {
                let outcome = simulate(device_speed, block, jitter);
                let case = format!("{device_speed}, {block}: {outcome:?}");
                assert_eq!(outcome.breaks, 0, "{case}");
                assert!(outcome.longest_delay < block + 0.065, "{case}");
                assert!(outcome.largest_correction < 0.007, "{case}");
            }
        }
    }

    #[test]
    fn a_busy_computer_gets_a_wider_margin() {
        let late_each_second = |tick| if tick % 50 == 0 { 0.06 } else { 0.0 };
        let outcome = simulate(1.0, 0.02, late_each_second);
        assert!(
            (1..HOUR as u32 / 20).contains(&outcome.breaks),
            "{outcome:?}"
        );
    }

    #[test]
    fn a_backlog_is_skipped_and_leaves_no_delay() {
        let held_up = |tick| if tick == 1000 { 5.0 } else { 0.0 };
        let outcome = simulate(1.0, 0.02, held_up);
        assert_eq!(outcome.breaks, 1, "{outcome:?}");
        assert!(outcome.longest_delay < 0.08, "{outcome:?}");
    }
}

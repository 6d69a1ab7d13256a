//! Tells the sync pulses that make a sound from those that make a picture.
//!
//! Both come out of the same socket. A picture's pulses are narrow, and come either a whole number
//! of lines apart (pseudo hi-res) or a few times a frame. Music has such pulses too now and then,
//! so a sound lasts until they have taken up most of the time.

use zeddy_machine::{CLOCK_HZ, Sound, SoundEvent};

/// T-states in a television line.
const LINE: u64 = 207;
/// The widest pulse that an IN followed at once by an OUT makes, as when LOAD polls the tape.
const POLL: u64 = 12;
/// A narrow pulse after a longer wait than this may be part of a frame.
const LONG_WAIT: u64 = 40 * LINE;
/// No picture has frames as short as this.
const SHORTEST_FRAME: u64 = 200 * LINE;
/// The period of 20 Hz, below which pulses are heard one by one.
const LONGEST_TONE: u64 = CLOCK_HZ / 20;
/// A pulse, or the gap in one, is narrow if it is less than one part in this many of its period.
const NARROW: u64 = 4;
/// A period is steady if it differs from the last by less than one part in this many.
const STEADY: u64 = 8;
/// How many cycles of a tone make a sound.
const RUN: u32 = 4;
/// Time spent in a sound outweighs this many times as much spent like a picture.
const SOUND_WEIGHT: u64 = 2;

/// A pulse and the wait for the next, in T-states.
#[derive(Clone, Copy, Default)]
struct Cycle {
    width: u64,
    period: u64,
}

enum Kind {
    Picture,
    /// Too high to hear, and carrying nothing. It can only prolong a sound.
    Carrier,
    Tone,
}

impl Cycle {
    fn kind(self, previous: Self) -> Kind {
        let Self { width, period } = self;
        let is_steady = period.abs_diff(previous.period) * STEADY < period;
        let is_line_locked = width < LINE && period % LINE == 0;
        let is_sparse =
            period > LONG_WAIT && width.min(period.saturating_sub(width)) * NARROW < period;
        let is_low_note = is_steady && period < SHORTEST_FRAME;
        let is_idling = width <= POLL || (is_steady && width == previous.width);
        if period > LONGEST_TONE || is_line_locked || (is_sparse && !is_low_note) {
            Kind::Picture
        } else if period < LINE && is_idling {
            Kind::Carrier
        } else {
            Kind::Tone
        }
    }
}

/// Lets through the edges of VSYNC that belong to a sound.
#[derive(Default)]
pub(crate) struct BuzzFilter {
    pulse_start: Option<u64>,
    width: u64,
    previous: Cycle,
    /// The cycles of a tone so far, and the T-states of picture that would end it.
    run: u32,
    credit: u64,
    /// The edges of a run too short to judge yet.
    held: Vec<SoundEvent>,
}

impl BuzzFilter {
    /// Takes an edge, and gives those that are now known to be heard. Some may be older than it.
    pub(crate) fn pass(&mut self, clock: u64, is_on: bool) -> impl Iterator<Item = SoundEvent> {
        let elapsed = self.pulse_start.map(|start| clock.saturating_sub(start));
        if is_on {
            self.pulse_start = Some(clock);
        }
        match elapsed {
            Some(period) if is_on => self.end_cycle(period),
            Some(width) => self.width = width,
            None => {}
        }
        let sound = Sound::Sync(is_on);
        self.held.push(SoundEvent { clock, sound });
        let heard = if self.run == RUN { self.held.len() } else { 0 };
        self.held.drain(..heard)
    }

    fn end_cycle(&mut self, period: u64) {
        let width = self.width;
        let cycle = Cycle { width, period };
        let kind = cycle.kind(self.previous);
        self.previous = cycle;
        self.credit = match kind {
            Kind::Picture => self.credit.saturating_sub(period),
            _ => SHORTEST_FRAME.min(self.credit + SOUND_WEIGHT * period),
        };
        match kind {
            Kind::Tone => self.run = RUN.min(self.run + 1),
            Kind::Picture if self.credit == 0 => {
                self.run = 0;
                self.held.clear();
            }
            Kind::Picture | Kind::Carrier => self.held.clear(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: u64 = 310 * LINE;
    const FRAME_PULSE: u64 = 1232;

    /// How many pulses are heard, out of these widths and periods.
    fn heard(cycles: impl IntoIterator<Item = (u64, u64)>) -> usize {
        let mut filter = BuzzFilter::default();
        let (mut clock, mut edges) = (0, 0);
        for (width, period) in cycles {
            edges += filter.pass(clock, true).count();
            edges += filter.pass(clock + width, false).count();
            clock += period;
        }
        edges / 2
    }

    #[test]
    fn pictures_are_silent() {
        for frame in [FRAME, 64_163, 262 * LINE] {
            assert_eq!(heard([(FRAME_PULSE, frame)].repeat(100)), 0);
        }
        for lines_a_row in [1, 2, 4] {
            let mut frame = vec![(FRAME_PULSE, 12_800)];
            frame.extend([(11, lines_a_row * LINE)].repeat(191 / lines_a_row as usize));
            frame.push((11, 11_833));
            assert_eq!(heard(frame.repeat(100)), 0);
        }
    }

    #[test]
    fn frames_of_a_program_that_switches_between_fast_and_slow_are_silent() {
        let cycles = [(43_816, 47_166), (61_433, 64_783), (10_319, 73_240)];
        assert_eq!(heard(cycles.repeat(50)), 0);
    }

    #[test]
    fn music_made_by_switching_between_two_channels_is_heard_whole() {
        // While one channel is high and the other low, there is a carrier. The note is at 100 Hz.
        let mut cycle = [(53, 134)].repeat(120);
        cycle.push((53, 16_420));
        assert_eq!(
            heard(cycle.repeat(100)) - heard(cycle.repeat(10)),
            90 * cycle.len()
        );
    }

    #[test]
    fn a_steady_carrier_is_silent() {
        assert_eq!(heard([(53, 134)].repeat(10_000)), 0);
        let mut polls = [(11, 68)].repeat(255);
        polls.push((11, 120));
        assert_eq!(heard(polls.repeat(100)), 0);
    }

    #[test]
    fn a_note_between_frames_is_heard_from_its_first_pulse() {
        let picture = [(FRAME_PULSE, FRAME)].repeat(5);
        for cycle in [
            (32_500, 65_000),
            (3693, 7386),
            (2 * LINE, 4 * LINE),
            (30, 900),
        ] {
            let pulses = heard([&picture[..], &[cycle; 50], &picture[..]].concat());
            // The end of a note shows only in the pulse after it.
            assert_eq!(pulses, 51, "{cycle:?}");
        }
    }

    #[test]
    fn a_low_note_of_narrow_pulses_is_heard_once_it_is_steady() {
        assert_eq!(heard([(FRAME_PULSE, 20_000)].repeat(50)), 49);
    }
}

//! Decides when the carrier is on.
//!
//! The threshold follows the nearest bursts on both sides, so it goes down with a fade of a few
//! milliseconds and is not raised by a click. It stays clear of the hiss heard in the gaps.

use crate::decode::Burst;
use crate::signal::MILLISECOND;

/// The measures that are averaged to steady the strength: about half a millisecond.
const SMOOTHING: usize = 4;
/// The measures that share a threshold: about a millisecond.
const CELL: usize = 8;
/// The cells that are looked at on each side of the one being judged.
const REACH: usize = 7;
/// The cells on each side, beyond the reach of a click in the middle, that are sure to hold a burst.
const FLANK: usize = 5;
/// A burst with none near it is measured against this share of itself.
const LONE_SHARE: f32 = 0.4;
/// How much of the way the hiss level moves towards each new measure of it.
const TRACKING: f32 = 0.03;
/// After a burst that is certainly real, this many weaker ones are accepted.
const TRUST: u32 = 3;
/// Far below one step of a 16-bit sample.
const FAINTEST: f32 = 2e-6;
/// A burst begins this much above the threshold and ends this much below it.
const HYSTERESIS: f32 = 0.1;
const SHORTEST_BURST: u16 = (MILLISECOND * 2 / 5) as u16;

/// How readily the gate opens.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// Where the threshold lies between the hiss and the bursts' peaks.
    threshold: f32,
    /// A burst is at least this many times as strong as the quietest moments.
    squelch: f32,
    /// One that peaks this many times above them is certainly real.
    certain: f32,
    /// A burst is measured against at least this share of the strongest near it.
    share_of_strongest: f32,
}

impl Setting {
    /// The best against hiss, since hiss hardly ever peaks high enough to count as certainly real.
    pub(super) const USUAL: Self = Self {
        threshold: 0.4,
        squelch: 2.6,
        certain: 6.0,
        share_of_strongest: 0.0,
    };
    /// For a level that jumps, or an echo or whine that fills the gaps.
    pub(super) const KEEN: Self = Self {
        threshold: 0.08,
        squelch: 2.2,
        certain: 3.0,
        share_of_strongest: 0.0,
    };
    /// For compressed sound, which has an echo before its first burst.
    pub(super) const FIRM: Self = Self {
        share_of_strongest: 0.9,
        ..Self::USUAL
    };
}

#[derive(Clone, Copy)]
struct Cell {
    strengths: [f32; CELL],
    most: f32,
    least: f32,
}

const SILENT: Cell = Cell {
    strengths: [0.0; CELL],
    most: 0.0,
    least: 0.0,
};

#[derive(Clone)]
pub(super) struct Gate {
    /// The T-states between one measure and the next.
    step: f64,
    setting: Setting,
    pending: Vec<f32>,
    /// The cell being judged is in the middle.
    cells: [Cell; 2 * REACH + 1],
    /// The number of the first measure in that cell. It is negative until the cells have filled.
    measure: i64,
    hiss: f32,
    trust: u32,
    /// The burst that has begun and not yet ended.
    burst: Option<Burst>,
    bursts: Vec<Burst>,
}

impl Gate {
    pub(super) fn new(step: f64, setting: Setting) -> Self {
        Self {
            step,
            setting,
            pending: vec![0.0; SMOOTHING / 2],
            cells: [SILENT; 2 * REACH + 1],
            measure: -((REACH * CELL) as i64),
            hiss: 0.0,
            trust: 0,
            burst: None,
            bursts: Vec::new(),
        }
    }

    pub(super) fn hear(&mut self, strengths: &[f32]) {
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend(strengths);
        let mut used = 0;
        for window in pending.windows(CELL + SMOOTHING - 1).step_by(CELL) {
            let strengths: [f32; CELL] = std::array::from_fn(|start| {
                window[start..start + SMOOTHING].iter().sum::<f32>() / SMOOTHING as f32
            });
            self.cells.copy_within(1.., 0);
            self.cells[2 * REACH] = Cell {
                strengths,
                most: most(strengths),
                least: least(strengths),
            };
            self.judge_cell();
            used += CELL;
        }
        pending.drain(..used);
        self.pending = pending;
    }

    /// Hears the silence after the end, which brings out the last bursts.
    pub(super) fn finish(&mut self) {
        self.hear(&[0.0; (REACH + 3) * CELL]);
    }

    /// Takes the bursts that ended before a time.
    pub(super) fn take_bursts(&mut self, before: u64) -> impl Iterator<Item = Burst> {
        let count = self.bursts.partition_point(|burst| burst.end() < before);
        self.bursts.drain(..count)
    }

    /// The strength of the bursts around the middle cell: the median of before, here and after.
    fn level(&self) -> f32 {
        let peak = |cells: &[Cell]| most(cells.iter().map(|cell| cell.most));
        let before = peak(&self.cells[..FLANK]);
        let after = peak(&self.cells[self.cells.len() - FLANK..]);
        let here = peak(&self.cells[REACH - 1..=REACH + 1]);
        let strongest = self.setting.share_of_strongest * most([before, here, after]);
        most([middle([before, here, after]), LONE_SHARE * here, strongest])
    }

    fn end_burst(&mut self, burst: Burst) {
        self.burst = None;
        if burst.length < SHORTEST_BURST {
            return;
        }
        if burst.strength > self.setting.certain * self.hiss {
            self.trust = TRUST + 1;
        }
        if self.trust > 0 {
            self.trust -= 1;
            self.bursts.push(burst);
        }
    }

    fn judge_cell(&mut self) {
        let near = &self.cells[REACH - 2..=REACH + 2];
        let quietest = least(near.iter().map(|cell| cell.least));
        let level = self.level();
        self.hiss += TRACKING * (quietest.max(FAINTEST) - self.hiss);
        let threshold = most([
            self.hiss + self.setting.threshold * (level - self.hiss),
            self.setting.squelch * self.hiss,
            FAINTEST,
        ]);
        for (measure, strength) in (self.measure..).zip(self.cells[REACH].strengths) {
            let now = || (measure as f64 * self.step) as u64;
            match &mut self.burst {
                None if strength > threshold * (1.0 + HYSTERESIS) => {
                    self.burst = Some(Burst {
                        start: now(),
                        length: 0,
                        strength,
                        is_crackled: false,
                    })
                }
                Some(burst) if strength < threshold * (1.0 - HYSTERESIS) => {
                    burst.length = u16::try_from(now() - burst.start).unwrap_or(u16::MAX);
                    let burst = *burst;
                    self.end_burst(burst);
                }
                Some(burst) => burst.strength = most([burst.strength, strength]),
                None => {}
            }
        }
        self.measure += CELL as i64;
    }
}

// These compare directly, because `f32::max` spends time on NaN, which never gets this far.

pub(super) fn greater(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

pub(super) fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(f32::MIN, greater)
}

pub(super) fn least(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(f32::MAX, lesser)
}

pub(super) fn middle([a, b, c]: [f32; 3]) -> f32 {
    most([least([a, b]), least([most([a, b]), c])])
}

//! Remembers what has changed lately, so that a pane can light it up.

use std::ops::Range;

use egui::Color32;

use crate::theme;

/// How many ticks a change stays lit while the machine runs.
const FADE_TICKS: u8 = 100;
/// The light dims in steps of this many ticks, since each step costs a repaint.
const STEP_TICKS: u8 = 20;
/// Values are compared this many at a time, as most runs of them never change.
const RUN: usize = 128;

/// Watches a row of values. A change fades while the machine runs. While it is paused the latest
/// changes stay lit, until the next ones take their place.
#[derive(Default)]
pub(crate) struct Changes<T = u8> {
    /// `None` until the first look, which lights nothing.
    values: Option<Vec<T>>,
    ticks_left: Vec<u8>,
    lit: Vec<usize>,
    has_paused: bool,
}

/// How brightly something is lit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Glow(u8);

impl Glow {
    /// At its brightest if `is_lit`, and otherwise as it is.
    pub(crate) fn or_full(self, is_lit: bool) -> Self {
        if is_lit { Self(FADE_TICKS) } else { self }
    }

    /// `colour`, moved towards the colour of change.
    pub(crate) fn tint(self, colour: Color32) -> Color32 {
        colour.lerp_to_gamma(theme::AMBER, f32::from(self.0) / f32::from(FADE_TICKS))
    }

    /// `ink`, or black once the tint of a dark background is too bright for it.
    pub(crate) fn ink(self, ink: Color32) -> Color32 {
        if self.0 > FADE_TICKS / 2 {
            Color32::BLACK
        } else {
            ink
        }
    }

    pub(crate) fn is_lit(self) -> bool {
        self.0 > 0
    }
}

impl<T: Clone + PartialEq> Changes<T> {
    /// Takes a look, once a tick. Returns whether any value or its glow is now different.
    pub(crate) fn update(&mut self, values: &[T], is_paused: bool) -> bool {
        let is_other_length = self.values.as_ref().map(Vec::len) != Some(values.len());
        self.update_showing(values, 0..values.len(), is_paused) || is_other_length
    }

    /// The same, where only the values in `shown` are on show.
    pub(crate) fn update_showing(
        &mut self,
        values: &[T],
        shown: Range<usize>,
        is_paused: bool,
    ) -> bool {
        let is_first_look = self.values.is_none();
        let changed = self.take_changes(values);
        let is_replaced = self.has_paused && !changed.is_empty();
        self.has_paused = is_paused || self.has_paused && changed.is_empty();

        let mut looks_different = is_first_look;
        let ticks_left = &mut self.ticks_left;
        if is_replaced || !is_paused {
            self.lit.retain(|&index| {
                let ticks = &mut ticks_left[index];
                *ticks = if is_replaced { 0 } else { *ticks - 1 };
                looks_different |= ticks.is_multiple_of(STEP_TICKS) && shown.contains(&index);
                *ticks > 0
            });
        }
        for index in changed {
            looks_different |= shown.contains(&index);
            if ticks_left[index] == 0 {
                self.lit.push(index);
            }
            ticks_left[index] = FADE_TICKS;
        }
        looks_different
    }

    /// Starts afresh. A pane calls this while it is hidden, in place of [`update`](Self::update).
    pub(crate) fn forget(&mut self) {
        self.values = None;
        self.ticks_left.clear();
        self.lit.clear();
    }

    pub(crate) fn glow(&self, index: usize) -> Glow {
        let ticks = self.ticks_left.get(index).copied().unwrap_or(0);
        Glow(ticks.next_multiple_of(STEP_TICKS))
    }

    /// The indices of values that are new or differ from the last look.
    fn take_changes(&mut self, values: &[T]) -> Vec<usize> {
        let known = self.values.get_or_insert_with(|| values.to_vec());
        let mut changed: Vec<usize> = (known.len()..values.len()).collect();
        for (run, (old, new)) in known.chunks(RUN).zip(values.chunks(RUN)).enumerate() {
            if old != new {
                let places = (0..old.len().min(new.len())).filter(|&at| old[at] != new[at]);
                changed.extend(places.map(|at| run * RUN + at));
            }
        }
        if !changed.is_empty() || known.len() != values.len() {
            values.clone_into(known);
            self.lit.retain(|&index| index < values.len());
        }
        self.ticks_left.resize(values.len(), 0);
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUNNING: bool = false;
    const PAUSED: bool = true;

    fn lit(changes: &Changes) -> Vec<usize> {
        (0..4).filter(|&at| changes.glow(at).is_lit()).collect()
    }

    #[test]
    fn a_change_lights_up_and_fades_in_a_few_repaints() {
        let mut changes = Changes::default();
        changes.update(&[1, 2, 3], RUNNING);
        assert_eq!(lit(&changes), []);
        assert!(!changes.update(&[1, 2, 3], RUNNING));
        assert!(changes.update(&[1, 9, 3], RUNNING));
        assert_eq!(lit(&changes), [1]);
        let repaints = (0..200).filter(|_| changes.update(&[1, 9, 3], RUNNING));
        assert_eq!(repaints.count(), usize::from(FADE_TICKS / STEP_TICKS));
        assert_eq!(lit(&changes), []);
    }

    #[test]
    fn a_pause_keeps_the_light_until_the_next_change() {
        let mut changes = Changes::default();
        changes.update(&[1, 2, 3], RUNNING);
        changes.update(&[7, 2, 3], RUNNING);
        assert!((0..200).all(|_| !changes.update(&[7, 2, 3], PAUSED)));
        assert_eq!(lit(&changes), [0]);
        changes.update(&[7, 2, 8], RUNNING);
        changes.update(&[7, 6, 8], PAUSED);
        assert_eq!(lit(&changes), [1, 2]);
    }

    #[test]
    fn a_change_out_of_sight_needs_no_repaint() {
        let mut changes = Changes::default();
        changes.update(&[1, 2, 3], RUNNING);
        assert!(!changes.update_showing(&[9, 2, 3], 1..3, RUNNING));
        assert_eq!(lit(&changes), [0]);
    }

    #[test]
    fn the_row_may_grow_and_shrink() {
        let mut changes = Changes::default();
        changes.update(&[1], RUNNING);
        changes.update(&[1, 2, 3], RUNNING);
        assert_eq!(lit(&changes), [1, 2]);
        assert!(changes.update(&[1, 2], RUNNING));
        assert_eq!(lit(&changes), [1]);
    }
}

//! Finds the data that a program's own loader reads, which a `.p` file has no room for.

use crate::tape::{Item, Part};
use crate::{Format, Tape, data_signal};

impl Tape {
    /// For each program that has such data after it, a tape of the two. Data that comes before any
    /// program has a tape to itself.
    pub fn loaders(&self) -> Vec<Self> {
        let items: Vec<Item> = self.played_items().collect();
        let is_data = |it: &Item| matches!(it, Item::Other(Part::Signal(it)) if self.is_data(it));
        let games = items.chunk_by(|_, later| later.program().is_none());
        let games = games.filter(|items| items.iter().any(is_data));
        games
            .map(|items| self.remade(items.to_vec()).with_final_pause())
            .collect()
    }

    /// The tape up to where a later program begins, without a recording's speech and music.
    #[must_use]
    pub fn first_programs(&self, count: usize) -> Self {
        let is_recording = self.format().is_some_and(Format::is_recording);
        let is_sound = |it: &Item| matches!(it, Item::Other(Part::Signal(it)) if is_recording && !self.is_data(it));
        let mut passed = 0;
        let items = self.played_items().take_while(|item| {
            passed += usize::from(item.program().is_some());
            passed <= count
        });
        self.remade(items.filter(|it| !is_sound(it)))
            .with_final_pause()
    }

    /// How long its signals are that are neither programs nor data, such as speech and music.
    pub fn other_sound(&self) -> u64 {
        let signals = self.other_pulses().map(|(_, pulses)| pulses);
        let sounds = signals.filter(|pulses| !self.is_data(pulses));
        sounds.map(|pulses| Part::Signal(pulses).length()).sum()
    }

    /// Every signal in a TZX file counts as data, since its maker will have left out any other sound.
    fn is_data(&self, pulses: &[u32]) -> bool {
        self.format() == Some(Format::Tzx) || data_signal::holds_data(pulses)
    }
}

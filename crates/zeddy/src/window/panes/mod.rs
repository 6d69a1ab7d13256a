//! The panes for tapes, typing, paper and settings.

mod deck;
pub(super) mod hardware;
mod looks;
mod paper;
mod sound;
mod type_basic;

use super::host::Host;
use super::pane::Pane;

pub(super) fn for_tapes() -> Vec<Box<dyn Pane>> {
    vec![
        Box::<deck::Deck>::default(),
        Box::<type_basic::TypeBasic>::default(),
        Box::<paper::Paper>::default(),
    ]
}

pub(super) fn for_settings(host: &mut Host) -> Vec<Box<dyn Pane>> {
    vec![
        Box::new(hardware::Setup::new(host)),
        Box::new(sound::Sound::new(host)),
        Box::new(looks::Looks::new(host)),
        #[cfg(feature = "gamepad")]
        Box::new(super::gamepad::Gamepad::new(host)),
    ]
}

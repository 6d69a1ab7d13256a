//! The speaker's controls.

use egui::{Slider, Ui};
use zeddy_sound::Controls;

use crate::action::Actions;
use crate::pane::{Pane, State};
use crate::{theme, widgets};

pub(crate) struct SoundPane;

impl Pane for SoundPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let sound = &state.services.sound;
        if let Some(problem) = &sound.problem {
            widgets::card(ui, |ui| ui.colored_label(theme::AMBER, problem));
        }
        let mut controls = sound.controls;
        widgets::section(ui, "Volume");
        ui.weak("You hear the tape, music made with the sync signal, and the ZON X-81.");
        ui.spacing_mut().slider_width = ui.available_width() * 0.6;
        ui.add(Slider::new(&mut controls.volume, 0..=Controls::FULL_VOLUME).suffix(" %"));
        widgets::switch(ui, &mut controls.muted, "Mute");
        widgets::section(ui, "Television");
        widgets::switch(ui, &mut controls.buzz, "Picture buzz");
        ui.weak("The hum that a real set makes from every frame's sync pulse.");
        if controls != sound.controls {
            actions.ask(controls);
        }
    }
}

//! Feeds the speaker, and has its controls.

use egui::{Button, Slider, Ui};

use crate::sound::{Controls, Speaker};
use crate::window::host::Host;
use crate::window::pane::Pane;
use crate::window::{theme, widgets};

const TABLE: &str = "sound";

pub(super) struct Sound {
    speaker: Speaker,
    controls: Controls,
}

impl Sound {
    pub(super) fn new(host: &mut Host) -> Self {
        Self {
            speaker: Speaker::default(),
            controls: host.settings.get(TABLE),
        }
    }
}

impl Pane for Sound {
    fn title(&self) -> &'static str {
        "Sound"
    }

    fn update(&mut self, host: &mut Host, _is_shown: bool) -> bool {
        if let Some(notice) = self
            .speaker
            .follow(&mut host.session, host.paced_at, self.controls)
        {
            host.tell(widgets::sentence_case(&notice));
        }
        false
    }

    fn toolbar(&mut self, ui: &mut Ui, host: &mut Host) {
        let (icon, hint) = match self.controls.muted {
            true => ("🔇", "Turn the sound on"),
            false => ("🔊", "Mute. The volume is in Settings → Sound."),
        };
        let button = ui.add(Button::new(icon).selected(self.controls.muted));
        if button.on_hover_text(hint).clicked() {
            self.controls.muted ^= true;
            host.settings.set(TABLE, &self.controls);
        }
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        if let Some(problem) = self.speaker.problem() {
            widgets::card(ui, |ui| {
                ui.colored_label(theme::AMBER, widgets::sentence_case(problem))
            });
        }
        let before = self.controls;
        let Controls {
            volume,
            muted,
            buzz,
        } = &mut self.controls;
        widgets::section(ui, "Volume");
        ui.weak("You hear the tape, music made with the sync signal, and the ZON X-81.");
        ui.spacing_mut().slider_width = ui.available_width() * 0.6;
        ui.add(Slider::new(volume, 0..=Controls::FULL_VOLUME).suffix(" %"));
        widgets::switch(ui, muted, "Mute");
        widgets::section(ui, "Television");
        widgets::switch(ui, buzz, "Picture buzz");
        ui.weak("The hum that a real set makes from every frame's sync pulse.");
        if self.controls != before {
            host.settings.set(TABLE, &self.controls);
        }
    }
}

//! Feeds the speaker, and remembers its controls.

use egui::{Button, Ui};
use zeddy_sound::{Controls, Speaker};

use crate::action::Actions;
use crate::service::Service;
use crate::settings::Settings;
use crate::shared::Shared;
use crate::widgets;

const TABLE: &str = "sound";

pub(crate) struct Sound {
    speaker: Speaker,
    pub(crate) controls: Controls,
}

impl Sound {
    pub(crate) fn new(settings: &mut Settings) -> Self {
        Self {
            speaker: Speaker::default(),
            controls: settings.get(TABLE),
        }
    }

    pub(crate) fn problem(&self) -> Option<&str> {
        self.speaker.problem()
    }
}

impl Service for Sound {
    /// The controls as they are to be.
    type Command = Controls;

    fn perform(&mut self, controls: Controls, shared: &mut Shared) {
        self.controls = controls;
        shared.settings.set(TABLE, &controls);
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        if let Some(notice) =
            self.speaker
                .follow(&mut shared.session, shared.paced_at, self.controls)
        {
            shared.actions.tell(widgets::sentence_case(&notice));
        }
        false
    }

    fn toolbar(&self, ui: &mut Ui, actions: &mut Actions) {
        let mut controls = self.controls;
        let (icon, hint) = match controls.muted {
            true => ("🔇", "Turn the sound on"),
            false => ("🔊", "Mute. The volume is in the Sound pane."),
        };
        let button = ui.add(Button::new(icon).selected(controls.muted));
        if button.on_hover_text(hint).clicked() {
            controls.muted ^= true;
            actions.ask::<Self>(controls);
        }
    }
}

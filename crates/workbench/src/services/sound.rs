//! Gathers each tick's sound for the host, and remembers the controls.

use egui::{Button, Ui};
use zeddy_sound::{Chunk, Controls, Listener};

use crate::action::Actions;
use crate::service::Service;
use crate::settings::Settings;
use crate::shared::Shared;
use crate::widgets;

const TABLE: &str = "sound";

#[derive(Default)]
pub(crate) struct Sound {
    listener: Listener,
    pub(crate) controls: Controls,
    /// This tick's sound, until the host is given it.
    pub(crate) chunk: Option<Chunk>,
    /// Why there is no sound, if the host has no card that works.
    pub(crate) problem: Option<String>,
}

impl Sound {
    pub(crate) fn new(settings: &mut Settings) -> Self {
        Self {
            controls: settings.get(TABLE),
            ..Self::default()
        }
    }

    pub(crate) fn perform(&mut self, controls: Controls, shared: &mut Shared) {
        self.controls = controls;
        shared.settings.set(TABLE, &controls);
    }

    /// A missing card is mentioned once, however often the host tries for it.
    pub(crate) fn note_card(&mut self, outcome: Result<(), String>, actions: &mut Actions) {
        let problem = outcome.err().map(|cause| format!("No sound: {cause}"));
        if let (None, Some(problem)) = (&self.problem, &problem) {
            actions.tell(problem);
        }
        self.problem = problem;
    }
}

impl Service for Sound {
    fn update(&mut self, shared: &mut Shared) -> bool {
        let (session, speed) = (&mut shared.session, shared.paced_at);
        self.chunk = self.listener.listen(session, speed, self.controls);
        false
    }

    fn toolbar(&self, ui: &mut Ui, actions: &mut Actions) {
        let mut controls = self.controls;
        let (icon, hint) = if controls.muted {
            ("🔈 Off", "Turn the sound on")
        } else {
            ("🔊", "Mute. The volume is in Settings.")
        };
        if widgets::hinted(ui, Button::new(icon).selected(controls.muted), hint) {
            controls.muted ^= true;
            actions.ask(controls);
        }
    }
}

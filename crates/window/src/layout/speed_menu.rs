//! The toolbar's one control for how fast the machine runs.

use egui::{ComboBox, Ui};

use crate::action::{Action, Actions};
use crate::checkers::{Command, Games};
use crate::pace::Speed;
use crate::pane::State;

const QUICK_REPLIES: &str = "Quick replies";
const QUICK_REPLIES_HINT: &str = "True speed, but flat out while Checkers works on its reply";
const TRUE_SPEED_HINT: &str = "A real ZX81 takes about half a minute over each reply in Checkers";

pub(super) fn show(ui: &mut Ui, state: State, actions: &mut Actions) {
    let quick_replies = state.service::<Games>().has_quick_replies();
    let is_quick = quick_replies == Some(true) && state.speed() == Speed::TRUE;
    let name = match is_quick {
        true => QUICK_REPLIES.to_owned(),
        false => state.speed().to_string(),
    };
    let menu = ComboBox::from_id_salt("speed").selected_text(name);
    menu.show_ui(ui, |ui| {
        if quick_replies.is_some() {
            let entry = ui.selectable_label(is_quick, QUICK_REPLIES);
            if entry.on_hover_text(QUICK_REPLIES_HINT).clicked() {
                actions.push(Action::SetSpeed(Speed::TRUE));
                actions.ask::<Games>(Command::QuickReplies(true));
            }
            ui.separator();
        }
        for speed in Speed::ALL {
            let ends_quick_replies = speed == Speed::TRUE && quick_replies.is_some();
            let mut entry =
                ui.selectable_label(speed == state.speed() && !is_quick, speed.to_string());
            if ends_quick_replies {
                entry = entry.on_hover_text(TRUE_SPEED_HINT);
            }
            if entry.clicked() {
                actions.push(Action::SetSpeed(speed));
                if ends_quick_replies {
                    actions.ask::<Games>(Command::QuickReplies(false));
                }
            }
        }
    });
}

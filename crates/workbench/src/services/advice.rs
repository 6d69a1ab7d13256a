//! Explains, in a player's words, the things that most puzzle a newcomer.

use std::path::Path;

use zeddy_session::{Notice, Session};

use super::loading;
use crate::action::{Action, Actions};
use crate::ids::PaneId;
use crate::pane::store_changed;
use crate::service::Service;
use crate::shared::Shared;

/// Watches for a keyword that is being spelled out at the K cursor, and for the printer to start,
/// since its pane may be hidden.
#[derive(Default)]
pub(crate) struct Advice {
    has_printed: bool,
}

impl Service for Advice {
    fn update(&mut self, shared: &mut Shared) -> bool {
        let preferences = &mut shared.preferences;
        if !(preferences.spell_keywords || preferences.keywords_explained)
            && let Some(statement) = shared.session.now().statement_spelled_out()
        {
            preferences.keywords_explained = true;
            let text = format!(
                "It looks as if you are spelling out {statement}. On a ZX81, one key at the K cursor \
                 gives a whole keyword, as printed above it on the keyboard: P is PRINT. Backspace \
                 rubs out. If you would rather spell them, choose that here or in Settings."
            );
            shared.actions.offer(text, "Spell keywords out", |actions| {
                actions.change_preferences(|preferences| preferences.spell_keywords = true);
                actions.tell("Rub out the line with Backspace, and spell it as you would anywhere");
            });
        }
        let has_printed = !shared.session.machine().paper().is_empty();
        if store_changed(&mut self.has_printed, has_printed) && has_printed {
            let news = "The printer has started: see the Printer pane".to_owned();
            let action = Action::TellIfHidden(PaneId::Printer, news);
            shared.actions.push(action);
        }
        false
    }
}

/// Shows a notice with a button that puts it right, if there is one. Returns whether there was.
pub(crate) fn offer_remedy(notice: &Notice, actions: &mut Actions) -> bool {
    match notice {
        _ if notice.asks_for_sinclair_rom() => offer_rom(notice, actions),
        Notice::CardRefused {
            name,
            folder,
            cause,
            needs_whole_card: true,
            ..
        } => offer_whole_card(name, folder, cause, actions),
        Notice::OutOfMemory => {
            let text = "The program has run out of memory. If it was written for more than 16K, \
                        give it more, and the tape starts again.";
            actions.offer(text, "Give it 32K", |it| {
                it.ask(loading::Command::RaiseRamtop)
            });
        }
        _ => return false,
    }
    true
}

/// Offers to install a ROM, for a program that the built-in firmware cannot run.
fn offer_rom(notice: &Notice, actions: &mut Actions) {
    let trouble = match notice {
        Notice::PatternsFromRom { .. } => {
            "This game's picture needs the original ROM. It draws with parts of Sinclair's ROM, \
             so on Zeddy's own firmware it looks scrambled."
        }
        Notice::FirmwareInTheWay(_) => {
            "This program needs the original ROM. It uses memory that Zeddy's own firmware takes up."
        }
        _ => {
            "This program may need the original ROM. It calls a part that Zeddy's own firmware lacks."
        }
    };
    let text =
        format!("{trouble} If you have a copy of the ROM, choose it, and the tape starts again.");
    actions.offer(text, "Choose a ROM…", loading::choose_rom);
}

/// Offers a program the rest of the folder that a ZXpand has kept from it.
fn offer_whole_card(name: &str, folder: &Path, cause: &str, actions: &mut Actions) {
    let text = format!(
        "The program was refused \"{name}\", since {cause}. If you trust it, let it try again \
         with every file in {}.",
        folder.display()
    );
    actions.offer(text, "Allow the whole folder", |actions| {
        actions.change_session(Session::allow_whole_card)
    });
}

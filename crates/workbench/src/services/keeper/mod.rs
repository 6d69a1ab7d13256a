//! Keeps the machine before anything replaces it, every minute and at the end, and brings it back.

mod quitting;
mod slots;
mod text;
mod writer;

use std::time::Duration;

use egui::{Key, Modifiers};
use zeddy_session::{KeptId, KeptLabel, KeptMachine, Slot};

use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::pane::store_changed;
use crate::service::Service;
use crate::shared::Shared;
pub(crate) use quitting::show_question;
use quitting::{Answer, Quitting};
use text::KeptText;
pub(crate) use text::read as kept_text;
use writer::Writer;

/// How often the running machine is kept. With the time that writing takes, a crash costs at most a minute.
const INTERVAL: Duration = Duration::from_secs(55);

const BRING_BACK: Hotkey = Hotkey::new(
    Modifiers::COMMAND.plus(Modifiers::SHIFT),
    Key::T,
    "Undo a reset, an opening or F3",
    |actions| actions.ask(Command::BringBackLast),
);

/// A browser keeps Ctrl+Shift+T for bringing back a tab.
const BRING_BACK_IN_PAGE: Hotkey = {
    let mut hotkey = BRING_BACK;
    hotkey.shortcut.logical_key = Key::B;
    hotkey
};

pub(crate) enum Command {
    BringBackLast,
    BringBack(KeptLabel),
    /// Reads the list again, which another window may have added to.
    Refresh,
    /// Saves the machine to a slot, and keeps what that held.
    SaveTo(Slot),
    /// The user has made the editor's text this. `is_new` if it has not come from their last one.
    KeepText {
        text: String,
        is_new: bool,
    },
    /// Closes the window if all the work can be kept, and otherwise asks.
    Quit,
    Answer(Answer),
}

pub(crate) struct Keeper {
    hotkey: &'static Hotkey,
    writer: Writer,
    text: KeptText,
    /// Newest first.
    list: Vec<KeptLabel>,
    quitting: Quitting,
    /// The machines that have been brought back, or kept by doing that, since the user last typed or
    /// played. They are skipped, so that asking again goes further back.
    visited: Vec<KeptId>,
    /// Whether the running machine has been brought back, and is untouched since.
    is_in_list: bool,
    user_inputs: u64,
    has_changed: bool,
    /// When the running machine was last written, or the first tick if it has not been.
    written: Option<Duration>,
    /// The failures that the user has been told of.
    told: Vec<String>,
}

impl Keeper {
    /// `resumed` is the kept machine that the workbench has started from, if it has.
    pub(crate) fn new(resumed: Option<KeptId>, shared: &Shared) -> Self {
        Self {
            hotkey: hotkey(shared),
            writer: Writer::new(shared),
            text: KeptText::read(shared),
            list: Vec::new(),
            quitting: Quitting::No,
            is_in_list: resumed.is_some(),
            visited: Vec::from_iter(resumed),
            user_inputs: shared.session.user_inputs(),
            has_changed: true,
            written: None,
            told: Vec::new(),
        }
    }

    /// Newest first, as of the last [`Command::Refresh`] or write.
    pub(crate) fn list(&self) -> &[KeptLabel] {
        &self.list
    }

    /// The last text that the user wrote in the editor.
    pub(crate) fn text(&self) -> &str {
        &self.text.text
    }

    fn refresh(&mut self, shared: &mut Shared) {
        // A machine that is being written would be listed twice.
        self.writer.wait(shared);
        self.list = shared.session.keeping().list(shared.date);
    }

    /// Writes the machines that the session has replaced, and returns the last of them.
    fn keep_replaced(&mut self, shared: &mut Shared) -> Option<KeptId> {
        let last = shared.session.keeping().take_replaced()?;
        self.writer.write_replaced(shared);
        Some(last)
    }

    fn bring_back_last(&mut self, shared: &mut Shared) {
        self.keep_replaced(shared);
        self.refresh(shared);
        let untried = (self.list.iter()).filter(|kept| !self.visited.contains(&kept.id()));
        // Another window's machine may be newer than the one that this window has just lost.
        let last = untried.min_by_key(|kept| matches!(kept.id(), KeptId::Other(_)));
        let Some(kept) = last.cloned() else {
            return (shared.actions).tell("There is no autosave to bring back");
        };
        let slot = shared.session.keeping().take_slot(&kept.id());
        if let Some(machine) = self.bring_back(&kept, shared)
            && let Some(slot) = slot
        {
            self.undo_save(slot, &machine, shared);
        }
    }

    fn bring_back(&mut self, kept: &KeptLabel, shared: &mut Shared) -> Option<KeptMachine> {
        let machine = shared.actions.report(shared.session.keeping().read(kept));
        if let Some(machine) = &machine {
            self.restore(machine, shared);
            self.is_in_list = true;
        }
        self.visited.push(kept.id());
        machine
    }

    fn write_text(&mut self, shared: &mut Shared) {
        match self.text.write(shared) {
            Ok(Some(notice)) => shared.pass_on(&notice),
            Ok(None) => {}
            Err(failure) => self.tell_once(failure, shared),
        }
    }

    fn restore(&mut self, machine: &KeptMachine, shared: &mut Shared) {
        shared.console.cancel(&mut shared.session);
        if self.is_in_list {
            shared.session.keeping().go_on_with(machine);
        } else {
            shared.session.keeping().bring_back(machine);
        }
        let replaced = self.keep_replaced(shared);
        self.visited.extend(replaced);
        (self.has_changed, self.user_inputs) = (true, shared.session.user_inputs());
        self.refresh(shared);
        shared.actions.announce(Event::Started);
        let keys = shortcut(shared);
        (shared.actions).tell(format_args!("Brought back. {keys} again goes further back"));
    }

    /// The user has done something, so the next machine to bring back is the last one again.
    fn start_from_newest(&mut self) {
        self.visited.clear();
        (self.is_in_list, self.has_changed) = (false, true);
    }

    fn follow_changes(&mut self, shared: &mut Shared) {
        let session = &mut shared.session;
        if store_changed(&mut self.user_inputs, session.user_inputs()) {
            self.start_from_newest();
        }
        let is_working = !session.now().is_ready() && !session.is_paused();
        if self.has_changed || is_working {
            // The editor is ready a tick after its last change, so one more copy follows.
            self.has_changed = is_working;
            session.keeping().keep_running();
        }
        let written = self.written.get_or_insert(shared.now);
        if shared.now - *written >= INTERVAL && !session.keeping().unwritten().is_empty() {
            *written = shared.now;
            self.writer.write_all(shared);
        }
    }

    fn tell_once(&mut self, failure: String, shared: &mut Shared) {
        if !self.told.contains(&failure) {
            shared.actions.warn(&failure);
            self.told.push(failure);
        }
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        self.follow_changes(shared);
        match command {
            Command::BringBackLast => self.bring_back_last(shared),
            Command::BringBack(kept) => _ = self.bring_back(&kept, shared),
            Command::Refresh => self.refresh(shared),
            Command::SaveTo(slot) => self.save_to(slot, shared),
            Command::KeepText { text, is_new } => {
                // A new text makes a backup of the file, so that must first hold the old text.
                if is_new || text.is_empty() {
                    self.write_text(shared);
                }
                self.text.is_new |= is_new;
                self.text.text = text;
            }
            Command::Quit => self.ask_to_quit(shared),
            Command::Answer(answer) => self.answer(answer, shared),
        }
    }
}

impl Service for Keeper {
    fn update(&mut self, shared: &mut Shared) -> bool {
        if self.keep_replaced(shared).is_some() {
            self.start_from_newest();
            let news = format!("{} brings back the machine as it was", shortcut(shared));
            shared.actions.tell_also(news);
        }
        self.follow_changes(shared);
        let has_written = self.writer.poll(shared);
        if has_written {
            self.refresh(shared);
        }
        if let Some(failure) = self.writer.failure.take() {
            self.tell_once(failure, shared);
        }
        if self.text.is_due(shared.now) {
            self.write_text(shared);
        }
        has_written
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        std::slice::from_ref(self.hotkey)
    }
}

/// Offers the last machine, when the workbench has started with something else.
pub(crate) fn offer_last(kept: &KeptLabel, shared: &mut Shared) {
    let text = match &kept.title {
        _ if kept.has_unsaved_program => {
            "Last time you left a program that you had not saved.".into()
        }
        Some(title) => format!("Last time you were playing {title}."),
        None => "Zeddy has the machine as you left it last time.".into(),
    };
    shared.actions.suggest(text, "Continue", BRING_BACK.pressed);
}

fn hotkey(shared: &Shared) -> &'static Hotkey {
    if shared.host.is_web_page {
        &BRING_BACK_IN_PAGE
    } else {
        &BRING_BACK
    }
}

fn shortcut(shared: &Shared) -> String {
    let names = &egui::ModifierNames::NAMES;
    hotkey(shared)
        .shortcut
        .format(names, cfg!(target_os = "macos"))
}

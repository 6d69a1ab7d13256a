//! Keeps the machine before anything replaces it, every minute and at the end, and brings it back.

mod quitting;
mod slots;
mod text;
mod writer;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use egui::{Key, Modifiers};
use zeddy_session::{KeptLabel, KeptMachine, MachineStore};

use crate::action::Actions;
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::pane::store_changed;
use crate::service::Service;
use crate::shared::Shared;
pub(crate) use quitting::show_question;
use quitting::{Answer, Quitting};
pub(crate) use slots::Slot;
use text::KeptText;
use writer::{Occasion, Writer};

/// How often the running machine is kept. With the time that writing takes, a crash costs at most a minute.
const INTERVAL: Duration = Duration::from_secs(55);

pub(crate) const BRING_BACK: Hotkey = Hotkey::new(
    Modifiers::COMMAND.plus(Modifiers::SHIFT),
    Key::T,
    "Bring back the machine as it was before it was reset, replaced or closed, or undo F3",
    |actions| actions.ask(Command::BringBackLast),
);

pub(crate) enum Command {
    BringBackLast,
    BringBack(KeptLabel),
    /// Reads the list again, which another window may have added to.
    Refresh,
    /// Saves the machine to a slot, and keeps what that held.
    SaveTo(Slot),
    /// The Type BASIC pane now has this text.
    KeepText(String),
    /// Closes the window if all the work can be kept, and otherwise asks.
    Quit,
    Answer(Answer),
}

pub(crate) struct Keeper {
    writer: Writer,
    text: KeptText,
    /// Newest first.
    list: Vec<KeptLabel>,
    /// The kept machines that this window has taken out of slots, which bringing back undoes.
    from_slots: HashMap<PathBuf, Slot>,
    quitting: Quitting,
    /// The files that have been brought back, or made by doing that, since the user last typed or
    /// played. They are skipped, so that asking again goes further back.
    visited: Vec<PathBuf>,
    /// Whether the running machine has been brought back from a file, and is untouched since.
    is_in_list: bool,
    user_inputs: u64,
    has_changed: bool,
    /// When the running machine was last written, or the first tick if it has not been.
    written: Option<Duration>,
    /// The failures that the user has been told of.
    told: Vec<String>,
}

impl Keeper {
    /// `resumed` is the file of the kept machine that the workbench has started from, if it has.
    pub(crate) fn new(resumed: Option<PathBuf>, shared: &Shared) -> Self {
        Self {
            writer: Writer::new(shared),
            text: KeptText::read(shared),
            list: Vec::new(),
            from_slots: HashMap::new(),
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

    /// What the Type BASIC pane last held.
    pub(crate) fn text(&self) -> String {
        self.text.text.clone()
    }

    fn refresh(&mut self) {
        let writer = &self.writer;
        self.list = writer.store.iter().flat_map(MachineStore::list).collect();
        (self.list).retain(|kept| writer.present_file.as_ref() != Some(&kept.path));
    }

    /// Keeps the machines that the session has replaced. Returns whether there were any.
    fn keep_replaced(&mut self, shared: &mut Shared) -> bool {
        let replaced = shared.session.keeping().take_copies();
        let is_any = !replaced.is_empty();
        for machine in replaced {
            self.writer.write(machine, Occasion::Replaced);
        }
        is_any
    }

    fn bring_back_last(&mut self, shared: &mut Shared) {
        self.keep_replaced(shared);
        self.writer.wait();
        if let Some(machine) = self.writer.unkept.pop() {
            let earlier = self.writer.unkept.len();
            self.restore(&machine, shared);
            self.is_in_list = false;
            // If the present machine cannot be written either, it waits behind the others.
            let unkept = &mut self.writer.unkept;
            let added = unkept.len().saturating_sub(earlier);
            return unkept.rotate_right(added);
        }
        self.refresh();
        let last = {
            let own = &self.writer.replaced_files;
            let oldest_first = self.list.iter().rev();
            let untried = oldest_first.filter(|kept| !self.visited.contains(&kept.path));
            // Another window's machine may be newer than the one that this window has just lost.
            untried.max_by_key(|kept| own.contains(&kept.path)).cloned()
        };
        match last {
            Some(kept) => {
                let slot = self.from_slots.remove(&kept.path);
                if let Some(machine) = self.bring_back(&kept, shared)
                    && let Some(slot) = slot
                {
                    self.undo_save(&slot, &machine, shared);
                }
            }
            None => shared
                .actions
                .tell("There is no earlier machine to bring back"),
        }
    }

    fn bring_back(&mut self, kept: &KeptLabel, shared: &mut Shared) -> Option<KeptMachine> {
        let machine = shared.actions.report(kept.read(&shared.session));
        if let Some(machine) = &machine {
            self.restore(machine, shared);
            self.is_in_list = true;
        }
        self.visited.push(kept.path.clone());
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
        shared.session.keeping().bring_back(machine);
        if self.is_in_list {
            shared.session.keeping().take_copies();
        } else if self.keep_replaced(shared) {
            let writer = &mut self.writer;
            writer.wait();
            self.visited.extend(writer.replaced_files.last().cloned());
        }
        (self.has_changed, self.user_inputs) = (true, shared.session.user_inputs());
        self.refresh();
        shared.actions.announce(Event::Started);
        let keys = shortcut();
        (shared.actions).tell(format_args!("Brought back. {keys} again goes further back"));
    }

    /// The user has done something, so the next machine to bring back is the last one again.
    fn start_from_newest(&mut self) {
        self.visited.clear();
        (self.is_in_list, self.has_changed) = (false, true);
    }

    fn follow_changes(&mut self, shared: &Shared) {
        self.writer.date = shared.date;
        let session = &shared.session;
        if store_changed(&mut self.user_inputs, session.user_inputs()) {
            self.start_from_newest();
        }
        let writer = &mut self.writer;
        let is_working = !session.now().is_ready() && !session.is_paused();
        if self.has_changed || is_working {
            // The editor is ready a tick after its last change, so one more copy follows.
            self.has_changed = is_working;
            writer.unwritten = Some(session.copy_to_keep());
        }
        let written = self.written.get_or_insert(shared.now);
        if shared.now - *written >= INTERVAL
            && let Some(machine) = writer.unwritten.take()
        {
            writer.write(machine, Occasion::StillRunning);
            *written = shared.now;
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
            Command::Refresh => self.refresh(),
            Command::SaveTo(slot) => self.save_to(slot, shared),
            Command::KeepText(text) => {
                // Clearing the box makes a backup of the file, so that must first hold the old text.
                if text.is_empty() {
                    self.write_text(shared);
                }
                self.text.text = text;
            }
            Command::Quit => self.ask_to_quit(shared),
            Command::Answer(answer) => self.answer(answer, shared),
        }
    }
}

impl Service for Keeper {
    fn update(&mut self, shared: &mut Shared) -> bool {
        if self.keep_replaced(shared) {
            self.start_from_newest();
            let news = format!("{} brings back the machine as it was", shortcut());
            shared.actions.tell_also(news);
        }
        self.follow_changes(shared);
        let has_written = self.writer.poll();
        if has_written {
            self.refresh();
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
        &[BRING_BACK]
    }
}

/// Offers the last machine, when the workbench has started with something else.
pub(crate) fn offer_last(actions: &mut Actions) {
    let keys = shortcut();
    let text = format!("You left work that was not saved. {keys} brings it back");
    actions.offer(text, "Bring it back", BRING_BACK.pressed);
}

fn shortcut() -> String {
    let names = &egui::ModifierNames::NAMES;
    BRING_BACK.shortcut.format(names, cfg!(target_os = "macos"))
}

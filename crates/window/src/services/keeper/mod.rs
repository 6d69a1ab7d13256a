//! Keeps the machine before anything replaces it, every minute and at the end, and brings it back.

mod quitting;
mod slots;
mod text;
mod writer;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Key, Modifiers};
use zeddy_monitor::{Kept, KeptMachines, LeftMachine};

use crate::action::Actions;
use crate::at_exit::FinishedAtExit;
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::service::Service;
use crate::shared::Shared;
pub(crate) use quitting::show_question;
use quitting::{Answer, Quitting};
pub(crate) use slots::Slot;
use text::KeptText;
use writer::{Occasion, Writer};

/// What a crash can cost, less the time that writing takes.
const INTERVAL: Duration = Duration::from_secs(55);

pub(crate) const BRING_BACK: Hotkey = Hotkey::new(
    Modifiers::COMMAND.plus(Modifiers::SHIFT),
    Key::T,
    "Bring back the machine as it was before it was reset, replaced or closed, or undo F3",
    |actions| actions.ask::<Keeper>(Command::BringBackLast),
);

pub(crate) enum Command {
    BringBackLast,
    BringBack(Kept),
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
    writer: FinishedAtExit<Writer>,
    text: FinishedAtExit<KeptText>,
    /// Newest first.
    list: Vec<Kept>,
    /// The kept machines that this window has taken out of slots, which bringing back undoes.
    from_slots: HashMap<PathBuf, Slot>,
    quitting: Quitting,
    /// Those that have been brought back or left on the way since the user last typed or played, so
    /// that asking again goes further back.
    passed: Vec<PathBuf>,
    /// Whether the running machine has been brought back from a file, and is untouched since.
    is_in_list: bool,
    user_inputs: u64,
    has_changed: bool,
    written: Instant,
    /// The failures that the user has been told of.
    told: Vec<String>,
}

impl Keeper {
    pub(crate) fn new(shared: &Shared) -> Self {
        Self {
            writer: FinishedAtExit::new(Writer::new()),
            text: FinishedAtExit::new(KeptText::read()),
            list: Vec::new(),
            from_slots: HashMap::new(),
            quitting: Quitting::No,
            passed: shared.resumed.iter().cloned().collect(),
            is_in_list: shared.resumed.is_some(),
            user_inputs: shared.session.user_inputs(),
            has_changed: true,
            written: Instant::now(),
            told: Vec::new(),
        }
    }

    /// Newest first, as of the last [`Command::Refresh`] or write.
    pub(crate) fn list(&self) -> &[Kept] {
        &self.list
    }

    /// What the Type BASIC pane last held.
    pub(crate) fn text(&self) -> String {
        self.text.get().text.clone()
    }

    fn refresh(&mut self) {
        let writer = self.writer.get();
        self.list = writer.store.iter().flat_map(KeptMachines::list).collect();
        (self.list).retain(|kept| writer.present_file.as_ref() != Some(&kept.path));
    }

    /// Returns whether any machine had been set aside.
    fn keep_replaced(&mut self, shared: &mut Shared) -> bool {
        let replaced = shared.session.take_set_aside();
        let is_any = !replaced.is_empty();
        for left in replaced {
            self.writer.get_mut().write(left, Occasion::Replaced);
        }
        is_any
    }

    fn bring_back_last(&mut self, shared: &mut Shared) {
        self.keep_replaced(shared);
        self.writer.get_mut().wait();
        let stranded = self.writer.get_mut().stranded.pop();
        if let Some(left) = stranded {
            let earlier = self.writer.get().stranded.len();
            self.take_up(&left, shared);
            self.is_in_list = false;
            // If the present machine cannot be written either, it waits behind the others.
            let stranded = &mut self.writer.get_mut().stranded;
            let added = stranded.len().saturating_sub(earlier);
            return stranded.rotate_right(added);
        }
        self.refresh();
        let last = {
            let own = &self.writer.get().replaced_files;
            let oldest_first = self.list.iter().rev();
            let untried = oldest_first.filter(|kept| !self.passed.contains(&kept.path));
            // Another window's machine may be newer than the one that this window has just lost.
            untried.max_by_key(|kept| own.contains(&kept.path)).cloned()
        };
        match last {
            Some(kept) => {
                let slot = self.from_slots.remove(&kept.path);
                if let Some(left) = self.bring_back(&kept, shared)
                    && let Some(slot) = slot
                {
                    self.undo_save(&slot, &left, shared);
                }
            }
            None => shared
                .actions
                .tell("There is no earlier machine to bring back"),
        }
    }

    fn bring_back(&mut self, kept: &Kept, shared: &mut Shared) -> Option<LeftMachine> {
        let left = shared.actions.report(kept.read(&shared.session));
        if let Some(left) = &left {
            self.take_up(left, shared);
            self.is_in_list = true;
        }
        self.passed.push(kept.path.clone());
        left
    }

    fn write_text(&mut self, shared: &mut Shared) {
        let written = self.text.get_mut().write();
        match written {
            Ok(Some(notice)) => shared.actions.pass_on(notice),
            Ok(None) => {}
            Err(failure) => self.tell_once(failure, shared),
        }
    }

    fn take_up(&mut self, left: &LeftMachine, shared: &mut Shared) {
        shared.console.cancel(&mut shared.session);
        shared.session.take_up(left);
        if self.is_in_list {
            shared.session.take_set_aside();
        } else if self.keep_replaced(shared) {
            let mut writer = self.writer.get_mut();
            writer.wait();
            self.passed.extend(writer.replaced_files.last().cloned());
        }
        (self.has_changed, self.user_inputs) = (true, shared.session.user_inputs());
        self.refresh();
        shared.actions.announce(Event::Started);
        let keys = shortcut();
        (shared.actions).tell(format_args!("Brought back. {keys} again goes further back"));
    }

    /// The user has done something, so the next machine to bring back is the last one again.
    fn start_from_newest(&mut self) {
        self.passed.clear();
        (self.is_in_list, self.has_changed) = (false, true);
    }

    fn follow_changes(&mut self, shared: &Shared) {
        let session = &shared.session;
        if std::mem::replace(&mut self.user_inputs, session.user_inputs()) != self.user_inputs {
            self.start_from_newest();
        }
        let mut writer = self.writer.get_mut();
        if std::mem::take(&mut self.has_changed) || !session.is_ready() && !session.is_paused() {
            // The editor is ready a tick after its last change, so one more copy follows.
            self.has_changed = !session.is_ready() && !session.is_paused();
            writer.unwritten = Some(session.as_left());
        }
        if self.written.elapsed() >= INTERVAL
            && let Some(left) = writer.unwritten.take()
        {
            writer.write(left, Occasion::Meanwhile);
            self.written = Instant::now();
        }
    }

    fn tell_failure(&mut self, shared: &mut Shared) {
        let failure = self.writer.get_mut().failure.take();
        if let Some(failure) = failure {
            self.tell_once(failure, shared);
        }
    }

    fn tell_once(&mut self, failure: String, shared: &mut Shared) {
        if !self.told.contains(&failure) {
            shared.actions.warn(&failure);
            self.told.push(failure);
        }
    }
}

impl Service for Keeper {
    type Command = Command;

    fn perform(&mut self, command: Command, shared: &mut Shared) {
        self.follow_changes(shared);
        match command {
            Command::BringBackLast => self.bring_back_last(shared),
            Command::BringBack(kept) => _ = self.bring_back(&kept, shared),
            Command::Refresh => self.refresh(),
            Command::SaveTo(slot) => self.save_to(slot, shared),
            Command::KeepText(text) => {
                // What is being cleared away must be in the file, to be kept from there.
                if text.is_empty() {
                    self.write_text(shared);
                }
                self.text.get_mut().text = text;
            }
            Command::Quit => self.ask_to_quit(shared),
            Command::Answer(answer) => self.answer(answer, shared),
        }
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        if self.keep_replaced(shared) {
            self.start_from_newest();
            let news = format!("{} brings back the machine as it was", shortcut());
            shared.actions.tell_also(news);
        }
        self.follow_changes(shared);
        let has_written = self.writer.get_mut().poll();
        if has_written {
            self.refresh();
        }
        self.tell_failure(shared);
        if self.text.get().is_due() {
            self.write_text(shared);
        }
        has_written
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[BRING_BACK]
    }

    fn close(&mut self, shared: &mut Shared) {
        self.close_unasked(shared);
        self.writer.get_mut().unwritten = None;
    }
}

/// For a window that has started with something else.
pub(crate) fn offer_last(actions: &mut Actions) {
    let keys = shortcut();
    let text = format!("You left work that was not saved. {keys} brings it back");
    actions.offer(text, "Bring it back", BRING_BACK.pressed);
}

fn shortcut() -> String {
    let names = &egui::ModifierNames::NAMES;
    BRING_BACK.shortcut.format(names, cfg!(target_os = "macos"))
}

//! Keeps the machine before anything replaces it, every minute and at the end, and brings it back.

mod writer;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Key, Modifiers};
use zeddy_monitor::{Kept, KeptMachines, LeftMachine};

use crate::action::Actions;
use crate::at_exit::{Finish, FinishedAtExit};
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::service::Service;
use crate::shared::Shared;
use writer::{Occasion, Writer};

/// What a crash can cost, less the time that writing takes.
const INTERVAL: Duration = Duration::from_secs(55);

pub(crate) const BRING_BACK: Hotkey = Hotkey::new(
    Modifiers::COMMAND.plus(Modifiers::SHIFT),
    Key::T,
    "Bring back the machine as it was before it was reset, replaced or closed",
    |actions| actions.ask::<Keeper>(Command::BringBackLast),
);

pub(crate) enum Command {
    BringBackLast,
    BringBack(Kept),
    /// Reads the list again, which another window may have added to.
    Refresh,
}

pub(crate) struct Keeper {
    writer: FinishedAtExit<Writer>,
    /// Newest first.
    list: Vec<Kept>,
    /// Those that have been brought back or left on the way since the user last typed or played, so
    /// that asking again goes further back.
    passed: Vec<PathBuf>,
    user_inputs: u64,
    has_changed: bool,
    written: Instant,
    /// The failure that the user was last told of.
    told: Option<String>,
}

impl Keeper {
    pub(crate) fn new(shared: &Shared) -> Self {
        Self {
            writer: FinishedAtExit::new(Writer::new()),
            list: Vec::new(),
            passed: shared.resumed.iter().cloned().collect(),
            user_inputs: shared.session.user_inputs(),
            has_changed: true,
            written: Instant::now(),
            told: None,
        }
    }

    /// Newest first, as of the last [`Command::Refresh`] or write.
    pub(crate) fn list(&self) -> &[Kept] {
        &self.list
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
        let stranded = self.writer.get_mut().stranded.take();
        if let Some(left) = stranded {
            return self.take_up(&left, shared);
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
            Some(kept) => self.bring_back(&kept, shared),
            None => shared
                .actions
                .tell("There is no earlier machine to bring back"),
        }
    }

    fn bring_back(&mut self, kept: &Kept, shared: &mut Shared) {
        if let Some(left) = shared.actions.report(kept.read(&shared.session)) {
            self.take_up(&left, shared);
        }
        self.passed.push(kept.path.clone());
    }

    fn take_up(&mut self, left: &LeftMachine, shared: &mut Shared) {
        let is_only_passing = !self.passed.is_empty();
        shared.console.cancel(&mut shared.session);
        shared.session.take_up(left);
        if is_only_passing {
            // It is in the list already.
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

    fn follow_changes(&mut self, shared: &Shared) {
        let session = &shared.session;
        if std::mem::replace(&mut self.user_inputs, session.user_inputs()) != self.user_inputs {
            self.passed.clear();
            self.has_changed = true;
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
        if let Some(failure) = failure.filter(|failure| self.told.as_ref() != Some(failure)) {
            shared.actions.warn(&failure);
            self.told = Some(failure);
        }
    }
}

impl Service for Keeper {
    type Command = Command;

    fn perform(&mut self, command: Command, shared: &mut Shared) {
        self.follow_changes(shared);
        match command {
            Command::BringBackLast => self.bring_back_last(shared),
            Command::BringBack(kept) => self.bring_back(&kept, shared),
            Command::Refresh => self.refresh(),
        }
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        if self.keep_replaced(shared) {
            self.passed.clear();
            self.has_changed = true;
            let news = format!("{} brings back the machine as it was", shortcut());
            shared.actions.tell_also(news);
        }
        self.follow_changes(shared);
        let has_written = self.writer.get_mut().poll();
        if has_written {
            self.refresh();
        }
        self.tell_failure(shared);
        has_written
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[BRING_BACK]
    }

    fn close(&mut self, shared: &mut Shared) {
        self.keep_replaced(shared);
        let mut writer = self.writer.get_mut();
        writer.unwritten = Some(shared.session.as_left());
        writer.finish();
        drop(writer);
        self.told = None;
        self.tell_failure(shared);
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

//! Runs the scan, and moves about the library for the keyboard, the mouse and the gamepad alike.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use egui::Key;
use zeddy_host::{Priority, Task};
use zeddy_library::{Game, Library};
use zeddy_session::{Control, Setup};

use super::shelf::{Filter, Order, Shelf};
use crate::event::Event;
use crate::games::Records;
use crate::host::Host;
use crate::hotkey::Hotkey;
use crate::service::Service;
use crate::services::loading;
use crate::shared::Shared;

pub(crate) const BROWSE: Hotkey = Hotkey::command(Key::L, "The library of games", |actions| {
    actions.ask(Command::Browse)
});

/// Each look at the scan draws the window again, which takes time from the scan.
const SCAN_INTERVAL: Duration = Duration::from_millis(200);

pub(crate) enum Command {
    /// Scans a folder or a zip, and browses it.
    Open(PathBuf),
    /// The same for one whose scan has begun.
    Adopt(Box<Library>),
    Rescan,
    /// Takes the whole window, or gives it back. With no library, it scans the last one.
    Browse,
    Leave,
    Search(String),
    Filter(Filter),
    Order(Order),
    /// These two count places among the games that are shown.
    Choose(usize),
    Move(isize),
    /// What the page has in sight, and how many games it fits in a row.
    InSight(Range<usize>, usize),
    Play,
    ToggleFavourite,
    /// A press on the gamepad.
    Press(Control),
}

#[derive(Default)]
pub(crate) struct Browser {
    /// A web page has no folders to browse.
    pub(crate) is_absent: bool,
    pub(super) library: Option<Library>,
    pub(super) shelf: Shelf,
    pub(super) in_sight: (Range<usize>, usize),
    /// Counts the moves that the page must scroll to follow.
    pub(super) moves: u64,
    /// The game that was last chosen, with the name and the text of its instructions if it has any.
    pub(super) instructions: (PathBuf, Option<(PathBuf, String)>),
    /// Whether the library has the window, and with it the keyboard and the gamepad.
    pub(crate) is_browsing: bool,
    reading: Option<Task<Option<(PathBuf, String)>>>,
    next_look: Duration,
}

impl Browser {
    pub(crate) fn new(host: &Host) -> Self {
        Self {
            is_absent: host.is_web_page,
            ..Self::default()
        }
    }

    /// Starts a scan that leaves the game its share of the computer.
    pub(crate) fn scan(root: &Path, setup: &Setup, host: &Host) -> Result<Library> {
        let runner = host.runner.clone();
        Ok(Library::scan(root, setup, runner, Priority::Background)?)
    }

    pub(super) fn games(&self) -> &[Game] {
        self.library.as_ref().map_or(&[], Library::games)
    }

    fn carry_out(&mut self, command: Command, shared: &mut Shared) -> Result<()> {
        let games = self.library.as_ref().map_or(&[][..], Library::games);
        match command {
            _ if self.is_absent => {}
            Command::Open(root) => {
                let library = Self::scan(&root, shared.session.setup(), &shared.host)?;
                self.carry_out(Command::Adopt(Box::new(library)), shared)?;
            }
            Command::Adopt(library) => {
                let root = shared.files().absolute(library.root());
                shared.preferences.set_library(root);
                (self.library, self.shelf) = (Some(*library), Shelf::default());
                self.read_records(shared);
                self.carry_out(Command::Browse, shared)?;
            }
            Command::Rescan => {
                if let Some(root) = self.library.as_ref().map(|it| it.root().to_owned()) {
                    self.rescan(&root, shared)?;
                }
            }
            Command::Browse => {
                self.is_browsing = true;
                let last = shared.preferences.library.clone();
                if let Some(root) = last.filter(|_| self.library.is_none()) {
                    self.rescan(&root, shared)?;
                }
            }
            Command::Leave => self.is_browsing = false,
            Command::Search(query) => {
                self.shelf.query = query;
                self.start_at_top();
            }
            Command::Filter(filter) => {
                self.shelf.filter = filter;
                self.start_at_top();
            }
            Command::Order(order) => {
                self.shelf.order = order;
                self.start_at_top();
            }
            Command::Choose(place) => self.shelf.choose(place, games),
            Command::Move(step) => {
                self.shelf
                    .choose(self.shelf.chosen.saturating_add_signed(step), games);
                self.moves += 1;
            }
            Command::InSight(places, columns) => {
                self.in_sight = (places, columns);
                self.prefer_those_in_sight();
            }
            Command::Press(control) => self.carry_out(self.meaning(control), shared)?,
            // A file that was broken is tried too: it may have been mended, and if not the user learns why.
            Command::Play => {
                if let Some(game) = self.shelf.game(games) {
                    let command = loading::Command::Play(game.path.clone(), game.program);
                    shared.actions.ask(command);
                }
            }
            Command::ToggleFavourite => {
                if let Some(id) = self.shelf.game(games).and_then(|it| it.findings()?.id) {
                    Records::change(&mut shared.settings, id, |it| it.favourite ^= true);
                    self.read_records(shared);
                }
            }
        }
        Ok(())
    }

    fn meaning(&self, control: Control) -> Command {
        let row = self.in_sight.1.max(1) as isize;
        match control {
            Control::Left => Command::Move(-1),
            Control::Right => Command::Move(1),
            Control::Up => Command::Move(-row),
            Control::Down => Command::Move(row),
            Control::A | Control::Start => Command::Play,
            Control::B if self.shelf.query.is_empty() => Command::Leave,
            Control::B => Command::Search(String::new()),
            Control::X => Command::Filter(self.shelf.filter.next()),
            Control::Y => Command::ToggleFavourite,
        }
    }

    fn rescan(&mut self, root: &Path, shared: &mut Shared) -> Result<()> {
        self.library = Some(Self::scan(root, shared.session.setup(), &shared.host)?);
        self.read_records(shared);
        Ok(())
    }

    fn read_records(&mut self, shared: &mut Shared) {
        self.shelf.records = Records::read(&mut shared.settings);
        self.arrange();
    }

    fn start_at_top(&mut self) {
        (self.shelf.chosen, self.shelf.anchor) = (0, None);
        self.moves += 1;
        self.arrange();
    }

    fn arrange(&mut self) {
        if let Some(library) = &self.library {
            self.shelf.arrange(library.games(), library.root());
        }
        self.prefer_those_in_sight();
    }

    fn prefer_those_in_sight(&self) {
        if let Some(library) = &self.library {
            let in_sight = self.in_sight.0.clone();
            let places = in_sight.filter_map(|it| self.shelf.shown.get(it));
            library.prefer(places.map(|&place| &library.games()[place]));
        }
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        let outcome = self.carry_out(command, shared);
        shared.actions.report(outcome);
    }

    /// A large zip takes a while to open, so this is a task. Returns whether they have just come.
    fn follow_instructions(&mut self, shared: &Shared) -> bool {
        if let Some(task) = self.reading.take_if(|it| it.is_finished()) {
            self.instructions.1 = task.finish().ok().flatten();
            return true;
        }
        let chosen = self.shelf.game(self.games()).map(|it| &it.path);
        if let Some(path) = chosen.filter(|&it| *it != self.instructions.0).cloned()
            && self.reading.is_none()
        {
            let (files, game) = (shared.files(), path.clone());
            let read = move || zeddy_library::instructions(&*files, &game);
            self.reading = Some(Task::start(&*shared.host.runner, read));
            self.instructions = (path, None);
        }
        false
    }

    fn follow_scan(&mut self, shared: &mut Shared) -> bool {
        let Some(library) = &mut self.library else {
            return false;
        };
        if shared.now < self.next_look && !library.games().is_empty() {
            return false;
        }
        self.next_look = shared.now + SCAN_INTERVAL;
        let has_changed = shared.actions.report(library.update()) == Some(true);
        if has_changed {
            self.arrange();
        }
        has_changed
    }
}

impl Service for Browser {
    fn update(&mut self, shared: &mut Shared) -> bool {
        self.is_browsing && self.follow_scan(shared) | self.follow_instructions(shared)
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) {
        if matches!(event, Event::Started) {
            self.is_browsing = false;
            self.read_records(shared);
        }
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        if self.is_absent { &[] } else { &[BROWSE] }
    }
}

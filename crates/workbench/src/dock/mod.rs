//! The panes, which dock, split, tab and close as the user likes.

mod arrangement;
mod behaviour;
mod drawing;
mod entry;
mod layouts;
mod menu;
mod panes;
mod tiles;

use egui::Vec2;
use serde::{Deserialize, Serialize};

use crate::action::Actions;
use crate::event::Event;
use crate::focus::Keyboard;
use crate::ids::{LayoutId, PaneId};
use crate::pane::{State, store_changed};
use crate::settings::Settings;

use arrangement::{Part, WHOLE};
use entry::{PaneEntry, Section};
use layouts::Shape;

const TABLE: &str = "layout";
/// The shares of a pane that opens in a group of its own.
const SIDE_SHARE: u16 = 400;
const KEYBOARD_SHARE: u16 = 265;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    /// From the left. With none, the layout is the default.
    parts: Vec<Part>,
    /// The same for Checkers. Without it, `parts` serve if they have the board's bytes.
    checkers: Option<Vec<Part>>,
}

pub(crate) struct Dock {
    /// Esc, a click outside its pane and hiding that all set this back to the machine.
    pub(crate) keyboard: Keyboard,
    entries: Vec<PaneEntry>,
    arrangement: Part,
    /// Until the user arranges anything, the layout follows what is loaded.
    pub(crate) is_default: bool,
    /// Checkers has one layout, and other programs another.
    has_board: bool,
    /// The one that is not in use, if the user has arranged it.
    other: Option<Part>,
    pub(crate) shape: Shape,
    /// If not, the television is alone with its keyboard.
    has_panes: bool,
    is_unsaved: bool,
}

impl Dock {
    pub(crate) fn new(settings: &mut Settings) -> Self {
        let entries = panes::all();
        let Stored { parts, checkers } = settings.get(TABLE);
        let read = |parts| {
            let mut arrangement = Part::across(WHOLE, parts);
            // Each pane that this build has may be open once.
            let mut closed: Vec<_> = entries.iter().map(|entry| entry.id).collect();
            arrangement.retain(&mut |pane| closed.extract_if(.., |it| *it == pane).count() > 0);
            Some(arrangement).filter(|it| !it.groups().is_empty())
        };
        let arranged = read(parts);
        let has_bytes = |it: &Part| {
            it.groups()
                .iter()
                .any(|it| it.panes.contains(&PaneId::BoardMemory))
        };
        let other = checkers.map_or_else(|| arranged.clone().filter(has_bytes), read);
        let usual = || layouts::arrangement(LayoutId::Default, false, Shape::Desktop);
        Self {
            keyboard: Keyboard::Machine,
            entries,
            is_default: arranged.is_none(),
            arrangement: arranged.unwrap_or_else(usual),
            has_board: false,
            other,
            shape: Shape::Desktop,
            has_panes: true,
            is_unsaved: false,
        }
    }

    pub(crate) fn remember(&mut self, settings: &mut Settings) {
        if std::mem::take(&mut self.is_unsaved) {
            let mut both = [self.arranged(), self.other.clone()].map(Vec::from_iter);
            both.rotate_left(self.has_board.into());
            let [parts, checkers] = both;
            let checkers = Some(checkers);
            settings.set(TABLE, &Stored { parts, checkers });
        }
    }

    fn arranged(&self) -> Option<Part> {
        (!self.is_default).then(|| self.arrangement.clone())
    }

    /// Changes to the layout for Checkers, or to that for other programs.
    fn swap_layouts(&mut self) {
        let arranged = self.arranged();
        let next = std::mem::replace(&mut self.other, arranged);
        self.is_default = next.is_none();
        match next {
            Some(arrangement) => self.arrangement = arrangement,
            None => self.arrange(LayoutId::Default),
        }
        // The editor, from which another program may have come, stays in sight.
        let editor = PaneId::TypeBasic;
        if self.is_shown(editor) && !self.has_board && !self.arrangement.bring_forward(editor) {
            self.arrangement.add_beside(editor, PaneId::Deck);
        }
        // A game does not start with its board behind the settings that were last looked at.
        let settings: Vec<_> = self
            .entries
            .iter()
            .filter(|it| it.section == Section::Settings)
            .map(|it| it.id)
            .collect();
        for group in self.arrangement.groups_mut() {
            if self.has_board && group.front.is_some_and(|it| settings.contains(&it)) {
                group.front = group.panes.first().copied();
            }
        }
    }

    pub(crate) fn is_shown(&self, id: PaneId) -> bool {
        self.entry(id).is_some_and(|entry| entry.is_shown)
    }

    /// The pane in sight that Tab gives the keyboard to as a whole.
    pub(crate) fn key_reader(&self) -> Option<PaneId> {
        Some(self.shown().find(|entry| entry.pane.reads_keys())?.id)
    }

    pub(crate) fn set_layout(&mut self, layout: LayoutId) {
        self.arrange(layout);
        (self.is_default, self.is_unsaved) = (layout == LayoutId::Default, true);
    }

    /// Follows the window's size, in points.
    pub(crate) fn fit(&mut self, size: Vec2) {
        if store_changed(&mut self.shape, Shape::of(size)) && self.is_default {
            self.arrange(LayoutId::Default);
        }
    }

    fn arrange(&mut self, layout: LayoutId) {
        self.arrangement = layouts::arrangement(layout, self.has_board, self.shape);
    }

    /// Brings a pane forward. One that is closed opens as a tab in the largest group that is
    /// neither the television's nor the keyboard's.
    pub(crate) fn open(&mut self, pane: PaneId) {
        let beside = self.side_pane();
        let arrangement = &mut self.arrangement;
        if !arrangement.bring_forward(pane) {
            match (pane, beside) {
                (PaneId::Keyboard, _) => {
                    arrangement.split_off(pane, KEYBOARD_SHARE, Some(PaneId::Television), true)
                }
                (_, Some(beside))
                    if pane != PaneId::Television && arrangement.add_beside(pane, beside) => {}
                _ => arrangement.split_off(pane, SIDE_SHARE, None, false),
            }
        }
        self.is_unsaved = true;
    }

    /// The largest pane in sight but for the television and the keyboard, or else the front of the
    /// last group that has neither.
    fn side_pane(&self) -> Option<PaneId> {
        // A phone has no room for another group.
        let is_side = |&id: &PaneId| {
            id != PaneId::Television && (id != PaneId::Keyboard || self.shape.is_phone())
        };
        let shown = self.shown().filter(|entry| is_side(&entry.id));
        if let Some(largest) = shown.max_by_key(|it| it.rect.area() as u32) {
            return Some(largest.id);
        }
        let mut groups = self.arrangement.groups().into_iter();
        groups.rfind(|it| it.panes.iter().all(is_side))?.front
    }

    pub(crate) fn close(&mut self, pane: PaneId) {
        self.arrangement.retain(&mut |open| open != pane);
        (self.is_default, self.is_unsaved) = (false, true);
    }

    pub(crate) fn announce(&mut self, event: &Event, state: State, actions: &mut Actions) {
        for entry in &mut self.entries {
            entry.pane.handle(event, state, actions);
        }
    }

    /// Lets the panes in sight watch the machine. Returns whether any now looks different.
    pub(crate) fn watch(&mut self, state: State) -> bool {
        let mut has_changed = self.update_sight(state);
        for entry in self.entries.iter_mut().filter(|entry| entry.is_shown) {
            has_changed |= entry.pane.watch(state);
        }
        has_changed
    }

    /// Works out which panes are in sight. Returns whether that has changed.
    fn update_sight(&mut self, state: State) -> bool {
        let mut has_changed = store_changed(&mut self.has_panes, state.preferences.panes);
        for entry in &mut self.entries {
            has_changed |= store_changed(&mut entry.is_offered, entry.pane.is_offered(state));
        }
        let has_board = self.is_offered(PaneId::Board);
        if store_changed(&mut self.has_board, has_board) {
            self.swap_layouts();
        }
        let shown = self.with_arrangement(|it| it.all_shown(&|id| self.is_offered(id)));
        for entry in &mut self.entries {
            if store_changed(&mut entry.is_shown, shown.contains(&entry.id)) {
                has_changed = true;
                if entry.is_shown {
                    entry.pane.watch(state);
                } else {
                    entry.pane.hide();
                }
            }
        }
        if matches!(self.keyboard, Keyboard::Pane(id) if !shown.contains(&id)) {
            self.keyboard = Keyboard::Machine;
        }
        has_changed
    }

    fn with_arrangement<T>(&self, read: impl FnOnce(&Part) -> T) -> T {
        if self.has_panes {
            read(&self.arrangement)
        } else {
            read(&layouts::television_alone())
        }
    }

    fn shown(&self) -> impl Iterator<Item = &PaneEntry> {
        self.entries.iter().filter(|entry| entry.is_shown)
    }

    fn entry(&self, id: PaneId) -> Option<&PaneEntry> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    fn is_offered(&self, id: PaneId) -> bool {
        self.entry(id).is_some_and(|entry| entry.is_offered)
    }
}

//! What the window shows: the bars round the dock, the whole screen or the library, and what floats over them.

pub(super) mod full_screen;
mod help;
pub(super) mod hotkeys;
mod messages;
pub(super) mod pause_menu;
pub(super) mod speed_menu;
mod status;
mod toolbar;

use egui::{FocusDirection, Ui};

use crate::action::Actions;
use crate::dock::Dock;
use crate::focus::{self, Keyboard};
use crate::library::LibraryPage;
use crate::pane::State;
use crate::settings::Settings;
use full_screen::FullScreenLayout;
use pause_menu::PauseMenu;
use status::Typing;

pub(super) struct Layout {
    pub(super) dock: Dock,
    /// Drawn in place of the dock and its bars, while the window fills the screen.
    pub(super) full_screen: Option<FullScreenLayout>,
    /// Drawn in place of either, while it is being browsed.
    library: LibraryPage,
    pub(super) menu: Option<PauseMenu>,
    pub(super) shows_help: bool,
}

impl Layout {
    pub(super) fn new(settings: &mut Settings) -> Self {
        Self {
            dock: Dock::new(settings),
            full_screen: None,
            library: LibraryPage::default(),
            menu: None,
            shows_help: false,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        if state.services.library.is_browsing {
            status::show_warning(ui, state, actions);
            self.library.show(ui, state, actions);
        } else {
            self.library = LibraryPage::default();
            self.show_machine(ui, state, actions);
        }
        if let Some(menu) = &mut self.menu {
            menu.show(ui, state, actions);
        }
        if self.shows_help {
            self.shows_help = help::show(ui, state);
        }
    }

    fn show_machine(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let dock = &mut self.dock;
        if let Some(full_screen) = &mut self.full_screen {
            return full_screen.show(ui, state, dock.keyboard, actions);
        }
        if dock.keyboard != Keyboard::Machine && !focus::has_focused_widget(ui) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        dock.fit(ui.max_rect().size());
        toolbar::show(ui, state, dock, actions);
        let typing = if dock.keyboard.is_with_gui(ui) {
            Typing::Elsewhere(dock.typing_into(ui).unwrap_or("the window"))
        } else if state.services.key_map.has_game() && dock.key_reader().is_none() {
            Typing::Game
        } else {
            Typing::Machine
        };
        status::show(
            ui,
            state,
            Some(typing).filter(|_| !dock.shape.is_phone()),
            actions,
        );
        dock.show(ui, state, actions);
    }
}

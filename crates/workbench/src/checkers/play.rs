//! The pane with the board to play on.

use egui::style::ScrollStyle;
use egui::{Key, ScrollArea, Ui, UiBuilder, Vec2, vec2};
use zeddy_checkers::tape::board;
use zeddy_checkers::{Computer, Level, View};

use super::games::Command;
use super::request::Request;
use super::table::{Shape, Table};
use super::{controls, help, notes};
use crate::action::{Action, Actions};
use crate::focus;
use crate::pane::{Pane, State, store_changed};

/// With this much, each row of buttons stays one row.
const LEAST_SIZE: Vec2 = vec2(326.0, 120.0);
const LEVEL_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];

#[derive(Default)]
pub(crate) struct BoardPane {
    table: Table,
    is_helping: bool,
    had_keyboard: bool,
    /// The games' counts when they were last looked at. `None` while hidden.
    changes: Option<u64>,
    jumps: Option<u64>,
}

impl BoardPane {
    /// Returns whether the games have changed.
    fn follow(&mut self, state: State) -> bool {
        let games = &state.services.checkers;
        self.table.input.animation.now = state.now;
        let has_jumped = store_changed(&mut self.jumps, Some(games.jumps));
        let has_changed = store_changed(&mut self.changes, Some(games.changes));
        if has_jumped {
            self.table.input.start_afresh(games);
        } else if has_changed {
            self.table.input.follow(games);
        }
        has_jumped || has_changed
    }

    fn read_keys(&mut self, ui: &Ui, state: State, actions: &mut Actions) {
        let games = &state.services.checkers;
        let events = ui.input(|input| input.events.clone());
        let presses = events.iter().filter_map(focus::key_press);
        for (key, held) in presses.filter(|(_, held)| !held.command && !held.alt) {
            if let Some((_, level)) = LEVEL_KEYS.iter().zip(Level::ALL).find(|it| *it.0 == key) {
                actions.ask(Command::PlayAgainst(Computer::Modern(level)));
                continue;
            }
            let note = notes::note(games, state.session);
            match Request::for_key(key, note.map_or(&[], |note| note.requests)) {
                Some(Request::Help) => self.is_helping ^= true,
                Some(request) => actions.ask(Command::Serve(request)),
                None if matches!(games.view(), View::Past(_)) && key == Key::ArrowLeft => {
                    actions.ask(Command::Serve(Request::Earlier))
                }
                None if matches!(games.view(), View::Past(_)) && key == Key::ArrowRight => {
                    actions.ask(Command::Serve(Request::Later))
                }
                None => self.table.input.press(key, held.shift, games),
            }
        }
    }

    fn show_column(&mut self, ui: &mut Ui, shape: Shape, state: State, actions: &mut Actions) {
        let (games, has_foot) = (&state.services.checkers, shape == Shape::Tall);
        controls::show_top_row(ui, state, actions);
        let foot = if has_foot {
            controls::row_height(ui)
        } else {
            0.0
        };
        let height = (ui.available_height() - foot).max(0.0);
        // A bar that took up room would move the board whenever a note appeared.
        ui.spacing_mut().scroll = ScrollStyle::thin();
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).max_height(height);
        area.show(ui, |ui| {
            self.table.show(ui, shape, state, height, actions);
            if !has_foot {
                controls::show_bottom_row(ui, games, &mut self.is_helping, actions);
            }
        });
        if has_foot {
            controls::show_bottom_row(ui, games, &mut self.is_helping, actions);
        }
    }
}

impl Pane for BoardPane {
    fn is_offered(&self, state: State) -> bool {
        state.services.checkers.is_available
    }

    fn watch(&mut self, state: State) -> bool {
        self.follow(state)
    }

    fn least_size(&self) -> Vec2 {
        LEAST_SIZE
    }

    fn hide(&mut self) {
        (self.jumps, self.is_helping) = (None, false);
    }

    fn reads_keys(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let games = &state.services.checkers;
        self.follow(state);
        // Keys that came just before Esc arrive together with it.
        if (self.had_keyboard || state.has_keyboard) && !focus::has_dialog(ui) {
            self.read_keys(ui, state, actions);
        }
        self.had_keyboard = state.has_keyboard;
        let shape = Shape::of(ui.available_size());
        let mut rest = ui.available_rect_before_wrap();
        if shape == Shape::Wide {
            let (left, right) = rest.split_left_right_at_x(rest.left() + rest.height());
            let mut beside = ui.new_child(UiBuilder::new().max_rect(left));
            self.table
                .input
                .show(&mut beside, state, left.height(), actions);
            rest = right.with_min_x(right.left() + ui.spacing().item_spacing.x);
        }
        ui.scope_builder(UiBuilder::new().max_rect(rest), |ui| {
            self.show_column(ui, shape, state, actions)
        });
        self.is_helping = self.is_helping && help::show(ui, games, actions);
        for square in self.table.input.touched.drain(..) {
            actions.push(Action::Light(board::address(square)));
        }
        if let Some(turn) = self.table.input.finished.take() {
            actions.ask(Command::Play(turn));
        }
    }
}

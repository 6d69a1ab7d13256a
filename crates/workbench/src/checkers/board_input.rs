//! Clicks, drags and keys on the board, and the moves that they make.

use std::time::Duration;

use egui::{CursorIcon, Key, PointerButton, Response, Ui};
use zeddy_checkers::tape::board as bytes;
use zeddy_checkers::{Against, Click, Position, Selection, Square, Turn, View};

use super::animation::Animation;
use super::board::{Board, Scene};
use super::games::Games;
use super::setting_up::SettingUp;
use super::wording;
use crate::action::Actions;
use crate::pane::{State, store_changed};

/// The modern opponent needs next to no time, but a reply that came at once would be missed.
const MODERN_THOUGHT: Duration = Duration::from_millis(250);

/// The position that the board shows, and the square under the pointer.
type Shown = (Position, Option<Square>);

#[derive(Default)]
pub(super) struct BoardInput {
    pub(super) selection: Selection,
    pub(super) animation: Animation,
    /// Why the last click was refused.
    pub(super) complaint: Option<String>,
    /// A turn that has been completed, until the pane takes it.
    pub(super) finished: Option<Turn>,
    /// The squares that clicks have picked, landed on or jumped, until the pane takes them.
    pub(super) touched: Vec<Square>,
    pub(super) setting_up: SettingUp,
    cursor: Option<Square>,
    is_dragging: bool,
    /// The game as it was when last looked at.
    offered: Option<(Position, Vec<Turn>)>,
    records_seen: usize,
}

impl BoardInput {
    /// Catches up with a game that has changed.
    pub(super) fn follow(&mut self, games: &Games) {
        self.follow_records(games);
        let (position, choices) = (games.position(), games.choices());
        let offered = Some((position, choices.clone()));
        let named = games.stage().and(games.tape().named_square());
        if store_changed(&mut self.offered, offered) || named.is_some() {
            (self.selection, self.complaint) = (Selection::default(), None);
            self.is_dragging = false;
        }
        if let Some(square) = named.filter(|it| self.selection.movable(&choices).contains(it)) {
            self.click(square, &position, &choices);
        }
    }

    /// Catches up with another game, or another moment of it, with nothing sliding.
    pub(super) fn start_afresh(&mut self, games: &Games) {
        self.offered = None;
        self.follow(games);
        self.animation.finish();
    }

    fn follow_records(&mut self, games: &Games) {
        let records = games.records();
        let seen = std::mem::replace(&mut self.records_seen, records.len());
        if records.len() < seen {
            self.animation.finish();
        } else if let Some(record) = records[seen..].last()
            && let Some((side, reply)) = &record.played
            && !games.seat().has(*side)
            && games.view() == View::Present
        {
            let wait = match games.against() {
                // The user has watched the program make this move, so it does not slide again.
                Against::Tape if games.watching.is_on => return,
                Against::Tape => Duration::ZERO,
                Against::Modern => MODERN_THOUGHT,
            };
            self.animation.add(record.before, true, reply.path(), wait);
        }
    }

    /// Acts on a key that was pressed while the board had the keyboard.
    pub(super) fn press(&mut self, key: Key, is_shifted: bool, games: &Games) {
        let step = match key {
            Key::ArrowUp => Some((-1, 0)),
            Key::ArrowDown => Some((1, 0)),
            Key::ArrowLeft => Some((0, -1)),
            Key::ArrowRight => Some((0, 1)),
            _ => None,
        };
        let way = if games.is_flipped() { -1 } else { 1 };
        match (key, self.cursor) {
            (Key::Tab, _) | (_, None) => self.cursor = self.next_stop(games, is_shifted),
            (Key::Enter | Key::Space, Some(square)) => self.choose(square, games),
            // The cursor stops at the edge.
            (_, Some(square)) if let Some((down, right)) = step => {
                self.cursor = square.offset(down * way, right * way).or(self.cursor);
            }
            _ => {}
        }
    }

    /// The square that Tab goes to: the next of the stops, or the one before.
    fn next_stop(&self, games: &Games, is_backwards: bool) -> Option<Square> {
        let mut stops = self.tab_stops(&games.choices());
        if is_backwards {
            stops.reverse();
        }
        let mut later = stops.iter().skip_while(|&&stop| Some(stop) != self.cursor);
        later.nth(1).or(stops.first()).copied()
    }

    /// The picked piece, its targets and the other pieces that can move; or else every dark square.
    fn tab_stops(&self, choices: &[Turn]) -> Vec<Square> {
        if choices.is_empty() {
            return Square::all().filter(|square| square.is_dark()).collect();
        }
        let picked = if self.selection.is_in_chain() {
            None
        } else {
            self.selection.piece()
        };
        let others = self.selection.movable(choices).into_iter();
        let others = others.filter(|&square| Some(square) != picked);
        let targets = self.selection.targets(choices);
        picked.into_iter().chain(targets).chain(others).collect()
    }

    /// Takes the mouse's input and paints the board.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        state: State,
        most_height: f32,
        actions: &mut Actions,
    ) -> Shown {
        let games = &state.services.checkers;
        let (board, response) = Board::allocate(ui, most_height, games.is_flipped());
        if !state.has_keyboard {
            self.cursor = None;
        }
        self.use_mouse(ui, board, &response, games);
        self.setting_up.use_board(
            &response,
            board.square_at(response.interact_pointer_pos()),
            state,
            actions,
        );

        let was_moving = self.animation.is_moving();
        let slide = self.animation.current();
        let finished = self.finished.as_ref();
        let path = finished.map_or(self.selection.path(), Turn::path);
        let thought = games.watching.thought.as_ref();
        let mut position = match thought {
            Some(_) => bytes::position(state.session.memory()),
            None => games.position().after(path),
        };
        let (mut choices, mut last_move, mut hint, mut lifted) = (Vec::new(), None, None, None);
        if let Some(slide) = slide {
            (position, lifted) = (slide.before, Some(board.lift(&slide, state.now)));
        } else {
            let better = games.shown_blunder().map(|it| &it.better);
            (choices, hint) = (games.choices(), better.or(games.hint()));
            if thought.is_none() && games.view() != View::SettingUp {
                last_move = games.records()[..games.records_shown()].last();
            }
            if self.is_dragging {
                lifted = self.selection.piece().zip(response.interact_pointer_pos());
            }
        }
        let scene = Scene {
            position,
            last_move,
            hint,
            thought,
            pointed: Square::all().find(|&it| state.marks.is_pointed(bytes::address(it))),
            movable: self.selection.movable(&choices),
            picked: self.selection.path(),
            targets: self.selection.targets(&choices),
            cursor: self.cursor,
            hovered: board.square_at(response.hover_pos()),
            lifted,
        };
        board.paint(ui.painter(), &scene);
        if slide.is_none()
            && games.view() == View::Present
            && let Some(ending) = wording::ending(games)
        {
            board.paint_result(ui.painter(), &ending.headline, ending.colour);
        }
        if scene.hovered.is_some_and(|it| scene.is_clickable(it)) {
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }
        if was_moving {
            ui.request_repaint();
        }
        actions.pointed = scene.hovered.map(bytes::address).or(actions.pointed);
        (scene.position, scene.hovered)
    }

    fn use_mouse(&mut self, ui: &Ui, board: Board, response: &Response, games: &Games) {
        let under_pointer = board.square_at(response.interact_pointer_pos());
        if response.clicked() || response.drag_started() || response.drag_stopped() {
            // The message above the board was drawn before this click, and must follow it.
            ui.request_repaint();
        }
        if response.clicked() {
            if let Some(square) = under_pointer {
                self.choose(square, games);
            }
        } else if response.drag_started_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin());
            if let Some(square) = board.square_at(origin) {
                if self.selection.piece() != Some(square) {
                    self.choose(square, games);
                }
                self.is_dragging = self.selection.piece() == Some(square);
            }
        } else if response.drag_stopped() && self.is_dragging {
            if under_pointer != self.selection.piece()
                && let Some(square) = under_pointer
            {
                self.choose(square, games);
            }
            self.is_dragging = false;
        }
    }

    fn choose(&mut self, square: Square, games: &Games) {
        let (position, choices) = (games.position(), games.choices());
        if games.view() == View::SettingUp {
            return self.setting_up.choose(square);
        } else if choices.is_empty() || self.finished.is_some() {
            return;
        }
        self.animation.finish();
        let from = self.selection.piece();
        self.finished = self.click(square, &position, &choices);
        if self.complaint.is_none() {
            self.touched.push(square);
            let has_moved = self.finished.is_some() || self.selection.is_in_chain();
            if has_moved && let Some(from) = from {
                self.touched.push(from);
                self.touched.extend(from.jumped_to_reach(square));
            }
        }
    }

    /// Returns the turn, if this click completes one.
    fn click(&mut self, square: Square, position: &Position, choices: &[Turn]) -> Option<Turn> {
        let before = position.after(self.selection.path());
        let from = self.selection.piece();
        let click = self.selection.click(position, choices, square);
        self.complaint = click.as_ref().err().map(ToString::to_string);
        let click = click.ok().filter(|click| *click != Click::Picked)?;
        if !self.is_dragging {
            self.animation
                .add(before, false, &[from?, square], Duration::ZERO);
        }
        match click {
            Click::Finished(turn) => Some(turn),
            _ => None,
        }
    }
}

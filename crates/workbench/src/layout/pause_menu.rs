//! The menu that a player reaches with Esc in full screen, or with the gamepad's Select.

use egui::{Align2, Area, Button, FontId, Frame, Id, Label, Order, RichText, Ui, vec2};
use zeddy_machine::Key;
use zeddy_session::{Control, KEY_FRAMES, Session};

use super::messages::Message;
use crate::action::{Action, Actions};
use crate::games::{self, KeyMapCommand, SlotsCommand};
use crate::library;
use crate::pane::State;
use crate::widgets;

const WIDTH: f32 = 290.0;
/// A running program looks for BREAK only between its lines.
const BREAK_FRAMES: u32 = 5 * KEY_FRAMES;

/// What an entry does: with 0 when it is picked, and with -1 or 1 for left and right.
type Effect<'a> = Box<dyn Fn(&mut PauseMenu, isize, &mut Actions) + 'a>;

struct Entry<'a> {
    label: String,
    effect: Effect<'a>,
}

impl<'a> Entry<'a> {
    fn new(
        label: impl Into<String>,
        effect: impl Fn(&mut PauseMenu, isize, &mut Actions) + 'a,
    ) -> Self {
        let (label, effect) = (label.into(), Box::new(effect));
        Self { label, effect }
    }

    /// One that closes the menu, and then does something.
    fn closing(label: impl Into<String>, act: impl Fn(&mut Actions) + 'a) -> Self {
        Self::new(label, move |_, step, actions| {
            if step == 0 {
                actions.push(Action::ToggleMenu);
                act(actions);
            }
        })
    }
}

/// The machine waits for as long as this is open.
#[derive(Default)]
pub(crate) struct PauseMenu {
    is_full_screen: bool,
    is_on_keys: bool,
    chosen: usize,
}

impl PauseMenu {
    pub(crate) fn new(is_full_screen: bool) -> Self {
        Self {
            is_full_screen,
            ..Self::default()
        }
    }

    pub(crate) fn press(&mut self, control: Control, state: State, actions: &mut Actions) {
        let entries = self.entries(state);
        let (count, chosen) = (entries.len(), self.chosen.min(entries.len() - 1));
        match control {
            Control::Up => self.chosen = (chosen + count - 1) % count,
            Control::Down => self.chosen = (chosen + 1) % count,
            Control::Left => (entries[chosen].effect)(self, -1, actions),
            Control::Right => (entries[chosen].effect)(self, 1, actions),
            Control::A | Control::Start => (entries[chosen].effect)(self, 0, actions),
            Control::B if self.is_on_keys => self.turn_page(),
            Control::B => actions.push(Action::ToggleMenu),
            Control::X | Control::Y => {}
        }
    }

    /// It keeps to the left and dims nothing, so that the game's own instructions can be read.
    pub(super) fn show(&mut self, ui: &Ui, state: State, actions: &mut Actions) {
        let area = Area::new(Id::new("pause menu")).order(Order::Foreground);
        let area = area.anchor(Align2::LEFT_CENTER, vec2(16.0, 0.0));
        let height = ui.content_rect().height() * 0.9;
        area.show(ui.ctx(), |ui| {
            Frame::window(ui.style()).show(ui, |ui| {
                ui.set_width(WIDTH);
                widgets::scroll_area_of_height(height).show(ui, |ui| {
                    self.show_heading(ui, state);
                    self.show_entries(ui, state, actions);
                });
            });
        });
    }

    fn show_heading(&self, ui: &mut Ui, state: State) {
        if self.is_on_keys {
            ui.heading("Keys");
            ui.weak("Pick one and press its key, or step through the keys with left and right.");
            return;
        }
        ui.heading("Paused");
        if let Some(message) = message(state) {
            ui.add(Label::new(RichText::new(&message.text).color(message.colour())).wrap());
        }
    }

    fn show_entries(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ui.style_mut().override_font_id = Some(FontId::proportional(18.0));
        for (place, entry) in self.entries(state).iter().enumerate() {
            let button = Button::selectable(place == self.chosen, &entry.label);
            if ui.add(button.min_size(vec2(WIDTH, 30.0))).clicked() {
                self.chosen = place;
                (entry.effect)(self, 0, actions);
                ui.request_repaint();
            }
        }
    }

    fn turn_page(&mut self) {
        (self.is_on_keys, self.chosen) = (!self.is_on_keys, 0);
    }

    fn entries<'a>(&self, state: State<'a>) -> Vec<Entry<'a>> {
        let turn = |menu: &mut Self, step, _: &mut Actions| {
            if step == 0 {
                menu.turn_page();
            }
        };
        if self.is_on_keys {
            let keys = games::CONTROLS.map(|control| key_entry(control, state));
            return keys.into_iter().chain([Entry::new("Back", turn)]).collect();
        }
        let mut entries = vec![Entry::closing("Resume", |it| {
            it.change_session(Session::resume)
        })];
        if let Some(message) = message(state).map(std::rc::Rc::new) {
            for &offer in &message.offers {
                let message = message.clone();
                entries.push(Entry::closing(offer.label, move |it| {
                    message.accept(offer, it)
                }));
            }
        }
        entries.extend([
            slot_entry("Save to", || SlotsCommand::Save, state),
            slot_entry("Restore from", || SlotsCommand::Restore, state),
            Entry::new("Keys…", turn),
            look_entry(state),
        ]);
        if !state.services.library.is_absent {
            entries.push(Entry::closing("Library", library::BROWSE.pressed));
        }
        entries.push(Entry::closing("Press BREAK", |actions| {
            actions.change_session(|session| {
                session.keyboard().cancel_typing();
                session.keyboard().hold(Key::SPACE.into(), BREAK_FRAMES);
            });
        }));
        let label = if self.is_full_screen {
            "Leave full screen"
        } else {
            "Full screen"
        };
        entries.push(Entry::closing(label, |it| {
            it.push(Action::ToggleFullScreen)
        }));
        entries
    }
}

fn message(state: State) -> Option<Message> {
    Message::first_pending(state).or_else(|| Message::of_machine(state))
}

fn slot_entry<'a>(verb: &str, command: fn() -> SlotsCommand, state: State<'a>) -> Entry<'a> {
    let slots = &state.services.slots;
    let label = format!("{verb} slot ⏴ {} ⏵", slots.number());
    Entry::new(label, move |_, step, actions| {
        if step == 0 {
            actions.push(Action::ToggleMenu);
            actions.ask(command());
        } else {
            actions.ask(slots.stepping(step));
        }
    })
}

fn look_entry(state: State<'_>) -> Entry<'_> {
    let look = state.preferences.look;
    Entry::new(
        format!("Look ⏴ {} ⏵", look.name()),
        move |_, step, actions| {
            let look = look.next(if step == 0 { 1 } else { step });
            actions.change_preferences(move |preferences| preferences.look = look);
        },
    )
}

fn key_entry(control: Control, state: State<'_>) -> Entry<'_> {
    let key_map = &state.services.key_map;
    let key = match key_map.asked_for() {
        Some(asked) if asked == control => "press its key".into(),
        _ => format!("⏴ {} ⏵", games::key_name(key_map.mapping().keys(control))),
    };
    let label = format!("{}   {key}", games::control_name(control));
    Entry::new(label, move |_, step, actions| {
        actions.ask(match step {
            0 => KeyMapCommand::Ask(vec![control]),
            _ => KeyMapCommand::Step(control, step),
        });
    })
}

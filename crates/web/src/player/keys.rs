//! The player's keyboard, gamepad and keys on the screen.

use wasm_bindgen::prelude::*;
use zeddy_machine::{Key, Keys};
use zeddy_session::{KeyEvent, Stroke};

use super::Player;
use crate::control;

#[wasm_bindgen]
impl Player {
    /// A key of the visitor's keyboard goes down, with the text that it types if any.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, name: &str, text: &str, is_repeat: bool, shift: bool, alt: bool) {
        let stroke = Stroke {
            name,
            is_repeat,
            shift,
            alt,
            ctrl: false,
        };
        let text = (!text.is_empty()).then_some(KeyEvent::Text(text));
        self.host_keys.configure(self.mapping.arrows(), false);
        self.host_keys.handle(
            [KeyEvent::Down(stroke)].into_iter().chain(text),
            &mut self.session,
        );
        self.host_keys.follow_shift(shift, &mut self.session);
    }

    /// It comes up.
    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, name: &str, shift: bool) {
        self.host_keys
            .handle([KeyEvent::Up(name)], &mut self.session);
        self.host_keys.follow_shift(shift, &mut self.session);
    }

    /// Keys on the screen go down or come up, such as `SHIFT+P`.
    pub fn touch(&mut self, names: &str, is_down: bool) {
        let keys: Keys = names.parse().unwrap_or_default();
        if is_down {
            self.session.keyboard().press(keys);
        } else {
            self.session.keyboard().release(keys);
        }
    }

    /// A gamepad's control goes down or comes up.
    pub fn pad(&mut self, place: usize, is_down: bool) {
        if let Some(control) = control(place) {
            self.pad
                .change(control, is_down, &self.mapping, &mut self.session);
        }
    }

    /// The names of the few keys that the game reads, if they are known.
    pub fn buttons(&self) -> Vec<String> {
        self.buttons.clone()
    }

    /// For each key, row by row: its name, its keyword and what it types with SHIFT.
    pub fn legends(&self) -> Vec<String> {
        let keys = Key::rows().into_iter().flatten();
        let legends = keys.map(|key| self.session.now().legends_of(key));
        legends
            .flat_map(|it| [it.plain, it.keyword, it.shifted].map(String::from))
            .collect()
    }
}

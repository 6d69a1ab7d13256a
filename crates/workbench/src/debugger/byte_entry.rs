//! Reads what is typed over a byte, in any pane that shows bytes.

use egui::{Event, Key, Ui};

use crate::action::Actions;
use crate::focus;
use crate::pane::State;

/// What the keys ask for.
pub(crate) enum Step {
    /// Write this over the chosen byte.
    Write(u8),
    /// Choose the byte so many rows down and columns to the right.
    Move(i16, i16),
    /// The same by whole pages.
    Page(i16),
}

/// The digits so far of a new value.
#[derive(Default)]
pub(crate) struct ByteEntry(String);

impl ByteEntry {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// What to show in the chosen byte's place, once a digit has been typed.
    pub(crate) fn unfinished(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| format!("{}_", self.0))
    }

    /// Takes this layout's keys, as the digits of numbers or else as characters.
    pub(crate) fn read(
        &mut self,
        ui: &Ui,
        as_characters: bool,
        state: State,
        actions: &mut Actions,
    ) -> Vec<Step> {
        let (radix, mut steps) = (state.radix(), Vec::new());
        for event in ui.input(|input| input.events.clone()) {
            match (&event, focus::key_press(&event)) {
                (Event::Text(text), _) if as_characters => {
                    let codes = text.chars().filter_map(|it| code_of(it, state, actions));
                    steps.extend(codes.flat_map(write_and_go_on));
                }
                (Event::Text(text), _) => {
                    for digit in text.chars().filter(|it| it.is_digit(radix.base())) {
                        self.0.push(digit.to_ascii_uppercase());
                        if self.0.len() >= radix.byte_digits() {
                            steps.extend(
                                self.finish(state, actions)
                                    .into_iter()
                                    .flat_map(write_and_go_on),
                            );
                        }
                    }
                }
                (_, Some((Key::Backspace, _))) if as_characters => {
                    steps.extend([Step::Move(0, -1), Step::Write(0)])
                }
                (_, Some((Key::Backspace, _))) => _ = self.0.pop(),
                (_, Some((Key::Enter | Key::Space, _))) => {
                    steps.extend(
                        self.finish(state, actions)
                            .into_iter()
                            .flat_map(write_and_go_on),
                    );
                }
                (_, Some((key, _))) if let Some(step) = step_of(key) => {
                    steps.extend(
                        self.finish(state, actions)
                            .map(Step::Write)
                            .into_iter()
                            .chain([step]),
                    );
                }
                _ => {}
            }
        }
        steps
    }

    fn finish(&mut self, state: State, actions: &mut Actions) -> Option<u8> {
        let typed = Some(std::mem::take(&mut self.0)).filter(|it| !it.is_empty())?;
        let byte = u8::from_str_radix(&typed, state.radix().base()).ok();
        if byte.is_none() {
            actions.tell(format!("A byte goes up to 255, so {typed} does not fit"));
        }
        byte
    }
}

fn write_and_go_on(byte: u8) -> [Step; 2] {
    [Step::Write(byte), Step::Move(0, 1)]
}

fn code_of(character: char, state: State, actions: &mut Actions) -> Option<u8> {
    let (basic, wanted) = (
        state.session.memory().basic(),
        character.to_ascii_uppercase(),
    );
    let code = (0..=u8::MAX).find(|&code| {
        basic
            .glyph(code)
            .is_some_and(|it| !it.inverse && it.character == wanted)
    });
    if code.is_none() {
        actions.tell(format!("This computer has no character {character}"));
    }
    code
}

fn step_of(key: Key) -> Option<Step> {
    Some(match key {
        Key::ArrowLeft => Step::Move(0, -1),
        Key::ArrowRight => Step::Move(0, 1),
        Key::ArrowUp => Step::Move(-1, 0),
        Key::ArrowDown => Step::Move(1, 0),
        Key::PageUp => Step::Page(-1),
        Key::PageDown => Step::Page(1),
        _ => return None,
    })
}

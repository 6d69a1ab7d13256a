//! The user's keys and joystick, and text to be typed.

mod host_keys;
mod pad;
mod speller;

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::text::tidy;
use zeddy_machine::{Joystick, Keys, Machine};

use crate::basic;
use crate::state::{Input, Item};
use crate::timeline::Timeline;
pub use host_keys::{HostKeys, KeyEvent, Stroke};
pub use pad::{Control, Mapping, Pad};
pub use speller::Speller;

/// More than any program's listing, in bytes.
const LONGEST_TEXT: usize = 512 * 1024;

/// Why some text cannot be typed. None of it has been.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TypingError {
    /// A character has no key.
    #[error("{}{cause}", line.map(|line| format!("line {line}, ")).unwrap_or_default())]
    Untypable {
        /// Its line, from 1, if there are several.
        line: Option<usize>,
        /// What it is.
        cause: String,
    },
    /// There is more than a ZX81 could hold.
    #[error("too much text: the limit is {} KB", LONGEST_TEXT / 1024)]
    TooLong,
}

/// A session's keyboard and joystick, with a typist who types queued text as the editor takes it.
pub struct Keyboard<'a>(pub(crate) &'a mut Timeline);

impl Keyboard<'_> {
    /// A chord goes down. The editor gets every chord in turn, however fast they come;
    /// a running program sees it for as long as it is held, and at least for a moment.
    pub fn press(&mut self, keys: Keys) {
        if !self.is_held(keys) {
            self.0.input(Input::Press(keys));
        }
    }

    /// A chord comes up.
    pub fn release(&mut self, keys: Keys) {
        if self.is_held(keys) {
            self.0.input(Input::Release(keys));
        }
    }

    /// Every chord comes up, as when the window loses the keyboard.
    pub fn release_all(&mut self) {
        let held: Vec<Keys> = self.0.now.automation.held_keys.held().collect();
        held.into_iter().for_each(|keys| self.release(keys));
        self.set_joystick(Joystick::NONE);
    }

    /// Has just these chords down, for a host that knows what is held and not what has changed.
    pub fn hold_only(&mut self, chords: &[Keys]) {
        let held = self.0.now.automation.held_keys.held();
        let lifted = Vec::from_iter(held.filter(|keys| !chords.contains(keys)));
        lifted.into_iter().for_each(|keys| self.release(keys));
        chords.iter().for_each(|&keys| self.press(keys));
    }

    /// Moves the joystick, which a program can read through a ZXpand.
    pub fn set_joystick(&mut self, joystick: Joystick) {
        if self.0.machine().joystick() != joystick {
            self.0.input(Input::Joystick(joystick));
        }
    }

    /// Closes or opens one switch of the joystick, if there is a ZXpand to plug it into.
    pub fn work_joystick(&mut self, switch: Joystick, is_closed: bool) {
        const SWITCHES: [Joystick; 5] = [
            Joystick::UP,
            Joystick::DOWN,
            Joystick::LEFT,
            Joystick::RIGHT,
            Joystick::FIRE,
        ];
        let (machine, mut joystick) = (self.0.machine(), Joystick::NONE);
        for other in SWITCHES {
            if other != switch && machine.joystick().contains(other) {
                joystick = joystick.union(other);
            }
        }
        if is_closed && machine.config().zxpand {
            joystick = joystick.union(switch);
        }
        self.set_joystick(joystick);
    }

    fn is_held(&self, keys: Keys) -> bool {
        let held_keys = &self.0.now.automation.held_keys;
        held_keys.held().any(|held| held == keys)
    }

    /// Queues a chord to be held for some frames.
    pub fn hold(&mut self, keys: Keys, frames: u32) {
        self.0.input(Input::Type(vec![Item::Hold { keys, frames }]));
    }

    /// Queues text for the editor, with its keywords spelled out. A line feed is NEWLINE.
    pub fn type_text(&mut self, text: &str) -> Result<(), TypingError> {
        check(text, self.0.machine())?;
        let mut items = Vec::new();
        for line in text.split('\n') {
            items.extend((!line.is_empty()).then(|| Item::Text(line.to_owned())));
            items.push(Item::Code(NEWLINE));
        }
        items.pop();
        self.0.input(Input::Type(items));
        Ok(())
    }

    /// Queues lines as people copy them from pages and files. Each is entered, but text with no
    /// line end at all is left in the editor. On a known firmware, most numbered lines are stored
    /// with no typing.
    ///
    /// A line that is not BASIC is left out, and a line that the editor refuses stops the typing.
    /// Either gives a [`Notice`](crate::Notice).
    pub fn paste(&mut self, text: &str) -> Result<(), TypingError> {
        let text = tidy(text);
        check(&text, self.0.machine())?;
        if !text.contains('\n') {
            return self.type_text(&text);
        }
        if self.0.now.is_ready() && !self.0.now.is_in_input() {
            self.0.unsaved.expect_edit(self.0.now.checksum_of_lines());
        }
        let lines = text.lines().map(|it| Item::Pasted(it.trim().to_owned()));
        self.0.input(Input::Type(lines.collect()));
        Ok(())
    }

    /// Drops whatever is queued.
    pub fn cancel_typing(&mut self) {
        if self.0.now.is_typing() {
            self.0.input(Input::CancelTyping);
        }
    }
}

fn check(text: &str, machine: &Machine) -> Result<(), TypingError> {
    if text.len() > LONGEST_TEXT {
        return Err(TypingError::TooLong);
    }
    let is_one_line = !text.trim_end().contains('\n');
    for (line, number) in text.split('\n').zip(1..) {
        check_line(line, machine).map_err(|cause| TypingError::Untypable {
            line: (!is_one_line).then_some(number),
            cause,
        })?;
    }
    Ok(())
}

fn check_line(line: &str, machine: &Machine) -> Result<(), String> {
    let editor = basic::editor(machine);
    let codes = (editor.typed_text)(line).map_err(|error| error.to_string())?;
    match codes.into_iter().find(|&code| !(editor.has_key)(code)) {
        Some(code) => Err(format!("no key types code {code}")),
        None => Ok(()),
    }
}

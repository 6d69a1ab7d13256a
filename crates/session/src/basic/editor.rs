//! All that differs between the editors of the two BASICs.

use zeddy_basic::charset::{self, NEWLINE};
use zeddy_basic::{Basic, TextError, keyword, listing, sysvar, zx80};
use zeddy_machine::{Keys, Machine};

use super::{CURSOR, Context, NO_KEY};
use crate::zx80::keymap as zx80_keys;
use crate::{Legends, keymap};

pub(crate) struct Editor {
    /// The codes of `"`, THEN and REM.
    pub(super) quote: u8,
    pub(super) then: u8,
    pub(super) rem: u8,
    /// The codes in the edit line that the user has not typed.
    pub(super) marks: &'static [u8],
    /// The address of FLAGX.
    pub(super) input_flags: u16,
    /// What is printed on each key.
    pub(crate) legends: &'static [Legends; 40],
    /// The chord that a character of the user's keyboard stands for.
    pub(crate) keys_for_char: fn(char) -> Option<Keys>,
    /// The codes of text that holds no keywords.
    pub(crate) typed_text: fn(&str) -> Result<Vec<u8>, TextError>,
    /// Whether any chord types a code.
    pub(crate) has_key: fn(u8) -> bool,
    /// The codes that the editor should get for some text.
    pub(crate) codes: fn(&str, Context) -> Result<Vec<u8>, TextError>,
    /// The chords that type one code.
    pub(crate) chords: fn(u8, Context) -> Vec<Keys>,
    /// Whether the editor has seen all keys up for long enough to take another, after waiting some frames.
    pub(crate) is_debounced: fn(&Machine, u32) -> bool,
    /// Whether the key that clears a report types nothing.
    pub(crate) report_takes_a_key: bool,
}

const ZX81: Editor = Editor {
    quote: charset::QUOTE,
    then: keyword::THEN,
    rem: keyword::REM,
    marks: &[CURSOR, NEWLINE],
    input_flags: sysvar::FLAGX,
    legends: &keymap::LEGENDS,
    keys_for_char: keymap::keys_for_char,
    typed_text: listing::typed_text,
    has_key: |code| keymap::chord(code).is_some(),
    codes: keymap::codes,
    chords: keymap::chords,
    is_debounced: |machine, _| {
        machine.peek_word(sysvar::LAST_K) == NO_KEY && machine.peek(sysvar::DEBOUNCE) == 0
    },
    report_takes_a_key: false,
};

const ZX80: Editor = Editor {
    quote: zx80::charset::QUOTE,
    then: zx80::keyword::THEN,
    rem: zx80::keyword::REM,
    marks: &[NEWLINE],
    input_flags: zx80::sysvar::FLAGX,
    legends: &zx80_keys::LEGENDS,
    keys_for_char: zx80_keys::keys_for_char,
    typed_text: listing::zx80::typed_text,
    has_key: |code| zx80_keys::chord(code).is_some(),
    codes: zx80_keys::codes,
    chords: zx80_keys::chords,
    is_debounced: crate::zx80::is_debounced,
    report_takes_a_key: true,
};

/// The editor of a machine's firmware.
pub(crate) fn editor(machine: &Machine) -> &'static Editor {
    match super::of(machine) {
        Basic::Zx81 => &ZX81,
        Basic::Zx80 => &ZX80,
    }
}

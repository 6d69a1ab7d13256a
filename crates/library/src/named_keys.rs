//! What a program's BASIC says about the keys that it reads.

use zeddy_basic::charset::{self, QUOTE};
use zeddy_basic::{Line, keyword};
use zeddy_machine::{Keys, Machine};

use zeddy_session::{keys_for_char, memory_of};

/// The digits that both bytes of LAST_K begin with.
const LAST_K_DIGITS: &str = "1642";

/// Whether the program could see a key other than by INPUT or PAUSE.
pub(crate) fn may_read_keys(machine: &Machine) -> bool {
    let codes = statements(machine);
    let has = |word| code(word).is_some_and(|code| codes.contains(&code));
    codes.is_empty()
        || has("INKEY$")
        || has("USR")
        || charset::to_text(&codes).contains(LAST_K_DIGITS)
}

/// The keys with which BASIC compares INKEY$, or a variable that has been given it. A run may not
/// get to those lines.
pub(crate) fn keys_in_basic(machine: &Machine) -> Keys {
    let [inkey, equals, differs, dollar] = ["INKEY$", "=", "<>", "$"].map(code);
    let codes = statements(machine);
    let holders: Vec<u8> = (codes.array_windows())
        .filter(|&&[_, rest @ ..]: &&[u8; 4]| rest.map(Some) == [dollar, equals, inkey])
        .map(|&[name, ..]| name)
        .collect();
    let compared = |&[name, operand, relation, open, character, close]: &[u8; 6]| {
        let is_key = Some(operand) == inkey || Some(operand) == dollar && holders.contains(&name);
        let is_test = [equals, differs].contains(&Some(relation)) && [open, close] == [QUOTE; 2];
        keys_for_char(charset::to_char(character)).filter(|_| is_key && is_test)
    };
    let keys = codes.array_windows().filter_map(compared);
    keys.fold(Keys::NONE, Keys::union)
}

/// The codes of the lines that are no REM, one after another. A ZX80 has no INKEY$, and gives none.
fn statements(machine: &Machine) -> Vec<u8> {
    let memory = memory_of(machine);
    let is_statement = |line: &Line| !memory.is_zx80() && line.body.first() != Some(&keyword::REM);
    let statements = memory.lines().filter(is_statement);
    statements.flat_map(|line| line.visible_codes()).collect()
}

fn code(word: &str) -> Option<u8> {
    keyword::code(word).or_else(|| charset::from_char(word.parse().ok()?))
}

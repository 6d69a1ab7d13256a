//! What a program's BASIC says about the keys that it reads.

use zeddy_basic::charset::{self, QUOTE};
use zeddy_basic::{Line, Memory, keyword};
use zeddy_machine::Keys;
use zeddy_session::keys_for_char;

/// Whether the program calls USR, and so may read keys that its BASIC does not name.
pub(crate) fn has_machine_code(memory: Memory) -> bool {
    code("USR").is_some_and(|code| statements(memory).contains(&code))
}

/// The keys with which BASIC compares INKEY$, or a variable that has been given it.
pub(crate) fn keys_in_basic(memory: Memory) -> Keys {
    let [inkey, equals, differs, dollar] = ["INKEY$", "=", "<>", "$"].map(code);
    let codes = statements(memory);
    let holders: Vec<u8> = (codes.array_windows())
        .filter(|&&[_, rest @ ..]: &&[u8; 4]| rest.map(Some) == [dollar, equals, inkey])
        .map(|&[name, ..]| name)
        .collect();
    let compared = |&[name, operand, relation, open, character, close]: &[u8; 6]| {
        let is_key = Some(operand) == inkey || Some(operand) == dollar && holders.contains(&name);
        let is_test = [equals, differs].contains(&Some(relation)) && [open, close] == [QUOTE; 2];
        if is_key && is_test {
            keys_for_char(charset::to_char(character))
        } else {
            None
        }
    };
    let keys = codes.array_windows().filter_map(compared);
    keys.fold(Keys::NONE, Keys::union)
}

/// The codes of the lines that are no REM, one after another.
fn statements(memory: Memory) -> Vec<u8> {
    let is_statement = |line: &Line| line.body.first() != Some(&keyword::REM);
    let statements = memory.lines().filter(is_statement);
    statements.flat_map(|line| line.visible_codes()).collect()
}

fn code(word: &str) -> Option<u8> {
    keyword::code(word).or_else(|| charset::from_char(word.parse().ok()?))
}

//! The ZX80's codes that stand for a word or a typed symbol. Its functions are spelled out.

/// THEN, after which a statement begins.
pub const THEN: u8 = 0xD5;
/// REM, after which a line is free text.
pub const REM: u8 = 0xFE;
/// GO SUB.
pub const GO_SUB: u8 = 0xFB;

pub(crate) const NOT: u8 = 0xDB;
const FIRST: u8 = 0xD4;
const FIRST_STATEMENT: u8 = 0xE6;

#[rustfmt::skip]
const SPELLINGS: [&str; 44] = [
    "\"", "THEN", "TO", ";", ",", ")", "(", "NOT", "-", "+", "*", "/", "AND", "OR", "**", "=", ">", "<",
    "LIST", "RETURN", "CLS", "DIM", "SAVE", "FOR", "GO TO", "POKE", "INPUT", "RANDOMISE", "LET", "", "",
    "NEXT", "PRINT", "", "NEW", "RUN", "STOP", "CONTINUE", "IF", "GO SUB", "LOAD", "CLEAR", "REM", "",
];

/// Other spellings, from the keyboard's legends and from later machines.
const ALIASES: [(u8, &str); 6] = [
    (0xE7, "RET"),
    (0xEC, "GOTO"),
    (0xEF, "RAND"),
    (0xEF, "RANDOMIZE"),
    (0xF9, "CONT"),
    (GO_SUB, "GOSUB"),
];

/// How LIST spells a keyword or a typed symbol, without the spaces around it.
pub fn spelling(code: u8) -> Option<&'static str> {
    Some(SPELLINGS[usize::from(code.checked_sub(FIRST)?)]).filter(|spelling| !spelling.is_empty())
}

/// The code of a keyword or a typed symbol, in any case and any usual spelling.
pub fn code(word: &str) -> Option<u8> {
    spellings()
        .find(|(_, spelling)| spelling.eq_ignore_ascii_case(word))
        .map(|(code, _)| code)
}

/// Whether a line can begin with this code.
pub fn is_statement(code: u8) -> bool {
    code >= FIRST_STATEMENT && spelling(code).is_some()
}

/// Every keyword with every spelling it has.
pub(crate) fn spellings() -> impl Iterator<Item = (u8, &'static str)> {
    (FIRST..=u8::MAX)
        .filter_map(|code| Some((code, spelling(code)?)))
        .chain(ALIASES)
}

/// Whether it is a word, which LIST puts a space after.
pub(crate) fn is_word(code: u8) -> bool {
    spelling(code).is_some_and(|spelling| spelling.starts_with(char::is_alphabetic))
}

/// THEN, TO, AND or OR, which LIST also puts a space before.
pub(crate) fn is_infix(code: u8) -> bool {
    is_word(code) && code != NOT && !is_statement(code)
}

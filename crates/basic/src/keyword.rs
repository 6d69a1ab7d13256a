//! The codes that stand for a whole word or a pair of symbols.

use crate::charset;

/// `""`, which puts a quote inside a string.
pub const QUOTE_IMAGE: u8 = 0xC0;
/// PEEK.
pub const PEEK: u8 = 0xD3;
/// THEN, after which a statement begins.
pub const THEN: u8 = 0xDE;
/// REM, after which a line is free text.
pub const REM: u8 = 0xEA;
/// GOSUB.
pub const GOSUB: u8 = 0xED;
/// LOAD.
pub const LOAD: u8 = 0xEF;
/// SAVE.
pub const SAVE: u8 = 0xF8;
/// RND.
pub const RND: u8 = 0x40;
/// INKEY$.
pub const INKEY: u8 = 0x41;
/// PI.
pub const PI: u8 = 0x42;
/// LPRINT.
pub const LPRINT: u8 = 0xE1;
/// LLIST.
pub const LLIST: u8 = 0xE2;
/// STOP.
pub const STOP: u8 = 0xE3;
/// SLOW.
pub const SLOW: u8 = 0xE4;
/// DIM.
pub const DIM: u8 = 0xE9;
/// FOR.
pub const FOR: u8 = 0xEB;
/// GOTO.
pub const GOTO: u8 = 0xEC;
/// INPUT.
pub const INPUT: u8 = 0xEE;
/// LET.
pub const LET: u8 = 0xF1;
/// NEXT.
pub const NEXT: u8 = 0xF3;
/// POKE.
pub const POKE: u8 = 0xF4;
/// PRINT.
pub const PRINT: u8 = 0xF5;
/// IF.
pub const IF: u8 = 0xFA;
/// CLS.
pub const CLS: u8 = 0xFB;
/// COPY.
pub const COPY: u8 = 0xFF;

pub(crate) const AT: u8 = 0xC1;
pub(crate) const TAB: u8 = 0xC2;
pub(crate) const NOT: u8 = 0xD7;
pub(crate) const POWER: u8 = 0xD8;
pub(crate) const OR: u8 = 0xD9;
pub(crate) const AND: u8 = 0xDA;
pub(crate) const TO: u8 = 0xDF;
pub(crate) const STEP: u8 = 0xE0;
pub(crate) const LIST: u8 = 0xF0;
pub(crate) const PAUSE: u8 = 0xF2;
pub(crate) const PLOT: u8 = 0xF6;
pub(crate) const RUN: u8 = 0xF7;
pub(crate) const RAND: u8 = 0xF9;
pub(crate) const RETURN: u8 = 0xFE;
pub(crate) const UNPLOT: u8 = 0xFC;

const FROM_RND: [&str; 3] = ["RND", "INKEY$", "PI"];

#[rustfmt::skip]
const FROM_QUOTE_IMAGE: [&str; 64] = [
    "\"\"", "AT", "TAB", "", "CODE", "VAL", "LEN", "SIN",
    "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT",
    "SQR", "SGN", "ABS", "PEEK", "USR", "STR$", "CHR$", "NOT",
    "**", "OR", "AND", "<=", ">=", "<>", "THEN", "TO",
    "STEP", "LPRINT", "LLIST", "STOP", "SLOW", "FAST", "NEW", "SCROLL",
    "CONT", "DIM", "REM", "FOR", "GOTO", "GOSUB", "INPUT", "LOAD",
    "LIST", "LET", "PAUSE", "NEXT", "POKE", "PRINT", "PLOT", "RUN",
    "SAVE", "RAND", "IF", "CLS", "UNPLOT", "CLEAR", "RETURN", "COPY",
];

/// Other spellings, from the keyboard's legends and from the Spectrum.
const ALIASES: [(u8, &str); 8] = [
    (GOTO, "GO TO"),
    (GOSUB, "GO SUB"),
    (RAND, "RANDOMIZE"),
    (RAND, "RANDOMISE"),
    (0xE8, "CONTINUE"),
    (0xCA, "ARCSIN"),
    (0xCB, "ARCCOS"),
    (0xCC, "ARCTAN"),
];

/// How LIST spells a keyword, without the spaces around it. `None` for any other code.
pub fn spelling(code: u8) -> Option<&'static str> {
    let spelling = match code {
        RND..=PI => FROM_RND[usize::from(code - RND)],
        QUOTE_IMAGE.. => FROM_QUOTE_IMAGE[usize::from(code - QUOTE_IMAGE)],
        _ => "",
    };
    Some(spelling).filter(|spelling| !spelling.is_empty())
}

/// Any one code as a message names it.
pub(crate) fn word(code: u8) -> String {
    match (spelling(code), charset::glyph(code)) {
        (Some(spelling), _) => spelling.to_owned(),
        (_, Some(glyph)) if glyph.inverse => format!("an inverse {}", glyph.character),
        (_, Some(glyph)) => glyph.character.into(),
        _ => format!("code {code}"),
    }
}

/// The code of a keyword in any case and any usual spelling (`GO TO`, `ARCSIN`).
pub fn code(word: &str) -> Option<u8> {
    spellings()
        .find(|(_, spelling)| spelling.eq_ignore_ascii_case(word))
        .map(|(code, _)| code)
}

/// Whether a line can begin with this code.
pub fn is_statement(code: u8) -> bool {
    code > STEP
}

/// Every keyword with every spelling it has.
pub(crate) fn spellings() -> impl Iterator<Item = (u8, &'static str)> {
    let codes = (RND..=PI).chain(QUOTE_IMAGE..=u8::MAX);
    codes
        .filter_map(|code| Some((code, spelling(code)?)))
        .chain(ALIASES)
}

/// RND, INKEY$ and PI, which take no argument.
pub(crate) fn is_constant(code: u8) -> bool {
    (RND..=PI).contains(&code)
}

/// A function, AT or TAB: a word that an operand follows.
pub(crate) fn is_prefix(code: u8) -> bool {
    (AT..=NOT).contains(&code)
}

/// A word that stands between two operands, or before a statement.
pub(crate) fn is_infix(code: u8) -> bool {
    matches!(code, OR | AND | THEN | TO | STEP)
}

pub(crate) fn has_space_before(code: u8) -> bool {
    is_infix(code) || is_statement(code)
}

pub(crate) fn has_space_after(code: u8) -> bool {
    has_space_before(code) || is_prefix(code)
}

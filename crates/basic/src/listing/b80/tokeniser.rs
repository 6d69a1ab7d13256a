//! Turns one statement's text into the ZX80's codes.

use crate::charset::{self as zx81, INVERSE, SPACE, is_alphanumeric};
use crate::listing::lexer::plain_characters;
use crate::listing::{Dialect, TextError, blocks, escapes};
use crate::zx80::charset::{self, QUOTE};
use crate::zx80::keyword::{self, NOT, REM, THEN};

const APOSTROPHE: &str =
    "the ZX80 has no ', either for a comment or to start a new row in PRINT as the Spectrum has";

/// One character or escape of the text.
#[derive(Clone, Copy)]
struct Atom {
    code: u8,
    /// The character in capitals, unless it was an escape, which is never part of a word.
    plain: Option<char>,
}

/// The codes that a user would key in for a ZX80's line with its keywords spelled out, number included.
pub fn typed_line(text: &str) -> Result<Vec<u8>, TextError> {
    let atoms = atoms(&plain_characters(text))?;
    let is_in_number = |atom: &&Atom| atom.plain.is_some_and(|c| c == ' ' || c.is_ascii_digit());
    let (number, rest) = atoms.split_at(atoms.iter().take_while(is_in_number).count());
    let digits = number.iter().map(|it| it.code).filter(|&it| it != SPACE);
    Ok(digits.chain(tokenise(rest)).collect())
}

/// The codes of text that holds no keywords, such as the answer to a string INPUT.
pub fn typed_text(text: &str) -> Result<Vec<u8>, TextError> {
    let atoms = atoms(&plain_characters(text))?;
    Ok(atoms.iter().map(|atom| atom.code).collect())
}

/// The codes of a listing's statement.
pub(super) fn statement(text: &[char]) -> Result<Vec<u8>, TextError> {
    Ok(tokenise(&atoms(text)?))
}

fn atoms(text: &[char]) -> Result<Vec<Atom>, TextError> {
    let (mut atoms, mut index) = (Vec::new(), 0);
    while let [first, rest @ ..] = &text[index..] {
        let length = read(*first, rest, &mut atoms).map_err(|why| TextError::new(index, why))?;
        index += 1 + length;
    }
    Ok(atoms)
}

/// Adds the atoms of one character or escape, and returns how many more characters it took.
fn read(first: char, rest: &[char], atoms: &mut Vec<Atom>) -> Result<usize, String> {
    let (codes, length) = match (first, rest) {
        ('[', _) if let Some(block) = blocks::read(rest)? => block,
        ('\\' | '@', _) if let Some(code) = blocks::hex_pair(rest) => (vec![code], 2),
        ('\'', _) => return Err(APOSTROPHE.to_owned()),
        ('\\', ['{', ..]) => {
            return Err("a ZX80 listing gives a byte as \\ and two hex digits".to_owned());
        }
        ('\\', _) => {
            let (codes, length) = escapes::read(rest, Dialect::B80)?;
            let shape = codes.first().copied().and_then(charset::from_zx81);
            (vec![shape.ok_or("the ZX80 has no such character")?], length)
        }
        // Editors trim the space from an inverse space that ends a row.
        ('%', []) => (vec![SPACE | INVERSE], 0),
        ('%', [shape, ..]) => (vec![shape_of(*shape)? ^ INVERSE], 1),
        _ => {
            let plain = if first == '\t' { ' ' } else { first }.to_ascii_uppercase();
            let (code, plain) = (charset::as_typed(shape_of(plain)?), Some(plain));
            atoms.push(Atom { code, plain });
            return Ok(0);
        }
    };
    atoms.extend(codes.into_iter().map(|code| Atom { code, plain: None }));
    Ok(length)
}

fn shape_of(character: char) -> Result<u8, String> {
    zx81::from_char(if character == '#' { '£' } else { character })
        .and_then(charset::from_zx81)
        .ok_or_else(|| format!("the ZX80 has no character {character:?}"))
}

/// What may come next outside a string.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Statement,
    Operand,
    Operator,
    /// The rest of a name, or an operator once that is over.
    Name,
}

fn tokenise(mut atoms: &[Atom]) -> Vec<u8> {
    let (mut codes, mut expected) = (Vec::new(), Expected::Statement);
    // The plain spaces since the last code, which a word takes with it.
    let mut spaces = 0;
    while let [atom, rest @ ..] = atoms {
        if let Some((code, length)) = keyword_at(atoms, expected) {
            codes.push(code);
            (atoms, spaces) = (&atoms[length..], 0);
            let after = atoms.iter().take_while(|it| it.plain == Some(' ')).count();
            if code == REM {
                codes.extend(atoms[after.min(1)..].iter().map(|atom| atom.code));
                break;
            }
            atoms = &atoms[after..];
            expected = match code {
                THEN => Expected::Statement,
                _ => Expected::Operand,
            };
            continue;
        }
        atoms = rest;
        if atom.plain == Some(' ') {
            spaces += 1;
            if expected == Expected::Name {
                expected = Expected::Operator;
            }
            continue;
        }
        codes.resize(codes.len() + std::mem::take(&mut spaces), SPACE);
        codes.push(atom.code);
        expected = match atom.plain {
            Some('"') => {
                let end = atoms.iter().position(|atom| atom.code == QUOTE);
                let string = atoms.split_off(..end.map_or(atoms.len(), |end| end + 1));
                codes.extend(string.into_iter().flatten().map(|atom| atom.code));
                Expected::Operator
            }
            Some('A'..='Z') => Expected::Name,
            Some('0'..='9') if expected == Expected::Name => Expected::Name,
            Some('0'..='9' | ')' | '$') => Expected::Operator,
            _ => Expected::Operand,
        };
    }
    codes
}

/// The keyword that some atoms begin with, if it may stand here, and its length.
fn keyword_at(atoms: &[Atom], expected: Expected) -> Option<(u8, usize)> {
    let may_stand = |code: u8, length: usize| match expected {
        Expected::Statement if keyword::is_statement(code) => true,
        Expected::Statement | Expected::Operand => {
            code == NOT && !atoms.get(length).is_some_and(|it| is_alphanumeric(it.code))
        }
        Expected::Operator if keyword::is_infix(code) => true,
        Expected::Operator | Expected::Name => keyword::spelling(code) == Some("**"),
    };
    let is_next = |word: &str| {
        let found = atoms.iter().take(word.len()).map(|atom| atom.plain);
        found.eq(word.chars().map(Some))
    };
    keyword::spellings()
        .filter(|&(code, word)| is_next(word) && may_stand(code, word.len()))
        .map(|(code, word)| (code, word.len()))
        .max_by_key(|&(_, length)| length)
}

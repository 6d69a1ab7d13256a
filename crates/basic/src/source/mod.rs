//! Turns BASIC that is spelled out as text into codes.

mod tokeniser;

use crate::charset::{self, INVERSE};

use tokeniser::{Atom, Rules, tokenise};

/// Why some text is not ZX81 BASIC, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {message}")]
#[non_exhaustive]
pub struct TextError {
    /// The place in the text, in characters from 1.
    pub column: usize,
    /// What is wrong there.
    pub message: String,
}

/// The codes that a user would key in for a line with its keywords spelled out, number included.
///
/// Keywords become single codes outside strings and REM, and take the spaces beside them along.
/// A name such as `TOTAL` stays letters. `%A` is an inverse A.
pub fn typed_line(text: &str) -> Result<Vec<u8>, TextError> {
    tokenise(&atoms(text)?, &Rules::TYPING)
}

/// The codes of text that holds no keywords, such as the answer to a string INPUT.
pub fn typed_text(text: &str) -> Result<Vec<u8>, TextError> {
    Ok(atoms(text)?.iter().map(|atom| atom.code).collect())
}

fn atoms(text: &str) -> Result<Vec<Atom>, TextError> {
    let mut atoms = Vec::new();
    let mut characters = text.chars().zip(1..);
    while let Some((character, column)) = characters.next() {
        let (shape, inversion) = match character {
            '%' => (characters.next().map_or(' ', |(next, _)| next), INVERSE),
            _ => (character, 0),
        };
        let code = charset::from_char(shape).ok_or_else(|| TextError {
            column,
            message: format!("the ZX81 has no {shape:?}"),
        })?;
        atoms.push(Atom {
            code: code | inversion,
            exact: false,
            column,
        });
    }
    Ok(atoms)
}

//! What a program writes to name a file: `>GAMES/NAME.P;32768,100;X:PARAMETER`.

use std::path::Path;

use serde::{Deserialize, Serialize};
use zeddy_basic::charset::{self, INVERSE};
use zeddy_basic::keyword;

use super::Refusal;

/// The characters of a name, besides letters, digits and the dot.
const SYMBOLS: &str = "-()$";
/// Deeper than any card goes.
const MOST_PARTS: usize = 32;

/// The text of a name's codes, none of them inverse.
pub(crate) fn text_of(codes: &[u8]) -> String {
    let plain = codes.iter().map(|code| charset::to_char(code & !INVERSE));
    plain.collect()
}

/// The codes that a program is given for some text.
pub(super) fn codes_of(text: &str) -> impl Iterator<Item = u8> {
    text.chars().filter_map(charset::from_char)
}

pub(super) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || SYMBOLS.contains(character)
}

/// A file or folder, as the names that lead to it from the top of the card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place(pub(super) Vec<String>);

impl Place {
    /// Where a path leads from here. A leading `/` is the top of the card, which has no `..`.
    pub(super) fn join(&self, path: &str) -> Result<Self, Refusal> {
        let mut parts = if path.starts_with('/') {
            Vec::new()
        } else {
            self.0.clone()
        };
        for part in path.split('/') {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop().ok_or(Refusal::Denied)?),
                _ if is_name(part) && parts.len() < MOST_PARTS => {
                    parts.push(part.trim_end_matches('.').to_owned())
                }
                _ => return Err(Refusal::BadName),
            }
        }
        Ok(Self(parts))
    }

    /// The last of the names.
    pub(super) fn name(&self) -> &Path {
        Path::new(self.0.last().map_or("", String::as_str))
    }

    /// The same name with another extension.
    pub(super) fn with_extension(&self, extension: &str) -> Self {
        let mut parts = self.0.clone();
        if let Some(name) = parts.last_mut() {
            let stem = name.rsplit_once('.').map_or(&**name, |(stem, _)| stem);
            *name = format!("{stem}.{extension}");
        }
        Self(parts)
    }
}

/// Hidden files are out of reach, and so are the names that Windows gives to devices.
pub(super) fn is_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | b"CONIN$" | b"CONOUT$"
    ) || matches!(stem.as_bytes(), [b'C', b'O', b'M', n] | [b'L', b'P', b'T', n] if n.is_ascii_digit());
    !(stem.is_empty() || is_device && cfg!(windows))
        && name.chars().all(|c| c == '.' || is_name_character(c))
}

/// What to do when a file that is to be made is there already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum IfTaken {
    #[default]
    Refuse,
    /// Rename it to `.BAK`.
    BackUp,
    Replace,
}

/// A name with its options.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Request {
    pub(crate) path: String,
    pub(super) if_taken: Option<IfTaken>,
    /// Where the bytes go or come from, if the file is not a program.
    pub(crate) address: Option<u16>,
    pub(crate) length: Option<u16>,
    /// The overlay is to be switched off afterwards.
    pub(crate) ends_overlay: bool,
    /// The program is not to start itself.
    pub(crate) stops: bool,
    /// A read of 0 bytes gives 512.
    pub(super) has_long_blocks: bool,
    /// What follows a colon, for the program that is loaded to ask for.
    pub(super) parameter: String,
}

impl Request {
    /// Reads a name, to which it adds an extension unless it has a dot or a leading `/`.
    pub(crate) fn read(codes: &[u8], extension: &str) -> Result<Self, Refusal> {
        let is_stop = |code: &u8| keyword::code("STOP") == Some(code | INVERSE);
        let stops = codes.last().is_some_and(is_stop);
        let text = text_of(&codes[..codes.len() - usize::from(stops)]);
        let (if_taken, text) = match text.split_at_checked(1) {
            Some((">", rest)) => (Some(IfTaken::Replace), rest),
            Some(("+", rest)) => (Some(IfTaken::BackUp), rest),
            _ => (None, &*text),
        };
        let (text, parameter) = text.split_once(':').unwrap_or((text, ""));
        let mut parts = text.split(';').map(str::trim);
        let path = parts.next().filter(|path| !path.is_empty());
        let mut request = Self {
            path: path.ok_or(Refusal::BadName)?.to_owned(),
            if_taken,
            stops,
            parameter: parameter.to_owned(),
            ..Self::default()
        };
        if !request.path.contains('.') && !request.path.starts_with('/') {
            request.path = format!("{}.{extension}", request.path);
        }
        let number = |text: &str| text.trim().parse().map_err(|_| Refusal::BadArgument);
        for option in parts {
            match option.split_once(',') {
                _ if option.is_empty() || option.starts_with(char::is_alphabetic) => {
                    request.ends_overlay |= option.starts_with('X');
                    request.has_long_blocks |= option.starts_with('E');
                }
                Some((address, length)) => {
                    request.address = Some(number(address)?);
                    request.length = Some(number(length)?).filter(|&length| length != 0);
                }
                None => request.address = Some(number(option)?),
            }
        }
        Ok(request)
    }

    /// Whether a name can mean nothing to a cassette: it has an address, or the option X.
    pub(crate) fn is_for_card(codes: &[u8]) -> bool {
        let has_option = |request: Self| request.address.is_some() || request.ends_overlay;
        Self::read(codes, "P").is_ok_and(has_option)
    }
}

/// Whether a name fits a pattern in which `*` is any characters and `?` is any one.
pub(super) fn matches_pattern(pattern: &str, name: &str) -> bool {
    // Whether the pattern so far fits each beginning of the name.
    let mut fits: Vec<bool> = (0..=name.len()).map(|length| length == 0).collect();
    for wanted in pattern.bytes() {
        let mut before = fits[0];
        fits[0] &= wanted == b'*';
        for (length, found) in (1..).zip(name.bytes()) {
            let now = match wanted {
                b'*' => fits[length] || fits[length - 1],
                _ => before && (wanted == b'?' || wanted == found),
            };
            before = std::mem::replace(&mut fits[length], now);
        }
    }
    fits[name.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_fit_whole_names() {
        for (pattern, fits) in [
            ("*", true),
            ("*.P", true),
            ("G?ME*", true),
            ("*A", false),
            ("GAME", false),
        ] {
            assert_eq!(matches_pattern(pattern, "GAME.P"), fits, "{pattern}");
        }
    }
}

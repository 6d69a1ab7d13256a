//! The kinds of argument that commands share.

use std::ops::RangeInclusive;
use std::path::Path;

use zeddy_machine::CLOCK_HZ;

use super::{CommandError, excerpt, suggestion};
use crate::Symbols;

pub(super) fn words(arguments: &str) -> Vec<&str> {
    arguments.split_whitespace().collect()
}

pub(super) fn none(arguments: &str) -> Result<(), CommandError> {
    arguments
        .trim()
        .is_empty()
        .then_some(())
        .ok_or(CommandError::Usage)
}

/// The first word in lower case, and the rest.
pub(super) fn subcommand(arguments: &str) -> (String, &str) {
    let arguments = arguments.trim();
    let (first, rest) = arguments
        .split_once(char::is_whitespace)
        .unwrap_or((arguments, ""));
    (first.to_ascii_lowercase(), rest.trim_start())
}

/// The whole of the arguments as a path, which may have spaces, and quotes around it.
pub(super) fn path(arguments: &str) -> Result<&Path, CommandError> {
    let text = arguments.trim();
    let text = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(text);
    (!text.is_empty())
        .then(|| Path::new(text))
        .ok_or(CommandError::Usage)
}

fn integer(text: &str) -> Option<u64> {
    match ["0x", "0X", "$"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix))
    {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

/// A whole number within limits. `what` has its article: "a length".
pub(super) fn number<T>(
    text: &str,
    what: &str,
    limits: RangeInclusive<T>,
) -> Result<T, CommandError>
where
    T: TryFrom<u64> + PartialOrd + std::fmt::Display,
{
    let number = integer(text).and_then(|number| T::try_from(number).ok());
    number
        .filter(|number| limits.contains(number))
        .ok_or_else(|| {
            let (least, most) = limits.into_inner();
            CommandError::Failed(format!(
                "`{}` is not {what} from {least} to {most}",
                excerpt(text)
            ))
        })
}

pub(crate) fn byte(text: &str) -> Result<u8, CommandError> {
    number(text, "a byte", 0..=u8::MAX)
}

/// Seconds, which may have a fraction, as T-states.
pub(super) fn seconds(text: &str) -> Result<u64, CommandError> {
    let seconds = integer(text)
        .map(|whole| whole as f64)
        .or_else(|| text.parse().ok());
    seconds
        .filter(|seconds| seconds.is_finite() && *seconds >= 0.0)
        .map(|seconds| (seconds * CLOCK_HZ as f64) as u64)
        .ok_or_else(|| {
            CommandError::Failed(format!("`{}` is not a number of seconds", excerpt(text)))
        })
}

/// Numbers and names, added and subtracted.
pub(crate) fn address(text: &str, symbols: &Symbols) -> Result<u16, CommandError> {
    let not_an_address = || {
        CommandError::Failed(format!(
            "`{}` is not an address from 0 to 65535",
            excerpt(text)
        ))
    };
    let mut sum = 0;
    let signs = ["+"].into_iter().chain(text.matches(['+', '-']));
    for (sign, term) in signs.zip(text.split(['+', '-']).map(str::trim)) {
        let value = match integer(term) {
            Some(number) => number.into(),
            None if term.starts_with(|c: char| c.is_alphabetic() || "_.".contains(c)) => {
                named(term, symbols)?.into()
            }
            None => return Err(not_an_address()),
        };
        sum = if sign == "+" {
            i128::saturating_add(sum, value)
        } else {
            sum - value
        };
    }
    u16::try_from(sum).map_err(|_| not_an_address())
}

fn named(name: &str, symbols: &Symbols) -> Result<u16, CommandError> {
    symbols.address_of(name).ok_or_else(|| {
        let advice = suggestion(name, symbols.names()).unwrap_or_default();
        CommandError::Failed(format!(
            "`{}` is not a number, system variable or symbol{advice}",
            excerpt(name)
        ))
    })
}

/// `ADDR [LEN]`, cut off at the end of memory only if the length was left to the default.
pub(crate) fn range(
    arguments: &str,
    default_length: u16,
    symbols: &Symbols,
) -> Result<RangeInclusive<u16>, CommandError> {
    let (start, length) = match words(arguments)[..] {
        [start] => (address(start, symbols)?, None),
        [start, length] => (address(start, symbols)?, Some(length)),
        _ => return Err(CommandError::Usage),
    };
    let room = u32::from(u16::MAX - start) + 1;
    let length = length.map_or(Ok(room.min(default_length.into())), |length| {
        number(length, "a length", 1..=room)
    })?;
    Ok(start..=start + (length - 1) as u16)
}

//! Addresses as users type them.

use std::ops::RangeInclusive;

use zeddy_machine::Cpu;

use super::registers::register;
use crate::words::{excerpt, integer, number, suggestion};
use crate::{CommandError, Symbols};

/// Numbers, names and registers, added and subtracted.
pub(crate) fn parse_address(text: &str, symbols: &Symbols, cpu: &Cpu) -> Result<u16, CommandError> {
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
            None if let Some(value) = register(cpu, term) => value.into(),
            None if term.starts_with(|c: char| c.is_alphabetic() || "_.?@".contains(c)) => {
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
pub(crate) fn parse_range(
    arguments: &str,
    default_length: u16,
    symbols: &Symbols,
    cpu: &Cpu,
) -> Result<RangeInclusive<u16>, CommandError> {
    let (start, length) = match arguments.split_whitespace().collect::<Vec<_>>()[..] {
        [start] => (parse_address(start, symbols, cpu)?, None),
        [start, length] => (parse_address(start, symbols, cpu)?, Some(length)),
        _ => return Err(CommandError::Usage),
    };
    let room = u32::from(u16::MAX - start) + 1;
    let length = length.map_or(Ok(room.min(default_length.into())), |length| {
        number(length, "a length", 1..=room)
    })?;
    Ok(start..=start + (length - 1) as u16)
}

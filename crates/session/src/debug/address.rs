//! Addresses as users type them.

use std::ops::RangeInclusive;

use zeddy_machine::Cpu;

use super::registers::register;
use crate::words::{excerpt, integer, number, suggestion};
use crate::{CommandError, DebugView, Symbols};

/// Numbers, names and registers, added and subtracted.
pub(crate) fn parse_address(text: &str, symbols: &Symbols, cpu: &Cpu) -> Result<u16, CommandError> {
    let quoted = excerpt(text);
    let not_an_address =
        || CommandError::Failed(format!("`{quoted}` is not an address from 0 to 65535"));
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
        let name = excerpt(name);
        CommandError::Failed(format!(
            "`{name}` is not a number, system variable or symbol{advice}"
        ))
    })
}

impl DebugView<'_> {
    /// An address as the commands take it: `16514`, `$4082`, `0x4082`, `D_FILE`, `label+3` or `@HL`.
    pub fn parse_address(self, text: &str) -> Result<u16, CommandError> {
        parse_address(text, self.symbols(), self.timeline.machine().cpu())
    }

    /// `ADDR [LEN]`, as `peek` and `watch` take it. Only the usual length is cut off at the end of memory.
    pub fn parse_range(
        self,
        text: &str,
        usual_length: u16,
    ) -> Result<RangeInclusive<u16>, CommandError> {
        let (start, length) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [start] => (self.parse_address(start)?, None),
            [start, length] => (self.parse_address(start)?, Some(length)),
            _ => return Err(CommandError::Usage),
        };
        let room = u32::from(u16::MAX - start) + 1;
        let length = match length {
            Some(length) => number(length, "a length", 1..=room)?,
            None => room.min(usual_length.into()),
        };
        Ok(start..=start + (length - 1) as u16)
    }
}

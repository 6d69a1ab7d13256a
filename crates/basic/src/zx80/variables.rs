//! The ZX80's five kinds of variable.

use super::charset::{QUOTE, shown};
use crate::charset::{self, INVERSE};
use crate::{Number, Value};

const LONG_NAMED_NUMBER: u8 = 0x40;
const NUMBER: u8 = 0x60;
const STRING: u8 = 0x80;
const ARRAY: u8 = 0xA0;
const LOOP_COUNTER: u8 = 0xE0;

/// Takes the rest of a variable, whose first byte had this kind and letter, off some bytes.
pub(crate) fn read<'a>(kind: u8, letter: u8, rest: &mut &'a [u8]) -> Option<(String, Value<'a>)> {
    let mut name = String::from(charset::to_char(letter));
    if kind == LONG_NAMED_NUMBER {
        let last = rest.iter().position(|code| code & INVERSE != 0)?;
        let codes = rest.split_off(..=last)?.iter();
        name.extend(codes.map(|code| charset::to_char(code & !INVERSE)));
    }
    let value = match kind {
        NUMBER | LONG_NAMED_NUMBER => Value::Number(number(rest)?),
        STRING => {
            name.push('$');
            let length = rest.iter().position(|&code| code == QUOTE)?;
            Value::String(shown(&rest.split_off(..=length)?[..length]).into())
        }
        ARRAY => {
            let count = u16::from(*rest.split_off_first()?) + 1;
            Value::Numbers {
                dimensions: vec![count],
                first_subscript: 0,
                elements: (0..count).map(|_| number(rest)).collect::<Option<_>>()?,
            }
        }
        LOOP_COUNTER => Value::Counter {
            value: number(rest)?,
            limit: number(rest)?,
            step: Number::from_f64(1.0)?,
            line: word(rest)?,
        },
        _ => return None,
    };
    Some((name, value))
}

fn word(rest: &mut &[u8]) -> Option<u16> {
    Some(u16::from_le_bytes(rest.split_off(..2)?.try_into().ok()?))
}

fn number(rest: &mut &[u8]) -> Option<Number> {
    Number::from_f64(word(rest)?.cast_signed().into())
}

//! The ZX80's five kinds of variable.

use super::charset::{QUOTE, shown};
use crate::{Number, Value, Variables};

pub(crate) const LONG_NAMED_NUMBER: u8 = 0x40;
const NUMBER: u8 = 0x60;
const STRING: u8 = 0x80;
const ARRAY: u8 = 0xA0;
const LOOP_COUNTER: u8 = 0xE0;

impl<'a> Variables<'a> {
    /// Takes the value that follows the name of a variable of some kind.
    pub(crate) fn zx80_value(&mut self, kind: u8) -> Option<Value<'a>> {
        Some(match kind {
            NUMBER | LONG_NAMED_NUMBER => Value::Number(self.integer()?),
            STRING => {
                let length = self.rest.iter().position(|&code| code == QUOTE)?;
                Value::String(shown(&self.rest.split_off(..=length)?[..length]).into())
            }
            ARRAY => {
                let count = u16::from(*self.rest.split_off_first()?) + 1;
                Value::Numbers {
                    dimensions: vec![count],
                    first_subscript: 0,
                    elements: (0..count).map(|_| self.integer()).collect::<Option<_>>()?,
                }
            }
            LOOP_COUNTER => Value::Counter {
                value: self.integer()?,
                limit: self.integer()?,
                step: Number::from_f64(1.0)?,
                line: self.word()?,
            },
            _ => return None,
        })
    }

    fn integer(&mut self) -> Option<Number> {
        Number::from_f64(self.word()?.cast_signed().into())
    }
}

//! The six kinds of variable.

use std::borrow::Cow;
use std::fmt;

use crate::charset::{self, INVERSE};
use crate::{Basic, Number, zx80};

/// A variable's first byte is its kind in the top three bits and its letter in the rest.
const LETTER_BITS: u8 = 0x1F;
const LETTER_BASE: u8 = 0x20;
const STRING: u8 = 0x40;
const NUMBER: u8 = 0x60;
const NUMBER_ARRAY: u8 = 0x80;
const LONG_NAMED_NUMBER: u8 = 0xA0;
const CHARACTER_ARRAY: u8 = 0xC0;
const LOOP_COUNTER: u8 = 0xE0;

/// A name with its subscripts, as BASIC writes it: `A(2,3)`, or `A` if there are none.
pub fn subscripted(name: &str, subscripts: &[u16]) -> String {
    if subscripts.is_empty() {
        return name.to_owned();
    }
    let list: Vec<String> = subscripts.iter().map(u16::to_string).collect();
    format!("{name}({})", list.join(","))
}

/// One variable in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable<'a> {
    /// The address of its first byte.
    pub address: u16,
    /// The bytes that it takes, name included.
    pub size: u16,
    /// `A`, `TOTAL` or `A$`. An array of numbers may share its name with a number.
    pub name: String,
    /// What it holds.
    pub value: Value<'a>,
}

impl Variable<'_> {
    /// Its name, and whether it is an array of numbers. No two variables have both the same.
    pub fn identity(&self) -> (String, bool) {
        let is_array = matches!(self.value, Value::Numbers { .. });
        (self.name.clone(), is_array)
    }

    /// Where the bytes of a ZX81's value begin, or those of the part that some subscripts pick.
    pub fn address_of(&self, subscripts: &[u16]) -> u16 {
        let size = match &self.value {
            Value::Number(_) => Number::SIZE,
            Value::Counter { .. } => return self.address.wrapping_add(1),
            Value::String(codes) | Value::Characters { codes, .. } => codes.len(),
            Value::Numbers { elements, .. } => elements.len() * Number::SIZE,
        };
        let (mut stride, mut offset) = (size, 0);
        for (&subscript, &dimension) in subscripts.iter().zip(self.value.dimensions()) {
            stride /= usize::from(dimension.max(1));
            offset += stride * usize::from(subscript.saturating_sub(1));
        }
        let end = self.address.wrapping_add(self.size);
        end.wrapping_sub(size as u16).wrapping_add(offset as u16)
    }

    /// The bytes of a ZX81's variable that holds a number, given the codes of its name.
    pub fn stored_number(name: &[u8], number: Number) -> Vec<u8> {
        let mut bytes = name.to_vec();
        match &mut bytes[..] {
            [] => {}
            [letter] => *letter = NUMBER | *letter & LETTER_BITS,
            [letter, .., last] => {
                *letter = LONG_NAMED_NUMBER | *letter & LETTER_BITS;
                *last |= INVERSE;
            }
        }
        [&bytes[..], &number.0].concat()
    }

    /// The same for a string, given the code of its letter.
    pub fn stored_string(letter: u8, codes: &[u8]) -> Vec<u8> {
        let [low, high] = (codes.len() as u16).to_le_bytes();
        [&[STRING | letter & LETTER_BITS, low, high], codes].concat()
    }
}

/// What a variable holds. A number, counter or string prints as PRINT shows it; an array as a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// A number, with a name of any length.
    Number(Number),
    /// The control variable of a FOR loop.
    Counter {
        /// Its present value.
        value: Number,
        /// The value after TO.
        limit: Number,
        /// The value after STEP.
        step: Number,
        /// The number that NEXT goes to: one more than the FOR's own.
        line: u16,
    },
    /// A string's codes. A ZX80's are given as the ZX81's codes for what it prints.
    String(Cow<'a, [u8]>),
    /// An array of numbers.
    Numbers {
        /// The size of each dimension.
        dimensions: Vec<u16>,
        /// The elements, with the last subscript changing fastest.
        elements: Vec<Number>,
        /// The subscript of the first element: 1, or on a ZX80 0.
        first_subscript: u16,
    },
    /// An array of characters.
    Characters {
        /// The size of each dimension. The last is the length of each string.
        dimensions: Vec<u16>,
        /// The codes, with the last subscript changing fastest.
        codes: Cow<'a, [u8]>,
    },
}

impl Value<'_> {
    /// An array's dimensions; none for any other value.
    pub fn dimensions(&self) -> &[u16] {
        match self {
            Self::Numbers { dimensions, .. } | Self::Characters { dimensions, .. } => dimensions,
            _ => &[],
        }
    }

    /// The subscript of the first element or character: 1, or in a ZX80's array 0.
    pub fn first_subscript(&self) -> u16 {
        match self {
            Self::Numbers {
                first_subscript, ..
            } => *first_subscript,
            _ => 1,
        }
    }

    /// The sizes of an array as its DIM gave them.
    pub fn top_subscripts(&self) -> Vec<u16> {
        let top = |size: &u16| size.saturating_sub(1 - self.first_subscript());
        self.dimensions().iter().map(top).collect()
    }

    /// The number of an array's elements, which in an array of characters are its strings.
    pub fn element_count(&self) -> usize {
        match self {
            Self::Numbers { elements, .. } => elements.len(),
            Self::Characters { dimensions, codes } => {
                codes.len() / usize::from(dimensions.last().map_or(1, |&last| last.max(1)))
            }
            _ => 0,
        }
    }

    /// The subscripts of the nth of those, counted from 0. The last subscript changes fastest.
    pub fn subscripts_of(&self, mut nth: usize) -> Vec<u16> {
        let mut subscripts = match (self, self.dimensions()) {
            (Self::Characters { .. }, [outer @ .., _]) => outer.to_vec(),
            (_, all) => all.to_vec(),
        };
        for subscript in subscripts.iter_mut().rev() {
            let size = usize::from(*subscript).max(1);
            (*subscript, nth) = ((nth % size) as u16 + self.first_subscript(), nth / size);
        }
        subscripts
    }

    /// A copy that outlasts the memory. Of a FOR loop's variable, it keeps only the number.
    pub fn into_kept(self) -> Value<'static> {
        match self {
            Self::Number(value) | Self::Counter { value, .. } => Value::Number(value),
            Self::String(codes) => Value::String(codes.into_owned().into()),
            Self::Numbers {
                dimensions,
                elements,
                first_subscript,
            } => Value::Numbers {
                dimensions,
                elements,
                first_subscript,
            },
            Self::Characters { dimensions, codes } => Value::Characters {
                dimensions,
                codes: codes.into_owned().into(),
            },
        }
    }

    /// The part that subscripts pick, as BASIC counts them: a number or a string.
    /// `None` where BASIC would report a subscript out of range.
    pub fn element(&self, subscripts: &[u16]) -> Option<Value<'_>> {
        let place = |subscript: &u16| subscript.checked_sub(self.first_subscript());
        let places: Vec<u16> = subscripts.iter().map(place).collect::<Option<_>>()?;
        Some(match self {
            Self::Number(value) | Self::Counter { value, .. } if places.is_empty() => {
                Value::Number(*value)
            }
            Self::String(codes) => {
                Value::String(slice(codes, &[codes.len() as u16], &places)?.into())
            }
            Self::Numbers {
                dimensions,
                elements,
                ..
            } if places.len() == dimensions.len() => {
                Value::Number(*slice(elements, dimensions, &places)?.first()?)
            }
            Self::Characters { dimensions, codes } if places.len() + 1 >= dimensions.len() => {
                Value::String(slice(codes, dimensions, &places)?.into())
            }
            _ => return None,
        })
    }
}

/// Narrows an array by a place in each dimension in turn, counted from 0.
fn slice<'a, T>(mut elements: &'a [T], dimensions: &[u16], places: &[u16]) -> Option<&'a [T]> {
    for (depth, &place) in places.iter().enumerate() {
        let stride = elements
            .len()
            .checked_div(usize::from(*dimensions.get(depth)?))?;
        let start = usize::from(place) * stride;
        elements = elements.get(start..start + stride)?;
    }
    Some(elements)
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<String> = match self {
            Self::Number(value) | Self::Counter { value, .. } => return value.fmt(f),
            Self::String(codes) => return f.pad(&charset::to_text(codes)),
            Self::Numbers { elements, .. } => elements.iter().map(Number::to_string).collect(),
            Self::Characters { dimensions, codes } => {
                let length = dimensions.last().map_or(1, |&length| length.max(1));
                codes.chunks(length.into()).map(charset::to_text).collect()
            }
        };
        f.pad(&items.join(", "))
    }
}

/// Walks the variables, until the end marker or the first that makes no sense.
#[derive(Clone, Debug)]
pub struct Variables<'a> {
    pub(crate) address: u16,
    pub(crate) rest: &'a [u8],
    pub(crate) basic: Basic,
}

impl<'a> Variables<'a> {
    /// The ZX81 variables that some bytes begin with, as if those were at an address.
    pub fn new(address: u16, area: &'a [u8]) -> Self {
        Self {
            address,
            rest: area,
            basic: Basic::Zx81,
        }
    }

    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }

    pub(crate) fn word(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes(self.bytes(2)?.try_into().ok()?))
    }

    fn number(&mut self) -> Option<Number> {
        Some(Number(self.bytes(Number::SIZE)?.try_into().ok()?))
    }

    fn counted_bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.word()?;
        self.bytes(length.into())
    }

    /// An array's dimensions, and the bytes of its elements.
    fn array(&mut self, element_size: usize) -> Option<(Vec<u16>, &'a [u8])> {
        let (&count, rest) = self.counted_bytes()?.split_first()?;
        let mut fields = Self::new(self.address, rest);
        let dimensions: Vec<u16> = (0..count).map(|_| fields.word()).collect::<Option<_>>()?;
        let times = |size: usize, &dimension: &u16| size.checked_mul(dimension.into());
        let size = dimensions.iter().try_fold(element_size, times)?;
        Some((dimensions, fields.bytes(size)?))
    }

    /// A name that begins with a letter. The last character of a long one is inverse.
    fn name(&mut self, letter: u8, is_long: bool) -> Option<String> {
        let mut name = String::from(charset::to_char(letter));
        if is_long {
            let last = self.rest.iter().position(|code| code & INVERSE != 0)?;
            let codes = self.bytes(last + 1)?.iter();
            name.extend(codes.map(|code| charset::to_char(code & !INVERSE)));
        }
        Some(name)
    }

    fn value(&mut self, kind: u8) -> Option<Value<'a>> {
        Some(match kind {
            NUMBER | LONG_NAMED_NUMBER => Value::Number(self.number()?),
            STRING => Value::String(self.counted_bytes()?.into()),
            LOOP_COUNTER => Value::Counter {
                value: self.number()?,
                limit: self.number()?,
                step: self.number()?,
                line: self.word()?,
            },
            NUMBER_ARRAY => {
                let (dimensions, bytes) = self.array(Number::SIZE)?;
                let elements = bytes.as_chunks().0.iter().copied().map(Number).collect();
                Value::Numbers {
                    dimensions,
                    elements,
                    first_subscript: 1,
                }
            }
            CHARACTER_ARRAY => {
                let (dimensions, codes) = self.array(1)?;
                let codes = codes.into();
                Value::Characters { dimensions, codes }
            }
            _ => return None,
        })
    }

    fn variable(&mut self) -> Option<Variable<'a>> {
        let (address, before) = (self.address, self.rest.len());
        let first = self.bytes(1)?[0];
        let (kind, letter) = (first & !LETTER_BITS, first & LETTER_BITS | LETTER_BASE);
        // This also stops at the end marker, 80.
        if !charset::is_letter(letter) {
            return None;
        }
        let long_named = match self.basic {
            Basic::Zx80 => zx80::variables::LONG_NAMED_NUMBER,
            Basic::Zx81 => LONG_NAMED_NUMBER,
        };
        let mut name = self.name(letter, kind == long_named)?;
        let value = match self.basic {
            Basic::Zx80 => self.zx80_value(kind)?,
            Basic::Zx81 => self.value(kind)?,
        };
        if matches!(value, Value::String(_) | Value::Characters { .. }) {
            name.push('$');
        }
        let size = (before - self.rest.len()) as u16;
        self.address = address.wrapping_add(size);
        Some(Variable {
            address,
            size,
            name,
            value,
        })
    }
}

impl<'a> Iterator for Variables<'a> {
    type Item = Variable<'a>;

    fn next(&mut self) -> Option<Variable<'a>> {
        let variable = self.variable();
        if variable.is_none() {
            self.rest = &[];
        }
        variable
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE: &[u8] = &[0x81, 0, 0, 0, 0];
    const TEN: &[u8] = &[0x84, 0x20, 0, 0, 0];

    #[test]
    fn all_six_kinds_are_read() {
        #[rustfmt::skip]
        let area = [
            &[0x66], TEN,
            &[0xA7, 0x26, 0x9D], ONE,
            &[0x88, 13, 0, 1, 2, 0], ONE, TEN,
            &[0xEE], ONE, TEN, ONE, &[21, 0],
            &[0x46, 2, 0, 0x2D, 0x2E],
            &[0xC7, 9, 0, 2, 2, 0, 2, 0, 0x26, 0x27, 0x28, 0x29],
            &[0x80],
        ].concat();
        let variables: Vec<_> = Variables::new(0x5000, &area).collect();
        let shown: Vec<_> = variables
            .iter()
            .map(|v| format!("{}={}", v.name, v.value))
            .collect();
        assert_eq!(
            shown,
            ["A=10", "BA1=1", "C=1, 10", "I=1", "A$=HI", "B$=AB, CD"]
        );
        assert_eq!(variables[1].address, 0x5006);

        let element = |index: usize, subscripts| {
            variables[index]
                .value
                .element(subscripts)
                .map(|v| v.to_string())
        };
        assert_eq!(element(2, &[2]).unwrap(), "10");
        assert_eq!(element(2, &[3]), None);
        assert_eq!(element(4, &[2]).unwrap(), "I");
        assert_eq!(element(5, &[2]).unwrap(), "CD");
        assert_eq!(element(5, &[2, 1]).unwrap(), "C");
        assert_eq!(element(5, &[]), None);
    }
}

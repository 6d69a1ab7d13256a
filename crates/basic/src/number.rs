//! The five-byte floating-point number.

use std::fmt;

const EXPONENT_BIAS: i32 = 128;
const MANTISSA_BITS: i32 = 32;
/// The mantissa's top bit is always 1, so the sign is stored in its place.
const SIGN: u32 = 1 << 31;

const PRINTED_DIGITS: usize = 8;
/// The powers of ten that PRINT writes out in full.
const PLAIN_POWERS: std::ops::RangeInclusive<i32> = -5..=12;

/// A number as BASIC stores it: an exponent, then a big-endian mantissa. It prints as PRINT does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Number(pub [u8; Number::SIZE]);

impl Number {
    /// The bytes that a number takes.
    pub const SIZE: usize = 5;

    pub(crate) const LARGEST: Self = Self([0xFF, 0x7F, 0xFF, 0xFF, 0xFF]);

    /// The nearest number, or `None` if the value is too big. A value that is too small is zero.
    pub fn from_f64(value: f64) -> Option<Self> {
        const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - MANTISSA_BITS as u32;
        // Rounding the whole representation lets a carry run on into the exponent.
        let bits = value.abs().to_bits() + (1 << (DROPPED_BITS - 1));
        let exponent = (bits >> FRACTION_BITS) as i32 + f64::MIN_EXP - 1 + EXPONENT_BIAS;
        if exponent <= 0 {
            return Some(Self::default());
        }
        let sign = if value < 0.0 { SIGN } else { 0 };
        let [a, b, c, d] = ((bits >> DROPPED_BITS) as u32 & !SIGN | sign).to_be_bytes();
        Some(Self([u8::try_from(exponent).ok()?, a, b, c, d]))
    }

    pub(crate) fn from_decimal(text: &str) -> Option<Self> {
        Self::from_f64(text.parse().ok()?)
    }

    /// A number as the editor reads it, which needs no digit after the point or the E.
    pub(crate) fn from_numeral(text: &str) -> Option<Self> {
        let lacks_exponent = text.ends_with(['E', '+', '-']);
        Self::from_decimal(&format!("0{text}{}", if lacks_exponent { "0" } else { "" }))
    }

    /// The exact value.
    pub fn to_f64(self) -> f64 {
        let Self([exponent, mantissa @ ..]) = self;
        if exponent == 0 {
            return 0.0;
        }
        let mantissa = u32::from_be_bytes(mantissa);
        let scale = 2f64.powi(i32::from(exponent) - EXPONENT_BIAS - MANTISSA_BITS);
        let size = f64::from(mantissa | SIGN) * scale;
        if mantissa & SIGN == 0 { size } else { -size }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.to_f64();
        if value == 0.0 {
            return f.pad("0");
        }
        let sign = if value < 0.0 { "-" } else { "" };
        let (digits, power) = significant_digits(value.abs());
        f.pad(&format!("{sign}{}", place_point(&digits, power)))
    }
}

/// The digits that PRINT shows, without trailing zeros, and the power of ten of the first.
fn significant_digits(size: f64) -> (String, i32) {
    // Formatting rounds a tie to even and BASIC rounds it up; a nudge far below a mantissa's last bit settles it.
    let text = format!("{:.*e}", PRINTED_DIGITS - 1, size.next_up());
    let (digits, power) = text.split_once('e').expect("the format has an exponent");
    let power = power.parse().expect("the exponent is a number");
    let digits = digits.replace('.', "");
    (digits.trim_end_matches('0').to_owned(), power)
}

fn place_point(digits: &str, power: i32) -> String {
    if !PLAIN_POWERS.contains(&power) {
        return format!("{}E{power:+}", place_point(digits, 0));
    }
    match usize::try_from(power + 1) {
        Ok(0) => format!("0.{digits}"),
        Ok(whole) if whole >= digits.len() => format!("{digits:0<whole$}"),
        Ok(whole) => format!("{}.{}", &digits[..whole], &digits[whole..]),
        Err(_) => format!(".{}{digits}", "0".repeat(power.unsigned_abs() as usize - 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_take_their_known_bytes() {
        for (value, bytes) in [
            (0.0, [0, 0, 0, 0, 0]),
            (1.0, [0x81, 0, 0, 0, 0]),
            (-10.0, [0x84, 0xA0, 0, 0, 0]),
            (0.1, [0x7D, 0x4C, 0xCC, 0xCC, 0xCD]),
            (0.999_999_999_99, [0x81, 0, 0, 0, 0]),
            (1e-40, [0, 0, 0, 0, 0]),
        ] {
            assert_eq!(Number::from_f64(value), Some(Number(bytes)), "{value}");
        }
        assert_eq!(Number::from_f64(2e38), None);
        assert_eq!(Number::from_f64(f64::NAN), None);
    }

    #[test]
    fn numbers_print_as_basic_prints_them() {
        for (value, text) in [
            (0.0, "0"),
            (-16528.0, "-16528"),
            (0.5, "0.5"),
            (0.05, ".05"),
            (1e-5, ".00001"),
            (1.5e-6, "1.5E-6"),
            (2.0 / 3.0, "0.66666667"),
            (123_456_785.0, "123456790"),
            (1e12, "1000000000000"),
            (1e13, "1E+13"),
        ] {
            assert_eq!(Number::from_f64(value).unwrap().to_string(), text);
        }
    }
}

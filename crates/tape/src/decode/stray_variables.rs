//! Finds whole variables among bits whose place is not known.
//!
//! A variable has no NEWLINE to show where it ends, and almost any byte can begin one. So a row of
//! them is believed only if chance would hardly make it.

use std::ops::Range;

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::image::END_MARK;
use zeddy_basic::syntax::can_be_typed;
use zeddy_basic::{Number, Value, Variable, Variables};

use super::bits::BYTE;
use super::heard::Heard;

/// Evidence is in bits: one more halves the odds of chance. This is needed of a row.
const PROOF: usize = 28;
/// And this of its first, which may otherwise be made of the end of whatever came before.
const PROOF_OF_FIRST: usize = 12;
/// The exponents of the numbers that programs mostly have: from 1/65536 to 16 million.
const EXPONENTS: Range<u8> = 0x71..0x99;

/// The bits of the likeliest row of variables in some unbroken bits.
pub(super) fn likeliest_row(heard: &Heard, bits: Range<usize>) -> Range<usize> {
    let mut best = (PROOF - 1, 0..0);
    for first in bits.clone().take(BYTE) {
        let bytes: Vec<u8> = heard.bytes(first).take((bits.end - first) / BYTE).collect();
        let mut start = 0;
        while start < bytes.len() {
            let (evidence, size) = row_at(&bytes[start..]);
            if evidence > best.0 {
                let at = first + start * BYTE;
                best = (evidence, at..at + size * BYTE);
            }
            start += if evidence < PROOF { 1 } else { size };
        }
    }
    best.1
}

/// The evidence for the variables that some bytes begin with, and their size.
fn row_at(bytes: &[u8]) -> (usize, usize) {
    let (mut total, mut size, mut seen) = (0, 0, Vec::new());
    for variable in Variables::new(0, bytes) {
        // NEWLINE is also how the number Q begins, and a screen is full of them.
        let is_weak = |it: usize| size == 0 && (it < PROOF_OF_FIRST || bytes[0] == NEWLINE);
        match evidence(&variable).filter(|&it| !is_weak(it)) {
            Some(evidence) if !seen.contains(&variable.identity()) => total += evidence,
            _ => break,
        }
        size += usize::from(variable.size);
        seen.push(variable.identity());
    }
    let is_last = size > 0 && bytes[size..] == [END_MARK];
    (total + if is_last { 2 * BYTE } else { 0 }, size)
}

pub(super) fn has_real_name(variable: &Variable) -> bool {
    let mut letters = variable.name.trim_end_matches('$').bytes();
    letters.all(|it| it.is_ascii_alphanumeric())
}

fn evidence(variable: &Variable) -> Option<usize> {
    let letters = variable.name.trim_end_matches('$');
    let of_value = match &variable.value {
        Value::Number(number) => of_number(number)?,
        Value::Counter {
            value, limit, step, ..
        } => of_number(value)? + of_number(limit)? + of_number(step)?,
        // The length of an empty string is just two zeros.
        Value::String(codes) if codes.is_empty() => 0,
        Value::String(codes) if codes.iter().copied().all(can_be_typed) => {
            6 + codes.len().min(BYTE)
        }
        Value::String(_) => return None,
        Value::Numbers { dimensions, .. } | Value::Characters { dimensions, .. } => {
            let is_exact =
                usize::from(variable.size) == 4 + 2 * dimensions.len() + data_size(variable);
            (is_exact && !dimensions.is_empty() && data_size(variable) > 0).then_some(PROOF)?
        }
    };
    has_real_name(variable).then_some(2 * letters.len().min(BYTE) + 1 + of_value)
}

fn of_number(Number(bytes): &Number) -> Option<usize> {
    match bytes {
        [0, 0, 0, 0, 0] => Some(6),
        [exponent, .., 0, 0] if EXPONENTS.contains(exponent) => Some(10),
        [exponent, ..] => EXPONENTS.contains(exponent).then_some(2),
    }
}

/// The bytes of a variable that are its value, and not its name or size.
pub(super) fn data_size(variable: &Variable) -> usize {
    match &variable.value {
        Value::Number(_) | Value::Counter { .. } => Number::SIZE,
        Value::String(codes) => codes.len(),
        Value::Characters { codes, .. } => codes.len(),
        Value::Numbers { elements, .. } => Number::SIZE * elements.len(),
    }
}

//! The operators and functions: their codes, priorities, kinds and arithmetic.

use std::cmp::Ordering;
use std::fmt;

use super::Kind;
use crate::charset::{self, MINUS, PLUS};
use crate::keyword;

/// What stands between two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Operator {
    Or = keyword::OR,
    And = keyword::AND,
    Greater = 0x12,
    Less = 0x13,
    Equal = charset::EQUALS,
    AtMost = 0xDB,
    AtLeast = 0xDC,
    Unequal = 0xDD,
    Add = PLUS,
    Subtract = MINUS,
    Multiply = 0x17,
    Divide = 0x18,
    Power = keyword::POWER,
}

impl Operator {
    pub(super) fn of(code: u8) -> Option<Self> {
        use Operator::*;
        #[rustfmt::skip]
        const ALL: [Operator; 13] = [
            Or, And, Greater, Less, Equal, AtMost, AtLeast, Unequal, Add, Subtract, Multiply, Divide, Power,
        ];
        ALL.into_iter().find(|&operator| operator as u8 == code)
    }

    pub(super) fn priority(self) -> u8 {
        match self {
            Self::Or => 2,
            Self::And => 3,
            Self::Add | Self::Subtract => 6,
            Self::Multiply | Self::Divide => 8,
            Self::Power => 10,
            _ => 5,
        }
    }

    /// What must stand to its right, or `None` if it cannot take this on its left.
    pub(super) fn right_of(self, left: Kind) -> Option<Kind> {
        let joins = self == Self::Add || self.compare(Ordering::Equal).is_some();
        match left {
            Kind::String if joins => Some(Kind::String),
            Kind::String if self != Self::And => None,
            _ => Some(Kind::Number),
        }
    }

    /// Whether a comparison is true of operands in this order. `None` for any other operator.
    pub fn compare(self, ordering: Ordering) -> Option<bool> {
        Some(match self {
            Self::Equal => ordering.is_eq(),
            Self::Unequal => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
            _ => return None,
        })
    }

    /// Its result for two numbers, in the host's precision.
    pub fn apply(self, x: f64, y: f64) -> f64 {
        match self {
            Self::Or if y != 0.0 => 1.0,
            Self::And if y == 0.0 => 0.0,
            Self::Or | Self::And => x,
            Self::Add => x + y,
            Self::Subtract => x - y,
            Self::Multiply => x * y,
            Self::Divide => x / y,
            Self::Power => x.powf(y),
            _ => f64::from(x.partial_cmp(&y).and_then(|order| self.compare(order)) == Some(true)),
        }
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&keyword::word(*self as u8))
    }
}

/// What stands before one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[expect(missing_docs, reason = "the names are BASIC's")]
pub enum Function {
    Negate = MINUS,
    Code = 0xC4,
    Val,
    Len,
    Sin,
    Cos,
    Tan,
    Asn,
    Acs,
    Atn,
    Ln,
    Exp,
    Int,
    Sqr,
    Sgn,
    Abs,
    Peek,
    Usr,
    Str,
    Chr,
    Not,
}

impl Function {
    pub(super) fn of(code: u8) -> Option<Self> {
        use Function::*;
        #[rustfmt::skip]
        const ALL: [Function; 21] = [
            Negate, Code, Val, Len, Sin, Cos, Tan, Asn, Acs, Atn, Ln, Exp, Int, Sqr, Sgn, Abs, Peek, Usr,
            Str, Chr, Not,
        ];
        ALL.into_iter().find(|&function| function as u8 == code)
    }

    pub(super) fn priority(self) -> u8 {
        match self {
            Self::Not => 4,
            Self::Negate => 9,
            _ => 11,
        }
    }

    pub(super) fn takes(self) -> Kind {
        match self {
            Self::Code | Self::Val | Self::Len => Kind::String,
            _ => Kind::Number,
        }
    }

    pub(super) fn gives(self) -> Kind {
        match self {
            Self::Str | Self::Chr => Kind::String,
            _ => Kind::Number,
        }
    }

    /// Its result in the host's precision, if it is a function of one number and nothing else.
    pub fn apply(self, x: f64) -> Option<f64> {
        Some(match self {
            Self::Negate => -x,
            Self::Not => f64::from(x == 0.0),
            Self::Sin => x.sin(),
            Self::Cos => x.cos(),
            Self::Tan => x.tan(),
            Self::Asn => x.asin(),
            Self::Acs => x.acos(),
            Self::Atn => x.atan(),
            Self::Ln => x.ln(),
            Self::Exp => x.exp(),
            Self::Int => x.floor(),
            Self::Sqr => x.sqrt(),
            Self::Sgn => f64::from(x > 0.0) - f64::from(x < 0.0),
            Self::Abs => x.abs(),
            _ => return None,
        })
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&keyword::word(*self as u8))
    }
}

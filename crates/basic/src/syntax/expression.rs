//! An expression as a tree.

use std::collections::HashMap;
use std::f64::consts::PI;
use std::ops::Range;

use super::parser::Parser;
use super::{Function, Kind, Operator, SyntaxError};
use crate::{Number, keyword};

/// An expression whose operands are all of the right kind. Brackets leave no trace but in the spans.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    /// What it is.
    pub form: Form,
    /// The codes that it was read from.
    pub span: Range<usize>,
}

/// What an expression is.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A number's hidden value or, if it has none, what its digits say.
    Number(Number),
    /// The codes between two quotes. A quote among them is [`keyword::QUOTE_IMAGE`].
    String(Vec<u8>),
    /// The code of RND, PI or INKEY$.
    Keyword(u8),
    /// A variable, an element of an array, or part of a string variable.
    Variable {
        /// In capitals, without spaces, and with any `$`.
        name: String,
        /// Only a string's last one can be a range.
        subscripts: Vec<Subscript>,
    },
    /// Part of any other string.
    Slice(Box<Expression>, Box<Subscript>),
    /// A function, NOT or a minus sign, and its operand.
    Function(Function, Box<Expression>),
    /// An operator and its two operands.
    Operation(Operator, Box<[Expression; 2]>),
    /// A number from outside BASIC, as it was written: `@HL` or a label. See [`Expression::from_text`].
    Symbol(String),
}

/// What stands in brackets after an array or a string.
#[derive(Clone, Debug, PartialEq)]
pub enum Subscript {
    /// One element or character.
    Index(Expression),
    /// `first TO last`, where either may be left out. Empty brackets leave out both.
    Range(Option<Expression>, Option<Expression>),
}

impl Subscript {
    fn bounds(&self) -> impl Iterator<Item = &Expression> {
        let bounds = match self {
            Self::Index(index) => [Some(index), None],
            Self::Range(first, last) => [first.as_ref(), last.as_ref()],
        };
        bounds.into_iter().flatten()
    }
}

impl Expression {
    /// Reads codes that hold one expression and nothing else.
    pub fn parse(codes: &[u8]) -> Result<Self, SyntaxError> {
        Parser::new(codes).whole_expression()
    }

    /// Whether its value is a string.
    pub fn is_string(&self) -> bool {
        self.kind() == Kind::String
    }

    pub(super) fn kind(&self) -> Kind {
        match &self.form {
            Form::String(_) | Form::Slice(..) | Form::Keyword(keyword::INKEY) => Kind::String,
            Form::Variable { name, .. } if name.ends_with('$') => Kind::String,
            Form::Function(function, _) => function.gives(),
            Form::Operation(Operator::Add, pair) => pair[1].kind(),
            Form::Operation(Operator::And, pair) => pair[0].kind(),
            _ => Kind::Number,
        }
    }

    /// This and every expression within it, each before its parts.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.parts().into_iter().rev());
            Some(next)
        })
    }

    fn parts(&self) -> Vec<&Self> {
        match &self.form {
            Form::Variable { subscripts, .. } => {
                subscripts.iter().flat_map(Subscript::bounds).collect()
            }
            Form::Slice(string, part) => [&**string].into_iter().chain(part.bounds()).collect(),
            Form::Function(_, operand) => vec![operand],
            Form::Operation(_, pair) => pair.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The name and the subscripts, if this is a variable.
    pub(crate) fn variable(&self) -> Option<(&str, &[Subscript])> {
        match &self.form {
            Form::Variable { name, subscripts } => Some((name, subscripts)),
            _ => None,
        }
    }

    /// The name, if this is a variable with no subscripts.
    pub fn name(&self) -> Option<&str> {
        let (name, subscripts) = self.variable()?;
        subscripts.is_empty().then_some(name)
    }

    /// Its value, if that is a number which needs no machine. Programs save memory with `VAL "100"` and `NOT PI`.
    pub fn constant(&self) -> Option<f64> {
        self.constant_given(&HashMap::new())
    }

    /// The same, where the values of some variables are known.
    pub(crate) fn constant_given(&self, known: &HashMap<String, f64>) -> Option<f64> {
        let value_of = |part: &Self| part.constant_given(known);
        let value = match &self.form {
            Form::Variable { .. } => *known.get(self.name()?)?,
            Form::Number(number) => number.to_f64(),
            Form::Keyword(keyword::PI) => PI,
            Form::Function(function, operand) => match (function, &operand.form) {
                (Function::Val, Form::String(codes)) => value_of(&Self::parse(codes).ok()?)?,
                (Function::Code, Form::String(codes)) => codes.first().copied().unwrap_or(0).into(),
                (Function::Len, Form::String(codes)) => codes.len() as f64,
                _ => function.apply(value_of(operand)?)?,
            },
            Form::Operation(operator, pair) => {
                operator.apply(value_of(&pair[0])?, value_of(&pair[1])?)
            }
            _ => return None,
        };
        value.is_finite().then_some(value)
    }
}

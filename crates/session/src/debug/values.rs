//! Works out BASIC expressions from a machine's memory, without running it.

use std::fmt;
use std::ops::Range;

use zeddy_basic::charset::{self, QUOTE};
use zeddy_basic::syntax::{Expression, Form, Function, Operator, Subscript};
use zeddy_basic::{Memory, Number, Value, Variable, keyword, sysvar, typed_text};
use zeddy_machine::{Cpu, Machine};

use super::registers::register;
use crate::{Symbols, basic};

/// VAL's text may hold VAL of itself.
const DEEPEST_VAL: u8 = 4;
/// No string in 64K is longer.
const LONGEST_STRING: usize = u16::MAX as usize;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Operand {
    Number(f64),
    Text(Vec<u8>),
}

/// As PRINT shows it.
impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) => Number::from_f64(*value).map_or(Ok(()), |it| it.fmt(f)),
            Self::Text(codes) => f.write_str(&charset::to_text(codes)),
        }
    }
}

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(super) enum Fault {
    #[error("there is no variable {0}")]
    NoVariable(String),
    #[error("there is no symbol {0}")]
    NoSymbol(String),
    #[error("subscript out of range for {name}")]
    Subscript { name: String, sizes: Vec<u16> },
    #[error("number too big")]
    TooBig,
    #[error("invalid argument for {0}")]
    Argument(Function),
    #[error("VAL's text is not an expression: {0}")]
    ValText(String),
    /// Only the running machine can work it out, as with RND or USR.
    #[error("cannot work out {0} here")]
    Unknowable(String),
}

/// All that an expression can see.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) memory: Memory<'a>,
    cpu: &'a Cpu,
    /// None when the expression is the program's own.
    symbols: Option<&'a Symbols>,
    val_depth: u8,
}

impl<'a> Scope<'a> {
    pub(super) fn new(machine: &'a Machine, symbols: Option<&'a Symbols>) -> Self {
        Self {
            memory: basic::memory(machine),
            cpu: machine.cpu(),
            symbols,
            val_depth: 0,
        }
    }

    pub(super) fn value(self, expression: &Expression) -> Result<Operand, Fault> {
        match &expression.form {
            Form::String(codes) => {
                let plain = |&code| match code {
                    keyword::QUOTE_IMAGE => QUOTE,
                    other => other,
                };
                Ok(Operand::Text(codes.iter().map(plain).collect()))
            }
            Form::Symbol(name) => self.named_number(name),
            Form::Variable { name, subscripts }
                if subscripts.is_empty() && !name.ends_with('$') =>
            {
                self.named_number(name)
            }
            Form::Variable { name, subscripts } => self.element(name, subscripts),
            Form::Slice(string, part) => {
                let codes = match self.value(string)? {
                    Operand::Text(codes) => codes,
                    Operand::Number(_) => Vec::new(),
                };
                let fault = out_of_range("the string", &[codes.len() as u16]);
                let part = self.slice(codes.len(), part)?.ok_or(fault)?;
                Ok(Operand::Text(codes[part].to_vec()))
            }
            Form::Function(function, operand) => self.call(*function, self.value(operand)?),
            Form::Operation(operator, pair) => {
                infix(*operator, self.value(&pair[0])?, self.value(&pair[1])?)
            }
            Form::Keyword(code) if *code != keyword::PI => {
                Err(Fault::Unknowable(charset::to_text(&[*code])))
            }
            _ => rounded(expression.constant().ok_or(Fault::TooBig)?),
        }
    }

    /// An array of numbers may share its name with a number.
    pub(super) fn variable(self, name: &str, has_subscripts: bool) -> Result<Variable<'a>, Fault> {
        let is_meant =
            |value: &Value| name.ends_with('$') || value.dimensions().is_empty() != has_subscripts;
        let mut variables = self.memory.variables();
        variables
            .find(|it| it.name.eq_ignore_ascii_case(name) && is_meant(&it.value))
            .ok_or_else(|| Fault::NoVariable(name.to_uppercase()))
    }

    /// A register, else a variable, else a symbol.
    fn named_number(self, name: &str) -> Result<Operand, Fault> {
        if let Some(value) = register(self.cpu, name) {
            return Ok(Operand::Number(value.into()));
        }
        let fault = match self.element(name, &[]) {
            Err(_) if name.contains(['_', '.']) => Fault::NoSymbol(name.to_owned()),
            Err(fault) => fault,
            found => return found,
        };
        let address = self.symbols.and_then(|symbols| symbols.address_of(name));
        match address {
            Some(address) if !self.is_yet_to_be_set(name) => Ok(Operand::Number(address.into())),
            _ => Err(fault),
        }
    }

    /// A program may have a variable called SEED or MODE, which then is not the system's.
    fn is_yet_to_be_set(self, name: &str) -> bool {
        let codes = sysvar::named(name).and_then(|_| typed_text(name).ok());
        let sets = |body: &[u8], codes: &[u8]| {
            body.windows(codes.len() + 1)
                .any(|it| [keyword::LET, keyword::INPUT].contains(&it[0]) && it[1..] == *codes)
        };
        codes.is_some_and(|codes| self.memory.lines().any(|line| sets(line.body, &codes)))
    }

    pub(super) fn element(self, name: &str, subscripts: &[Subscript]) -> Result<Operand, Fault> {
        let variable = self.variable(name, !subscripts.is_empty())?;
        let (indices, part) = if name.ends_with('$') {
            self.characters(&variable, subscripts)?
        } else {
            (self.indices_in(&variable, subscripts)?, 0..0)
        };
        match variable.value.element(&indices) {
            Some(Value::Number(number)) => Ok(Operand::Number(number.to_f64())),
            Some(Value::String(codes)) => Ok(Operand::Text(codes[part].to_vec())),
            _ => Err(out_of_range(name, &sizes_of(&variable))),
        }
    }

    /// The subscripts that pick a string out of a variable, and the part of it that the last one picks.
    pub(super) fn characters(
        self,
        variable: &Variable,
        subscripts: &[Subscript],
    ) -> Result<(Vec<u16>, Range<usize>), Fault> {
        let sizes = sizes_of(variable);
        let fault = || out_of_range(&variable.name, &sizes);
        let (indices, part) = match subscripts.split_last() {
            Some((last, others)) if subscripts.len() == sizes.len() => (others, last),
            _ => (subscripts, &Subscript::Range(None, None)),
        };
        let indices = self.indices_in(variable, indices)?;
        let Some(Value::String(codes)) = variable.value.element(&indices) else {
            return Err(fault());
        };
        Ok((indices, self.slice(codes.len(), part)?.ok_or_else(fault)?))
    }

    fn indices_in(self, variable: &Variable, subscripts: &[Subscript]) -> Result<Vec<u16>, Fault> {
        self.indices(&variable.name, subscripts)
            .map_err(|fault| match fault {
                Fault::Subscript { name, sizes } if sizes.is_empty() => {
                    out_of_range(&name, &sizes_of(variable))
                }
                other => other,
            })
    }

    /// The values of subscripts, none of which may be a range.
    pub(super) fn indices(self, name: &str, subscripts: &[Subscript]) -> Result<Vec<u16>, Fault> {
        let fault = || out_of_range(name, &[]);
        let index = |subscript: &Subscript| match subscript {
            Subscript::Index(index) => u16::try_from(self.whole(index)?).map_err(|_| fault()),
            Subscript::Range(..) => Err(fault()),
        };
        subscripts.iter().map(index).collect()
    }

    /// The characters that a subscript picks from a string of some length, unless it is out of range.
    fn slice(self, length: usize, part: &Subscript) -> Result<Option<Range<usize>>, Fault> {
        let bound = |bound: &Option<Expression>, default| {
            bound.as_ref().map_or(Ok(default), |it| self.whole(it))
        };
        let (first, last) = match part {
            Subscript::Index(index) => self.whole(index).map(|index| (index, index))?,
            Subscript::Range(first, last) => (bound(first, 1)?, bound(last, length as i64)?),
        };
        Ok(match (first, last) {
            (_, 0..) if first > last => Some(0..0),
            (1.., 1..) if last <= length as i64 => Some(first as usize - 1..last as usize),
            _ => None,
        })
    }

    fn whole(self, expression: &Expression) -> Result<i64, Fault> {
        Ok(match self.value(expression)? {
            Operand::Number(value) => value.round() as i64,
            Operand::Text(_) => 0,
        })
    }

    fn call(self, function: Function, operand: Operand) -> Result<Operand, Fault> {
        let invalid = Fault::Argument(function);
        rounded(match (function, &operand) {
            (Function::Len, Operand::Text(codes)) => codes.len() as f64,
            (Function::Code, Operand::Text(codes)) => codes.first().copied().unwrap_or(0).into(),
            (Function::Val, Operand::Text(codes)) if self.val_depth < DEEPEST_VAL => {
                let parsed = Expression::parse(codes).map_err(|it| Fault::ValText(it.message))?;
                if parsed.is_string() {
                    return Err(Fault::ValText("it gives a string".to_owned()));
                }
                let val_depth = self.val_depth + 1;
                return Self { val_depth, ..self }.value(&parsed);
            }
            (Function::Peek, &Operand::Number(x)) => {
                let address = u16::try_from(x.round() as i64).map_err(|_| invalid)?;
                self.memory.byte(address).into()
            }
            (Function::Chr, &Operand::Number(x)) => {
                let code = u8::try_from(x.round() as i64).map_err(|_| invalid)?;
                return Ok(Operand::Text(vec![code]));
            }
            (Function::Str, _) => {
                let codes = typed_text(&operand.to_string());
                return codes.map(Operand::Text).map_err(|_| invalid);
            }
            (_, &Operand::Number(x)) if let Some(result) = function.apply(x) => {
                let has_no_answer = result.is_nan() || result == f64::NEG_INFINITY;
                (!has_no_answer).then_some(result).ok_or(invalid)?
            }
            _ => return Err(Fault::Unknowable(function.to_string())),
        })
    }
}

/// The highest value of each subscript.
fn sizes_of(variable: &Variable) -> Vec<u16> {
    match &variable.value {
        Value::String(codes) => vec![codes.len() as u16],
        other => other.top_subscripts(),
    }
}

fn out_of_range(name: &str, sizes: &[u16]) -> Fault {
    Fault::Subscript {
        name: name.to_owned(),
        sizes: sizes.to_vec(),
    }
}

fn infix(operator: Operator, left: Operand, right: Operand) -> Result<Operand, Fault> {
    match (left, right) {
        (Operand::Number(x), Operand::Number(y)) => rounded(operator.apply(x, y)),
        (Operand::Text(a), Operand::Text(b)) => match operator.compare(a.cmp(&b)) {
            Some(is_true) => Ok(Operand::Number(is_true.into())),
            None if a.len() + b.len() > LONGEST_STRING => {
                Err(Fault::Unknowable("so long a string".to_owned()))
            }
            None => Ok(Operand::Text([a, b].concat())),
        },
        // Only AND mixes a string and a number.
        (_, Operand::Number(0.0)) => Ok(Operand::Text(Vec::new())),
        (string, _) => Ok(string),
    }
}

/// A number with no more precision than BASIC's, so that it can equal a variable.
fn rounded(exact: f64) -> Result<Operand, Fault> {
    match Number::from_f64(exact) {
        Some(number) if exact.is_finite() => Ok(Operand::Number(number.to_f64())),
        _ => Err(Fault::TooBig),
    }
}

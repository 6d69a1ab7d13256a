//! Works out BASIC expressions from a machine's memory, without running it.

use std::fmt;
use std::str::FromStr;

use zeddy_basic::syntax::{Expression, Form, Function, Operator, Subscript};
use zeddy_basic::{Memory, Number, Value, charset, keyword};
use zeddy_machine::Machine;

use crate::{CommandError, basic};

/// A BASIC expression that is true when it is not zero: `X>3 AND A$="Y"`, `PEEK 16528=61`.
///
/// One that cannot be worked out, such as for want of a variable, is false.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    text: String,
    expression: Expression,
}

impl Condition {
    pub(super) fn holds(&self, machine: &Machine) -> bool {
        matches!(value(&self.expression, basic::memory(machine)), Ok(Operand::Number(value)) if value != 0.0)
    }
}

impl FromStr for Condition {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        let expression = parse(text).map_err(CommandError::Failed)?;
        Ok(Self {
            text: text.trim().to_uppercase(),
            expression,
        })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// An expression's value as PRINT shows it. A whole array gives its elements.
pub(crate) fn evaluate(text: &str, machine: &Machine) -> Result<String, String> {
    let memory = basic::memory(machine);
    let name = text.replace(' ', "").to_uppercase();
    let named = memory.variables().filter(|variable| variable.name == name);
    if let Some(variable) = named.min_by_key(|variable| variable.value.dimensions().len()) {
        return Ok(variable.value.to_string());
    }
    Ok(match value(&parse(text)?, memory)? {
        Operand::Number(value) => Number::from_f64(value).ok_or("number too big")?.to_string(),
        Operand::Text(codes) => charset::to_text(&codes),
    })
}

#[derive(Clone, Debug, PartialEq)]
enum Operand {
    Number(f64),
    Text(Vec<u8>),
}

/// Reads an expression, and refuses one that has a part which only the machine can work out.
fn parse(text: &str) -> Result<Expression, String> {
    let expression = Expression::from_text(text, |_| false).map_err(|error| error.message)?;
    let unknown = expression.walk().find_map(|part| match &part.form {
        Form::Keyword(code) if *code != keyword::PI => keyword::spelling(*code).map(str::to_owned),
        Form::Function(
            function @ (Function::Val | Function::Usr | Function::Str | Function::Chr),
            _,
        ) => Some(function.to_string()),
        Form::Symbol(name) => Some(name.clone()),
        _ => None,
    });
    match unknown {
        Some(part) => Err(format!("cannot work out {part} here")),
        None => Ok(expression),
    }
}

fn value(expression: &Expression, memory: Memory) -> Result<Operand, String> {
    match &expression.form {
        Form::String(codes) => Ok(Operand::Text(codes.clone())),
        Form::Variable { name, subscripts } => variable(name, subscripts, memory),
        Form::Function(function, operand) => prefix(*function, value(operand, memory)?, memory),
        Form::Operation(operator, pair) => infix(
            *operator,
            value(&pair[0], memory)?,
            value(&pair[1], memory)?,
        ),
        _ => rounded(expression.constant().ok_or(NO_SLICES)?),
    }
}

const NO_SLICES: &str = "cannot work out a slice here";

fn variable(name: &str, subscripts: &[Subscript], memory: Memory) -> Result<Operand, String> {
    let index = |subscript: &Subscript| match subscript {
        Subscript::Index(index) => match value(index, memory)? {
            Operand::Number(value) => Ok(value.round() as u16),
            Operand::Text(_) => Err("a subscript must be a number".to_owned()),
        },
        Subscript::Range(..) => Err(NO_SLICES.to_owned()),
    };
    let subscripts: Vec<u16> = subscripts.iter().map(index).collect::<Result<_, _>>()?;
    let is_meant = |value: &Value| {
        name.ends_with('$') || value.dimensions().is_empty() == subscripts.is_empty()
    };
    let variable = memory
        .variables()
        .find(|variable| variable.name == name && is_meant(&variable.value))
        .ok_or_else(|| format!("there is no variable {name}"))?;
    match variable.value.element(&subscripts) {
        Some(Value::Number(number)) => Ok(Operand::Number(number.to_f64())),
        Some(Value::String(codes)) => Ok(Operand::Text(codes.to_vec())),
        _ => Err(format!("subscript out of range for {name}")),
    }
}

fn prefix(function: Function, operand: Operand, memory: Memory) -> Result<Operand, String> {
    rounded(match (function, operand) {
        (Function::Peek, Operand::Number(x)) => memory.byte(x.round() as u16).into(),
        (Function::Len, Operand::Text(codes)) => codes.len() as f64,
        (Function::Code, Operand::Text(codes)) => codes.first().copied().unwrap_or(0).into(),
        (_, Operand::Number(x)) if let Some(result) = function.apply(x) => result,
        _ => return Err(format!("cannot work out {function} here")),
    })
}

fn infix(operator: Operator, left: Operand, right: Operand) -> Result<Operand, String> {
    match (left, right) {
        (Operand::Number(x), Operand::Number(y)) => rounded(operator.apply(x, y)),
        (Operand::Text(a), Operand::Text(b)) => Ok(match operator.compare(a.cmp(&b)) {
            Some(is_true) => Operand::Number(is_true.into()),
            None => Operand::Text([a, b].concat()),
        }),
        // Only AND mixes a string and a number.
        (_, Operand::Number(0.0)) => Ok(Operand::Text(Vec::new())),
        (string, _) => Ok(string),
    }
}

/// A number with no more precision than BASIC's, so that it can equal a variable.
fn rounded(exact: f64) -> Result<Operand, String> {
    let number = Number::from_f64(exact)
        .filter(|_| exact.is_finite())
        .ok_or("number too big")?;
    Ok(Operand::Number(number.to_f64()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<Operand, String> {
        super::value(&parse(text)?, Memory::new(&[7, 9]))
    }

    #[test]
    fn operators_bind_as_in_basic() {
        for (text, expected) in [
            ("1+2*3", 7.0),
            ("-2**2", -4.0),
            ("10-4-3", 3.0),
            ("not 1=2", 1.0),
            ("PEEK 0+1", 8.0),
            ("PEEK (0+1)", 9.0),
            ("5 AND 2>1 OR 0", 5.0),
            ("\"AB\"<\"B\" AND LEN (\"A\"+\"BC\")=3", 1.0),
            ("INT -1.5E0", -2.0),
        ] {
            assert_eq!(value(text), Ok(Operand::Number(expected)), "{text}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (text, expected) in [
            ("1+", "the expression ends too soon"),
            ("(1", "the expression ends too soon"),
            ("RND>.5", "cannot work out RND here"),
            ("\"A", "a string has no closing quote"),
            ("1/0", "number too big"),
            ("X", "there is no variable X"),
            ("1+\"A\"", "+ needs a number here, not a string"),
        ] {
            assert_eq!(value(text), Err(expected.to_owned()), "{text}");
        }
    }
}

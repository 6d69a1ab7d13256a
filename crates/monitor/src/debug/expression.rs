//! Works out BASIC expressions from a machine's memory, without running it.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use zeddy_basic::charset::{self, QUOTE};
use zeddy_basic::{Memory, Number, Value};
use zeddy_machine::Machine;

use crate::world::spelling;
use crate::{CommandError, basic};

/// Keeps the depth of brackets within what the stack can take.
const LONGEST_TEXT: usize = 200;

/// Operators that stand between two operands, with BASIC's priorities.
#[rustfmt::skip]
const INFIXES: [(&str, u8); 13] = [
    ("OR", 2), ("AND", 3), ("=", 5), ("<", 5), (">", 5), ("<=", 5), (">=", 5), ("<>", 5),
    ("+", 6), ("-", 6), ("*", 8), ("/", 8), ("**", 10),
];
/// Operators that stand before one.
#[rustfmt::skip]
const PREFIXES: [(&str, u8); 8] = [
    ("NOT", 4), ("-", 9), ("PEEK", 11), ("INT", 11), ("ABS", 11), ("SGN", 11), ("LEN", 11), ("CODE", 11),
];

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
        matches!(self.expression.value(basic::memory(machine)), Ok(Operand::Number(value)) if value != 0.0)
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
    Ok(match parse(text)?.value(memory)? {
        Operand::Number(value) => Number::from_f64(value).ok_or("number too big")?.to_string(),
        Operand::Text(codes) => charset::to_text(&codes),
    })
}

#[derive(Clone, Debug, PartialEq)]
enum Operand {
    Number(f64),
    Text(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq)]
enum Expression {
    Literal(Operand),
    Variable {
        name: String,
        subscripts: Vec<Expression>,
    },
    Prefix(&'static str, Box<Expression>),
    Infix(&'static str, Box<[Expression; 2]>),
}

impl Expression {
    fn value(&self, memory: Memory) -> Result<Operand, String> {
        match self {
            Self::Literal(operand) => Ok(operand.clone()),
            Self::Variable { name, subscripts } => variable(name, subscripts, memory),
            Self::Prefix(operator, operand) => prefix(operator, operand.value(memory)?, memory),
            Self::Infix(operator, pair) => {
                infix(operator, pair[0].value(memory)?, pair[1].value(memory)?)
            }
        }
    }
}

fn variable(name: &str, subscripts: &[Expression], memory: Memory) -> Result<Operand, String> {
    let index = |subscript: &Expression| match subscript.value(memory)? {
        Operand::Number(value) => Ok(value.round() as u16),
        Operand::Text(_) => Err("a subscript must be a number".to_owned()),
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

fn prefix(operator: &str, operand: Operand, memory: Memory) -> Result<Operand, String> {
    Ok(Operand::Number(match (operator, operand) {
        ("NOT", Operand::Number(x)) => f64::from(x == 0.0),
        ("-", Operand::Number(x)) => -x,
        ("PEEK", Operand::Number(x)) => memory.byte(x.round() as u16).into(),
        ("INT", Operand::Number(x)) => x.floor(),
        ("ABS", Operand::Number(x)) => x.abs(),
        ("SGN", Operand::Number(x)) => f64::from(x > 0.0) - f64::from(x < 0.0),
        ("LEN", Operand::Text(codes)) => codes.len() as f64,
        ("CODE", Operand::Text(codes)) => codes.first().copied().unwrap_or(0).into(),
        _ => return Err(mismatch(operator)),
    }))
}

fn infix(operator: &str, left: Operand, right: Operand) -> Result<Operand, String> {
    let (x, y) = match (left, right) {
        (Operand::Number(x), Operand::Number(y)) => (x, y),
        (Operand::Text(a), Operand::Text(b)) if operator == "+" => {
            return Ok(Operand::Text([a, b].concat()));
        }
        (Operand::Text(a), Operand::Text(b)) => return compare(operator, a.cmp(&b)),
        _ => return Err(mismatch(operator)),
    };
    let exact = match operator {
        "OR" if y != 0.0 => 1.0,
        "AND" if y == 0.0 => 0.0,
        "OR" | "AND" => x,
        "+" => x + y,
        "-" => x - y,
        "*" => x * y,
        "/" => x / y,
        "**" => x.powf(y),
        _ => return compare(operator, x.partial_cmp(&y).unwrap_or(Ordering::Equal)),
    };
    rounded(exact)
}

/// A number with no more precision than BASIC's, so that it can equal a variable.
fn rounded(exact: f64) -> Result<Operand, String> {
    let number = Number::from_f64(exact)
        .filter(|_| exact.is_finite())
        .ok_or("number too big")?;
    Ok(Operand::Number(number.to_f64()))
}

fn compare(operator: &str, ordering: Ordering) -> Result<Operand, String> {
    Ok(Operand::Number(f64::from(match operator {
        "=" => ordering.is_eq(),
        "<>" => ordering.is_ne(),
        "<" => ordering.is_lt(),
        "<=" => ordering.is_le(),
        ">" => ordering.is_gt(),
        ">=" => ordering.is_ge(),
        _ => return Err(mismatch(operator)),
    })))
}

fn mismatch(operator: &str) -> String {
    format!("{operator} has the wrong kind of operand")
}

fn parse(text: &str) -> Result<Expression, String> {
    if text.len() > LONGEST_TEXT {
        return Err(format!(
            "an expression may have {LONGEST_TEXT} characters at most"
        ));
    }
    let codes = spelling::expression(text).map_err(|error| error.message)?;
    let mut parser = Parser { rest: &codes };
    let expression = parser.expression(0)?;
    match parser.next() {
        None => Ok(expression),
        Some(_) => Err(parser.surprise()),
    }
}

struct Parser<'a> {
    rest: &'a [u8],
}

impl Parser<'_> {
    /// The next character or keyword, past any spaces.
    fn next(&mut self) -> Option<String> {
        while let [charset::SPACE, rest @ ..] = self.rest {
            self.rest = rest;
        }
        Some(charset::to_text(self.rest.get(..1)?).trim().to_owned())
    }

    fn take_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<String> {
        let token = self.next().filter(|token| is_wanted(token))?;
        self.rest = &self.rest[1..];
        Some(token)
    }

    fn take(&mut self, wanted: &str) -> bool {
        self.take_if(|token| token == wanted).is_some()
    }

    fn take_run(&mut self, belongs: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.take_if(|token| token.parse().is_ok_and(&belongs))).collect()
    }

    fn take_operator(
        &mut self,
        table: &[(&'static str, u8)],
        floor: u8,
    ) -> Option<(&'static str, u8)> {
        table
            .iter()
            .copied()
            .find(|&(operator, priority)| priority > floor && self.take(operator))
    }

    fn surprise(&mut self) -> String {
        match self.next() {
            Some(token) => format!("cannot work out {token} here"),
            None => "the expression ends too soon".to_owned(),
        }
    }

    fn expression(&mut self, floor: u8) -> Result<Expression, String> {
        let mut left = self.operand()?;
        while let Some((operator, priority)) = self.take_operator(&INFIXES, floor) {
            left = Expression::Infix(operator, Box::new([left, self.expression(priority)?]));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression, String> {
        if let Some((operator, priority)) = self.take_operator(&PREFIXES, 0) {
            return Ok(Expression::Prefix(
                operator,
                Box::new(self.expression(priority)?),
            ));
        }
        match self.next().and_then(|token| token.parse().ok()) {
            Some('(') => {
                self.take("(");
                let inner = self.expression(0)?;
                self.close(inner)
            }
            Some('"') => self.string(),
            Some('0'..='9' | '.') => self.number(),
            Some('A'..='Z') => self.variable(),
            _ => Err(self.surprise()),
        }
    }

    fn close<T>(&mut self, inner: T) -> Result<T, String> {
        if self.take(")") {
            Ok(inner)
        } else {
            Err(self.surprise())
        }
    }

    fn string(&mut self) -> Result<Expression, String> {
        let mut parts = self.rest.splitn(3, |&code| code == QUOTE).skip(1);
        let (text, rest) = parts
            .next()
            .zip(parts.next())
            .ok_or("a string has no closing quote")?;
        self.rest = rest;
        Ok(Expression::Literal(Operand::Text(text.to_vec())))
    }

    fn number(&mut self) -> Result<Expression, String> {
        let mut text = self.take_run(|c| c.is_ascii_digit() || c == '.');
        if self.take("E") {
            let sign = self
                .take_if(|token| ["+", "-"].contains(&token))
                .unwrap_or_default();
            text = format!("{text}E{sign}{}", self.take_run(|c| c.is_ascii_digit()));
        }
        let exact = text
            .parse()
            .map_err(|_| format!("{text} is not a number"))?;
        rounded(exact).map(Expression::Literal)
    }

    fn variable(&mut self) -> Result<Expression, String> {
        let name = self.take_run(|c| c.is_ascii_alphanumeric() || c == '$');
        let mut subscripts = Vec::new();
        if self.take("(") {
            while subscripts.is_empty() || self.take(",") {
                subscripts.push(self.expression(0)?);
            }
            self.close(())?;
        }
        Ok(Expression::Variable { name, subscripts })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<Operand, String> {
        parse(text)?.value(Memory::new(&[7, 9]))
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
            ("1+\"A\"", "+ has the wrong kind of operand"),
        ] {
            assert_eq!(value(text), Err(expected.to_owned()), "{text}");
        }
    }
}

//! Expressions as users type them: BASIC's, with the Z80's registers and the program's symbols.

use std::fmt;
use std::str::FromStr;

use zeddy_basic::keyword;
use zeddy_basic::syntax::{Expression, Form, Function};
use zeddy_machine::{Cpu, Machine};

use super::registers::register;
use super::terms::values_in;
use super::values::{Fault, Operand, Scope};
use crate::words::{excerpt, suggestion};
use crate::{CommandError, DebugView, Symbols};

/// An expression that is true when it is not zero: `X>3 AND A$="Y"`, `PEEK @HL=61`.
///
/// One that cannot be worked out, such as for want of a variable, is false.
/// [`DebugView::parse_condition`] reads one that uses symbols.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    text: String,
    expression: Expression,
}

impl Condition {
    fn new(text: &str, symbols: &Symbols) -> Result<Self, CommandError> {
        Ok(Self {
            expression: parse(text, symbols)?,
            text: text.trim().to_uppercase(),
        })
    }

    pub(super) fn holds(&self, scope: Scope) -> bool {
        matches!(scope.value(&self.expression), Ok(Operand::Number(value)) if value != 0.0)
    }
}

impl FromStr for Condition {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        Self::new(text, &Symbols::default())
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl DebugView<'_> {
    /// A condition, which may use the symbols. They are looked up each time that it is tested.
    pub fn parse_condition(self, text: &str) -> Result<Condition, CommandError> {
        Condition::new(text, self.symbols())
    }

    /// Whether a condition is true now.
    pub fn holds(self, condition: &Condition) -> bool {
        condition.holds(Scope::new(self.timeline.machine(), Some(self.symbols())))
    }

    /// The value of an expression, as `print` gives it.
    pub fn evaluate(self, text: &str) -> Result<String, CommandError> {
        evaluate(text, self.timeline.machine(), self.symbols())
    }

    /// Whether an expression is true, and why, such as `A is 3`. If it has no such answer, that is `None`.
    pub fn explain(self, text: &str) -> Result<(Option<bool>, String), CommandError> {
        let scope = Scope::new(self.timeline.machine(), Some(self.symbols()));
        let expression = parse(text, self.symbols())?;
        Ok(match scope.value(&expression) {
            Ok(Operand::Number(value)) => {
                let plainly = || format!("it is {}", value != 0.0);
                (
                    Some(value != 0.0),
                    values_in(&expression, scope).unwrap_or_else(plainly),
                )
            }
            Ok(text) => (
                None,
                format!("it is the string \"{text}\", not a condition"),
            ),
            Err(fault) => (None, fault.to_string()),
        })
    }
}

/// An expression's value as PRINT shows it. A whole array gives its elements.
pub(super) fn evaluate(
    text: &str,
    machine: &Machine,
    symbols: &Symbols,
) -> Result<String, CommandError> {
    let scope = Scope::new(machine, Some(symbols));
    let name = text.replace(' ', "").to_uppercase();
    let named = scope.memory.variables().filter(|it| it.name == name);
    if let Some(variable) = named.min_by_key(|variable| variable.value.dimensions().len()) {
        return Ok(variable.value.to_string());
    }
    let value = scope.value(&parse(text, symbols)?);
    Ok(value.map_err(CommandError::failed)?.to_string())
}

/// Reads an expression, and refuses one with a part that could never be worked out.
pub(super) fn parse(text: &str, symbols: &Symbols) -> Result<Expression, CommandError> {
    // A single letter may be an array's name. If it is no variable, it is tried as a symbol later.
    let is_symbol =
        |word: &str| word.contains('_') || word.len() > 1 && symbols.address_of(word).is_some();
    // A label may be called `len` or `code`, so the first reading that makes sense is taken.
    let is_no_keyword = |word: &str| keyword::code(word).is_none();
    let readings: [&dyn Fn(&str) -> bool; 4] = [
        &is_no_keyword,
        &|word| is_no_keyword(word) || word.contains(char::is_lowercase),
        &|_| true,
        &|_| false,
    ];
    let read = |may_be_symbol: &dyn Fn(&str) -> bool| {
        Expression::from_text(text, |word| is_symbol(word) && may_be_symbol(word))
    };
    let expression = match read(readings[0]) {
        Ok(expression) => expression,
        Err(_) if let Some(other) = readings[1..].iter().find_map(|it| read(it).ok()) => other,
        Err(error) => return Err(CommandError::Failed(error.message)),
    };
    let unknowable = |what: &str| Fault::Unknowable(what.to_owned()).to_string();
    let objection = expression.walk().find_map(|part| match &part.form {
        Form::Keyword(code) if *code != keyword::PI => keyword::spelling(*code).map(unknowable),
        Form::Function(Function::Usr, _) => Some(unknowable("USR")),
        Form::Symbol(name) if name.starts_with('@') => register(&Cpu::default(), name)
            .is_none()
            .then(|| format!("there is no register {}", excerpt(name))),
        Form::Symbol(name) if symbols.address_of(name).is_none() => {
            let advice = suggestion(name, symbols.names()).unwrap_or_default();
            Some(format!("{}{advice}", Fault::NoSymbol(excerpt(name))))
        }
        _ => None,
    });
    objection.map_or(Ok(expression), |it| Err(CommandError::Failed(it)))
}

#[cfg(test)]
mod tests {
    use zeddy_machine::Config;

    use super::*;
    use crate::Firmware;

    fn value(text: &str) -> Result<String, String> {
        let mut machine = Machine::new(Config::default(), Firmware::builtin().rom().clone());
        machine.poke(30000, 7);
        machine.poke(30001, 9);
        machine.cpu_mut().set_hl(30001);
        evaluate(text, &machine, &Symbols::default()).map_err(|error| error.to_string())
    }

    #[test]
    fn operators_bind_as_in_basic() {
        for (text, expected) in [
            ("1+2*3", "7"),
            ("-2**2", "-4"),
            ("10-4-3", "3"),
            ("not 1=2", "1"),
            ("PEEK 30000+1", "8"),
            ("PEEK (30000+1)", "9"),
            ("5 AND 2>1 OR 0", "5"),
            ("\"AB\"<\"B\" AND LEN (\"A\"+\"BC\")=3", "1"),
            ("INT -1.5E0", "-2"),
            (
                "\"ABCD\"(2 TO 3)+\"AB\"(9 TO 8)+CHR$ 38+STR$ VAL \"6*7\"",
                "BCA42",
            ),
            ("PEEK @hl+@L-$31", "9"),
            ("D_FILE+1", "16397"),
        ] {
            assert_eq!(value(text).as_deref(), Ok(expected), "{text}");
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
            ("SQR -1", "invalid argument for SQR"),
            ("X", "there is no variable X"),
            ("1+\"A\"", "+ needs a number here, not a string"),
            ("\"AB\"(3)", "subscript out of range for the string"),
            ("@HX", "there is no register @HX"),
            (
                "D_FIEL",
                "there is no symbol D_FIEL; did you mean `D_FILE`?",
            ),
        ] {
            assert_eq!(value(text), Err(expected.to_owned()), "{text}");
        }
    }
}

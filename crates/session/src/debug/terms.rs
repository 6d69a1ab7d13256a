//! Puts an expression's parts, and their values, into words.

use zeddy_basic::syntax::{Expression, Form, Function, Operator, Subscript};
use zeddy_basic::{charset, keyword};

use super::values::{Operand, Scope};

const MOST_TERMS: usize = 8;

/// An expression as text, with brackets round every operation that is part of another.
pub(super) fn spell(expression: &Expression) -> String {
    let inner = |part: &Expression| match part.form {
        Form::Operation(..) => format!("({})", spell(part)),
        _ => spell(part),
    };
    match &expression.form {
        Form::Number(number) => number.to_string(),
        Form::String(codes) => format!("\"{}\"", charset::to_text(codes)),
        Form::Keyword(code) => keyword::spelling(*code).unwrap_or_default().to_owned(),
        Form::Symbol(name) => name.clone(),
        Form::Variable { name, subscripts } if subscripts.is_empty() => name.clone(),
        Form::Variable { name, subscripts } => format!("{name}({})", spell_all(subscripts, spell)),
        Form::Slice(string, part) => {
            let part = spell_all(std::slice::from_ref(&**part), spell);
            format!("{}({part})", inner(string))
        }
        Form::Function(Function::Negate, operand) => format!("-{}", inner(operand)),
        Form::Function(function, operand) => format!("{function} {}", inner(operand)),
        Form::Operation(operator, pair) => {
            let gap = match operator {
                Operator::And | Operator::Or => " ",
                _ => "",
            };
            format!("{}{gap}{operator}{gap}{}", inner(&pair[0]), inner(&pair[1]))
        }
    }
}

pub(super) fn spell_all(subscripts: &[Subscript], spell: impl Fn(&Expression) -> String) -> String {
    let bound = |bound: &Option<Expression>| bound.as_ref().map(&spell).unwrap_or_default();
    let one = |subscript: &Subscript| match subscript {
        Subscript::Index(index) => spell(index),
        Subscript::Range(first, last) => {
            let range = format!("{} TO {}", bound(first), bound(last));
            range.trim().to_owned()
        }
    };
    subscripts.iter().map(one).collect::<Vec<_>>().join(",")
}

/// What an expression's value depends on: `A+B is 3, A is 1 and B is 2`. A constant has none.
pub(super) fn values_in(expression: &Expression, scope: Scope) -> Option<String> {
    let compared = expression.walk().flat_map(|part| match &part.form {
        Form::Operation(operator, pair) if operator.compare(0.cmp(&0)).is_some() => &pair[..],
        _ => &[],
    });
    let read = expression.walk().filter(|part| {
        matches!(
            part.form,
            Form::Variable { .. } | Form::Symbol(_) | Form::Function(Function::Peek, _)
        )
    });
    let mut terms: Vec<String> = Vec::new();
    for part in compared.chain(read) {
        let (text, value) = match scope.value(part) {
            Ok(value @ Operand::Text(_)) => (spell(part), format!("\"{value}\"")),
            Ok(value) => (spell(part), value.to_string()),
            Err(_) => continue,
        };
        let term = format!("{text} is {value}");
        if text != value && terms.len() < MOST_TERMS && !terms.contains(&term) {
            terms.push(term);
        }
    }
    let last = terms.pop()?;
    if terms.is_empty() {
        return Some(last);
    }
    Some(format!("{} and {last}", terms.join(", ")))
}

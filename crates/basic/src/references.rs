//! What a program's lines lead to, as far as that can be told without running them.

use std::collections::{BTreeSet, HashMap};

use crate::charset::NEWLINE;
use crate::keyword::{self, GOSUB, GOTO, LET, POKE, RUN};
use crate::syntax::{Expression, Form, Function, Statement};
use crate::{Line, Memory, Value, sysvar, zx80};

/// A GOTO, a GOSUB or a RUN with a number, which always ends its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    /// Its keyword as LIST spells it.
    pub word: &'static str,
    /// The number that it goes to, unless that is worked out as the program runs.
    pub to: Option<u16>,
}

/// The addresses that USR is given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UsrCalls {
    /// Those that can be read from the lines.
    pub known: BTreeSet<u16>,
    /// Whether a run may show others.
    pub may_be_more: bool,
}

/// A program's statements, with the variables that only ever have one value.
pub struct References<'a> {
    memory: Memory<'a>,
    statements: Vec<Statement>,
    constants: HashMap<String, f64>,
    has_unread_usr: bool,
}

impl<'a> References<'a> {
    /// Reads every line, and the one that a program may start at outside them.
    pub fn of(memory: Memory<'a>) -> Self {
        let (mut statements, mut has_unread_usr) = (Vec::new(), false);
        let bodies = memory.lines().map(|line| line.body);
        let bodies = bodies.chain(hidden_first_line(memory));
        for body in bodies.filter(|_| !memory.is_zx80()) {
            match Statement::parse_line(body) {
                Ok(parsed) => statements.extend(parsed),
                Err(_) => has_unread_usr |= body.contains(&(Function::Usr as u8)),
            }
        }
        Self {
            constants: constants(&statements, memory),
            memory,
            statements,
            has_unread_usr,
        }
    }

    /// The jump that ends a line, if one does.
    pub fn jump(&self, line: &Line) -> Option<Jump> {
        if self.memory.is_zx80() {
            return zx80_jump(line);
        }
        let last = Statement::parse_line(line.body).ok()?.pop()?;
        let is_jump = matches!(last.keyword, GOTO | GOSUB | RUN);
        Some(Jump {
            to: self.word(last.operands.first().filter(|_| is_jump)?),
            word: keyword::spelling(last.keyword)?,
        })
    }

    /// Where it calls machine code.
    pub fn usr_calls(&self) -> UsrCalls {
        let mut calls = UsrCalls {
            known: zx80_usr_calls(self.memory).collect(),
            may_be_more: self.has_unread_usr,
        };
        for part in self.statements.iter().flat_map(Statement::walk) {
            match &part.form {
                Form::Function(Function::Usr, address) => match self.word(address) {
                    Some(address) => drop(calls.known.insert(address)),
                    None => calls.may_be_more = true,
                },
                // VAL may be given it.
                Form::String(codes) => calls.may_be_more |= codes.contains(&(Function::Usr as u8)),
                _ => {}
            }
        }
        calls
    }

    /// The addresses that it POKEs, and the constants from which it works out others.
    pub fn poked_addresses(&self) -> impl Iterator<Item = u16> {
        let pokes = self.statements.iter().filter(|it| it.keyword == POKE);
        let addresses = pokes.filter_map(|poke| poke.operands.first());
        let parts = addresses.flat_map(|address| match self.word(address) {
            Some(_) => vec![address],
            None => address.walk().collect(),
        });
        parts.filter_map(|part| self.word(part))
    }

    /// The bytes of the arrays that it makes with constant sizes. A second DIM replaces the first.
    pub fn array_bytes(&self) -> usize {
        let arrays = self.statements.iter().filter_map(Statement::array);
        let arrays: HashMap<String, f64> = arrays.collect();
        arrays.values().sum::<f64>() as usize
    }

    /// Whether it has a statement with some keyword.
    pub fn has(&self, keyword: u8) -> bool {
        self.statements.iter().any(|it| it.keyword == keyword)
    }

    fn word(&self, expression: &Expression) -> Option<u16> {
        let value = expression.constant_given(&self.constants)?;
        u16::try_from(value.round() as i64).ok()
    }
}

/// The smallest programs start at a line that is hidden among the system variables or in a REM.
fn hidden_first_line<'a>(memory: Memory<'a>) -> Option<&'a [u8]> {
    let start = memory.word(sysvar::NXTLIN);
    let is_hidden = memory.starts_itself() && memory.lines().all(|line| line.address != start);
    let body = memory.tail(start).get(Line::HEADER_SIZE..)?;
    let first = body.split(|&code| code == NEWLINE).next();
    first.filter(|_| is_hidden)
}

/// The numbers that are saved or set once, and never changed. Programs name their routines so.
fn constants(statements: &[Statement], memory: Memory) -> HashMap<String, f64> {
    let mut settings: HashMap<&str, usize> = HashMap::new();
    for statement in statements {
        if let Some(name) = statement.target.as_ref().and_then(Expression::name) {
            *settings.entry(name).or_default() += 1;
        }
    }
    let (mut constants, mut saved) = (HashMap::new(), HashMap::new());
    for variable in memory.variables() {
        if let Value::Number(number) = variable.value {
            let is_set = settings.contains_key(variable.name.as_str());
            let kept = if is_set { &mut saved } else { &mut constants };
            kept.insert(variable.name, number.to_f64());
        }
    }
    for statement in statements.iter().filter(|it| it.keyword == LET) {
        if let Some(name) = statement.target.as_ref().and_then(Expression::name)
            && settings[name] == 1
            && let Some(value) = statement.operands[0].constant_given(&constants)
            && saved.get(name).is_none_or(|&saved| saved == value)
        {
            constants.insert(name.to_owned(), value);
        }
    }
    constants
}

fn zx80_jump(line: &Line) -> Option<Jump> {
    let is_remark = line.remark().is_some();
    let last = line.body.rsplit(|&it| it == zx80::keyword::THEN).next()?;
    let (&first, operand) = last.strip_suffix(&[NEWLINE])?.split_first()?;
    let word = zx80::keyword::spelling(first).filter(|it| it.starts_with("GO ") && !is_remark)?;
    let to = zx80::charset::to_text(operand).trim().parse().ok();
    Some(Jump { word, to })
}

/// A ZX80 stores its functions and numbers as they are spelled.
fn zx80_usr_calls(memory: Memory) -> impl Iterator<Item = u16> {
    let lines = memory.lines().filter(move |_| memory.is_zx80());
    lines
        .filter(|line| line.remark().is_none())
        .flat_map(|line| {
            let text = line.text();
            let outside_strings = text.split('"').step_by(2);
            let operands = outside_strings.flat_map(|part| part.split("USR(").skip(1));
            let addresses = operands.filter_map(|it| it.split(')').next()?.trim().parse().ok());
            addresses.collect::<Vec<u16>>()
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing::{Options, parse};

    fn image(text: &str) -> Vec<u8> {
        parse(text, &Options::default()).unwrap().image
    }

    #[test]
    fn usr_is_followed_through_variables_that_never_change() {
        let fixed = image("10 LET A=16514\n20 LET B=A+3\n30 RAND USR B\n40 RAND USR VAL \"16600\"");
        let calls = References::of(Memory::of_image(&fixed)).usr_calls();
        assert_eq!(Vec::from_iter(calls.known), [16517, 16600]);
        assert!(!calls.may_be_more);

        let changing = image("10 LET A=16514\n20 RAND USR A\n30 INPUT A");
        let calls = References::of(Memory::of_image(&changing)).usr_calls();
        assert!(calls.known.is_empty() && calls.may_be_more);
    }

    #[test]
    fn a_jump_is_a_statement_and_never_text() {
        let image = image("10 IF RND THEN GOSUB 35\n20 REM GOTO 10\n30 GOTO 10*RND\n40 RUN");
        let memory = Memory::of_image(&image);
        let references = References::of(memory);
        let jumps = memory.lines().map(|line| references.jump(&line));
        let jumps: Vec<_> = jumps.map(|it| it.map(|it| (it.word, it.to))).collect();
        assert_eq!(
            jumps,
            [Some(("GOSUB", Some(35))), None, Some(("GOTO", None)), None]
        );
    }

    #[test]
    fn a_zx80_has_jumps_and_calls_too() {
        let image = image("#!dialect=b80\n10 IF USR(16427) THEN GO TO 10\n20 PRINT \"USR(1)\"");
        let memory = Memory::of_zx80_image(&image);
        let references = References::of(memory);
        assert_eq!(Vec::from_iter(references.usr_calls().known), [16427]);
        let jump = references.jump(&memory.lines().next().unwrap());
        assert_eq!(jump.map(|it| (it.word, it.to)), Some(("GO TO", Some(10))));
    }
}

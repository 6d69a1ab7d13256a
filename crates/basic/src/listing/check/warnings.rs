//! What the editor accepts, but what is likely to stop the program.

use std::collections::{HashMap, HashSet};

use crate::keyword::{self, DIM, FOR, GOSUB, GOTO, INPUT, LET, NEXT, RUN};
use crate::listing::reader::Reading;
use crate::listing::source_line::SourceLine;
use crate::listing::{Remark, layout};
use crate::syntax::{Expression, Form, Function, Statement};
use crate::{Memory, Value, image, sysvar};

const START_OF_RAM: u16 = 0x4000;

pub(super) fn about_lines(reading: &Reading) -> Vec<Remark> {
    let program: Vec<Vec<Statement>> = reading.lines.iter().map(SourceLine::statements).collect();
    let mut set = Assignments::in_program(reading, &program);
    let last = reading.lines.iter().map(|it| it.number).max().unwrap_or(0);
    let is_all_known = reading.directives.bytes.is_empty();
    let mut warnings = Vec::new();
    for (line, statements) in reading.lines.iter().zip(&program) {
        for statement in statements {
            let mut found = Vec::new();
            if is_all_known {
                found.extend(jump_past(statement, last));
            }
            found.extend(set.next_without_for(statement));
            found.extend(set.newly_unset(statement));
            warnings.extend(found.into_iter().map(|(at, why)| line.remark(at, why)));
        }
    }
    warnings
}

fn jump_past(statement: &Statement, last: u16) -> Option<(usize, String)> {
    let (GOTO | GOSUB | RUN, [target]) = (statement.keyword, &statement.operands[..]) else {
        return None;
    };
    let number = target.constant()?.round();
    (number > last.into()).then(|| {
        let word = keyword::word(statement.keyword);
        let message =
            format!("{word} {number} jumps past the last line, {last}, so the program ends there");
        (target.span.start, message)
    })
}

/// The variables that get a value anywhere.
#[derive(Default)]
struct Assignments {
    /// Each name, and whether it is a numeric array's, which a number may share.
    variables: HashSet<(String, bool)>,
    counters: HashSet<String>,
    /// What a line with a syntax error may have been meant to set.
    excused: HashSet<String>,
}

impl Assignments {
    fn in_program(reading: &Reading, program: &[Vec<Statement>]) -> Self {
        let mut set = Self::default();
        for variable in reading.directives.saved_variables() {
            if matches!(variable.value, Value::Counter { .. }) {
                set.counters.insert(variable.name.clone());
            }
            set.variables.insert(variable.identity());
        }
        for (line, statements) in reading.lines.iter().zip(program) {
            if statements.is_empty() {
                set.excuse(line);
            }
            for statement in statements {
                let Some(key) = created_by(statement).and_then(key) else {
                    continue;
                };
                set.counters
                    .extend((statement.keyword == FOR).then(|| key.0.clone()));
                set.variables.insert(key);
            }
        }
        set
    }

    /// Notes each word that comes first, or after LET or FOR, or anywhere after a word that sets a list.
    fn excuse(&mut self, line: &SourceLine) {
        let text = String::from_iter(line.row.statement()).to_ascii_uppercase();
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '$');
        let (mut is_target, mut is_in_list) = (true, false);
        for word in words.filter(|word| !word.is_empty()) {
            if is_target || is_in_list {
                self.excused.insert(word.to_owned());
            }
            is_target = ["LET", "FOR", "THEN", "ELSE"].contains(&word);
            is_in_list |= ["INPUT", "DIM", "READ"].contains(&word);
        }
    }

    fn next_without_for(&self, statement: &Statement) -> Option<(usize, String)> {
        let name = statement.target.as_ref()?.name()?;
        let is_lone = statement.keyword == NEXT
            && !self.counters.contains(name)
            && !self.excused.contains(name);
        let message = || format!("NEXT {name} without FOR: no line has FOR {name}");
        is_lone.then(|| (statement.at, message()))
    }

    /// The variables that a statement reads and nothing sets. Each is given once.
    fn newly_unset(&mut self, statement: &Statement) -> Vec<(usize, String)> {
        let is_read = |part: &&Expression| {
            let is_target = matches!(&statement.target, Some(it) if std::ptr::eq(it, *part));
            !is_target || statement.keyword != NEXT && created_by(statement).is_none()
        };
        let mut unset = Vec::new();
        for part in statement.walk().filter(is_read) {
            let in_val = match &part.form {
                Form::Function(Function::Val, operand)
                    if let Form::String(codes) = &operand.form =>
                {
                    Expression::parse(codes).ok()
                }
                _ => None,
            };
            let read = in_val.iter().flat_map(Expression::walk).chain([part]);
            for (name, is_array) in read.filter_map(key) {
                if !self.excused.contains(&name) && self.variables.insert((name.clone(), is_array))
                {
                    let message = if is_array {
                        format!("the array {name} is used but never set up with DIM")
                    } else {
                        format!("the variable {name} is read but never set")
                    };
                    unset.push((part.span.start, message));
                }
            }
        }
        unset
    }
}

/// The variable that a statement makes. One with subscripts must be there already, but for DIM.
fn created_by(statement: &Statement) -> Option<&Expression> {
    let target = statement.target.as_ref()?;
    let creates = statement.keyword == DIM
        || matches!(statement.keyword, LET | INPUT | FOR) && target.name().is_some();
    creates.then_some(target)
}

fn key(expression: &Expression) -> Option<(String, bool)> {
    let (name, subscripts) = expression.variable()?;
    let is_array = !subscripts.is_empty() && !expression.is_string();
    Some((name.to_owned(), is_array))
}

pub(super) fn about_size(reading: &Reading, built: &[u8], ram: usize) -> Option<Remark> {
    let image = layout::fit_to_ram(built, ram).unwrap_or_else(|| built.to_vec());
    let loaded = usize::from(sysvar::VERSN - START_OF_RAM) + image.len() + image::STACK_ROOM;
    let kilobytes = ram / 1024;
    if loaded > ram {
        let memory = Memory::of_image(&image);
        let spare = memory.program_area().len().saturating_sub(loaded - ram);
        let mut size = 0;
        let first_over = reading.lines.iter().find(|line| {
            size += line.stored().len();
            size > spare
        });
        let message = format!(
            "the program is too big for {kilobytes}K of RAM: it needs {loaded} bytes to load"
        );
        return Some(first_over.or(reading.lines.last())?.row.remark(0, message));
    }
    // A second DIM of a name replaces the first.
    let mut arrays = HashMap::new();
    reading.lines.iter().find_map(|line| {
        let (name, size) = line.statements().first()?.array()?;
        arrays.insert(name, size);
        let needed = loaded as f64 + arrays.values().sum::<f64>();
        let message = format!("the program is too big for {kilobytes}K of RAM: with this array it needs {needed} bytes");
        (needed > ram as f64).then(|| line.remark(0, message))
    })
}

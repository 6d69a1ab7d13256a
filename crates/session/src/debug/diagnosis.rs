//! Finds what in a line has caused a report, by working its expressions out again.

use std::fmt;

use zeddy_basic::syntax::{Expression, Form, Statement, Subscript};
use zeddy_basic::{Report, Value, charset, keyword, sysvar, typed_line};
use zeddy_machine::Machine;

use super::terms::{spell, spell_all, values_in};
use super::values::{Fault, Operand, Scope};
use crate::{Activity, DebugView, SourceLine, basic};

const FINISHED: u8 = 0;
const NEXT_WITHOUT_FOR: u8 = 1;
const NO_VARIABLE: u8 = 2;
const BAD_SUBSCRIPT: u8 = 3;
const TOO_BIG: u8 = 6;
const STOPPED: u8 = 9;
const BAD_ARGUMENT: u8 = 0xA;
const BAD_INTEGER: u8 = 0xB;
const NONSENSE: u8 = 0xC;
const BREAK: u8 = 0xD;

/// Whether a report's code is for something other than the program's end, STOP or BREAK.
pub(super) fn is_error(code: u8) -> bool {
    ![FINISHED, STOPPED, BREAK].contains(&code)
}

/// A report in the user's terms. It prints as `2/20: variable not found: Q (game.bas, line 4)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis<'a> {
    /// The report itself.
    pub report: Report,
    /// The variable, subscript or other part of the line that is at fault, if that can be told.
    pub culprit: Option<String>,
    /// The line of the listing that the program was opened from.
    pub source: Option<SourceLine<'a>>,
}

impl<'a> Diagnosis<'a> {
    pub(crate) fn new(report: Report, machine: &Machine, source: Option<SourceLine<'a>>) -> Self {
        Self {
            report,
            culprit: culprit(report, Scope::new(machine, None)),
            source,
        }
    }

    /// Whether the report is for something other than the program's end, STOP or BREAK.
    pub fn is_error(&self) -> bool {
        is_error(self.report.code)
    }
}

impl fmt::Display for Diagnosis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.fmt(f)?;
        self.culprit.iter().try_for_each(|it| write!(f, ": {it}"))?;
        self.source.iter().try_for_each(|it| write!(f, " ({it})"))
    }
}

impl DebugView<'_> {
    /// Why the editor has put an S in the line that is being typed, if it has. A ZX80's is not explained.
    pub fn refusal(self) -> Option<String> {
        let (now, memory) = (&self.timeline.now, self.timeline.now.memory());
        // The firmware takes the mark away by clearing the high byte of its address.
        let edit_line = memory.word(sysvar::E_LINE)..memory.word(sysvar::STKBOT);
        let is_marked = edit_line.contains(&memory.word(sysvar::X_PTR));
        if now.activity() != Activity::Waiting || memory.is_zx80() || !is_marked {
            return None;
        }
        if now.is_in_input() {
            return Some("INPUT wants another kind of answer".into());
        }
        let typed = now.typed_so_far();
        let statement = basic::without_line_number(&typed);
        let why = Statement::parse_line(statement).err()?.message;
        let as_it_reads = typed_line(&charset::to_text(statement));
        Some(
            match as_it_reads.map(|codes| Statement::parse_line(&codes)) {
                Ok(Ok(_)) => {
                    "a keyword has been spelled out, but must be typed with its own key".into()
                }
                _ => why,
            },
        )
    }
}

fn culprit(report: Report, scope: Scope) -> Option<String> {
    if scope.memory.is_zx80() {
        return None;
    }
    // Line 0 stands for a typed command, whose text is no longer in memory.
    let mut lines = scope.memory.lines();
    let line = lines.find(|line| line.number == report.line && line.number > 0)?;
    let statements = match Statement::parse_line(line.body) {
        Ok(statements) => statements,
        Err(error) => return (report.code == NONSENSE).then_some(error.message),
    };
    let parts: Vec<&Expression> = statements.iter().flat_map(parts_read).collect();
    // A fault is blamed on the part in which it arises, and not on those around that.
    let first_fault = |is_wanted: &dyn Fn(&Fault) -> bool| {
        parts.iter().find_map(|&part| {
            let fault = scope.value(part).err().filter(is_wanted)?;
            let is_inherited = part.walk().skip(1).any(|it| scope.value(it).is_err());
            (!is_inherited).then(|| describe(part, fault, scope))
        })
    };
    let last = statements.last()?;
    match report.code {
        NEXT_WITHOUT_FOR => {
            let name = last.target.as_ref()?.name()?;
            let value = scope.variable(name, false).ok()?.value;
            (!matches!(value, Value::Counter { .. })).then(|| format!("no FOR has set {name}"))
        }
        NO_VARIABLE => missing_variable(&parts, scope)
            .or_else(|| first_fault(&|fault| matches!(fault, Fault::NoVariable(_)))),
        BAD_SUBSCRIPT => first_fault(&|fault| matches!(fault, Fault::Subscript { .. }))
            .or_else(|| unknowable_subscripts(&parts, scope))
            .or_else(|| dimensions(last, scope)),
        TOO_BIG => first_fault(&|fault| *fault == Fault::TooBig),
        BAD_ARGUMENT => first_fault(&|fault| matches!(fault, Fault::Argument(_) | Fault::TooBig)),
        BAD_INTEGER => {
            first_fault(&|fault| matches!(fault, Fault::Subscript { .. } | Fault::Argument(_)))
        }
        NONSENSE => first_fault(&|fault| matches!(fault, Fault::ValText(_))),
        _ => None,
    }
}

/// The parts of a statement that must have a value. The variable that it creates need not.
fn parts_read(statement: &Statement) -> impl Iterator<Item = &Expression> {
    let creates = statement.target.as_ref().is_some_and(|target| {
        statement.keyword == keyword::DIM
            || statement.keyword != keyword::NEXT && target.name().is_some()
    });
    statement.walk().skip(creates.into())
}

/// The first variable that does not exist. No subscript is worked out, so one with RND does not matter.
fn missing_variable(parts: &[&Expression], scope: Scope) -> Option<String> {
    parts.iter().find_map(|part| match &part.form {
        Form::Variable { name, subscripts } => {
            scope.variable(name, !subscripts.is_empty()).err()?;
            Some(if subscripts.is_empty() || name.ends_with('$') {
                name.clone()
            } else {
                format!("the array {name}, which needs a DIM")
            })
        }
        _ => None,
    })
}

fn describe(part: &Expression, fault: Fault, scope: Scope) -> String {
    let values = values_in(part, scope).map_or(String::new(), |it| format!(", where {it}"));
    match (fault, &part.form) {
        (Fault::NoVariable(name), _) => name,
        (Fault::Subscript { name, sizes }, Form::Variable { subscripts, .. }) => {
            let given = with_values(subscripts, scope);
            let sizes: Vec<String> = sizes.iter().map(u16::to_string).collect();
            let limit = match scope.variable(&name, true).map(|it| it.value) {
                Ok(Value::String(codes)) => format!("LEN {name} is {}", codes.len()),
                _ => format!("it has DIM {name}({})", sizes.join(",")),
            };
            match format!("{name}({given})") {
                same if same == spell(part) => format!("{same}, but {limit}"),
                worked_out => format!("{} is {worked_out}, but {limit}", spell(part)),
            }
        }
        (Fault::ValText(cause), _) => format!("{}{values}: {cause}", spell(part)),
        _ => format!("{}{values}", spell(part)),
    }
}

fn with_values(subscripts: &[Subscript], scope: Scope) -> String {
    spell_all(subscripts, |it| match scope.value(it) {
        Ok(Operand::Number(value)) => Operand::Number(value.round()).to_string(),
        _ => spell(it),
    })
}

/// The elements whose subscripts came from RND, USR or INKEY$, and cannot be had again.
fn unknowable_subscripts(parts: &[&Expression], scope: Scope) -> Option<String> {
    let suspects = parts.iter().filter(|part| {
        matches!(part.form, Form::Variable { .. } | Form::Slice(..))
            && matches!(scope.value(part), Err(Fault::Unknowable(_)))
    });
    let suspects: Vec<String> = suspects.map(|part| spell(part)).collect();
    (!suspects.is_empty()).then(|| suspects.join(" or "))
}

fn dimensions(statement: &Statement, scope: Scope) -> Option<String> {
    match &statement.target.as_ref()?.form {
        Form::Variable { name, subscripts } if statement.keyword == keyword::DIM => {
            Some(format!("DIM {name}({})", with_values(subscripts, scope)))
        }
        _ => None,
    }
}

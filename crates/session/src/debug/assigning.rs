//! Sets a BASIC variable from outside, as LET would.

use std::ops::Range;

use zeddy_basic::charset::SPACE;
use zeddy_basic::syntax::{Form, Statement, Subscript};
use zeddy_basic::{Memory, Number, Value, Variable, keyword, sysvar, typed_text};

use super::expression::parse;
use super::values::{Fault, Operand, Scope};
use super::variables::target;
use crate::{CommandError, DebugControls, SessionState};

/// The pointers that BASIC moves along with what lies above a variable.
const POINTERS: [u16; 6] = [
    sysvar::DEST,
    sysvar::E_LINE,
    sysvar::CH_ADD,
    sysvar::X_PTR,
    sysvar::STKBOT,
    sysvar::STKEND,
];
/// The bytes that must stay free below the Z80's stack.
const SPARE: usize = 64;

/// Some bytes, and those that they are to replace.
struct Edit {
    old: Range<u16>,
    new: Vec<u8>,
}

impl Edit {
    fn over(address: u16, new: Vec<u8>) -> Self {
        let old = address..address.saturating_add(new.len() as u16);
        Self { old, new }
    }
}

/// Why a variable was not set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AssignError {
    /// Variables would have to move, or are moving, while BASIC may be holding their addresses.
    #[error("{0} cannot be set in the middle of this line; step to the next one first")]
    InMidLine(String),
    /// For any other reason.
    #[error(transparent)]
    Other(#[from] CommandError),
}

impl From<Fault> for AssignError {
    fn from(fault: Fault) -> Self {
        CommandError::failed(fault).into()
    }
}

impl DebugControls<'_> {
    /// Sets a variable, an element or a slice to the value of an expression. No breakpoint stops for it.
    pub fn assign(&mut self, variable: &str, expression: &str) -> Result<(), AssignError> {
        let (debugger, state) = (self.0.debugger(), self.0.now());
        if state.memory().is_zx80() {
            return Err(CommandError::failed("a ZX80's variables cannot be set here").into());
        }
        let scope = Scope::new(&state.machine, Some(debugger.symbols()));
        let (name, subscripts) = target(variable, debugger)?;
        let value = scope.value(&parse(expression, debugger.symbols())?)?;
        if !state.is_between_lines() && are_moving(state.memory()) {
            return Err(AssignError::InMidLine(name));
        }
        let edit = edit_for(&name, &subscripts, value, scope)?;
        if edit.new.len() == edit.old.len() {
            self.0.poke(edit.old.start, &edit.new);
        } else {
            debugger
                .require_known_firmware()
                .map_err(CommandError::from)?;
            check_room(&name, &edit, state)?;
            self.splice(edit);
        }
        self.0.debugger.note_setting(&self.0.timeline, &name);
        Ok(())
    }

    fn splice(&mut self, Edit { old, new }: Edit) {
        let memory = self.0.memory();
        let top = memory.word(sysvar::STKEND);
        let growth = (new.len() as u16).wrapping_sub(old.len() as u16);
        let mut pointers = memory.between(sysvar::DEST, sysvar::BERG).to_vec();
        for pointer in POINTERS
            .into_iter()
            .filter(|&it| (old.end..=top).contains(&memory.word(it)))
        {
            let moved = memory.word(pointer).wrapping_add(growth).to_le_bytes();
            pointers[usize::from(pointer - sysvar::DEST)..][..moved.len()].copy_from_slice(&moved);
        }
        let bytes = [&new, memory.between(old.end, top)].concat();
        self.0.poke(old.start, &bytes);
        self.0.poke(sysvar::DEST, &pointers);
    }
}

fn edit_for(
    name: &str,
    subscripts: &[Subscript],
    value: Operand,
    scope: Scope,
) -> Result<Edit, AssignError> {
    let mismatch =
        |has: &str, not: &str| CommandError::Failed(format!("{name} holds a {has}, not a {not}"));
    let existing = scope.variable(name, !subscripts.is_empty());
    let codes_of_name = typed_text(name).map_err(CommandError::failed)?;
    let end_mark = scope.memory.word(sysvar::E_LINE).wrapping_sub(1);
    let appended = |new| Edit {
        old: end_mark..end_mark,
        new,
    };
    let text = match (value, name.ends_with('$')) {
        (Operand::Text(_), false) => return Err(mismatch("number", "string").into()),
        (Operand::Number(_), true) => return Err(mismatch("string", "number").into()),
        (Operand::Text(text), true) => text,
        (Operand::Number(number), false) => {
            let number = Number::from_f64(number).ok_or(Fault::TooBig)?;
            if existing.is_err() && subscripts.is_empty() {
                return Ok(appended(Variable::stored_number(&codes_of_name, number)));
            }
            scope.element(name, subscripts)?;
            let address = existing?.address_of(&scope.indices(name, subscripts)?);
            return Ok(Edit::over(address, number.0.to_vec()));
        }
    };
    let new = Variable::stored_string(codes_of_name[0], &text);
    match existing {
        Err(_) if subscripts.is_empty() => Ok(appended(new)),
        Ok(Variable {
            address,
            size,
            value: Value::String(_),
            ..
        }) if subscripts.is_empty() => {
            let old = address..address.saturating_add(size);
            Ok(Edit { old, new })
        }
        existing => {
            // A slice, or a string of an array, keeps its length.
            let (indices, part) = scope.characters(&existing.clone()?, subscripts)?;
            let padded = text
                .into_iter()
                .chain(std::iter::repeat(SPACE))
                .take(part.len());
            let address = existing?
                .address_of(&indices)
                .wrapping_add(part.start as u16);
            Ok(Edit::over(address, padded.collect()))
        }
    }
}

/// Whether the variables do not lead up to their end mark, as while BASIC makes room among them.
fn are_moving(memory: Memory) -> bool {
    let size: usize = memory.variables().map(|it| usize::from(it.size)).sum();
    size + 1 != memory.variable_area().len()
}

fn check_room(name: &str, edit: &Edit, state: &SessionState) -> Result<(), AssignError> {
    if !state.is_between_lines() || state.is_in_input() && is_being_input(name, state) {
        return Err(AssignError::InMidLine(name.to_owned()));
    }
    let top = usize::from(state.memory().word(sysvar::STKEND));
    let needed = top + edit.new.len().saturating_sub(edit.old.len()) + SPARE;
    if edit.new.len() > edit.old.len() && needed > state.machine.cpu().sp.into() {
        return Err(CommandError::Failed(format!("there is no room in memory for {name}")).into());
    }
    Ok(())
}

fn is_being_input(name: &str, state: &SessionState) -> bool {
    let line = state
        .memory()
        .lines()
        .find(|it| Some(it.number) == state.current_line());
    let statements = line.and_then(|line| Statement::parse_line(line.body).ok());
    let inputs = statements
        .iter()
        .flatten()
        .filter(|it| it.keyword == keyword::INPUT);
    let mut targets = inputs.filter_map(|it| it.target.as_ref());
    targets.any(|it| matches!(&it.form, Form::Variable { name: other, .. } if other == name))
}

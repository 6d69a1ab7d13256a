//! Begins a step: by BASIC line, by line of assembler source or by instruction.

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use zeddy_basic::syntax::{Expression, Form, Function, Statement};
use zeddy_session::{Breakpoint, Rule, Session, Step};

use crate::Adapter;
use crate::client::Request;
use crate::state::Goal;

/// Whether a step request is for one instruction, and not for a line of source.
pub(crate) fn is_by_instruction(request: &Request) -> Result<bool> {
    #[derive(Deserialize)]
    struct Arguments {
        granularity: Option<String>,
    }
    Ok(request.arguments::<Arguments>()?.granularity.as_deref() == Some("instruction"))
}

impl Adapter {
    /// `z80_step` goes into, over or out of a call. In BASIC, the same is done with a GOSUB.
    pub(crate) fn step(
        &mut self,
        z80_step: Step,
        request: &Request,
        session: &mut Session,
    ) -> Result<Value> {
        let by_instruction = is_by_instruction(request)?;
        let is_in_code = self.execution.steps_in_code(session)?;
        let (step, goal) = match z80_step {
            _ if by_instruction => (z80_step, Goal::Instruction),
            _ if is_in_code => (z80_step, Goal::Source(z80_step, session.machine().cpu().pc)),
            Step::Over => (Step::LineOver, Goal::ANY_LINE),
            Step::Out => match session.now().gosub_stack().len().checked_sub(1) {
                Some(deepest) => (Step::LineOver, Goal::Line(deepest)),
                None => {
                    self.resume(session);
                    return Ok(Value::Null);
                }
            },
            _ => (Step::Line, Goal::ANY_LINE),
        };
        session.debugger_mut().step(step)?;
        self.run(goal, session);
        if step == Step::Line {
            let targets = usr_targets(session);
            let add = |address| {
                let breakpoint = Breakpoint::Execute {
                    address,
                    condition: None,
                };
                session
                    .debugger_mut()
                    .add_breakpoint_with(breakpoint, Rule::default())
            };
            self.execution.usr_targets = targets.into_iter().map(add).collect();
        }
        Ok(Value::Null)
    }
}

/// The addresses in RAM that the current BASIC line gives to USR, as far as they can be told beforehand.
fn usr_targets(session: &Session) -> Vec<u16> {
    let mut lines = session.memory().lines();
    let line = lines.find(|line| Some(line.number) == session.now().current_line());
    let statements = line.and_then(|line| Statement::parse_line(line.body).ok());
    let target = |part: &Expression| match &part.form {
        Form::Function(Function::Usr, address) => Some(value_of(address, session)?.round() as u16),
        _ => None,
    };
    let parts = statements.iter().flatten().flat_map(Statement::walk);
    let is_ram = |&address: &u16| session.machine().is_ram(address);
    parts.filter_map(target).filter(is_ram).collect()
}

fn value_of(expression: &Expression, session: &Session) -> Option<f64> {
    match (&expression.form, expression.name()) {
        (_, Some(name)) => session.debugger().evaluate(name).ok()?.parse().ok(),
        (Form::Operation(operator, pair), _) => {
            Some(operator.apply(value_of(&pair[0], session)?, value_of(&pair[1], session)?))
        }
        _ => expression.constant(),
    }
}

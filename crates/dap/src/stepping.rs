//! Begins a step: by BASIC line, by line of assembler source or by instruction.

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use zeddy_basic::syntax::{Expression, Form, Function, Statement};
use zeddy_session::{Breakpoint, Session, Step};

use crate::Adapter;
use crate::client::Request;
use crate::execution::Goal;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stride {
    Over,
    Into,
    Out,
}

/// Whether a step request is for one instruction, and not for a line of source.
pub(crate) fn is_by_instruction(request: &Request) -> Result<bool> {
    #[derive(Deserialize)]
    struct Arguments {
        granularity: Option<String>,
    }
    Ok(request.arguments::<Arguments>()?.granularity.as_deref() == Some("instruction"))
}

impl Adapter {
    pub(crate) fn step(
        &mut self,
        stride: Stride,
        request: &Request,
        session: &mut Session,
    ) -> Result<Value> {
        let by_instruction = is_by_instruction(request)?;
        let is_in_code = self.execution.stop()?.is_in_machine_code(session)
            || !session.now().firmware().is_known();
        let z80_step = match stride {
            Stride::Over => Step::Over,
            Stride::Into => Step::Instruction,
            Stride::Out => Step::Out,
        };
        let from = session.machine().cpu().pc;
        let (step, goal) = match stride {
            _ if by_instruction => (z80_step, Goal::Instruction),
            _ if is_in_code => (
                z80_step,
                Goal::Source {
                    step: z80_step,
                    from,
                },
            ),
            Stride::Into => (
                Step::Line,
                Goal::Line {
                    deepest: usize::MAX,
                },
            ),
            Stride::Over => (
                Step::LineOver,
                Goal::Line {
                    deepest: usize::MAX,
                },
            ),
            Stride::Out => match session.now().gosub_stack().len().checked_sub(1) {
                Some(deepest) => (Step::LineOver, Goal::Line { deepest }),
                None => {
                    self.resume(session);
                    return Ok(Value::Null);
                }
            },
        };
        session.debugger_mut().step(step)?;
        self.run(goal, session);
        if step == Step::Line {
            let targets = usr_targets(session)
                .into_iter()
                .map(|address| Breakpoint::Execute {
                    address,
                    condition: None,
                });
            self.execution.usr_targets = targets
                .map(|it| session.debugger_mut().add_breakpoint(it))
                .collect();
        }
        Ok(Value::Null)
    }
}

/// The addresses in RAM that the current BASIC line gives to USR, as far as they can be told beforehand.
fn usr_targets(session: &Session) -> Vec<u16> {
    let mut lines = session.memory().lines();
    let line = lines.find(|line| Some(line.number) == session.now().current_line());
    let statements = line
        .and_then(|line| Statement::parse_line(line.body).ok())
        .unwrap_or_default();
    let target = |part: &Expression| match &part.form {
        Form::Function(Function::Usr, address) => {
            value_of(address, session).map(|it| it.round() as u16)
        }
        _ => None,
    };
    let targets = statements
        .iter()
        .flat_map(Statement::walk)
        .filter_map(target);
    targets
        .filter(|&address| session.machine().is_ram(address))
        .collect()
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

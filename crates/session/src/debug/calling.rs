//! Runs one routine in the middle of whatever the machine is doing.

use zeddy_basic::sysvar;
use zeddy_machine::Cpu;

use crate::basic::{END_OF_STATEMENT, STACK_ENTRY};
use crate::state::{Input, SessionState, Status};
use crate::{CommandError, DebugControls, Session};

/// Left on the stack under the return address: room for where an error goes, and one byte more.
/// An error may also lead back to the interrupted place, but never with the stack out by one.
const GAP: u16 = STACK_ENTRY + 1;

/// What a call has interrupted.
#[derive(Clone)]
pub(crate) struct Interrupted {
    cpu: Cpu,
    status: Status,
    /// When the routine returned, once the gap has been taken away.
    returned_at: Option<u64>,
}

impl Interrupted {
    pub(crate) fn return_address(&self) -> u16 {
        self.cpu.pc
    }

    pub(crate) fn is_back(&self, state: &SessionState) -> bool {
        let cpu = state.machine.cpu();
        let has_gap = cpu.sp.wrapping_add(GAP) == self.cpu.sp;
        cpu.pc == self.cpu.pc && (has_gap || self.returned_at == Some(state.clock()))
    }
}

impl DebugControls<'_> {
    /// Begins a call, which is over at [`Until::Returned`](crate::Until::Returned). The registers
    /// stay as the routine leaves them until the machine runs on, and are then put back.
    pub fn call(&mut self, address: u16) -> Result<(), CommandError> {
        let was_paused = self.0.is_paused();
        let earlier = self
            .0
            .debugger
            .call
            .take_if(|it| it.is_back(&self.0.timeline.now));
        if earlier.is_none() {
            self.pause_in_program();
        }
        let (state, returned_at) = (self.0.now(), None);
        let mut cpu = state.machine.cpu().clone();
        let call = match earlier {
            Some(earlier) => Interrupted {
                returned_at,
                ..earlier
            },
            None => Interrupted {
                cpu: cpu.clone(),
                status: state.automation.status.clone(),
                returned_at,
            },
        };
        cpu.sp = call.cpu.sp.wrapping_sub(GAP + STACK_ENTRY);
        if !state.machine.is_ram(cpu.sp) {
            return Err(CommandError::failed(
                "the stack is not in RAM, so no routine could return",
            ));
        }
        // Outside SLOW's display, an interrupt would be taken for the end of a row of the picture.
        (cpu.pc, cpu.halted, cpu.iff1) = (address, false, false);
        let error_slot = state.machine.peek_word(sysvar::ERR_SP);
        let is_basics = state.firmware.is_known() && !state.firmware.is_zx80();
        // Between lines, BASIC has yet to fill it.
        if is_basics && error_slot.wrapping_add(STACK_ENTRY) == call.cpu.sp {
            self.0.poke(error_slot, &END_OF_STATEMENT.to_le_bytes());
        }
        self.0.poke(cpu.sp, &call.return_address().to_le_bytes());
        self.0.set_cpu(cpu);
        self.0.debugger.call = Some(call);
        self.0.debugger.has_stale_traps = true;
        if !was_paused {
            self.0.resume();
        }
        Ok(())
    }

    /// Says whether the routine has just returned, and if so leaves the stack as the call found it.
    pub fn finish_call(&mut self) -> bool {
        let has_returned = self.0.has_returned();
        if has_returned && let Some(call) = &mut self.0.debugger.call {
            let mut cpu = self.0.timeline.machine().cpu().clone();
            (cpu.sp, call.returned_at) = (call.cpu.sp, Some(self.0.timeline.clock()));
            self.0.set_cpu(cpu);
        } else {
            self.0.debugger.call = None;
        }
        has_returned
    }
}

impl Session {
    /// Whether the routine of the last call has just returned.
    pub(crate) fn has_returned(&self) -> bool {
        self.debugger
            .call
            .as_ref()
            .is_some_and(|it| it.is_back(self.now()))
    }

    /// Once a call is over, gives what it interrupted its registers back.
    pub(crate) fn end_call(&mut self) {
        if let Some(call) = self
            .debugger
            .call
            .take_if(|it| it.is_back(&self.timeline.now))
        {
            // These belong to the display, which has gone on meanwhile.
            let Cpu { af_alt, ix, i, .. } = *self.machine().cpu();
            let mut cpu = call.cpu;
            (cpu.af_alt, cpu.ix, cpu.i) = (af_alt, ix, i);
            self.timeline
                .input(Input::Resume(Box::new((cpu, call.status))));
        }
    }
}

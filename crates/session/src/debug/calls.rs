//! Finds the calls that have not returned.
//!
//! Any word on the stack that points just past a CALL or RST may be a return address. Replaying
//! history tells those that a call put there from data that only looks so.

use std::collections::BTreeMap;

use zeddy_basic::sysvar;
use zeddy_machine::{Cpu, Executed, Machine, Probe};
use zeddy_z80::Instruction;

use crate::basic::STACK_ENTRY;
use crate::history::History;
use crate::state::SessionState;
use crate::{DebugView, Symbols};

const CALL_LENGTH: u16 = 3;
const RST_LENGTH: u16 = 1;
/// How far to look on a stack that a program has put somewhere of its own.
const OWN_STACK_SIZE: u16 = 256;
/// Each replayed stretch between keyframes takes some hundredths of a second.
const MOST_REPLAYS: usize = 4;

/// One level of the Z80's calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The instruction that is next to run or, in an outer frame, the call that has not returned.
    pub address: u16,
    /// Where the call into this frame went. The outermost has none.
    pub routine: Option<u16>,
}

impl Frame {
    /// Its address, with as much as is known of it: `$4090 next+2 in draw (game.asm, line 12)`.
    pub fn describe(&self, symbols: &Symbols) -> String {
        let mut text = format!("${:04X}", self.address);
        let label = symbols.label_before(self.address);
        text.extend(label.map(|label| format!(" {label}")));
        if let Some(routine) = self.routine {
            match symbols.name_at(routine) {
                Some(name) if label.is_some_and(|label| label.name == name) => {}
                Some(name) => text += &format!(" in {name}"),
                None => text += &format!(" in ${routine:04X}"),
            }
        }
        text.extend(symbols.source_at(self.address).map(|it| format!(" ({it})")));
        text
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    call: u16,
    target: u16,
    return_address: u16,
    /// Whether the call is still to return, once that is known.
    is_open: Option<bool>,
}

impl Candidate {
    fn before(return_address: u16, machine: &Machine) -> Option<Self> {
        [CALL_LENGTH, RST_LENGTH].into_iter().find_map(|length| {
            let call = return_address.wrapping_sub(length);
            let instruction = Instruction::decode(call, |address| machine.peek(address));
            let is_call = instruction.can_be_stepped_over() && instruction.end() == return_address;
            is_call.then_some(Self {
                call,
                target: instruction.target()?,
                return_address,
                is_open: None,
            })
        })
    }
}

impl DebugView<'_> {
    /// The Z80's calls that have not returned, innermost first, down to the code that BASIC called.
    /// While the display has the CPU, they are those of the program that it has interrupted.
    ///
    /// It replays some history, so ask once for each stop.
    pub fn call_stack(self) -> Vec<Frame> {
        let machine = self.timeline.machine();
        let (pc, sp) = match self.debugger.track(self.timeline).interrupted_place() {
            Some(place) if !self.steps_into_display() => place,
            _ => (machine.cpu().pc, machine.cpu().sp),
        };
        let basics_stack = machine.peek_word(sysvar::STKEND)..=machine.peek_word(sysvar::ERR_SP);
        let base = if !machine.rom().is_4k() && basics_stack.contains(&sp) {
            *basics_stack.end()
        } else {
            sp.saturating_add(OWN_STACK_SIZE)
        };
        let slots = (sp..base).step_by(STACK_ENTRY.into());
        let mut candidates: BTreeMap<u16, Candidate> = slots
            .filter_map(|slot| Some((slot, Candidate::before(machine.peek_word(slot), machine)?)))
            .collect();
        settle(&mut candidates, &self.timeline.history, &self.timeline.now);

        let mut frames = Vec::new();
        let mut address = pc;
        for candidate in candidates.values().filter(|it| it.is_open != Some(false)) {
            let routine = Some(candidate.target);
            frames.push(Frame { address, routine });
            address = candidate.call;
        }
        let routine = None;
        frames.push(Frame { address, routine });
        // The firmware's own calls, below USR, are left out.
        if let Some(outermost) = frames.iter().rposition(|it| machine.is_ram(it.address)) {
            frames.truncate(outermost + 1);
            frames[outermost].routine = None;
        }
        frames
    }
}

/// Replays the stretches in which the candidates were written, latest first.
fn settle(candidates: &mut BTreeMap<u16, Candidate>, history: &History, now: &SessionState) {
    let (mut later, mut replays) = (now.clock(), 0);
    for keyframe in history.keyframes_until(now.clock()) {
        let end = std::mem::replace(&mut later, keyframe.clock());
        let is_newer =
            |slot: u16, it: &Candidate| keyframe.machine.peek_word(slot) != it.return_address;
        let mut unsettled = candidates.clone();
        unsettled.retain(|_, it| it.is_open.is_none());
        if unsettled.is_empty() || replays == MOST_REPLAYS {
            return;
        } else if replays > 0 && !unsettled.iter().any(|(&slot, it)| is_newer(slot, it)) {
            continue;
        }
        replays += 1;
        let mut watcher = CallWatcher(unsettled);
        history.play_until(&mut keyframe.clone(), end, Some(&mut watcher));
        for (slot, mut it) in watcher.0 {
            it.is_open = it.is_open.or(is_newer(slot, &it).then_some(false));
            candidates.insert(slot, it);
        }
    }
}

/// Notes each call that fills a candidate's slot, and each return that empties it.
struct CallWatcher(BTreeMap<u16, Candidate>);

impl Probe for CallWatcher {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        let sp = match step.interrupt {
            Some(_) => cpu.sp.wrapping_add(STACK_ENTRY),
            None => cpu.sp,
        };
        if let Some(it) = self.0.get_mut(&sp).filter(|it| it.call == step.pc) {
            it.is_open = Some(true);
        }
        let popped = self.0.get_mut(&sp.wrapping_sub(STACK_ENTRY));
        if let Some(it) = popped.filter(|it| it.return_address == cpu.pc) {
            it.is_open = Some(false);
        }
        false
    }
}

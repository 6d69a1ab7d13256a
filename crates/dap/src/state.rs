//! What the adapter knows of the program: what it is running for, or where it has stopped.

use anyhow::Result;
use zeddy_session::{BreakpointId, Frame, Session, Step};

/// What the machine has been set running for.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Breakpoint,
    Entry,
    /// The next BASIC line with at most so many GOSUBs open.
    Line(usize),
    /// The next line of assembler source, from the instruction at an address.
    Source(Step, u16),
    Instruction,
}

impl Goal {
    pub(crate) const ANY_LINE: Self = Self::Line(usize::MAX);
}

#[derive(Default)]
pub(crate) enum State {
    #[default]
    Unstarted,
    Running(Goal),
    Stopped(Stop),
}

#[derive(Default)]
pub(crate) struct Execution {
    pub(crate) state: State,
    pub(crate) stops_on_entry: bool,
    pub(crate) has_no_window: bool,
    /// Breakpoints at the machine code that a BASIC line may call, for stepping into it.
    pub(crate) usr_targets: Vec<BreakpointId>,
    /// Whether the editor knows of the report or the INPUT at which BASIC is waiting.
    pub(crate) has_told_of_wait: bool,
    /// The arrays and rows of arrays that the editor has references to, by name and subscripts.
    pub(crate) arrays: Vec<(String, Vec<u16>)>,
}

impl Execution {
    pub(crate) fn stop(&mut self) -> Result<&mut Stop> {
        match &mut self.state {
            State::Stopped(stop) => Ok(stop),
            _ => anyhow::bail!("the program is running"),
        }
    }

    /// Whether a step from this stop is the Z80's. On an unknown ROM, every step is.
    pub(crate) fn steps_in_code(&mut self, session: &Session) -> Result<bool> {
        Ok(self.stop()?.is_in_machine_code(session) || !session.now().firmware().is_known())
    }
}

/// What is known of one stop.
pub(crate) struct Stop {
    pub(crate) clock: u64,
    /// The report that BASIC is about to show, in words.
    pub(crate) error: Option<String>,
    /// Whether the user is following instructions, even those of the ROM.
    shows_rom: bool,
    /// Finding them replays history, so it is done once, and only if they are wanted.
    calls: Option<Vec<Frame>>,
}

impl Stop {
    pub(crate) fn anywhere(session: &Session) -> Self {
        Self {
            clock: session.machine().clock(),
            error: None,
            shows_rom: false,
            calls: None,
        }
    }

    pub(crate) fn in_basic(session: &Session) -> Self {
        Self {
            calls: Some(Vec::new()),
            ..Self::anywhere(session)
        }
    }

    pub(crate) fn at_instruction(session: &Session) -> Self {
        Self {
            shows_rom: true,
            ..Self::anywhere(session)
        }
    }

    pub(crate) fn forget_calls(&mut self) {
        self.calls = None;
    }

    pub(crate) fn is_in_machine_code(&mut self, session: &Session) -> bool {
        !self.calls(session).is_empty()
    }

    /// The Z80's frames. The interpreter's own are left out.
    pub(crate) fn calls(&mut self, session: &Session) -> &[Frame] {
        self.calls.get_or_insert_with(|| {
            let calls = session.debugger().call_stack();
            let is_the_users = |frame: &Frame| session.machine().is_ram(frame.address);
            let is_shown = self.shows_rom || calls.iter().any(is_the_users);
            if is_shown { calls } else { Vec::new() }
        })
    }

    /// Whether a frame, by its number, is the Z80's.
    pub(crate) fn is_z80_frame(&self, id: usize) -> bool {
        self.calls.as_ref().is_some_and(|calls| id <= calls.len())
    }
}

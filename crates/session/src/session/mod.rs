//! The front door: the one object that scripts, front ends and tests drive.

mod running;
mod snapshots;

use std::io;
use std::path::Path;

use zeddy_basic::Memory;
use zeddy_machine::{Cpu, Machine, SoundEvent};

use crate::advisor::Advisor;
use crate::debug::Debugger;
use crate::deck::Deck;
use crate::history::History;
use crate::state::{Input, SessionState};
use crate::timeline::Timeline;
use crate::zxpand::Card;
use crate::{
    DebugControls, DebugView, DeckControls, HAS_DEBUGGER, Keeping, Keyboard, Notice, Setup,
};

pub use running::{Reason, Until};

/// A machine with its keyboard, cassette deck, debugger and history.
///
/// Look at it through [`Self::now`] and [`Self::debugger`]. Work it through [`Self::keyboard`],
/// [`Self::deck`] and [`Self::debugger_mut`]. Every change is recorded, so the past can be replayed.
#[derive(Clone)]
pub struct Session {
    pub(crate) setup: Setup,
    pub(crate) timeline: Timeline,
    pub(crate) debugger: Debugger,
    pub(crate) deck: Deck,
    /// A ZXpand's card, once a program has used it.
    pub(crate) card: Option<Card>,
    pub(crate) advisor: Advisor,
    is_paused: bool,
    /// Set from the opening of a tape until its program is under way.
    pub(crate) is_starting: bool,
    time_run: u64,
    /// Kept for the caller, once asked for.
    sounds: Option<Vec<SoundEvent>>,
}

impl Session {
    /// A bare machine that has just been switched on. [`Self::launch`] also opens the setup's file.
    pub fn new(setup: Setup) -> Self {
        let state = setup.bare_machine();
        let mut session = Self {
            setup: setup.lasting(),
            timeline: Timeline::new(state),
            debugger: Debugger::default(),
            deck: Deck::default(),
            card: None,
            advisor: Advisor::default(),
            is_paused: false,
            is_starting: false,
            time_run: 0,
            sounds: None,
        };
        session.follow_new_state();
        session
    }

    /// A copy to try things in, which adds nothing to this one's trace or recording.
    #[must_use]
    pub fn scout(&self) -> Self {
        let mut scout = self.clone();
        (scout.debugger.trace, scout.debugger.recording) = (None, None);
        scout
    }

    /// The choices that the session runs with, and that the next file is opened with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The same, to change. The firmware and the hardware change only at the next launch.
    pub fn setup_mut(&mut self) -> &mut Setup {
        &mut self.setup
    }

    /// Everything as it is now. A clone is a moment to come back to with [`Self::restore`].
    pub fn now(&self) -> &SessionState {
        &self.timeline.now
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        self.timeline.machine()
    }

    /// The machine's memory, as its BASIC lays it out.
    pub fn memory(&self) -> Memory<'_> {
        self.now().memory()
    }

    /// The keyboard, the typist and the joystick.
    pub fn keyboard(&mut self) -> Keyboard<'_> {
        Keyboard(&mut self.timeline)
    }

    /// The cassette deck.
    pub fn deck(&mut self) -> DeckControls<'_> {
        DeckControls {
            deck: &mut self.deck,
            timeline: &mut self.timeline,
            setup: &self.setup,
        }
    }

    /// What the debugger knows. Asking changes nothing.
    pub fn debugger(&self) -> DebugView<'_> {
        DebugView {
            debugger: &self.debugger,
            timeline: &self.timeline,
        }
    }

    /// The debugger's controls: breakpoints, symbols, steps, and going back in time.
    pub fn debugger_mut(&mut self) -> DebugControls<'_> {
        DebugControls(self)
    }

    /// The copies of the machine that keep the user's work from being lost.
    pub fn keeping(&mut self) -> Keeping<'_> {
        Keeping(self)
    }

    /// Switches the machine off and on.
    pub fn reset(&mut self) {
        self.keeping().before_replacing();
        self.timeline.input(Input::Reset);
        self.is_starting = false;
        self.debugger.lose_track();
        self.debugger.call = None;
    }

    /// Writes bytes to memory, as a program would.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.timeline.poke(address, bytes);
    }

    /// Writes bytes that the user has chosen. Within the program's lines, they are unsaved work.
    pub fn edit_memory(&mut self, address: u16, bytes: &[u8]) {
        let before = self.now().checksum_of_lines();
        self.poke(address, bytes);
        if self.now().has_program() && self.now().checksum_of_lines() != before {
            self.keeping().note_unsaved_program();
        }
    }

    /// Replaces the CPU's registers.
    pub fn set_cpu(&mut self, cpu: Cpu) {
        self.timeline.input(Input::SetCpu(Box::new(cpu)));
    }

    /// Empties the printer.
    pub fn tear_off_paper(&mut self) {
        self.timeline.input(Input::TearOffPaper);
    }

    /// Starts or stops keeping sounds for [`Self::take_sounds`].
    pub fn set_listening(&mut self, is_listening: bool) {
        self.sounds = is_listening.then(|| self.sounds.take().unwrap_or_default());
    }

    /// The sounds made since the last call. `zeddy-sound` turns them into samples.
    pub fn take_sounds(&mut self) -> Vec<SoundEvent> {
        self.sounds.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// What the user should be told since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.timeline.notices.take()
    }

    /// Adds to what the user should be told.
    pub fn notify(&mut self, notice: Notice) {
        self.timeline.notify(notice);
    }

    /// Writes a file that the user has named. What it held is kept as `NAME.bak`, with a notice.
    /// A read-only file is refused, and so is the file of the tape in the deck.
    pub fn write_file(&mut self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.deck().refuse_own_file(path)?;
        if let Some(backup) = self.setup.files.write_with_backup(path, contents)? {
            let file = path.to_owned();
            self.notify(Notice::OldFileKept { file, backup });
        }
        Ok(())
    }

    pub(crate) fn start_history_at(&mut self, state: SessionState) {
        self.setup.add_spare(self.timeline.firmware());
        self.timeline.now = state;
        self.timeline.history = History::starting_at(self.timeline.clock());
        (self.card, self.debugger.call) = (None, None);
        self.follow_new_state();
    }

    /// Brings each part into step with a state that has been put in place of the last.
    pub(crate) fn follow_new_state(&mut self) {
        self.is_starting = false;
        self.debugger.lose_track();
        self.debugger.symbols.basic = self.timeline.firmware().basic();
        if HAS_DEBUGGER {
            self.debugger.note_variables(&self.timeline);
        }
        self.deck.forget_signal(self.timeline.firmware());
        self.advisor.end_crash();
        self.timeline.unsaved.forget_typed_line();
        let machine = &mut self.timeline.now.machine;
        machine.take_sounds();
        // Any program may save through a routine of its own, so the deck always listens.
        machine.set_listening(true);
        self.set_traps();
    }

    pub(crate) fn set_traps(&mut self) {
        let (mut traps, firmware) = (self.now().traps(), self.timeline.firmware());
        self.debugger.set_traps(&mut traps);
        self.advisor.set_traps(firmware, &mut traps);
        self.timeline.traps = traps;
    }
}

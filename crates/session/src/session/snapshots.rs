//! Going to another moment: one that is in memory, or in a snapshot file.

use std::path::Path;
use std::sync::Arc;

use super::Session;
use crate::state::{Input, SessionState};
use crate::{FileError, KeptMachine, snapshot};

impl Session {
    /// Goes to a moment of this session or another. History starts again from there.
    pub fn restore(&mut self, state: &SessionState) {
        self.start_history_at(state.clone());
        self.keyboard().release_all();
    }

    /// The moment in a snapshot file. The session supplies the ROM, if the file has none.
    pub fn read_snapshot(&self, path: &Path) -> Result<SessionState, FileError> {
        let bytes = snapshot::read_file(&*self.setup.files, path)?;
        snapshot::from_bytes(&bytes, path, self.timeline.firmware(), &self.setup)
    }

    /// Goes to the moment in a snapshot file, and keeps a copy of the present machine. If that
    /// fails, nothing has changed.
    pub fn load_snapshot(&mut self, path: &Path) -> Result<(), FileError> {
        let state = self.read_snapshot(path)?;
        let tape_file = self.deck.tape_file.clone();
        self.keeping()
            .bring_back(&KeptMachine::saved(state, tape_file));
        Ok(())
    }

    /// Keeps some bytes with the machine, under a name, until it is reset or replaced. They go
    /// into snapshots, and a rewind brings back what was attached at the time.
    pub fn attach(&mut self, name: &str, bytes: Arc<[u8]>) {
        if self.now().attachment(name) != Some(&bytes) {
            self.timeline.input(Input::Attach(name.to_owned(), bytes));
        }
    }
}

//! Moments to come back to, in memory or in a file.

use std::path::Path;
use std::sync::Arc;

use zeddy_machine::Machine;
use zeddy_tape::Tape;

use super::{LeftMachine, Session};
use crate::world::{Input, World};
use crate::{Firmware, SnapshotError, snapshot};

/// A moment to come back to with [`Session::restore`].
#[derive(Clone)]
pub struct Checkpoint(World);

impl Checkpoint {
    /// The machine as it was.
    pub fn machine(&self) -> &Machine {
        &self.0.machine
    }

    /// The tape that was in its deck.
    pub fn tape(&self) -> Option<&Tape> {
        self.0.tape.as_ref()
    }

    /// The contents of a snapshot file that holds this moment.
    pub fn to_bytes(&self) -> Vec<u8> {
        snapshot::to_bytes(&self.0)
    }
}

impl Session {
    /// The present moment.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.world.clone())
    }

    /// Goes to a moment of this session or another. History starts again from there.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.start_history_at(checkpoint.0.clone());
        self.release_all();
    }

    /// The moment in a snapshot file.
    pub fn read_state(&self, path: &Path) -> Result<Checkpoint, SnapshotError> {
        self.checkpoint_from_bytes(&snapshot::read_file(path)?)
            .map_err(|error| error.in_file(path))
    }

    /// The moment in the contents of a snapshot file.
    pub fn checkpoint_from_bytes(&self, bytes: &[u8]) -> Result<Checkpoint, SnapshotError> {
        let roms = [self.firmware()].into_iter().chain(&self.other_firmware);
        snapshot::from_bytes(bytes, roms).map(Checkpoint)
    }

    /// Goes to the moment in a snapshot file. If that fails, nothing has changed.
    pub fn load_state(&mut self, path: &Path) -> Result<(), SnapshotError> {
        self.read_state(path)
            .map(|checkpoint| self.restore_saved(checkpoint))
    }

    /// Goes to a moment that is safely in a file. The present machine is set aside.
    pub(crate) fn restore_saved(&mut self, checkpoint: Checkpoint) {
        self.take_up(&LeftMachine {
            checkpoint,
            tape_file: self.tape_file.clone(),
            has_unsaved_work: false,
            has_unsaved_program: false,
        });
    }

    /// Keeps some bytes with the machine, under a name, until it is reset or replaced. They go
    /// into checkpoints and snapshots, and a rewind brings back what was attached at the time.
    pub fn attach(&mut self, name: &str, bytes: Arc<[u8]>) {
        if self.attachment(name) != Some(&bytes) {
            self.input(Input::Attach(name.to_owned(), bytes));
        }
    }

    /// What has been attached under a name.
    pub fn attachment(&self, name: &str) -> Option<&Arc<[u8]>> {
        self.world.attachments.get(name)
    }

    /// Makes a ROM available to snapshots that were made on it.
    pub fn offer_firmware(&mut self, firmware: Firmware) {
        let is_new = self
            .other_firmware
            .iter()
            .all(|other| other.sha1() != firmware.sha1());
        if is_new && !firmware.is_builtin() {
            self.other_firmware.push(firmware);
        }
    }
}

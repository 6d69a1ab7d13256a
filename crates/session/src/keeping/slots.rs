//! The save slots of each game. A slot's file is a plain snapshot, and what a save displaces goes
//! into the store, so that the save can be undone.

use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use zeddy_host::describe_io_error;

use super::{KeepError, Keeping, KeptFolder, KeptId, KeptMachine, store};
use crate::{GameId, SNAPSHOT_EXTENSION, SessionState, Setup};

const FOLDER: &str = "slots";

/// One save slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// With none, it is one of the general slots.
    pub game: Option<GameId>,
    /// From 1.
    pub number: usize,
}

/// Why a slot could not be used.
#[derive(Debug, thiserror::Error)]
pub enum SlotError {
    /// The setup has no place for slots.
    #[error("there is no configuration folder to keep slots in")]
    NoFolder,
    /// What the slot holds would have been lost.
    #[error("Slot {0} is left as it was: {1}")]
    LeftAsItWas(usize, KeepError),
    /// Its file could not be written.
    #[error("{}: {}", .0.display(), describe_io_error(.1))]
    File(PathBuf, io::Error),
}

impl Slot {
    /// How many each game has.
    pub const COUNT: usize = 4;

    /// Its file, which may not exist.
    pub fn path(self, setup: &Setup) -> Result<PathBuf, SlotError> {
        let folder = setup.config_folder.as_ref().ok_or(SlotError::NoFolder)?;
        let mut path = folder.join(FOLDER);
        path.extend(self.game.map(|game| game.to_string()));
        Ok(path.join(format!("{}.{SNAPSHOT_EXTENSION}", self.number)))
    }
}

impl Keeping<'_> {
    /// Saves a machine to a slot. If that held one, it is first kept under the `date`, and returned.
    pub fn save_to(
        &mut self,
        slot: Slot,
        state: &SessionState,
        date: SystemTime,
    ) -> Result<Option<KeptId>, SlotError> {
        let path = slot.path(self.0.setup())?;
        let mut displaced = None;
        if let Ok(old) = self.0.read_snapshot(&path) {
            let old = KeptMachine {
                has_unsaved_work: true,
                ..KeptMachine::saved(old, self.0.deck.tape_file.clone())
            };
            let file = store::write(KeptFolder::of(self.0.setup()).as_ref(), &old, date, None)
                .map_err(|error| SlotError::LeftAsItWas(slot.number, error))?;
            displaced = Some(self.store().add_from_slot(file, slot));
        }
        let (files, bytes) = (self.0.setup().files.clone(), state.to_snapshot());
        files
            .make_folders(&path.with_file_name(""))
            .and_then(|()| match displaced {
                Some(_) => files.write(&path, &bytes),
                // It gets a backup, as it may hold a machine that needs another ROM or a later Zeddy.
                None => self.0.write_file(&path, &bytes),
            })
            .map_err(|error| SlotError::File(path, error))?;
        Ok(displaced)
    }

    /// An earlier release gave one set of slots to all games that begin with the same program. Each
    /// slot holds its own tape, so those of one game can be found and moved to its folder.
    pub fn claim_shared_slots(&mut self, game: GameId) -> Result<(), SlotError> {
        let (session, setup) = (&*self.0, self.0.setup());
        if game.first_part().is_none() || setup.config_folder.is_none() {
            return Ok(());
        }
        for number in 1..=Slot::COUNT {
            let path_for = |game| Slot { game, number }.path(setup);
            let (shared, own) = (path_for(game.first_part())?, path_for(Some(game))?);
            let is_of_game = |saved: SessionState| saved.tape().and_then(GameId::of) == Some(game);
            if !setup.files.exists(&own) && session.read_snapshot(&shared).is_ok_and(is_of_game) {
                let folder = setup.files.make_folders(&own.with_file_name(""));
                let moved = folder.and_then(|()| setup.files.rename(&shared, &own));
                moved.map_err(|error| SlotError::File(own, error))?;
            }
        }
        Ok(())
    }
}

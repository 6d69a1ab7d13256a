//! The one list of machines that a session has kept: those that it replaced, those that it took
//! out of slots, and the running one.
//!
//! A machine is in the list from the moment that it is kept. The caller chooses when it is also
//! written to the [`KeptFolder`], and may do that in a task.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use zeddy_host::describe_io_error;

use super::{Keeping, KeptFolder, KeptLabel, KeptMachine, Slot};
use crate::FileError;

/// Machines that are never written stop piling up at this number.
const MOST_UNWRITTEN: usize = 64;

/// Names a kept machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeptId {
    /// One that this session kept, by its number.
    Own(u64),
    /// One that another session kept, by its file.
    Other(PathBuf),
}

/// Why a machine could not be written.
#[derive(Debug, thiserror::Error)]
#[error("The machine cannot be kept: {0}")]
pub struct KeepError(pub String);

#[derive(Clone, Default)]
struct Entry {
    number: u64,
    /// The machine, for as long as its file is missing or out of date.
    unwritten: Option<Arc<KeptMachine>>,
    file: Option<PathBuf>,
    /// The slot that it was taken out of.
    slot: Option<Slot>,
}

#[derive(Clone, Default)]
pub(super) struct Store {
    /// Oldest first.
    earlier: Vec<Entry>,
    running: Entry,
    last_number: u64,
    /// The machine that was last replaced, until the caller has heard of it.
    just_replaced: Option<(u64, Arc<KeptMachine>)>,
}

impl Store {
    /// The running machine ends here, in this state.
    pub(super) fn add_replaced(&mut self, machine: KeptMachine) {
        // One action may replace the machine twice, as when a new game has to open its tape.
        let last = self.just_replaced.as_ref();
        if last.is_some_and(|(_, last)| last.state.clock() == machine.state.clock()) {
            return;
        }
        let next = self.new_entry();
        let mut entry = std::mem::replace(&mut self.running, next);
        let machine = Arc::new(machine);
        self.just_replaced = Some((entry.number, Arc::clone(&machine)));
        entry.unwritten = Some(machine);
        self.make_room();
        self.earlier.push(entry);
    }

    pub(super) fn add_from_slot(&mut self, file: PathBuf, slot: Slot) -> KeptId {
        let entry = Entry {
            file: Some(file),
            slot: Some(slot),
            ..self.new_entry()
        };
        self.earlier.push(entry);
        KeptId::Own(self.last_number)
    }

    fn new_entry(&mut self) -> Entry {
        self.last_number += 1;
        Entry {
            number: self.last_number,
            ..Entry::default()
        }
    }

    /// Forgets the oldest of the unwritten machines that hold the least work.
    fn make_room(&mut self) {
        let unwritten = self
            .earlier
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| {
                let machine = entry.unwritten.as_ref()?;
                Some((machine.has_unsaved_program, machine.has_unsaved_work, index))
            });
        if unwritten.clone().count() >= MOST_UNWRITTEN
            && let Some((.., index)) = unwritten.min()
        {
            self.earlier.remove(index);
        }
    }

    /// Oldest first, so the running machine is last.
    fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.earlier.iter().chain([&self.running])
    }

    fn entry_mut(&mut self, id: &KeptId) -> Option<&mut Entry> {
        let mut entries = self.earlier.iter_mut().chain([&mut self.running]);
        entries.find(|entry| *id == KeptId::Own(entry.number))
    }
}

/// Machines that are to be written. It needs no session, so a task can do that.
pub struct Batch {
    folder: Option<KeptFolder>,
    date: SystemTime,
    entries: Vec<Entry>,
}

/// What came of a [`Batch`], for [`Keeping::note_written`].
pub struct Written {
    entries: Vec<Entry>,
    outcome: Result<(), KeepError>,
}

impl Batch {
    /// Writes the machines, oldest first, until one fails.
    pub fn write(self) -> Written {
        let mut entries = Vec::new();
        let outcome = self.entries.into_iter().try_for_each(|mut entry| {
            if let Some(machine) = &entry.unwritten {
                let file = write(self.folder.as_ref(), machine, self.date, entry.file)?;
                entry.file = Some(file);
                entries.push(entry);
            }
            Ok(())
        });
        Written { entries, outcome }
    }
}

pub(super) fn write(
    folder: Option<&KeptFolder>,
    machine: &KeptMachine,
    date: SystemTime,
    earlier: Option<PathBuf>,
) -> Result<PathBuf, KeepError> {
    let folder = folder.ok_or_else(|| KeepError("there is no configuration folder".into()))?;
    let written = folder.keep(machine, date, earlier.as_deref());
    written.map_err(|error| {
        let cause = describe_io_error(&error);
        KeepError(format!("{}: {cause}", folder.path().display()))
    })
}

impl Keeping<'_> {
    /// The machines that can be brought back, newest first, other sessions' included. Those that
    /// are still unwritten are labelled with the `date`.
    pub fn list(&mut self, date: SystemTime) -> Vec<KeptLabel> {
        let files = KeptFolder::of(self.0.setup()).map_or(Vec::new(), |folder| folder.list());
        let store = self.store();
        let unwritten = store.earlier.iter().rev().filter_map(|entry| {
            let mut label = KeptLabel::of(entry.unwritten.as_ref()?, date);
            label.number = Some(entry.number);
            Some(label)
        });
        let written = files.into_iter().filter_map(|mut label| {
            let owner = (store.entries()).find(|entry| entry.file.as_ref() == Some(&label.path));
            label.number = owner.map(|entry| entry.number);
            let is_out_of_date = owner.is_some_and(|entry| entry.unwritten.is_some());
            (!is_out_of_date && label.number != Some(store.running.number)).then_some(label)
        });
        unwritten.chain(written).collect()
    }

    /// Reads a machine of the list.
    pub fn read(&mut self, label: &KeptLabel) -> Result<KeptMachine, FileError> {
        let mut label = label.clone();
        if let Some(entry) = self.store().entry_mut(&label.id()) {
            if let Some(machine) = &entry.unwritten {
                return Ok(KeptMachine::clone(machine));
            }
            // It may have been written since it was listed.
            label.path = entry.file.clone().unwrap_or(label.path);
        }
        label.read(self.0.now().firmware(), self.0.setup())
    }

    /// The last machine that has been replaced since this was last called.
    pub fn take_replaced(&mut self) -> Option<KeptId> {
        let (number, _) = self.store().just_replaced.take()?;
        Some(KeptId::Own(number))
    }

    /// The slot that a machine was taken out of. It is given once, as a save is undone once.
    pub fn take_slot(&mut self, id: &KeptId) -> Option<Slot> {
        self.store().entry_mut(id)?.slot.take()
    }

    /// Keeps the running machine as it is now, in place of its last copy.
    pub fn keep_running(&mut self) {
        self.store().running.unwritten = Some(Arc::new(self.0.copy_to_keep()));
    }

    /// The machines whose files are missing or out of date, newest first.
    pub fn unwritten(&mut self) -> Vec<Arc<KeptMachine>> {
        let entries = self.store().entries().rev();
        entries.filter_map(|it| it.unwritten.clone()).collect()
    }

    /// Those machines, to be labelled with a date and written. Do one batch at a time.
    pub fn batch(&mut self, date: SystemTime, with_running: bool) -> Batch {
        let folder = KeptFolder::of(self.0.setup());
        let store = self.store();
        let running = with_running.then_some(&store.running);
        let entries = store.earlier.iter().chain(running);
        let unwritten = entries.filter(|entry| entry.unwritten.is_some());
        Batch {
            folder,
            date,
            entries: unwritten.cloned().collect(),
        }
    }

    /// Takes in what came of a batch. What it could not write stays for the next.
    pub fn note_written(&mut self, written: Written) -> Result<(), KeepError> {
        for done in written.entries {
            if let Some(entry) = self.store().entry_mut(&KeptId::Own(done.number)) {
                entry.file = done.file;
                // The machine may have been kept again while the batch was being written.
                let address = |it: &Option<Arc<KeptMachine>>| it.as_ref().map(Arc::as_ptr);
                if address(&entry.unwritten) == address(&done.unwritten) {
                    entry.unwritten = None;
                }
            }
        }
        written.outcome
    }

    pub(super) fn store(&mut self) -> &mut Store {
        &mut self.unsaved().store
    }
}

//! Runs a program out of sight, where nothing that it saves is kept.

use tempfile::TempDir;
use zeddy_machine::{CLOCK_HZ, Keys};

use super::{LaunchError, Setup};
use crate::{LoadMode, Notice, Session, Start, Until, keys_for_char};

/// The keys that most often get past a title or a menu.
const KEYS: &[u8] = b"\n1\nY\nS0P\n5N\n";
const FRAMES_HELD: u32 = 10;
/// Enough to switch on, set RAMTOP and type LOAD.
const LONGEST_LOAD: u64 = 20 * CLOCK_HZ;

pub(crate) struct Rehearsal {
    session: Session,
    keys_pressed: usize,
    _scratch: TempDir,
}

impl Rehearsal {
    /// How many keys [`Self::press_next`] has.
    pub(crate) const KEY_COUNT: usize = KEYS.len();

    /// Launches a setup with a temporary folder for SAVE and for a ZXpand's card. LOAD may still read
    /// the tape's own.
    pub(crate) fn start(setup: Setup) -> Result<Self, LaunchError> {
        let scratch = tempfile::tempdir().map_err(|error| LaunchError::Unusable {
            name: "no temporary folder for a trial run".to_owned(),
            cause: zeddy_tape::describe_io_error(&error),
        })?;
        let (session, _) = Session::launch(Setup {
            save_folder: scratch.path().to_owned(),
            card_folder: Some(scratch.path().to_owned()),
            config_folder: None,
            load_mode: LoadMode::Instant,
            start: Start::Run,
            ..setup
        })?;
        Ok(Self {
            session,
            keys_pressed: 0,
            _scratch: scratch,
        })
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    pub(super) fn take_notices(&mut self) -> Vec<Notice> {
        self.session.take_notices()
    }

    /// Runs until the program has been loaded and told to start.
    pub(super) fn load(&mut self) {
        self.session.run_until(Until::Loaded, LONGEST_LOAD);
        self.session.run_until(Until::Typed, LONGEST_LOAD);
    }

    /// Runs for some T-states, or until the editor waits. Returns whether a program is still there
    /// to take keys: typed at the command line, they would run things that it never does.
    pub(crate) fn wait(&mut self, time: u64) -> bool {
        self.session.run_until(Until::Ready, time);
        !self.session.is_ready() || self.session.is_in_input()
    }

    pub(crate) fn press(&mut self, keys: Keys) {
        self.session.hold(keys, FRAMES_HELD);
    }

    /// Presses the next of the keys that may lead on.
    pub(crate) fn press_next(&mut self) {
        let character = char::from(KEYS[self.keys_pressed % KEYS.len()]);
        self.keys_pressed += 1;
        keys_for_char(character)
            .into_iter()
            .for_each(|keys| self.press(keys));
    }
}

//! Runs a program out of sight, where nothing that it saves is kept.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use zeddy_basic::Memory;
use zeddy_host::MemoryFiles;
use zeddy_machine::{CLOCK_HZ, Key, Keys};
use zeddy_session::{
    LaunchError, LoadMode, Notice, Reason, Session, SessionState, Setup, Start, Thumbnail, Until,
    keys_for_char,
};

use crate::best_picture::BestPicture;

/// The folder in memory that SAVE and a ZXpand's card use.
const SCRATCH_FOLDER: &str = "/zeddy-trial";
/// The keys that most often get past a title or a menu.
const KEYS: &[u8] = b"\n1\nY\nS0P\n5N\n";
const FRAMES_HELD: u32 = 10;
/// Enough to switch on, set RAMTOP and type LOAD.
const LONGEST_LOAD: u64 = 20 * CLOCK_HZ;

/// The wait before each key, in a run that is to miss little.
const THOROUGH_WAIT: u64 = 5 * CLOCK_HZ;
/// In a brief one: the waits for the title, and then the wait before each key.
const TITLE_WAITS: [u64; 2] = [2 * CLOCK_HZ, CLOCK_HZ];
const BRIEF_WAIT: u64 = CLOCK_HZ;
/// What a brief run adds to those in all, for a program that is still drawing or is at work in FAST.
const PATIENCE: u64 = 45 * CLOCK_HZ;
/// A figure that moves is often caught rubbed out, so a bare screen is looked at this often in a wait.
const CLOSE_LOOKS: u64 = 4;

/// How long a program is played for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Length {
    /// About a minute of the program's time.
    Thorough,
    /// A quarter of that for most programs, for one of hundreds.
    Brief,
    /// The same without patience, for a program that is known to have nothing to show.
    Hasty,
}

pub(crate) struct Trial {
    session: Session,
    pub(crate) files: Arc<MemoryFiles>,
    keys_pressed: usize,
    /// All that the session has had to say.
    notices: Vec<Notice>,
    pub(crate) best: BestPicture,
    /// What is left of [`PATIENCE`].
    patience: u64,
    /// The addresses that the first program has given to USR, if they are being noted.
    pub(crate) usr_calls: BTreeSet<u16>,
}

impl Trial {
    /// Launches a setup with its files in memory. LOAD may still read those beside the tape.
    pub(crate) fn start(mut setup: Setup) -> Result<Self, LaunchError> {
        setup.card_folder = Some(SCRATCH_FOLDER.into());
        Self::with_own_card(setup)
    }

    /// The same, but a ZXpand reads the card that the setup gives it.
    pub(crate) fn with_own_card(setup: Setup) -> Result<Self, LaunchError> {
        let scratch = Path::new(SCRATCH_FOLDER);
        let files = Arc::new(MemoryFiles::mounted(scratch, setup.files.clone()));
        let (session, _) = Session::launch(Setup {
            files: files.clone(),
            save_folder: scratch.to_owned(),
            config_folder: None,
            load_mode: LoadMode::Instant,
            start: Start::Run,
            // It takes history to tell a crash from a need for hardware.
            keeps_history: true,
            ..setup
        })?;
        // Symbol files have been read, but not by the program.
        files.take_opened();
        Ok(Self {
            session,
            files,
            keys_pressed: 0,
            notices: Vec::new(),
            best: BestPicture::default(),
            patience: 0,
            usr_calls: BTreeSet::new(),
        })
    }

    /// Loads a program, takes it as far as a few keys take it, and keeps its best picture.
    pub(crate) fn played(setup: Setup, length: Length) -> Result<Self, LaunchError> {
        let mut trial = Self::start(setup)?;
        trial.play(length);
        Ok(trial)
    }

    /// As [`Self::played`], for a trial that has been started.
    pub(crate) fn play(&mut self, length: Length) {
        self.load();
        if length == Length::Thorough {
            while self.play_on() {}
            return;
        }
        self.patience = if length == Length::Brief { PATIENCE } else { 0 };
        if !(TITLE_WAITS.into_iter().all(|wait| self.watch(wait)) && self.try_keys(BRIEF_WAIT)) {
            return;
        }
        if self.has_yet_to_show() {
            // BREAK shows what it has drawn in the dark.
            self.press(Key::SPACE.into());
            self.watch(BRIEF_WAIT);
        } else if self.best.is_poor() {
            self.try_keys(BRIEF_WAIT);
        }
    }

    /// Has it note each address that USR calls. Only the built-in firmware shows them.
    #[cfg(feature = "catalog")]
    pub(crate) fn note_usr_calls(&mut self) {
        if self.now().firmware().is_builtin() {
            let (address, condition) = (zeddy_roms::hooks::USR_CALL, None);
            let breakpoint = zeddy_session::Breakpoint::Execute { address, condition };
            self.session.debugger_mut().add_breakpoint(breakpoint);
        }
    }

    pub(crate) fn load(&mut self) {
        self.run(Until::Loaded, LONGEST_LOAD);
        self.run(Until::Typed, LONGEST_LOAD);
    }

    fn run(&mut self, until: Until, time: u64) {
        let end = self.session.time_run() + time;
        let left = |session: &Session| end.saturating_sub(session.time_run());
        while let Reason::Breakpoint(_) = self.session.run_until(until, left(&self.session)) {
            let now = self.session.now();
            let size = |memory: Memory| memory.program_area().len();
            let first = now.tape().and_then(|tape| tape.programs().next());
            // A part that it has gone on to load has calls of its own.
            if first.is_some_and(|first| size(first.memory()) == size(now.memory())) {
                self.usr_calls.insert(now.machine().cpu().bc());
            }
        }
    }

    /// One wait and one key of a thorough run. Returns whether there are more.
    pub(crate) fn play_on(&mut self) -> bool {
        self.try_key(THOROUGH_WAIT) && self.keys_pressed < KEYS.len()
    }

    pub(crate) fn now(&self) -> &SessionState {
        self.session.now()
    }

    pub(crate) fn notices(&mut self) -> Vec<Notice> {
        self.notices.extend(self.session.take_notices());
        self.notices.clone()
    }

    pub(crate) fn best_picture(&self) -> Option<Thumbnail> {
        let standard = self.session.machine().config().standard;
        Some(Thumbnail::of_picture(self.best.picture()?, standard))
    }

    /// Runs for some T-states, or until the editor waits. Returns whether a program is still there
    /// to take keys: typed at the command line, they would run things that it never does.
    pub(crate) fn wait(&mut self, time: u64) -> bool {
        self.run(Until::Ready, time);
        !self.now().is_ready() || self.now().is_in_input()
    }

    pub(crate) fn press(&mut self, keys: Keys) {
        self.best.close();
        self.session.keyboard().hold(keys, FRAMES_HELD);
    }

    /// Presses the next of the keys that may lead on.
    pub(crate) fn press_next(&mut self) {
        let character = char::from(KEYS[self.keys_pressed % KEYS.len()]);
        self.keys_pressed += 1;
        if let Some(keys) = keys_for_char(character) {
            self.press(keys);
        }
    }

    /// Presses each of the keys after a wait. Returns whether the program still runs.
    fn try_keys(&mut self, wait: u64) -> bool {
        KEYS.iter().all(|_| self.try_key(wait))
    }

    fn try_key(&mut self, wait: u64) -> bool {
        let is_running = self.watch(wait);
        if is_running {
            self.press_next();
        }
        is_running
    }

    /// As [`Self::wait`], and keeps the picture if it is the best so far. It waits on while a
    /// better one may be on its way.
    fn watch(&mut self, mut time: u64) -> bool {
        loop {
            let looks = if self.best.is_poor() { CLOSE_LOOKS } else { 1 };
            let (mut is_running, mut has_improved) = (true, false);
            for _ in 0..looks {
                is_running = self.wait(time / looks);
                has_improved |= self.best.consider(self.session.now());
            }
            if !is_running || self.patience == 0 || !has_improved && !self.has_yet_to_show() {
                return is_running;
            }
            time = BRIEF_WAIT;
            self.patience = self.patience.saturating_sub(time);
        }
    }

    /// Whether the program is at work in FAST, and has yet to show much.
    fn has_yet_to_show(&self) -> bool {
        self.best.is_poor() && self.now().is_working_unseen()
    }
}

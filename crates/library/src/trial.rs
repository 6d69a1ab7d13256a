//! Runs a program out of sight, where nothing that it saves is kept.

use std::path::Path;
use std::sync::Arc;

use zeddy_host::MemoryFiles;
use zeddy_machine::{CLOCK_HZ, Keys, Picture, View};
use zeddy_session::{
    Activity, LaunchError, LoadMode, Notice, Session, SessionState, Setup, Start, Thumbnail, Until,
    keys_for_char,
};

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
/// A brief run goes through the keys a second time if its picture has less detail than this.
const LEAST_DETAIL: f32 = 20.0;
/// A title tells most about a game, so a later screen must have this many times its detail.
const LATER_HANDICAP: f32 = 1.5;

/// How long a program is played for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Length {
    /// About a minute of the program's time.
    Thorough,
    /// A quarter of that, for one of hundreds.
    Brief,
}

pub(crate) struct Trial {
    session: Session,
    pub(crate) files: Arc<MemoryFiles>,
    keys_pressed: usize,
    /// The best picture so far, and how much it shows.
    picture: Option<Picture>,
    detail: f32,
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
            picture: None,
            detail: 0.0,
        })
    }

    /// Loads a program, takes it as far as a few keys take it, and keeps its best picture.
    pub(crate) fn played(setup: Setup, length: Length) -> Result<Self, LaunchError> {
        let mut trial = Self::start(setup)?;
        trial.load();
        if length == Length::Thorough {
            while trial.play_on() {}
        } else if TITLE_WAITS.into_iter().all(|wait| trial.watch(wait))
            && trial.try_keys(BRIEF_WAIT)
            && trial.detail < LEAST_DETAIL
        {
            trial.try_keys(BRIEF_WAIT);
        }
        Ok(trial)
    }

    pub(crate) fn load(&mut self) {
        self.session.run_until(Until::Loaded, LONGEST_LOAD);
        self.session.run_until(Until::Typed, LONGEST_LOAD);
    }

    /// One wait and one key of a thorough run. Returns whether there are more.
    pub(crate) fn play_on(&mut self) -> bool {
        self.try_key(THOROUGH_WAIT) && self.keys_pressed < KEYS.len()
    }

    pub(crate) fn now(&self) -> &SessionState {
        self.session.now()
    }

    pub(crate) fn take_notices(&mut self) -> Vec<Notice> {
        self.session.take_notices()
    }

    pub(crate) fn best_picture(&self) -> Option<Thumbnail> {
        let standard = self.session.machine().config().standard;
        Some(Thumbnail::of_picture(self.picture.as_ref()?, standard))
    }

    /// Runs for some T-states, or until the editor waits. Returns whether a program is still there
    /// to take keys: typed at the command line, they would run things that it never does.
    pub(crate) fn wait(&mut self, time: u64) -> bool {
        self.session.run_until(Until::Ready, time);
        !self.now().is_ready() || self.now().is_in_input()
    }

    pub(crate) fn press(&mut self, keys: Keys) {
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

    /// As [`Self::wait`], and keeps the picture if it is the best so far.
    fn watch(&mut self, time: u64) -> bool {
        let is_running = self.wait(time);
        let picture = self.now().settled_picture();
        let detail = detail(&picture, self.now());
        if detail > self.detail * LATER_HANDICAP {
            (self.picture, self.detail) = (Some(picture), detail);
        }
        is_running
    }
}

/// How many characters' places have both ink and paper along two of their lines. The stripes of a
/// tape count for nothing.
fn detail(picture: &Picture, now: &SessionState) -> f32 {
    const CELL: usize = 8;
    if matches!(now.activity(), Activity::Loading | Activity::Saving) {
        return 0.0;
    }
    let view = View::text(now.machine().config().standard);
    let has_detail = |&(x, y): &(usize, usize)| {
        let first = picture.pixel(x - 1, y);
        let is_mixed = |line| (x..x + CELL).any(|x| picture.pixel(x, y + line) != first);
        is_mixed(2) || is_mixed(5)
    };
    let columns = (view.left..view.left + view.width).step_by(CELL);
    let rows = (view.top..view.top + view.height).step_by(CELL);
    let cells = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    cells.filter(has_detail).count() as f32
}

//! Gathers all that a program needs into a bundle, for a link or a web page.

mod page;
mod parts;

use std::path::{Path, PathBuf};

use zeddy_basic::text::printable;
use zeddy_machine::Keys;
use zeddy_session::{
    Bundle, Firmware, LaunchError, Mapping, Notice, SNAPSHOT_EXTENSION, Session, Setup, Source,
    file_name_for, file_stem, pack_tape,
};
use zeddy_tape::{Format, Tape};

use crate::Controls;
use crate::trial::Trial;
pub use page::PLAYER;
#[cfg(feature = "catalog")]
pub(crate) use parts::of_first_game;

/// Why a program cannot be published.
#[derive(Debug, thiserror::Error)]
pub enum PublishError {
    /// It does not open.
    #[error(transparent)]
    Launch(#[from] LaunchError),
    /// A file that it loads cannot be carried, for this reason.
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, String),
    /// The setup has no source.
    #[error("there is no program to share")]
    NoProgram,
}

/// A bundle, and what its author should be told.
pub struct Bundled {
    /// It has a title from the program's file, which may be changed.
    pub bundle: Bundle,
    /// What was fitted, and what is doubtful.
    pub notes: Vec<Notice>,
}

impl Bundled {
    /// What else goes with the program, and what its visitors must bring, a phrase each.
    pub fn remarks(&self) -> Vec<String> {
        let added: Vec<&str> = self.bundle.added().collect();
        let carries = (!added.is_empty()).then(|| format!("it carries {}", added.join(", ")));
        let rom = "it needs a Sinclair ROM, so each visitor is asked for their own copy";
        let rom = self.bundle.needs_sinclair_rom.then(|| rom.to_owned());
        carries.into_iter().chain(rom).collect()
    }
}

/// Tries a program on the built-in firmware, to see what it loads and needs. It takes a
/// second or two, in short steps.
pub struct Bundler {
    setup: Setup,
    made: Option<Bundled>,
    /// A ZX80's program and a snapshot have none.
    trial: Option<Trial>,
    has_loaded: bool,
}

impl Bundler {
    /// For the file that a setup has read. Its hardware is kept, but never its firmware.
    pub fn new(mut setup: Setup) -> Result<Self, PublishError> {
        let (mut trial, mut controls) = (None, Controls::default());
        let mut made = match setup.source.clone().ok_or(PublishError::NoProgram)? {
            Source::Tape { tape, path } => {
                let tape = setup.hardware.fit_listing(&tape);
                (setup.firmware, setup.spare_firmware) = (Firmware::builtin(), Vec::new());
                let is_zx80 = tape
                    .programs()
                    .next()
                    .is_some_and(|it| it.memory().is_zx80());
                let mut bundle = Bundle::default();
                (bundle.title, bundle.needs_sinclair_rom) =
                    (title(&tape, path.as_deref()), is_zx80);
                setup.source = Some(Source::Tape { tape, path });
                let mut notes = Vec::new();
                if !is_zx80 {
                    let session;
                    (session, notes) = Session::launch(setup.clone())?;
                    trial = Some(Trial::with_own_card(setup.clone())?);
                    controls = Controls::of(session.now());
                }
                Bundled { bundle, notes }
            }
            source => {
                let (session, notes) = Session::launch(setup.clone())?;
                let path = match &source {
                    Source::Snapshot { path, .. } => path.as_path(),
                    _ => Path::new("Snapshot"),
                };
                let name = format!("{}.{SNAPSHOT_EXTENSION}", file_stem(&stem(path)));
                let mut bundle = Bundle::default();
                bundle.set_main(&name, session.now().to_snapshot(), &setup);
                bundle.title = stem(path);
                bundle.needs_sinclair_rom = !session.now().firmware().is_builtin();
                controls = Controls::of(session.now());
                Bundled { bundle, notes }
            }
        };
        made.notes
            .retain(|note| !matches!(note, Notice::Debugger(_)));
        let mut bundler = Self {
            setup,
            made: Some(made),
            trial,
            has_loaded: false,
        };
        bundler.set_keys(&controls.buttons(), &controls);
        Ok(bundler)
    }

    /// The bundle of a tape that needs no more trials.
    #[cfg(feature = "catalog")]
    pub(crate) fn after(
        trial: Option<Trial>,
        setup: Setup,
        controls: &Controls,
    ) -> Result<Bundled, PublishError> {
        let (bundle, notes) = Default::default();
        let mut bundler = Self {
            setup,
            made: Some(Bundled { bundle, notes }),
            trial,
            has_loaded: true,
        };
        bundler.set_keys(&controls.buttons(), controls);
        let mut made = bundler.made.take().ok_or(PublishError::NoProgram)?;
        bundler.gather(&mut made).map(|()| made)
    }

    /// Takes these for the game's keys, in place of those that it names.
    pub fn use_keys(&mut self, buttons: &[Keys]) {
        let controls = Controls::of_keys(buttons.iter().copied().fold(Keys::NONE, Keys::union));
        self.set_keys(buttons, &controls);
    }

    /// Does the next piece of the work, and after the last gives the result.
    pub fn step(&mut self) -> Option<Result<Bundled, PublishError>> {
        if let Some(trial) = &mut self.trial {
            if !std::mem::replace(&mut self.has_loaded, true) {
                trial.load();
                return None;
            } else if trial.play_on() {
                return None;
            }
        }
        let mut made = self.made.take()?;
        Some(self.gather(&mut made).map(|()| made))
    }

    /// Does all the steps.
    pub fn finish(mut self) -> Result<Bundled, PublishError> {
        loop {
            if let Some(outcome) = self.step() {
                return outcome;
            }
        }
    }

    fn set_keys(&mut self, buttons: &[Keys], controls: &Controls) {
        if let Some(Bundled { bundle, .. }) = &mut self.made {
            bundle.buttons = buttons.iter().map(Keys::to_string).collect();
            bundle.mapping = controls.adapt(&Mapping::default());
        }
    }

    fn gather(&mut self, Bundled { bundle, notes }: &mut Bundled) -> Result<(), PublishError> {
        let Some(Source::Tape { tape, path }) = &self.setup.source else {
            return Ok(());
        };
        let (mut opened, mut position) = (Default::default(), 0);
        if let Some(trial) = &mut self.trial {
            (opened, position) = (
                trial.files.take_opened(),
                trial.now().machine().tape_position(),
            );
            let notices = trial.notices();
            bundle.needs_sinclair_rom = notices.iter().any(Notice::asks_for_sinclair_rom);
            notes.extend(notices.into_iter().filter(concerns_visitors));
        }
        let first = tape.first_program().or(Err(PublishError::NoProgram))?;
        let name = file_name_for(first);
        let is_plain = matches!(
            tape.format(),
            Some(Format::P | Format::O | Format::Listing(_)) | None
        ) && !first.has_own_name()
            && tape.entries().len() == 1
            && tape.other_signals().is_empty();
        let tape = parts::of_first_game(tape, position).with_warnings(Vec::new());
        if is_plain {
            bundle.set_main(&name.to_string_lossy(), first.image().to_vec(), &self.setup);
        } else {
            let name = name.with_extension("tape");
            bundle.set_main(&name.to_string_lossy(), pack_tape(&tape), &self.setup);
        }
        if let Some(path) = path {
            parts::add_files(&tape, path, opened, &self.setup, bundle, notes)?;
        }
        Ok(())
    }
}

/// The trial's keys are chosen blindly, so errors and crashes that follow from them say nothing.
fn concerns_visitors(notice: &Notice) -> bool {
    use Notice::{Hardware, NotLoaded, NotOnTape};
    notice.asks_for_sinclair_rom()
        || matches!(notice, Hardware(_) | NotLoaded { .. } | NotOnTape(_))
}

/// A file of several programs is not named for the one that has been chosen.
fn title(tape: &Tape, path: Option<&Path>) -> String {
    let is_alone = tape.entries().len() == 1 && tape.number_of_entry(0) == 1;
    match (path, tape.programs().next()) {
        (Some(path), Some(first)) if is_alone || !first.has_own_name() => stem(path),
        (_, first) => first.map(|it| it.title()).unwrap_or_default(),
    }
}

fn stem(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or_default().to_string_lossy())
}

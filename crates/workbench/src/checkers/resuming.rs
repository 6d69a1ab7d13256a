//! What a window that was given no file starts with.

use zeddy_basic::Memory;
use zeddy_checkers::tape::Program;
use zeddy_session::{KeptFolder, KeptLabel, Session, Setup, Source};

/// The tape of Checkers that comes with Zeddy.
pub(crate) fn built_in() -> anyhow::Result<Source> {
    let program = zeddy_tape::Program::untitled("Checkers", zeddy_tapes::CHECKERS_P)?;
    Ok(Source::Tape {
        tape: zeddy_tape::Tape::of_programs([program]),
        path: None,
    })
}

/// What earlier windows have left that is worth going on with.
#[derive(Default)]
pub(crate) struct EarlierWork {
    /// The last game of Checkers, if it is unfinished.
    pub(crate) game: Option<Source>,
    /// Whether the last machine is no game of Checkers, and holds unsaved work.
    pub(crate) has_other_work: bool,
}

impl EarlierWork {
    /// A game goes on only on the machine that the `setup` would give a new one.
    pub(crate) fn find(setup: &Setup) -> Self {
        let list = KeptFolder::of(setup).map_or(Vec::new(), |kept| kept.list());
        let is_checkers = |kept: &&KeptLabel| {
            let title = kept.title.as_deref().unwrap_or_default();
            title.to_lowercase().contains("checkers")
        };
        let last_game = list.iter().find(is_checkers).and_then(|kept| {
            let source = Source::Kept(kept.clone());
            let (session, _) = Session::launch(setup.opening(source.clone())).ok()?;
            Some((kept, source, session))
        });
        let is_game = |newest: &KeptLabel| {
            last_game.as_ref().is_some_and(|(kept, _, session)| {
                kept.path == newest.path
                    && Program::find(Memory::new(session.machine().memory())).is_some()
            })
        };
        let is_other_work = |kept: &KeptLabel| kept.has_unsaved_work && !is_game(kept);
        let is_wanted = |session: &Session| {
            let (had, wanted) = (session.machine().config(), setup.hardware.config(None));
            zeddy_checkers::has_unfinished_game(session)
                && session.now().firmware().is_builtin() == setup.firmware.is_builtin()
                && (had.model, had.standard, had.ram) == (wanted.model, wanted.standard, wanted.ram)
        };
        Self {
            has_other_work: list.first().is_some_and(is_other_work),
            game: last_game.and_then(|(_, source, session)| is_wanted(&session).then_some(source)),
        }
    }
}

//! What a window that was given no file starts with.

use zeddy_checkers::tape::Program;
use zeddy_checkers::{has_unfinished_game, may_have_game};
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
        let mut earlier = Self {
            game: None,
            has_other_work: list.first().is_some_and(|newest| newest.has_unsaved_work),
        };
        let open = |kept: &KeptLabel| {
            let source = Source::Kept(kept.clone());
            let (session, _) = Session::launch(setup.opening(source.clone())).ok()?;
            Program::find(session.memory()).map(|_| (source, session))
        };
        let mut games = list
            .iter()
            .enumerate()
            .filter(|(_, kept)| may_have_game(kept));
        if let Some((place, (source, session))) =
            games.find_map(|(place, kept)| Some((place, open(kept)?)))
        {
            earlier.has_other_work &= place > 0;
            let (had, wanted) = (session.machine().config(), setup.hardware.config(None));
            let is_wanted = has_unfinished_game(&session)
                && session.now().firmware().is_builtin() == setup.firmware.is_builtin()
                && (had.model, had.standard, had.ram)
                    == (wanted.model, wanted.standard, wanted.ram);
            earlier.game = is_wanted.then_some(source);
        }
        earlier
    }
}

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
    /// The last machine, if it is no game of Checkers and has been played or typed on.
    pub(crate) other_work: Option<KeptLabel>,
}

impl EarlierWork {
    /// A game goes on only on the machine that the `setup` would give a new one.
    pub(crate) fn find(setup: &Setup) -> Self {
        let list = KeptFolder::of(setup).map_or(Vec::new(), |kept| kept.list());
        let mut earlier = Self {
            game: None,
            other_work: list.first().filter(|it| it.has_unsaved_work).cloned(),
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
            earlier.other_work.take_if(|_| place == 0);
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

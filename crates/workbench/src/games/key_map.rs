//! Chooses the keys for the game that is running: its own, those that it was seen to read, or the
//! general ones.

use zeddy_host::{Priority, Task};
use zeddy_library::{Controls, KeySearch};
use zeddy_machine::Keys;
use zeddy_session::{GameId, Mapping, Session};
use zeddy_tape::Tape;

use super::Records;
use super::records::{game_in, own_keys};
use crate::event::Event;
use crate::service::Service;
use crate::settings::Settings;
use crate::shared::Shared;

const TABLE: &str = "gamepad";

pub(crate) enum Command {
    /// For the game, or with no game for all.
    Set(Mapping),
    /// Forgets the game's own.
    Unset,
    /// Makes the present keys the general ones.
    MakeGeneral,
    /// Tries the keys on the machine as it stands.
    LookAgain,
}

#[derive(Default)]
pub(crate) struct KeyMap {
    general: Mapping,
    /// The tape in the deck, by which a change of game is noticed.
    tape: Option<Tape>,
    pub(super) game: Option<GameId>,
    pub(super) own: Option<Mapping>,
    /// What the game was seen to read, once that is known.
    pub(super) controls: Option<Controls>,
    pub(super) search: Option<Task<Controls>>,
    /// The keys that the arrows press in a game, as [`Mapping::arrows`] gives them. The general
    /// keys are the gamepad's alone. These are stored, since they are asked for at every tick.
    pub(crate) arrows: [Option<Keys>; 4],
}

impl KeyMap {
    pub(crate) fn new(settings: &mut Settings) -> Self {
        Self {
            general: settings.get(TABLE),
            arrows: Mapping::default().arrows(),
            ..Self::default()
        }
    }

    pub(super) fn suggestion(&self) -> Option<Mapping> {
        self.controls.as_ref()?.adapt(&self.general)
    }

    /// The keys that the gamepad presses.
    pub(crate) fn mapping(&self) -> Mapping {
        self.for_game().unwrap_or_else(|| self.general.clone())
    }

    fn for_game(&self) -> Option<Mapping> {
        self.own.clone().or_else(|| self.suggestion())
    }

    fn has_tape_changed(&mut self, session: &Session) -> bool {
        let is_same = match (&self.tape, session.now().tape()) {
            (Some(known), Some(tape)) => known.is_clone_of(tape),
            (known, tape) => known.is_none() && tape.is_none(),
        };
        if !is_same {
            self.tape = session.now().tape().cloned();
        }
        !is_same
    }

    fn change_game(&mut self, shared: &mut Shared) {
        self.game = game_in(&shared.session);
        self.own = own_keys(&shared.session, &mut shared.settings);
        (self.controls, self.search) = (None, None);
        if self.game.is_some()
            && let Some(cassette) = shared.cassette()
        {
            let mut setup = shared.session.setup().opening(cassette.source());
            setup.firmware = shared.session.now().firmware().clone();
            // If the trial run fails, there is no suggestion.
            match KeySearch::of_game(setup) {
                Ok(search) => self.start_search(shared, search),
                Err(_) => self.controls = Some(Controls::default()),
            }
        }
    }

    fn start_search(&mut self, shared: &Shared, mut search: KeySearch) {
        let step = move || search.step();
        let task = Task::in_steps(&*shared.host.runner, Priority::Background, step);
        self.search = Some(task);
    }

    fn set_own(&mut self, own: Option<Mapping>, game: GameId, settings: &mut Settings) {
        self.own.clone_from(&own);
        Records::change(settings, game, |record| record.keys = own);
    }

    fn set_general(&mut self, mapping: Mapping, settings: &mut Settings) {
        settings.set(TABLE, &mapping);
        self.general = mapping;
    }

    fn update_arrows(&mut self) {
        self.arrows = self.for_game().unwrap_or_default().arrows();
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        let settings = &mut shared.settings;
        match (command, self.game) {
            (Command::Set(mapping), Some(game)) => self.set_own(Some(mapping), game, settings),
            (Command::Set(mapping), None) => self.set_general(mapping, settings),
            (Command::Unset, Some(game)) => self.set_own(None, game, settings),
            (Command::Unset, None) => {}
            (Command::MakeGeneral, _) => self.set_general(self.mapping(), settings),
            (Command::LookAgain, _) => {
                self.start_search(shared, KeySearch::of_machine(shared.session.machine()));
            }
        }
        self.update_arrows();
    }
}

impl Service for KeyMap {
    fn update(&mut self, shared: &mut Shared) -> bool {
        if self.has_tape_changed(&shared.session) && game_in(&shared.session) != self.game {
            self.change_game(shared);
            shared.actions.announce(Event::GameChanged);
            self.update_arrows();
        } else if let Some(search) = self.search.take_if(|it| it.is_finished()) {
            let before = self.arrows;
            self.controls = search.finish().ok();
            self.update_arrows();
            if self.arrows != before {
                let name = |keys: Option<Keys>| keys.map_or("nothing".into(), |it| it.to_string());
                let [left, down, up, right] = self.arrows.map(name);
                shared.actions.tell(format_args!(
                    "In this game ← → ↑ ↓ and the gamepad press {left}, {right}, {up} and {down}"
                ));
            }
        } else {
            return false;
        }
        true
    }
}

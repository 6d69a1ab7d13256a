//! The games' table in the settings file, with an entry for each that has been played or marked.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use zeddy_session::{GameId, Hardware, Mapping, Session, Source};

use crate::settings::Settings;

const TABLE: &str = "games";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) favourite: bool,
    /// When it was last started, in milliseconds since 1970.
    played: Option<u64>,
    pub(super) keys: Option<Mapping>,
    hardware: Option<Hardware>,
}

impl Record {
    pub(crate) fn played(&self) -> Option<SystemTime> {
        UNIX_EPOCH.checked_add(Duration::from_millis(self.played?))
    }

    pub(crate) fn note_play(&mut self, date: SystemTime) {
        let since_1970 = date.duration_since(UNIX_EPOCH);
        self.played = since_1970.ok().map(|it| it.as_millis() as u64);
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Records(BTreeMap<String, Record>);

impl Records {
    pub(crate) fn read(settings: &mut Settings) -> Self {
        settings.get(TABLE)
    }

    pub(crate) fn of(&self, game: GameId) -> Option<&Record> {
        self.0
            .get(&game.to_string())
            .or_else(|| self.of_first_part(game))
    }

    /// A game in several parts uses the record of its first part, until it has one of its own.
    fn of_first_part(&self, game: GameId) -> Option<&Record> {
        self.0.get(&game.first_part()?.to_string())
    }

    pub(crate) fn change(settings: &mut Settings, game: GameId, change: impl FnOnce(&mut Record)) {
        let mut records = Self::read(settings);
        let mut record = records.of(game).cloned().unwrap_or_default();
        change(&mut record);
        if record == Record::default() && records.of_first_part(game).is_none() {
            records.0.remove(&game.to_string());
        } else {
            records.0.insert(game.to_string(), record);
        }
        settings.set(TABLE, &records);
    }
}

/// The game whose tape is in the deck.
pub(super) fn game_in(session: &Session) -> Option<GameId> {
    session.now().tape().and_then(GameId::of)
}

/// The keys that the user has chosen for that game.
pub(crate) fn own_keys(session: &Session, settings: &mut Settings) -> Option<Mapping> {
    Records::read(settings).of(game_in(session)?)?.keys.clone()
}

/// Decides which of the user's choices of hardware holds for a tape.
#[derive(Clone, Copy)]
pub(crate) struct HardwareChoice {
    /// The command line's, which come before a game's own.
    flags: Hardware,
    /// For any game with no choices of its own.
    general: Hardware,
}

impl HardwareChoice {
    pub(crate) fn new(flags: Hardware, general: Hardware) -> Self {
        Self { flags, general }
    }

    pub(crate) fn for_source(&self, source: Option<&Source>, settings: &mut Settings) -> Hardware {
        let own = match source {
            Some(Source::Tape { tape, .. }) => {
                GameId::of(tape).and_then(|game| Records::read(settings).of(game)?.hardware)
            }
            _ => None,
        };
        own.map_or(self.general, |own| self.flags.or(own.or(self.general)))
    }

    /// Remembers the hardware with which the user has restarted the machine: for its game if it has
    /// one, and in any case its model and television.
    pub(crate) fn note_change(&mut self, session: &Session, settings: &mut Settings) {
        let chosen = session.setup().hardware;
        let mut shared = Hardware::default();
        (shared.model, shared.standard) = (chosen.model, chosen.standard);
        self.flags = Hardware::default();
        self.general = match game_in(session) {
            Some(game) => {
                let own = Some(chosen).filter(|&it| it != Hardware::default());
                Records::change(settings, game, |record| record.hardware = own);
                shared
            }
            None => chosen,
        };
    }
}

#[cfg(test)]
mod tests {
    use zeddy_machine::{Model, Ram};
    use zeddy_session::Setup;

    use super::*;

    #[test]
    fn a_mapping_survives_the_settings_file() {
        let mapping = Mapping::preset(Mapping::PRESETS[1].1);
        let mut settings = Settings::default();
        settings.set("gamepad", &mapping);
        assert_eq!(settings.get::<Mapping>("gamepad"), mapping);
    }

    #[test]
    fn a_games_hardware_stays_with_it_unless_flags_override_it() {
        let (game, mut settings) = (crate::checkers::built_in().unwrap(), Settings::default());
        let mut setup = Setup::default().opening(game.clone());
        (setup.hardware.model, setup.hardware.ram) = (Some(Model::Ts1000), Some(Ram::K48));
        let (session, _) = Session::launch(setup.clone()).unwrap();
        let mut choice = HardwareChoice::new(Hardware::default(), Hardware::default());
        choice.note_change(&session, &mut settings);

        assert_eq!(
            choice.for_source(Some(&game), &mut settings),
            setup.hardware
        );
        let other = choice.for_source(None, &mut settings);
        assert_eq!((other.model, other.ram), (Some(Model::Ts1000), None));

        let flags = Hardware {
            ram: Some(Ram::K32),
            ..Hardware::default()
        };
        let next_run = HardwareChoice::new(flags, flags).for_source(Some(&game), &mut settings);
        assert_eq!(
            (next_run.model, next_run.ram),
            (Some(Model::Ts1000), Some(Ram::K32))
        );
    }
}

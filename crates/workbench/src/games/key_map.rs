//! Chooses the keys for the game that is running: the user's, those that it names, or the usual ones.

use egui::Modifiers;
use zeddy_library::Controls;
use zeddy_machine::{Key, Keys};
use zeddy_session::{Control, GameId, Mapping, Session};
use zeddy_tape::Tape;

use super::Records;
use super::key_names::{CONTROLS, host_key, key_name};
use super::records::{game_in, own_keys};
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::service::Service;
use crate::settings::Settings;
use crate::shared::Shared;

const TABLE: &str = "gamepad";

pub(crate) const SET_KEYS: Hotkey =
    Hotkey::command(egui::Key::G, "Set the game's keys", |actions| {
        actions.ask(Command::Ask(CONTROLS[..Control::JOYSTICK.len()].into()))
    });

pub(crate) enum Command {
    /// For the game, or with no game for all.
    Set(Mapping),
    /// Forgets the game's own.
    Unset,
    /// Makes the present keys the general ones.
    MakeGeneral,
    /// Has the user press a key for each of these in turn.
    Ask(Vec<Control>),
    Answer(egui::Key, Modifiers),
    StopAsking,
    /// Gives a control the next key, or the one before.
    Step(Control, isize),
}

#[derive(Default)]
pub(crate) struct KeyMap {
    general: Mapping,
    /// The tape in the deck, by which a change of game is noticed.
    tape: Option<Tape>,
    game: Option<GameId>,
    pub(super) own: Option<Mapping>,
    /// What the game's instructions say.
    stated: Controls,
    /// The controls whose keys the user has yet to press.
    asking: Vec<Control>,
    /// The keys that the arrows and Tab press in a game, as [`Mapping::arrows`] gives them. The
    /// general keys are the gamepad's alone. These are stored, since they are asked for at every tick.
    pub(crate) arrows: [Option<Keys>; 5],
}

impl KeyMap {
    pub(crate) fn new(settings: &mut Settings) -> Self {
        Self {
            general: settings.get(TABLE),
            arrows: Mapping::default().arrows(),
            ..Self::default()
        }
    }

    pub(crate) fn has_game(&self) -> bool {
        self.game.is_some()
    }

    pub(crate) fn asked_for(&self) -> Option<Control> {
        self.asking.first().copied()
    }

    pub(super) fn suggestion(&self) -> Option<Mapping> {
        self.stated.adapt(&self.general)
    }

    /// The keys that the gamepad presses.
    pub(crate) fn mapping(&self) -> Mapping {
        self.for_game().unwrap_or_else(|| self.general.clone())
    }

    /// Each of the arrows and Tab that presses a key, with that key: `← 5`.
    pub(crate) fn entries(&self) -> Vec<String> {
        let entry = |control: &Control| {
            let place = Control::JOYSTICK.iter().position(|it| it == control)?;
            Some(format!("{} {}", host_key(*control)?, self.arrows[place]?))
        };
        CONTROLS.iter().filter_map(entry).collect()
    }

    /// The same in a line, which says how sure that is.
    pub(crate) fn summary(&self) -> String {
        let source = match (&self.own, self.suggestion()) {
            (Some(_), _) => "Your keys",
            (None, Some(_)) => "Keys guessed from its text",
            (None, None) => "The usual keys",
        };
        format!("{source}:  {}", self.entries().join("   "))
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

    /// With no game, the arrows follow it too, as a program that was typed in may be one.
    fn set(&mut self, mapping: Mapping, settings: &mut Settings) {
        if self.game.is_none() {
            self.set_general(mapping.clone(), settings);
        }
        self.set_own(Some(mapping), settings);
    }

    fn set_own(&mut self, own: Option<Mapping>, settings: &mut Settings) {
        self.own.clone_from(&own);
        if let Some(game) = self.game {
            Records::change(settings, game, |record| record.keys = own);
        }
    }

    fn set_general(&mut self, mapping: Mapping, settings: &mut Settings) {
        settings.set(TABLE, &mapping);
        self.general = mapping;
    }

    fn set_key(&mut self, control: Control, keys: Option<Keys>, settings: &mut Settings) {
        let mut mapping = self.mapping();
        mapping.0.insert(control, key_name(keys));
        self.set(mapping, settings);
    }

    fn answer(&mut self, key: egui::Key, held: Modifiers, settings: &mut Settings) {
        let Some(control) = self.asked_for() else {
            return;
        };
        let name = match key {
            egui::Key::Enter => "NEWLINE",
            egui::Key::Period => ".",
            _ => key.name(),
        };
        let chord = if held.shift { Key::shifted } else { Keys::from };
        match (key, name.parse()) {
            (egui::Key::Tab, _) => {}
            (egui::Key::Delete | egui::Key::Backspace, _) => self.set_key(control, None, settings),
            (_, Ok(key)) => self.set_key(control, Some(chord(key)), settings),
            (_, Err(_)) => return,
        }
        self.asking.remove(0);
    }

    fn step(&mut self, control: Control, step: isize, settings: &mut Settings) {
        let mut keys = Key::ALL;
        keys.sort_by_key(|key| (key.to_string().len(), key.to_string()));
        let choices = Vec::from_iter(keys.map(|key| Some(key.into())).into_iter().chain([None]));
        let present = self.mapping().keys(control);
        let place = choices.iter().position(|&it| it == present).unwrap_or(0);
        let next = (place + choices.len()).wrapping_add_signed(step) % choices.len();
        self.set_key(control, choices[next], settings);
    }

    fn update_arrows(&mut self) {
        self.arrows = self.for_game().unwrap_or_default().arrows();
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        let settings = &mut shared.settings;
        match command {
            Command::Set(mapping) => self.set(mapping, settings),
            Command::Unset => self.set_own(None, settings),
            Command::MakeGeneral => self.set_general(self.mapping(), settings),
            Command::Ask(controls) => self.asking = controls,
            Command::Answer(key, held) => self.answer(key, held, settings),
            Command::StopAsking => self.asking.clear(),
            Command::Step(control, step) => self.step(control, step, settings),
        }
        self.update_arrows();
    }
}

impl Service for KeyMap {
    fn update(&mut self, shared: &mut Shared) -> bool {
        let session = &shared.session;
        if !self.has_tape_changed(session) || game_in(session) == self.game {
            return false;
        }
        self.game = game_in(session);
        self.own = own_keys(session, &mut shared.settings);
        self.stated = self
            .game
            .map(|_| Controls::of(session.now()))
            .unwrap_or_default();
        self.asking.clear();
        self.update_arrows();
        shared.actions.announce(Event::GameChanged);
        true
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[SET_KEYS]
    }
}

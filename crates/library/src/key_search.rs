//! Runs a game out of sight, from its title into play, and tries every key on the way.

use zeddy_machine::{CLOCK_HZ, Keys, Machine};
use zeddy_session::{LaunchError, Setup};

use crate::controls::{Controls, has_usual_pair, is_steering, likeliest_start};
use crate::named_keys::{keys_in_basic, may_read_keys};
use crate::responses::{Look, Response};
use crate::trial::Trial;

/// The keys are tried at most this often on the way into a game, and so long apart.
const MOST_LOOKS: usize = 12;
const BETWEEN_LOOKS: u64 = 2 * CLOCK_HZ;
/// The look after a key that leads on comes sooner, as a game left alone is soon lost.
const AFTER_START: u64 = CLOCK_HZ / 2;

/// A search for a game's [`Controls`]. It takes up to a second or two, in steps of a few milliseconds.
#[derive(Default)]
pub struct KeySearch {
    /// The game, for as long as it is to be taken further.
    trial: Option<Trial>,
    /// The T-states until the next look.
    wait: u64,
    look: Option<Look>,
    looks: Vec<Vec<Response>>,
    /// The keys that its BASIC names.
    named: Keys,
    start: Option<Keys>,
}

impl KeySearch {
    /// Starts from a game's file.
    pub fn of_game(setup: Setup) -> Result<Self, LaunchError> {
        Ok(Self {
            trial: Some(Trial::start(setup)?),
            wait: BETWEEN_LOOKS,
            ..Self::default()
        })
    }

    /// Tries every key on a copy of a machine that is in play.
    pub fn of_machine(machine: &Machine) -> Self {
        Self {
            look: Some(Look::at(machine)),
            named: keys_in_basic(machine),
            ..Self::default()
        }
    }

    /// Does the next piece of the work, and after the last gives the result.
    pub fn step(&mut self) -> Option<Controls> {
        if let Some(look) = &mut self.look {
            let responses = look.step()?;
            self.look = None;
            self.go_on_after(responses);
        } else if let Some(trial) = &mut self.trial
            && trial.wait(self.wait)
        {
            let now = trial.now();
            self.named = self.named.union(keys_in_basic(now.machine()));
            if now.is_in_input() || !may_read_keys(now.machine()) {
                self.go_on_after(Vec::new());
            } else {
                self.look = Some(Look::at(now.machine()));
            }
        } else {
            return Some(self.result());
        }
        None
    }

    /// Presses a key that may lead on, unless the game is in play.
    fn go_on_after(&mut self, look: Vec<Response>) {
        self.wait = BETWEEN_LOOKS;
        if let Some(trial) = &mut self.trial
            && !is_steering(&look)
        {
            if let Some(key) = likeliest_start(&look) {
                self.start = self.start.or(Some(key.into()));
                trial.press(key.into());
                self.wait = AFTER_START;
            } else {
                trial.press_next();
            }
        }
        let was_playing = self.looks.last().is_some_and(|look| is_steering(look));
        self.looks.push(look);
        if was_playing || has_usual_pair(self.named) || self.looks.len() == MOST_LOOKS {
            self.trial = None;
        }
    }

    fn result(&self) -> Controls {
        let found = Controls::from_looks(&self.looks, self.named);
        let mut steering = found.across.iter().chain(&found.upright);
        let start = (self.start).filter(|keys| !steering.any(|pair| pair.contains(keys)));
        Controls { start, ..found }
    }
}

//! Keeps the games and the machine in step.

use zeddy_basic::sysvar;
use zeddy_host::Task;
use zeddy_session::Session;

use super::{Against, Games};
use crate::tape::{Stage, board, line};
use crate::{Computer, Outcome, Record, Side, Square};

/// With this bit of FRAMES clear, the firmware would take the count for a PAUSE.
const NOT_PAUSING: u16 = 0x8000;

impl Games {
    /// Looks at the machine, and tells it what is due. Returns whether anything has changed.
    pub fn follow(&mut self, session: &mut Session) -> bool {
        if self.has_player_acted && !is_at_present(session) {
            session.debugger_mut().discard_future();
        }
        self.has_player_acted = false;
        let mut has_changed = self.adopt_if_restored(session);
        has_changed |= self.tape.follow(session);
        has_changed |= self.collect_hint();
        // Any input would end a replay of the past, which has its own inputs.
        if is_at_present(session) {
            self.seed_tape(session);
            has_changed |= self.collect_reply(false) | std::mem::take(&mut self.is_stale);
            if has_changed {
                self.update_machine(session);
            }
        } else {
            self.is_stale |= has_changed;
        }
        has_changed
    }

    /// The result of a game that has just ended. Each game gives one, however often it is undone.
    pub fn take_result(&mut self, session: &Session) -> Option<(Computer, Outcome)> {
        if !is_at_present(session) {
            return None;
        }
        let outcome = self.outcome()?;
        let is_counted = match self.against {
            Against::Tape if self.awaits_crowning_choice() => return None,
            Against::Tape => self.tape.mark_counted(),
            Against::Modern => std::mem::replace(&mut self.is_modern_counted, true),
        };
        self.is_stale |= !is_counted;
        (!is_counted && has_player_moved(self.records())).then(|| (self.computer(), outcome))
    }

    /// Waits for the modern opponent, if it is thinking.
    pub(crate) fn wait_for_reply(&mut self, session: &mut Session) {
        self.follow(session);
        self.is_stale |= self.collect_reply(true);
        self.follow(session);
    }

    /// The game is not yet lost if fixing line 230 would crown a man, which might then move.
    fn awaits_crowning_choice(&self) -> bool {
        self.fixes_crowning.is_none()
            && self.has_misprint()
            && self.tape.winner() == Some(Side::Black)
            && self.position().uncrowned(Side::Red).next().is_some()
    }

    fn update_machine(&mut self, session: &mut Session) {
        if self.tape.is_at_rest() && self.against == Against::Modern {
            self.show_modern_game(session);
        } else if self.tape.is_at_rest() && self.tape.is_lent {
            self.tape.take_back(session);
        }
        // Memory is left alone while the user is stepping through the program.
        if self.fixes_crowning == Some(true)
            && self.has_misprint()
            && self.is_tapes_game()
            && matches!(self.tape.stage(), Stage::Asks(_) | Stage::Busy)
            && !session.is_paused()
        {
            self.tape.fix_crowning(session);
        }
        if self.reply.is_none() {
            let search = self.modern.reply_search();
            self.reply = search.map(|search| Task::start(&*self.runner, search));
        }
        self.attach_to(session);
    }

    fn show_modern_game(&mut self, session: &mut Session) {
        if !self.tape.is_lent {
            self.tape.is_lent = true;
            self.needs_prompt = true;
        }
        if self.needs_prompt {
            self.needs_prompt = false;
            self.tape.return_to_prompt(session);
        } else if let Some(hop) = self.tape.take_typed_hop() {
            self.complaint = self.play_typed(hop).err();
        }
        board::show(session, &self.modern.position().after(&self.typed));
    }

    fn play_typed(&mut self, hop: [Option<Square>; 2]) -> Result<(), String> {
        let mut path = std::mem::take(&mut self.typed);
        let [Some(from), Some(to)] = hop else {
            return Err("that is not a square".to_owned());
        };
        if path.last() != Some(&from) {
            path = vec![from];
        }
        path.push(to);
        let choices = self.modern.choices();
        let mut paths = choices.iter().map(|turn| turn.path());
        if paths.any(|whole| whole.len() > path.len() && whole.starts_with(&path)) {
            self.typed = path;
            return Ok(());
        }
        self.play_path(&path).map_err(|refusal| refusal.to_string())
    }

    /// RAND takes its seed from the count of frames. That varied when people typed RUN by hand,
    /// but is the same after every automatic load, so a random count is poked in.
    fn seed_tape(&mut self, session: &mut Session) {
        let is_setting_up = self.tape.stage() == Stage::Thinking
            && (session.now().current_line()).is_some_and(|it| line::COPYING_START.contains(&it));
        let is_due = is_setting_up && !self.has_seeded_tape;
        self.has_seeded_tape = is_setting_up;
        if is_due {
            let frames = self.random.u16(..) | NOT_PAUSING;
            session.poke(sysvar::FRAMES, &frames.to_le_bytes());
        }
    }

    fn collect_reply(&mut self, waits: bool) -> bool {
        let Some(search) = self.reply.take_if(|search| waits || search.is_finished()) else {
            return false;
        };
        if let Ok(Some(turn)) = search.finish()
            && self.modern.play_for(Side::Black, turn.path()).is_ok()
        {
            let level = self.level();
            self.weakest_reply = Some(self.weakest_reply.map_or(level, |it| it.min(level)));
        }
        true
    }
}

pub(super) fn has_player_moved(records: &[Record]) -> bool {
    records.iter().any(|it| it.turn_by(Side::Red).is_some())
}

fn is_at_present(session: &Session) -> bool {
    session.machine().clock() >= *session.debugger().timeline().end()
}

//! Keeps the games and the machine in step.

use zeddy_basic::sysvar;
use zeddy_host::Task;
use zeddy_session::Session;

use super::{Against, Games, View};
use crate::tape::{Crowning, Loan, Stage, crown_men, line};
use crate::{Computer, Outcome, Record, Seat, Square};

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
        has_changed |= self.collect_hint() | self.collect_analysis();
        // Any input would end a replay of the past, which has its own inputs.
        if is_at_present(session) {
            self.seed_tape(session);
            has_changed |= self.collect_reply(false) | std::mem::take(&mut self.is_stale);
            if has_changed {
                self.update_machine(session);
            }
        } else {
            self.is_stale |= has_changed;
            self.tape.typed_path = None;
        }
        has_changed
    }

    /// The result of a game that has just ended, as if the player had red. Each game gives one,
    /// however often it is undone, unless it was between two people or its board was changed.
    pub fn take_result(&mut self, session: &Session) -> Option<(Computer, Outcome)> {
        if !is_at_present(session) {
            return None;
        }
        let outcome = self.outcome()?;
        let is_counted = match self.against {
            Against::Tape => self.tape.mark_counted(),
            Against::Modern => std::mem::replace(&mut self.is_modern_counted, true),
        };
        self.is_stale |= !is_counted;
        let outcome = match (outcome, self.seat()) {
            (_, Seat::Both) => return None,
            (Outcome::Won(side), Seat::Black) => Outcome::Won(side.other()),
            _ => outcome,
        };
        let is_fair = self.records().iter().all(|it| it.played.is_some());
        (!is_counted && is_fair && self.has_person_moved(self.against))
            .then(|| (self.computer(), outcome))
    }

    /// Waits for the modern opponent, if it is thinking.
    pub(crate) fn wait_for_reply(&mut self, session: &mut Session) {
        self.follow(session);
        self.is_stale |= self.collect_reply(true);
        self.follow(session);
    }

    pub(super) fn has_person_moved(&self, against: Against) -> bool {
        let (records, seat) = match against {
            Against::Tape => (self.tape.records(), Seat::Red),
            Against::Modern => (self.modern.records(), self.modern.seat),
        };
        let is_persons = |it: &Record| it.played.as_ref().is_some_and(|&(side, _)| seat.has(side));
        records.iter().any(is_persons)
    }

    fn update_machine(&mut self, session: &mut Session) {
        self.follow_shown();
        if self.view == View::Present {
            self.end_loan_to_view(session);
        }
        self.referee_typed_turn();
        match (self.against, self.view) {
            _ if !self.tape.is_at_rest() => {}
            (Against::Tape, _) if self.tape.loan == Some(Loan::Whole) => {
                self.tape.take_back(session)
            }
            (Against::Tape, View::Present) => {}
            (Against::Tape, _) => self.show_view(session),
            (Against::Modern, _) => self.show_modern_game(session),
        }
        self.give_crowns(session);
        if self.reply.is_none() {
            let search = self.modern.reply_search();
            self.reply = search.map(|search| Task::start(&*self.runner, search));
        }
        if self.outcome().is_some() {
            self.analyse();
        }
        self.attach_to(session);
    }

    fn give_crowns(&mut self, session: &mut Session) {
        self.tape.expects_crowns = self.crowning != Crowning::Never;
        let is_due = match self.tape.stage() {
            Stage::Asks(_) => true,
            // Memory is left alone while the user is stepping through the program.
            stage => stage == Stage::Busy && !session.is_paused(),
        };
        match self.crowning {
            _ if !(is_due && self.has_misprint() && self.is_tapes_game()) => {}
            Crowning::ByReferee if let Some(square) = crown_men(session) => {
                self.crowned = Some(square);
                self.tape.follow(session);
            }
            Crowning::ByProgram => self.tape.fix_crowning(session),
            Crowning::ByReferee | Crowning::Never => {}
        }
    }

    fn referee_typed_turn(&mut self) {
        let Some(path) = self.tape.typed_path.take() else {
            return;
        };
        self.view = View::Present;
        self.complaint = self.play_path(&path).err().map(|it| it.to_string());
        if self.complaint.is_some() || self.against == Against::Modern {
            self.tape.ask_again();
        }
    }

    fn show_modern_game(&mut self, session: &mut Session) {
        self.needs_prompt |= self.tape.loan.replace(Loan::Whole) != Some(Loan::Whole);
        if self.needs_prompt {
            self.needs_prompt = false;
            self.tape.return_to_prompt(session);
        } else if let Some(hop) = self.tape.take_typed_hop() {
            self.complaint = self.play_typed(hop).err();
        }
        let typed = if self.view == View::Present {
            &self.typed[..]
        } else {
            &[]
        };
        self.put_in_memory(session, self.position().after(typed));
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
            && self.modern.play_path(turn.path()).is_ok()
        {
            let level = self.level();
            self.weakest_reply = Some(self.weakest_reply.map_or(level, |it| it.min(level)));
        }
        true
    }
}

fn is_at_present(session: &Session) -> bool {
    session.machine().clock() >= *session.debugger().timeline().end()
}

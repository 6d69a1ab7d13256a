//! What the panes and hotkeys ask of the games.

use std::path::PathBuf;

use zeddy_checkers::tape::Crowning;
use zeddy_checkers::{Against, Computer, PdnGame, Seat, Side, Turn, View};
use zeddy_session::Session;

use super::{Games, TABLE, is_in_deck, load_built_in};
use crate::checkers::game_files;
use crate::checkers::request::Request;
use crate::services::{edits, loading};
use crate::shared::Shared;

pub(crate) enum Command {
    Play(Turn),
    Serve(Request),
    PlayAgainst(Computer),
    TakeSeat(Seat),
    SetCrowning(Crowning),
    /// Shows the game after so many records.
    LookBack(usize),
    /// Starts from the position that has been set up, with this side to move.
    Begin(Side),
    Open(PathBuf),
    /// Shows a game that has been read, once any tape that it needs is on its way.
    Show(Box<PdnGame>),
    /// Whether true speed skips the wait for the program's replies.
    QuickReplies(bool),
    SetWatchingPace(f32),
}

impl Games {
    fn start_again(&mut self, shared: &mut Shared) {
        shared.session.keeping().keep_copy();
        if self.games.start_again(&mut shared.session).is_err() {
            if is_in_deck(&shared.session) {
                shared.actions.ask(loading::Command::LoadAgain { from: 0 });
            } else {
                load_built_in(&mut shared.actions);
            }
        }
    }

    fn set_crowning(&mut self, crowning: Crowning) {
        self.options.fix_crowning =
            (crowning != Crowning::ByReferee).then_some(crowning == Crowning::ByProgram);
        self.games.set_crowning(crowning);
    }

    fn look_back(&mut self, count: usize) {
        if self.view() != View::SettingUp {
            self.games.look_back(count);
            self.jumps += 1;
        }
    }

    fn open(&mut self, path: PathBuf, shared: &mut Shared) {
        let Some(game) = shared.actions.report(game_files::read(&path, shared)) else {
            return;
        };
        if self.tape().program().is_none() {
            load_built_in(&mut shared.actions);
        }
        shared.actions.ask(Command::Show(Box::new(game)));
    }

    fn show(&mut self, game: PdnGame, shared: &mut Shared) {
        if game.has_more {
            shared
                .actions
                .tell("The file has several games, and this is the first");
        }
        shared.session.keeping().keep_copy();
        self.games.open(&mut shared.session, game);
        self.go_on(shared);
    }

    fn begin(&mut self, to_move: Side, shared: &mut Shared) {
        shared.session.keeping().keep_copy();
        match self.games.finish_setting_up(&mut shared.session, to_move) {
            Ok(()) => self.go_on(shared),
            Err(reason) => self.refuse(reason.to_string()),
        }
    }

    /// Undoes or redoes a turn, if there is one.
    pub(super) fn step(
        &mut self,
        can: fn(&zeddy_checkers::Games) -> bool,
        step: fn(&mut zeddy_checkers::Games, &mut Session),
        shared: &mut Shared,
    ) {
        self.follow(shared);
        if self.is_available && can(&self.games) {
            step(&mut self.games, &mut shared.session);
            self.go_on(shared);
        }
    }

    /// A player who goes on with the game wants the ZX81 to run, even if it was paused.
    fn go_on(&mut self, shared: &mut Shared) {
        shared.session.resume();
        shared.actions.ask(edits::Command::Forget);
        self.first_crown = None;
        self.jumps += 1;
    }

    fn play_against(&mut self, computer: Computer, shared: &mut Shared) {
        if let Computer::Modern(level) = computer {
            self.options.level = level;
            self.games.set_level(level);
        }
        match computer {
            Computer::Tape => self.games.switch_to(Against::Tape),
            Computer::Modern(_) => {
                self.games.switch_to(Against::Modern);
                if self.seat() == Seat::Both {
                    self.games.take_seat(Seat::Red);
                }
            }
        }
        self.go_on(shared);
    }

    fn serve(&mut self, request: Request, shared: &mut Shared) {
        let (games, session) = (&mut self.games, &mut shared.session);
        let shown = games.records_shown();
        match request {
            Request::SwitchOpponent => games.switch_to(match games.against() {
                Against::Tape => Against::Modern,
                Against::Modern => Against::Tape,
            }),
            Request::NewGame => self.start_again(shared),
            Request::Undo => return shared.actions.ask(edits::Command::Undo),
            Request::Redo => return shared.actions.ask(edits::Command::Redo),
            Request::Hint => return games.ask_for_hint(),
            Request::Watch => return self.watching.is_on ^= true,
            Request::Skip => return self.watching.skip(),
            Request::Flip => return self.is_flipped ^= true,
            Request::Export => return game_files::export(self, &mut shared.actions),
            Request::Open => return game_files::choose(&mut shared.actions),
            Request::Earlier => return self.look_back(shown.saturating_sub(1)),
            Request::Later => return self.look_back(shown + 1),
            Request::NextBlunder => {
                let next = games.next_blunder().map_or(shown, |it| it.index + 1);
                return self.look_back(next);
            }
            Request::Present => games.look_back(usize::MAX),
            Request::PlayOn => games.play_on(session),
            Request::SetUp => games.begin_setting_up(),
            Request::Resign => games.resign(session),
            Request::CrownMen => self.set_crowning(Crowning::ByReferee),
            Request::EndTurn if let Some(tape) = games.tape_mut() => tape.end_turn(),
            Request::CarryOn if let Some(tape) = games.tape_mut() => tape.carry_on(session),
            Request::EndTurn | Request::CarryOn | Request::Help | Request::Resume => {}
        }
        self.go_on(shared);
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        self.refusal = None;
        // An earlier action of this tick may have replaced the machine.
        self.follow(shared);
        match command {
            Command::Play(turn) => match self.games.play(&turn) {
                Ok(()) => {
                    self.first_crown = None;
                    shared.session.resume();
                }
                Err(reason) => self.refuse(reason.to_string()),
            },
            Command::Serve(request) if self.is_available => self.serve(request, shared),
            Command::Serve(_) => {}
            Command::PlayAgainst(computer) => self.play_against(computer, shared),
            Command::TakeSeat(seat) => {
                self.games.take_seat(seat);
                self.go_on(shared);
            }
            Command::SetCrowning(crowning) => self.set_crowning(crowning),
            Command::LookBack(count) => self.look_back(count),
            Command::Begin(to_move) => self.begin(to_move, shared),
            Command::Open(path) => self.open(path, shared),
            Command::Show(game) => self.show(*game, shared),
            Command::QuickReplies(is_on) => self.options.original_pace = !is_on,
            Command::SetWatchingPace(pace) => self.watching.lines_a_second = pace,
        }
        shared.settings.set(TABLE, &self.options);
        self.follow(shared);
        self.changes += 1;
    }
}

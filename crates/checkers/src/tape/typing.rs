//! Types for the player, each line when the program asks for it.
//!
//! Lines are never typed ahead. If the program stopped meanwhile, BASIC would take the number of
//! a square for the number of a line to delete.

use std::collections::VecDeque;

use zeddy_basic::{Memory, charset, sysvar};
use zeddy_machine::Keys;
use zeddy_session::Session;

use super::program::line;
use super::state::{GameState, Question, Stage, variable};
use crate::{Side, Turn};

const AT_FROM: Stage = Stage::Asks(Question::From);
const AT_TO: Stage = Stage::Asks(Question::To);
const AT_AGAIN: Stage = Stage::Asks(Question::Again);
/// The answers to [`Question::Again`].
const GO_ON: &str = "Y";
const END_TURN: &str = "";

const BREAK: &str = "SPACE";
const QUOTE: &str = "SHIFT+P";
const LEFT: &str = "SHIFT+5";
const RIGHT: &str = "SHIFT+8";
const RUBOUT: &str = "SHIFT+0";
const GRAPHICS: &str = "SHIFT+9";
const FUNCTION: &str = "SHIFT+NEWLINE";
const KEY_FRAMES: u32 = 4;
/// Enough to stop our copy many times over. An altered one may never stop.
const TRIES_TO_STOP: u8 = 50;

/// What MODE holds at the G and F cursors. The key that turns either on also turns it off.
const GRAPHICS_MODE: u8 = 4;
const FUNCTION_MODE: u8 = 1;

/// What remains to be typed.
#[derive(Clone, Debug)]
pub(crate) enum PendingInput {
    /// These lines, each at its stage. Any other stage means that someone else has typed.
    Lines(VecDeque<(Stage, String)>),
    /// Whatever stops the program, and then these commands.
    Commands { tries: u8, commands: Vec<String> },
}

/// How far the typing has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypingProgress {
    Typing,
    Finished,
    /// The program did not do what was expected, and the rest has been dropped.
    Interrupted,
}

impl PendingInput {
    pub(super) fn restart() -> Self {
        Self::commands(vec!["RUN".to_owned()])
    }

    /// Starts a side's turn with the board as it is. Only RUN can make variables that have gone.
    pub(super) fn go_on(memory: Memory, side: Side) -> Self {
        if variable(memory, "Z").is_none() {
            return Self::restart();
        }
        let line = match side {
            Side::Red => line::PLAYERS_TURN,
            Side::Black => line::COMPUTERS_TURN,
        };
        let commands = ["LET Z=0", "LET A$=\"\"", &format!("GOTO {line}")];
        Self::commands(commands.map(str::to_owned).into())
    }

    pub(super) fn resign() -> Self {
        Self::commands(vec![format!("GOTO {}", line::YOU_WIN)])
    }

    pub(super) fn ask_again(stage: Stage) -> Self {
        Self::Lines(back_to_from(stage).into())
    }

    fn commands(commands: Vec<String>) -> Self {
        let tries = TRIES_TO_STOP;
        Self::Commands { tries, commands }
    }

    pub(super) fn move_again() -> Self {
        Self::line(AT_AGAIN, GO_ON.to_owned())
    }

    /// Plays a turn, from whichever question the program is asking.
    pub(crate) fn turn(state: &GameState, turn: &Turn) -> Self {
        let mut lines = VecDeque::new();
        for (from, to) in turn.path().iter().zip(&turn.path()[1..]) {
            lines.push_back((AT_AGAIN, GO_ON.to_owned()));
            lines.extend([(AT_FROM, from.to_string()), (AT_TO, to.to_string())]);
        }
        lines.push_back((AT_AGAIN, END_TURN.to_owned()));
        if state.stage != AT_AGAIN {
            lines.pop_front();
        }
        if state.stage == AT_TO && state.from == Some(turn.from()) {
            lines.pop_front();
        } else if state.stage == AT_TO {
            // Every answer to TO would move or erase the piece that has been named.
            lines = back_to_from(AT_TO).into_iter().chain(lines).collect();
        }
        Self::Lines(lines)
    }

    pub(super) fn end_turn() -> Self {
        Self::line(AT_AGAIN, END_TURN.to_owned())
    }

    /// Takes a stopped game up where it was, if the variables that it needs are still there.
    pub(super) fn carry_on(session: &Session) -> Option<Self> {
        variable(session.memory(), "Z")?;
        let at_players_turn = [line::TAKING_A_MOVE, line::PRINTING];
        let command = match session.now().current_line() {
            Some(at) if line::ENDING_A_TURN.contains(&at) => {
                format!("GOTO {}", line::COMPUTERS_TURN)
            }
            Some(at) if !at_players_turn.iter().any(|it| it.contains(&at)) => "CONT".to_owned(),
            _ => format!("GOTO {}", line::PLAYERS_TURN),
        };
        Some(Self::line(Stage::Stopped, command))
    }

    fn line(stage: Stage, text: String) -> Self {
        Self::Lines([(stage, text)].into())
    }

    /// Queues the next line if the time has come.
    pub(crate) fn type_next(&mut self, session: &mut Session) -> TypingProgress {
        let now = session.now();
        if now.is_typing() {
            return TypingProgress::Typing;
        }
        let Some(stage) = Stage::of(session) else {
            return TypingProgress::Typing;
        };
        match self {
            Self::Lines(lines) => match lines.front() {
                None => return TypingProgress::Finished,
                Some(_) if !now.is_ready() => {}
                Some((expected, _)) if *expected != stage => return TypingProgress::Interrupted,
                Some((_, text)) => {
                    enter(session, stage, text);
                    lines.pop_front();
                }
            },
            Self::Commands { tries: 0, .. } => return TypingProgress::Interrupted,
            Self::Commands { commands, .. } if now.is_ready() && !now.is_in_input() => {
                let stages = std::iter::once(stage).chain(std::iter::repeat(Stage::Stopped));
                *self = Self::Lines(stages.zip(std::mem::take(commands)).collect());
            }
            Self::Commands { tries, .. } => {
                *tries -= 1;
                try_to_stop(session, stage);
            }
        }
        TypingProgress::Typing
    }
}

/// The lines that leave FROM or TO unanswered, and go back to FROM.
fn back_to_from(stage: Stage) -> [(Stage, String); 2] {
    let again = format!("GOTO {}", line::PLAYERS_TURN);
    [(stage, "STOP".to_owned()), (Stage::Stopped, again)]
}

fn try_to_stop(session: &mut Session, stage: Stage) {
    match stage {
        _ if !session.now().is_ready() => press(session, BREAK, 1),
        // A string INPUT would take STOP for text.
        AT_AGAIN => enter(session, stage, GO_ON),
        _ => enter(session, stage, "STOP"),
    }
}

/// Enters a line in place of anything that the user has half typed.
fn enter(session: &mut Session, stage: Stage, text: &str) {
    match session.machine().peek(sysvar::MODE) {
        GRAPHICS_MODE => press(session, GRAPHICS, 1),
        FUNCTION_MODE => press(session, FUNCTION, 1),
        _ => {}
    }
    let typed = session.now().typed_so_far();
    let is_string = stage == AT_AGAIN;
    let is_untouched = typed.is_empty() && !is_string || typed == [charset::QUOTE; 2] && is_string;
    if !is_untouched {
        press(session, RIGHT, typed.len());
        press(session, RUBOUT, typed.len());
        if is_string {
            press(session, QUOTE, 2);
            press(session, LEFT, 1);
        }
    }
    let typed = session.keyboard().type_text(&format!("{text}\n"));
    debug_assert!(typed.is_ok(), "digits and keywords all have keys");
}

fn press(session: &mut Session, chord: &str, times: usize) {
    let keys = chord.parse().unwrap_or(Keys::NONE);
    (0..times).for_each(|_| session.keyboard().hold(keys, KEY_FRAMES));
}

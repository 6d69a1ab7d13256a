//! The monitor's commands for Checkers.

use std::sync::Arc;

use zeddy_basic::charset;
use zeddy_host::Queue;
use zeddy_monitor::{Command, Reply};
use zeddy_session::{CommandError, Notice, Session, Until};

use crate::tape::{Crowning, GameState, PendingInput, Refusal, TypingProgress, board, crown_men};
use crate::{Contents, Games, Level, Opponent, Side, Square, games};

/// The name of an attachment that only has to be there.
const HAS_EXPLAINED: &str = "checkers-crowned";

/// The commands to add to a [`Console`](zeddy_monitor::Console).
pub fn commands() -> [Command; 4] {
    [
        Command {
            name: "board",
            arguments: "",
            summary: "Show the Checkers board, the 100 bytes after 16516. X and $ are the computer's.",
            start: show_board,
        },
        Command {
            name: "move",
            arguments: "SQUARE SQUARE...",
            summary: "Play a whole refereed turn of Checkers, and wait for the reply.",
            start: play_turn,
        },
        Command {
            name: "crown",
            arguments: "",
            summary: "Fix line 230 of Checkers in memory, and crown the men that it has missed.",
            start: fix_crowning,
        },
        Command {
            name: "hint",
            arguments: "[LEVEL]",
            summary: "Show red's best turn in Checkers, as found at LEVEL 1 to 5 (5 by default).",
            start: show_hint,
        },
    ]
}

impl From<Refusal> for CommandError {
    fn from(refusal: Refusal) -> Self {
        Self::failed(refusal)
    }
}

/// The board's own frame labels its rows and columns, and each row follows its first address.
fn show_board(session: &mut Session, _: &str) -> Result<Reply, CommandError> {
    let symbol = |&code: &u8| match board::contents(code) {
        Contents::Empty => " .".to_owned(),
        Contents::Unused => "  ".to_owned(),
        _ => format!(" {}", charset::to_char(code)),
    };
    let rows = board::bytes(session.memory()).chunks(board::WIDTH);
    let addresses = (board::ORIGIN + 1..).step_by(board::WIDTH);
    Ok(Reply::lines(rows.zip(addresses).map(|(row, address)| {
        let symbols: String = row.iter().map(symbol).collect();
        format!("{address} {}", symbols.trim_end())
    })))
}

fn fix_crowning(session: &mut Session, _: &str) -> Result<Reply, CommandError> {
    GameState::of(session).program()?.fix_crowning(session);
    Ok(Reply::silent())
}

fn show_hint(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let level = match arguments.split_whitespace().collect::<Vec<_>>()[..] {
        [] => Level::STRONGEST,
        [level] => level.parse().map_err(CommandError::failed)?,
        _ => return Err(CommandError::Usage),
    };
    let state = GameState::of(session);
    state.program()?;
    // In the middle of a typed chain of jumps, only that piece may move.
    let turns = if state.choices.is_empty() || games::is_modern(session) {
        state.position.legal_turns(Side::Red)
    } else {
        state.choices
    };
    let best = Opponent::adviser(level).choose_among(&state.position, Side::Red, turns, &[]);
    let Some(best) = best else {
        return Ok(Reply::line("none"));
    };
    let squares: Vec<_> = best.path().iter().map(Square::to_string).collect();
    Ok(Reply::line(squares.join(" ")))
}

fn play_modern_turn(session: &mut Session, path: &[Square]) -> Result<Reply, CommandError> {
    // The command waits for the reply, so the search need not run anywhere else.
    let mut games = Games::new(session.machine().clock(), Arc::new(Queue::default()));
    games.wait_for_reply(session);
    games.play_path(path)?;
    games.wait_for_reply(session);
    Ok(Reply::silent())
}

fn play_turn(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let path = Square::path(arguments).map_err(CommandError::failed)?;
    if path.len() < 2 {
        return Err(CommandError::Usage);
    }
    GameState::of(session).program()?;
    if games::is_modern(session) {
        return play_modern_turn(session, &path);
    }
    let mut pending = None;
    Ok(Reply::each_time(Until::Ready, move |session| {
        let pending = match &mut pending {
            Some(begun) => {
                crown_for_program(session);
                begun
            }
            None => {
                let state = GameState::of(session);
                pending.insert(PendingInput::turn(&state, &state.referee(&path)?))
            }
        };
        match pending.type_next(session) {
            TypingProgress::Interrupted => Err(CommandError::failed(
                "the program did not take the whole turn",
            )),
            progress => Ok(progress == TypingProgress::Finished),
        }
    }))
}

/// Gives the crown that line 230 has not, and says why the first time.
fn crown_for_program(session: &mut Session) {
    if !games::keeps_fault(session)
        && let Some(square) = crown_men(session)
        && session.now().attachment(HAS_EXPLAINED).is_none()
    {
        session.attach(HAS_EXPLAINED, [].into());
        session.notify(Notice::Done(Crowning::explain(square)));
    }
}

//! The state of the game as memory has it, and the referee's ruling on a move.

use std::fmt;

use zeddy_basic::{Memory, Value};
use zeddy_session::{Activity, Session};

use super::board;
use super::program::{Program, line};
use crate::{Draw, Illegal, Position, Side, Square, Turn};

/// What the program asks. It prints as it does on the television.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Which piece to move.
    From,
    /// Where to put it.
    To,
    /// Whether the turn goes on.
    Again,
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::From => "FROM ?",
            Self::To => "TO ?",
            Self::Again => "CAN YOU MOVE AGAIN ?",
        })
    }
}

/// What the program is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// It is not in memory.
    #[default]
    Absent,
    /// The machine is starting or loading, so it may be on its way.
    Loading,
    /// It sets up the men, or looks for its move.
    Thinking,
    /// It takes in an answer, or prints the board.
    Busy,
    /// It waits for an answer.
    Asks(Question),
    /// It has printed YOU WIN.
    Resigned,
    /// It has stopped at BREAK or an error, or has not been started.
    Stopped,
}

impl Stage {
    /// Whether the player has to wait for the program.
    pub fn is_working(self) -> bool {
        matches!(self, Self::Thinking | Self::Busy)
    }

    /// The stage of a program that is in memory. `None` while the editor is busy with a key.
    pub(super) fn of(session: &Session) -> Option<Self> {
        let is_busy = |number| {
            let busy = [line::TAKING_A_MOVE, line::ENDING_A_TURN, line::PRINTING];
            busy.iter().any(|lines| lines.contains(&number))
        };
        let now = session.now();
        Some(match (now.activity(), now.current_line()) {
            (Activity::Editing, _) => return None,
            (Activity::Booting | Activity::Loading, _) => Self::Loading,
            (Activity::Running, Some(number)) if is_busy(number) => Self::Busy,
            (Activity::Running, Some(_)) => Self::Thinking,
            (_, Some(line::INPUT_FROM)) if now.is_in_input() => Self::Asks(Question::From),
            (_, Some(line::INPUT_TO)) if now.is_in_input() => Self::Asks(Question::To),
            (_, Some(line::INPUT_AGAIN)) if now.is_in_input() => Self::Asks(Question::Again),
            (_, Some(line::YOU_WIN)) => Self::Resigned,
            _ => Self::Stopped,
        })
    }
}

/// Why the referee will not play a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It breaks a rule.
    #[error(transparent)]
    Illegal(#[from] Illegal),
    /// The program is not in memory.
    #[error("Checkers is not in memory")]
    Absent,
    /// The program is not waiting for a move.
    #[error("Checkers is not waiting for a move")]
    NotAsking,
    /// A move has been typed, and the piece has no further jump.
    #[error(
        "you have already moved; an empty answer to {} ends the turn",
        Question::Again
    )]
    AlreadyMoved,
    /// A position that is being set up lacks a side.
    #[error("{0} needs at least one piece")]
    NoPieces(Side),
    /// The modern game is over.
    #[error("the game is over: {0} has won")]
    WonBy(Side),
    /// The player has no move at all.
    #[error("the game is over: you have no move left, so you have lost")]
    Lost,
    /// The program has given up.
    #[error("the game is over: you have won")]
    Won,
    /// The modern game has been drawn.
    #[error("the game is over: it is drawn, as {0}")]
    Drawn(Draw),
}

/// The game as memory has it at one moment.
#[derive(Default)]
pub(crate) struct GameState {
    pub(super) program: Option<Program>,
    pub(super) stage: Stage,
    pub(crate) position: Position,
    /// The last answers to FROM and TO, if they were squares.
    pub(super) from: Option<Square>,
    pub(super) to: Option<Square>,
    /// Whether the player has moved, and has not yet ended the turn.
    pub(super) is_mid_turn: bool,
    pub(crate) choices: Vec<Turn>,
}

impl GameState {
    /// A look at a machine whose editor is not in the middle of a key.
    pub(crate) fn of(session: &Session) -> Self {
        let memory = session.memory();
        match Program::find(memory) {
            Some(program) => Self::new(program, Stage::of(session).unwrap_or(Stage::Busy), memory),
            None => Self::default(),
        }
    }

    pub(super) fn new(program: Program, stage: Stage, memory: Memory) -> Self {
        let square = |name| variable(memory, name)?.to_string().parse().ok();
        let goes_on =
            variable(memory, "A$").is_some_and(|answer| answer != Value::String([][..].into()));
        let mut state = Self {
            program: Some(program),
            stage,
            position: board::position(memory),
            from: square("G"),
            to: square("H"),
            is_mid_turn: goes_on || stage == Stage::Asks(Question::Again),
            choices: Vec::new(),
        };
        state.choices = state.find_choices();
        state
    }

    /// The turn that follows a path of two squares or more, if the player may play it now.
    pub(crate) fn referee(&self, path: &[Square]) -> Result<Turn, Refusal> {
        match self.stage {
            Stage::Absent => Err(Refusal::Absent),
            Stage::Resigned => Err(Refusal::Won),
            Stage::Asks(_) if self.is_lost() => Err(Refusal::Lost),
            Stage::Asks(_) if self.choices.is_empty() => Err(Refusal::AlreadyMoved),
            Stage::Asks(_) => Ok(self.position.judge(Side::Red, &self.choices, path)?),
            _ => Err(Refusal::NotAsking),
        }
    }

    pub(crate) fn program(&self) -> Result<Program, Refusal> {
        self.program.ok_or(Refusal::Absent)
    }

    pub(super) fn is_lost(&self) -> bool {
        matches!(self.stage, Stage::Asks(Question::From | Question::To)) && self.choices.is_empty()
    }

    fn find_choices(&self) -> Vec<Turn> {
        let chain = self.rest_of_chain().unwrap_or_default();
        match self.stage {
            Stage::Asks(Question::Again) => chain,
            Stage::Asks(Question::From) if !chain.is_empty() => chain,
            // Having asked for a piece, the program has no way to end the turn without a move.
            Stage::Asks(_) => self.position.legal_turns(Side::Red),
            _ => Vec::new(),
        }
    }

    /// The ways on for a piece whose jump has been typed straight into the ZX81.
    fn rest_of_chain(&self) -> Option<Vec<Turn>> {
        let (from, to) = (self.from?, self.to?);
        let has_jumped = self.is_mid_turn && from.jumped_to_reach(to).is_some();
        let may_go_on =
            self.position.piece(to)?.side == Side::Red && to.row() != Side::Red.far_row();
        (has_jumped && may_go_on).then(|| self.position.jumps(to))
    }
}

pub(super) fn variable<'a>(memory: Memory<'a>, name: &str) -> Option<Value<'a>> {
    let found = memory.variables().find(|variable| variable.name == name);
    found.map(|variable| variable.value)
}

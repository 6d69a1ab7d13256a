//! What a tape's BASIC says about the machine that it expects, where the bus would not show it in time.

use std::collections::HashSet;

use zeddy_basic::syntax::{Expression, Form, Function, Operator, Statement};
use zeddy_basic::{Line, charset, keyword, sysvar};
use zeddy_tape::Tape;

/// A test for one of these only asks how much RAM there is.
const ENDS_OF_RAM: [u16; 3] = [0x4400, 0x4800, 0x8000];

const QS_SELECT: u16 = 32767;
const QS_DATA: u16 = 32766;
const DCP_WORD: u16 = 49149;
const STAR: u8 = 0x17;

/// A line that lets its program run only with a certain RAMTOP.
#[derive(Clone, Copy, Debug)]
pub(super) struct RamtopCheck {
    pub(super) line: u16,
    pub(super) ramtop: u16,
}

/// A board that is not emulated, and what the listing does that calls for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingBoard {
    /// The board, with its article.
    pub name: &'static str,
    /// What the program does, as a phrase.
    pub evidence: String,
}

fn lines(tape: &Tape) -> impl Iterator<Item = Line<'_>> {
    let memories = tape.programs().map(|program| program.memory());
    memories
        .filter(|memory| !memory.is_zx80())
        .flat_map(|memory| memory.lines())
}

/// A line's IFs and its action, or nothing if it is not BASIC.
fn statements(line: Line) -> Vec<Statement> {
    Statement::parse_line(line.body).unwrap_or_default()
}

pub(super) fn ramtop_check(tape: &Tape) -> Option<RamtopCheck> {
    // The Machine pane asks at each repaint, so most lines are never parsed.
    let mut peeking = lines(tape).filter(|line| {
        line.body.first() == Some(&keyword::IF) && line.body.contains(&keyword::PEEK)
    });
    peeking.find_map(|line| {
        let ramtop = ramtop_wanted_by(&statements(line))?;
        let line = line.number;
        (!ENDS_OF_RAM.contains(&ramtop)).then_some(RamtopCheck { line, ramtop })
    })
}

fn ramtop_wanted_by(statements: &[Statement]) -> Option<u16> {
    let [test, .., action] = statements else {
        return None;
    };
    let Form::Operation(operator, pair) = &test.operands.first()?.form else {
        return None;
    };
    let is_demand = match operator {
        Operator::Equal | Operator::Unequal => true,
        // Other programs use `>` to learn whether they have room to spare.
        Operator::Greater => action.keyword == keyword::STOP || action.walk().any(names_ramtop),
        _ => false,
    };
    if !is_demand {
        return None;
    }
    let unit = match ramtop_weights(&pair[0])? {
        [0.0, 1.0] => 256.0,
        [1.0, 256.0] => 1.0,
        _ => return None,
    };
    u16::try_from((pair[1].constant()? * unit) as i64).ok()
}

fn names_ramtop(expression: &Expression) -> bool {
    matches!(&expression.form, Form::String(codes) if charset::to_text(codes).replace(' ', "").contains("RAMTOP"))
}

/// What RAMTOP's low and high bytes are multiplied by, in a sum of nothing else.
fn ramtop_weights(expression: &Expression) -> Option<[f64; 2]> {
    match &expression.form {
        Form::Function(Function::Peek, address) => {
            match address.constant()? - f64::from(sysvar::RAMTOP) {
                0.0 => Some([1.0, 0.0]),
                1.0 => Some([0.0, 1.0]),
                _ => None,
            }
        }
        Form::Operation(Operator::Add, pair) => {
            let (left, right) = (ramtop_weights(&pair[0])?, ramtop_weights(&pair[1])?);
            Some([left[0] + right[0], left[1] + right[1]])
        }
        Form::Operation(Operator::Multiply, pair) => {
            let (factor, reading) = match pair[0].constant() {
                Some(factor) => (factor, &pair[1]),
                None => (pair[1].constant()?, &pair[0]),
            };
            Some(ramtop_weights(reading)?.map(|weight| weight * factor))
        }
        _ => None,
    }
}

/// The first line that needs a printer, which a trial run may not get to.
pub fn first_printing_line(tape: &Tape) -> Option<u16> {
    const PRINTING: [u8; 3] = [keyword::COPY, keyword::LPRINT, keyword::LLIST];
    // Hi-res drivers take their commands from `IF USR n THEN LPRINT`, and print nothing.
    let is_driver_call = |it: &Statement| it.keyword == keyword::IF && it.calls_machine_code();
    let prints = |line: &Line| {
        let statements = statements(*line);
        !statements.iter().any(is_driver_call)
            && statements.iter().any(|it| PRINTING.contains(&it.keyword))
    };
    lines(tape).find(prints).map(|line| line.number)
}

/// Whether a listing drives a Quicksilva sound board, which a trial run may not get to.
pub(super) fn plays_qs_sound(tape: &Tape) -> bool {
    let pokes = Pokes::on(tape);
    // No sound starts without the AY's register 7, the mixer.
    pokes.values_at(QS_SELECT).any(|value| value == Some(7.0))
        && pokes.values_at(QS_DATA).next().is_some()
}

/// Whether a listing makes some machine code as it runs: by POKEs of its bytes in turn, or from
/// their digits in a string or a REM.
pub(super) fn builds_code(tape: &Tape, code: [u8; 3]) -> bool {
    let [a, b, c] = code;
    let spellings = [
        format!("{a:02X}{b:02X}{c:02X}"),
        format!("{a},{b},{c}"),
        format!("{a:03}{b:03}{c:03}"),
    ];
    let mut poked = Vec::new();
    for line in lines(tape) {
        let text = charset::to_text(line.body).replace(' ', "");
        if spellings.iter().any(|it| text.contains(it)) {
            return true;
        }
        if line.body.first() == Some(&keyword::POKE) {
            poked.extend(statements(line).iter().map(|it| it.operands[1].constant()));
        }
    }
    poked
        .array_windows()
        .any(|run| *run == code.map(|byte| Some(byte.into())))
}

/// Boards that are not emulated, and that the bus cannot tell from RAM or from a syntax error.
pub fn missing_boards(tape: &Tape) -> Vec<MissingBoard> {
    let pokes = Pokes::on(tape);
    let is_poked = |address| pokes.values_at(address).next().is_some();
    let has_mode = |line: Line| match line.body {
        [keyword::SLOW | keyword::CLS, mode @ .., charset::NEWLINE] => {
            Expression::parse(mode).is_ok_and(|mode| matches!(mode.form, Form::Number(_)))
        }
        _ => false,
    };
    let mut boards = Vec::new();
    if is_poked(DCP_WORD) {
        let (name, evidence) = ("a DCP speech synthesiser", format!("POKEs {DCP_WORD}"));
        boards.push(MissingBoard { name, evidence });
    }
    if lines(tape).any(has_mode) {
        let (name, evidence) = ("a G007 hi-res board", "gives SLOW or CLS a number".into());
        boards.push(MissingBoard { name, evidence });
    }
    let has_star = |line: Line| {
        let mut statements = line.body.split(|&code| code == keyword::THEN);
        line.body.first() != Some(&keyword::REM)
            && statements.any(|it| matches!(it, [keyword::LOAD | keyword::SAVE, STAR, ..]))
    };
    if lines(tape).any(has_star) {
        let (name, evidence) = ("an SD81 Booster", "has a * after LOAD or SAVE".into());
        boards.push(MissingBoard { name, evidence });
    }
    boards
}

/// A tape's POKEs, and the constants that its variables are set to.
#[derive(Default)]
struct Pokes {
    operands: Vec<Vec<Expression>>,
    constants: HashSet<(String, i64)>,
}

impl Pokes {
    fn on(tape: &Tape) -> Self {
        let mut pokes = Self::default();
        for statement in lines(tape).flat_map(statements) {
            let name = statement.target.as_ref().and_then(Expression::name);
            match (statement.keyword, name) {
                (keyword::POKE, _) => pokes.operands.push(statement.operands),
                (keyword::LET, Some(name))
                    if let Some(value) = statement.operands[0].constant() =>
                {
                    pokes.constants.insert((name.to_owned(), value as i64));
                }
                _ => {}
            }
        }
        pokes
    }

    /// For each POKE to an address, its value if that is a constant.
    fn values_at(&self, address: u16) -> impl Iterator<Item = Option<f64>> {
        let is_at = move |target: &Expression| match target.name() {
            Some(name) => self.constants.contains(&(name.to_owned(), address.into())),
            None => target.constant() == Some(address.into()),
        };
        let pokes = self.operands.iter().filter(move |pair| is_at(&pair[0]));
        pokes.map(|pair| pair[1].constant())
    }
}

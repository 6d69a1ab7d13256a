//! What is lost when another tool builds a listing that was written in its dialect.

use super::{Dialect, numbering, tools, writer};
use crate::charset::{INVERSE, NUMBER_MARK, QUOTE};
use crate::{Line, Memory, Number, keyword};

/// What zxtext2p or zmakebas would refuse, change or leave out, in building the listing that
/// [`write`](super::write) gives. Each warning names its lines. Other dialects have none.
pub fn export_warnings(memory: Memory, dialect: Dialect) -> Vec<String> {
    let Some((longest_row, largest)) = tools::limits(dialect) else {
        return Vec::new();
    };
    if memory.is_zx80() {
        return vec![format!("{dialect} cannot hold a ZX80 program")];
    }
    let mut losses: Vec<(&str, Vec<u16>)> = Vec::new();
    let mut add = |loss, line| match losses.iter_mut().find(|it| it.0 == loss) {
        Some((_, lines)) => lines.push(line),
        None => losses.push((loss, vec![line])),
    };
    let mut previous = (dialect == Dialect::Zxtext2p).then_some(0);
    let mut size = 0;
    for (line, text) in writer::statements(memory, dialect) {
        let is_first_over = size <= largest;
        size += usize::from(line.end() - line.address);
        let loss = match &text {
            _ if line.number == 0 && previous.is_some()
                || line.number > numbering::LAST_TYPABLE =>
            {
                Some("this line number")
            }
            _ if Some(line.number) <= previous => Some("a line that is out of order"),
            _ if is_first_over && size > largest => Some("a program of this size"),
            None => Some("a line that is empty or has no NEWLINE"),
            Some(text) if text.len() > longest_row => Some("a line of this length"),
            Some(text) => loss_in(line, text, dialect),
        };
        loss.into_iter().for_each(|loss| add(loss, line.number));
        previous = Some(line.number);
    }
    if size < memory.program_area().len() {
        add("the bytes that follow the last line", previous.unwrap_or(0));
    }
    let warnings = losses.iter().map(|(loss, lines)| {
        let lines: Vec<String> = lines.iter().map(|line| format!("line {line}")).collect();
        let mut warning = format!("{}: {dialect} cannot hold {loss}", lines[0]);
        if lines.len() > 1 {
            warning += &format!("; nor in {}", lines[1..].join(", "));
        }
        warning
    });
    warnings.chain(state_warnings(memory, dialect)).collect()
}

fn state_warnings(memory: Memory, dialect: Dialect) -> impl Iterator<Item = String> {
    let start = memory.autostart_line().map(|line| {
        let advice = match dialect {
            Dialect::Zmakebas => format!("give it -a {line}"),
            _ => format!("type GOTO {line} after loading"),
        };
        format!("line {line}: {dialect} cannot hold the program's starting itself at this line; {advice}")
    });
    let first = memory.variables().next().map(|variable| variable.name);
    let variables =
        first.map(|name| format!("{dialect} cannot hold the saved variables, such as {name}"));
    start.into_iter().chain(variables)
}

/// Names the first thing in a line that the tool gets wrong.
fn loss_in(line: Line, text: &str, dialect: Dialect) -> Option<&'static str> {
    let stored = tools::stored(text, dialect);
    if stored == line.body {
        return None;
    }
    let pairs = stored.iter().zip(line.body);
    let same = pairs.take_while(|(a, b)| a == b).count();
    let (mut index, mut is_in_string, mut has_inner_quote) = (0, false, false);
    while index < same {
        match line.body[index] {
            keyword::REM if !is_in_string => {
                return Some(match dialect {
                    Dialect::Zmakebas => "some of the codes in this REM",
                    _ => {
                        "graphics, inverse characters, keywords, machine code or a final space in a REM"
                    }
                });
            }
            NUMBER_MARK if !is_in_string => index += Number::SIZE,
            QUOTE => is_in_string = !is_in_string,
            code => has_inner_quote |= code == keyword::QUOTE_IMAGE || code == QUOTE | INVERSE,
        }
        index += 1;
    }
    let rest = line.body[same.min(line.body.len())..].iter();
    let is_at_number = rest
        .take_while(|&&code| keyword::spelling(code).is_none())
        .take(12)
        .any(|&code| code == NUMBER_MARK);
    Some(if has_inner_quote && dialect == Dialect::Zxtext2p {
        "a quote inside a string that keywords follow"
    } else if is_in_string {
        "a keyword or a control code inside a string"
    } else if index > same || is_at_number && stored.len() <= same {
        "a number whose hidden value is not exactly what its digits say"
    } else {
        "a name or a number that is spelled like this"
    })
}

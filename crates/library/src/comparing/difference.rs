//! What differs between two programs.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};
use zeddy_basic::image::END_MARK;
use zeddy_basic::{Line, Memory, References, Value, Variable, charset, subscripted};
use zeddy_tape::{Computer, Program};

use crate::readable::{holds_bytes, plain, summary};

const BYTES_IN_A_ROW: usize = 16;
/// Before a row of what only the first program has, and of what only the second has.
const SIGNS: [char; 2] = ['-', '+'];

/// It prints as rows, with `-` for what only the first program has and `+` for the second.
#[derive(Default)]
pub struct Difference {
    has_other_lines: bool,
    rows: String,
}

/// Some bytes, and the address of the first.
type Placed<'a> = (u16, &'a [u8]);

impl Difference {
    /// Compares their lines, their variables, where they start and their saved screens.
    pub fn between(first: &Program, second: &Program) -> Self {
        let (programs, mut this) = ([first, second], Self::default());
        let memories = programs.map(Program::memory);
        let [ours, theirs] = memories.map(Memory::program_area);
        let computers = programs.map(Program::computer);
        this.has_other_lines = ours != theirs || computers[0] != computers[1];
        this.values(computers.map(|it| Some(format!("a program for the {it}"))));
        let has_no_lines = ours.is_empty() && theirs.is_empty();
        if has_no_lines || computers.contains(&Computer::Lambda) {
            // Such a program is all machine code, or in a BASIC that is not ours.
            this.bytes("bytes", programs.map(|it| (it.address(), it.image())));
            this.has_other_lines |= first.image() != second.image();
            return this;
        }
        this.lines(memories);
        this.bytes("bytes after the lines", memories.map(after_lines));
        this.variables(memories);
        this.bytes("bytes after the variables", memories.map(after_variables));
        this.values(memories.map(|it| Some(format!("starts at line {}", it.autostart_line()?))));
        this.screens(memories);
        this
    }

    /// Whether their lines are the same, byte for byte.
    pub fn has_same_lines(&self) -> bool {
        !self.has_other_lines
    }

    fn row(&mut self, side: usize, text: impl Display) {
        self.rows += &format!("{}{text}\n", SIGNS[side]);
    }

    /// Adds what each side has, unless both have the same. Returns whether they differ.
    fn values(&mut self, values: [Option<String>; 2]) -> bool {
        let differs = values[0] != values[1];
        for (side, value) in values.into_iter().enumerate().filter(|_| differs) {
            value.into_iter().for_each(|value| self.row(side, value));
        }
        differs
    }

    fn lines(&mut self, memories: [Memory; 2]) {
        let lines = memories.map(|memory| Vec::from_iter(memory.lines()));
        let entries = memories.map(|memory| References::of(memory).usr_calls().known);
        let is_code = |side: usize, line: &Line| {
            let is_entered = entries[side]
                .range(line.address..line.end())
                .next()
                .is_some();
            holds_bytes(line) || line.remark().is_some() && is_entered
        };
        let numbers = |side: usize| Vec::from_iter(lines[side].iter().map(|line| line.number));
        for change in capture_diff_slices(Algorithm::Myers, &numbers(0), &numbers(1)) {
            let (tag, old, new) = change.as_tag_tuple();
            let (old, new) = (&lines[0][old], &lines[1][new]);
            if tag == DiffTag::Equal {
                for (old, new) in old.iter().zip(new).filter(|(a, b)| a.body != b.body) {
                    let is_text = !is_code(0, old) && !is_code(1, new);
                    if !(is_text && self.values([old, new].map(|line| Some(plain(line))))) {
                        self.bytes(&format!("line {}", old.number), [old, new].map(body));
                    }
                }
                continue;
            }
            let mut alone = Vec::from_iter(old.iter().map(|line| (0, line)));
            alone.extend(new.iter().map(|line| (1, line)));
            alone.sort_by_key(|(_, line)| line.number);
            for (side, line) in alone {
                let spell = if is_code(side, line) { summary } else { plain };
                self.row(side, spell(line));
            }
        }
    }

    /// Code that has kept its size is compared in place, since its addresses matter.
    fn bytes(&mut self, what: &str, sides: [Placed; 2]) {
        let [old, new] = sides.map(|(_, bytes)| bytes);
        let mut changes: Vec<[Range<usize>; 2]> = Vec::new();
        if old.len() == new.len() {
            let places = Vec::from_iter((0..old.len()).filter(|&at| old[at] != new[at]));
            let runs = places.chunk_by(|a, b| a + 1 == *b);
            changes.extend(runs.map(|run| [(); 2].map(|()| run[0]..run[0] + run.len())));
        } else {
            let all = capture_diff_slices(Algorithm::Myers, old, new).into_iter();
            let unequal = all.filter(|change| change.tag() != DiffTag::Equal);
            changes.extend(unequal.map(|change| [change.old_range(), change.new_range()]));
        }
        for change in changes {
            for (side, (range, (address, bytes))) in change.into_iter().zip(sides).enumerate() {
                let starts = (usize::from(address) + range.start..).step_by(BYTES_IN_A_ROW);
                for (start, row) in starts.zip(bytes[range].chunks(BYTES_IN_A_ROW)) {
                    self.row(side, format_args!("{what} at {start}: {}", hex(row)));
                }
            }
        }
    }

    fn variables(&mut self, memories: [Memory; 2]) {
        let mut pairs: BTreeMap<_, [Option<Variable>; 2]> = BTreeMap::new();
        for (side, memory) in memories.into_iter().enumerate() {
            for variable in memory.variables() {
                let pair = pairs.entry(variable.identity()).or_default();
                pair[side].get_or_insert(variable);
            }
        }
        for pair in pairs.into_values() {
            let mut is_told = self.values(pair.each_ref().map(|it| it.as_ref().map(described)));
            let [Some(old), Some(new)] = &pair else {
                continue;
            };
            if !is_told && old.value != new.value {
                for (old, new) in elements(old).into_iter().zip(elements(new)) {
                    is_told |= self.values([Some(old), Some(new)]);
                }
                if !is_told {
                    let stored = [(old, memories[0]), (new, memories[1])].map(|(it, memory)| {
                        (
                            it.address,
                            memory.between(it.address, it.address.saturating_add(it.size)),
                        )
                    });
                    self.bytes(&format!("variable {}", old.name), stored);
                }
            }
        }
    }

    fn screens(&mut self, memories: [Memory; 2]) {
        if memories.iter().any(|memory| memory.is_zx80()) {
            return;
        }
        let [old, new] = memories.map(|memory| memory.display_file().to_string());
        for (number, rows) in old.lines().zip(new.lines()).enumerate() {
            let told = |row: &str| (!row.is_empty()).then(|| format!("screen row {number}: {row}"));
            self.values([rows.0, rows.1].map(told));
        }
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows)
    }
}

/// Bytes in hex, with spaces between them.
pub(crate) fn hex(bytes: &[u8]) -> String {
    Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ")
}

fn body<'a>(line: &Line<'a>) -> Placed<'a> {
    (line.end() - line.body.len() as u16, line.body)
}

fn after_lines(memory: Memory) -> Placed {
    let mut lines = memory.lines();
    let end = lines.by_ref().last().map(|line| line.end());
    (end.unwrap_or(memory.program_start()), lines.rest())
}

/// Some programs keep machine code there.
fn after_variables(memory: Memory) -> Placed {
    let (start, area) = (memory.variables_start(), memory.variable_area());
    let size: u16 = memory.variables().map(|variable| variable.size).sum();
    let rest = area.get(size.into()..).unwrap_or_default();
    (
        start.wrapping_add(size),
        rest.strip_suffix(&[END_MARK]).unwrap_or(rest),
    )
}

/// A variable with its value, or an array with its size.
fn described(variable: &Variable) -> String {
    let name = &variable.name;
    match &variable.value {
        Value::Number(value) => format!("variable {name} = {value}"),
        Value::Counter {
            value, limit, step, ..
        } => format!("variable {name} = {value} TO {limit} STEP {step}"),
        Value::String(codes) => format!("variable {name} = \"{}\"", charset::to_text(codes)),
        array => format!("array {}", subscripted(name, &array.top_subscripts())),
    }
}

/// Each number or string of an array, with its subscripts.
fn elements(variable: &Variable) -> Vec<String> {
    let (values, dimensions): (Vec<String>, &[u16]) = match &variable.value {
        Value::Numbers {
            elements,
            dimensions,
            ..
        } => (
            elements.iter().map(ToString::to_string).collect(),
            dimensions,
        ),
        Value::Characters { dimensions, codes }
            if let [rows @ .., length @ (1..)] = &dimensions[..] =>
        {
            let strings = codes.chunks(usize::from(*length)).map(charset::to_text);
            (strings.map(|text| format!("\"{text}\"")).collect(), rows)
        }
        _ => return Vec::new(),
    };
    let element = |(mut place, value): (usize, String)| {
        let mut subscripts = dimensions.to_vec();
        for subscript in subscripts.iter_mut().rev() {
            let size = usize::from(*subscript).max(1);
            *subscript = (place % size) as u16 + variable.value.first_subscript();
            place /= size;
        }
        format!(
            "variable {} = {value}",
            subscripted(&variable.name, &subscripts)
        )
    };
    values.into_iter().enumerate().map(element).collect()
}

//! Lays out a program's machine code and the data among it, with labels.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use zeddy_basic::{Line, Memory};
use zeddy_tape::Program;
use zeddy_z80::{Cpu, Instruction};

use super::{flow, holds_bytes};

/// Where the system variables begin, and what the ROM keeps in IY.
const START_OF_RAM: u16 = 0x4000;
const BYTES_IN_A_ROW: usize = 8;
/// So many bytes that are all the same take one row.
const SHORTEST_FILL: usize = 16;

#[derive(Default)]
pub(super) struct Disassembly {
    /// In order of address.
    blocks: Vec<Block>,
    /// The addresses that USR calls, and at which the image has no code.
    unseen: Vec<u16>,
}

/// A REM's bytes, or a stretch of code elsewhere.
pub(super) struct Block {
    pub(super) heading: String,
    /// The address of its line, if it is a REM.
    line: Option<u16>,
    pub(super) rows: Vec<Row>,
}

/// An instruction, or some data.
pub(super) struct Row {
    pub(super) address: u16,
    pub(super) label: Option<String>,
    /// Its address, and an instruction's bytes.
    pub(super) margin: String,
    pub(super) text: String,
    /// The labelled address that it names.
    pub(super) refers_to: Option<u16>,
    /// With the spaces and the semicolon before it, or empty.
    pub(super) comment: String,
}

struct Layout<'a> {
    memory: Memory<'a>,
    code: BTreeMap<u16, Instruction>,
    labels: BTreeMap<u16, String>,
}

impl Disassembly {
    pub(super) fn of(program: &Program, entries: &BTreeSet<u16>) -> Self {
        let memory = program.memory();
        let size = program.image().len() as u16;
        let image = program.address()..program.address().saturating_add(size);
        let remarks = memory
            .lines()
            .filter_map(|line| Some((remark_of(&line)?, line)));
        let remarks: Vec<(Range<u16>, Line)> = remarks.collect();
        let remark_from = |address| remarks.get(remarks.partition_point(|it| it.0.end <= address));
        let end_of = |address: u16| match remark_from(address) {
            _ if !image.contains(&address) => None,
            Some((bytes, _)) if bytes.contains(&address) => Some(bytes.end),
            later => Some(later.map_or(image.end, |(bytes, _)| bytes.start)),
        };
        let code = flow::follow(memory, entries, end_of);

        let has_code = |bytes: &Range<u16>| code.range(bytes.clone()).next().is_some();
        let shown = remarks
            .iter()
            .filter(|it| has_code(&it.0) || holds_bytes(&it.1));
        let mut stretches = Vec::from_iter(shown.map(|it| (it.0.clone(), Some(it.1))));
        let is_in_remark = |address| remark_from(address).is_some_and(|it| it.0.contains(&address));
        let others = Vec::from_iter(code.values().filter(|it| !is_in_remark(it.address())));
        for run in others.chunk_by(|a, b| end_of(a.address()) == end_of(b.address())) {
            stretches.push((run[0].address()..run[run.len() - 1].end(), None));
        }
        stretches.sort_by_key(|(bytes, _)| bytes.start);

        let mut layout = Layout {
            memory,
            code,
            labels: BTreeMap::new(),
        };
        layout.label(entries, |address| {
            let place = stretches.partition_point(|it| it.0.end <= address);
            stretches
                .get(place)
                .is_some_and(|it| it.0.contains(&address))
        });
        let block = |(bytes, line): (Range<u16>, Option<Line>)| Block {
            heading: match line {
                Some(line) => format!("In line {}:", line.number),
                None => format!("From address {}:", bytes.start),
            },
            line: line.map(|line| line.address),
            rows: layout.rows(bytes),
        };
        let unseen = entries.iter().filter(|&&it| layout.code_at(it).is_none());
        Self {
            unseen: unseen.copied().collect(),
            blocks: stretches.into_iter().map(block).collect(),
        }
    }

    pub(super) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub(super) fn in_line(&self, line: &Line) -> Option<&Block> {
        let start = remark_of(line)?.start;
        let is_earlier = |block: &Block| block.rows[0].address < start;
        let block = self.blocks.get(self.blocks.partition_point(is_earlier))?;
        (block.line == Some(line.address)).then_some(block)
    }

    /// The blocks that are in no REM.
    pub(super) fn elsewhere(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| block.line.is_none())
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        self.unseen.iter().map(|&address| match address {
            ..START_OF_RAM => format!("USR {address} calls a ROM, or an add-on's memory."),
            _ => format!("USR {address} calls code that is not saved there with the program."),
        })
    }
}

fn remark_of(line: &Line) -> Option<Range<u16>> {
    let start = line.end() - line.body.len() as u16 + 1;
    Some(start..start + line.remark()?.len() as u16).filter(|bytes| !bytes.is_empty())
}

impl Layout<'_> {
    /// The instruction that has a byte at an address.
    fn code_at(&self, address: u16) -> Option<&Instruction> {
        let (_, last) = self.code.range(..=address).next_back()?;
        (address < last.end()).then_some(last)
    }

    fn label(&mut self, entries: &BTreeSet<u16>, is_shown: impl Fn(u16) -> bool) {
        let named = self.code.values().filter_map(word_in);
        let all: Vec<u16> = named.chain(entries.iter().copied()).collect();
        for address in all.into_iter().filter(|&address| is_shown(address)) {
            let (start, label) = match self.code_at(address).map(Instruction::address) {
                Some(start) if entries.contains(&start) => (start, format!("usr_{start}")),
                Some(start) => (start, format!("L{start:04X}")),
                None => (address, format!("D{address:04X}")),
            };
            self.labels.insert(start, label);
        }
    }

    /// The name of an address, and the label that it counts from if it is not a system variable.
    fn name_of(&self, address: u16) -> Option<(String, Option<u16>)> {
        let counted = |name: &str, start: u16| match address - start {
            0 => name.to_owned(),
            offset => format!("{name}+{offset}"),
        };
        let start = self.code_at(address).map_or(address, Instruction::address);
        if let Some(label) = self.labels.get(&start) {
            return Some((counted(label, start), Some(start)));
        }
        let mut variables = self.memory.basic().system_variables().iter();
        let variable =
            variables.find(|it| (it.address..it.address + it.size).contains(&address))?;
        Some((counted(variable.name, variable.address), None))
    }

    fn rows(&self, bytes: Range<u16>) -> Vec<Row> {
        let (mut rows, mut address) = (Vec::new(), bytes.start);
        while address < bytes.end {
            let (row, end) = match self.code.get(&address) {
                Some(instruction) => (self.instruction(instruction), instruction.end()),
                None => self.data(address..bytes.end),
            };
            rows.push(row);
            address = end;
        }
        rows
    }

    fn instruction(&self, instruction: &Instruction) -> Row {
        let named = word_in(instruction).and_then(|word| self.name_of(word));
        let text = instruction
            .labelled(|_| Some(&named.as_ref()?.0))
            .to_string();
        let mut cpu = Cpu::new();
        cpu.iy = START_OF_RAM;
        let through_iy = text
            .contains("(IY")
            .then(|| instruction.memory_operand(&cpu));
        let variable = through_iy.flatten().and_then(|it| self.name_of(it));
        let comment = variable.filter(|it| it.1.is_none()).map(|it| it.0);
        Row {
            refers_to: named.and_then(|(_, label)| label),
            ..self.row(instruction.address(), instruction.bytes(), text, comment)
        }
    }

    /// A row of the data that some bytes begin with, and where it ends.
    fn data(&self, bytes: Range<u16>) -> (Row, u16) {
        let later = bytes.start + 1..bytes.end;
        let next_code = self.code.range(later.clone()).next().map(|it| *it.0);
        let next_label = self.labels.range(later).next().map(|it| *it.0);
        let end = next_code.into_iter().chain(next_label).min();
        let data = self.memory.between(bytes.start, end.unwrap_or(bytes.end));
        let same = data.iter().take_while(|&&byte| byte == data[0]).count();
        let (text, comment, size) = if same >= SHORTEST_FILL {
            (format!("DEFS {same},${:02X}", data[0]), None, same)
        } else {
            let data = &data[..data.len().min(BYTES_IN_A_ROW)];
            let numbers = Vec::from_iter(data.iter().map(|byte| format!("${byte:02X}")));
            let glyphs = data.iter().map(|&code| self.memory.basic().glyph(code));
            let shown = String::from_iter(glyphs.map(|it| it.map_or('·', |it| it.character)));
            let comment = shown.contains(char::is_alphanumeric).then_some(shown);
            (format!("DEFB {}", numbers.join(",")), comment, data.len())
        };
        let row = self.row(bytes.start, &[], text, comment);
        (row, bytes.start + size as u16)
    }

    fn row(&self, address: u16, bytes: &[u8], text: String, comment: Option<String>) -> Row {
        let padding = 36_usize.saturating_sub(text.len());
        let comment = comment.map(|it| format!("{:padding$} ; {}", "", it.trim_end()));
        Row {
            address,
            label: self.labels.get(&address).cloned(),
            margin: format!("    {address:04X}  {:13}", crate::comparing::hex(bytes)),
            text,
            refers_to: None,
            comment: comment.unwrap_or_default(),
        }
    }
}

/// The address or other 16-bit value that an instruction has.
fn word_in(instruction: &Instruction) -> Option<u16> {
    let word = RefCell::new(None);
    let note = |value| word.replace(Some(value)).and(None);
    let _ = instruction.labelled(note).to_string();
    word.into_inner()
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows.iter().try_for_each(|row| {
            if let Some(label) = &row.label {
                writeln!(f, "  {label}:")?;
            }
            writeln!(f, "{}{}{}", row.margin, row.text, row.comment)
        })
    }
}

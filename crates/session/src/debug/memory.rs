//! The regions of memory, and searching it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use zeddy_basic::zx80::sysvar as zx80_sysvar;
use zeddy_basic::{sysvar, typed_text};
use zeddy_machine::Machine;

use crate::basic::STACK_ENTRY;
use crate::{CommandError, words, zx80};

/// What a stretch of memory is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RegionKind {
    /// The firmware.
    Rom,
    /// BASIC's own variables.
    SystemVariables,
    /// The lines.
    Program,
    /// The screen's characters.
    DisplayFile,
    /// The program's variables.
    Variables,
    /// The line being typed, and the workspace after it.
    EditLine,
    /// Numbers and strings in the middle of a calculation.
    CalculatorStack,
    /// Nothing, between the two stacks.
    Free,
    /// The Z80's stack.
    MachineStack,
    /// The lines to RETURN to.
    GosubStack,
    /// Whatever lies beyond BASIC's reach, mirrors included.
    AboveRamtop,
}

impl RegionKind {
    /// Every kind, in order of address.
    pub const ALL: &[Self] = &[
        Self::Rom,
        Self::SystemVariables,
        Self::Program,
        Self::DisplayFile,
        Self::Variables,
        Self::EditLine,
        Self::CalculatorStack,
        Self::Free,
        Self::MachineStack,
        Self::GosubStack,
        Self::AboveRamtop,
    ];
}

impl fmt::Display for RegionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rom => "ROM",
            Self::SystemVariables => "system variables",
            Self::Program => "program",
            Self::DisplayFile => "display file",
            Self::Variables => "variables",
            Self::EditLine => "edit line",
            Self::CalculatorStack => "calculator stack",
            Self::Free => "free",
            Self::MachineStack => "machine stack",
            Self::GosubStack => "GOSUB stack",
            Self::AboveRamtop => "above RAMTOP",
        })
    }
}

/// A stretch of memory with one purpose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// The purpose.
    pub kind: RegionKind,
    /// The addresses.
    pub range: RangeInclusive<u16>,
}

/// The regions that are not empty, in order and without overlap, whatever the pointers hold.
pub fn regions(machine: &Machine) -> Vec<Region> {
    let pointer = |variable| u32::from(machine.peek_word(variable));
    let (sp, error_sp) = (u32::from(machine.cpu().sp), pointer(sysvar::ERR_SP));
    let zx81_ends = [
        (RegionKind::SystemVariables, sysvar::PROGRAM.into()),
        (RegionKind::Program, pointer(sysvar::D_FILE)),
        (RegionKind::DisplayFile, pointer(sysvar::VARS)),
        (RegionKind::Variables, pointer(sysvar::E_LINE)),
        (RegionKind::EditLine, pointer(sysvar::STKBOT)),
        (RegionKind::CalculatorStack, pointer(sysvar::STKEND)),
        (RegionKind::Free, sp.min(error_sp)),
        (RegionKind::MachineStack, error_sp + u32::from(STACK_ENTRY)),
        (RegionKind::GosubStack, pointer(sysvar::RAMTOP)),
        (RegionKind::AboveRamtop, u32::MAX),
    ];
    let stack_end = u32::from(machine.cell(zx80::STACK_END) + STACK_ENTRY);
    let zx80_ends = [
        (RegionKind::SystemVariables, zx80_sysvar::PROGRAM.into()),
        (RegionKind::Program, pointer(zx80_sysvar::VARS)),
        (RegionKind::Variables, pointer(zx80_sysvar::E_LINE)),
        (RegionKind::EditLine, pointer(zx80_sysvar::D_FILE)),
        (RegionKind::DisplayFile, pointer(zx80_sysvar::DF_END)),
        (RegionKind::Free, sp.min(stack_end)),
        (RegionKind::MachineStack, stack_end),
        (RegionKind::AboveRamtop, u32::MAX),
    ];
    let ends = if machine.rom().is_4k() {
        &zx80_ends[..]
    } else {
        &zx81_ends
    };
    let region = |kind, start: u32, end: u32| Region {
        kind,
        range: start as u16..=(end - 1) as u16,
    };
    let rom_size = machine.rom().bytes().len() as u32;
    let mut regions = vec![region(RegionKind::Rom, 0, rom_size)];
    let mut start = u32::from(sysvar::ERR_NR);
    for &(kind, end) in ends {
        let end = end.min(machine.memory().len() as u32);
        if end > start {
            regions.push(region(kind, start, end));
            start = end;
        }
    }
    regions
}

/// The smallest RAM, and so the smallest stretch that is mirrored as a whole.
const MIRROR_SIZE: u16 = 1024;

/// Where each address leads, for a probe that cannot ask the running machine.
#[derive(Clone, PartialEq)]
pub(super) struct Mirrors([u16; 64]);

impl Mirrors {
    pub(super) fn of(machine: &Machine) -> Self {
        Self(std::array::from_fn(|page| {
            machine.cell(page as u16 * MIRROR_SIZE)
        }))
    }

    pub(super) fn cell(&self, address: u16) -> u16 {
        self.0[usize::from(address / MIRROR_SIZE)] + address % MIRROR_SIZE
    }
}

/// Bytes to search for. It parses from numbers (`118 0 $7E`) or from text in quotes (`"SCORE"`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<u8>);

impl Pattern {
    /// The bytes, of which there is at least one.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl FromStr for Pattern {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        let bytes = match text.trim().strip_prefix('"') {
            Some(quoted) => typed_text(quoted.strip_suffix('"').unwrap_or(quoted))
                .map_err(CommandError::failed)?,
            None => text
                .split_whitespace()
                .map(words::byte)
                .collect::<Result<_, _>>()?,
        };
        if bytes.is_empty() {
            return Err(CommandError::failed("give some bytes, or text in quotes"));
        }
        Ok(Self(bytes))
    }
}

/// Every address at which a pattern begins, leaving out mirrors.
pub fn search(machine: &Machine, pattern: &Pattern) -> Vec<u16> {
    let is_original = |address: u16| {
        if machine.is_ram(address) {
            machine.cell(address) == address
        } else {
            usize::from(address) < machine.rom().bytes().len()
        }
    };
    let windows = machine.memory().windows(pattern.0.len()).zip(0..=u16::MAX);
    windows
        .filter(|&(bytes, address)| bytes == pattern.0 && is_original(address))
        .map(|(_, address)| address)
        .collect()
}

//! A cycle-counted display driver for tests, and ways to read its picture.

use zeddy_machine::{Config, Machine, Standard, View};

use crate::rig::{self, RESTART_LINE, delay};

pub(crate) const LINE: u64 = 207;
pub(crate) const BLACK: u32 = 0x00_0000;
pub(crate) const WHITE: u32 = 0xFF_FFFF;

/// Where the 32 characters and their RET are.
pub(crate) const ROW: u16 = 0x4000;
/// T-states into a line at which the usual picture's first character is fetched.
const FIRST_FETCH: u64 = 51;
const RET: u8 = 0xC9;

/// Makes frames with the usual sync, and executes the same row on each of `lines` scan lines.
pub(crate) struct Driver {
    /// Runs once.
    pub(crate) setup: String,
    /// Runs at the start of each drawn line, and its T-states. HL starts each frame as `hl`.
    pub(crate) each_line: (&'static str, u64),
    pub(crate) hl: u16,
    /// The first drawn line, counted from VSYNC.
    pub(crate) first_line: u64,
    pub(crate) lines: u64,
    pub(crate) sync_lines: u64,
    pub(crate) frame: u64,
    pub(crate) row: [u8; 32],
}

impl Driver {
    /// Eight lines of assorted characters, plain and inverse, with I as given.
    pub(crate) fn text(i: u8) -> Self {
        Self {
            setup: format!("ld a,{i} : ld i,a"),
            each_line: ("", 0),
            hl: 0,
            first_line: 62,
            lines: 8,
            sync_lines: 6,
            frame: rig::FRAME,
            row: std::array::from_fn(|column| (column as u8).wrapping_mul(37) & 0xBF),
        }
    }

    /// Eight lines of WRX. Line n shows the 32 bytes from `bitmap + 256 n`.
    pub(crate) fn wrx(bitmap: u16) -> Self {
        Self {
            each_line: ("ld a,h : ld i,a : inc h : ld a,l : ld r,a", 30),
            // R counts twice more, for a NOP and the CALL.
            hl: bitmap - 2,
            row: [0; 32],
            ..Self::text(0x1E)
        }
    }

    pub(crate) fn start(&self, config: Config) -> Machine {
        let Self {
            setup,
            each_line: (each_line, cost),
            hl,
            first_line,
            lines,
            sync_lines,
            frame,
            ..
        } = self;
        // VSYNC runs from 22 T into line 0 until 12 T into line `sync_lines`.
        let program = format!(
            "{setup} : {RESTART_LINE} : {}
             frame: in a,(0xFE) : {} : out (0xFF),a : {} : ld hl,{hl} : ld b,{lines}
             line: {each_line} : {} : call {ROW}+0x8000 : nop : dec b : jp nz,line
             {} : jp frame",
            delay(11),
            delay(sync_lines * LINE - 21),
            delay((first_line - sync_lines) * LINE - 32),
            delay(FIRST_FETCH - 17 - cost),
            delay(frame - (first_line + lines) * LINE + 14 - 10),
        );
        let mut machine = rig::machine(config, &program);
        rig::poke(&mut machine, ROW, &self.row);
        machine.poke(ROW + 32, RET);
        machine
    }

    /// The machine once its picture is steady, after `prepare` has filled its memory.
    pub(crate) fn show(&self, config: Config, prepare: impl FnOnce(&mut Machine)) -> Machine {
        let mut machine = self.start(config);
        prepare(&mut machine);
        rig::run_frames(&mut machine, 3);
        machine
    }

    /// Checks each drawn byte against `expected(code, column, line)`, before inversion.
    pub(crate) fn assert_shows(&self, machine: &Machine, expected: impl Fn(u16, u16, u16) -> u8) {
        for line in 0..self.lines as u16 {
            for (column, &code) in (0..).zip(&self.row) {
                let inversion = if code < 0x80 { 0 } else { 0xFF };
                let wanted = expected(code.into(), column, line) ^ inversion;
                assert_eq!(
                    ink(machine, column, line),
                    wanted,
                    "column {column}, line {line}"
                );
            }
        }
    }
}

/// A pixel, counted from the top left of the usual text.
pub(crate) fn pixel(machine: &Machine, x: isize, y: isize) -> u32 {
    let text = View::text(Standard::Hz50);
    machine.picture().pixel(
        text.left.strict_add_signed(x),
        text.top.strict_add_signed(y),
    )
}

/// The eight pixels of a column on one line, with 1 for black.
pub(crate) fn ink(machine: &Machine, column: u16, line: u16) -> u8 {
    let is_black = |bit| pixel(machine, column as isize * 8 + bit, line as isize) == BLACK;
    (0..8).fold(0, |byte, bit| byte << 1 | u8::from(is_black(bit)))
}

/// The leftmost black pixel of each line that has one, over all that a set shows, as (x, y).
pub(crate) fn left_edges(machine: &Machine) -> Vec<(usize, usize)> {
    let view = View::overscan(Standard::Hz50);
    let mut pixels = vec![0; view.width * view.height];
    machine.picture().render(view, &mut pixels);
    let edge =
        |(row, y): (&[u32], usize)| Some((row.iter().position(|&p| p == BLACK)? + view.left, y));
    pixels
        .chunks(view.width)
        .zip(view.top..)
        .filter_map(edge)
        .collect()
}

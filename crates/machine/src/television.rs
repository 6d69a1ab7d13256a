//! A television: line and frame oscillators that sync pulses only pull into step.
//!
//! A pulse counts only near the end of a line or frame. Without one the beam flies back late by
//! itself, so a signal that is out of step tears or rolls until it drifts into the window.

use serde::{Deserialize, Serialize};

use crate::chroma::MONOCHROME;
use crate::ink::Ink;
use crate::picture::{Cells, FIRST_VISIBLE};
use crate::ula::LINE;
use crate::{Model, Picture, Standard};

/// The window, in T-states along a line, in which HSYNC ends the line.
const SHORTEST_LINE: u64 = 168;
const LONGEST_LINE: u64 = 222;
/// VSYNC must come later, as hi-res programs flick it on just after the picture on every line.
const SHORTEST_LINE_TO_VSYNC: u64 = 192;
/// The window, in lines, in which frame sync ends the frame.
const SHORTEST_FRAME: usize = 210;
const LONGEST_FRAME: usize = 380;
/// A pulse of this many T-states is frame sync.
const FRAME_SYNC: u64 = 170;
/// After this many lines with no frame sync at all, as in FAST, the set runs at its nominal rate
/// and locks to the first that comes.
const LINES_TO_LOSE_SIGNAL: u64 = 700;
/// The beam waits at this line for frame sync to end, but for no longer than this many lines.
const HELD_LINE: usize = 12;
const LONGEST_HOLD: u64 = 64;
/// A ZX80 draws this many T-states later after line sync than a ZX81.
const ZX80_LAG: u64 = 3;

/// The lines of a frame when the set runs by itself.
pub(crate) fn nominal_lines(standard: Standard) -> usize {
    match standard {
        Standard::Hz50 => 312,
        Standard::Hz60 => 262,
    }
}

/// The sync pulse that began last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Pulse {
    start: u64,
    /// `u64::MAX` while VSYNC holds it.
    end: u64,
    /// Whether it has already acted as frame sync.
    spent: bool,
}

impl Pulse {
    #[inline(always)]
    fn new(start: u64, end: u64) -> Self {
        let spent = false;
        Self { start, end, spent }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Television {
    /// The last whole frame.
    shown: Picture,
    /// The frame being scanned.
    raster: Picture,
    frames: u64,
    line: usize,
    line_start: u64,
    pulse: Pulse,
    /// Frame sync has come during this line.
    frame_sync: bool,
    /// When the set gives up waiting for frame sync.
    signal_lost_at: u64,
    nominal_lines: usize,
    /// The border's attribute, while colour is on.
    border: Option<u8>,
    /// How far left the picture is moved, in T-states, to put the computer's text in the middle.
    #[serde(default)]
    centring: u64,
}

impl Television {
    pub(crate) fn new(model: Model, standard: Standard) -> Self {
        Self {
            shown: Picture::blank(),
            raster: Picture::blank(),
            frames: 0,
            line: 0,
            line_start: 0,
            pulse: Pulse::new(0, 0),
            frame_sync: false,
            signal_lost_at: 0,
            nominal_lines: nominal_lines(standard),
            centring: if model == Model::Zx80 { ZX80_LAG } else { 0 },
            border: None,
        }
    }

    pub(crate) fn picture(&self) -> &Picture {
        &self.shown
    }

    pub(crate) fn picture_so_far(&self) -> Picture {
        let mut picture = self.raster.clone();
        picture.end_at(self.line + 1);
        picture
    }

    #[inline(always)]
    pub(crate) fn frames(&self) -> u64 {
        self.frames
    }

    /// No frame can end before this time, unless VSYNC starts first.
    pub(crate) fn earliest_frame_end(&self) -> u64 {
        let may_sync = self.frame_sync || self.is_frame_sync(u64::MAX);
        let lines_left = if may_sync {
            1
        } else {
            self.nominal_lines.saturating_sub(self.line)
        };
        self.line_start + lines_left.max(1) as u64 * SHORTEST_LINE
    }

    /// When the last pulse becomes frame sync, if it lasts and has yet to.
    #[inline(always)]
    pub(crate) fn next_frame_sync(&self) -> u64 {
        if self.is_frame_sync(u64::MAX) {
            self.pulse.start + FRAME_SYNC
        } else {
            u64::MAX
        }
    }

    /// The beam cannot fly back before this time, unless a new pulse comes.
    #[inline(always)]
    pub(crate) fn earliest_flyback(&self) -> u64 {
        self.line_start + LINE
    }

    /// When the beam flies back if no new pulse comes. Through a long pulse, or once a whole line
    /// has had none, it keeps its pace.
    #[inline(always)]
    fn unprompted_flyback(&self) -> u64 {
        let nominal = self.earliest_flyback();
        if nominal < self.pulse.end || self.pulse.end + LINE < self.line_start {
            nominal
        } else {
            self.line_start + LONGEST_LINE
        }
    }

    /// Moves the beam on to `now`. Every pulse that starts earlier must have been given.
    #[inline(always)]
    pub(crate) fn advance(&mut self, now: u64) {
        if self.earliest_flyback() <= now {
            self.run_freely(now);
        }
    }

    #[inline(never)]
    fn run_freely(&mut self, now: u64) {
        while self.unprompted_flyback() <= now {
            self.fly_back_unprompted();
        }
    }

    /// The same as [`Self::sync`] for HSYNC, but quick when the set is in step.
    #[inline(always)]
    pub(crate) fn line_sync(&mut self, start: u64, end: u64) {
        let was_in_flyback =
            self.pulse.start == self.line_start && self.pulse.end < self.first_visible();
        if was_in_flyback && (SHORTEST_LINE..LONGEST_LINE).contains(&(start - self.line_start)) {
            self.next_line(start);
            self.pulse = Pulse::new(start, end);
        } else {
            self.sync(start, end);
        }
    }

    /// Sync is low from `start` until `end`.
    #[inline(always)]
    pub(crate) fn sync(&mut self, start: u64, end: u64) {
        self.advance(start);
        if start <= self.pulse.end {
            self.pulse.end = self.pulse.end.max(end);
        } else {
            self.start_pulse(start, end);
        }
    }

    #[inline(never)]
    fn start_pulse(&mut self, start: u64, end: u64) {
        let shortest = match end {
            u64::MAX => SHORTEST_LINE_TO_VSYNC,
            _ => SHORTEST_LINE,
        };
        if start - self.line_start >= shortest {
            self.fly_back(start);
        } else {
            self.take_in_pulse(start);
        }
        self.pulse = Pulse::new(start, end);
    }

    /// VSYNC lets go of sync at `now`, though HSYNC may hold it until `end`.
    pub(crate) fn release_sync(&mut self, now: u64, end: u64) {
        self.advance(now);
        self.pulse.end = end;
    }

    /// The column that the beam reaches at the time `start`, and the line being scanned.
    #[inline(always)]
    pub(crate) fn place(&self, start: u64) -> (usize, usize) {
        (self.column(start), self.line)
    }

    /// The ink of the frame being scanned.
    #[inline(always)]
    pub(crate) fn ink(&mut self) -> &mut Ink {
        &mut self.raster.ink
    }

    /// The colours of `count` characters that are shown from the time `start`.
    #[inline(always)]
    pub(crate) fn cells(&mut self, start: u64, count: usize) -> &mut [Cells] {
        self.raster.cells(self.column(start), count, self.line)
    }

    /// Sets the border's attribute from `now` on, or turns colour off.
    pub(crate) fn set_border(&mut self, now: u64, border: Option<u8>) {
        self.advance(now);
        self.border = border;
        if border.is_some() {
            self.raster.allow_colour();
        }
        self.paint_border(self.column(now));
    }

    /// The raster starts one T-state early, which puts the usual text on a byte boundary.
    #[inline(always)]
    fn column(&self, time: u64) -> usize {
        (time + 1 - self.line_start).saturating_sub(self.centring) as usize * 2
    }

    #[inline(always)]
    fn paint_border(&mut self, from: usize) {
        if self.raster.has_colour() {
            self.raster
                .colour(from, self.line, self.border.unwrap_or(MONOCHROME));
        }
    }

    #[inline(always)]
    fn is_frame_sync(&self, now: u64) -> bool {
        self.pulse.end.min(now) - self.pulse.start >= FRAME_SYNC && !self.pulse.spent
    }

    /// When the beam comes out of the flyback.
    #[inline(always)]
    fn first_visible(&self) -> u64 {
        self.line_start + FIRST_VISIBLE as u64 / 2
    }

    /// Draws the pulse's part of this line, up to `now`, and notes whether it is frame sync.
    #[inline(always)]
    fn take_in_pulse(&mut self, now: u64) {
        let end = self.pulse.end.min(now);
        if end >= self.first_visible() {
            let start = self.pulse.start.max(self.line_start);
            let columns = self.column(start)..self.column(end);
            self.raster.ink.blacken(columns, self.line);
        }
        if self.is_frame_sync(now) {
            self.pulse.spent = true;
            self.frame_sync = true;
        }
    }

    #[inline(always)]
    fn fly_back_unprompted(&mut self) {
        let now = self.unprompted_flyback();
        // So a long VSYNC, in which a flicker-free game does its work, does not push the picture down.
        let is_held = self.line == HELD_LINE
            && now < self.pulse.end
            && self.pulse.spent
            && now - self.pulse.start <= LONGEST_HOLD * LINE;
        self.fly_back(now);
        if is_held {
            self.line = self.line.min(HELD_LINE);
        }
    }

    #[inline(always)]
    fn fly_back(&mut self, now: u64) {
        self.take_in_pulse(now);
        self.next_line(now);
    }

    #[inline(always)]
    fn next_line(&mut self, now: u64) {
        self.line_start = now;
        self.line += 1;
        if self.frame_sync || self.line >= self.nominal_lines {
            self.consider_new_frame(now);
        }
        self.paint_border(0);
    }

    #[cold]
    fn consider_new_frame(&mut self, now: u64) {
        let searching = now >= self.signal_lost_at;
        let synced = std::mem::take(&mut self.frame_sync);
        if synced {
            self.signal_lost_at = now + LINES_TO_LOSE_SIGNAL * LINE;
        }
        let last_line = match (synced, searching) {
            (true, _) => SHORTEST_FRAME,
            (false, true) => self.nominal_lines,
            (false, false) => LONGEST_FRAME,
        };
        if self.line >= last_line {
            self.raster.end_at(self.line);
            std::mem::swap(&mut self.raster, &mut self.shown);
            self.frames += 1;
        } else if !(synced && searching) {
            return;
        }
        self.raster.clear(self.border.is_some());
        self.line = 0;
    }

    /// Whether the beam makes sense for a set that has caught up with `now`.
    pub(crate) fn is_valid(&self, now: u64, vsync: bool) -> bool {
        let pulse_ends = if vsync {
            u64::MAX..=u64::MAX
        } else {
            self.pulse.start..=now + LINE
        };
        self.shown.is_valid()
            && self.raster.is_valid()
            && self.raster.has_colour() >= self.border.is_some()
            && self.centring <= ZX80_LAG
            && self.frames <= now
            && self.line <= LONGEST_FRAME
            && (SHORTEST_FRAME..=LONGEST_FRAME).contains(&self.nominal_lines)
            && (now.saturating_sub(LONGEST_LINE)..=now).contains(&self.line_start)
            && self.pulse.start <= now
            && pulse_ends.contains(&self.pulse.end)
    }

    pub(crate) fn border(&self) -> Option<u8> {
        self.border
    }
}

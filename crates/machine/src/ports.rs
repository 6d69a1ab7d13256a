//! Port reads and writes. Devices decode single address lines, so one access can reach several.

use crate::board::Board;
use crate::chroma::{self, Chroma};
use crate::sound::ZonX;
use crate::{Sound, Standard, printer, zxpand};

/// T-states in a port access.
pub(crate) const CYCLE: u64 = 4;
/// How far into it IORQ falls, and its effects start.
const IORQ: u64 = 1;
/// How far into it the CPU samples WAIT.
const WAIT_SAMPLE: u64 = 2;

const A0: u16 = 0x01;
const A1: u16 = 0x02;

const UNANSWERED: u8 = 0xFF;
const UNUSED_BIT: u8 = 0x20;
const LINK_50_HZ: u8 = 0x40;
const TAPE_PULSE: u8 = 0x80;

/// No add-on answers the ports FC to FF, which a display driver may use twice in every line.
fn is_only_ula(port: u16) -> bool {
    (port | A1 | A0) as u8 == u8::MAX
}

impl Board {
    /// A whole input cycle, which starts at the clock and moves it on.
    #[inline(never)]
    pub(crate) fn input(&mut self, port: u16) -> u8 {
        let now = self.clock + IORQ;
        self.catch_up(now);
        let mut value = UNANSWERED;
        if port & A0 == 0 {
            value &= self.read_ula(now, port);
        }
        if !is_only_ula(port) {
            value &= self.read_add_ons(now, port);
        }
        self.finish_port_cycle();
        value
    }

    #[inline(never)]
    fn read_add_ons(&mut self, now: u64, port: u16) -> u8 {
        self.notice_port(port);
        let mut value = UNANSWERED;
        if port & A0 != 0 && self.config.zxpand {
            let answer = self.zxpand.read(port).or_else(|| self.zonx.read(port));
            value &= answer.unwrap_or(UNANSWERED);
        }
        if self.config.chroma && port == chroma::PORT {
            value &= chroma::presence(self.config.model);
        }
        if self.config.printer && printer::decodes(self.config.model, port) {
            value &= self.printer.read(now);
        }
        value
    }

    /// A whole output cycle, which starts at the clock and moves it on.
    #[inline(never)]
    pub(crate) fn output(&mut self, port: u16, value: u8) {
        let now = self.clock + IORQ;
        self.catch_up(now);
        self.end_vsync(now);
        if port & A0 == 0 {
            self.ula.switch_nmi(true, now);
        } else if port & A1 == 0 {
            self.ula.switch_nmi(false, now);
        }
        if !is_only_ula(port) {
            self.write_add_ons(now, port, value);
        }
        self.finish_port_cycle();
    }

    #[inline(never)]
    fn write_add_ons(&mut self, now: u64, port: u16, value: u8) {
        self.notice_output(port);
        if self.config.chroma && port == chroma::PORT {
            self.set_chroma(now, Chroma(value));
        }
        if port as u8 == zxpand::PORT && self.config.zxpand {
            self.write_zxpand(port, value);
        }
        if ZonX::decodes(port)
            && self.config.has_zonx()
            && let Some(sound) = self.zonx.write(port, value)
        {
            self.sounds.note(now, sound);
        }
        if self.config.printer && printer::decodes(self.config.model, port) {
            self.printer.write(self.config.model, now, value);
        }
    }

    fn finish_port_cycle(&mut self) {
        self.wait(WAIT_SAMPLE);
        self.clock += CYCLE;
    }

    fn read_ula(&mut self, now: u64, port: u16) -> u8 {
        if !self.ula.nmi_on {
            self.start_vsync(now);
        }
        let link = if self.config.standard == Standard::Hz50 {
            LINK_50_HZ
        } else {
            0
        };
        let tape = if self.cassette.is_playing() && self.is_tape_high(now) {
            TAPE_PULSE
        } else {
            0
        };
        self.keys.columns((port >> 8) as u8) | UNUSED_BIT | link | tape
    }

    #[inline(never)]
    fn is_tape_high(&mut self, now: u64) -> bool {
        self.catch_up_tape(now);
        self.cassette.is_high()
    }

    pub(crate) fn start_vsync(&mut self, now: u64) {
        if !self.ula.vsync {
            self.ula.vsync = true;
            self.ula.line_counter = 0;
            self.television.sync(now, u64::MAX);
            self.sounds.note(now, Sound::Sync(true));
        }
    }

    pub(crate) fn end_vsync(&mut self, now: u64) {
        if self.ula.vsync {
            self.ula.vsync = false;
            self.television
                .release_sync(now, now.max(self.ula.hsync_end));
            self.sounds.note(now, Sound::Sync(false));
        }
    }

    pub(crate) fn set_chroma(&mut self, now: u64, chroma: Chroma) {
        self.chroma = chroma;
        self.television.set_border(now, chroma.border());
    }
}

//! Everything that the CPU is wired to, and the clock.

use crate::chroma::Chroma;
use crate::memory::Memory;
use crate::printer::Printer;
use crate::quicksilva::QsSound;
use crate::sound::{SoundLog, ZonX};
use crate::television::Television;
use crate::ula::{ACKNOWLEDGE, ACKNOWLEDGE_CYCLE, Ula};
use crate::zxpand::Zxpand;
use crate::{Cassette, Config, Demand, Joystick, Keys, Rom, Sound};

/// The parts run lazily. Each catches up with the clock only when something depends on it.
#[derive(Clone, PartialEq)]
// With memory first, one host register points at both.
#[repr(C)]
pub(crate) struct Board {
    pub(crate) memory: Memory,
    pub(crate) config: Config,
    pub(crate) rom: Rom,
    pub(crate) clock: u64,
    pub(crate) ula: Ula,
    pub(crate) television: Television,
    pub(crate) keys: Keys,
    pub(crate) cassette: Cassette,
    pub(crate) chroma: Chroma,
    pub(crate) zonx: ZonX,
    pub(crate) qs_sound: QsSound,
    pub(crate) zxpand: Zxpand,
    pub(crate) joystick: Joystick,
    pub(crate) printer: Printer,
    pub(crate) sounds: SoundLog,
    /// The last I register that took patterns from the ROM outside its font.
    pub(crate) pattern_page: Option<u8>,
    pub(crate) demands: Vec<Demand>,
    /// Whether a row has been drawn from RAM at 8-16K, and judged to be text or bitmap.
    pub(crate) low_patterns_judged: bool,
}

impl Board {
    pub(crate) fn new(config: Config, rom: Rom) -> Self {
        Self {
            memory: Memory::new(&config, &Zxpand::default(), &rom),
            config,
            rom,
            clock: 0,
            ula: Ula::new(config.model, 0),
            television: Television::new(config.model, config.standard),
            keys: Keys::NONE,
            cassette: Cassette::default(),
            chroma: Chroma::default(),
            zonx: ZonX::default(),
            qs_sound: QsSound::default(),
            zxpand: Zxpand::default(),
            joystick: Joystick::NONE,
            printer: Printer::new(),
            sounds: SoundLog::default(),
            pattern_page: None,
            demands: Vec::new(),
            low_patterns_judged: false,
        }
    }

    /// Switches the computer off and on. The television and the cassette player stay on.
    pub(crate) fn power_cycle(&mut self) {
        self.end_vsync(self.clock);
        self.set_chroma(self.clock, Chroma::default());
        self.zxpand = Zxpand::default();
        self.memory = Memory::new(&self.config, &self.zxpand, &self.rom);
        self.ula = Ula::new(self.config.model, self.clock);
        self.printer = self.printer.restarted();
        self.pattern_page = None;
        self.low_patterns_judged = false;
        for (register, old) in (0..).zip(std::mem::take(&mut self.zonx).registers) {
            if old != 0 {
                self.sounds
                    .note(self.clock, Sound::Ay { register, value: 0 });
            }
        }
        for (register, old) in (0..).zip(std::mem::take(&mut self.qs_sound).registers) {
            if old != 0 && self.config.qs_sound {
                self.sounds
                    .note(self.clock, Sound::QsAy { register, value: 0 });
            }
        }
    }

    /// Maps memory for the hardware as it now is, and fills it from a [`Memory::ram_image`].
    pub(crate) fn rewire_memory(&mut self, ram: Vec<u8>) {
        self.memory = Memory::new(&self.config, &self.zxpand, &self.rom);
        self.memory.load_ram(&ram);
    }

    /// Makes every HSYNC that starts by `time`.
    #[inline(always)]
    pub(crate) fn catch_up(&mut self, time: u64) {
        if self.ula.next_hsync <= time {
            self.start_line();
            if self.ula.next_hsync <= time {
                self.start_lines(time);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn start_line(&mut self) {
        let start = self.ula.start_line();
        self.television.line_sync(start, self.ula.hsync_end);
    }

    #[inline(never)]
    fn start_lines(&mut self, time: u64) {
        while self.ula.next_hsync <= time {
            self.start_line();
        }
    }

    /// Brings the ULA and the television's beam to `time`.
    #[inline(always)]
    pub(crate) fn catch_up_picture(&mut self, time: u64) {
        self.catch_up(time);
        self.television.advance(time);
    }

    #[inline(always)]
    pub(crate) fn catch_up_tape(&mut self, time: u64) {
        self.cassette.advance(time, |clock, high| {
            self.sounds.note_late(clock, Sound::TapeIn(high))
        });
    }

    /// Brings every part up to the clock, so that the state does not depend on how it was reached.
    pub(crate) fn settle(&mut self) {
        self.catch_up_picture(self.clock);
        self.catch_up_tape(self.clock);
        self.printer.advance(self.clock);
        self.zxpand.has_asked = false;
    }

    /// Adds the wait states of a cycle that starts now and samples WAIT `delay` T-states in.
    ///
    /// WAIT is low for as long as NMI is, unless the CPU is halted.
    #[inline(always)]
    pub(crate) fn wait(&mut self, delay: u64) {
        if self.ula.nmi_on {
            let sampled = self.clock + delay;
            if self.ula.next_hsync <= sampled {
                self.start_lines(sampled);
            }
            self.clock += self.ula.hsync_end.saturating_sub(sampled);
        }
    }

    /// The interrupt acknowledge that starts at `now`, after its wait states. Returns when it ends.
    #[inline(always)]
    pub(crate) fn acknowledge(&mut self, now: u64) -> u64 {
        if self.ula.next_hsync < now + ACKNOWLEDGE {
            self.start_lines(now + ACKNOWLEDGE - 1);
        }
        self.ula.restart_line(now + ACKNOWLEDGE);
        now + ACKNOWLEDGE_CYCLE
    }

    /// The CPU's write cycle that ends at `now`.
    #[inline(always)]
    pub(crate) fn write(&mut self, now: u64, address: u16, value: u8) {
        if !self.memory.write_plain(address, value) {
            self.write_unusual(now, address, value);
        }
    }

    #[cold]
    fn write_unusual(&mut self, now: u64, address: u16, value: u8) {
        if !self.memory.is_ram(address) {
            self.notice_write(address);
        } else if QsSound::decodes(address) {
            self.write_qs_sound(now, address, value);
        }
        self.memory.write(address, value);
    }
}

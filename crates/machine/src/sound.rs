//! What can be heard, as timed events for a front end to synthesise.

use serde::{Deserialize, Serialize};

use crate::chroma;

/// A change in something audible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// VSYNC started (true) or ended. While it is on, the MIC socket is low.
    Sync(bool),
    /// The tape's signal at the EAR socket went high (true) or low.
    TapeIn(bool),
    /// A write to the ZON X-81's AY chip, which is clocked at half the CPU's rate.
    Ay {
        /// The register, 0 to 15.
        register: u8,
        /// Its new value.
        value: u8,
    },
    /// A write to the Quicksilva board's AY chip, which is clocked at [`Sound::QS_CHIP_HZ`].
    QsAy {
        /// The register, 0 to 15.
        register: u8,
        /// Its new value.
        value: u8,
    },
}

impl Sound {
    /// The clock of the Quicksilva board's chip, as its manual and note table have it.
    pub const QS_CHIP_HZ: u32 = 1_789_770;
}

/// A [`Sound`] and its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundEvent {
    /// T-states since power-on.
    pub clock: u64,
    /// What changed.
    pub sound: Sound,
}

/// The events not yet collected, if anyone is listening.
#[derive(Clone, Debug, Default)]
pub(crate) struct SoundLog(Option<Vec<SoundEvent>>);

impl SoundLog {
    pub(crate) fn set_listening(&mut self, listening: bool) {
        self.0 = listening.then(|| self.0.take().unwrap_or_default());
    }

    pub(crate) fn note(&mut self, clock: u64, sound: Sound) {
        if let Some(events) = &mut self.0 {
            events.push(SoundEvent { clock, sound });
        }
    }

    /// The same for a sound that may have come before others.
    pub(crate) fn note_late(&mut self, clock: u64, sound: Sound) {
        if let Some(events) = &mut self.0 {
            let place = events.partition_point(|event| event.clock <= clock);
            events.insert(place, SoundEvent { clock, sound });
        }
    }

    pub(crate) fn take(&mut self) -> Vec<SoundEvent> {
        // The next frame is likely to have as many, which for pseudo hi-res is hundreds.
        let take = |log: &mut Vec<_>| std::mem::replace(log, Vec::with_capacity(log.len()));
        self.0.as_mut().map(take).unwrap_or_default()
    }
}

/// Listening does not change a machine.
impl PartialEq for SoundLog {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The ZON X-81, whose AY chip can be read only where it is part of a ZXpand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ZonX {
    selected: u8,
    pub(crate) registers: [u8; 16],
}

impl ZonX {
    /// The box's two revisions differ in A4, which is ignored here so that programs for both play.
    pub(crate) fn decodes(port: u16) -> bool {
        matches!(port as u8, 0x0F | 0x1F | 0xCF | 0xDF)
    }

    /// The selected register, at the ports through which programs read a ZXpand's chip.
    pub(crate) fn read(&self, port: u16) -> Option<u8> {
        let register = self.registers.get(usize::from(self.selected)).copied();
        register.filter(|_| matches!(port as u8, 0xCF | 0xDF | 0xEF) && port != chroma::PORT)
    }

    /// Selects a register or writes to it, as A7 says.
    pub(crate) fn write(&mut self, port: u16, value: u8) -> Option<Sound> {
        const A7: u16 = 0x80;
        if port & A7 != 0 {
            self.selected = value;
            return None;
        }
        *self.registers.get_mut(usize::from(self.selected))? = value;
        Some(Sound::Ay {
            register: self.selected,
            value,
        })
    }
}

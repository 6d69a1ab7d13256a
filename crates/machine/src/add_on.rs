//! The one list of the add-ons that are simply on or off.
//!
//! The command line, the settings and the Machine pane are all made from it.

use crate::{Config, Feature};

/// An add-on that is either fitted or not.
#[derive(Clone, Copy)]
pub struct AddOn {
    /// What a program that reaches for it asks for.
    pub feature: Feature,
    /// Its name in stored settings and, with `-` for `_`, its flag.
    pub key: &'static str,
    /// What it is called.
    pub name: &'static str,
    /// What it is for, in a few words to follow its name.
    pub purpose: &'static str,
    /// What it is, where its name is not shown.
    pub description: &'static str,
    /// Its field in a configuration.
    pub switch: fn(&mut Config) -> &mut bool,
}

impl AddOn {
    /// Every one.
    #[rustfmt::skip]
    pub const ALL: [Self; 8] = [
        Self { feature: Feature::LowRam, key: "low_ram", switch: |it| &mut it.low_ram,
            name: "RAM at 8-16K", purpose: "Memory below BASIC", description: "RAM at 8-16K" },
        Self { feature: Feature::M1Not, key: "m1not", switch: |it| &mut it.m1not,
            name: "M1NOT", purpose: "Machine code above 32K", description: "Let code run at 32-48K" },
        Self { feature: Feature::Wrx, key: "wrx", switch: |it| &mut it.wrx,
            name: "WRX", purpose: "True hi-res graphics", description: "RAM that can supply WRX hi-res" },
        Self { feature: Feature::Chroma, key: "chroma", switch: |it| &mut it.chroma,
            name: "Chroma 81", purpose: "Colour", description: "Chroma 81 colour" },
        Self { feature: Feature::ZonX, key: "zonx", switch: |it| &mut it.zonx,
            name: "ZON X-81", purpose: "A sound chip", description: "ZON X-81 sound" },
        Self { feature: Feature::QsSound, key: "qs_sound", switch: |it| &mut it.qs_sound,
            name: "QS sound", purpose: "Quicksilva's sound chip", description: "The Quicksilva sound board" },
        Self { feature: Feature::Zxpand, key: "zxpand", switch: |it| &mut it.zxpand,
            name: "ZXpand", purpose: "A card, a joystick and 32K",
            description: "A ZXpand: a card, a joystick, sound and 32K of RAM" },
        Self { feature: Feature::Printer, key: "printer", switch: |it| &mut it.printer,
            name: "Printer", purpose: "ZX Printer or TS2040", description: "A ZX Printer or TS2040" },
    ];

    /// Whether a machine has it.
    pub fn is_in(&self, mut config: Config) -> bool {
        *(self.switch)(&mut config)
    }
}

//! The core's options: the hardware, the firmware and the pad's keys. Each is automatic at first.

use std::fmt::Display;

use zeddy_machine::{AddOn, CharacterBoard, Key, Model, Ram, Standard};
use zeddy_session::{AddOnChoices, Control, Hardware, Mapping};

use crate::Frontend;

const AUTOMATIC: &str = "auto";
const BUILT_IN: &str = "built-in";
/// The addresses that programs for more than 16K most often ask for.
const RAMTOPS: [u16; 3] = [32768, 49152, 65535];

/// An option's key, and libretro's line for it: `RAM; auto|1k|2k`.
pub(crate) fn definitions() -> Vec<(String, String)> {
    fn define<T: Display>(
        name: &str,
        label: &str,
        values: impl IntoIterator<Item = T>,
    ) -> (String, String) {
        let values = String::from_iter(values.into_iter().map(|it| format!("|{it}")));
        (key(name), format!("{label}; {AUTOMATIC}{values}"))
    }
    let mut all = vec![
        define("model", "Model (restart)", Model::ALL),
        define("television", "Television, in Hz (restart)", Standard::ALL),
        define("ram", "RAM (restart)", Ram::ALL),
        define("ramtop", "RAMTOP (restart)", RAMTOPS),
        define(
            "characters",
            "Character board (restart)",
            CharacterBoard::ALL,
        ),
        define("firmware", "Firmware (restart)", [BUILT_IN]),
    ];
    for add_on in &AddOn::ALL {
        all.push(define(
            add_on.key,
            &format!("{} (restart)", add_on.name),
            ["on", "off"],
        ));
    }
    let mut keys = Key::ALL.map(|it| it.to_string());
    keys.sort_by_key(|it| (it.len(), it.clone()));
    for control in Control::ALL {
        let label = format!("Key for {}", crate::input::control_name(control));
        all.push(define(
            &name_of(control),
            &label,
            keys.iter().map(String::as_str).chain(["none"]),
        ));
    }
    all
}

/// What the user has chosen of the options that take a restart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct MachineChoices {
    pub(crate) hardware: Hardware,
    pub(crate) insists_on_built_in: bool,
}

impl MachineChoices {
    pub(crate) fn read(frontend: &dyn Frontend) -> Self {
        fn parsed<T: std::str::FromStr>(frontend: &dyn Frontend, name: &str) -> Option<T> {
            chosen(frontend, name)?.parse().ok()
        }
        let hardware = Hardware {
            model: parsed(frontend, "model"),
            standard: parsed(frontend, "television"),
            ram: parsed(frontend, "ram"),
            ramtop: parsed(frontend, "ramtop"),
            characters: parsed(frontend, "characters"),
            add_ons: AddOnChoices::from_fn(|it| Some(chosen(frontend, it.key)? == "on")),
        };
        Self {
            hardware,
            insists_on_built_in: chosen(frontend, "firmware").is_some(),
        }
    }
}

/// The game's keys, but for those that the user has chosen.
pub(crate) fn mapping(mut mapping: Mapping, frontend: &dyn Frontend) -> Mapping {
    let own = |control| Some((control, chosen(frontend, &name_of(control))?));
    mapping.0.extend(Control::ALL.into_iter().filter_map(own));
    mapping
}

fn chosen(frontend: &dyn Frontend, name: &str) -> Option<String> {
    frontend.option(&key(name)).filter(|it| it != AUTOMATIC)
}

fn key(name: &str) -> String {
    format!("zeddy_{name}")
}

fn name_of(control: Control) -> String {
    format!("key_{control:?}").to_lowercase()
}

//! The monitor as its users meet it, on the built-in firmware and, where one is given, a Sinclair ROM.

#[macro_use]
mod rig;

mod backwards;
mod calling;
mod console;
mod debugger;
mod deck;
mod endurance;
mod expecting;
mod keeping;
mod machine_code;
mod opening;
mod reports;
mod runaway;
mod saving;
mod snapshots;
mod spelling;
mod symbols;
mod typing;
mod unknown_rom;
mod variables;
mod warnings;
mod zx80;
mod zxpand;

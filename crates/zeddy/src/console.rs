//! The monitor's commands, with those that other crates add.

use zeddy_monitor::Console;

pub(crate) fn new() -> Console {
    let mut console = Console::new();
    for command in zeddy_checkers::commands() {
        console.add(command);
    }
    console
}

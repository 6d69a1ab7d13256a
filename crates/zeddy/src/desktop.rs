//! What this program supplies to a session: the user's files, its commands and its words of advice.

use std::io;
use std::sync::Arc;

use zeddy_disk::Disk;
use zeddy_host::Files;
use zeddy_monitor::Console;
use zeddy_session::{Remedy, Setup};
use zeddy_tape::{Advice, Format, Tape};

pub(crate) const TAPE_ADVICE: Advice = Advice {
    choose: "--program",
    list: "`zeddy info`",
    ram: "--ram",
    split: "convert to a folder, which gets a file for each program",
};

/// The user's files.
pub(crate) fn disk() -> Disk {
    Disk::new(zeddy_disk::config_folder())
}

/// The same, with the shorter ways to read and write.
pub(crate) fn files() -> Arc<dyn Files> {
    Arc::new(disk())
}

/// A bare machine with the built-in firmware, which saves into the current folder.
pub(crate) fn setup() -> Setup {
    Setup {
        files: files(),
        config_folder: zeddy_disk::config_folder(),
        advice,
        tape_advice: TAPE_ADVICE,
        restore: zeddy_checkers::tape::restore_spaces,
        ..Setup::default()
    }
}

/// The monitor's commands, with those that other crates add.
pub(crate) fn console() -> Console {
    let mut console = Console::new();
    for command in zeddy_checkers::commands() {
        console.add(command);
    }
    console
}

/// A tape as the contents of a file.
pub(crate) fn encode(format: Format, tape: &Tape) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    format.write_with_advice(tape, &mut contents, TAPE_ADVICE)?;
    Ok(contents)
}

fn advice(remedy: Remedy) -> String {
    match remedy {
        Remedy::InstallRom => {
            ". If you own a Sinclair ROM, install it with `zeddy rom install FILE`"
        }
        Remedy::GiveRom => ". Give it with --rom, or use `zeddy rom install FILE`",
        Remedy::GiveZx80Rom => ". Give that with --rom, or keep it with `zeddy rom install FILE`",
        Remedy::AllowWholeCard(folder) => {
            let folder = folder.display();
            return format!(". To let it use all of {folder}, name that with --card");
        }
        Remedy::RaiseRamtop => " (--ramtop, or the Machine pane)",
        Remedy::TryRamtop => "; try --ramtop 49152",
        Remedy::ConvertDamaged => " (`zeddy convert` saves what there is)",
        Remedy::NameConfigFolder => "; set ZEDDY_CONFIG_DIR",
    }
    .to_owned()
}

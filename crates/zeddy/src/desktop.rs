//! What this program supplies to a session: the user's files, and its own words of advice.

use std::sync::Arc;

use zeddy_disk::Disk;
use zeddy_host::Files;
use zeddy_session::{Remedy, Setup};
use zeddy_tape::Advice;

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
        ..Setup::default()
    }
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
        Remedy::ListTape => "; `zeddy list` writes one from a tape",
        Remedy::NameConfigFolder => "; set ZEDDY_CONFIG_DIR",
    }
    .to_owned()
}

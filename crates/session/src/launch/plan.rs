//! Works out how a tape is going to be loaded, without changing anything.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use zeddy_basic::{Basic, sysvar};
use zeddy_machine::{Config, Model};
use zeddy_tape::{Computer, Tape};

use crate::hardware::{check_fit, listing, ramtop_to_set};
use crate::{FileError, Firmware, Hardware, Notice, Remedy, SessionState, Setup, Start};

pub(super) struct TapePlan {
    pub(super) config: Config,
    pub(super) firmware: Firmware,
    pub(super) tape: Tape,
    pub(super) file: Option<PathBuf>,
    /// The lines that load it.
    pub(super) commands: Vec<String>,
    pub(super) start: Start,
    /// What was chosen, and what is doubtful.
    pub(super) notes: Vec<Notice>,
}

impl TapePlan {
    pub(super) fn of(tape: &Tape, file: Option<&Path>, setup: &Setup) -> Result<Self, FileError> {
        let title = || tape.programs().next().map(|first| first.title().into());
        let name = file.map(Path::to_owned).or_else(title);
        let name = name.unwrap_or_else(|| "tape".into());
        let unusable = |cause: &dyn Display| FileError::new(&name, cause);

        let first = tape.first_program().map_err(|it| unusable(&it))?;
        // An unknown ROM may be the clone's own.
        if first.computer() == Computer::Lambda && setup.firmware.is_known() {
            first.check_is_zx81().map_err(|it| unusable(&it))?;
        }
        let Some(firmware) = setup.firmware_for(first.memory().basic()) else {
            let cause = "this is a ZX80 program, which needs Sinclair's 4K ZX80 ROM";
            return Err(FileError::with_remedy(
                &name,
                cause,
                Some(Remedy::GiveZx80Rom),
                setup,
            ));
        };
        let hardware = setup.hardware_for(&firmware);
        let fitted = hardware.fit_listing(tape);
        let config = hardware.config(Some(&fitted));
        if let Some(first) = fitted.programs().next() {
            check_fit(first, &firmware, config.ram).map_err(|it| unusable(&it))?;
        }
        let ramtop = ramtop_to_set(&fitted, hardware.ramtop_for(&fitted), config.ram);
        Ok(Self {
            commands: load_commands(firmware.basic(), ramtop.map_err(|it| unusable(&it))?),
            notes: notes_on(tape, &name, &hardware),
            config,
            firmware,
            tape: fitted,
            file: file.map(Path::to_owned),
            start: setup.start,
        })
    }
}

impl Setup {
    /// The machine that this setup gives when there is nothing to open.
    pub(crate) fn bare_machine(&self) -> SessionState {
        let config = self.hardware_for(&self.firmware).config(None);
        SessionState::new(config, self.firmware.clone())
    }

    /// The chosen firmware if it has a program's BASIC, and otherwise another that has.
    fn firmware_for(&self, basic: Basic) -> Option<Firmware> {
        let mut at_hand = [&self.firmware].into_iter().chain(&self.spare_firmware);
        let found = at_hand.find(|firmware| firmware.basic() == basic).cloned();
        found.or_else(|| (basic == Basic::Zx81).then(Firmware::builtin))
    }

    /// Only a ZX80 runs the 4K ROM, but it runs the 8K one too.
    fn hardware_for(&self, firmware: &Firmware) -> Hardware {
        let mut hardware = self.hardware;
        if firmware.is_zx80() {
            hardware.model = Some(Model::Zx80);
        }
        hardware
    }
}

fn load_commands(basic: Basic, ramtop: Option<u16>) -> Vec<String> {
    let load = "LOAD \"\"".to_owned();
    match (basic, ramtop.map(u16::to_le_bytes)) {
        // It has no RAMTOP, and its programs have no names.
        (Basic::Zx80, _) => vec!["LOAD".to_owned()],
        (Basic::Zx81, None) => vec![load],
        // RAMTOP takes effect at the next NEW.
        (Basic::Zx81, Some([low, high])) => vec![
            format!("POKE {},{low}", sysvar::RAMTOP),
            format!("POKE {},{high}", sysvar::RAMTOP + 1),
            "NEW".to_owned(),
            load,
        ],
    }
}

fn notes_on(tape: &Tape, name: &Path, hardware: &Hardware) -> Vec<Notice> {
    let warnings = tape.warnings().iter().map(|warning| Notice::InFile {
        file: name.to_owned(),
        warning: warning.clone(),
    });
    let reasons = hardware.reasons_in_file(tape).into_iter();
    let boards = listing::missing_boards(tape).into_iter();
    warnings
        .chain(reasons.map(|reason| Notice::Done(format!("Fitted {reason}"))))
        .chain(boards.map(Notice::MissingBoard))
        .collect()
}

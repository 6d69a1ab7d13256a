//! Chooses between the ZX81's firmware and the ZX80's ROM, as a program needs.

use std::path::Path;

use zeddy_machine::Model;

use super::{LaunchError, Setup};
use crate::{Firmware, Session};

impl Session {
    /// Gives a setup the firmware for its program, and the computer for that firmware. A ZX80 with
    /// no program of its own keeps what it has, since it runs either kind.
    pub(super) fn match_firmware(
        &mut self,
        setup: &mut Setup,
        program: Option<(&Path, bool)>,
    ) -> Result<(), LaunchError> {
        self.displaced_firmware = None;
        if let Some((name, is_zx80)) = program
            && is_zx80 != setup.firmware.is_zx80()
        {
            let mut others = setup.spare_firmware.iter().chain(self.other_firmware());
            let other = others.find(|other| other.is_zx80() == is_zx80).cloned();
            let other = other.or_else(|| (!is_zx80).then(Firmware::builtin));
            let other = other.ok_or_else(|| LaunchError::NeedsZx80Rom {
                name: name.display().to_string(),
            })?;
            self.displaced_firmware = Some(std::mem::replace(&mut setup.firmware, other));
        }
        if setup.firmware.is_zx80() {
            setup.hardware.model = Some(Model::Zx80);
        }
        Ok(())
    }
}

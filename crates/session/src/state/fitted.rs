//! What a machine had before a crash seemed to ask for more.

use zeddy_machine::{Config, Machine};

/// The hardware that a machine had, and how many demands had been made of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FittedHardware {
    pub(crate) config: Config,
    pub(crate) demands: usize,
}

impl FittedHardware {
    pub(crate) fn of(machine: &Machine) -> Self {
        Self {
            config: machine.config(),
            demands: machine.demands().len(),
        }
    }
}

//! `zeddy tape`: real cassettes and real ZX81s, through the sound card.

mod commentary;
mod play;
mod record;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use zeddy_sound::device::{self, Direction, Stream};

use crate::messages::tell;

/// How much a device takes or gives at a time. Delay does no harm here, and a gap does.
const BLOCK: Duration = Duration::from_millis(100);

pub(super) const EXAMPLES: &str = "\
Examples:
  zeddy tape play game.p         load a real ZX81 from the headphone socket
  zeddy tape record game.p       read a program from a cassette player on line-in
  zeddy tape devices             list what --device can choose";

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Play a tape to a real ZX81
    Play(play::PlayArgs),
    /// Record a real cassette, or a real ZX81's SAVE
    Record(record::RecordArgs),
    /// List the sound outputs and inputs
    Devices,
}

#[derive(clap::Args)]
struct DeviceArgs {
    /// A name from `zeddy tape devices`, or part of its line there [default: the system's choice]
    #[arg(long = "device", value_name = "NAME")]
    name: Option<String>,
}

pub(crate) fn run(action: Action) -> Result<()> {
    match action {
        Action::Play(args) => play::run(&args),
        Action::Record(args) => record::run(&args),
        Action::Devices => list_devices(),
    }
}

fn list_devices() -> Result<()> {
    let mut out = io::stdout().lock();
    for (heading, direction) in [("Outputs", Direction::Output), ("Inputs", Direction::Input)] {
        let devices = device::list(direction)?;
        let width = devices.iter().map(|it| it.name.len()).max().unwrap_or(0);
        let none = if devices.is_empty() { " none" } else { "" };
        writeln!(out, "{heading}:{none}")?;
        for device in devices {
            writeln!(out, "  {:width$}  {}", device.name, device.description)?;
        }
    }
    Ok(())
}

fn warn_of_gaps(stream: &Stream) {
    let gaps = stream.gaps();
    if gaps > 0 {
        tell(format_args!(
            "warning: the computer was too busy, and left gaps in the sound ({gaps} in all); \
             one inside a program spoils it"
        ));
    }
}

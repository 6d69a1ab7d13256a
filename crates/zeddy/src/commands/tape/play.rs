//! `zeddy tape play`.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zeddy_sound::device::{self, Stream};
use zeddy_tape::{SECOND, Tape, Time};

use super::{BLOCK, DeviceArgs};
use crate::flags::{self, OpenArgs};
use crate::messages::tell;

/// The silence after the tape, in T-states, which pushes its end through the device's buffers.
const RUN_OUT: u64 = SECOND / 2;

const EXAMPLES: &str = "\
Connect the headphone socket to EAR, turn the volume well up and any sound effects off,
and start LOAD \"\" on the ZX81 first.

Examples:
  zeddy tape play game.p
  zeddy tape play side-a.wav --program 3     one program of a worn recording, made new
  zeddy tape play game.bas --device usb";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct PlayArgs {
    /// A tape, recording or listing
    file: PathBuf,
    #[command(flatten)]
    device: DeviceArgs,
    #[command(flatten)]
    open: OpenArgs,
}

pub(super) fn run(args: &PlayArgs) -> Result<()> {
    let tape = args.open.open_as_it_is(&args.file)?;
    flags::warn(&args.file, &tape);
    let (report, progress) = mpsc::channel();
    let stream = device::play(args.device.name.as_deref(), BLOCK, |rate| {
        let mut samples = tape.samples(rate).fuse();
        move |block: &mut [f32]| {
            block.fill_with(|| samples.next().unwrap_or(0.0));
            report.send(block.len() as u64).ok();
        }
    })?;
    let (file, length, output) = (args.file.display(), Time(tape.length()), stream.name());
    tell(format_args!("playing {file} ({length}) through {output}"));
    follow(&tape, &stream, &progress)?;
    super::warn_of_gaps(&stream);
    Ok(())
}

/// Shows the tape going by, until it ends. `progress` counts the samples of each block.
fn follow(tape: &Tape, stream: &Stream, progress: &Receiver<u64>) -> Result<()> {
    let bar = ProgressBar::new(tape.length())
        .with_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?)
        .with_finish(ProgressFinish::AndClear);
    let (mut played, mut position) = (0, 0);
    while position < tape.length() + RUN_OUT {
        match progress.recv_timeout(BLOCK) {
            Ok(samples) => played += samples,
            Err(_) => stream.check(BLOCK)?,
        }
        position = played * SECOND / u64::from(stream.format().rate);
        let mut entries = tape.entries().iter();
        let entry = entries.find(|it| (it.start..it.end).contains(&position));
        let title = entry.map(|entry| entry.program.title()).unwrap_or_default();
        bar.set_message(format!("{} {title}", Time(position)));
        bar.set_position(position);
    }
    Ok(())
}

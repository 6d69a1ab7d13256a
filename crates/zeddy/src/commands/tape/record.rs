//! `zeddy tape record`.
//!
//! Every sample goes to a WAV file as it comes, and OUT is made from that file afterwards.
//! So whatever happens, the cassette need not be played again.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, Result, ensure};
use zeddy_sound::device::{self, Stream};
use zeddy_tape::{Format, wav_header};

use super::commentary::Commentary;
use super::{BLOCK, DeviceArgs};
use crate::desktop;
use crate::flags::{self, OpenArgs};
use crate::messages::{cannot_write, plainly, tell};

/// In seconds: the longest tape that can be opened again.
const LONGEST: i64 = 3 * 3600;
/// A WAV file counts its bytes in 32 bits, header included.
const MOST_SAMPLES: u64 = (u32::MAX as u64 - 1024) / size_of::<i16>() as u64;
/// The blocks that can wait while the disk is busy: half a minute of them.
const QUEUE: usize = 300;
/// The exit status that a shell gives to a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

static IS_ENDING: AtomicBool = AtomicBool::new(false);

const EXAMPLES: &str = "\
Start this, then the cassette. It ends at Ctrl-C, at the limit, or with the first whole program if
OUT holds only one. The sound itself is always kept, as a .wav beside OUT, and no file is replaced.

Examples:
  zeddy tape record game.p                     the next program
  zeddy tape record side-a.tzx --limit 1800    every program on one side of a C60
  zeddy tape record side-a.wav --device usb    only the sound, for `zeddy convert`";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct RecordArgs {
    /// The file to write (.p, .81, .p81, .tzx, .wav, .bas, .txt or .b81)
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    device: DeviceArgs,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 3600,
          value_parser = clap::value_parser!(u32).range(1..=LONGEST))]
    limit: u32,
}

pub(super) fn run(args: &RecordArgs) -> Result<()> {
    let output = &args.output;
    let format = new_file_format(output).with_context(|| output.display().to_string())?;
    end_on_ctrl_c()?;
    let input = Input::open(&args.device)?;
    let mut commentary = Commentary::new(input.stream.format())
        .with_context(|| format!("cannot record from {}", input.stream.name()))?;
    let mut wav = Wav::create(output, input.stream.format(), args.limit)?;
    let until = if format.holds_one_program() {
        "the first program or "
    } else {
        ""
    };
    tell(format_args!(
        "recording from {} until {until}Ctrl-C; start the cassette",
        input.stream.name()
    ));

    let outcome = input.record(|frames| {
        commentary.hear(wav.write(frames)?);
        Ok(wav.room == 0 || (format.holds_one_program() && commentary.has_heard_a_program()))
    });
    let path = wav.path;
    let length = commentary.finish();
    tell(format_args!("wrote {} ({length})", path.display()));

    let decoded = decode(&path, format, output);
    outcome?;
    ensure!(
        decoded.is_ok() || !commentary.has_heard_only_silence(),
        "the input was silent; check the lead and its level, or choose another with --device"
    );
    decoded
}

/// A mistake in OUT is better found before the cassette has played than after.
fn new_file_format(path: &Path) -> Result<Format> {
    let format = Format::for_writing(path)?;
    ensure!(
        path.symlink_metadata().is_err(),
        "it already exists; choose another name"
    );
    Ok(format)
}

/// The first Ctrl-C ends the recording, and a second the program.
fn end_on_ctrl_c() -> Result<()> {
    ctrlc::set_handler(|| {
        if IS_ENDING.swap(true, Ordering::Relaxed) {
            process::exit(INTERRUPTED);
        }
    })
    .context("cannot listen for Ctrl-C")
}

fn decode(wav: &Path, format: Format, output: &Path) -> Result<()> {
    let open = OpenArgs::default();
    let tape = if format.holds_any_signal() {
        open.open_as_it_is(wav)
            .inspect(|tape| flags::warn(wav, tape))?
    } else {
        open.open(wav)?
    };
    if format != Format::Wav {
        let written = desktop::files().write_new(output, &desktop::encode(format, &tape)?);
        let path = written
            .map_err(plainly)
            .with_context(|| cannot_write(output))?;
        tell(format_args!("wrote {}", path.display()));
    }
    Ok(())
}

struct Input {
    /// Dropped before the stream, whose thread may be waiting for room here.
    blocks: Receiver<Vec<f32>>,
    stream: Stream,
}

impl Input {
    fn open(device: &DeviceArgs) -> Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(QUEUE);
        let stream = device::record(device.name.as_deref(), BLOCK, move |block| {
            sender.send(block).ok();
        })?;
        Ok(Self { blocks, stream })
    }

    /// Hands each block to `take`, until that has had enough, the user has, or the device fails.
    fn record(self, mut take: impl FnMut(&[f32]) -> Result<bool>) -> Result<()> {
        let mut has_enough = false;
        while !has_enough && !IS_ENDING.load(Ordering::Relaxed) {
            match self.blocks.recv_timeout(BLOCK) {
                Ok(block) => has_enough = take(&block)?,
                Err(_) => self.stream.check(BLOCK)?,
            }
        }
        // What came before Ctrl-C may still be in the queue, and one block in the device.
        let last = self.blocks.recv_timeout(2 * BLOCK);
        for block in last.into_iter().chain(self.blocks.try_iter().take(QUEUE)) {
            has_enough = has_enough || take(&block)?;
        }
        super::warn_of_gaps(&self.stream);
        Ok(())
    }
}

/// A WAV file that is valid after every block, in case the program is killed.
struct Wav {
    file: File,
    path: PathBuf,
    format: device::Format,
    /// The bytes of sound so far.
    size: u32,
    /// The samples that the limit still allows.
    room: u64,
}

impl Wav {
    fn create(output: &Path, format: device::Format, seconds: u32) -> Result<Self> {
        let wanted = match Format::of_path(output) {
            Some(Format::Wav) => output.to_owned(),
            _ => output.with_extension("wav"),
        };
        let path = desktop::files()
            .write_new(&wanted, &wav_header(format.rate, format.channels, 0))
            .map_err(plainly)
            .with_context(|| cannot_write(output))?;
        let file = File::options().write(true).open(&path);
        let channels = u64::from(format.channels);
        let frames = u64::from(seconds) * u64::from(format.rate);
        Ok(Self {
            file: file.map_err(plainly).with_context(|| cannot_write(&path))?,
            path,
            format,
            size: 0,
            room: frames.min(MOST_SAMPLES / channels) * channels,
        })
    }

    /// Returns those of the samples that there was room for.
    fn write<'a>(&mut self, samples: &'a [f32]) -> Result<&'a [f32]> {
        let samples = &samples[..self.room.min(samples.len() as u64) as usize];
        self.room -= samples.len() as u64;
        let bytes: Vec<u8> = samples
            .iter()
            .flat_map(|sample| ((sample * -f32::from(i16::MIN)) as i16).to_le_bytes())
            .collect();
        self.append(&bytes)
            .map_err(plainly)
            .with_context(|| cannot_write(&self.path))?;
        Ok(samples)
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(bytes)?;
        self.size += bytes.len() as u32;
        let header = wav_header(self.format.rate, self.format.channels, self.size);
        self.file.rewind()?;
        self.file.write_all(&header)
    }
}

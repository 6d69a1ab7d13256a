//! The system's devices, through cpal.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Data, Device, DeviceId, ErrorKind, FromSample, I24, SampleFormat, SizedSample,
    StreamConfig, SupportedBufferSize,
};

use super::description::{Direction, Format, Listed};
use super::health::{Health, cause};

/// A recording keeps left and right, however many inputs the device has.
const MOST_CHANNELS: u16 = 2;
/// How long a device gets to close.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// A device at work, until this is dropped.
pub struct Stream {
    running: Option<cpal::Stream>,
    name: String,
    format: Format,
    health: Arc<Health>,
}

impl Stream {
    /// What to call the device in a message.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How its samples come.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How often samples have been lost because the computer was too slow.
    pub fn gaps(&self) -> u32 {
        self.health.gaps()
    }

    /// Fails if the device has. `waited` is the time since the last check.
    pub fn check(&self, waited: Duration) -> Result<()> {
        let outcome = self.health.check(waited);
        outcome.with_context(|| format!("{} has stopped", self.name))
    }
}

/// Closing waits for the device's thread, which a sound server that has died can block for ever.
impl Drop for Stream {
    fn drop(&mut self) {
        let running = self.running.take();
        let (report, closed) = mpsc::channel();
        thread::spawn(move || {
            silence_alsa();
            drop(running);
            report.send(()).ok();
        });
        closed.recv_timeout(CLOSING_TIME).ok();
    }
}

/// The devices that work in this direction.
pub fn list(direction: Direction) -> Result<Vec<Listed>> {
    let devices = devices(&host()?, direction)?;
    Ok(devices.into_iter().map(|(listed, _)| listed).collect())
}

/// Plays one signal on every channel of a device, about a `block` at a time.
///
/// `source` is given the sample rate, and returns what fills each block.
pub fn play<F>(name: Option<&str>, block: Duration, source: impl FnOnce(u32) -> F) -> Result<Stream>
where
    F: FnMut(&mut [f32]) + Send + 'static,
{
    open(name, Direction::Output, block, |device, setup, health| {
        let channels = usize::from(setup.config.channels);
        let (mut fill, mut signal) = (source(setup.config.sample_rate), Vec::new());
        let write = setup.codec.write;
        let on_error = health.error_handler();
        let on_block = move |data: &mut Data, _: &_| {
            silence_alsa();
            health.note_block();
            signal.resize(data.len() / channels, 0.0);
            fill(&mut signal);
            write(&signal, channels, data);
        };
        device.build_output_stream_raw(setup.config, setup.samples, on_block, on_error, None)
    })
}

/// Hands over what a device hears, about a `block` at a time.
pub fn record(
    name: Option<&str>,
    block: Duration,
    mut take: impl FnMut(Vec<f32>) + Send + 'static,
) -> Result<Stream> {
    open(name, Direction::Input, block, |device, setup, health| {
        let (channels, read) = (usize::from(setup.config.channels), setup.codec.read);
        let on_error = health.error_handler();
        let on_block = move |data: &Data, _: &_| {
            silence_alsa();
            health.note_block();
            take(read(data, channels));
        };
        device.build_input_stream_raw(setup.config, setup.samples, on_block, on_error, None)
    })
}

fn open(
    name: Option<&str>,
    direction: Direction,
    block: Duration,
    build: impl FnOnce(&Device, &Setup, Arc<Health>) -> Result<cpal::Stream, cpal::Error>,
) -> Result<Stream> {
    let (name, device) = find(name, direction)?;
    let start = || {
        let setup = Setup::of(&device, direction, block)?;
        let health = Arc::default();
        let stream = build(&device, &setup, Arc::clone(&health))?;
        stream.play()?;
        Ok(Stream {
            running: Some(stream),
            name: name.clone(),
            format: Format {
                rate: setup.config.sample_rate,
                channels: setup.config.channels.min(MOST_CHANNELS),
            },
            health,
        })
    };
    start().map_err(|error| anyhow!("cannot open {name}: {}", cause(&error)))
}

/// How a device is to be driven.
struct Setup {
    config: StreamConfig,
    samples: SampleFormat,
    codec: Codec,
}

impl Setup {
    fn of(device: &Device, direction: Direction, block: Duration) -> Result<Self, cpal::Error> {
        let usual = match direction {
            Direction::Output => device.default_output_config(),
            Direction::Input => device.default_input_config(),
        }?;
        let mut config = usual.config();
        if let SupportedBufferSize::Range { min, max } = *usual.buffer_size() {
            let frames = (block.as_secs_f64() * f64::from(config.sample_rate)) as u32;
            config.buffer_size = BufferSize::Fixed(frames.min(max).max(min));
        }
        let samples = usual.sample_format();
        Ok(Self {
            config,
            samples,
            codec: Codec::of(samples).ok_or(ErrorKind::UnsupportedConfig)?,
        })
    }
}

/// Converts to and from a device's own kind of sample, given its number of channels.
struct Codec {
    write: fn(&[f32], usize, &mut Data),
    read: fn(&Data, usize) -> Vec<f32>,
}

impl Codec {
    fn of(samples: SampleFormat) -> Option<Self> {
        Some(match samples {
            SampleFormat::F32 => Self::new::<f32>(),
            SampleFormat::F64 => Self::new::<f64>(),
            SampleFormat::I8 => Self::new::<i8>(),
            SampleFormat::I16 => Self::new::<i16>(),
            SampleFormat::I24 => Self::new::<I24>(),
            SampleFormat::I32 => Self::new::<i32>(),
            SampleFormat::U8 => Self::new::<u8>(),
            SampleFormat::U16 => Self::new::<u16>(),
            _ => return None,
        })
    }

    fn new<T: SizedSample + FromSample<f32>>() -> Self
    where
        f32: FromSample<T>,
    {
        Self {
            write: |signal, channels, data| {
                let samples = data.as_slice_mut::<T>().unwrap_or_default();
                for (frame, &sample) in samples.chunks_mut(channels).zip(signal) {
                    // Exactly 1 has no place among whole-number samples.
                    frame.fill(T::from_sample(sample.min(1.0 - f32::EPSILON)));
                }
            },
            read: |data, channels| {
                let frames = data.as_slice::<T>().unwrap_or_default().chunks(channels);
                let kept = frames.flat_map(|frame| frame.iter().take(MOST_CHANNELS.into()));
                kept.map(|sample| sample.to_sample()).collect()
            },
        }
    }
}

/// The device of this name, or the only one that these words describe, and what to call it.
fn find(name: Option<&str>, direction: Direction) -> Result<(String, Device)> {
    let host = host()?;
    let kind = match direction {
        Direction::Output => "sound output",
        Direction::Input => "sound input",
    };
    let Some(name) = name else {
        let device = match direction {
            Direction::Output => host.default_output_device(),
            Direction::Input => host.default_input_device(),
        };
        let device = device.ok_or_else(|| anyhow!("there is no {kind}"))?;
        return Ok((format!("the default {kind}"), device));
    };
    if let Some(device) = host.device_by_id(&DeviceId::new(host.id(), name)) {
        return Ok((format!("the {kind} \"{name}\""), device));
    }
    let words = name.to_lowercase();
    let mut found = devices(&host, direction)?;
    found.retain(|(it, _)| {
        let line = format!("{} {}", it.name, it.description);
        line.to_lowercase().contains(&words)
    });
    let count = match found.len() {
        0 => "no",
        _ => "more than one",
    };
    ensure!(
        found.len() == 1,
        "{count} {kind} matches \"{name}\"; `zeddy tape devices` lists them"
    );
    let (listed, device) = found.remove(0);
    Ok((format!("the {kind} \"{}\"", listed.name), device))
}

fn devices(host: &cpal::Host, direction: Direction) -> Result<Vec<(Listed, Device)>> {
    let all = host.devices();
    let all = all.map_err(|error| anyhow!("cannot list the sound devices: {}", cause(&error)))?;
    let suitable = all.filter(|device| match direction {
        Direction::Output => device.supports_output(),
        Direction::Input => device.supports_input(),
    });
    let describe = |device: Device| {
        let listed = Listed {
            name: device.id().ok()?.id().to_owned(),
            description: device.description().ok()?.name().to_owned(),
        };
        Some((listed, device))
    };
    Ok(suitable.filter_map(describe).collect())
}

fn host() -> Result<cpal::Host> {
    silence_alsa();
    // `cpal::default_host` panics if the system's sound configuration is broken.
    let mut hosts = cpal::available_hosts().into_iter();
    hosts
        .find_map(|id| cpal::host_from_id(id).ok())
        .ok_or_else(|| anyhow!("the system's sound service is missing or badly configured"))
}

/// ALSA prints its troubles on the terminal, unless each thread that calls it says otherwise.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    {
        thread_local!(static IS_SILENCED: bool = alsa::Output::local_error_handler().is_ok());
        IS_SILENCED.with(|_| ());
    }
}

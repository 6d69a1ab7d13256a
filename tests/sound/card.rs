//! A virtual sound card: ALSA's `file` plugin over its `null` device, which needs no daemon.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// What cpal asks of a device that can do anything: two channels of `f32` at this rate.
pub(crate) const RATE: u32 = 48_000;
const CHANNELS: usize = 2;

/// `default` and `spare` each play into a file and hear another. `cheap` is `default` behind a
/// card with one channel of 16 bits at 22,050 Hz.
const DEVICES: &str = r#"
defaults.namehint.showall on
pcm.default { type file; slave.pcm { type null }; file "played"; infile "heard"; format raw
              hint.description "Built-in card" }
pcm.spare   { type file; slave.pcm { type null }; file "played-spare"; format raw
              hint.description "USB card" }
pcm.cheap   { type plug; slave { pcm default; format S16_LE; channels 1; rate 22050 }
              hint.description "Cheap card" }
"#;

/// A folder in which Zeddy runs with the sound devices that a test gives it, and no others.
pub(crate) struct Computer(TempDir);

impl Computer {
    pub(crate) fn with_card() -> Self {
        let computer = Self::configured(DEVICES);
        computer.will_hear([]);
        computer
    }

    pub(crate) fn configured(alsa: &str) -> Self {
        let computer = Self(tempfile::tempdir().unwrap());
        computer.write("alsa.conf", alsa);
        computer
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Sets the left and right of line-in. Silence follows.
    pub(crate) fn will_hear(&self, frames: impl IntoIterator<Item = [f32; CHANNELS]>) {
        let frames: Vec<_> = frames.into_iter().collect();
        self.write("heard", bytemuck::cast_slice(&frames));
    }

    pub(crate) fn played(&self, name: &str) -> Vec<f32> {
        let bytes = self.read(name);
        bytes
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f32::from_ne_bytes)
            .collect()
    }

    /// `zeddy tape` with these words.
    pub(crate) fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zeddy"));
        command.env_clear().current_dir(&self.0);
        command.env("ZEDDY_CONFIG_DIR", self.0.path());
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command.arg("tape").args(words.split(' '));
        command
    }

    /// Returns standard error.
    #[track_caller]
    pub(crate) fn succeeds(&self, words: &str) -> String {
        stderr_of(self.command(words).output().unwrap(), 0)
    }

    /// Returns standard error.
    #[track_caller]
    pub(crate) fn fails(&self, words: &str) -> String {
        stderr_of(self.command(words).output().unwrap(), 1)
    }
}

#[track_caller]
fn stderr_of(output: Output, status: i32) -> String {
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    stderr
}

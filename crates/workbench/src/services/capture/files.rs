//! Writes screenshots and GIFs, each to a new file.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use gif::{Encoder, Frame, Repeat};
use zeddy_host::Files;
use zeddy_machine::{Picture, View};

use crate::shared::failure;

/// GIF counts in hundredths of a second.
const GIF_TICK: Duration = Duration::from_millis(10);
/// Viewers slow any shorter frame down to a tenth of a second.
const SHORTEST_DELAY: u16 = 2;

/// Writes the first of STEM-1.EXTENSION, STEM-2.EXTENSION and so on that does not exist.
pub(super) fn create_numbered(
    files: &dyn Files,
    stem: &Path,
    extension: &str,
    contents: &[u8],
) -> Result<PathBuf> {
    let numbered = |number: u64| {
        let mut path = stem.to_path_buf();
        path.as_mut_os_string()
            .push(format!("-{number}.{extension}"));
        path
    };
    let folder = stem.with_file_name("");
    files
        .make_folders(&folder)
        .and_then(|()| files.create(&numbered, &|file| file.write_all(contents)))
        .map_err(|error| failure(&folder, &error))
}

/// Adds each frame to its file at once, so a recording of any length needs the same memory.
pub(super) struct Recorder {
    path: PathBuf,
    view: View,
    writer: GifWriter,
}

impl Recorder {
    pub(super) fn start(files: &dyn Files, stem: &Path, view: View) -> Result<Self> {
        let mut writer = GifWriter::new(view.width, view.height)?;
        let path = create_numbered(files, stem, "gif", &writer.take_bytes())?;
        Ok(Self { path, view, writer })
    }

    /// Adds a picture that was on screen for `time`.
    pub(super) fn add(
        &mut self,
        files: &dyn Files,
        picture: &Picture,
        time: Duration,
    ) -> Result<()> {
        let mut pixels = vec![0; self.view.width * self.view.height];
        picture.render(self.view, &mut pixels);
        self.writer.add(pixels, time)?;
        append(files, &self.path, &self.writer.take_bytes())
    }

    pub(super) fn finish(self, files: &dyn Files) -> Result<PathBuf> {
        append(files, &self.path, &self.writer.finish()?)?;
        Ok(self.path)
    }
}

fn append(files: &dyn Files, path: &Path, bytes: &[u8]) -> Result<()> {
    if bytes.is_empty() {
        return Ok(());
    }
    files
        .write_at(path, None, bytes)
        .with_context(|| path.display().to_string())
}

struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    width: usize,
    /// What a viewer shows after the frames written so far.
    written: Vec<u32>,
    /// A frame is written only when the next arrives, since it carries its own duration.
    pending: Vec<u32>,
    pending_time: Duration,
}

impl GifWriter {
    fn new(width: usize, height: usize) -> Result<Self> {
        let mut encoder = Encoder::new(Vec::new(), width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            width,
            written: Vec::new(),
            pending: Vec::new(),
            pending_time: Duration::ZERO,
        })
    }

    /// What has been encoded since the last call.
    fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(self.encoder.get_mut())
    }

    fn add(&mut self, pixels: Vec<u32>, time: Duration) -> Result<()> {
        if pixels != self.pending {
            if self.pending_delay() >= SHORTEST_DELAY {
                self.write_pending()?;
            }
            self.pending = pixels;
        }
        self.pending_time += time;
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<u8>> {
        if !self.pending.is_empty() {
            self.write_pending()?;
        }
        Ok(self.encoder.into_inner()?)
    }

    fn pending_delay(&self) -> u16 {
        self.pending_time.div_duration_f64(GIF_TICK).round() as u16
    }

    fn write_pending(&mut self) -> Result<()> {
        let rows = self.changed_rows();
        let (indices, palette) =
            index(&self.pending[rows.start * self.width..rows.end * self.width]);
        let (width, height) = (self.width.try_into()?, rows.len().try_into()?);
        let mut frame = Frame::from_palette_pixels(width, height, indices, palette, None);
        frame.top = rows.start.try_into()?;
        frame.delay = self.pending_delay().max(SHORTEST_DELAY);
        self.encoder.write_frame(&frame)?;
        let shown_for = GIF_TICK * frame.delay.into();
        self.pending_time = self.pending_time.saturating_sub(shown_for);
        self.written.clone_from(&self.pending);
        Ok(())
    }

    /// Every row, if none or all have changed.
    fn changed_rows(&self) -> Range<usize> {
        let (new, old) = (&self.pending, &self.written);
        let rows = || new.chunks(self.width).zip(old.chunks(self.width));
        let first = rows().position(|(new, old)| new != old);
        let last = rows().rposition(|(new, old)| new != old);
        let all = 0..self.pending.len() / self.width;
        first.zip(last).map_or(all, |(first, last)| first..last + 1)
    }
}

/// Splits pixels into indices and an RGB palette. A picture has 16 colours at most.
fn index(pixels: &[u32]) -> (Vec<u8>, Vec<u8>) {
    let mut colours: Vec<u32> = Vec::new();
    let index_of = |pixel: &u32| {
        let known = colours.iter().position(|colour| colour == pixel);
        known.unwrap_or_else(|| {
            colours.push(*pixel);
            colours.len() - 1
        }) as u8
    };
    let indices = pixels.iter().map(index_of).collect();
    let channels = |colour: u32| colour.to_be_bytes().into_iter().skip(1);
    (indices, colours.into_iter().flat_map(channels).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_holds_each_change_once_with_its_duration() {
        let (red, blue) = (0xFF_0000, 0x00_00FF);
        let mut writer = GifWriter::new(1, 3).unwrap();
        for middle in [red, red, red, blue, blue] {
            let time = Duration::from_millis(20);
            writer.add(vec![red, middle, red], time).unwrap();
        }
        let bytes = writer.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames = options.read_info(&bytes[..]).unwrap().into_iter().flatten();
        let frames = frames.map(|frame| (frame.top, frame.delay, frame.buffer.to_vec()));
        let expected = [
            (0, 6, [255, 0, 0, 255].repeat(3)),
            (1, 4, vec![0, 0, 255, 255]),
        ];
        assert_eq!(frames.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_capture_never_replaces_a_file() {
        let files = zeddy_host::MemoryFiles::default();
        let create = || create_numbered(&files, "shots/v1.2".as_ref(), "png", b"").unwrap();
        assert!(create().ends_with("v1.2-1.png"));
        assert!(create().ends_with("v1.2-2.png"));
    }
}

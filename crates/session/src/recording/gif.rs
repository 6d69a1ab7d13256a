//! Writes pictures to a GIF file as they come, so a recording of any length needs the same memory.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gif::{Encoder, Frame, Repeat};
use zeddy_host::Files;
use zeddy_machine::{Picture, View};

/// GIF counts in hundredths of a second.
const GIF_TICK: Duration = Duration::from_millis(10);
/// Viewers slow any shorter frame down to a tenth of a second.
const SHORTEST_DELAY: u16 = 2;

/// A GIF of the television that is being made.
#[derive(Clone)]
pub struct Recorder {
    path: PathBuf,
    view: View,
    /// The bytes of the file that will not be written again.
    length: u64,
    /// What a viewer shows after those.
    written: Vec<u32>,
    /// The last picture. It carries its own duration, which grows until another comes.
    pending: Vec<u32>,
    pending_time: Duration,
    /// Whether the file has that picture already, which must then stay.
    is_flushed: bool,
}

impl Recorder {
    /// Begins with a picture, in a file that is there and empty.
    pub fn start(
        files: &dyn Files,
        path: &Path,
        view: View,
        picture: &Picture,
    ) -> io::Result<Self> {
        let mut recorder = Self::new(path.to_owned(), view);
        recorder.add(files, picture, Duration::ZERO)?;
        recorder.flush(files)?;
        Ok(recorder)
    }

    fn new(path: PathBuf, view: View) -> Self {
        Self {
            path,
            view,
            length: 0,
            written: Vec::new(),
            pending: Vec::new(),
            pending_time: Duration::ZERO,
            is_flushed: false,
        }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds a picture that was on screen for `time`.
    pub fn add(&mut self, files: &dyn Files, picture: &Picture, time: Duration) -> io::Result<()> {
        let mut pixels = vec![0; self.view.width * self.view.height];
        picture.render(self.view, &mut pixels);
        self.add_pixels(files, pixels, time)
    }

    /// Makes the file a whole GIF of all the pictures so far. More may follow.
    pub fn flush(&mut self, files: &dyn Files) -> io::Result<()> {
        if !self.pending.is_empty() {
            self.is_flushed = true;
            self.write_pending(files)?;
        }
        Ok(())
    }

    fn add_pixels(
        &mut self,
        files: &dyn Files,
        pixels: Vec<u32>,
        time: Duration,
    ) -> io::Result<()> {
        if pixels != self.pending || self.pending_delay() > u16::MAX / 2 {
            if self.pending_delay() >= SHORTEST_DELAY || self.is_flushed {
                self.length += self.write_pending(files)?;
                let shown_for = GIF_TICK * self.pending_delay().max(SHORTEST_DELAY).into();
                self.pending_time = self.pending_time.saturating_sub(shown_for);
                self.written = std::mem::take(&mut self.pending);
            }
            (self.pending, self.is_flushed) = (pixels, false);
        }
        self.pending_time += time;
        Ok(())
    }

    fn pending_delay(&self) -> u16 {
        self.pending_time.div_duration_f64(GIF_TICK).round() as u16
    }

    /// Writes the last picture and the file's end, and counts the bytes before that end.
    fn write_pending(&self, files: &dyn Files) -> io::Result<u64> {
        let (width, rows) = (self.view.width, self.changed_rows());
        let (indices, palette) = index(&self.pending[rows.start * width..rows.end * width]);
        let (width, height) = (width as u16, self.view.height as u16);
        let mut frame =
            Frame::from_palette_pixels(width, rows.len() as u16, indices, palette, None);
        (frame.top, frame.delay) = (rows.start as u16, self.pending_delay().max(SHORTEST_DELAY));
        let encode = || {
            let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
            encoder.set_repeat(Repeat::Infinite)?;
            // The file has its header only once.
            if self.length > 0 {
                encoder.get_mut().clear();
            }
            encoder.write_frame(&frame)?;
            Ok::<_, gif::EncodingError>((encoder.get_ref().len() as u64, encoder.into_inner()?))
        };
        let (length, bytes) = encode().map_err(io::Error::other)?;
        files.write_at(&self.path, Some(self.length), &bytes)?;
        Ok(length)
    }

    /// Every row, if none or all have changed.
    fn changed_rows(&self) -> Range<usize> {
        let (new, old) = (&self.pending, &self.written);
        let rows = || new.chunks(self.view.width).zip(old.chunks(self.view.width));
        let first = rows().position(|(new, old)| new != old);
        let last = rows().rposition(|(new, old)| new != old);
        let all = 0..self.pending.len() / self.view.width;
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
    fn a_gif_holds_each_change_once_with_its_duration_however_often_it_is_flushed() {
        let (red, blue) = (0xFF_0000, 0x00_00FF);
        let files: &dyn Files = &zeddy_host::MemoryFiles::default();
        for flushes in [false, true] {
            let view = View {
                width: 1,
                height: 3,
                ..View::bordered(zeddy_machine::Config::default().standard)
            };
            let mut recorder = Recorder::new("a.gif".into(), view);
            files.write(recorder.path(), &[]).unwrap();
            for middle in [red, red, red, blue, blue] {
                let time = Duration::from_millis(20);
                recorder
                    .add_pixels(files, vec![red, middle, red], time)
                    .unwrap();
                if flushes {
                    recorder.flush(files).unwrap();
                }
            }
            recorder.flush(files).unwrap();
            let bytes = files.read(recorder.path(), 1000).unwrap();

            let mut options = gif::DecodeOptions::new();
            options.set_color_output(gif::ColorOutput::RGBA);
            let frames = options
                .read_info(&bytes[..])
                .unwrap()
                .into_iter()
                .map(Result::unwrap);
            let frames = frames.map(|frame| (frame.top, frame.delay, frame.buffer.to_vec()));
            let expected = [
                (0, 6, [255, 0, 0, 255].repeat(3)),
                (1, 4, vec![0, 0, 255, 255]),
            ];
            assert_eq!(frames.collect::<Vec<_>>(), expected);
        }
    }
}

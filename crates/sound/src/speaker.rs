//! The window's loudspeaker, which holds a device only while there is something to hear.

use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use zeddy_monitor::Session;

use crate::chunk::{Chunk, ChunkBuilder};
use crate::controls::Controls;
use crate::device::{self, Changed};
use crate::player::Player;

/// How much the device takes at a time. Less would crackle on a busy computer.
pub(crate) const BLOCK: Duration = Duration::from_millis(30);
/// The silence after which the device is closed. The chip's slowest envelope fades in 10.3 s.
const LINGER: Duration = Duration::from_secs(11);
/// The wait before another try at a device, in case one has been plugged in.
const RETRY: Duration = Duration::from_secs(5);
/// How often an open device is checked for having gone.
const CHECK: Duration = Duration::from_millis(500);
/// The chunks that may wait for a device that is slow to open, or stuck.
const QUEUE: usize = 64;

/// Plays a running machine on the default sound output.
#[derive(Default)]
pub struct Speaker {
    builder: ChunkBuilder,
    output: Option<Output>,
    problem: Option<String>,
}

impl Speaker {
    /// Plays what the machine has done since the last call, and never waits.
    ///
    /// `speed` is a multiple of true speed, or `None` if that time was not paced: paused, rewinding
    /// or flat out. Returns a notice when sound turns out to be unavailable, but not again.
    pub fn follow(
        &mut self,
        session: &mut Session,
        speed: Option<f64>,
        controls: Controls,
    ) -> Option<String> {
        let events = session.take_sounds();
        session.set_listening(controls.gain() > 0.0);
        if let Some(chunk) = self
            .builder
            .next_chunk(session.machine(), &events, speed, controls)
        {
            self.play(chunk);
        }
        let news = self.output.as_ref()?.news.try_recv().ok();
        self.output
            .take_if(|output| Instant::now() >= output.closes);
        self.note(news?)
    }

    /// Why there is no sound, if a device was wanted and could not be had.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    fn play(&mut self, chunk: Chunk) {
        if chunk.has_sound() {
            let output = self.output.get_or_insert_with(Output::open);
            if !output.has_failed {
                output.closes = Instant::now() + LINGER;
            }
        }
        if let Some(output) = &self.output {
            // A chunk that finds no room is not missed: the next one restores the chip.
            output.chunks.try_send(chunk).ok();
        }
    }

    fn note(&mut self, news: Result<()>) -> Option<String> {
        let was_working = self.problem.is_none();
        self.problem = news.err().map(|error| format!("no sound: {error:#}"));
        if let (Some(_), Some(output)) = (&self.problem, &mut self.output) {
            output.has_failed = true;
            output.closes = Instant::now() + RETRY;
        }
        self.problem.clone().filter(|_| was_working)
    }
}

/// A thread that holds the device until this is dropped, because opening and closing can be slow.
struct Output {
    chunks: SyncSender<Chunk>,
    /// That the device has opened, and that it has failed.
    news: Receiver<Result<()>>,
    has_failed: bool,
    closes: Instant,
    _keep_open: Sender<Infallible>,
}

impl Output {
    fn open() -> Self {
        let (chunks, inbox) = mpsc::sync_channel(QUEUE);
        let (report, news) = mpsc::channel();
        let (_keep_open, keep_open) = mpsc::channel();
        thread::spawn(move || {
            if let Err(error) = hold_device(inbox, &report, &keep_open) {
                report.send(Err(error)).ok();
            }
        });
        Self {
            chunks,
            news,
            has_failed: false,
            closes: Instant::now() + LINGER,
            _keep_open,
        }
    }
}

fn hold_device(
    chunks: Receiver<Chunk>,
    report: &Sender<Result<()>>,
    keep_open: &Receiver<Infallible>,
) -> Result<()> {
    let chunks = Arc::new(Mutex::new(chunks));
    reopen_on_change(|| {
        let chunks = Arc::clone(&chunks);
        let stream = device::play(None, BLOCK, |rate| {
            let mut player = Player::new(rate);
            move |block: &mut [f32]| {
                // Only a stream that is being replaced can be in the way.
                if let Ok(chunks) = chunks.try_lock() {
                    chunks.try_iter().for_each(|chunk| player.append(chunk));
                }
                player.fill(block);
            }
        })?;
        report.send(Ok(())).ok();
        while keep_open.recv_timeout(CHECK) == Err(RecvTimeoutError::Timeout) {
            stream.check(CHECK)?;
        }
        Ok(())
    })
}

/// When headphones are plugged in or out, the system ends the stream and expects a new one.
fn reopen_on_change(mut play: impl FnMut() -> Result<()>) -> Result<()> {
    loop {
        match play() {
            Err(error) if error.is::<Changed>() => {}
            outcome => return outcome,
        }
    }
}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::*;

    #[test]
    fn a_change_of_device_gets_a_new_stream_and_any_other_failure_is_reported() {
        let changed = || Err(anyhow!(Changed("invalidated".into())).context("it has stopped"));
        let mut outcomes = [changed(), changed(), Err(anyhow!("busy")), Ok(())].into_iter();
        let outcome = reopen_on_change(|| outcomes.next().unwrap());
        assert_eq!(outcome.unwrap_err().to_string(), "busy");
        assert_eq!(outcomes.len(), 1);
    }

    #[test]
    fn a_missing_device_is_mentioned_once_however_often_it_is_tried() {
        let mut speaker = Speaker::default();
        let notice = speaker.note(Err(anyhow!("unplugged")));
        assert_eq!(notice.as_deref(), Some("no sound: unplugged"));
        assert_eq!(speaker.note(Err(anyhow!("unplugged"))), None);
        assert_eq!(speaker.problem(), notice.as_deref());

        assert_eq!(speaker.note(Ok(())), None);
        assert_eq!(speaker.problem(), None);
    }
}

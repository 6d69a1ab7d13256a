//! A loudspeaker for a running machine, which holds a device only while there is something to hear.

use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::health::Changed;
use crate::{Chunk, Player};

/// How much the device takes at a time. Less would crackle on a busy computer.
const BLOCK: Duration = Duration::from_millis(30);
/// The silence after which the device is closed. The chip's slowest envelope fades in 10.3 s.
const LINGER: Duration = Duration::from_secs(11);
/// The wait before another try at a device, in case one has been plugged in.
const RETRY: Duration = Duration::from_secs(5);
/// How often an open device is checked for having gone.
const CHECK: Duration = Duration::from_millis(500);
/// The chunks that may wait for a device that is slow to open, or stuck.
const QUEUE: usize = 64;

/// Plays chunks on the default sound output.
#[derive(Default)]
pub struct Speaker {
    output: Option<Output>,
}

impl Speaker {
    /// Call this once a tick, with its chunk if it has one. It never waits.
    ///
    /// Returns the outcome of each try at a device, and the failure of one that was working.
    pub fn play(&mut self, chunk: Option<Chunk>) -> Option<Result<()>> {
        if chunk.as_ref().is_some_and(Chunk::has_sound) {
            let output = self.output.get_or_insert_with(Output::open);
            if !output.has_failed {
                output.closes = Instant::now() + LINGER;
            }
        }
        let output = self.output.as_mut()?;
        if let Some(chunk) = chunk {
            // If the queue is full the chunk is dropped. The next one has the chips' whole state.
            output.chunks.try_send(chunk).ok();
        }
        let news = output.news.try_recv().ok();
        if let Some(Err(_)) = news {
            (output.has_failed, output.closes) = (true, Instant::now() + RETRY);
        }
        if Instant::now() >= output.closes {
            self.output = None;
        }
        news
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
        let stream = super::play(None, BLOCK, |rate| {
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
}

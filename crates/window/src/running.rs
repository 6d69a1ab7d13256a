//! The loop: read the desktop, tick the workbench, do what it asks, and sleep.

use std::any::Any;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use anyhow::Result;
use zeddy_disk::Threads;
use zeddy_sound::device::Speaker;
use zeddy_workbench::{Host, HostEvent, Input, Options, Request, Workbench};

use crate::at_exit;
use crate::clipboard::Clipboard;
use crate::desktop::{Desktop, Display};

/// Set by SIGINT, SIGTERM and SIGHUP.
static HAS_SIGNAL: AtomicBool = AtomicBool::new(false);

/// Runs the window until it is closed. A bad file is refused before any window appears.
///
/// The options' setup supplies the files and the configuration folder.
pub fn run(options: Options) -> Result<()> {
    let host = Host {
        documents_folder: documents_folder(),
        home_folder: env::home_dir(),
        has_file_dialogs: cfg!(any(windows, target_os = "macos")),
        lock,
        ..Host::new(Arc::new(Threads))
    };
    let workbench = Workbench::open(host, options, SystemTime::now())?;
    let display = Display::find();
    let size = workbench.wanted_size(display.zoom);
    let size = [0, 1].map(|axis| size[axis].min(display.size[axis]));
    let (sender, events) = channel();
    let mut window = Window {
        desktop: Desktop::open(size, sender.clone())?,
        zoom: display.zoom,
        clipboard: Clipboard::default(),
        #[cfg(any(windows, target_os = "macos"))]
        dialog: Default::default(),
        speaker: Speaker::default(),
        sender,
        events,
    };
    #[cfg(feature = "gamepad")]
    crate::gamepad::listen(window.sender.clone());
    // It fails only if the program around the window has a handler of its own.
    let _ = ctrlc::set_handler(|| HAS_SIGNAL.store(true, Ordering::Relaxed));

    at_exit::hold(workbench);
    let outcome = window.run();
    let closing = at_exit::close();
    outcome.and(closing)
}

/// The current folder, unless that is the root, where macOS starts an app and nothing can be written.
fn documents_folder() -> PathBuf {
    let current = env::current_dir().unwrap_or_default();
    let Some(home) = env::home_dir().filter(|_| current == Path::new("/")) else {
        return current;
    };
    let documents = home.join("Documents");
    if documents.is_dir() { documents } else { home }
}

fn lock(path: &Path) -> io::Result<Box<dyn Any>> {
    let file = File::create(path)?;
    // Not every file system has locks.
    let _ = file.lock();
    Ok(Box::new(file))
}

struct Window {
    desktop: Desktop,
    zoom: f32,
    clipboard: Clipboard,
    #[cfg(any(windows, target_os = "macos"))]
    dialog: crate::dialog::Dialog,
    speaker: Speaker,
    /// What the next tick is to be told, from here, from the desktop and from the gamepad's thread.
    sender: Sender<HostEvent>,
    events: Receiver<HostEvent>,
}

impl Window {
    fn run(&mut self) -> Result<()> {
        let (started, mut last_tick_took) = (Instant::now(), Duration::ZERO);
        while !HAS_SIGNAL.swap(false, Ordering::Relaxed) {
            let time = started.elapsed();
            let Some(output) = at_exit::tick(self.read_input(time, last_tick_took)?) else {
                break;
            };
            if let Some(outcome) = self.speaker.play(output.sound) {
                self.send(HostEvent::SoundCard(
                    outcome.map_err(|it| format!("{it:#}")),
                ));
            }
            let is_quitting = output.requests.contains(&Request::Quit);
            for request in output.requests {
                if let Err(error) = self.serve(request) {
                    self.send(HostEvent::Failed(format!("{error:#}")));
                }
            }
            if is_quitting {
                break;
            }
            self.desktop.present(&output.screen)?;
            last_tick_took = started.elapsed() - time;
            thread::sleep(output.next_tick.saturating_sub(started.elapsed()));
        }
        Ok(())
    }

    fn read_input(&mut self, time: Duration, last_tick_took: Duration) -> Result<Input> {
        let input = self.desktop.poll()?;
        let mut events: Vec<_> = self.events.try_iter().collect();
        events.extend(input.is_exposed.then_some(HostEvent::Exposed));
        events.extend(input.dropped_file.map(HostEvent::Dropped));
        #[cfg(any(windows, target_os = "macos"))]
        events.extend(self.dialog.poll().map(HostEvent::FileChosen));
        Ok(Input {
            time,
            date: SystemTime::now(),
            last_tick_took,
            size: self.desktop.size(),
            zoom: self.zoom,
            keys_and_pointer: input.events,
            modifiers: input.modifiers,
            events,
        })
    }

    fn serve(&mut self, request: Request) -> Result<()> {
        match request {
            #[cfg(any(windows, target_os = "macos"))]
            Request::ChooseFile(request) => self.dialog.open(&request),
            #[cfg(not(any(windows, target_os = "macos")))]
            Request::ChooseFile(_) => anyhow::bail!("this desktop has no file dialog"),
            Request::Copy(text) => self.clipboard.copy(text)?,
            Request::Paste => {
                let text = self.clipboard.paste()?;
                self.send(HostEvent::Pasted(text));
            }
            Request::Title(title) => self.desktop.set_title(title),
            Request::Cursor(icon) => self.desktop.set_cursor(icon),
            Request::FullScreen(is_on) => self.desktop.set_full_screen(is_on)?,
            Request::Print(text) => _ = io::stdout().write_all(text.as_bytes()),
            Request::Warn(line) => at_exit::warn(&line),
            Request::StayOpen => self.desktop.stay_open(),
            Request::Quit | Request::CopyLink(_) | Request::TakeText(_) => {}
        }
        Ok(())
    }

    fn send(&self, event: HostEvent) {
        // The receiver is ours too, so this cannot fail.
        let _ = self.sender.send(event);
    }
}

//! The desktop's side of the window: pixels out, and input in as egui's events.
//!
//! All that depends on the system is in `x11`, `windows` or `macos`. Each has the same two
//! functions: `display`, and `attach`, which gives a [`Link`] that makes up for what minifb lacks.

mod input;
mod keys;
mod link;
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
mod native;
mod polled;
#[cfg(test)]
mod replays;
mod reports;
mod system;
#[cfg(any(windows, test))]
mod win32_messages;

use std::mem;
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Result, anyhow};
use egui::{CursorIcon, Event, Modifiers};
use minifb::{CursorStyle, ScaleMode, UseGPU, Window, WindowOptions};
use zeddy_workbench::{HostEvent, Screen};

use keys::KeyReader;
pub(super) use link::Display;
use link::{Input, Link};
use polled::PolledLink;
use reports::{Report, Reporter};
use system::System;

const TITLE: &str = "Zeddy";

impl Display {
    pub(super) fn find() -> Self {
        native::display().unwrap_or(Self {
            size: [usize::MAX; 2],
            zoom: 1.0,
        })
    }
}

/// Runs `start` with no console window, if it was started from the desktop and given one.
/// A failure is then shown in a message box, as it has nowhere else to go.
pub fn without_own_console(start: impl FnOnce() -> Result<()>) -> Result<()> {
    // Only Windows gives a program such a console.
    #[cfg(windows)]
    if native::close_own_console() {
        return start().inspect_err(|error| {
            let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
            message
                .set_title(TITLE)
                .set_description(format!("{error:#}"))
                .show();
        });
    }
    start()
}

pub(super) struct Desktop {
    link: Box<dyn Link>,
    window: Window,
    reports: Receiver<Report>,
    events: Sender<HostEvent>,
    keys: KeyReader,
    was_active: bool,
    /// The workbench has been told that the close button was pressed, and has yet to answer.
    is_closing: bool,
    /// It has answered no.
    must_reopen: bool,
    is_cursor_shown: bool,
    is_full_screen: bool,
    title: String,
}

impl Desktop {
    pub(super) fn open([width, height]: [usize; 2], events: Sender<HostEvent>) -> Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            use_gpu: UseGPU::Disabled,
            ..WindowOptions::default()
        };
        let mut window = Window::new(TITLE, width, height, options).map_err(explain_failure)?;
        window.set_target_fps(0);
        let (sender, reports) = channel();
        window.set_input_callback(Box::new(Reporter(sender.clone())));
        let link = native::attach(&mut window, Reporter(sender)).unwrap_or_else(|error| {
            let _ = events.send(HostEvent::Failed(format!(
                "cannot link the window to the desktop: {error:#}. Quick clicks may be missed, and \
                 dropped files and full screen will not work"
            )));
            Box::new(PolledLink::new(&window))
        });
        Ok(Self {
            link,
            window,
            reports,
            events,
            keys: KeyReader::new(System::THIS),
            was_active: false,
            is_closing: false,
            must_reopen: false,
            is_cursor_shown: true,
            is_full_screen: false,
            title: TITLE.into(),
        })
    }

    /// minifb cannot take back a close, so a window that has to stay open is opened again. On X11
    /// the old one still works, though its button does not, so it serves while the user is asked.
    fn follow_close_button(&mut self) -> Result<()> {
        if self.must_reopen || self.is_gone() {
            let old = mem::replace(self, Self::open(self.size(), self.events.clone())?);
            self.set_title(old.title);
            if old.is_full_screen {
                self.set_full_screen(true)?;
            }
            self.events.send(HostEvent::Exposed)?;
        } else if !self.is_closing && !self.window.is_open() {
            self.is_closing = true;
            self.events.send(HostEvent::CloseRequested)?;
        }
        Ok(())
    }

    fn is_gone(&self) -> bool {
        self.is_closing && System::THIS != System::X11
    }

    pub(super) fn stay_open(&mut self) {
        self.must_reopen = self.is_closing;
    }

    pub(super) fn size(&self) -> [usize; 2] {
        self.window.get_size().into()
    }

    pub(super) fn poll(&mut self) -> Result<Input> {
        self.follow_close_button()?;
        if self.is_gone() {
            return Ok(input::read([], &mut self.keys));
        }
        self.window.update();
        let mut input = input::read(self.reports.try_iter(), &mut self.keys);
        self.link.poll(&self.window, &mut input)?;
        let is_active = self.link.has_focus(&mut self.window);
        if self.was_active && !is_active {
            input.events.push(Event::WindowFocused(false));
        }
        self.was_active = is_active;
        if input.events.contains(&Event::WindowFocused(false)) {
            // The releases go to whichever window has the keyboard now.
            self.keys.release_all(&mut input.events);
            input.modifiers = Modifiers::NONE;
        }
        Ok(input)
    }

    pub(super) fn present(&mut self, screen: &Screen) -> Result<()> {
        if screen.changed.is_empty() || self.is_gone() {
            return Ok(());
        }
        self.link.present(&mut self.window, screen)
    }

    pub(super) fn set_full_screen(&mut self, is_on: bool) -> Result<()> {
        self.is_full_screen = is_on;
        self.link.set_full_screen(is_on)
    }

    pub(super) fn set_title(&mut self, title: String) {
        self.window.set_title(&title);
        self.title = title;
    }

    pub(super) fn set_cursor(&mut self, icon: CursorIcon) {
        let is_shown = icon != CursorIcon::None;
        if is_shown != self.is_cursor_shown {
            self.is_cursor_shown = is_shown;
            self.window.set_cursor_visibility(is_shown);
        }
        if !is_shown {
            return;
        }
        self.window.set_cursor_style(match icon {
            CursorIcon::Text => CursorStyle::Ibeam,
            CursorIcon::Crosshair => CursorStyle::Crosshair,
            CursorIcon::PointingHand | CursorIcon::Grab => CursorStyle::OpenHand,
            CursorIcon::Grabbing => CursorStyle::ClosedHand,
            CursorIcon::ResizeHorizontal | CursorIcon::ResizeEast | CursorIcon::ResizeWest => {
                CursorStyle::ResizeLeftRight
            }
            CursorIcon::ResizeVertical => CursorStyle::ResizeUpDown,
            _ => CursorStyle::Arrow,
        });
    }
}

fn explain_failure(error: minifb::Error) -> anyhow::Error {
    let cause = match error {
        minifb::Error::WindowCreate(cause) if cause.contains("XOpenDisplay") => {
            match std::env::var("DISPLAY") {
                Ok(name) if !name.is_empty() => format!("the display {name} does not answer"),
                _ => "there is no display (DISPLAY is not set)".into(),
            }
        }
        minifb::Error::WindowCreate(cause) => cause,
        other => other.to_string(),
    };
    anyhow!("cannot open a window: {cause}; `zeddy run` works without one")
}

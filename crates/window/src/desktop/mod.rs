//! The desktop's side of the window: pixels out, and input in as egui's events.
//!
//! All that depends on the system is in `x11`, `windows` or `macos`. Each has the same three
//! functions: `display`, `close_own_console`, and `attach`, which gives a [`Link`].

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

use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result, anyhow};
use egui::{CursorIcon, Event, Modifiers};
use minifb::{CursorStyle, ScaleMode, UseGPU, Window, WindowOptions};

use super::render::Canvas;
use keys::KeyReader;
pub(super) use link::Display;
use link::{Input, Link};
use polled::PolledLink;
use reports::{Report, Reporter};
pub(super) use system::System;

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
    let has_closed = native::close_own_console();
    start().inspect_err(|error| {
        if has_closed {
            let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
            message
                .set_title("Zeddy")
                .set_description(format!("{error:#}"))
                .show();
        }
    })
}

pub(super) struct Desktop {
    link: Box<dyn Link>,
    window: Window,
    reports: Receiver<Report>,
    keys: KeyReader,
    was_active: bool,
    is_cursor_shown: bool,
    title: String,
    /// Opened on first use, and then kept, because on X11 what we copy lives only as long.
    clipboard: Option<arboard::Clipboard>,
}

impl Desktop {
    pub(super) fn open(title: &str, [width, height]: [usize; 2]) -> Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            use_gpu: UseGPU::Disabled,
            ..WindowOptions::default()
        };
        let mut window = Window::new(title, width, height, options).map_err(explain_failure)?;
        window.set_target_fps(0);
        let (sender, reports) = channel();
        window.set_input_callback(Box::new(Reporter(sender.clone())));
        let link = native::attach(&mut window, Reporter(sender));
        Ok(Self {
            link: link.unwrap_or_else(|_| Box::new(PolledLink::new(&window))),
            window,
            reports,
            keys: KeyReader::new(System::THIS),
            was_active: false,
            is_cursor_shown: true,
            title: title.into(),
            clipboard: None,
        })
    }

    pub(super) fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub(super) fn size(&self) -> [usize; 2] {
        self.window.get_size().into()
    }

    pub(super) fn poll(&mut self) -> Result<Input> {
        self.window.update();
        let mut input = input::read(self.reports.try_iter(), &mut self.keys);
        self.link.poll(&self.window, &mut input)?;
        let is_active = self.link.has_focus(&mut self.window);
        if std::mem::replace(&mut self.was_active, is_active) && !is_active {
            input.events.push(Event::WindowFocused(false));
        }
        if input.events.contains(&Event::WindowFocused(false)) {
            // The releases go to whichever window has the keyboard now.
            self.keys.release_all(&mut input.events);
            input.modifiers = Modifiers::NONE;
        }
        Ok(input)
    }

    pub(super) fn present(&mut self, canvas: &Canvas) -> Result<()> {
        self.link.present(&mut self.window, canvas)
    }

    pub(super) fn set_full_screen(&mut self, is_on: bool) -> Result<()> {
        self.link.set_full_screen(is_on)
    }

    pub(super) fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub(super) fn set_cursor(&mut self, icon: CursorIcon) {
        let is_shown = icon != CursorIcon::None;
        if std::mem::replace(&mut self.is_cursor_shown, is_shown) != is_shown {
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

    pub(super) fn copy(&mut self, text: String) -> Result<()> {
        self.clipboard()?.set_text(text).context("cannot copy")
    }

    pub(super) fn paste(&mut self) -> Result<String> {
        self.clipboard()?.get_text().map_err(|error| match error {
            arboard::Error::ContentNotAvailable => anyhow!("The clipboard holds no text."),
            other => anyhow!("cannot paste: {other}"),
        })
    }

    fn clipboard(&mut self) -> Result<&mut arboard::Clipboard> {
        let clipboard = match self.clipboard.take() {
            Some(clipboard) => clipboard,
            None => arboard::Clipboard::new().context("cannot reach the clipboard")?,
        };
        Ok(self.clipboard.insert(clipboard))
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

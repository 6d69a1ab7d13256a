//! The desktop's side of the window: pixels out, and input in as egui's events.

mod keys;
mod link;
mod polled;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use anyhow::{Context, Result, anyhow};
use egui::{CursorIcon, Event, Modifiers};
use minifb::{CursorStyle, ScaleMode, UseGPU, Window, WindowOptions};

use super::render::Canvas;
use keys::KeyReader;
pub(super) use link::Display;
use link::{Input, Link};

impl Display {
    pub(super) fn find() -> Self {
        #[cfg(all(unix, not(target_os = "macos")))]
        if let Ok(display) = x11::display() {
            return display;
        }
        // Elsewhere the desktop itself scales a window, and keeps it on the screen.
        Self {
            size: [usize::MAX; 2],
            zoom: 1.0,
        }
    }
}

pub(super) struct Desktop {
    link: Box<dyn Link>,
    window: Window,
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
        let keys = KeyReader::attach(&mut window);
        Ok(Self {
            link: link_to(&mut window),
            window,
            keys,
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
        let mut input = Input {
            events: self.keys.take_events(),
            modifiers: self.keys.modifiers(),
            is_exposed: false,
            dropped_file: None,
        };
        self.link.poll(&self.window, &mut input)?;
        let is_active = self.window.is_active();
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

fn link_to(window: &mut Window) -> Box<dyn Link> {
    #[cfg(all(unix, not(target_os = "macos")))]
    if let Ok(link) = x11::X11Link::attach(window) {
        return Box::new(link);
    }
    Box::new(polled::PolledLink::new(window))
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

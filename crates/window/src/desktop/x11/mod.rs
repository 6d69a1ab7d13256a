//! A connection of our own to minifb's X11 window.
//!
//! minifb's X11 side polls the buttons, so it misses a touchpad's tap; it does not say when the
//! window is uncovered; and it sends every pixel to change one. This link does those jobs,
//! and takes dropped files.

mod dropping;
mod screen;

use anyhow::{Result, ensure};
use egui::{Event, Modifiers, PointerButton, Pos2, Vec2, pos2};
use minifb::Window;
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    AtomEnum, ButtonPressEvent, ChangeWindowAttributesAux, ConnectionExt, CreateGCAux,
    CreateWindowAux, EventMask, ImageFormat, ImageOrder, NotifyDetail, NotifyMode, PropMode,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use zeddy_workbench::Screen;

use super::link::{Display, Input, Link};
use super::polled::wheel;
use super::reports::Reporter;
use dropping::DropTarget;

/// Keeps a request well under the 256 KB that every server takes.
const PIXELS_PER_REQUEST: usize = 60_000;
const LARGEST_SIDE: u16 = i16::MAX as u16;

/// Room for a title bar and a panel, since not every window manager shrinks a window to fit.
const DESKTOP_BARS: u16 = 64;
/// The resolution at which a point is a pixel.
const PLAIN_DPI: f32 = 96.0;

pub(super) fn display() -> Result<Display> {
    let (connection, screen) = x11rb::connect(None)?;
    let screen = &connection.setup().roots[screen];
    let (name, kind) = (AtomEnum::RESOURCE_MANAGER, AtomEnum::STRING);
    let resources = connection.get_property(false, screen.root, name, kind, 0, u16::MAX.into())?;
    let resources = resources.reply()?.value;
    let dpi = String::from_utf8_lossy(&resources)
        .lines()
        .find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse::<u16>().ok());
    let guess = screen::guessed_zoom([screen.width_in_pixels, screen.height_in_pixels]);
    Ok(Display {
        size: [
            screen.width_in_pixels,
            screen.height_in_pixels.saturating_sub(DESKTOP_BARS).max(1),
        ]
        .map(usize::from),
        zoom: dpi.map_or(guess, |dpi| f32::from(dpi) / PLAIN_DPI),
    })
}

pub(super) fn attach(window: &mut Window, _: Reporter) -> Result<Box<dyn Link>> {
    Ok(Box::new(X11Link::attach(window)?))
}

struct X11Link {
    connection: RustConnection,
    window: u32,
    graphics: u32,
    depth: u8,
    strip: Vec<u32>,
    drop_target: DropTarget,
    full_screen: screen::FullScreen,
}

impl X11Link {
    fn attach(window: &mut Window) -> Result<Self> {
        // The round trip in this makes sure that the server knows the window.
        window.update();
        let window = u32::try_from(window.get_window_handle().addr())?;
        let (connection, _) = x11rb::connect(None)?;
        let is_little_endian = connection.setup().image_byte_order == ImageOrder::LSB_FIRST;
        ensure!(
            is_little_endian == cfg!(target_endian = "little"),
            "the display has another byte order"
        );
        let depth = connection.get_geometry(window)?.reply()?.depth;
        let graphics = connection.generate_id()?;
        connection.create_gc(graphics, window, &CreateGCAux::new())?;
        introduce(&connection, window)?;
        let cover = listen(&connection, window)?;
        let drop_target = DropTarget::offer(&connection, window, cover)?;
        connection.flush()?;
        Ok(Self {
            connection,
            window,
            graphics,
            depth,
            strip: Vec::new(),
            drop_target,
            full_screen: screen::FullScreen::default(),
        })
    }
}

/// Gives the desktop a name and an icon for its task bar.
fn introduce(connection: &RustConnection, window: u32) -> Result<()> {
    let (name, kind) = (AtomEnum::WM_CLASS, AtomEnum::STRING);
    connection.change_property8(PropMode::REPLACE, window, name, kind, b"zeddy\0Zeddy\0")?;
    let name = connection
        .intern_atom(false, b"_NET_WM_ICON")?
        .reply()?
        .atom;
    let icon = icon();
    connection.change_property32(PropMode::REPLACE, window, name, AtomEnum::CARDINAL, &icon)?;
    Ok(())
}

/// A white Z on red: width, height, and then 0xAARRGGBB pixels.
fn icon() -> Vec<u32> {
    const Z: [u8; 8] = [0x00, 0x7E, 0x04, 0x08, 0x10, 0x20, 0x7E, 0x00];
    const SCALE: usize = 8;
    let side = Z.len() * SCALE;
    let [red, green, blue, alpha] = zeddy_workbench::ACCENT.to_array();
    let pixel = |index: usize| match Z[index / side / SCALE] << (index % side / SCALE) & 0x80 {
        0 => u32::from_be_bytes([alpha, red, green, blue]),
        _ => u32::MAX,
    };
    [side as u32; 2]
        .into_iter()
        .chain((0..side * side).map(pixel))
        .collect()
}

/// Only one client may hear a window's buttons, so we cover minifb's with an invisible one, which
/// this returns.
fn listen(connection: &RustConnection, window: u32) -> Result<u32> {
    let events = EventMask::EXPOSURE | EventMask::FOCUS_CHANGE | EventMask::KEY_PRESS;
    let attributes = ChangeWindowAttributesAux::new().event_mask(events);
    connection.change_window_attributes(window, &attributes)?;

    let cover = connection.generate_id()?;
    let events = EventMask::BUTTON_PRESS
        | EventMask::BUTTON_RELEASE
        | EventMask::POINTER_MOTION
        | EventMask::LEAVE_WINDOW;
    connection.create_window(
        x11rb::COPY_DEPTH_FROM_PARENT,
        cover,
        window,
        0,
        0,
        LARGEST_SIDE,
        LARGEST_SIDE,
        0,
        WindowClass::INPUT_ONLY,
        x11rb::COPY_FROM_PARENT,
        &CreateWindowAux::new().event_mask(events),
    )?;
    connection.map_window(cover)?.check()?;
    Ok(cover)
}

impl Link for X11Link {
    fn poll(&mut self, _: &Window, input: &mut Input) -> Result<()> {
        let (events, modifiers) = (&mut input.events, input.modifiers);
        // minifb's keys go in where we hear the first of them, so that a click still comes before typing.
        let mut keys = std::mem::take(events);
        while let Some(event) = self.connection.poll_for_event()? {
            input.is_exposed |= matches!(event, XEvent::Expose(_));
            if let Some(path) = self.drop_target.handle(&self.connection, &event)? {
                input.dropped_file = Some(path);
            }
            if matches!(event, XEvent::KeyPress(_)) {
                events.append(&mut keys);
            }
            events.extend(match event {
                XEvent::MotionNotify(to) => Some(Event::PointerMoved(at(to.event_x, to.event_y))),
                XEvent::ButtonPress(press) => button(&press, true, modifiers),
                XEvent::ButtonRelease(release) => button(&release, false, modifiers),
                XEvent::LeaveNotify(leave) if leave.mode == NotifyMode::NORMAL => {
                    Some(Event::PointerGone)
                }
                // The other kind comes when focus that only followed the pointer becomes ours.
                XEvent::FocusOut(out) if out.detail != NotifyDetail::POINTER => {
                    Some(Event::WindowFocused(false))
                }
                _ => None,
            });
        }
        events.append(&mut keys);
        Ok(())
    }

    fn set_full_screen(&mut self, is_on: bool) -> Result<()> {
        self.full_screen.set(&self.connection, self.window, is_on)
    }

    fn present(&mut self, _: &mut Window, screen: &Screen) -> Result<()> {
        for area in &screen.changed {
            let rows_per_request = (PIXELS_PER_REQUEST / area.columns.len()).max(1);
            for top in area.rows.clone().step_by(rows_per_request) {
                let rows = top..area.rows.end.min(top + rows_per_request);
                self.strip.clear();
                for y in rows.clone() {
                    self.strip
                        .extend_from_slice(&screen.row(y)[area.columns.clone()]);
                }
                self.connection.put_image(
                    ImageFormat::Z_PIXMAP,
                    self.window,
                    self.graphics,
                    area.columns.len().try_into()?,
                    rows.len().try_into()?,
                    area.columns.start.try_into()?,
                    top.try_into()?,
                    0,
                    self.depth,
                    bytemuck::cast_slice(&self.strip),
                )?;
            }
        }
        Ok(self.connection.flush()?)
    }
}

fn at(x: i16, y: i16) -> Pos2 {
    pos2(x.into(), y.into())
}

/// X11 numbers the three buttons, and then the wheel's four directions.
fn button(event: &ButtonPressEvent, pressed: bool, modifiers: Modifiers) -> Option<Event> {
    use PointerButton::{Middle, Primary, Secondary};
    const BUTTONS: [PointerButton; 3] = [Primary, Middle, Secondary];
    const NOTCHES: [Vec2; 4] = [Vec2::DOWN, Vec2::UP, Vec2::RIGHT, Vec2::LEFT];

    let index = usize::from(event.detail).checked_sub(1)?;
    match index.checked_sub(BUTTONS.len()) {
        None => Some(Event::PointerButton {
            pos: at(event.event_x, event.event_y),
            button: BUTTONS[index],
            pressed,
            modifiers,
        }),
        Some(direction) if pressed => Some(wheel(*NOTCHES.get(direction)?, modifiers)),
        Some(_) => None,
    }
}

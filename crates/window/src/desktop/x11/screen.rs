//! Filling the screen, with a window manager or without.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask,
};
use x11rb::rust_connection::RustConnection;

/// Says that a request comes from the program itself, and not from a pager.
const FROM_APPLICATION: u32 = 1;

#[derive(Default)]
pub(super) struct FullScreen {
    /// Where the window was, if we have moved it ourselves.
    before: Option<ConfigureWindowAux>,
}

impl FullScreen {
    pub(super) fn set(&mut self, x11: &RustConnection, window: u32, is_on: bool) -> Result<()> {
        let atom = |name: &str| anyhow::Ok(x11.intern_atom(false, name.as_bytes())?.reply()?.atom);
        let (state, full_screen) = (atom("_NET_WM_STATE")?, atom("_NET_WM_STATE_FULLSCREEN")?);
        let place = x11.get_geometry(window)?.reply()?;
        let (root, list) = (place.root, atom("_NET_SUPPORTED")?);
        let list = x11.get_property(false, root, list, AtomEnum::ATOM, 0, u16::MAX.into())?;
        let list = list.reply()?;
        let mut supported = list.value32().into_iter().flatten();
        if supported.any(|it| it == full_screen) {
            let request = [is_on.into(), full_screen, 0, FROM_APPLICATION, 0];
            let message = ClientMessageEvent::new(32, window, state, request);
            let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            x11.send_event(false, root, to_manager, message)?;
        } else if is_on {
            let screen = x11.get_geometry(root)?.reply()?;
            self.before = Some(placed(place.x, place.y, place.width, place.height));
            x11.configure_window(window, &placed(0, 0, screen.width, screen.height))?;
        } else if let Some(before) = self.before.take() {
            x11.configure_window(window, &before)?;
        }
        Ok(x11.flush()?)
    }
}

fn placed(x: i16, y: i16, width: u16, height: u16) -> ConfigureWindowAux {
    let corner = ConfigureWindowAux::new().x(i32::from(x)).y(i32::from(y));
    corner.width(u32::from(width)).height(u32::from(height))
}

/// The zoom for a screen that does not say: one at which a 4K screen holds what an HD one does.
///
/// Two screens side by side are no finer than one, so the lesser axis counts.
pub(super) fn guessed_zoom([width, height]: [u16; 2]) -> f32 {
    let fineness = (f32::from(width) / 1920.0).min(f32::from(height) / 1080.0);
    ((fineness * 2.0).floor() / 2.0).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_fine_screen_is_zoomed() {
        let screens = [
            [1366, 768],
            [2560, 1440],
            [3840, 1080],
            [3200, 1800],
            [3840, 2160],
        ];
        assert_eq!(screens.map(guessed_zoom), [1.0, 1.0, 1.0, 1.5, 2.0]);
    }
}

//! Takes a file that is dragged onto the window, by the XDND protocol.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use anyhow::Result;
use percent_encoding::percent_decode;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const VERSION: u32 = 5;
const ACCEPTED: u32 = 1;
/// In units of four bytes. Only the first file counts.
const LONGEST_LIST: u32 = 1 << 14;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        UriList: b"text/uri-list",
    }
}

pub(super) struct DropTarget {
    atoms: Atoms,
    window: u32,
    /// Messages go to a window's creator, so one of our own stands in for minifb's.
    proxy: u32,
    /// The window that a file is being dragged from.
    source: u32,
}

impl DropTarget {
    pub(super) fn offer(connection: &RustConnection, window: u32, proxy: u32) -> Result<Self> {
        let atoms = Atoms::new(connection)?.reply()?;
        for owner in [window, proxy] {
            for (name, kind, value) in [
                (atoms.XdndAware, AtomEnum::ATOM, VERSION),
                (atoms.XdndProxy, AtomEnum::WINDOW, proxy),
            ] {
                connection.change_property32(PropMode::REPLACE, owner, name, kind, &[value])?;
            }
        }
        Ok(Self {
            atoms,
            window,
            proxy,
            source: x11rb::NONE,
        })
    }

    /// Plays our part in the conversation, which ends with the file.
    pub(super) fn handle(
        &mut self,
        connection: &RustConnection,
        event: &Event,
    ) -> Result<Option<PathBuf>> {
        let Self {
            atoms,
            window,
            proxy,
            ..
        } = *self;
        match event {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                self.source = message.data.as_data32()[0];
                let status = [window, ACCEPTED, 0, 0, atoms.XdndActionCopy];
                self.answer(connection, atoms.XdndStatus, status)?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let [_, _, time, ..] = message.data.as_data32();
                let list = atoms.UriList;
                connection.convert_selection(proxy, atoms.XdndSelection, list, list, time)?;
                connection.flush()?;
            }
            Event::SelectionNotify(_) => {
                let list = connection.get_property(
                    true,
                    proxy,
                    atoms.UriList,
                    AtomEnum::ANY,
                    0,
                    LONGEST_LIST,
                )?;
                let list = list.reply()?.value;
                let finished = [window, ACCEPTED, atoms.XdndActionCopy, 0, 0];
                self.answer(connection, atoms.XdndFinished, finished)?;
                return Ok(first_file(&list));
            }
            _ => {}
        }
        Ok(None)
    }

    fn answer(&self, connection: &RustConnection, kind: u32, data: [u32; 5]) -> Result<()> {
        let message = ClientMessageEvent::new(u32::BITS as u8, self.source, kind, data);
        connection.send_event(false, self.source, EventMask::NO_EVENT, message)?;
        Ok(connection.flush()?)
    }
}

fn first_file(uri_list: &[u8]) -> Option<PathBuf> {
    let mut lines = uri_list.split(|byte| b"\r\n\0".contains(byte));
    let host_and_path = lines.find_map(|line| line.strip_prefix(b"file://"))?;
    let path = &host_and_path[host_and_path.iter().position(|&byte| byte == b'/')?..];
    Some(OsString::from_vec(percent_decode(path).collect()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_local_file_is_taken() {
        let list = b"# two\r\nfile://localhost/tapes/3D%20maze.p\r\nfile:///other.p\r\n";
        assert_eq!(first_file(list), Some("/tapes/3D maze.p".into()));
        assert_eq!(first_file(b"mailto:nobody\r\n"), None);
    }
}

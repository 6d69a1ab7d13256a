//! Drags a file onto the window, playing the file manager's part in XDND.

use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, SelectionRequestEvent,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::harness::{Window, home_with};

#[test]
fn a_dropped_file_runs() -> anyhow::Result<()> {
    let home = home_with("two words.bas", "10 PRINT \"DROPPED\"");
    let window = Window::open_in(home, &["--no-tape"]);
    let (connection, target) = window.connection();
    let atom = |name: &str| {
        anyhow::Ok(
            connection
                .intern_atom(false, name.as_bytes())?
                .reply()?
                .atom,
        )
    };
    let proxy =
        connection.get_property(false, target, atom("XdndProxy")?, AtomEnum::WINDOW, 0, 1)?;
    let proxy = proxy.reply()?.value32().unwrap().next().unwrap();

    // Any window will do as the source, since a selection's requests go to its owning client.
    let source = connection.setup().roots[0].root;
    connection.set_selection_owner(source, atom("XdndSelection")?, CURRENT_TIME)?;
    for kind in ["XdndEnter", "XdndPosition", "XdndDrop"] {
        let message = ClientMessageEvent::new(32, target, atom(kind)?, [source, 0, 0, 0, 0]);
        connection
            .send_event(false, proxy, EventMask::NO_EVENT, message)?
            .check()?;
    }
    let request = window.wait_for("a request", |_| match connection.poll_for_event() {
        Ok(Some(Event::SelectionRequest(request))) => Some(request),
        _ => None,
    });
    let uri = format!("file://{}\r\n", window.path("two%20words.bas").display());
    answer(connection, request, &uri)?;

    window.wait_for_text("DROPPED");
    Ok(())
}

fn answer(
    connection: &RustConnection,
    request: SelectionRequestEvent,
    uri: &str,
) -> anyhow::Result<()> {
    let SelectionRequestEvent {
        time,
        requestor,
        selection,
        target,
        property,
        ..
    } = request;
    connection.change_property8(
        PropMode::REPLACE,
        requestor,
        property,
        target,
        uri.as_bytes(),
    )?;
    let notice = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time,
        requestor,
        selection,
        target,
        property,
    };
    Ok(connection
        .send_event(false, requestor, EventMask::NO_EVENT, notice)?
        .check()?)
}

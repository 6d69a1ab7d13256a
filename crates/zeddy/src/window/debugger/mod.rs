//! The debugger's panes. They only look and ask: what they show is worked out by the monitor.

mod basic;
mod breakpoints;
pub(super) mod changes;
mod console;
mod controls;
pub(super) mod display_grid;
mod field;
pub(super) mod grid;
mod keys;
mod list;
mod memory;
mod picture;
mod screen;
mod snapshots;
mod text;
mod timeline;
mod z80;

use zeddy_basic::Memory;
use zeddy_monitor::Session;

use super::host::Host;
use super::pane::Pane;
use controls::{Stride, WithControls};

pub(super) fn panes(host: &mut Host) -> Vec<Box<dyn Pane>> {
    vec![
        WithControls::boxed(Stride::Line, basic::BasicPane::default()),
        WithControls::boxed(Stride::Instruction, z80::Z80Pane::default()),
        WithControls::boxed(Stride::Line, memory::MemoryPane::default()),
        WithControls::boxed(Stride::Line, screen::ScreenPane::default()),
        Box::new(snapshots::SnapshotsPane::default()),
        Box::new(console::ConsolePane::new(host)),
        Box::new(keys::Keys::default()),
    ]
}

fn memory_of(session: &Session) -> Memory<'_> {
    Memory::new(session.machine().memory())
}

/// Stores a value, and says whether it differs from the one that was there.
fn renew<T: PartialEq>(known: &mut T, value: T) -> bool {
    std::mem::replace(known, value) != *known
}

/// The time at which the machine stands, if it is paused. Each step gives another.
fn stop_of(session: &Session) -> Option<u64> {
    session.is_paused().then(|| session.machine().clock())
}

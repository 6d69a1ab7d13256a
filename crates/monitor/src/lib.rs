//! Drives an emulated ZX81: typing, loading, breakpoints, rewind and the command language.
//!
//! A [`Session`] is a machine with everything around it. Scripts, the window and tests all drive
//! one, either directly or through a [`Console`]. Nothing runs for longer than the budget of
//! T-states that it is given. [`Session::launch`] makes one for a file, from a [`Setup`].
//!
//! ```
//! use zeddy_machine::{CLOCK_HZ, Config};
//! use zeddy_monitor::{Console, Firmware, Session};
//!
//! let mut session = Session::new(Config::default(), Firmware::builtin());
//! let mut console = Console::new();
//! let mut run = |command| console.execute(&mut session, command, 60 * CLOCK_HZ);
//! run("enter LET A=6*7")?;
//! run("wait")?;
//! assert_eq!(run("print A")?, "42\n");
//! # Ok::<(), zeddy_monitor::CommandError>(())
//! ```

mod basic;
mod console;
mod debug;
mod error;
mod file_watch;
mod files;
mod firmware;
mod game_id;
mod hardware;
mod history;
mod hit;
mod hooks;
mod images;
mod installed;
mod kept;
mod keymap;
mod launch;
mod library;
mod notice;
mod runaway;
mod screen;
mod session;
mod snapshot;
mod symbols;
mod thumbnail;
mod words;
mod world;
mod zx80;
mod zxpand;

pub use console::{Command, Console, Job, Progress, Reply};
pub use debug::{
    Breakpoint, Condition, DebugError, Diagnosis, Elapsed, Frame, LineCost, Pattern, Profile,
    Region, RegionKind, Step, Write, regions, search,
};
pub use error::CommandError;
pub use file_watch::FileWatch;
pub use firmware::{Firmware, FirmwareError, ImageError};
pub use game_id::GameId;
pub use hardware::Hardware;
pub use hit::{BreakpointId, Hit};
pub use images::{paper_png, picture_png};
pub use installed::{
    config_folder, install_rom, install_rom_with_backup, installed_rom, installed_rom_path,
    installed_zx80_rom, installed_zx80_rom_path, replaced_files,
};
pub use kept::{Kept, KeptMachines};
pub use keymap::{LEGENDS, Legends, keys_for_char};
pub use launch::{LaunchError, ReadOptions, Setup, Source, needs};
pub use library::{
    Controls, Findings, Game, GameStatus, Library, LibraryError, ScanOptions, give_way, is_library,
};
pub use notice::{DebugNotice, Notice, Runaway};
pub use session::{
    Checkpoint, LeftMachine, LoadMode, OpenError, Reason, Session, Speller, TypingError, Until,
};
pub use snapshot::{SNAPSHOT_EXTENSION, SnapshotError, is_snapshot};
pub use symbols::{Label, SourceLine, SymbolError, SymbolFile, Symbols};
pub use thumbnail::Thumbnail;
pub use world::{Activity, Start};
pub use zx80::keymap::keys_for_char as zx80_keys_for_char;

//! An emulated ZX81 with its deck, typist, history, debugger and snapshots.
//!
//! [`Session::launch`] makes a [`Session`] from a [`Setup`]. The caller owns the loop: nothing runs
//! for longer than the budget of T-states that it is given. The caller also supplies the files, as
//! the session has none of its own. `tests/embedding.rs` is a whole example.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

mod advisor;
mod basic;
mod bundle;
mod debug;
mod deck;
mod error;
mod file_watch;
mod firmware;
mod game_id;
mod hardware;
mod history;
mod hit;
mod hooks;
mod installed;
mod keeping;
mod keyboard;
mod keymap;
mod launch;
mod notice;
mod pace;
mod recording;
mod runaway;
mod screen;
mod session;
mod setup;
mod snapshot;
mod state;
mod symbols;
mod thumbnail;
mod timeline;
pub mod words;
mod zx80;
mod zxpand;

pub use basic::memory as memory_of;
pub use bundle::{Bundle, BundleError};
pub use debug::{
    AssignError, Breakpoint, Condition, DebugControls, DebugError, DebugView, Diagnosis, Elapsed,
    Frame, LineCost, Pattern, Profile, Region, RegionKind, Rule, Step, VariableChange,
    VariableName, Write, regions, search,
};
pub use deck::{DeckControls, LoadMode, SaveFolder, Stored, file_name_for, file_stem};
pub use error::{CommandError, FileError};
pub use file_watch::FileWatch;
pub use firmware::{Firmware, ImageError};
pub use game_id::GameId;
pub use hardware::listing::{MissingBoard, first_printing_line, missing_boards};
pub use hardware::{AddOnChoices, Hardware};
pub use hit::{BreakpointId, Hit};
pub use keeping::{
    Batch, KeepError, Keeping, KeptFolder, KeptId, KeptLabel, KeptMachine, Slot, SlotError, Written,
};
pub use keyboard::{
    Control, HostKeys, KeyEvent, Keyboard, Mapping, Pad, Speller, Stroke, TypingError,
};
pub use keymap::{Legends, keys_for_char};
pub use launch::{LaunchError, ReadOptions, Source, check_text, read_binary};
pub use notice::{DebugNotice, Notice, Remedy, Runaway};
pub use pace::Pace;
pub use recording::Recorder;
pub use screen::Screen;
pub use session::{Reason, Session, Until};
pub use setup::Setup;
pub use snapshot::{SNAPSHOT_EXTENSION, pack_tape};
pub use state::{Activity, KEY_FRAMES, SessionState, Start};
pub use symbols::{Label, SourceLine, SymbolFile, Symbols};
pub use thumbnail::Thumbnail;
pub use zxpand::is_zx81_file;

/// Code that this guards is left out of a build without the feature.
const HAS_DEBUGGER: bool = cfg!(feature = "debugger");

//! The command language of scripts, the window's console and tests.
//!
//! A [`Console`] carries out lines on a session. No command runs for longer than the budget of
//! T-states that it is given.
//!
//! ```
//! use zeddy_machine::CLOCK_HZ;
//! use zeddy_monitor::Console;
//! use zeddy_session::{Session, Setup};
//!
//! let (mut session, mut console) = (Session::new(Setup::default()), Console::new());
//! let mut run = |command| console.execute(&mut session, command, 60 * CLOCK_HZ);
//! run("enter LET A=6*7")?;
//! run("wait")?;
//! assert_eq!(run("print A")?, "42\n");
//! # Ok::<(), zeddy_session::CommandError>(())
//! ```

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

mod arguments;
mod basic;
mod breakpoints;
mod command;
mod console;
mod debugger;
mod driving;
mod expect;
mod images;
mod machine_code;
mod media;
mod memory;
mod output;
mod pictures;
mod processor;
mod profile;
mod raw_bytes;
mod variables;
mod waiting;

pub use command::{Command, Progress, Reply};
pub use console::Console;
pub use images::{paper_png, picture_png, pixels_png};
pub use processor::{flag_letters, hex};
pub use raw_bytes::{load_bytes, save_bytes};

use zeddy_session::CommandError;

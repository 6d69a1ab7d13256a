//! The library: a folder of games to browse, search and start.

mod browser;
mod details;
mod page;
mod shelf;
mod tile;

pub(crate) use browser::{BROWSE, Browser, Command};
pub(crate) use page::LibraryPage;

//! The files that frames and breakpoints are in, and a listing for a program that has no file.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_session::Session;

use crate::client::Request;

/// The reference of the listing that is made from memory, with one BASIC line on each of its lines.
const LISTING: u64 = 1;

#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SourceName {
    pub(crate) path: Option<PathBuf>,
    source_reference: Option<u64>,
}

impl SourceName {
    pub(crate) fn is_listing(&self) -> bool {
        self.source_reference == Some(LISTING)
    }

    /// With only what tells it from other sources.
    pub(crate) fn identity(self) -> Self {
        let is_listing = self.is_listing();
        Self {
            path: if is_listing { None } else { self.path },
            source_reference: is_listing.then_some(LISTING),
        }
    }

    pub(crate) fn to_json(&self) -> Value {
        self.path.as_deref().map_or_else(listing, file)
    }
}

pub(crate) fn file(path: &Path) -> Value {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    json!({"name": name, "path": path.to_string_lossy()})
}

fn listing() -> Value {
    json!({"name": "listing.bas", "sourceReference": LISTING, "origin": "the program in memory"})
}

/// Where a BASIC line is: in the user's file or, failing that, in the listing.
pub(crate) fn of_basic_line(number: u16, session: &Session) -> Option<(Value, usize)> {
    if let Some(source) = session.debugger().source_of_line(number) {
        return Some((file(source.path), source.line));
    }
    let mut lines = session.memory().lines();
    let index = lines.position(|line| line.number == number)?;
    Some((listing(), index + 1))
}

/// The number of the BASIC line on a line of the listing.
pub(crate) fn number_in_listing(line: usize, session: &Session) -> Option<u16> {
    Some(session.memory().lines().nth(line.checked_sub(1)?)?.number)
}

pub(crate) fn content(request: &Request, session: &Session) -> Result<Value> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Arguments {
        source_reference: u64,
    }
    let reference = request.arguments::<Arguments>()?.source_reference;
    ensure!(reference == LISTING, "Zeddy has no copy of this source");
    let lines = session.memory().lines().map(|line| format!("{line}\n"));
    Ok(json!({"content": String::from_iter(lines)}))
}

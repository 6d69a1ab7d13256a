//! Reads and writes the settings file.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use toml::{Table, Value};
use zeddy_host::Files;

use super::merge;
use crate::host::Lock;

const VERSION_KEY: &str = "version";
const VERSION: i64 = 1;
const SIZE_LIMIT: u64 = 1 << 20;

pub(super) struct File {
    pub(super) path: PathBuf,
    pub(super) files: Arc<dyn Files>,
    pub(super) lock: Lock,
}

impl File {
    pub(super) fn read(&self) -> Result<Table> {
        let bytes = match self.files.read_start(&self.path, SIZE_LIMIT) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Table::new()),
            bytes => bytes?,
        };
        if bytes.len() as u64 == SIZE_LIMIT {
            bail!("too large for a settings file");
        }
        let text = zeddy_basic::text::decode(&bytes);
        let tables: Table = text.parse().map_err(|error: toml::de::Error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = before.split(|&byte| byte == b'\n').count();
            anyhow!("line {line}: {}", error.message())
        })?;
        match tables.get(VERSION_KEY) {
            None | Some(Value::Integer(VERSION)) => Ok(tables),
            Some(other) => {
                bail!("it has version {other}, and this release reads version {VERSION}")
            }
        }
    }

    /// Merges in the changes from `before` to `now`.
    pub(super) fn write(&self, before: &Table, now: &Table) -> Result<()> {
        let Self { path, files, lock } = self;
        files.make_folders(path.parent().context("it has no folder")?)?;
        // The file itself is replaced, so it cannot carry the lock.
        let _lock = lock(&path.with_extension("lock"))?;
        let mut tables = self.read()?;
        merge::merge(&mut tables, before, now);
        tables.insert(VERSION_KEY.into(), VERSION.into());
        Ok(files.write(path, tables.to_string().as_bytes())?)
    }
}

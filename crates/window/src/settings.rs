//! What the window remembers from one run to the next: a TOML file with a table for each subject.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::{Serialize, de::DeserializeOwned};
use toml::{Table, Value};
use zeddy_tape::write_atomically;

const VERSION_KEY: &str = "version";
const VERSION: i64 = 1;
const SIZE_LIMIT: u64 = 1 << 20;

/// Tables that this release does not know are written back as they were.
#[derive(Default)]
pub(crate) struct Settings {
    /// None once the file has proved broken or unwritable, so that it is left alone.
    path: Option<PathBuf>,
    tables: Table,
    is_unsaved: bool,
    problem: Option<anyhow::Error>,
}

impl Settings {
    pub(crate) fn load(path: PathBuf) -> Self {
        let mut settings = Self::default();
        let tables = read(&path);
        settings.path = Some(path);
        match tables {
            Ok(tables) => settings.tables = tables,
            Err(cause) => settings.abandon_file(cause),
        }
        settings
    }

    /// The table `name`, or its default. Give `T` `#[serde(default)]`, so that it can grow.
    pub(crate) fn get<T: DeserializeOwned + Default>(&mut self, name: &str) -> T {
        let Some(table) = self.tables.get(name) else {
            return T::default();
        };
        table.clone().try_into().unwrap_or_else(|error| {
            let error: toml::de::Error = error;
            self.tables.remove(name);
            self.abandon_file(anyhow!("in [{name}], {}", error.message()));
            T::default()
        })
    }

    /// Replaces the table `name`. The file follows shortly, if anything differs.
    pub(crate) fn set(&mut self, name: &str, table: &impl Serialize) {
        match Value::try_from(table) {
            Ok(table) if self.tables.get(name) == Some(&table) => {}
            Ok(table) => {
                self.tables.insert(name.into(), table);
                self.is_unsaved = true;
            }
            Err(cause) => self.problem = Some(anyhow!("cannot remember [{name}]: {cause}")),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Writes the file if there are changes. Also reports, once, any fault found since last time.
    pub(crate) fn save(&mut self) -> Result<()> {
        if std::mem::take(&mut self.is_unsaved)
            && let Some(path) = &self.path
        {
            self.tables.insert(VERSION_KEY.into(), VERSION.into());
            if let Err(cause) = write(path, &self.tables) {
                self.abandon_file(cause);
            }
        }
        self.problem.take().map_or(Ok(()), Err)
    }

    fn abandon_file(&mut self, cause: anyhow::Error) {
        if let Some(path) = self.path.take() {
            self.problem = Some(anyhow!(
                "{}: {cause:#}. The file is left as it is, and changes to settings are not saved.",
                path.display()
            ));
        }
    }
}

fn read(path: &Path) -> Result<Table> {
    let mut bytes = Vec::new();
    match fs::File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Table::new()),
        file => file?.take(SIZE_LIMIT).read_to_end(&mut bytes)?,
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
        Some(other) => bail!("it has version {other}, and this release reads version {VERSION}"),
    }
}

fn write(path: &Path, tables: &Table) -> Result<()> {
    fs::create_dir_all(path.parent().context("it has no folder")?)?;
    Ok(write_atomically(path, tables.to_string().as_bytes())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, serde::Deserialize)]
    #[serde(default)]
    struct Sample {
        volume: u8,
    }

    fn file_holding(text: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    #[test]
    fn a_change_comes_back_and_unknown_tables_survive() {
        let (_folder, path) = file_holding("version = 1\n[later]\nidea = true\n");
        let mut settings = Settings::load(path.clone());
        settings.set("sample", &Sample { volume: 7 });
        settings.save().unwrap();

        assert!(fs::read_to_string(&path).unwrap().contains("idea = true"));
        let sample: Sample = Settings::load(path).get("sample");
        assert_eq!(sample, Sample { volume: 7 });
    }

    #[test]
    fn any_encoding_and_line_ending_will_do() {
        let text = "\u{FEFF}version = 1\r[sample]\r\nvolume = 7\r";
        let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes().to_vec(), utf16] {
            let (_folder, path) = file_holding(bytes);
            assert_eq!(
                Settings::load(path).get::<Sample>("sample"),
                Sample { volume: 7 }
            );
        }
    }

    #[test]
    fn a_broken_file_is_reported_once_and_kept() {
        for (text, cause) in [
            ("version = 1\n[sample\n", "line 2"),
            ("version = 2\n", "version 2"),
            ("[sample]\nvolume = \"loud\"\n", "in [sample]"),
        ] {
            let (_folder, path) = file_holding(text);
            let mut settings = Settings::load(path.clone());
            assert_eq!(settings.get::<Sample>("sample"), Sample::default());
            settings.set("sample", &Sample { volume: 7 });

            let message = settings.save().unwrap_err().to_string();
            assert!(message.contains("settings.toml") && message.contains(cause));
            assert!(settings.save().is_ok());
            assert_eq!(settings.get::<Sample>("sample"), Sample { volume: 7 });
            assert_eq!(fs::read_to_string(path).unwrap(), text);
        }
    }
}

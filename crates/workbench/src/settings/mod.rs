//! What the window remembers from one run to the next: a TOML file with a table for each subject.

mod file;
mod merge;

use std::path::Path;

use anyhow::{Result, anyhow};
use serde::{Serialize, de::DeserializeOwned};
use toml::{Table, Value};
use zeddy_host::describe_io_error;
use zeddy_session::Setup;

use crate::host::Lock;
use file::File;

const FILE: &str = "settings.toml";
/// What a table can be read as.
pub(crate) trait Stored: Serialize + DeserializeOwned + Default {}

impl<T: Serialize + DeserializeOwned + Default> Stored for T {}

/// Only what has changed here is written, so another window's changes stay, and so do the tables
/// and keys that this release does not know.
#[derive(Default)]
pub(crate) struct Settings {
    /// None with no configuration folder, or once the file has proved broken and is to be left alone.
    file: Option<File>,
    tables: Table,
    /// What the tables were before the changes that have yet to be written.
    saved: Table,
    problem: Option<anyhow::Error>,
    /// Why the last write failed. The user is told once, however often it is tried again.
    failure: Option<String>,
}

impl Settings {
    pub(crate) fn load(setup: &Setup, lock: Lock) -> Self {
        let mut settings = Self::default();
        if let Some(path) = setup.config_folder.as_ref().map(|it| it.join(FILE)) {
            let files = setup.files.clone();
            let file = settings.file.insert(File { path, files, lock });
            match file.read() {
                Ok(tables) => (settings.saved, settings.tables) = (tables.clone(), tables),
                Err(cause) => settings.abandon_file(cause),
            }
        }
        settings
    }

    /// The table `name`, or its default. Give `T` `#[serde(default)]`, so that it can grow.
    pub(crate) fn get<T: Stored>(&mut self, name: &str) -> T {
        let stored = self.tables.get(name).map(|table| table.clone().try_into());
        let table = stored.transpose().unwrap_or_else(|error: toml::de::Error| {
            self.abandon_file(anyhow!("in [{name}], {}", error.message()));
            None
        });
        let table = table.unwrap_or_default();
        // Defaults are counted as saved. Writing them could undo another window's changes.
        if self.saved.get(name) == self.tables.get(name) {
            self.set(name, &table);
            let filled = self.tables.get(name).cloned();
            self.saved.extend(filled.map(|it| (name.to_owned(), it)));
        }
        table
    }

    /// Replaces the table `name`. The file follows shortly, if anything differs.
    pub(crate) fn set(&mut self, name: &str, table: &impl Serialize) {
        match Value::try_from(table) {
            Ok(table) => _ = self.tables.insert(name.into(), table),
            Err(cause) => self.problem = Some(anyhow!("cannot remember [{name}]: {cause}")),
        }
    }

    /// Changes a table as the file has it now, for counts that two windows may raise.
    pub(crate) fn update<T: Stored>(&mut self, name: &str, change: impl FnOnce(&mut T)) -> T {
        let mut file = self.file.as_ref().and_then(|file| file.read().ok());
        if self.saved.get(name) == self.tables.get(name)
            && let Some(table) = file.as_mut().and_then(|file| file.remove(name))
        {
            self.saved.insert(name.into(), table.clone());
            self.tables.insert(name.into(), table);
        }
        let mut table = self.get(name);
        change(&mut table);
        self.set(name, &table);
        table
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        Some(&self.file.as_ref()?.path)
    }

    /// Writes the file if there are changes, including any that it failed to write before. Also
    /// reports, once, any fault found since last time.
    pub(crate) fn save(&mut self) -> Result<()> {
        if self.tables != self.saved
            && let Some(file) = &self.file
        {
            match file.write(&self.saved, &self.tables) {
                Ok(()) => {
                    self.saved.clone_from(&self.tables);
                    self.failure = None;
                }
                Err(error) => {
                    let cause = error.downcast_ref().map(describe_io_error);
                    let cause = cause.unwrap_or_else(|| format!("{error:#}"));
                    if self.failure.as_ref() != Some(&cause) {
                        self.problem = Some(anyhow!(
                            "{}: {cause}. Settings are saved as soon as that is put right.",
                            file.path.display()
                        ));
                    }
                    self.failure = Some(cause);
                }
            }
        }
        self.problem.take().map_or(Ok(()), Err)
    }

    fn abandon_file(&mut self, cause: anyhow::Error) {
        if let Some(File { path, .. }) = self.file.take() {
            self.problem = Some(anyhow!(
                "{}: {cause:#}. The file is left as it is, and changes to settings are not saved.",
                path.display()
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, serde::Deserialize)]
    #[serde(default)]
    struct Sample {
        volume: u8,
    }

    fn setup_with_file(text: impl AsRef<[u8]>) -> Setup {
        let setup = Setup {
            config_folder: Some("/".into()),
            ..Setup::default()
        };
        setup.files.write(FILE.as_ref(), text.as_ref()).unwrap();
        setup
    }

    fn load(setup: &Setup) -> Settings {
        Settings::load(setup, |_| Ok(Box::new(())))
    }

    fn text_of_file(setup: &Setup) -> String {
        String::from_utf8(setup.files.read(FILE.as_ref(), u64::MAX).unwrap()).unwrap()
    }

    #[test]
    fn a_change_comes_back_and_unknown_tables_survive() {
        let setup = setup_with_file("version = 1\n[later]\nidea = true\n");
        let mut settings = load(&setup);
        settings.set("sample", &Sample { volume: 7 });
        settings.save().unwrap();

        assert!(text_of_file(&setup).contains("idea = true"));
        let sample: Sample = load(&setup).get("sample");
        assert_eq!(sample, Sample { volume: 7 });
    }

    #[test]
    fn any_encoding_and_line_ending_will_do() {
        let text = "\u{FEFF}version = 1\r[sample]\r\nvolume = 7\r";
        let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes().to_vec(), utf16] {
            let setup = setup_with_file(bytes);
            assert_eq!(load(&setup).get::<Sample>("sample"), Sample { volume: 7 });
        }
    }

    #[test]
    fn a_second_window_does_not_undo_the_first() {
        let setup = setup_with_file("version = 1\n");
        let [mut first, mut second] = [(); 2].map(|()| load(&setup));
        let untouched: Sample = second.get("sample");
        first.set("sample", &Sample { volume: 7 });
        first.save().unwrap();
        second.set("sample", &untouched);
        second.set("other", &Sample { volume: 9 });
        second.save().unwrap();
        let mut later = load(&setup);
        let volumes = ["sample", "other"].map(|name| later.get::<Sample>(name).volume);
        assert_eq!(volumes, [7, 9]);
    }

    #[test]
    fn a_failed_write_is_reported_once_and_tried_again() {
        let setup = setup_with_file("version = 1\n");
        let mut settings = load(&setup);
        setup.files.write(FILE.as_ref(), b"[half written").unwrap();
        settings.set("sample", &Sample { volume: 7 });
        assert!(settings.save().is_err());
        assert!(settings.save().is_ok());

        setup.files.remove(FILE.as_ref()).unwrap();
        settings.save().unwrap();
        assert_eq!(load(&setup).get::<Sample>("sample").volume, 7);
    }

    #[test]
    fn a_broken_file_is_reported_once_and_kept() {
        for (text, cause) in [
            ("version = 1\n[sample\n", "line 2"),
            ("version = 2\n", "version 2"),
            ("[sample]\nvolume = \"loud\"\n", "in [sample]"),
        ] {
            let setup = setup_with_file(text);
            let mut settings = load(&setup);
            assert_eq!(settings.get::<Sample>("sample"), Sample::default());
            settings.set("sample", &Sample { volume: 7 });

            let message = settings.save().unwrap_err().to_string();
            assert!(message.contains("settings.toml") && message.contains(cause));
            assert!(settings.save().is_ok());
            assert_eq!(settings.get::<Sample>("sample"), Sample { volume: 7 });
            assert_eq!(text_of_file(&setup), text);
        }
    }
}

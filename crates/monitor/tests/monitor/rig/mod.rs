//! A session with a console, and tapes to put in it.

mod programs;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use proptest::test_runner::{self, RngSeed};
use tempfile::TempDir;
use zeddy_basic::{Memory, charset};
use zeddy_disk::Disk;
use zeddy_machine::{CLOCK_HZ, Config, Machine};
use zeddy_monitor::Console;
use zeddy_session::{Firmware, Hardware, Session, Setup};
use zeddy_tape::Tape;

pub(crate) use programs::*;

/// Where the body of a first-line REM is.
pub(crate) const REM_BODY: u16 = 16514;
const BUDGET: u64 = 2000 * CLOCK_HZ;

/// Makes two tests of each function that takes a [`Firmware`].
macro_rules! on_each_firmware {
    ($($name:ident),+ $(,)?) => {
        mod builtin {$(
            #[test]
            fn $name() {
                super::$name(zeddy_session::Firmware::builtin());
            }
        )+}

        mod sinclair {$(
            #[test]
            #[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
            fn $name() {
                super::$name(crate::rig::sinclair_rom());
            }
        )+}
    };
}

pub(crate) fn sinclair_rom() -> Firmware {
    let path = std::env::var_os("ZEDDY_TEST_ROM").expect("ZEDDY_TEST_ROM is set");
    Firmware::read(&Disk::default(), Path::new(&path)).unwrap()
}

pub(crate) fn seeded(cases: u32) -> test_runner::TestRunner {
    test_runner::TestRunner::new(test_runner::Config {
        cases,
        max_shrink_iters: 50,
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..Default::default()
    })
}

pub(crate) struct Rig {
    pub(crate) session: Session,
    pub(crate) console: Console,
    /// Where SAVE writes.
    pub(crate) folder: TempDir,
    pub(crate) config: TempDir,
}

impl Rig {
    pub(crate) fn new(firmware: Firmware) -> Self {
        Self::with(Config::default(), firmware)
    }

    pub(crate) fn with(config: Config, firmware: Firmware) -> Self {
        let hardware = Hardware::exactly(config);
        let [folder, config] = [(); 2].map(|()| TempDir::new().unwrap());
        let config_folder = Some(config.path().to_owned());
        let session = Session::new(Setup {
            firmware,
            hardware,
            files: Arc::new(Disk::new(config_folder.clone())),
            save_folder: folder.path().to_owned(),
            config_folder,
            advice: |remedy| format!(" [{remedy:?}]"),
            ..Setup::default()
        });
        Self {
            config,
            session,
            console: Console::new(),
            folder,
        }
    }

    /// A machine that has loaded a listing, with its first line yet to run.
    pub(crate) fn running(firmware: Firmware, source: &str) -> Self {
        Self::new(firmware).opening(tape(source))
    }

    pub(crate) fn opening(mut self, tape: Tape) -> Self {
        self.session.open(tape).unwrap();
        let reason = self.session.run_until(zeddy_session::Until::Loaded, BUDGET);
        assert_eq!(reason, zeddy_session::Reason::Reached);
        self
    }

    /// Writes a file in the folder, and gives its path as a command takes it.
    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name).display().to_string()
    }

    /// Carries out commands, one a line, and returns what they print without the last line end.
    #[track_caller]
    pub(crate) fn run(&mut self, script: &str) -> String {
        let mut output = String::new();
        for line in script.lines() {
            match self.console.execute(&mut self.session, line, BUDGET) {
                Ok(text) => output += &text,
                Err(error) => panic!("`{line}` failed: {error}\n{}", self.screen()),
            }
        }
        output.trim_end().to_owned()
    }

    /// Enters lines, waiting for each to be carried out.
    #[track_caller]
    pub(crate) fn enter(&mut self, lines: &str) {
        for line in lines.lines() {
            self.run(&format!("enter {line}\nwait"));
        }
    }

    /// The message of a command that must fail.
    #[track_caller]
    pub(crate) fn failure(&mut self, line: &str) -> String {
        self.console
            .execute(&mut self.session, line, BUDGET)
            .unwrap_err()
            .to_string()
    }

    pub(crate) fn machine(&self) -> &Machine {
        self.session.machine()
    }

    pub(crate) fn memory(&self) -> Memory<'_> {
        self.session.memory()
    }

    /// The rows of the screen that are not blank.
    pub(crate) fn screen(&self) -> String {
        let screen = self.memory().display_file().to_string();
        screen
            .lines()
            .filter(|row| !row.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub(crate) fn typed(&self) -> String {
        charset::to_text(&self.session.now().typed_so_far())
    }

    pub(crate) fn notices(&mut self) -> Vec<String> {
        let notices = self.session.take_notices();
        let explain = |notice| self.session.setup().explain(notice);
        notices.iter().map(explain).collect()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn files(&self) -> Vec<String> {
        let entries = self.folder.path().read_dir().unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

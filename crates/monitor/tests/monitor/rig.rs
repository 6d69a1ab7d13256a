//! A session with a console, and tapes to put in it.

use std::path::{Path, PathBuf};

use proptest::test_runner::{self, RngSeed};
use tempfile::TempDir;
use zeddy_basic::{Memory, charset, listing, typed_text};
use zeddy_machine::{CLOCK_HZ, Config, Keys, Machine};
use zeddy_monitor::{Console, Firmware, Notice, Session, Start};
use zeddy_tape::{Program, Tape};

/// Where the body of a first-line REM is.
pub(crate) const REM_BODY: u16 = 16514;
const BUDGET: u64 = 2000 * CLOCK_HZ;

/// Makes two tests of each function that takes a [`Firmware`].
macro_rules! on_each_firmware {
    ($($name:ident),+ $(,)?) => {
        mod builtin {$(
            #[test]
            fn $name() {
                super::$name(zeddy_monitor::Firmware::builtin());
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
    Firmware::read(Path::new(&path)).unwrap()
}

/// The same firmware under another hash, by a change to one row of the font's last letter.
pub(crate) fn disguised(firmware: &Firmware) -> Firmware {
    let mut image = firmware.rom().bytes().to_vec();
    image[0x1FFE] ^= 1;
    Firmware::from_image(&image).unwrap()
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

pub(crate) fn keys(names: &str) -> Keys {
    names.parse().unwrap()
}

pub(crate) fn image(source: &str) -> Vec<u8> {
    listing::parse(source, &listing::Options::default())
        .unwrap()
        .image
}

/// A program that starts itself at a line, or not at all.
pub(crate) fn program(name: &str, source: &str, start: Option<u16>) -> Program {
    let image = image(source);
    let image = start.map_or(image.clone(), |line| {
        zeddy_basic::image::starting_at(&image, line).unwrap()
    });
    Program::new(&typed_text(name).unwrap(), &image).unwrap()
}

pub(crate) fn tape(source: &str) -> Tape {
    Tape::of_programs([program("TEST", source, None)])
}

pub(crate) fn checkers() -> Tape {
    Tape::of_programs([Program::untitled("checkers", zeddy_tapes::CHECKERS_P).unwrap()])
}

/// A first line that holds machine code.
pub(crate) fn rem(code: &[u8]) -> String {
    let escapes: String = code.iter().map(|byte| format!("\\{{{byte}}}")).collect();
    format!("1 REM {escapes}\n")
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
        let folder = TempDir::new().unwrap();
        let mut session = Session::new(config, firmware);
        session.set_save_folder(folder.path().to_owned());
        let config = TempDir::new().unwrap();
        session.set_config_folder(Some(config.path().to_owned()));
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
        self.session.open(tape, Start::Run).unwrap();
        let reason = self.session.run_until(zeddy_monitor::Until::Loaded, BUDGET);
        assert_eq!(reason, zeddy_monitor::Reason::Reached);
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
        charset::to_text(&self.session.typed_so_far())
    }

    pub(crate) fn notices(&mut self) -> Vec<String> {
        self.session
            .take_notices()
            .iter()
            .map(Notice::to_string)
            .collect()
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

//! `zeddy run` and `zeddy rom`, as a shell meets them.

mod dap;
mod hardware;
mod launching;
mod library;
mod listings;
mod programming;
mod rom;
mod run;
mod safety;
mod tapes;
mod zx80;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// A folder to work in, with the user's configuration inside it.
struct Home(TempDir);

/// How a run of the program ended.
#[derive(Debug, PartialEq)]
struct Outcome {
    status: i32,
    output: String,
    messages: String,
}

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zeddy"));
        command
            .args(arguments)
            .current_dir(&self.0)
            .env("ZEDDY_CONFIG_DIR", "config");
        command
    }

    fn zeddy(&self, arguments: &[&str]) -> Outcome {
        let done = self.command(arguments).output().unwrap();
        Outcome {
            status: done.status.code().unwrap(),
            output: String::from_utf8(done.stdout).unwrap(),
            messages: String::from_utf8(done.stderr).unwrap(),
        }
    }

    /// The output of a run that succeeds with no message.
    #[track_caller]
    fn output(&self, arguments: &[&str]) -> String {
        let outcome = self.zeddy(arguments);
        assert_eq!((outcome.status, outcome.messages.as_str()), (0, ""));
        outcome.output
    }

    /// The one line of a run that ends with a status.
    #[track_caller]
    fn message(&self, status: i32, arguments: &[&str]) -> String {
        let outcome = self.zeddy(arguments);
        assert_eq!(
            (outcome.status, outcome.messages.lines().count()),
            (status, 1),
            "{outcome:?}"
        );
        outcome.messages.trim_end().to_owned()
    }
}

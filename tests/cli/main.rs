//! `zeddy run` and `zeddy rom`, as a shell meets them.

mod backups;
mod binaries;
mod card;
mod catalog;
mod dap;
mod hardware;
mod launching;
mod library;
mod limits;
mod listings;
mod programming;
mod publish;
mod reading;
mod rom;
mod run;
mod safety;
mod saves;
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

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let done = command.output().unwrap();
        Self {
            status: done.status.code().unwrap(),
            output: String::from_utf8(done.stdout).unwrap(),
            messages: String::from_utf8(done.stderr).unwrap(),
        }
    }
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

    /// Copies one of the inputs that once failed, by its path below `tests/faults`.
    fn write_fault(&self, path: &str) {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/faults/");
        let name = path.rsplit('/').next().unwrap();
        self.write(name, fs::read(format!("{folder}{path}")).unwrap());
    }

    /// The names in one of its folders.
    fn files_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.path().join(folder)).unwrap().flatten();
        let names = entries.map(|it| it.file_name().into_string().unwrap());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }

    fn files(&self) -> Vec<String> {
        self.files_in("")
    }

    /// Runs a shell's command line, in which `zeddy` can write no file. It is as if the disk were full.
    #[cfg(target_os = "linux")]
    fn on_full_disk(&self, arguments: &str) -> Outcome {
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_zeddy")]);
        Outcome::of(shell.current_dir(&self.0).env("ZEDDY_CONFIG_DIR", "config"))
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
        Outcome::of(&mut self.command(arguments))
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

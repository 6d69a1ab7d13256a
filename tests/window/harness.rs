//! Starts Zeddy on a display of its own, and plays the user.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, InputFocus, MapState};
use x11rb::rust_connection::RustConnection;

use crate::television::Shot;

const SCREEN: &str = "1280x900x24";
/// Only a failing test waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);
/// Between looks. The benchmark, which is optimised, needs the finer grain.
const PAUSE: Duration = Duration::from_millis(if cfg!(debug_assertions) { 40 } else { 4 });

/// A process that ends with the test.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Zeddy's window, at its usual size of 1200 x 800.
pub(crate) struct Window {
    zeddy: Process,
    connection: RustConnection,
    id: u32,
    display: String,
    _server: Process,
    home: TempDir,
    #[allow(dead_code, reason = "for the benchmark")]
    pub(crate) started: Instant,
}

impl Window {
    pub(crate) fn open(arguments: &[&str]) -> Self {
        Self::open_in(tempfile::tempdir().unwrap(), arguments)
    }

    /// Runs a BASIC listing.
    pub(crate) fn running(listing: &str) -> Self {
        Self::open_in(home_with("program.bas", listing), &["program.bas"])
    }

    /// `home` is the home, current and configuration folder, with whatever the test put there.
    pub(crate) fn open_in(home: TempDir, arguments: &[&str]) -> Self {
        Self::open_on(SCREEN, home, arguments)
    }

    /// The same on a screen of some width, height and depth.
    pub(crate) fn open_on(screen: &str, home: TempDir, arguments: &[&str]) -> Self {
        let (server, display) = start_server(screen);
        let (connection, _) = x11rb::connect(Some(&display)).unwrap();
        let started = Instant::now();
        let zeddy = zeddy(home.path())
            .args(arguments)
            .env("DISPLAY", &display)
            .stderr(fs::File::create(home.path().join("stderr")).unwrap())
            .spawn();
        let mut window = Self {
            zeddy: Process(zeddy.unwrap()),
            connection,
            id: 0,
            display,
            _server: server,
            home,
            started,
        };
        window.id = window.wait_for("a window", Self::find);
        window.wait_for("a picture", |window| {
            let shot = window.shot();
            (shot.at(shot.width / 2, shot.height - 1) != 0).then_some(())
        });

        window.focus(window.id);
        window
    }

    /// Quits, and starts again with the same folder.
    pub(crate) fn reopen(mut self, arguments: &[&str]) -> Self {
        self.keys("ctrl+q");
        assert!(self.wait_for_exit().success(), "{}", self.stderr());
        Self::open_in(self.home, arguments)
    }

    /// Goes on with the window that has taken the place of this one.
    pub(crate) fn follow_reopening(&mut self) {
        self.id = self.wait_for("a new window", |it| it.find().filter(|&id| id != it.id));
        self.focus(self.id);
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub(crate) fn connection(&self) -> (&RustConnection, u32) {
        (&self.connection, self.id)
    }

    pub(crate) fn pid(&self) -> u32 {
        self.zeddy.0.id()
    }

    pub(crate) fn id(&self) -> String {
        self.id.to_string()
    }

    pub(crate) fn stderr(&self) -> String {
        fs::read_to_string(self.path("stderr")).unwrap()
    }

    pub(crate) fn is_running(&mut self) -> bool {
        self.zeddy.0.try_wait().unwrap().is_none()
    }

    pub(crate) fn wait_for_exit(&mut self) -> ExitStatus {
        let started = Instant::now();
        while self.is_running() {
            assert!(started.elapsed() < PATIENCE, "the window is still open");
            thread::sleep(PAUSE);
        }
        self.zeddy.0.wait().unwrap()
    }

    /// Gives the keyboard to a window, or to none.
    pub(crate) fn focus(&self, id: u32) {
        let nowhere = InputFocus::NONE;
        let request = (self.connection).set_input_focus(nowhere, id, x11rb::CURRENT_TIME);
        request.unwrap().check().unwrap();
    }

    pub(crate) fn xdotool(&self, arguments: &[&str]) {
        self.run("xdotool", arguments);
    }

    pub(crate) fn set_layout(&self, layout: &str) {
        self.run("setxkbmap", &[layout]);
    }

    fn run(&self, program: &str, arguments: &[&str]) {
        let mut command = Command::new(program);
        let status = command
            .args(arguments)
            .env("DISPLAY", &self.display)
            .status();
        let status = status.unwrap_or_else(|cause| panic!("{program}: {cause}"));
        assert!(status.success(), "{program} {arguments:?} failed");
    }

    /// Taps keys by their X11 names, with spaces between: `ctrl+o Return`.
    pub(crate) fn keys(&self, names: &str) {
        let arguments: Vec<_> = ["key"].into_iter().chain(names.split(' ')).collect();
        self.xdotool(&arguments);
    }

    /// Types far faster than anyone can. `\n` is Enter.
    pub(crate) fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--delay", "2", text]);
    }

    /// The press and the release come together, as a touchpad's tap does.
    pub(crate) fn click(&self, x: usize, y: usize) {
        let (x, y) = (x.to_string(), y.to_string());
        self.xdotool(&["mousemove", "--window", &self.id(), &x, &y, "click", "1"]);
    }

    pub(crate) fn shot(&self) -> Shot {
        // Nothing else may reach the server meanwhile, or the window could change its size.
        self.connection.grab_server().unwrap();
        let size = self.connection.get_geometry(self.id).unwrap().reply();
        let (width, height) = size.map(|size| (size.width, size.height)).unwrap();
        let format = ImageFormat::Z_PIXMAP;
        let image = (self.connection).get_image(format, self.id, 0, 0, width, height, !0 >> 8);
        let bytes = image.unwrap().reply().unwrap().data;
        self.connection.ungrab_server().unwrap().check().unwrap();
        let mut pixels = vec![0; bytes.len() / size_of::<u32>()];
        bytemuck::cast_slice_mut(&mut pixels).copy_from_slice(&bytes);
        Shot {
            width: width.into(),
            height: height.into(),
            pixels,
        }
    }

    pub(crate) fn television(&self) -> String {
        self.shot().television()
    }

    /// Waits until the television shows `text`, and returns all that it shows.
    pub(crate) fn wait_for_text(&self, text: &str) -> String {
        self.wait_for(text, |window| {
            Some(window.television()).filter(|all| all.contains(text))
        })
    }

    /// Asks until there is an answer. If none comes, it saves a screenshot and fails the test.
    pub(crate) fn wait_for<T>(&self, what: &str, mut ask: impl FnMut(&Self) -> Option<T>) -> T {
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            if let Some(answer) = ask(self) {
                return answer;
            }
            thread::sleep(PAUSE);
        }
        let shot = self.find().map(|_| self.shot().save());
        panic!("no sign of {what}; see {shot:?}\n{}", self.stderr());
    }

    fn find(&self) -> Option<u32> {
        let root = self.connection.setup().roots[0].root;
        let tree = self.connection.query_tree(root).ok()?.reply().ok()?;
        tree.children.into_iter().find(|&child| {
            let attributes = self
                .connection
                .get_window_attributes(child)
                .unwrap()
                .reply();
            attributes.is_ok_and(|it| it.map_state == MapState::VIEWABLE)
        })
    }
}

/// A folder that holds one file.
pub(crate) fn home_with(name: &str, contents: impl AsRef<[u8]>) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join(name), contents).unwrap();
    home
}

/// The program, cut off from the user's desktop and files.
pub(crate) fn zeddy(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeddy"));
    command.env_clear().current_dir(home);
    for name in ["HOME", "PATH", "XDG_RUNTIME_DIR", "ZEDDY_CONFIG_DIR"] {
        command.env(name, home);
    }
    // There is no sound card, unless the test describes one in this file.
    command.env("ALSA_CONFIG_PATH", home.join("alsa.conf"));
    command
}

/// Xvfb picks a free display, and prints its number once it is ready.
pub(crate) fn start_server(screen: &str) -> (Process, String) {
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"])
        .args(["-screen", "0", screen])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut server = Process(server.expect("Xvfb is installed"));
    let mut number = String::new();
    let mut output = BufReader::new(server.0.stdout.as_mut().unwrap());
    output.read_line(&mut number).unwrap();
    (server, format!(":{}", number.trim()))
}

//! Hosts a workbench with a clock of its own, and plays the user.

use std::cell::{Ref, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2, pos2};
use zeddy_host::{Files, MemoryFiles, Queue};
use zeddy_library::is_library;
use zeddy_machine::Feature;
use zeddy_monitor::Console;
use zeddy_session::{Firmware, Session, Setup, Source};
use zeddy_sound::Synthesiser;
use zeddy_workbench::{Host, HostEvent, Input, Options, Request, Workbench};

use crate::television::Shot;

pub(crate) const USUAL_SIZE: [usize; 2] = [1200, 800];
/// The screen that full screen fills.
pub(crate) const SCREEN: [usize; 2] = [1280, 900];
pub(crate) const SAMPLE_RATE: u32 = 32_000;
/// The date on which a home's first workbench opens, which seeds the modern opponent of Checkers.
const FIRST_DAY: Duration = Duration::from_secs(1_800_000_000);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// What a tick is taken to cost.
const TICK_TIME: Duration = Duration::from_millis(2);
/// Only a failing test waits this long, in the harness's time.
const PATIENCE: Duration = Duration::from_secs(60);
/// The time between looks.
const PAUSE: Duration = Duration::from_millis(100);
/// How far slow work gets between two ticks.
const STEPS_A_TICK: usize = 4;

/// Files in memory. Their root is the current and the configuration folder.
#[derive(Clone)]
pub(crate) struct Home {
    pub(crate) files: Arc<dyn Files>,
    /// Each workbench opens a day after the one before.
    days: u32,
}

impl Home {
    pub(crate) fn new() -> Self {
        Self {
            files: Arc::new(MemoryFiles::default()),
            days: 0,
        }
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.files.absolute(name.as_ref())
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        self.files.make_folders(path.parent().unwrap()).unwrap();
        self.files.write(&path, contents.as_ref()).unwrap();
    }

    pub(crate) fn read(&self, name: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.files.read(&self.path(name), u64::MAX).ok()
    }

    pub(crate) fn text(&self, name: &str) -> Option<String> {
        String::from_utf8(self.read(name)?).ok()
    }

    pub(crate) fn has(&self, name: impl AsRef<Path>) -> bool {
        self.files.exists(&self.path(name))
    }

    pub(crate) fn list(&self, folder: &str) -> Vec<PathBuf> {
        self.files.list(&self.path(folder)).unwrap_or_default()
    }

    /// Returns whether there was such a file.
    pub(crate) fn remove(&self, name: impl AsRef<Path>) -> bool {
        self.files.remove(&self.path(name)).is_ok()
    }

    pub(crate) fn rename(&self, from: &str, to: &str) {
        self.files.rename(&self.path(from), &self.path(to)).unwrap();
    }

    /// What the `zeddy` program would make of these arguments.
    fn options(&self, arguments: &[&str]) -> Options {
        let mut console = Console::new();
        for command in zeddy_checkers::commands() {
            console.add(command);
        }
        let setup = Setup {
            files: self.files.clone(),
            config_folder: Some(self.path("")),
            ..Setup::default()
        };
        let mut options = Options::new(setup, console);
        let mut arguments = arguments.iter();
        while let Some(&argument) = arguments.next() {
            let (path, setup) = (self.path(argument), &mut options.setup);
            match argument {
                "--no-tape" => options.no_tape = true,
                "--fullscreen" => options.full_screen = true,
                "--zxpand" => setup.hardware.add_ons.set(Feature::Zxpand, Some(true)),
                "--rom" => {
                    let rom = self.path(arguments.next().unwrap());
                    setup.firmware = Firmware::read(&*self.files, &rom).unwrap();
                }
                "--watch" => options.watch = true,
                "-e" => options.commands.push(arguments.next().unwrap().to_string()),
                "--resume" => setup.source = Some(Source::last_kept(setup).unwrap()),
                _ if is_library(&*self.files, &path) => options.library = Some(path),
                _ => setup.source = Some(setup.read(&path, &|_, _| {}).unwrap()),
            }
        }
        options
    }
}

/// A home that holds one file.
pub(crate) fn home_with(name: &str, contents: impl AsRef<[u8]>) -> Home {
    let home = Home::new();
    home.write(name, contents);
    home
}

/// Settings that put these panes, as tabs, beside a television of twice the size.
pub(crate) fn layout_with(panes: &[&str]) -> String {
    format!(
        "[layout]\nparts = [{{ share = 560, panes = ['television'] }}, {{ share = 440, panes = {panes:?} }}]\n"
    )
}

/// The host's side of a workbench.
pub(crate) struct Desktop {
    workbench: Workbench,
    queue: Arc<Queue>,
    synthesiser: Synthesiser,
    opened: SystemTime,
    pub(crate) time: Duration,
    next_tick: Duration,
    size: [usize; 2],
    is_full_screen: bool,
    pointer: Pos2,
    modifiers: Modifiers,
    keys_and_pointer: Vec<Event>,
    events: Vec<HostEvent>,
    /// Only the parts that a tick says have changed are copied here.
    shot: Shot,
    pub(crate) clipboard: String,
    log: String,
    has_quit: bool,
    /// Every request that the harness does not itself act on.
    pub(crate) requests: Vec<Request>,
    pub(crate) samples: Vec<f32>,
    /// How many ticks have changed any pixel.
    pub(crate) drawn_ticks: u32,
}

impl Desktop {
    fn tick(&mut self) {
        if self.has_quit {
            return self.time += PAUSE;
        }
        self.time = self.next_tick.max(self.time + TICK_TIME);
        let output = self.workbench.tick(Input {
            time: self.time,
            date: self.opened + self.time,
            last_tick_took: TICK_TIME,
            size: if self.is_full_screen {
                SCREEN
            } else {
                self.size
            },
            zoom: 1.0,
            keys_and_pointer: std::mem::take(&mut self.keys_and_pointer),
            modifiers: self.modifiers,
            events: std::mem::take(&mut self.events),
        });
        self.next_tick = output.next_tick;
        self.drawn_ticks += u32::from(!output.screen.changed.is_empty());

        let shot = &mut self.shot;
        [shot.width, shot.height] = output.screen.size;
        shot.pixels.resize(shot.width * shot.height, 0);
        for area in &output.screen.changed {
            for y in area.rows.clone() {
                let row = &mut shot.pixels[y * shot.width..][area.columns.clone()];
                row.copy_from_slice(&output.screen.row(y)[area.columns.clone()]);
            }
        }
        if let Some(chunk) = output.sound.filter(|chunk| chunk.has_sound()) {
            self.samples.extend(self.synthesiser.samples(chunk));
        }
        for request in output.requests {
            match request {
                Request::Copy(text) => self.clipboard = text,
                Request::Paste => self.events.push(HostEvent::Pasted(self.clipboard.clone())),
                Request::FullScreen(is_on) => self.is_full_screen = is_on,
                Request::Warn(line) => self.log += &(line + "\n"),
                Request::Quit => self.close().unwrap(),
                other => self.requests.push(other),
            }
        }
        for _ in 0..STEPS_A_TICK {
            self.queue.step();
        }
    }

    fn close(&mut self) -> anyhow::Result<()> {
        self.has_quit = true;
        self.workbench
            .close(|line| self.log += &format!("{line}\n"))
    }

    fn key(&mut self, key: Key, pressed: bool) {
        let modifiers = self.modifiers;
        self.keys_and_pointer.push(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        });
    }

    fn button(&mut self, button: PointerButton, pressed: bool) {
        self.keys_and_pointer.push(Event::PointerButton {
            pos: self.pointer,
            button,
            pressed,
            modifiers: self.modifiers,
        });
    }
}

/// A workbench on a pretend desktop, at its usual size unless the settings give another.
pub(crate) struct Window {
    pub(crate) home: Home,
    desktop: RefCell<Desktop>,
    /// What was last read from the pixels, which is slow, and how many ticks had drawn by then.
    television: RefCell<(String, u32)>,
}

impl Window {
    pub(crate) fn open(arguments: &[&str]) -> Self {
        Self::open_in(Home::new(), arguments)
    }

    /// Runs a BASIC listing.
    pub(crate) fn running(listing: &str) -> Self {
        Self::open_in(home_with("program.bas", listing), &["program.bas"])
    }

    pub(crate) fn open_in(home: Home, arguments: &[&str]) -> Self {
        Self::open_with(home, arguments, |_| {})
    }

    pub(crate) fn open_with(mut home: Home, arguments: &[&str], change: fn(&mut Host)) -> Self {
        let queue = Arc::new(Queue::default());
        let mut host = Host::new(queue.clone());
        host.documents_folder = home.path("");
        change(&mut host);
        let options = home.options(arguments);
        let opened = UNIX_EPOCH + FIRST_DAY + home.days * DAY;
        home.days += 1;
        let workbench = Workbench::open(host, options, opened).unwrap();
        let desktop = RefCell::new(Desktop {
            size: workbench.wanted_size(1.0),
            workbench,
            queue,
            synthesiser: Synthesiser::new(SAMPLE_RATE),
            opened,
            time: Duration::ZERO,
            next_tick: Duration::ZERO,
            is_full_screen: false,
            pointer: Pos2::ZERO,
            modifiers: Modifiers::NONE,
            keys_and_pointer: Vec::new(),
            events: Vec::new(),
            shot: Shot::default(),
            clipboard: String::new(),
            log: String::new(),
            has_quit: false,
            requests: Vec::new(),
            samples: Vec::new(),
            drawn_ticks: 0,
        });
        let window = Self {
            home,
            desktop,
            television: RefCell::default(),
        };
        window.wait_for_first_picture();
        window
    }

    fn wait_for_first_picture(&self) {
        while self.desktop().drawn_ticks == 0 {
            self.tick();
        }
    }

    /// Quits, and starts again with the same home.
    pub(crate) fn reopen(self, arguments: &[&str]) -> Self {
        self.keys("ctrl+q");
        assert!(self.has_quit(), "{}", self.log());
        Self::open_in(self.home, arguments)
    }

    pub(crate) fn desktop(&self) -> Ref<'_, Desktop> {
        self.desktop.borrow()
    }

    pub(crate) fn session(&self) -> Ref<'_, Session> {
        Ref::map(self.desktop(), |it| it.workbench.session())
    }

    /// The file of the first save slot: of the one game that has been saved, if one has.
    pub(crate) fn slot(&self) -> PathBuf {
        let mut entries = self.home.list("slots").into_iter();
        let game = entries.find(|path| self.home.files.is_folder(path));
        game.unwrap_or(self.home.path("slots")).join("1.zxs")
    }

    /// The warnings so far, one to a line.
    pub(crate) fn log(&self) -> String {
        self.desktop().log.clone()
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.desktop().has_quit
    }

    /// Ends it as a signal would, with no question.
    pub(crate) fn close(&self) -> anyhow::Result<()> {
        self.desktop.borrow_mut().close()
    }

    pub(crate) fn shot(&self) -> Shot {
        self.desktop().shot.clone()
    }

    pub(crate) fn television(&self) -> String {
        let (desktop, mut read) = (self.desktop(), self.television.borrow_mut());
        if read.1 != desktop.drawn_ticks {
            *read = (desktop.shot.television(), desktop.drawn_ticks);
        }
        read.0.clone()
    }

    /// Does something, and then ticks once.
    fn act(&self, action: impl FnOnce(&mut Desktop)) {
        let desktop = &mut *self.desktop.borrow_mut();
        action(desktop);
        desktop.tick();
    }

    pub(crate) fn tick(&self) {
        self.act(|_| {});
    }

    /// Ticks until this much time has passed.
    pub(crate) fn pass(&self, time: Duration) {
        let end = self.desktop().time + time;
        while self.desktop().time < end {
            self.tick();
        }
    }

    pub(crate) fn send(&self, event: HostEvent) {
        self.act(|it| it.events.push(event));
    }

    pub(crate) fn resize(&self, size: [usize; 2]) {
        self.act(|it| it.size = size);
        self.pass(PAUSE);
    }

    /// Holds a key such as `q`, `ctrl+shift+t` or `PageDown`.
    pub(crate) fn key_down(&self, chord: &str) {
        let (modifiers, key) = parse(chord);
        self.act(|it| {
            it.modifiers = modifiers;
            it.key(key, true);
            let text = if key == Key::Space { " " } else { key.name() };
            if text.len() == 1 && !modifiers.command {
                it.keys_and_pointer.push(Event::Text(text.to_lowercase()));
            }
        });
    }

    pub(crate) fn key_up(&self, chord: &str) {
        self.act(|it| {
            it.modifiers = Modifiers::NONE;
            it.key(parse(chord).1, false);
        });
    }

    /// Taps keys, with spaces between: `ctrl+o Enter`.
    pub(crate) fn keys(&self, chords: &str) {
        for chord in chords.split(' ') {
            self.key_down(chord);
            self.key_up(chord);
        }
    }

    /// Gives one tick all these events.
    pub(crate) fn input(&self, events: impl IntoIterator<Item = Event>) {
        self.act(|it| it.keys_and_pointer.extend(events));
    }

    /// Types it all between two ticks. `\n` is Enter.
    pub(crate) fn type_text(&self, text: &str) {
        self.act(|it| {
            for character in text.chars() {
                let key = match character {
                    '\n' => Some(Key::Enter),
                    _ => Key::from_name(&character.to_string()),
                };
                key.inspect(|&key| it.key(key, true));
                if character != '\n' {
                    it.keys_and_pointer.push(Event::Text(character.into()));
                }
                key.inspect(|&key| it.key(key, false));
            }
        });
    }

    pub(crate) fn point_at(&self, x: usize, y: usize) {
        self.act(|it| {
            it.pointer = pos2(x as f32, y as f32);
            it.keys_and_pointer.push(Event::PointerMoved(it.pointer));
        });
    }

    pub(crate) fn button(&self, pressed: bool) {
        self.act(|it| it.button(PointerButton::Primary, pressed));
    }

    /// The press and the release come together, as a touchpad's tap does.
    pub(crate) fn click(&self, x: usize, y: usize) {
        self.click_with(PointerButton::Primary, x, y);
    }

    pub(crate) fn click_with(&self, button: PointerButton, x: usize, y: usize) {
        self.point_at(x, y);
        self.act(|it| {
            [true, false]
                .into_iter()
                .for_each(|is_down| it.button(button, is_down))
        });
        self.pass(PAUSE);
    }

    pub(crate) fn scroll_down(&self) {
        self.input([Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: Vec2::UP,
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
        }]);
    }

    /// Lets time pass until there is an answer. If none comes, it saves a screenshot and fails.
    #[track_caller]
    pub(crate) fn wait_for<T>(&self, what: &str, mut ask: impl FnMut(&Self) -> Option<T>) -> T {
        let end = self.desktop().time + PATIENCE;
        while self.desktop().time < end {
            self.pass(PAUSE);
            if let Some(answer) = ask(self) {
                return answer;
            }
        }
        let path = self.shot().save();
        panic!("no sign of {what}; see {}\n{}", path.display(), self.log());
    }

    /// Waits until the television shows `text`, and returns all that it shows.
    #[track_caller]
    pub(crate) fn wait_for_text(&self, text: &str) -> String {
        self.wait_for(text, |window| {
            Some(window.television()).filter(|all| all.contains(text))
        })
    }

    /// Waits until the settings file holds `text`, and returns all that it holds.
    #[track_caller]
    pub(crate) fn wait_for_setting(&self, text: &str) -> String {
        self.wait_for(text, |window| {
            window
                .home
                .text("settings.toml")
                .filter(|all| all.contains(text))
        })
    }

    /// Waits until the television shows nothing but the K cursor.
    #[track_caller]
    pub(crate) fn wait_for_bare_machine(&self) {
        self.wait_for("a bare K", |it| {
            (it.television().trim() == "K").then_some(())
        });
    }

    /// Waits for a dialog, which dims the television.
    #[track_caller]
    pub(crate) fn wait_for_dialog(&self) {
        self.wait_for("a dialog", |it| it.shot().text().is_none().then_some(()));
    }

    pub(crate) fn answer_browser(&self, typed: &str) {
        self.wait_for_dialog();
        self.type_text(typed);
        self.pass(PAUSE);
    }
}

fn parse(chord: &str) -> (Modifiers, Key) {
    let (held, name) = chord.rsplit_once('+').unwrap_or(("", chord));
    let modifiers = Modifiers {
        alt: held.contains("alt"),
        ctrl: held.contains("ctrl"),
        command: held.contains("ctrl"),
        shift: held.contains("shift"),
        mac_cmd: false,
    };
    (modifiers, Key::from_name(name).expect(name))
}

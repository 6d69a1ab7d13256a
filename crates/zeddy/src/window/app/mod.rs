//! The window's loop: read input, run the machine, draw what changed, sleep.

mod commands;
mod drawing;
mod running;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use egui::Modifiers;
use zeddy_machine::{Picture, View};

use super::chrome::Chrome;
use super::chrome::side::{Group, Side};
use super::desktop::{Desktop, Display};
use super::host::Host;
use super::keyboard::Typing;
use super::loading::{self, Purpose};
use super::pace::Pace;
use super::pane::Event;
use super::preferences::{self, Preferences};
use super::render::{Canvas, Gui, Tube};
use super::{checkers, debugger, panes, routing};
use drawing::Glance;

/// In points. It fits a picture of twice the size, the keyboard and a pane.
const USUAL_SIZE: [f32; 2] = [1200.0, 800.0];
/// So that dragging a slider does not write the file at every step.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct App {
    host: Host,
    chrome: Chrome,
    desktop: Desktop,
    desktop_zoom: f32,
    modifiers: Modifiers,
    typing: Typing,
    pace: Pace,
    /// The session's time when the machine last began to boot.
    boot_started: u64,
    gui: Gui,
    canvas: Canvas,
    tube: Tube,
    /// What the tube holds.
    picture: Option<(Picture, View)>,
    blank_since: Option<Instant>,
    /// What the layout last showed, when that was, and whether a pane has changed since.
    glance: Option<Glance>,
    laid_out: Instant,
    has_pane_changed: bool,

    /// What the settings hold, and when they were last saved.
    stored: Preferences,
    saved: Instant,
    is_quitting: bool,
}

impl App {
    pub(super) fn open(mut host: Host) -> Result<Self> {
        let display = Display::find();
        let zoom = host.preferences.zoom_or(display.zoom);
        let size = [0, 1].map(|axis| display.size[axis].min((USUAL_SIZE[axis] * zoom) as usize));
        let desktop = Desktop::open("Zeddy", size)?;
        let side = Side::new(vec![
            Group::new("Checkers", checkers::panes(&mut host)),
            Group::new("Tape", panes::for_tapes()),
            Group::new("Debug", debugger::panes(&mut host)),
            Group::new("Settings", panes::for_settings(&mut host)),
        ]);
        let now = Instant::now();
        Ok(Self {
            stored: host.preferences.clone(),
            host,
            chrome: Chrome::new(side),
            desktop,
            desktop_zoom: display.zoom,
            modifiers: Modifiers::NONE,
            typing: Typing::default(),
            pace: Pace::new(now),
            boot_started: 0,
            gui: Gui::new(),
            canvas: Canvas::default(),
            tube: Tube::default(),
            picture: None,
            blank_since: None,
            glance: None,
            laid_out: now,
            has_pane_changed: false,

            saved: now,
            is_quitting: false,
        })
    }

    pub(super) fn run(mut self) -> Result<()> {
        self.host.settings.set(preferences::TABLE, &self.stored);
        let mut outcome = Ok(());
        while outcome.is_ok() && self.desktop.is_open() && !self.is_quitting {
            outcome = self.tick();
        }
        self.stop_recording();
        self.save_settings();
        outcome
    }

    fn tick(&mut self) -> Result<()> {
        let started = Instant::now();
        self.read_input()?;
        self.collect_files();
        self.deliver_events();
        let is_hurrying = self.run_machine();
        self.has_pane_changed |= self.chrome.side.update(&mut self.host);
        self.draw()?;
        if self.saved.elapsed() >= SAVE_INTERVAL {
            self.save_settings();
        }
        if !is_hurrying {
            thread::sleep(
                self.pace
                    .next_tick()
                    .saturating_duration_since(Instant::now()),
            );
        }
        self.record(started.elapsed());
        Ok(())
    }

    fn read_input(&mut self) -> Result<()> {
        let input = self.desktop.poll()?;
        self.modifiers = input.modifiers;
        self.fit_window(input.is_exposed);
        if let Some(path) = input.dropped_file {
            loading::open(&mut self.host, path, Purpose::Run);
        }
        for batch in routing::batches(&input.events) {
            let (context, side) = (self.gui.context(), &mut self.chrome.side);
            let routed = routing::route(batch, context, side, &mut self.host);
            self.typing.hear(&routed.to_machine, &mut self.host.session);
            if !routed.to_gui.is_empty() {
                self.lay_out(routed.to_gui);
            }
            self.perform_actions();
        }
        let has_keyboard = !routing::gui_has_keyboard(self.gui.context(), &self.host);
        let is_shift_held = self.modifiers.shift && has_keyboard;
        self.typing
            .follow_shift(is_shift_held, &mut self.host.session);
        self.perform_actions();
        Ok(())
    }

    fn collect_files(&mut self) {
        if let Some((title, path)) = self.host.chooser.take_answer() {
            match Purpose::of_request(title) {
                Some(purpose) => loading::open(&mut self.host, path, purpose),
                None => self.host.events.push(Event::FileChosen { title, path }),
            }
        }
        let outcome = loading::finish_reading(&mut self.host);
        self.host.report(outcome);
    }

    fn deliver_events(&mut self) {
        for event in std::mem::take(&mut self.host.events) {
            for pane in self.chrome.side.panes() {
                pane.handle(&event, &mut self.host);
            }
            self.gui.wake();
        }
    }

    fn save_settings(&mut self) {
        if self.stored != self.host.preferences {
            self.stored.clone_from(&self.host.preferences);
            self.host.settings.set(preferences::TABLE, &self.stored);
        }
        if let Err(problem) = self.host.settings.save() {
            self.host.warn(problem);
        }
        self.saved = Instant::now();
    }
}

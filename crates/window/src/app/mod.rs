//! The window's loop: read input, run the machine, draw what changed, sleep.

mod drawing;
mod parts;
mod performing;
mod routing;
mod running;
mod screen;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use egui::Modifiers;
use zeddy_machine::{Picture, View};

use crate::desktop::{Desktop, Display};
use crate::files::FileChooser;
use crate::focus::Keyboard;
use crate::games::KeyMap;
use crate::ids::PaneId;
use crate::keyboard::Typing;
use crate::layout::Layout;
use crate::layout::full_screen::FullScreenLayout;
use crate::library::{self, Browser};
use crate::pace::Pace;
use crate::pane::State;
use crate::preferences::{self, Preferences};
use crate::render::{Canvas, Gui, Scaler};
use crate::service::Services;
use crate::services::keeper::Keeper;
use crate::services::loading::{self, Loader, Purpose};
use crate::shared::Shared;
use crate::workbench::Workbench;
use drawing::Indicators;

/// So that dragging a slider does not write the file at every step.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct App {
    shared: Shared,
    services: Services,
    layout: Layout,
    /// Drawn in place of the layout, while the window fills the screen.
    full_screen: Option<FullScreenLayout>,
    /// The window's size at the last tick.
    size: [usize; 2],
    files: FileChooser,
    desktop: Desktop,
    desktop_zoom: f32,
    modifiers: Modifiers,
    typing: Typing,
    pace: Pace,
    /// The session's time when the machine last began to boot.
    boot_started: u64,
    gui: Gui,
    canvas: Canvas,
    scaler: Scaler,
    /// What the scaler holds.
    picture: Option<(Picture, View)>,
    /// The part of the picture that the television shows, if it is in sight.
    view: Option<View>,
    /// What the layout last showed, when a pane may next be redrawn, and whether one has changed.
    indicators: Option<Indicators>,
    panes_due: Instant,
    has_pane_changed: bool,

    /// What the settings hold, and when they were last saved.
    stored: Preferences,
    saved: Instant,
    /// The desktop's window has been closed, and the user is being asked about their work.
    is_closing: bool,
    is_quitting: bool,
}

impl App {
    pub(super) fn open(mut shared: Shared, loader: Loader) -> Result<Self> {
        let display = Display::find();
        let size = screen::first_size(&display, &shared.preferences);
        let desktop = Desktop::open("Zeddy", size)?;
        let now = Instant::now();
        Ok(Self {
            stored: shared.preferences.clone(),
            services: parts::services(&mut shared, loader),
            layout: Layout::new(Workbench::new(parts::panes(), &mut shared.settings)),
            shared,
            full_screen: None,
            size,
            files: FileChooser::default(),
            desktop,
            desktop_zoom: display.zoom,
            modifiers: Modifiers::NONE,
            typing: Typing::default(),
            pace: Pace::new(now),
            boot_started: 0,
            gui: Gui::new(),
            canvas: Canvas::default(),
            scaler: Scaler::default(),
            picture: None,
            view: None,
            indicators: None,
            panes_due: now,
            has_pane_changed: false,

            saved: now,
            is_closing: false,
            is_quitting: false,
        })
    }

    pub(super) fn run(mut self) -> Result<()> {
        self.shared.settings.set(preferences::TABLE, &self.stored);
        let mut outcome = Ok(());
        while outcome.is_ok() && !self.is_quitting {
            outcome = self.tick();
        }
        for service in self.services.iter_mut() {
            service.close(&mut self.shared);
        }
        self.perform_actions();
        self.save_settings();
        // For what there is to say of a failure to save.
        self.perform_actions();
        outcome?;
        let has_lost_work = self.services.get::<Keeper>().has_lost_work();
        ensure!(
            !has_lost_work,
            "the window had to close, and your work could not be saved"
        );
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.follow_close_button()?;
        if !self.is_quitting {
            self.read_input()?;
        }
        if self.is_quitting {
            return Ok(());
        }
        let is_hurrying = self.run_machine();
        self.update_services();
        self.follow_screen();
        let state = State::new(&self.shared, &self.services);
        self.has_pane_changed |= self.layout.workbench.watch(state);
        self.has_pane_changed |= self.shared.marks.tick();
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

        Ok(())
    }

    fn read_input(&mut self) -> Result<()> {
        let input = self.desktop.poll()?;
        self.modifiers = input.modifiers;
        self.fit_window(input.is_exposed);
        if let Some(path) = input.dropped_file {
            self.shared
                .actions
                .ask::<Loader>(loading::Command::Open(path, Purpose::Run));
        }
        self.files.poll(&mut self.shared.actions);
        self.perform_actions();
        let (arrows, preferences) = (
            self.services.get::<KeyMap>().arrows(),
            &self.shared.preferences,
        );
        self.typing.configure(arrows, preferences.spell_keywords);
        for batch in routing::batches(&input.events) {
            let (context, workbench) = (self.gui.context(), &mut self.layout.workbench);
            let actions = &mut self.shared.actions;
            let routed = routing::route(batch, context, workbench, &self.services, actions);
            self.typing
                .handle(&routed.to_machine, &mut self.shared.session);
            if !routed.to_gui.is_empty() {
                self.lay_out(routed.to_gui);
            }
            self.perform_actions();
        }
        let has_keyboard = !self
            .layout
            .workbench
            .keyboard
            .is_with_gui(self.gui.context());
        let is_shift_held = self.modifiers.shift && has_keyboard;
        self.typing
            .follow_shift(is_shift_held, &mut self.shared.session);
        Ok(())
    }

    fn update_services(&mut self) {
        let is_browsing = self.layout.workbench.keyboard == Keyboard::Pane(PaneId::Library);
        if is_browsing != self.services.get::<Browser>().is_browsing() {
            self.shared
                .actions
                .ask::<Browser>(library::Command::Follow(is_browsing));
        }
        // A command that has just ended is heard of before the next one starts.
        self.perform_actions();
        for service in self.services.iter_mut() {
            self.has_pane_changed |= service.update(&mut self.shared);
        }
        self.perform_actions();
    }

    fn save_settings(&mut self) {
        self.layout.workbench.remember(&mut self.shared.settings);
        if self.stored != self.shared.preferences {
            self.stored.clone_from(&self.shared.preferences);
            self.shared.settings.set(preferences::TABLE, &self.stored);
        }
        if let Err(problem) = self.shared.settings.save() {
            self.shared.actions.warn(problem);
        }
        self.saved = Instant::now();
    }
}

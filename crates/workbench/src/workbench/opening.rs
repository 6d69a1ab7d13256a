//! Starts the machine, and builds the workbench round it.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use zeddy_monitor::Console;
use zeddy_session::{LaunchError, Session, Setup, Source};

use super::Workbench;
use crate::action::Action;
use crate::checkers::{self, EarlierWork};
use crate::debugger::Terminal;
use crate::editor::Editor;
use crate::games::{HardwareChoice, KeyMap};
use crate::host::Host;
use crate::layout::Layout;
use crate::library::{self, Browser};
use crate::pace::Speed;
use crate::preferences::{self, Preferences};
use crate::service::Services;
use crate::services::keeper::{self, Keeper};
use crate::services::loading::{self, Loader};
use crate::services::remote::Remote;
use crate::services::sharing::Sharing;
use crate::services::sound::Sound;
use crate::services::watching::Watcher;
use crate::settings::Settings;
use crate::shared::Shared;

/// In points. It fits a picture of twice the size, the keyboard and a pane.
const USUAL_SIZE: [f32; 2] = [1200.0, 800.0];
/// In pixels. A window that was left smaller would be hard to find.
const LEAST_SIZE: [usize; 2] = [320, 240];

/// What the workbench is to open with.
pub struct Options {
    /// The file and the machine. The settings fill in a model that it leaves open.
    pub setup: Setup,
    /// The commands of the console pane.
    pub console: Console,
    /// With no file, start a bare machine in place of Checkers.
    pub no_tape: bool,
    /// A folder or a zip to browse, beside a bare machine.
    pub library: Option<PathBuf>,
    /// Whether to fill the screen.
    pub full_screen: bool,
    /// Monitor commands to run once the file has loaded.
    pub commands: Vec<String>,
    /// Open the file again, and repeat the commands, whenever it or its symbols change.
    pub watch: bool,
    /// Something that drives the machine too, such as an editor's debugger.
    pub remote: Option<Box<dyn Remote>>,
}

impl Options {
    /// Opens what the setup names, with every other option off.
    pub fn new(setup: Setup, console: Console) -> Self {
        Self {
            setup,
            console,
            no_tape: false,
            library: None,
            full_screen: false,
            commands: Vec::new(),
            watch: false,
            remote: None,
        }
    }
}

impl Workbench {
    /// Reads the settings and starts the machine. It fails if the file that it is to open is bad,
    /// but offers to choose a ROM for one that only lacks that.
    ///
    /// Nothing is drawn until the first tick, so a host can wait until now to open its window.
    pub fn open(host: Host, options: Options, date: SystemTime) -> Result<Self> {
        let mut settings = Settings::load(&options.setup, host.lock);
        let preferences: Preferences = settings.get(preferences::TABLE);

        let mut setup = options.setup;
        let flags = setup.hardware;
        preferences.complete(&mut setup.hardware);
        let hardware = HardwareChoice::new(flags, setup.hardware);
        let scan = |root: PathBuf| Browser::scan(&root, &setup, &host);
        let library = options.library.map(scan).transpose()?;
        // Whatever has launched a debugger's window has chosen a folder, and the current one means nothing.
        if options.remote.is_none() || preferences.save_folder.is_some() {
            setup.save_folder = preferences.save_folder(&host);
        }
        let is_game =
            |it: &mut Source| matches!(it, Source::File(path) if checkers::is_game_file(path));
        let game = setup.source.take_if(is_game);
        let mut earlier = EarlierWork::default();
        if setup.source.is_none() && !options.no_tape && library.is_none() {
            earlier = EarlierWork::find(&setup);
            setup.source = Some(earlier.game.map_or_else(checkers::built_in, Ok)?);
        }
        setup.hardware = hardware.for_source(setup.source.as_ref(), &mut settings);
        let is_driven = options.watch || options.remote.is_some() || !options.commands.is_empty();
        let (mut launched, mut lacking_rom) = (Session::launch(setup.clone()), None);
        if !is_driven && launched.as_ref().is_err_and(LaunchError::lacks_rom) {
            lacking_rom = setup.source.take();
            launched = Session::launch(setup.clone());
        }
        let (session, notes) = launched?;
        let mut shared = Shared {
            host,
            now: Duration::ZERO,
            date,
            session,
            console: options.console,
            opened: None,
            is_since_reset: false,
            speed: Speed::TRUE,
            paced_at: None,
            blank_since: None,
            marks: Default::default(),
            notices: Default::default(),
            settings,
            preferences,
            actions: Default::default(),
            requests: Vec::new(),
        };
        loading::note_launch(setup.source.as_ref(), notes, &mut shared);
        if let Some(source) = lacking_rom {
            shared
                .actions
                .ask(loading::Command::Start(Box::new(source)));
        }
        if let Some(kept) = &earlier.other_work {
            keeper::offer_last(kept, &mut shared);
        }
        if let Some(library) = library {
            let command = library::Command::Adopt(Box::new(library));
            shared.actions.ask(command);
        }
        if let Some(Source::File(path)) = game {
            shared.actions.ask(checkers::Command::Open(path));
        }
        if options.full_screen {
            shared.actions.push(Action::ToggleFullScreen);
        }
        Terminal::run_script(options.commands.clone(), &mut shared);
        if options.remote.is_some() {
            shared.session.pause();
        }
        let resumed = match &setup.source {
            Some(Source::Kept(kept)) => Some(kept.id()),
            _ => None,
        };
        let watcher = match setup.source.as_ref().and_then(loading::path_of) {
            Some(path) if options.watch => {
                Some(Watcher::new(path, setup.clone(), options.commands))
            }
            _ => None,
        };
        let services = Services {
            loader: Loader::new(setup.start, hardware),
            checkers: checkers::Games::new(&mut shared),
            edits: Default::default(),
            library: Browser::new(&shared.host),
            fast_forward: Default::default(),
            key_map: KeyMap::new(&mut shared.settings),
            slots: Default::default(),
            terminal: Terminal::new(&mut shared.settings),
            watcher,
            stepper: Default::default(),
            sound: Sound::new(&mut shared.settings),
            remote: options.remote,
            advice: Default::default(),
            troubles: Default::default(),
            editor: Editor::new(&shared),
            capture: Default::default(),
            sharing: Sharing::new(&shared.host),
            gamepad: Default::default(),
            keeper: Keeper::new(resumed, &shared),
        };
        shared.settings.set(preferences::TABLE, &shared.preferences);
        Ok(Self {
            layout: Layout::new(&mut shared.settings),
            stored: shared.preferences.clone(),
            shared,
            services,
            files: Default::default(),
            size: None,
            modifiers: Default::default(),
            waiting_input: Vec::new(),
            typing: Default::default(),
            pace: Default::default(),
            hurry: None,
            drawing: Default::default(),
            save_due: Duration::ZERO,
            is_quitting: false,
        })
    }

    /// The size in pixels that the user last gave it, or else the usual one at a display's zoom.
    pub fn wanted_size(&self, zoom: f32) -> [usize; 2] {
        let preferences = &self.shared.preferences;
        let usual = USUAL_SIZE.map(|side| (side * preferences.zoom_for(zoom, [0, 0])) as usize);
        let size = preferences.size.unwrap_or(usual);
        [0, 1].map(|axis| size[axis].max(LEAST_SIZE[axis]))
    }
}

//! Starts the machine, and then opens the window on it.

use std::path::PathBuf;

use anyhow::Result;
use zeddy_monitor::{Console, Session, Setup, Source};

use crate::action::Actions;
use crate::app::App;
use crate::checkers::LeftOver;
use crate::debugger::Terminal;
use crate::games::HardwareChoice;
use crate::library::{self, Browser};
use crate::marks::Marks;
use crate::pace::Speed;
use crate::preferences::{self, Preferences};
use crate::services::full_screen;
use crate::services::keeper;
use crate::services::loading::{self, Loader};
use crate::services::remote::{self, Remote, RemoteControl};
use crate::services::watching::{Build, Watcher};
use crate::settings::Settings;
use crate::shared::Shared;

const SETTINGS_FILE: &str = "settings.toml";

/// What the window is to open with.
#[non_exhaustive]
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
    /// The rest as usual.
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

/// Runs the window until it is closed. A bad file is refused before any window appears.
pub fn run(options: Options) -> Result<()> {
    let file = zeddy_monitor::config_folder().map(|folder| folder.join(SETTINGS_FILE));
    let mut settings = file.map(Settings::load).unwrap_or_default();
    let preferences: Preferences = settings.get(preferences::TABLE);

    let mut setup = options.setup;
    let flags = setup.hardware;
    preferences.complete(&mut setup.hardware);
    let hardware = HardwareChoice::new(flags, setup.hardware);
    let library = options.library.as_deref().map(Browser::scan).transpose()?;
    setup.save_folder = preferences.save_folder();
    let mut left_over = LeftOver::default();
    if setup.source.is_none() && !options.no_tape && library.is_none() {
        left_over = LeftOver::find(&setup);
        setup.source = Some(left_over.game.map_or_else(loading::checkers, Ok)?);
    }
    setup.hardware = hardware.for_source(setup.source.as_ref(), &mut settings);
    let (session, notes) = Session::launch(setup.clone())?;
    let mut shared = Shared {
        session,
        console: options.console,
        opened: None,
        resumed: match &setup.source {
            Some(Source::Kept(kept)) => Some(kept.path.clone()),
            _ => None,
        },
        speed: Speed::TRUE,
        paced_at: None,
        blank_since: None,
        marks: Marks::default(),
        settings,
        preferences,
        actions: Actions::default(),
    };
    loading::note_launch(setup.source.as_ref(), notes, &mut shared);
    if left_over.has_other_work {
        keeper::offer_last(&mut shared.actions);
    }
    if let Some(library) = library {
        shared
            .actions
            .ask::<Browser>(library::Command::Adopt(library));
    }
    if options.full_screen {
        (full_screen::TOGGLE.pressed)(&mut shared.actions);
    }
    Terminal::run_script(options.commands.clone(), &mut shared);
    if options.watch
        && let Some(build) = Build::of(&setup, options.commands)
    {
        shared.actions.ask::<Watcher>(build);
    }
    if let Some(remote) = options.remote {
        shared.session.pause();
        shared
            .actions
            .ask::<RemoteControl>(remote::Command::Connect(remote));
    }
    App::open(shared, Loader::new(setup.start, hardware))?.run()
}

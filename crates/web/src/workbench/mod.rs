//! The workbench's host in a browser.

mod input;
mod reading;
mod requests;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use std::{io, mem};

use egui::Modifiers;
use wasm_bindgen::prelude::*;
use zeddy_basic::Basic;
use zeddy_host::Queue;
use zeddy_monitor::Console;
use zeddy_session::{Bundle, KeptFolder, Remedy, Setup, Source};
use zeddy_workbench::{Host, HostEvent, Input, Options, Screen, Workbench};

use crate::canvas::Surface;
use crate::speaker::Speaker;
use crate::storage::Storage;
use crate::{from_milliseconds, refusal};
use requests::Browser;

const CONFIG_FOLDER: &str = "/zeddy";
/// Where SAVE and screenshots go. The glue offers what appears here as a download.
const SAVED_FOLDER: &str = "/saved";
/// The glue fetches this before it names a page to write.
const PLAYER_FILE: &str = "/player.js";
/// The files of each link have a folder in this.
const LINKS_FOLDER: &str = "/links";

/// The workbench, filling a page.
#[wasm_bindgen]
pub struct Page {
    workbench: Workbench,
    queue: Arc<Queue>,
    speaker: Speaker,
    modifiers: Modifiers,
    keys_and_pointer: Vec<egui::Event>,
    events: Vec<HostEvent>,
    size: [usize; 2],
    time: Duration,
}

/// A program from the end of an address.
#[wasm_bindgen]
pub struct Link(Bundle);

#[wasm_bindgen]
impl Link {
    /// Reads what follows the `#`, and sees that its program opens.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self, JsError> {
        if text.len() > Bundle::LONGEST_LINK {
            let most = Bundle::LONGEST_LINK;
            return Err(refusal(format_args!(
                "The link is too large: the limit is {most} characters"
            )));
        }
        let bundle =
            Bundle::from_text(text).map_err(|why| refusal(format_args!("The link {why}")))?;
        let unpacked = bundle.unpack(Path::new(""), &mut Setup::default());
        unpacked.map_err(|why| refusal(format_args!("The link's program does not open: {why}")))?;
        Ok(Self(bundle))
    }
}

#[wasm_bindgen]
impl Page {
    /// Starts from the kept machine in a file if that is there, or else from Checkers or a bare machine.
    #[wasm_bindgen(constructor)]
    pub fn new(
        storage: &Storage,
        kept_file: Option<String>,
        is_bare: bool,
        date: f64,
    ) -> Result<Self, JsError> {
        let queue = Arc::new(Queue::default());
        let host = Host {
            documents_folder: SAVED_FOLDER.into(),
            has_file_dialogs: true,
            is_web_page: true,
            runner: queue.clone(),
            home_folder: None,
            player: |files| io::read_to_string(files.open(PLAYER_FILE.as_ref())?),
            lock: |_| Ok(Box::new(())),
        };
        let open = |source| {
            let mut console = Console::new();
            zeddy_checkers::commands()
                .into_iter()
                .for_each(|it| console.add(it));
            let mut options = Options::new(
                Setup {
                    source,
                    ..setup(storage)
                },
                console,
            );
            options.no_tape = is_bare;
            Workbench::open(host.clone(), options, UNIX_EPOCH + from_milliseconds(date))
        };
        let mut kept = KeptFolder::of(&setup(storage))
            .into_iter()
            .flat_map(|it| it.list());
        let kept = kept.find(|it| it.path.to_str() == kept_file.as_deref());
        let mut events = Vec::new();
        let workbench = open(kept.map(Source::Kept)).or_else(|error| {
            events.push(HostEvent::Failed(format!("{error:#}")));
            open(None)
        });
        Ok(Self {
            workbench: workbench.map_err(refusal)?,
            queue,
            speaker: Speaker::default(),
            modifiers: Modifiers::NONE,
            keys_and_pointer: Vec::new(),
            events,
            size: [0; 2],
            time: Duration::ZERO,
        })
    }

    /// Opens a link's program.
    pub fn follow(&mut self, link: Link) {
        let folder = Path::new(LINKS_FOLDER).join(link.0.folder_name());
        self.events
            .push(HostEvent::Linked(Box::new(link.0), folder));
    }

    /// Runs and draws. Times are in milliseconds, and so is the time that it gives for the next tick.
    #[expect(
        clippy::too_many_arguments,
        reason = "the glue can pass only plain values"
    )]
    pub fn tick(
        &mut self,
        time: f64,
        date: f64,
        last_tick_took: f64,
        width: usize,
        height: usize,
        zoom: f32,
        surface: &Surface,
        browser: &Browser,
    ) -> f64 {
        self.time = self.time.max(from_milliseconds(time));
        let output = self.workbench.tick(Input {
            time: self.time,
            date: UNIX_EPOCH + from_milliseconds(date),
            last_tick_took: from_milliseconds(last_tick_took),
            size: [width, height],
            zoom,
            keys_and_pointer: mem::take(&mut self.keys_and_pointer),
            modifiers: self.modifiers,
            events: mem::take(&mut self.events),
        });
        self.show(&output.screen, surface);
        self.speaker.append(output.sound);
        output.requests.into_iter().for_each(|it| browser.serve(it));
        output.next_tick.as_secs_f64() * 1000.0
    }

    /// Does a step of any slow work. Returns whether there was some.
    pub fn work(&self) -> bool {
        self.queue.step()
    }

    /// Writes all that a reload would lose, and returns the file of the machine.
    pub fn keep(&mut self) -> Option<String> {
        self.workbench.keep();
        let newest = KeptFolder::of(self.workbench.session().setup())?
            .list()
            .into_iter()
            .next()?;
        newest.path.to_str().map(String::from)
    }

    /// The display file as text, for a screen reader.
    pub fn screen(&self) -> String {
        self.workbench.session().now().screen().to_string()
    }

    /// Whether there is anything to hear.
    #[wasm_bindgen(js_name = isSounding)]
    pub fn is_sounding(&self) -> bool {
        self.speaker.is_sounding()
    }

    /// The next samples.
    pub fn samples(&mut self, count: usize) -> Vec<f32> {
        self.speaker.samples(count)
    }

    fn show(&mut self, screen: &Screen, surface: &Surface) {
        if mem::replace(&mut self.size, screen.size) != screen.size {
            surface.resize(screen.size[0], screen.size[1]);
        }
        for area in screen.changed.iter().filter(|it| !it.columns.is_empty()) {
            let rows: Vec<_> = area
                .rows
                .clone()
                .map(|y| &screen.row(y)[area.columns.clone()])
                .collect();
            surface.show(
                &mut rows.concat(),
                [area.columns.start, area.rows.start],
                area.columns.len(),
            );
        }
    }
}

fn setup(storage: &Storage) -> Setup {
    let mut setup = Setup {
        files: storage.files(),
        config_folder: Some(CONFIG_FOLDER.into()),
        advice,
        restore: zeddy_checkers::tape::restore_spaces,
        ..Setup::default()
    };
    setup.spare_firmware = setup.installed_roms();
    if let Ok(Some(rom)) = setup.installed_rom(Basic::Zx81) {
        setup.firmware = rom;
    }
    setup
}

fn advice(remedy: Remedy) -> String {
    match remedy {
        Remedy::InstallRom | Remedy::GiveRom | Remedy::GiveZx80Rom => {
            ". If you have a copy of the ROM, install it in the Machine pane"
        }
        Remedy::RaiseRamtop => " (in the Machine pane)",
        _ => "",
    }
    .to_owned()
}

//! What is behind `<zeddy-player>`: one game, with its picture, sound and keys.

mod game;
mod keys;
mod saving;
mod television;
mod waits;

use wasm_bindgen::prelude::*;
use zeddy_monitor::{Console, Progress};
use zeddy_session::{
    HostKeys, LoadMode, Mapping, Notice, Pace, Pad, Reason, Session, SessionState, Until,
};
use zeddy_sound::{Controls, Listener};

use crate::canvas::Surface;
use crate::speaker::Speaker;
use crate::{from_milliseconds, refusal};
use game::Game;
use television::Television;
use waits::Waits;

/// The frames that one call runs while the machine is in a hurry. They take a few milliseconds.
const HURRIED_FRAMES: u64 = 32;

/// A game that is being played.
#[wasm_bindgen]
pub struct Player {
    session: Session,
    console: Console,
    pace: Pace,
    waits: Waits,
    /// The machine before the last restart or restore.
    earlier: Option<SessionState>,
    television: Television,
    listener: Listener,
    controls: Controls,
    speaker: Speaker,
    host_keys: HostKeys,
    pad: Pad,
    mapping: Mapping,
    buttons: Vec<String>,
}

/// Something for the visitor to read.
#[wasm_bindgen(getter_with_clone)]
pub struct Message {
    /// One or two sentences.
    #[wasm_bindgen(readonly)]
    pub text: String,
    /// Whether Sinclair's ROM may put it right.
    #[wasm_bindgen(readonly, js_name = wantsRom)]
    pub wants_rom: bool,
    /// A file that has been saved.
    #[wasm_bindgen(readonly)]
    pub file: Option<String>,
}

#[wasm_bindgen]
impl Player {
    /// Starts a game, on the built-in firmware or on the visitor's ROM.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &Game, uses_rom: bool) -> Result<Self, JsError> {
        let (session, console) = launch(game, uses_rom)?;
        let (mapping, buttons) = if game.is_untried {
            let named = zeddy_library::Controls::of(session.now());
            let buttons = named.buttons().into_iter().map(|it| it.to_string());
            (named.adapt(&Mapping::default()), buttons.collect())
        } else {
            (game.bundle.mapping.clone(), game.bundle.buttons.clone())
        };
        Ok(Self {
            session,
            console,
            pace: Pace::default(),
            waits: Waits::default(),
            earlier: None,
            television: Television::default(),
            listener: Listener::default(),
            controls: Controls::default(),
            speaker: Speaker::default(),
            host_keys: HostKeys::default(),
            pad: Pad::default(),
            mapping: mapping.unwrap_or_default(),
            buttons,
        })
    }

    /// Runs the machine up to a time in milliseconds, and draws. Returns whether it is in a hurry,
    /// and would like to be called again at once.
    pub fn tick(&mut self, time: f64, surface: &Surface) -> bool {
        let frame = Pace::frame_length(&self.session);
        self.pace.start_tick(from_milliseconds(time), frame, 1.0);
        let mut hurried_frames = 0;
        while hurried_frames < HURRIED_FRAMES {
            let budget =
                if self.pace.may_hurry(&self.session) || self.waits.is_skipping(&self.session) {
                    hurried_frames += 1;
                    self.pace.write_off();
                    frame
                } else {
                    self.pace.owed().min(frame)
                };
            if budget == 0 {
                break;
            }
            let before = self.session.time_run();
            self.session.advance(budget);
            if hurried_frames == 0 {
                self.pace.spend((self.session.time_run() - before).max(1));
            }
        }
        let speed = (hurried_frames == 0).then_some(1.0);
        self.speaker.append(
            self.listener
                .listen(&mut self.session, speed, self.controls),
        );
        self.draw(surface);
        hurried_frames == HURRIED_FRAMES
    }

    /// Brings the canvas up to date.
    pub fn draw(&mut self, surface: &Surface) {
        self.television.draw(self.session.machine(), surface);
    }

    /// Begins one of the monitor's commands that drive the machine.
    pub fn begin(&mut self, command: &str) -> Result<(), JsError> {
        self.console
            .start(&mut self.session, command)
            .map(drop)
            .map_err(refusal)
    }

    /// Goes on with that command, or with the first load. Returns whether there is more to do.
    pub fn work(&mut self) -> Result<bool, JsError> {
        let budget = HURRIED_FRAMES * Pace::frame_length(&self.session);
        let progress = self.console.resume(&mut self.session, budget);
        self.listener.listen(&mut self.session, None, self.controls);
        Ok(progress.map_err(refusal)? == Progress::Running)
    }

    /// Whether the program has been put in memory.
    #[wasm_bindgen(js_name = isLoaded)]
    pub fn is_loaded(&mut self) -> bool {
        self.session.run_until(Until::Loaded, 0) == Reason::Reached
    }

    /// Whether a program is running with no picture.
    #[wasm_bindgen(js_name = isWorkingUnseen)]
    pub fn is_working_unseen(&self) -> bool {
        self.session.now().is_working_unseen()
    }

    /// Runs flat out until there is a picture again.
    pub fn skip(&mut self) {
        self.waits.skip(&self.session);
    }

    /// The display file as text.
    pub fn screen(&self) -> String {
        self.session.now().screen().to_string()
    }

    /// A byte of memory.
    pub fn peek(&self, address: u16) -> u8 {
        self.session.machine().peek(address)
    }

    /// Changes one.
    pub fn poke(&mut self, address: u16, byte: u8) {
        self.session.poke(address, &[byte]);
    }

    /// Turns the sound off or on.
    pub fn mute(&mut self, is_muted: bool) {
        self.controls.muted = is_muted;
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

    /// The last thing that the visitor should be told, since the last call.
    #[wasm_bindgen(js_name = takeMessage)]
    pub fn take_message(&mut self, game: &Game) -> Option<Message> {
        let notices = self.session.take_notices().into_iter();
        let messages = notices.filter_map(|notice| {
            let (text, file) = match &notice {
                Notice::Saved { name, path } | Notice::AlreadySaved { name, path } => (
                    format!("\"{name}\" is saved in this browser"),
                    path.to_str().map(String::from),
                ),
                // The report is on the screen, and many games end in one on purpose.
                Notice::Debugger(_) => return None,
                _ if notice.is_warning() => (game.plainly(&notice), None),
                _ => return None,
            };
            Some(Message {
                text,
                wants_rom: notice.asks_for_sinclair_rom(),
                file,
            })
        });
        messages.max_by_key(|message| message.wants_rom)
    }
}

fn launch(game: &Game, uses_rom: bool) -> Result<(Session, Console), JsError> {
    let mut setup = game.setup.clone();
    setup.spare_firmware = setup.installed_roms();
    if uses_rom && let Some(rom) = game.rom() {
        setup.firmware = rom;
    }
    let is_instant = setup.load_mode == LoadMode::Instant;
    let (mut session, notes) = Session::launch(setup).map_err(|it| refusal(game.plainly(it)))?;
    notes.into_iter().for_each(|note| session.notify(note));
    let mut console = Console::for_driving();
    if is_instant {
        console.await_load();
    }
    Ok((session, console))
}

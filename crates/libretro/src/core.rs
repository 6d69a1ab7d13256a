//! One game, a frame at a time.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zeddy_basic::Basic;
use zeddy_basic::text::printable;
use zeddy_disk::Disk;
use zeddy_library::Controls;
use zeddy_machine::{CLOCK_HZ, View};
use zeddy_session::{Firmware, Mapping, Notice, Pace, Remedy, Session, Setup, Source};
use zeddy_sound::{Listener, Synthesiser};
use zeddy_tape::Tape;

use crate::cheats::{Cheats, parse_cheat};
use crate::input::{self, Input};
use crate::options::{self, MachineChoices};
use crate::saves::{self, Saves};
use crate::{Frontend, Timing};

/// Every state has this many bytes. A machine with colour and a second tape of 48K fills about half.
pub const STATE_SIZE: usize = 512 * 1024;
const SAMPLE_RATE: u32 = 44_100;
/// More frames than it takes to switch on, set RAMTOP and load a tape.
const LONGEST_START: u32 = 2000;
const KEYBOARD_HINT: &str =
    "If keys work RetroArch's hotkeys too, switch on Game Focus (Scroll Lock)";

/// What a front end's save state holds, before its padding. A field may be added with a default.
#[derive(Serialize, Deserialize)]
struct State<I> {
    moment: ByteBuf,
    input: I,
}

/// A game that has been loaded, or a bare machine.
pub struct Core {
    session: Session,
    file: Option<PathBuf>,
    /// The file's tape, which states leave out.
    tape: Option<Tape>,
    choices: MachineChoices,
    mapping: Mapping,
    input: Input,
    cheats: Cheats,
    saves: Saves,
    is_second_copy: bool,
    listener: Listener,
    synthesiser: Synthesiser,
    /// What the front end was last told.
    timing: Timing,
    /// What it has yet to be shown, and what it has been. A frame that is run again says the same again.
    messages: Vec<String>,
    told: Vec<String>,
    pixels: Vec<u32>,
}

impl Core {
    /// If the file does not open, the machine is bare and the user is told why.
    pub fn load(file: Option<&Path>, frontend: &mut dyn Frontend) -> Self {
        let session = Session::new(Setup::default());
        let mut core = Self {
            timing: timing(&session),
            session,
            file: file.map(PathBuf::from),
            tape: None,
            choices: MachineChoices::read(frontend),
            mapping: Mapping::default(),
            input: Input::default(),
            cheats: Cheats::default(),
            saves: Saves::new(Arc::new(Disk::new(None)), frontend.save_folder()),
            is_second_copy: false,
            listener: Listener::default(),
            synthesiser: Synthesiser::new(SAMPLE_RATE),
            messages: Vec::new(),
            told: Vec::new(),
            pixels: Vec::new(),
        };
        core.restart(frontend);
        core.timing = timing(&core.session);
        core
    }

    /// Starts the file again, with the options as they now are.
    pub fn restart(&mut self, frontend: &mut dyn Frontend) {
        self.finish(frontend);
        (self.choices, self.told) = (MachineChoices::read(frontend), Vec::new());
        let bare = self.setup(frontend);
        let source = self.file.clone().map(Source::File);
        let (session, notes) = Session::launch(Setup {
            source,
            ..bare.clone()
        })
        .unwrap_or_else(|error| {
            self.messages.push(error.to_string());
            (Session::new(bare), Vec::new())
        });
        self.session = session;
        notes.into_iter().for_each(|note| self.session.notify(note));
        self.tape = self.session.now().tape().cloned();
        // All the hurrying is done here, so that every later frame is as long as any other.
        let mut pace = Pace::default();
        for _ in 0..LONGEST_START {
            if !pace.may_hurry(&self.session) {
                break;
            }
            self.advance();
        }
        self.cheats.copy_from(&self.session);
        self.choose_keys(frontend);
    }

    fn setup(&mut self, frontend: &dyn Frontend) -> Setup {
        let mut setup = Setup {
            files: self.saves.files.clone(),
            config_folder: frontend.system_folder(),
            save_folder: saves::FOLDER.into(),
            hardware: self.choices.hardware,
            keeps_history: false,
            advice,
            restore: zeddy_checkers::tape::restore_spaces,
            ..Setup::default()
        };
        for basic in [Basic::Zx81, Basic::Zx80] {
            match setup.installed_rom(basic) {
                Ok(rom) => setup.spare_firmware.extend(rom),
                Err(error) => self.messages.push(error.to_string()),
            }
        }
        let is_zx80 = setup.hardware.model == Some(zeddy_machine::Model::Zx80);
        let roms = setup
            .spare_firmware
            .iter()
            .filter(|_| !self.choices.insists_on_built_in);
        let rom = roms.rev().find(|rom| is_zx80 || !rom.is_zx80());
        Setup {
            firmware: rom.cloned().unwrap_or_else(Firmware::builtin),
            config_folder: None,
            ..setup
        }
    }

    fn choose_keys(&mut self, frontend: &mut dyn Frontend) {
        let program = self.tape.iter().flat_map(Tape::programs).next();
        let stated =
            program.and_then(|it| Controls::of_program(it.memory()).adapt(&Mapping::default()));
        self.mapping = options::mapping(stated.unwrap_or_default(), frontend);
        frontend.name_buttons(&input::button_names(&self.mapping));
    }

    /// The picture and the sound as the front end was last told of them.
    pub fn timing(&self) -> Timing {
        self.timing
    }

    /// Runs one frame.
    pub fn run(&mut self, frontend: &mut dyn Frontend) {
        if frontend.have_options_changed() {
            self.choose_keys(frontend);
            if MachineChoices::read(frontend) != self.choices {
                frontend.tell("Restart the game to change its hardware");
            }
        }
        self.cheats.apply(&mut self.session);
        if self.input.apply(frontend, &self.mapping, &mut self.session) {
            self.messages.push(KEYBOARD_HINT.into());
        }
        self.advance();
        self.cheats.copy_from(&self.session);
        self.is_second_copy |= frontend.is_second_copy();
        if !self.is_second_copy {
            let saved = self.saves.write_due(self.frame());
            saved.iter().for_each(|it| frontend.tell(&printable(it)));
            self.tell_messages(frontend);
        }
        self.present(frontend);
    }

    /// The machine's own time, in frames.
    fn frame(&self) -> u64 {
        self.session.machine().clock() / Pace::frame_length(&self.session)
    }

    fn advance(&mut self) {
        let length = Pace::frame_length(&self.session);
        self.session
            .advance(length - self.session.machine().clock() % length);
        // Nothing shows the paper, and a state has no room for it to grow.
        if !self.session.machine().paper().is_empty() {
            self.session.tear_off_paper();
        }
        self.saves.gather(self.frame());
    }

    fn tell_messages(&mut self, frontend: &mut dyn Frontend) {
        for notice in self.session.take_notices() {
            // A report is on the screen, and many games end in one on purpose.
            if notice.is_warning() && !matches!(notice, Notice::Debugger(_)) {
                self.messages.push(self.session.setup().explain(&notice));
            }
        }
        for message in self.messages.drain(..) {
            if !self.told.contains(&message) {
                frontend.tell(&printable(&message));
                self.told.push(message);
            }
        }
    }

    fn present(&mut self, frontend: &mut dyn Frontend) {
        let timing = timing(&self.session);
        if std::mem::replace(&mut self.timing, timing) != timing {
            frontend.set_timing(timing);
        }
        let machine = self.session.machine();
        self.pixels.resize(timing.size[0] * timing.size[1], 0);
        machine
            .picture()
            .render(View::bordered(machine.config().standard), &mut self.pixels);
        (self.input.on_screen).draw(&mut self.pixels, timing.size[0], self.session.now());
        let sound = self.sound(frontend.is_heard());
        frontend.present(&self.pixels, timing.size, &sound);
    }

    /// The frames that are heard follow one another, however many others are run between them.
    fn sound(&mut self, is_heard: bool) -> Vec<[i16; 2]> {
        if !is_heard {
            self.session.take_sounds();
            return Vec::new();
        }
        let controls = zeddy_sound::Controls::default();
        let samples = match self.listener.listen(&mut self.session, Some(1.0), controls) {
            Some(chunk) => self.synthesiser.samples(chunk),
            None => vec![0.0; (f64::from(SAMPLE_RATE) / self.timing.frames) as usize],
        };
        let stereo = |sample: f32| [(sample * f32::from(i16::MAX)) as i16; 2];
        samples.into_iter().map(stereo).collect()
    }

    /// Writes every file that is still held back.
    pub fn finish(&mut self, frontend: &mut dyn Frontend) {
        if !self.is_second_copy {
            let saved = self.saves.write_due(u64::MAX);
            saved.iter().for_each(|it| frontend.tell(&printable(it)));
        }
    }

    /// Fills a state, unless there is no room.
    pub fn save_state(&self, mut room: &mut [u8]) -> bool {
        let moment = self.session.save_moment(self.tape.as_ref()).into();
        let written = ciborium::into_writer(
            &State {
                moment,
                input: &self.input,
            },
            &mut room,
        );
        room.fill(0);
        written.is_ok()
    }

    /// Goes to a state. If that is refused, nothing has changed, and the user is told why.
    pub fn load_state(&mut self, bytes: &[u8]) -> bool {
        let state = ciborium::from_reader(bytes).map_err(|_| "The state is not Zeddy's".to_owned());
        let loaded = state.and_then(|state: State<Input>| {
            let loaded = self.session.load_moment(&state.moment, self.tape.as_ref());
            loaded
                .map(|()| self.input = state.input)
                .map_err(|it| it.to_string())
        });
        self.saves.undo_after(self.frame());
        self.cheats.copy_from(&self.session);
        loaded.map_err(|why| self.messages.push(why)).is_ok()
    }

    /// The Z80's 64K, at an address that stays the same. What is changed there is poked.
    pub fn memory(&mut self) -> &mut [u8] {
        &mut self.cheats.memory
    }

    /// Has a cheat's code poked before every frame.
    pub fn add_cheat(&mut self, code: &str) {
        match parse_cheat(code) {
            Some(pokes) => self.cheats.pokes.extend(pokes),
            None => self
                .messages
                .push(format!("The cheat {code} is not like 16516,0")),
        }
    }

    /// Stops all such pokes.
    pub fn clear_cheats(&mut self) {
        self.cheats.pokes.clear();
    }
}

pub(crate) fn timing(session: &Session) -> Timing {
    let view = View::bordered(session.machine().config().standard);
    Timing {
        size: [view.width, view.height],
        frames: CLOCK_HZ as f64 / Pace::frame_length(session) as f64,
        samples: SAMPLE_RATE,
    }
}

fn advice(remedy: Remedy) -> String {
    match remedy {
        Remedy::InstallRom | Remedy::GiveRom => {
            ". If you own Sinclair's ROM, put it in the system folder as zx81.rom"
        }
        Remedy::GiveZx80Rom => ". Put it in the system folder as zx80.rom",
        Remedy::RaiseRamtop => " (see the core's options)",
        _ => "",
    }
    .to_owned()
}

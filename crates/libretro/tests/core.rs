//! The core, under a front end of the tests' own.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use zeddy_basic::{Basic, Memory};
use zeddy_libretro::{Button, Core, Frontend, STATE_SIZE, Timing};

const ENTER: u16 = 13;
const SHIFT: u16 = 304;
const SHOW_KEY: &str = "10 PRINT AT 0,0;\"<\";INKEY$;\"> \"\n20 GOTO 10";

#[derive(Default)]
struct Pretend {
    folder: PathBuf,
    options: HashMap<&'static str, &'static str>,
    buttons: Vec<Button>,
    keys: Vec<u16>,
    is_unheard: bool,
    messages: Vec<String>,
    names: Vec<(Button, String)>,
    timing: Option<Timing>,
    pixels: Vec<u32>,
    sound: Vec<[i16; 2]>,
}

impl Frontend for Pretend {
    fn system_folder(&self) -> Option<PathBuf> {
        Some(self.folder.join("system"))
    }
    fn save_folder(&self) -> Option<PathBuf> {
        Some(self.folder.join("saves"))
    }
    fn option(&self, key: &str) -> Option<String> {
        self.options.get(key).map(|it| it.to_string())
    }
    fn have_options_changed(&self) -> bool {
        false
    }
    fn is_button_down(&self, button: Button) -> bool {
        self.buttons.contains(&button)
    }
    fn is_key_down(&self, code: u16) -> bool {
        self.keys.contains(&code)
    }
    fn is_heard(&self) -> bool {
        !self.is_unheard
    }
    fn is_second_copy(&self) -> bool {
        false
    }
    fn tell(&mut self, message: &str) {
        self.messages.push(message.into());
    }
    fn name_buttons(&mut self, names: &[(Button, String)]) {
        self.names = names.into();
    }
    fn set_timing(&mut self, timing: Timing) {
        self.timing = Some(timing);
    }
    fn present(&mut self, pixels: &[u32], _: [usize; 2], sound: &[[i16; 2]]) {
        self.pixels = pixels.into();
        self.sound.extend(sound);
    }
}

struct Rig {
    core: Core,
    frontend: Pretend,
    folder: TempDir,
    frames_ahead: u32,
}

impl Rig {
    /// The first file is the game, unless it is in a folder.
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let mut frontend = Pretend {
            folder: folder.path().into(),
            ..Pretend::default()
        };
        let game = files
            .first()
            .filter(|it| !it.0.contains('/'))
            .map(|it| folder.path().join(it.0));
        let core = Core::load(game.as_deref(), &mut frontend);
        Self {
            core,
            frontend,
            folder,
            frames_ahead: 0,
        }
    }

    fn running(listing: &str) -> Self {
        Self::with(&[("game.bas", listing.as_bytes())])
    }

    fn state(&self) -> Vec<u8> {
        let mut state = vec![0xFF; STATE_SIZE];
        assert!(self.core.save_state(&mut state));
        state
    }

    /// Runs ahead as RetroArch does, if it is to: only the last frame of each is heard.
    fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            let mut state = None;
            for ahead in 0..=self.frames_ahead {
                self.frontend.is_unheard = ahead < self.frames_ahead;
                self.core.run(&mut self.frontend);
                state = state.or_else(|| (self.frames_ahead > 0).then(|| self.state()));
            }
            assert!(state.is_none_or(|it| self.core.load_state(&it)));
        }
    }

    fn hold(&mut self, buttons: &[Button], keys: &[u16], frames: u32) {
        (self.frontend.buttons, self.frontend.keys) = (buttons.into(), keys.into());
        self.run(frames);
    }

    fn tap(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.hold(&[button], &[], 3);
            self.hold(&[], &[], 3);
        }
    }

    fn screen(&mut self) -> String {
        self.run(100);
        Memory::of_machine(Basic::Zx81, self.core.memory())
            .display_file()
            .to_string()
    }

    fn saved(&self) -> usize {
        fs::read_dir(self.folder.path().join("saves")).map_or(0, Iterator::count)
    }
}

#[test]
fn a_bad_file_or_rom_gets_a_message_and_a_bare_machine() {
    let mut rig = Rig::with(&[("bad.p", b"junk"), ("system/zx81.rom", b"short")]);
    assert_eq!(rig.screen().trim(), "K");
    let messages = rig.frontend.messages.join("\n");
    assert!(
        messages.contains("bad.p: ") && messages.contains("zx81.rom: too small"),
        "{messages}"
    );
}

#[test]
fn a_rom_in_the_system_folder_is_used_unless_an_option_says_not() {
    let mut rom = zeddy_roms::IMAGE.to_vec();
    rom[0x1FFF] ^= 0xFF;
    let mut rig = Rig::with(&[("system/zx81.rom", &rom)]);
    assert_eq!(rig.core.memory()[0x1FFF], rom[0x1FFF]);
    rig.frontend.options.insert("zeddy_firmware", "built-in");
    rig.core.restart(&mut rig.frontend);
    assert_ne!(rig.core.memory()[0x1FFF], rom[0x1FFF]);
}

#[test]
fn options_change_the_hardware_and_the_rate_at_a_restart() {
    let mut rig = Rig::running("10 PRINT PEEK 16389");
    assert!(rig.screen().starts_with("128"));
    let seconds = rig.frontend.sound.len() as f64 / f64::from(rig.core.timing().samples);
    assert!((seconds * rig.core.timing().frames - 100.0).abs() < 0.1);
    rig.frontend
        .options
        .extend([("zeddy_ram", "1k"), ("zeddy_television", "60")]);
    rig.core.restart(&mut rig.frontend);
    assert!(rig.screen().starts_with("68"));
    assert_eq!(rig.frontend.timing.unwrap().frames.round(), 60.0);
}

#[test]
fn a_keyboard_types_what_its_keys_show_though_shift_comes_up_first() {
    let mut rig = Rig::with(&[]);
    for keys in [
        &[b'p'.into()][..],
        &[SHIFT, b'9'.into()],
        &[b'7'.into()],
        &[SHIFT, b'0'.into()],
        &[267],
        &[b'2'.into()],
        &[ENTER],
    ] {
        // RetroArch's own keys for the pad come with these.
        rig.hold(&[Button::Start], keys, 3);
        rig.hold(&[], &keys[keys.len() - 1..], 2);
        rig.hold(&[], &[], 10);
    }
    assert!(rig.screen().starts_with("3.5\n"));
}

#[test]
fn the_pad_has_the_keys_that_the_game_names_or_the_user_chooses() {
    let mut rig = Rig::running(&format!("1 REM O LEFT P RIGHT\n{SHOW_KEY}"));
    assert!(
        rig.frontend
            .names
            .contains(&(Button::Left, "Left: O".into()))
    );
    rig.frontend.buttons = vec![Button::Left];
    assert!(rig.screen().starts_with("<O>"));
    rig.frontend.options.insert("zeddy_key_a", "M");
    rig.core.restart(&mut rig.frontend);
    assert!(rig.frontend.names.contains(&(Button::B, "Fire: M".into())));
}

#[test]
fn the_keyboard_on_screen_repeats_at_a_pace_and_its_shift_sticks_for_one_key() {
    use Button::*;
    let mut rig = Rig::with(&[]);
    rig.run(10);
    let plain = rig.frontend.pixels.clone();
    rig.tap(&[Select, Down, Left, B, Y, B]);
    assert_ne!(rig.frontend.pixels, plain);
    // Half a second takes it from P round to E, and no further.
    rig.hold(&[Right], &[], 25);
    rig.tap(&[B, B, A]);
    assert!(rig.screen().contains("PRINT \"EL"));
}

#[test]
fn running_ahead_with_keys_held_changes_nothing_and_saves_once() {
    const GAME: &str = "10 LET N=0\n20 LET N=N*3+CODE INKEY$+RND\n30 IF INKEY$<>\"8\" THEN GOTO 20\n40 SAVE \"END\"\n50 PRINT N";
    let play = |frames_ahead| {
        let mut rig = Rig {
            frames_ahead,
            ..Rig::running(GAME)
        };
        rig.hold(&[Button::Up], &[], 20);
        rig.hold(&[], &[b'q'.into()], 20);
        rig.hold(&[Button::Right], &[], 20);
        assert!(rig.screen().contains("0/50"));
        assert_eq!(rig.saved(), 1);
        rig.state()
    };
    assert!(play(0) == play(2));
}

#[test]
fn running_ahead_leaves_a_tone_as_it_is() {
    const TONE: &str = r"1 REM \{219}\{254}\{6}\{250}\{16}\{254}\{211}\{255}\{6}\{250}\{16}\{254}\{24}\{242}
10 FAST
20 RAND USR 16514";
    let cycles = |frames_ahead| {
        let mut rig = Rig {
            frames_ahead,
            ..Rig::running(TONE)
        };
        rig.run(50);
        rig.frontend.sound.clear();
        rig.run(50);
        let sound = rig.frontend.sound.array_windows();
        sound
            .filter(|[this, next]| this[0] < 0 && next[0] >= 0)
            .count()
    };
    assert!(
        cycles(0) > 400 && cycles(0).abs_diff(cycles(2)) <= 2,
        "{} {}",
        cycles(0),
        cycles(2)
    );
}

#[test]
fn an_undone_save_writes_no_file_and_a_kept_one_loads_next_time() {
    let mut rig = Rig::running("10 IF INKEY$=\"\" THEN GOTO 10\n20 SAVE \"HI\"\n30 PRINT \"BACK\"");
    let before = rig.state();
    rig.hold(&[Button::Up], &[], 20);
    assert!(rig.core.load_state(&before));
    rig.hold(&[], &[], 200);
    assert_eq!(rig.saved(), 0);

    rig.hold(&[Button::Up], &[], 20);
    rig.core.finish(&mut rig.frontend);
    let saved = fs::read(rig.folder.path().join("saves/hi.p")).unwrap();
    let mut next = Rig::with(&[("game.bas", b"10 LOAD \"HI\""), ("saves/hi.p", &saved)]);
    assert!(next.screen().starts_with("BACK"));
}

#[test]
fn a_state_holds_a_machine_with_colour_and_a_damaged_one_changes_nothing() {
    let mut rig = Rig::running("10 LPRINT RND\n20 PRINT AT 0,0;\"GO\"\n30 GOTO 10");
    rig.frontend
        .options
        .extend([("zeddy_chroma", "on"), ("zeddy_ram", "48k")]);
    rig.core.restart(&mut rig.frontend);
    rig.run(500);
    let mut state = rig.state();
    assert!(state[STATE_SIZE * 2 / 3..].iter().all(|&it| it == 0));
    state[5000] ^= 1;
    assert!(!rig.core.load_state(&state) && !rig.core.load_state(b"junk"));
    assert!(rig.screen().starts_with("GO"));
    assert!(
        rig.frontend
            .messages
            .iter()
            .any(|it| it.contains("damaged"))
    );
}

#[test]
fn memory_stays_at_one_address_and_takes_cheats() {
    let mut rig = Rig::running("1 REM AA\n10 PRINT AT 0,0;PEEK 16514;\",\";PEEK 16515\n20 GOTO 10");
    let address = rig.core.memory().as_ptr();
    assert!(rig.core.load_state(&rig.state()));
    assert_eq!(rig.core.memory().as_ptr(), address);
    rig.core.memory()[16514] = 81;
    rig.core.add_cheat("poke 16515, 99");
    rig.core.add_cheat("16515,999");
    assert!(rig.screen().starts_with("81,99"));
    assert!(rig.frontend.messages[0].contains("16515,999"));
}

//! The libretro core, in RetroArch itself.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;
use zeddy_basic::{Basic, Memory, charset};

use crate::harness::{PATIENCE, Process, home_with, start_server, zeddy};

const INFO: &str = include_str!("../../packaging/zeddy_libretro.info");
const NO_WINDOW: &str = "video_driver = null\ninput_driver = null";
const ONE_COPY_AHEAD: &str =
    "run_ahead_enabled = true\nrun_ahead_frames = 2\nrun_ahead_secondary_instance = false";
const SECOND_COPY_AHEAD: &str =
    "run_ahead_enabled = true\nrun_ahead_frames = 2\nrun_ahead_secondary_instance = true";

/// RetroArch with the core and a game, in a home of its own and with no network.
fn retroarch(home: &Path, game: &str, settings: &[&str]) -> Command {
    // Cargo builds the core beside the tests.
    let built = env::current_exe()
        .unwrap()
        .with_file_name("libzeddy_libretro.so");
    let core = home.join("zeddy_libretro.so");
    fs::copy(built, &core).unwrap();
    fs::write(core.with_extension("info"), INFO).unwrap();
    fs::create_dir_all(home.join("saves")).unwrap();
    let usual = "libretro_directory = ~\nlibretro_info_path = ~\nsavefile_directory = ~/saves\nsystem_directory = ~
        audio_driver = null\ninput_joypad_driver = null\nmenu_driver = null\nvideo_gpu_screenshot = false
        network_cmd_enable = false\ncheevos_enable = false\nconfig_save_on_exit = false\ngamemode_enable = false";
    let usual = usual.replace('~', home.to_str().unwrap());
    let lines = settings
        .iter()
        .copied()
        .chain([&usual[..]])
        .flat_map(str::lines);
    let config = String::from_iter(lines.map(|line| format!("{}\n", line.trim())));
    fs::write(home.join("retroarch.cfg"), config).unwrap();

    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--net"]);
    // It does not flush its answers to commands.
    command.args(["stdbuf", "--output=L"]);
    command.args([
        "retroarch",
        "--verbose",
        "--config",
        "retroarch.cfg",
        "--libretro",
    ]);
    command.arg(core).arg(home.join(game)).current_dir(home);
    command
        .env_clear()
        .env("HOME", home)
        .env("TMPDIR", home)
        .env("PATH", env::var_os("PATH").unwrap());
    command.stderr(fs::File::create(home.join("log")).unwrap());
    command
}

/// The picture after some frames, and what RetroArch logged.
fn last_picture(home: &TempDir, game: &str, settings: &str) -> (Vec<u8>, String) {
    let mut command = retroarch(home.path(), game, &[NO_WINDOW, settings]);
    let status = command
        .args([
            "--max-frames=300",
            "--max-frames-ss",
            "--max-frames-ss-path=core.png",
        ])
        .status();
    let log = fs::read_to_string(home.path().join("log")).unwrap();
    assert!(status.unwrap().success(), "{log}");
    (pixels(&home.path().join("core.png")), log)
}

fn pixels(file: &Path) -> Vec<u8> {
    let mut decoder = png::Decoder::new(BufReader::new(fs::File::open(file).unwrap()));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let channels = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    let colour = |pixel: &[u8]| [0, 1, 2].map(|it| pixel[it.min(channels - 1)]);
    bytes.chunks(channels).flat_map(colour).collect()
}

#[test]
fn its_picture_is_that_of_zeddy_run() {
    // The machine code turns Chroma's colour on, with a red border: LD BC,$7FEF; LD A,$22; OUT (C),A; RET.
    let listing = r"1 REM \{1}\{239}\{127}\{62}\{34}\{237}\{121}\{201}
10 FOR N=49152 TO 49167
20 POKE N+38*8,113
30 NEXT N
40 RAND USR 16514
50 PRINT 81;CHR$ 38;CHR$ 39";
    for listing in [listing, "10 PRINT \"PLAIN\";2**10"] {
        let home = home_with("a.bas", listing);
        let mut run = zeddy(home.path());
        run.args(["run", "a.bas", "-e", "wait", "-e", "screenshot run.png"]);
        assert!(run.output().unwrap().status.success());
        assert!(last_picture(&home, "a.bas", "").0 == pixels(&home.path().join("run.png")));
    }
}

#[test]
fn a_run_with_run_ahead_ends_as_one_without() {
    let listing =
        "10 FOR N=1 TO 5\n20 RAND\n30 PRINT RND\n40 NEXT N\n50 SAVE \"END\"\n60 PRINT PEEK 16436";
    let ending = |settings| {
        let home = home_with("a.bas", listing);
        let (picture, log) = last_picture(&home, "a.bas", settings);
        assert!(
            !log.contains("been disabled") && !log.contains("unavailable"),
            "{log}"
        );
        let saved = fs::read_dir(home.path().join("saves")).unwrap();
        let saved = Vec::from_iter(saved.map(|it| fs::read(it.unwrap().path()).unwrap()));
        assert_eq!(saved.len(), 1);
        (picture, saved)
    };
    let plain = ending("");
    assert!(ending("rewind_enable = true") == plain);
    assert!(ending(ONE_COPY_AHEAD) == plain);
    assert!(ending(SECOND_COPY_AHEAD) == plain);
}

#[test]
fn a_bad_file_gets_a_message_and_retroarch_runs_on() {
    let (_, log) = last_picture(&home_with("bad.tzx", "junk"), "bad.tzx", "");
    assert!(
        log.lines()
            .any(|it| it.contains("SET_MESSAGE") && it.contains("bad.tzx: ")),
        "{log}"
    );
}

#[test]
fn the_info_file_names_the_cores_version_and_extensions() {
    let extensions = zeddy_tape::Format::extensions()
        .map(|it| it.0)
        .chain(["zxs"]);
    assert!(INFO.contains(&format!(
        "extensions = \"{}\"",
        Vec::from_iter(extensions).join("|")
    )));
    assert!(INFO.contains(concat!(
        "display_version = \"",
        env!("CARGO_PKG_VERSION"),
        "\""
    )));
}

#[test]
fn a_move_of_checkers_is_typed_while_it_runs_ahead() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("checkers.p"), zeddy_tapes::CHECKERS_P).unwrap();
    let (_server, display) = start_server("640x480x24");
    let window = "video_driver = sdl2\ninput_driver = sdl2\nvideo_fullscreen = true\ninput_auto_game_focus = 2
        stdin_cmd_enable = true\npause_nonactive = false\nvideo_vsync = false";
    let mut command = retroarch(home.path(), "checkers.p", &[window, SECOND_COPY_AHEAD]);
    command
        .env("DISPLAY", &display)
        .env("SDL_RENDER_DRIVER", "software");
    let mut retroarch = Process(
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let (mut commands, answers) = (
        retroarch.0.stdin.take().unwrap(),
        retroarch.0.stdout.take().unwrap(),
    );
    let mut answers = BufReader::new(answers).lines().map(Result::unwrap);

    // RetroArch reads the 16K through the memory map, as it does for cheats.
    let mut wait_for = |what: &str, is_so: &dyn Fn(Memory) -> bool| {
        let deadline = Instant::now() + PATIENCE;
        loop {
            writeln!(commands, "READ_CORE_MEMORY 4000 16384").unwrap();
            let answer = answers
                .find(|it| it.starts_with("READ_CORE_MEMORY"))
                .unwrap();
            let bytes = answer
                .split(' ')
                .skip(2)
                .filter_map(|it| u8::from_str_radix(it, 16).ok());
            let mut all = vec![0; 0x1_0000];
            all[0x4000..]
                .iter_mut()
                .zip(bytes)
                .for_each(|(cell, byte)| *cell = byte);
            let memory = Memory::of_machine(Basic::Zx81, &all);
            let screen = memory.display_file().to_string();
            if is_so(memory) {
                return;
            }
            assert!(Instant::now() < deadline, "no sign of {what}:\n{screen}");
            thread::sleep(Duration::from_millis(20));
        }
    };
    let shows =
        |text: &'static str| move |memory: Memory| memory.display_file().to_string().contains(text);
    let xdotool = |arguments: &[&str]| {
        let status = Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &display)
            .status();
        assert!(status.unwrap().success());
    };
    wait_for("the board", &shows("FROM ?"));
    xdotool(&[
        "search",
        "--sync",
        "--name",
        "RetroArch",
        "windowfocus",
        "--sync",
    ]);
    // Keys are polled, so each is held until it has had its effect.
    let typing = [
        ("6", "\n6L"),
        ("2", "\n62L"),
        ("Return", "TO ?"),
        ("5", "\n5L"),
        ("3", "\n53L"),
        ("Return", "AGAIN ?"),
    ];
    for (key, effect) in typing {
        wait_for("the cursor", &shows("L\n"));
        xdotool(&["keydown", key]);
        wait_for(effect, &shows(effect));
        xdotool(&["keyup", key]);
    }
    // Square N of the board is the byte at 16516 + N.
    let square = |memory: Memory, number: u16| charset::to_char(memory.byte(16516 + number));
    wait_for("the move", &|it| {
        square(it, 62) == ' ' && square(it, 53) == 'O'
    });
}

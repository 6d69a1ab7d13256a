//! `zeddy tape record`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::thread;

use zeddy_tape::{Options, Program, SECOND, Tape};

use crate::card::{Computer, RATE};
use crate::program;

/// A quiet, inverted signal with some hum on the right channel, and nothing on the left.
fn cassette(programs: &[Program]) -> Vec<[f32; 2]> {
    let hum = |place: u32| (place as f32 * 50.0 / RATE as f32 * std::f32::consts::TAU).sin();
    let samples = Tape::of_programs(programs.iter().cloned()).samples(RATE);
    let frame = |(place, sample): (u32, f32)| [0.0, 0.03 * hum(place) - 0.1 * sample];
    (0..).zip(samples).map(frame).collect()
}

fn computer_hearing(programs: &[Program]) -> Computer {
    let computer = Computer::with_card();
    computer.will_hear(cassette(programs));
    computer
}

fn programs_in(computer: &Computer, name: &str) -> Vec<Program> {
    let tape = zeddy_tape::read(name.as_ref(), &computer.read(name), &Options::default()).unwrap();
    tape.programs().cloned().collect()
}

/// Starts to record, and sends a signal as soon as a program is announced.
fn interrupted(computer: &Computer, words: &str, signal: &str) -> (Child, BufReader<ChildStderr>) {
    let mut zeddy = computer
        .command(words)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stderr = BufReader::new(zeddy.stderr.take().unwrap());
    let mut lines = stderr.by_ref().lines();
    assert!(lines.any(|line| line.unwrap().contains("heard")));
    let kill = format!("kill -{signal} {}", zeddy.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    (zeddy, stderr)
}

#[test]
fn a_p_file_gets_the_first_program_and_replaces_nothing() {
    let computer = computer_hearing(&[program("FIRST"), program("SECOND")]);
    computer.write("game.wav", "precious");
    let said = computer.succeeds("record game.p");

    assert_eq!(computer.read("game.p"), program("FIRST").image());
    assert!(
        said.contains("heard \"FIRST\" at 0:01.0") || said.contains("heard \"FIRST\" at 0:00.9"),
        "{said}"
    );
    assert!(
        !said.contains("SECOND") && said.ends_with("wrote game.p\n"),
        "{said}"
    );
    assert_eq!(computer.read("game.wav"), b"precious");
    assert_eq!(programs_in(&computer, "game-2.wav"), [program("FIRST")]);
}

#[test]
fn a_whole_side_is_recorded_up_to_the_limit() {
    let programs = [program("FIRST"), program("SECOND")];
    let seconds = Tape::of_programs(programs.clone()).length() / SECOND + 2;
    let computer = computer_hearing(&programs);
    let said = computer.succeeds(&format!("record side.tzx --limit {seconds}"));

    assert_eq!(said.matches("heard").count(), 2, "{said}");
    assert_eq!(programs_in(&computer, "side.tzx"), programs);
    let wav = hound::WavReader::open(computer.path("side.wav")).unwrap();
    assert_eq!(u64::from(wav.duration()), seconds * u64::from(RATE));
}

#[test]
fn ctrl_c_ends_it_with_everything_saved() {
    let computer = computer_hearing(&[program("FIRST")]);
    let (mut zeddy, _stderr) = interrupted(&computer, "record side.p81", "INT");
    assert!(zeddy.wait().unwrap().success());
    assert_eq!(programs_in(&computer, "side.p81"), [program("FIRST")]);
}

#[test]
fn the_sound_survives_even_if_zeddy_is_killed() {
    let computer = computer_hearing(&[program("FIRST")]);
    let (mut zeddy, _stderr) = interrupted(&computer, "record side.p81", "KILL");
    assert!(!zeddy.wait().unwrap().success());
    assert_eq!(programs_in(&computer, "side.wav"), [program("FIRST")]);
}

#[test]
fn a_device_that_hangs_is_given_up_on_and_its_sound_kept() {
    let computer = computer_hearing(&[program("FIRST")]);
    let (sound, pipe) = (computer.read("heard"), computer.path("heard"));
    fs::remove_file(&pipe).unwrap();
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    // The pipe stays open in the thread's result, so the device waits for more.
    let mut pipe = fs::File::options()
        .read(true)
        .write(true)
        .open(pipe)
        .unwrap();
    let _feeder = thread::spawn(move || pipe.write_all(&sound).map(|()| pipe));

    let said = computer.fails("record side.p81");
    assert!(
        said.ends_with("has stopped: it does not respond\n"),
        "{said}"
    );
    assert!(
        hound::WavReader::open(computer.path("side.wav"))
            .unwrap()
            .duration()
            > RATE
    );
}

#[test]
fn a_program_cut_short_is_reported_and_its_sound_kept() {
    let computer = computer_hearing(&[program("FIRST")]);
    let said = computer.fails("record game.p --limit 3");
    let last = said.lines().last().unwrap();
    assert!(
        last.starts_with("zeddy: game.wav: ") && last.contains("FIRST"),
        "{said}"
    );
    assert!(computer.path("game.wav").exists() && !computer.path("game.p").exists());
}

#[test]
fn a_silent_input_is_called_that() {
    let said = Computer::with_card().fails("record game.p --limit 1");
    assert!(said.contains("the input was silent"), "{said}");
}

#[test]
fn a_bad_name_is_refused_before_recording() {
    let computer = Computer::with_card();
    computer.write("taken.p", "precious");
    for name in ["taken.p", "game.mp3", "no-folder/game.p"] {
        let said = computer.fails(&format!("record {name}"));
        assert!(said.starts_with(&format!("zeddy: {name}: ")), "{said}");
        assert_eq!(said.lines().count(), 1, "{said}");
    }
    assert_eq!(computer.read("taken.p"), b"precious");
}

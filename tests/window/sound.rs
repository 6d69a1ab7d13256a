//! The window's sound, through a virtual card and with none.

#![cfg(all(target_os = "linux", feature = "sound"))]

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::harness::{Window, home_with};

/// ALSA's `file` plugin writes to a pipe, whose reader sets the pace as a card's clock would.
const CARD: &str = r#"pcm.default { type file; slave.pcm { type null }; file "pipe"; format raw }"#;
const MISSING_CARD: &str = "pcm.default { type hw; card NoSuchCard }";

const CHUNK: Duration = Duration::from_millis(100);
/// The card takes two channels of `f32` at 48 kHz.
const CHUNK_FRAMES: usize = 4800;

/// Waits for a key, and then has the AY chip play 1,625,000 / (16 x 203) = 500 Hz.
fn window_that_beeps(alsa: &str) -> Window {
    let mut rom = vec![0xAF, 0xDB, 0xFE]; // XOR A; IN A,(FE)
    rom.extend([0x2F, 0xE6, 0x1F, 0x28, 0xF8]); // CPL; AND 1F; JR Z,0
    for (register, value) in [(0, 203), (7, 0b11_1110), (8, 15)] {
        rom.extend([0x3E, register, 0xD3, 0xCF]); // LD A,register; OUT (CF),A
        rom.extend([0x3E, value, 0xD3, 0x0F]); // LD A,value; OUT (0F),A
    }
    rom.extend([0x18, 0xFE]); // JR $
    rom.resize(0x2000, 0);
    let home = home_with("alsa.conf", alsa);
    fs::write(home.path().join("beep.rom"), rom).unwrap();
    Window::open_in(home, &["--no-tape", "--rom", "beep.rom", "--zonx"])
}

/// The left channel, a chunk at a time, from when Zeddy opens the card.
fn listen(pipe: PathBuf) -> Receiver<Vec<f32>> {
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let (sender, chunks) = mpsc::channel();
    thread::spawn(move || {
        let mut pipe = File::open(pipe).unwrap();
        let mut frames = vec![[0.0; 2]; CHUNK_FRAMES];
        while pipe
            .read_exact(bytemuck::cast_slice_mut(&mut frames))
            .is_ok()
            && sender
                .send(frames.iter().map(|frame| frame[0]).collect())
                .is_ok()
        {
            thread::sleep(CHUNK);
        }
    });
    chunks
}

fn cycles(chunk: &[f32]) -> usize {
    chunk
        .windows(2)
        .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0)
        .count()
}

#[test]
fn the_card_is_opened_for_a_note_and_a_pause_silences_it() {
    let window = window_that_beeps(CARD);
    let chunks = listen(window.path("pipe"));
    // The window has ticked many times once it has saved its settings.
    window.keys("ctrl+k");
    window.wait_for("the settings", |it| {
        it.path("settings.toml").exists().then_some(())
    });
    assert!(chunks.try_recv().is_err(), "opened for silence");
    let wait_for = |what, is_it: fn(&[f32]) -> bool| {
        window.wait_for(what, |_| chunks.try_iter().find(|chunk| is_it(chunk)));
    };

    window.keys("a");
    wait_for("the note", |chunk| cycles(chunk) == 50);
    window.keys("ctrl+p");
    wait_for("silence", |chunk| chunk.iter().all(|&sample| sample == 0.0));
    window.keys("ctrl+p");
    wait_for("the note again", |chunk| cycles(chunk) == 50);
}

#[test]
fn no_card_is_a_notice_in_the_window_and_nothing_on_the_terminal() {
    const STATUS_BAR_HEIGHT: usize = 24;
    let status_bar = |window: &Window| {
        let mut shot = window.shot();
        shot.pixels
            .split_off((shot.height - STATUS_BAR_HEIGHT) * shot.width)
    };
    let mut window = window_that_beeps(MISSING_CARD);
    let (before, said_before) = (status_bar(&window), window.stderr());

    window.keys("a");
    window.wait_for("a notice", |window| {
        (status_bar(window) != before).then_some(())
    });
    assert_eq!(window.stderr(), said_before);
    assert!(window.is_running());
}

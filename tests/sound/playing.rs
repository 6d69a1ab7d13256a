//! `zeddy tape play`.

use zeddy_tape::{Format, Program, Recording, Tape};

use crate::card::{Computer, RATE};
use crate::program;

fn decode(rate: u32, channels: usize, samples: &[f32]) -> Vec<Program> {
    let mut recording = Recording::new(rate, channels).unwrap();
    recording.push(samples);
    let tape = recording.finish().unwrap();
    assert_eq!(tape.warnings(), [] as [String; 0]);
    tape.programs().cloned().collect()
}

fn computer_with(programs: &[Program]) -> Computer {
    let computer = Computer::with_card();
    let tape = Tape::of_programs(programs.iter().cloned());
    let mut bytes = Vec::new();
    Format::Tzx.write(&tape, &mut bytes).unwrap();
    computer.write("tape.tzx", bytes);
    computer
}

#[test]
fn what_is_played_decodes_to_the_same_programs_on_both_channels() {
    let programs = [program("FIRST"), program("SECOND")];
    let computer = computer_with(&programs);
    let said = computer.succeeds("play tape.tzx");
    assert_eq!(said.lines().count(), 1, "{said}");

    let samples = computer.played("played");
    assert!(samples.chunks(2).all(|frame| frame[0] == frame[1]));
    assert_eq!(decode(RATE, 2, &samples), programs);
}

#[test]
fn one_program_is_played_through_a_card_of_another_format() {
    let computer = computer_with(&[program("FIRST"), program("SECOND")]);
    computer.succeeds("play tape.tzx --program second --device cheap");

    let bytes = computer.read("played");
    let level = |&sample: &[u8; 2]| f32::from(i16::from_le_bytes(sample)) / f32::from(i16::MAX);
    let samples: Vec<f32> = bytes.as_chunks().0.iter().map(level).collect();
    assert_eq!(decode(22_050, 1, &samples), [program("SECOND")]);
}

#[test]
fn a_bad_file_is_named_and_nothing_is_played() {
    let computer = Computer::with_card();
    let said = computer.fails("play missing.p");
    assert!(said.starts_with("zeddy: missing.p: "), "{said}");
    assert!(!computer.path("played").exists());
}

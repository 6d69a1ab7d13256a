//! A dropout neither splits nor ends a program, and damaged copies make a whole one.

use zeddy_tape::{FaultKind, SECOND};

use super::recordings::side;
use super::wear::{Noise, Wear, random_program, silence, wav};
use super::*;

const RATE: u32 = 11_025;

/// Sixty short lines, which take about half a minute.
fn long() -> Program {
    let lines: String = (1..=60)
        .map(|number| format!("{number} PRINT \"LINE {number}\"\n"))
        .collect();
    program("LONG", &lines)
}

/// When each begins, and how long it lasts, in seconds.
type Dropouts<'a> = &'a [(f64, f64)];

fn worn(program: &Program, speed: f64, dropouts: Dropouts) -> Vec<f32> {
    let wear = Wear {
        rate: RATE,
        speed,
        wow: 0.01,
        bass: 300.0,
        ..Wear::NONE
    };
    let samples = wear
        .play([side(program), silence(0.7)].concat())
        .enumerate();
    let is_lost = |index: usize| {
        let time = index as f64 / f64::from(RATE);
        dropouts
            .iter()
            .any(|&(from, seconds)| (from..from + seconds).contains(&time))
    };
    samples
        .map(|(index, sample)| if is_lost(index) { 0.0 } else { sample })
        .collect()
}

fn heard(copies: &[Vec<f32>]) -> Tape {
    read("side.wav", &wav(RATE, 16, 1, copies.concat()))
}

#[track_caller]
fn surviving(tape: &Tape) -> Vec<String> {
    assert_eq!(
        (
            tape.entries().len(),
            tape.damage().len(),
            tape.warnings().len()
        ),
        (0, 1, 1),
        "{:#?}",
        tape.warnings()
    );
    lines(&tape.damage()[0].salvage)
}

#[test]
fn a_blank_screen_after_a_dropout_is_not_taken_for_another_program() {
    let lines = (1..=8).map(|line| format!("{line}0 PRINT \"TWO SAYS {line}\"\n"));
    let tape = Tape::of_programs([program("TWO", &String::from_iter(lines))]);
    let mut sound = written(Format::Wav, &tape);
    sound[441_044..467_504].fill(0);
    let tape = read("side.wav", &sound);
    let [track] = Vec::from_iter(tape.tracks())[..] else {
        panic!("{:?}", tape.warnings());
    };
    assert_eq!(track.program.memory().lines().last().unwrap().number, 80);
    let [fault] = track.faults.worst() else {
        panic!("{:?}", track.faults);
    };
    let times = [fault.span.start, fault.span.end].map(|it| (it * 100 + SECOND / 2) / SECOND);
    assert_eq!((fault.kind, times), (FaultKind::Dropout, [500, 530]));
}

#[test]
fn a_position_has_the_time_that_it_had_in_a_slow_recording() {
    let mut sound = written(
        Format::Wav,
        &Tape::of_programs([hello(), second(), hello()]),
    );
    // The rate, and the bytes in a second.
    sound[24..32].copy_from_slice(&[40_000_u32, 80_000].map(u32::to_le_bytes).concat());
    let tape = read("slow.wav", &sound);
    let last = &tape.entries()[2];
    let (first_bit, recorded_at) = (last.start + SECOND, last.recorded_at.unwrap());
    assert!(recorded_at > first_bit + SECOND / 2);
    assert_eq!(tape.recorded_time(first_bit), recorded_at);
    let positions = (0..tape.length()).step_by(SECOND as usize / 10);
    assert!(positions.map(|it| tape.recorded_time(it)).is_sorted());
}

#[test]
fn a_dropout_in_a_small_program_leaves_one_program() {
    let lines = surviving(&read("side.wav", &data("dropout-1k.wav")));
    assert!(
        lines.iter().any(|line| line.starts_with("20 ")),
        "{lines:?}"
    );
}

#[test]
fn the_lines_survive_on_every_side_of_any_dropouts() {
    let all = lines(&long());
    for (dropouts, most_lost) in [
        (&[(0.7, 0.1)][..], 0),
        (&[(0.95, 0.05)], 0),
        (&[(8.0, 6.0)], 22),
        (&[(6.0, 0.05), (12.0, 0.05), (18.0, 0.05)], 6),
    ] {
        let lines = surviving(&heard(&[worn(&long(), 1.0, dropouts)]));
        assert!(
            lines.iter().all(|line| all.contains(line)),
            "{dropouts:?}: {lines:?}"
        );
        assert!(
            lines.len() + most_lost >= all.len(),
            "{dropouts:?}: {lines:?}"
        );
    }
}

#[test]
fn two_copies_on_a_tape_are_joined() {
    let tape = read("side.flac", &data("two-copies.flac"));
    assert_eq!((tape.entries().len(), tape.damage().len()), (1, 0));
    let [account] = tape.warnings() else {
        panic!("{:?}", tape.warnings());
    };
    assert!(
        account.contains("addresses 16393 to 1653") && account.contains("from the copy at 0:21.6"),
        "{account}"
    );
}

#[test]
fn copies_join_wherever_their_dropouts_are() {
    // The screen of this one is full and blank, so that many places in it look alike.
    let blank = zeddy_basic::image::build(hello().memory().program_area(), &[], true).unwrap();
    let blank = Program::new(hello().name(), &blank).unwrap();
    let random = random_program(500, &mut Noise(3));
    let cases: [(&Program, Dropouts, Dropouts); 6] = [
        (
            &long(),
            &[(5.0, 0.02), (11.0, 0.3), (20.0, 0.004)],
            &[(8.0, 0.1), (15.0, 2.0)],
        ),
        (&long(), &[(0.7, 0.1)], &[(9.0, 0.1)]),
        (&long(), &[(15.0, 60.0)], &[(0.0, 10.0)]),
        (&random, &[(4.0, 5.0)], &[(2.0, 0.1), (13.0, 0.01)]),
        (&blank, &[(8.0, 0.05), (16.0, 0.5)], &[(12.0, 0.2)]),
        (&blank, &[(1.5, 0.05)], &[(2.5, 0.05)]),
    ];
    for (program, first, other) in cases {
        let tape = heard(&[worn(program, 1.0, first), worn(program, 1.04, other)]);
        let images: Vec<&[u8]> = tape.programs().map(Program::image).collect();
        assert!(
            images == [program.image()] && tape.damage().is_empty(),
            "{first:?}: {:#?}",
            tape.warnings()
        );
        assert_eq!(tape.warnings().len(), 1, "{:#?}", tape.warnings());
    }
}

#[test]
fn only_copies_of_one_program_are_joined() {
    let altered = |offset: usize| {
        let mut image = long().image().to_vec();
        image[offset] ^= 1;
        Program::new(long().name(), &image).unwrap()
    };
    let damaged = worn(&long(), 1.0, &[(6.0, 0.1)]);
    const FRAMES: usize = 0x2B;
    let saved_later = heard(&[damaged.clone(), worn(&altered(FRAMES), 1.0, &[(9.0, 0.1)])]);
    assert_eq!(lines(&programs(&saved_later)[0]), lines(&long()));
    for other in [
        worn(&altered(700), 1.0, &[(9.0, 0.1)]),
        worn(&long(), 1.0, &[(6.05, 0.1)]),
    ] {
        let tape = heard(&[damaged.clone(), other]);
        assert_eq!((tape.entries().len(), tape.damage().len()), (0, 2));
    }
}

#[test]
fn copies_in_two_files_are_joined() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [("one.wav", 2.0), ("two.wav", 4.0)].map(|(name, dropout)| {
        let samples = [
            worn(&hello(), 1.0, &[(dropout, 0.1)]),
            worn(&second(), 1.0, &[]),
        ];
        let path = folder.path().join(name);
        std::fs::write(&path, wav(RATE, 16, 1, samples.concat())).unwrap();
        path
    });
    let tape =
        zeddy_tape::open_all(&zeddy_disk::Disk::default(), &paths, &Options::default()).unwrap();
    assert_eq!(programs(&tape), [hello(), second()]);
    let account = &tape.warnings()[0];
    assert!(
        account.contains("one.wav; addresses") && account.ends_with("two.wav"),
        "{account}"
    );
}

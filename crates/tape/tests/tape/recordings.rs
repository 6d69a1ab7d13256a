//! Worn recordings give the exact bytes, or say where they are damaged.

use zeddy_tape::{Recording, SECOND};

use super::wear::{
    HIGH, LOW, Level, Noise, Wear, brief_faults, random_program, saved, silence, wav,
};
use super::*;

pub(super) fn side(program: &Program) -> Vec<Level> {
    [silence(0.5), saved(&program.tape_bytes()), silence(0.3)].concat()
}

pub(super) fn recorded(wear: Wear, levels: Vec<Level>) -> Tape {
    read("side.wav", &wav(wear.rate, 16, 1, wear.play(levels)))
}

#[track_caller]
pub(super) fn assert_exact(tape: &Tape, expected: &[Program], case: impl std::fmt::Debug) {
    assert_eq!(tape.warnings(), [""; 0], "{case:?}");
    assert_eq!(programs(tape), expected, "{case:?}");
}

/// The samples of `hello()` on an old tape at the right speed, with the signal lost for a while.
fn with_dropout(from: f64, seconds: f64) -> Vec<f32> {
    let wear = Wear {
        speed: 1.0,
        ..Wear::OLD
    };
    let lost =
        |index: usize| (from..from + seconds).contains(&(index as f64 / f64::from(wear.rate)));
    let blank = wear.play(silence(60.0));
    wear.play(side(&hello()))
        .zip(blank)
        .enumerate()
        .map(|(index, (signal, blank))| if lost(index) { blank } else { signal })
        .collect()
}

#[test]
fn any_usual_rate_and_depth_is_exact() {
    for (rate, bits) in [
        (8000, 8),
        (11_025, 8),
        (16_000, 16),
        (22_050, 16),
        (32_000, 16),
        (44_100, 8),
        (48_000, 24),
        (96_000, 32),
        (192_000, 16),
    ] {
        let samples = Wear { rate, ..Wear::NONE }.play(side(&second()));
        assert_exact(
            &read("side.wav", &wav(rate, bits, 1, samples)),
            &[second()],
            (rate, bits),
        );
    }
}

#[test]
fn each_kind_of_wear_is_exact() {
    let none = Wear::NONE;
    let program = random_program(40, &mut Noise(1));
    for wear in [
        Wear {
            volume: -0.9,
            ..none
        },
        Wear {
            volume: 0.002,
            ..none
        },
        Wear {
            volume: 4.0,
            bass: 200.0,
            ..none
        },
        Wear {
            offset: 2.5,
            ..none
        },
        Wear {
            hum: 8.0,
            volume: 0.1,
            ..none
        },
        Wear { hiss: 0.5, ..none },
        Wear {
            fading: 0.95,
            ..none
        },
        Wear { wow: 0.08, ..none },
        Wear {
            treble: 1200.0,
            ..none
        },
        Wear {
            bass: 2000.0,
            ..none
        },
        Wear {
            speed: 0.85,
            ..Wear::OLD
        },
        Wear {
            speed: 1.15,
            ..Wear::OLD
        },
        Wear {
            speed: 1.15,
            rate: 11_025,
            ..none
        },
    ] {
        assert_exact(
            &recorded(wear, side(&program)),
            std::slice::from_ref(&program),
            wear,
        );
    }
}

#[test]
fn jumps_in_level_echo_and_loud_clicks_are_exact_at_a_second_hearing() {
    let clean: Vec<f32> = Wear {
        hiss: 0.02,
        bass: 100.0,
        volume: 0.15,
        ..Wear::NONE
    }
    .play([side(&second()), side(&hello())].concat())
    .collect();
    let faults: [(&str, &dyn Fn(usize) -> f32); 3] = [
        ("jumps", &|index| {
            clean[index] * if index % 9000 < 3000 { 0.2 } else { 1.0 }
        }),
        ("echo", &|index| {
            clean[index] + 0.3 * clean[index.saturating_sub(70)]
        }),
        ("clicks", &|index| {
            if index % 9000 < 8 { 1.0 } else { clean[index] }
        }),
    ];
    for (case, fault) in faults {
        let tape = read("side.wav", &wav(44_100, 16, 1, (0..clean.len()).map(fault)));
        let images: Vec<&[u8]> = tape.programs().map(Program::image).collect();
        assert_eq!(images, [second().image(), hello().image()], "{case}");
    }
}

#[test]
fn a_live_recording_shows_the_program_so_far() {
    let samples: Vec<f32> = Wear::OLD.play(side(&hello())).collect();
    let (early, late) = samples.split_at(samples.len() / 2);
    let mut recording = Recording::new(44_100, 1).unwrap();
    early.chunks(500).for_each(|frames| recording.push(frames));
    assert_eq!(
        recording.clone().finish().unwrap().damage()[0].title,
        "HELLO"
    );
    recording.push(late);
    assert_exact(&recording.finish().unwrap(), &[hello()], "");
}

#[test]
fn the_better_channel_is_used() {
    let good: Vec<f32> = Wear {
        speed: 1.0,
        ..Wear::OLD
    }
    .play(side(&hello()))
    .collect();
    let hiss: Vec<f32> = Wear {
        hiss: 1.0,
        ..Wear::NONE
    }
    .play(silence(20.0))
    .collect();
    let inverse = good.iter().map(|sample| -sample).collect();
    for (case, left) in [
        ("silent", vec![0.0; good.len()]),
        ("hiss", hiss),
        ("out of phase", inverse),
        ("dropout", with_dropout(3.0, 0.1)),
    ] {
        let frames = left
            .iter()
            .zip(&good)
            .flat_map(|(&left, &right)| [left, right]);
        assert_exact(
            &read("side.wav", &wav(44_100, 16, 2, frames)),
            &[hello()],
            case,
        );
    }
}

#[test]
fn programs_are_found_among_buzz_clicks_and_tones() {
    let buzz = [(LOW, 0.0004), (HIGH, 0.0196)].repeat(40);
    let click = vec![(3.0, 0.001)];
    let tones: Vec<Level> = (0..900)
        .flat_map(|cycle| [HIGH, LOW].map(|level| (level, 0.0002 + f64::from(cycle % 50) * 2e-5)))
        .collect();
    let (first, other) = (saved(&hello().tape_bytes()), saved(&second().tape_bytes()));
    let levels = [
        &tones[..],
        &buzz,
        &silence(1.0),
        &click,
        &silence(0.003),
        &first,
        &buzz,
        &silence(0.2),
        &other,
        &silence(0.1),
        &click,
        &silence(0.1),
        &first,
    ];
    let tape = recorded(Wear::OLD, levels.concat());
    assert_exact(&tape, &[hello(), second(), hello()], "");
    assert_eq!(tape.entries()[0].recorded_at.unwrap() / SECOND, 3);
}

#[test]
fn other_converters_timings_are_exact() {
    let stretch = |gap: fn(usize) -> f64| {
        let mut levels = side(&hello());
        levels
            .iter_mut()
            .filter(|level| level.1 == 1300e-6)
            .enumerate()
            .for_each(|(bit, level)| level.1 = gap(bit));
        levels
    };
    let gaps: [fn(usize) -> f64; 4] = [
        |_| 700e-6,
        |_| 5000e-6,
        |bit| if bit % 8 == 7 { 4000e-6 } else { 1300e-6 },
        |bit| 1000e-6 + (bit % 7) as f64 * 100e-6,
    ];
    for (case, gap) in gaps.into_iter().enumerate() {
        assert_exact(&recorded(Wear::NONE, stretch(gap)), &[hello()], case);
    }
    let gained_pulses =
        side(&hello())
            .into_iter()
            .enumerate()
            .flat_map(|(index, level)| match level {
                (LOW, 1300e-6) if index % 3 == 0 => vec![(HIGH, 150e-6), (LOW, 1150e-6)],
                _ => vec![level],
            });
    assert_exact(
        &recorded(Wear::NONE, gained_pulses.collect()),
        &[hello()],
        "gained pulses",
    );
}

#[test]
fn a_recording_that_is_cut_short_gives_the_time_and_its_first_lines() {
    let whole = wav(44_100, 16, 1, Wear::NONE.play(side(&hello())));
    let tape = read("side.wav", &whole[..44 + 2 * 44_100 * 4]);
    let error = tape.first_program().unwrap_err().to_string();
    assert!(
        error.starts_with("\"HELLO\" is cut short at 0:03.9")
            || error.starts_with("\"HELLO\" is cut short at 0:04.0"),
        "{error}"
    );
    assert!(
        error.ends_with("all survives but what came after line 20 and the screen"),
        "{error}"
    );
    assert_eq!(line_numbers(&tape), [10, 20]);
}

#[test]
fn a_recording_that_ends_in_the_first_bytes_gives_the_time() {
    let samples = Wear::NONE.play(side(&hello())).take(39_000);
    let tape = read("side.wav", &wav(44_100, 16, 1, samples));
    let error = tape.first_program().unwrap_err().to_string();
    assert!(
        error.contains("bytes at 0:00.") && error.contains("cut short"),
        "{error}"
    );
}

fn line_numbers(tape: &Tape) -> Vec<u16> {
    tape.damage()[0]
        .salvage
        .memory()
        .lines()
        .map(|line| line.number)
        .collect()
}

#[test]
fn a_dropout_gives_its_time_and_the_lines_on_both_sides() {
    let tape = read("side.wav", &wav(44_100, 16, 1, with_dropout(3.75, 0.4)));
    let error = tape.first_program().unwrap_err().to_string();
    assert!(
        error.contains("has a dropout of 40") && error.contains("ms at 0:03.7"),
        "{error}"
    );
    assert_eq!(line_numbers(&tape), [10, 40]);
}

#[test]
fn a_good_copy_after_a_damaged_one_is_found() {
    let good = Wear::OLD.play(side(&hello()));
    let tape = read(
        "side.wav",
        &wav(
            44_100,
            16,
            1,
            with_dropout(2.0, 0.05)
                .into_iter()
                .take(4 * 44_100)
                .chain(good),
        ),
    );
    assert_eq!((programs(&tape), tape.damage().len()), (vec![hello()], 0));
    assert!(
        tape.warnings()[0].contains("as the copy at 0:00.4 is faulty"),
        "{:?}",
        tape.warnings()
    );
}

#[test]
fn brief_faults_are_repaired_or_flagged() {
    let outcomes = brief_faults(&second(), 300);
    assert!(
        outcomes.exact > 80
            && outcomes.exact_with_warning > 120
            && outcomes.wrong_with_warning > 20,
        "{outcomes:?}"
    );
    assert_eq!(outcomes.wrong_in_silence, 0, "{outcomes:?}");
}

#[test]
fn a_custom_loaders_pulses_are_kept_the_right_way_up() {
    let custom = [(HIGH, 200e-6), (LOW, 500e-6), (HIGH, 400e-6), (LOW, 200e-6)].repeat(400);
    for volume in [0.5, -0.5] {
        let tape = recorded(
            Wear {
                volume,
                hiss: 0.03,
                ..Wear::NONE
            },
            [side(&second()), custom.clone(), silence(0.5)].concat(),
        );
        assert_exact(&tape, &[second()], volume);
        let pulses = tape.pulses();
        let played = pulses.iter().rev().skip(1).zip(custom.iter().rev().skip(1));
        assert!(played.into_iter().all(|(&t_states, level)| {
            (f64::from(t_states) / SECOND as f64 - level.1).abs() < 40e-6
        }));
        assert_eq!(pulses.len() % 2, 1, "the tape ends low");
    }
}

#[test]
fn a_header_with_unfinished_sizes_is_read() {
    let mut bytes = wav(
        22_050,
        16,
        1,
        Wear {
            rate: 22_050,
            ..Wear::NONE
        }
        .play(side(&second())),
    );
    for size in [0, u32::MAX] {
        bytes[40..44].copy_from_slice(&size.to_le_bytes());
        let with_odd_chunk = [&bytes[..12], b"LIST\x03\0\0\0abc\0", &bytes[12..]].concat();
        assert_exact(&read("side.wav", &with_odd_chunk), &[second()], size);
    }
}

#[test]
fn flac_is_read_until_it_breaks_off() {
    let flac = include_bytes!("../data/second.flac");
    assert_exact(&read("side.flac", flac), &[second()], "");
    let tape = read("side.flac", &flac[..flac.len() / 2]);
    assert!(
        tape.warnings()[0].contains("cut short") && tape.warnings()[1].contains("truncated"),
        "{:?}",
        tape.warnings()
    );
}

#[test]
fn recordings_of_something_else_are_explained() {
    let hiss = Wear {
        hiss: 0.5,
        ..Wear::NONE
    };
    assert!(
        refusal("a.wav", &wav(44_100, 16, 1, hiss.play(silence(3.0)))).contains("no ZX81 signal")
    );
    assert!(refusal("a.wav", &wav(4000, 8, 1, [0.0; 99])).contains("4000 Hz"));
    let cycles = |half: f64, count| [(HIGH, half), (LOW, half)].repeat(count);
    let spectrum = [
        silence(0.5),
        cycles(619e-6, 1500),
        cycles(200e-6, 1),
        [cycles(244e-6, 3), cycles(489e-6, 2)].concat().repeat(40),
        silence(0.5),
    ];
    let tape = recorded(Wear::NONE, spectrum.concat());
    assert!(
        tape.first_program()
            .unwrap_err()
            .to_string()
            .contains("Spectrum")
    );
}

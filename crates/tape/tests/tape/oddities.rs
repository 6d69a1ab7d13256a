//! Other computers' programs, the smallest images, and the oddest timings that LOAD takes.

use zeddy_tape::Computer;

use super::recordings::{assert_exact, recorded, side};
use super::tzx::{pulse_blocks, tzx};
use super::wear::{HIGH, LOW, Level, Noise, Wear, silence};
use super::*;

/// The program that comes back from each of some formats.
fn round_trips(program: &Program, formats: &[Format]) -> Vec<Tape> {
    let tape = Tape::of_programs([program.clone()]);
    let back = formats
        .iter()
        .map(|&format| read("game", &written(format, &tape)));
    let back: Vec<Tape> = back.collect();
    for (tape, format) in back.iter().zip(formats) {
        let images: Vec<_> = tape
            .programs()
            .map(|it| (it.image(), it.computer()))
            .collect();
        assert_eq!(images, [(program.image(), program.computer())], "{format}");
    }
    back
}

#[test]
fn a_zx80_program_is_known_in_any_file() {
    let program = programs(&read("misnamed.p", &zx80_program())).remove(0);
    assert_eq!(
        (program.computer(), program.address()),
        (Computer::Zx80, 0x4000)
    );
    for tape in round_trips(&program, &[Format::O, Format::Tzx, Format::Wav]) {
        assert_eq!(titles(&tape), ["GAME"]);
    }
    let tape = read("side.wav", &data("zx80-as-damaged.wav"));
    assert_eq!(
        (programs(&tape)[0].computer(), tape.warnings()),
        (Computer::Zx80, &[][..])
    );
    let error = Format::P.write(&tape, &mut Vec::new()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "this is a ZX80 program, whose file is a .o"
    );

    let whole = data("zx80-as-damaged.wav");
    let cut = read("side.wav", &whole[..whole.len() * 2 / 3]);
    assert!(
        cut.damage()[0]
            .description
            .starts_with("the ZX80 program is cut short")
    );
}

#[test]
fn a_lambda_program_is_named() {
    let program = programs(&read("lambda.p", &data("lambda.p"))).remove(0);
    assert!(
        program
            .check_is_zx81()
            .unwrap_err()
            .to_string()
            .contains("Lambda 8300")
    );
    for tape in round_trips(&program, &[Format::P, Format::Wav]) {
        assert!(matches!(tape.warnings(), [only] if only.contains("Lambda 8300")));
    }
}

#[test]
fn an_image_may_end_inside_the_system_variables() {
    let program = programs(&read("tiny.p", &data("tiny-loader.p"))).remove(0);
    assert_eq!(program.image(), data("tiny-loader.p"));
    for tape in round_trips(
        &program,
        &[Format::P, Format::P81, Format::Tzx, Format::Wav],
    ) {
        assert_eq!(tape.warnings(), [""; 0]);
    }
    // Such a loader's data follows at once, in the same kind of signal.
    let levels = [
        silence(0.5),
        wear::saved(&[program.tape_bytes(), vec![0x5A; 200]].concat()),
        silence(0.3),
    ];
    let tape = recorded(Wear::NONE, levels.concat());
    assert_eq!(
        (programs(&tape)[0].image(), tape.other_signals().len()),
        (program.image(), 1)
    );
}

/// How a bit is written: its pulses, the microseconds of each one's high and low, and of the gap.
type Timing = fn(bool, &mut Noise) -> (usize, f64, f64, f64);

const TIMINGS: [Timing; 7] = [
    |bit, _| (if bit { 9 } else { 4 }, 150.0, 150.0, 470.0),
    |bit, _| (if bit { 7 } else { 3 }, 150.0, 150.0, 500.0),
    |bit, _| (if bit { 7 } else { 6 }, 150.0, 150.0, 1300.0),
    |bit, _| (if bit { 13 } else { 3 }, 150.0, 150.0, 5700.0),
    |bit, _| (if bit { 7 } else { 3 }, 60.0, 370.0, 900.0),
    |bit, _| (1, if bit { 2500.0 } else { 1000.0 }, 0.0, 1300.0),
    |bit, noise| {
        let pulses = if bit {
            7.0 + 7.0 * noise.uniform()
        } else {
            3.0 + 4.0 * noise.uniform()
        };
        (
            pulses as usize,
            150.0,
            150.0,
            500.0 + 5000.0 * noise.uniform(),
        )
    },
];

fn timed(program: &Program, timing: Timing) -> Vec<Level> {
    let (bytes, mut noise) = (program.tape_bytes(), Noise(1));
    let bits = bytes
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |place| byte >> place & 1 == 1));
    bits.flat_map(|bit| {
        let (pulses, high, low, gap) = timing(bit, &mut noise);
        let mut levels = [(HIGH, high * 1e-6), (LOW, low * 1e-6)].repeat(pulses);
        levels[2 * pulses - 1].1 = gap * 1e-6;
        levels
    })
    .collect()
}

#[test]
fn any_timing_that_load_takes_is_read() {
    for (case, timing) in TIMINGS.into_iter().enumerate() {
        let levels = timed(&hello(), timing);
        let ticks: Vec<u16> = levels
            .iter()
            .map(|level| (level.1 * 3.5e6) as u16)
            .collect();
        assert_exact(
            &read("a.tzx", &tzx(&[pulse_blocks(&ticks)])),
            &[hello()],
            case,
        );
        for volume in [0.5, -0.5] {
            let wear = Wear {
                volume,
                hiss: 0.02,
                ..Wear::NONE
            };
            let tape = recorded(
                wear,
                [side(&second()), levels.clone(), silence(0.3)].concat(),
            );
            assert!(
                programs(&tape) == [second(), hello()],
                "{case} {volume}: {:?}",
                tape.warnings()
            );
        }
    }
    let tape = read("side.wav", &data("short-gaps.wav"));
    assert_eq!(lines(&programs(&tape)[0]), ["10 PRINT \"QUICK\""]);
}

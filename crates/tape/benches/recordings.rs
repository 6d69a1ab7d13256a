//! Measures the reading of recordings that it makes itself: how fast, and through how much wear.
//!
//! `cargo bench -p zeddy-tape --bench recordings [-- side | wear]`

#[path = "../tests/tape/wear.rs"]
mod wear;

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use wear::{Noise, Outcomes, Wear, brief_faults, random_program, saved, silence, write_wav};
use zeddy_tape::{Options, Program};

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["read", path] => read_side(Path::new(path)),
        ["side"] => measure_sides(),
        ["wear"] => measure_wear(),
        _ => {
            measure_sides();
            measure_wear();
        }
    }
}

/// Six programs of 14 KB, which with their pauses fill 45 minutes.
fn side_programs() -> Vec<Program> {
    let mut noise = Noise(1);
    (0..6).map(|_| random_program(14_500, &mut noise)).collect()
}

fn measure_sides() {
    const SIDE_SECONDS: usize = 45 * 60;
    // With clicks, every program has a doubtful bit and is heard again.
    for (rate, bits, channels, clicks_per_second) in [
        (44_100, 16, 1, 0.0),
        (44_100, 16, 1, 0.05),
        (48_000, 24, 2, 0.0),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let levels = side_programs()
            .into_iter()
            .flat_map(|program| [silence(20.0), saved(&program.tape_bytes())].concat());
        let samples = Wear {
            rate,
            clicks_per_second,
            ..Wear::OLD
        }
        .play(levels.chain(silence(SIDE_SECONDS as f64)))
        .take(SIDE_SECONDS * rate as usize);
        let frames =
            samples.flat_map(|sample| [sample, sample / 2.0].into_iter().take(channels.into()));
        write_wav(
            BufWriter::new(File::create(&file).unwrap()),
            rate,
            bits,
            channels,
            frames,
        );
        // A process of its own shows the memory that reading takes, apart from making.
        assert!(
            Command::new(std::env::current_exe().unwrap())
                .arg("read")
                .arg(file.path())
                .status()
                .unwrap()
                .success()
        );
    }
}

fn read_side(path: &Path) {
    let started = Instant::now();
    let tape = zeddy_tape::open(path, &Options::default()).unwrap();
    let elapsed = started.elapsed();
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .map_or("unknown", str::trim);
    let schedule = fs::read_to_string("/proc/self/schedstat").unwrap_or_default();
    let on_processor = schedule
        .split(' ')
        .next()
        .and_then(|nanoseconds| nanoseconds.parse().ok())
        .map_or(elapsed, Duration::from_nanos);
    let exact = tape
        .programs()
        .filter(|program| side_programs().contains(program))
        .count();
    let warnings = tape.warnings().len();
    println!(
        "{}: {elapsed:.1?} ({on_processor:.1?} on the processor), peak memory {peak}; {exact} of 6 programs exact, {warnings} warnings",
        tape.notes()[0]
    );
}

fn measure_wear() {
    const TRIALS: u64 = 20;
    let hiss = |decibels: f64| Wear {
        hiss: 10f64.powf(-decibels / 20.0),
        volume: 0.1,
        ..Wear::NONE
    };
    let mut cases: Vec<(String, Wear)> = [9.0, 6.0, 3.0, 0.0]
        .map(|db| (format!("hiss {db} dB below the signal"), hiss(db)))
        .into();
    cases.extend([0.7, 0.85, 1.15, 1.3].map(|speed| {
        (
            format!("old tape at speed {speed}"),
            Wear { speed, ..Wear::OLD },
        )
    }));
    cases.extend(
        [8000, 11_025, 22_050]
            .map(|rate| (format!("old tape at {rate} Hz"), Wear { rate, ..Wear::OLD })),
    );
    cases.extend([1.0, 10.0].map(|clicks_per_second| {
        (
            format!("old tape, {clicks_per_second} clicks a second"),
            Wear {
                clicks_per_second,
                ..Wear::OLD
            },
        )
    }));
    println!("{TRIALS} programs of 1 KB for each kind of wear");
    for (name, wear) in cases {
        let mut outcomes = Outcomes::default();
        for seed in 0..TRIALS {
            let program = random_program(850, &mut Noise(seed));
            let levels = [silence(1.0), saved(&program.tape_bytes()), silence(1.0)].concat();
            outcomes.count(
                &program,
                wear.rate,
                &Wear { seed, ..wear }.play(levels).collect::<Vec<_>>(),
            );
        }
        println!("{name:<32} {outcomes:?}");
    }
    println!(
        "{:<32} {:?}",
        "one brief fault, 3000 times",
        brief_faults(&random_program(40, &mut Noise(1)), 3000)
    );
}

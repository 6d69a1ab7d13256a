//! Measures the reading of recordings that it makes itself: how fast, and through how much wear.
//! Also how time and memory grow with the size of any kind of file.
//!
//! `cargo bench -p zeddy-tape --bench recordings [-- side | wear | sizes]`

#[path = "../tests/tape/wear.rs"]
mod wear;

use std::fs::{self, File};
use std::io::{BufWriter, Cursor, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use wear::{Noise, Outcomes, Wear, brief_faults, random_program, saved, silence, write_wav};
use zeddy_tape::{Format, Options, Program, Tape};

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["read", path] => read_side(Path::new(path)),
        ["side"] => measure_sides(),
        ["open", path] => open_file(Path::new(path)),
        ["sizes"] => measure_sizes(),
        ["wear"] => measure_wear(),
        _ => {
            measure_sides();
            measure_sizes();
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
        in_own_process("read", file.path());
    }
}

/// A process of its own shows the memory that reading takes, apart from making.
fn in_own_process(action: &str, path: &Path) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    assert!(command.arg(action).arg(path).status().unwrap().success());
}

/// The time and memory that this process has taken.
fn cost(started: Instant) -> String {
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
    format!("{elapsed:.1?} ({on_processor:.1?} on the processor), peak memory {peak}")
}

fn read_side(path: &Path) {
    let started = Instant::now();
    let tape = zeddy_tape::open(&zeddy_disk::Disk::default(), path, &Options::default()).unwrap();
    let cost = cost(started);
    let exact = tape
        .programs()
        .filter(|program| side_programs().contains(program))
        .count();
    let warnings = tape.warnings().len();
    println!(
        "{}: {cost}; {exact} of 6 programs exact, {warnings} warnings",
        tape.notes()[0]
    );
}

fn open_file(path: &Path) {
    let started = Instant::now();
    let outcome = match zeddy_tape::open(&zeddy_disk::Disk::default(), path, &Options::default()) {
        Ok(tape) => format!("{} programs", tape.entries().len()),
        Err(error) => error.cause.to_string(),
    };
    println!("{}; {outcome}", cost(started));
}

/// Each kind of file at a usual size and at ten times that, and files that ask for far more than they hold.
fn measure_sizes() {
    let program = random_program(16_000, &mut Noise(1));
    let written = |format: Format, count: usize| {
        let mut bytes = Vec::new();
        let tape = Tape::of_programs(vec![program.clone(); count]);
        format.write(&tape, &mut bytes).unwrap();
        bytes
    };
    let zipped = |extension: &str, bytes: &[u8], count: usize| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for number in 0..count {
            let options = zip::write::SimpleFileOptions::default();
            zip.start_file(format!("{number}.{extension}"), options)
                .unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    let measure = |name: &str, bytes: Vec<u8>| {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, &bytes).unwrap();
        println!("{name}, {} bytes:", bytes.len());
        in_own_process("open", file.path());
    };
    for times in [1, 10] {
        measure(".p81", written(Format::P81, 6 * times));
        measure("TZX", written(Format::Tzx, times));
        measure("WAV", written(Format::Wav, times));
        measure("zip", zipped("p", program.image(), 40 * times));
    }
    // A loop of 240 tones of 65,535 pulses.
    let tones = b"ZXTape!\x1A\x01\x14\x24\xF0\0\x12\xF4\x01\xFF\xFF\x25";
    measure("TZX of nearly the most pulses", tones.to_vec());
    measure("zip of twenty such", zipped("tzx", tones, 20));
    // Zeddy will not write so long a tape, but files of this format can be put end to end.
    measure(
        "TZX of over three hours",
        written(Format::Tzx, 10).repeat(100),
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

//! Measures a library's scan: `cargo bench -p zeddy-monitor --bench library`.
//!
//! The programs are copies of those in the folder `ZEDDY_BENCH_PROGRAMS`, or else of Checkers and
//! the two endless workloads. Each copy differs in a spare byte, so that none is found in the cache.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use zeddy_disk::{Disk, Threads};
use zeddy_host::Priority;
use zeddy_library::{GameStatus, Library};
use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Session, Setup, Source};

const WORKLOADS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/workloads");
/// Where a `.p` file has the two system bytes that BASIC does not use, 16507 and 16508.
const SPARE: std::ops::Range<usize> = 114..116;
const SIZES: [u16; 2] = [500, 5000];
const VISIBLE: usize = 20;
const TICK: Duration = Duration::from_millis(20);

fn main() {
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let named: Vec<u16> = env::args().filter_map(|it| it.parse().ok()).collect();
    let programs = programs();
    for &count in if named.is_empty() { &SIZES[..] } else { &named } {
        let (folder, cache) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        for (number, program) in (0..count).zip(programs.iter().cycle()) {
            let mut copy = program.clone();
            copy[SPARE].copy_from_slice(&number.to_le_bytes());
            fs::write(folder.path().join(format!("game {number}.p")), copy).unwrap();
        }
        println!("{count} programs, copies of {}", programs.len());
        let first = scan("First scan", folder.path(), cache.path());
        let next = scan("Next scan", folder.path(), cache.path());
        println!(
            "  The cache makes it {:.0} times as fast",
            first.div_duration_f64(next)
        );
        println!(
            "  Peak memory: {}",
            peak_memory().unwrap_or("unknown".into())
        );
    }
}

fn programs() -> Vec<Vec<u8>> {
    let Some(folder) = env::var_os("ZEDDY_BENCH_PROGRAMS") else {
        let workload = |name| fs::read(Path::new(WORKLOADS).join(name)).unwrap();
        return vec![
            zeddy_tapes::CHECKERS_P.to_vec(),
            workload("slow.p"),
            workload("fast.p"),
        ];
    };
    let mut library = start(Path::new(&folder), &on_disk());
    while library.games().is_empty() && library.progress().is_some() {
        thread::sleep(TICK);
        library.update().unwrap();
    }
    let is_image = |path: &PathBuf| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("p"))
    };
    let paths = library.games().iter().map(|game| game.path.clone());
    let images = paths
        .filter(is_image)
        .filter_map(|path| fs::read(path).ok());
    images.filter(|image| image.len() > SPARE.end).collect()
}

fn on_disk() -> Setup {
    Setup {
        files: Arc::new(Disk::default()),
        ..Setup::default()
    }
}

fn start(folder: &Path, setup: &Setup) -> Library {
    Library::scan(folder, setup, Arc::new(Threads), Priority::Background).unwrap()
}

/// Scans as the window does, beside a game that runs a frame in each tick.
fn scan(name: &str, folder: &Path, cache: &Path) -> Duration {
    let workload = Source::File(Path::new(WORKLOADS).join("slow.p"));
    let (mut game, _) = Session::launch(on_disk().opening(workload)).unwrap();
    let mut setup = on_disk();
    setup.config_folder = Some(cache.to_owned());
    let started = Instant::now();
    let mut library = start(folder, &setup);
    let (mut titles, mut visible) = (None, None);
    let (mut ticks, mut late_ticks) = (0, 0);
    while library.progress().is_some() {
        let tick = Instant::now();
        library.update().unwrap();
        // The last titles stand for those in sight, as the scan would come to them last.
        let in_sight = library.games().iter().rev().take(VISIBLE);
        library.prefer(in_sight.clone());
        let is_done = in_sight
            .clone()
            .all(|it| !matches!(it.status, GameStatus::Waiting));
        if !library.games().is_empty() {
            titles = titles.or(Some(started.elapsed()));
            visible = visible.or(is_done.then(|| started.elapsed()));
        }
        game.advance(CLOCK_HZ / 50);
        thread::sleep(TICK.saturating_sub(tick.elapsed()));
        ticks += 1;
        late_ticks += usize::from(tick.elapsed() > TICK * 3 / 2);
    }
    let seconds = |time: Option<Duration>| time.unwrap_or_default().as_secs_f64();
    println!(
        "  {name}: titles in {:.2} s, {VISIBLE} pictures in sight in {:.2} s, all in {:.2} s; \
         {late_ticks} of the game's {ticks} frames were over 10 ms late",
        seconds(titles),
        seconds(visible),
        started.elapsed().as_secs_f64(),
    );
    started.elapsed()
}

fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let figure = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = figure.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(format!("{:.0} MB", kilobytes * 1024.0 / 1e6))
}

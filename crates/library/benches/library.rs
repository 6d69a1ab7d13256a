//! Measures a library's scan: `cargo bench -p zeddy-library --bench library`.
//!
//! The programs are copies of those in the folder `ZEDDY_BENCH_PROGRAMS`, or else of Checkers and
//! the two endless workloads. Each copy differs in a spare byte, so that none is found in the cache.

mod shelf;

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, thread};

use shelf::{TICK, WORKLOADS, on_disk, peak_memory, programs, start, write_copies};
use zeddy_library::GameStatus;
use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Session, Source};

const SIZES: [u16; 2] = [500, 5000];
const VISIBLE: usize = 20;

fn main() {
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let named: Vec<u16> = env::args().filter_map(|it| it.parse().ok()).collect();
    let programs = programs();
    for &count in if named.is_empty() { &SIZES[..] } else { &named } {
        let (folder, cache) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        write_copies(&programs, count, folder.path());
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

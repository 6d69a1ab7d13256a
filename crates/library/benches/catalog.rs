//! Measures a catalogue: `cargo bench -p zeddy-library --features catalog --bench catalog`.
//!
//! The programs are those of the library's benchmark, whose scan of them is the yardstick.

mod shelf;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use shelf::{on_disk, peak_memory, programs, start, write_copies};
use zeddy_disk::Threads;
use zeddy_library::{Catalog, Site};

const PROGRAMS: u16 = 500;
const HAD_ALREADY: u16 = 5000;

fn main() {
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let (programs, [source, against, site]) =
        (programs(), [(); 3].map(|()| tempfile::tempdir().unwrap()));
    write_copies(&programs, PROGRAMS, source.path());
    write_copies(&programs, HAD_ALREADY, against.path());
    println!("{PROGRAMS} programs, copies of {}", programs.len());

    let started = Instant::now();
    start(source.path(), &on_disk()).finish(&|_, _| {}).unwrap();
    let scan = started.elapsed();
    println!("  A library's scan: {:.1} s", scan.as_secs_f64());
    let with_others = format!("With --against {HAD_ALREADY}");
    for (name, against) in [
        ("The catalogue", &[][..]),
        ("The same again", &[]),
        (&with_others, &[against.path().to_owned()]),
    ] {
        let started = Instant::now();
        let (reading, written) = catalog(source.path(), against, site.path());
        println!(
            "  {name}: {:.1} s, or {:.1} times the scan; {reading:.2} s of it reading; {written} files written; peak memory so far {}",
            started.elapsed().as_secs_f64(),
            started.elapsed().div_duration_f64(scan),
            peak_memory().unwrap_or("unknown".into()),
        );
    }
}

/// The seconds before the first trial, and the files written.
fn catalog(source: &Path, against: &[PathBuf], folder: &Path) -> (f64, usize) {
    let (setup, started) = (on_disk(), Instant::now());
    let site = Site::at(folder, &setup).unwrap();
    let (sources, progress) = ([source.to_owned()], Arc::new(|_, _, _| {}));
    let catalog = Catalog::read(
        &sources,
        against,
        Some(&site),
        &setup,
        Arc::new(Threads),
        progress,
    );
    let reading = started.elapsed().as_secs_f64();
    let tally = site
        .write(catalog.unwrap(), |it| serde_json::to_string(it).unwrap())
        .unwrap();
    assert_eq!(tally.states.len(), usize::from(PROGRAMS));
    (reading, tally.written)
}

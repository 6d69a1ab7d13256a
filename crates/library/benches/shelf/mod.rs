//! Folders of programs for the benchmarks.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, thread};

use zeddy_disk::{Disk, Threads};
use zeddy_host::Priority;
use zeddy_library::Library;
use zeddy_session::Setup;

pub(crate) const WORKLOADS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/workloads");
/// Where a `.p` file has the two system bytes that BASIC does not use, 16507 and 16508.
const SPARE: std::ops::Range<usize> = 114..116;
pub(crate) const TICK: Duration = Duration::from_millis(20);

/// Each copy differs in a spare byte.
pub(crate) fn write_copies(programs: &[Vec<u8>], count: u16, folder: &Path) {
    for (number, program) in (0..count).zip(programs.iter().cycle()) {
        let mut copy = program.clone();
        copy[SPARE].copy_from_slice(&number.to_le_bytes());
        fs::write(folder.join(format!("game {number}.p")), copy).unwrap();
    }
}

pub(crate) fn programs() -> Vec<Vec<u8>> {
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

pub(crate) fn on_disk() -> Setup {
    Setup {
        files: Arc::new(Disk::default()),
        ..Setup::default()
    }
}

pub(crate) fn start(folder: &Path, setup: &Setup) -> Library {
    Library::scan(folder, setup, Arc::new(Threads), Priority::Background).unwrap()
}

pub(crate) fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let figure = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = figure.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(format!("{:.0} MB", kilobytes * 1024.0 / 1e6))
}

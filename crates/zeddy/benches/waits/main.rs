//! The commands that people wait for, as medians of the whole process: `cargo bench -p zeddy --bench waits`.
//!
//! Each is set beside another that does less. The tape of 20 has Checkers and the workloads in
//! turn, or else `.p` files from all through the folder `ZEDDY_BENCH_PROGRAMS`.

mod inputs;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 9;

/// A command to compare with, and then those that are compared. Each `;` stands for `-e`.
#[rustfmt::skip]
const GROUPS: &[&[&str]] = &[
    &["convert long.bas out.p", "run; paste long.bas", "check long.bas", "list long.bas --to html", "diff long.bas edited.bas", "publish long.bas out.html"],
    &["convert short.bas out.p", "run; paste short.bas", "list short.bas --to html", "diff short.bas short.bas", "publish short.bas out.html"],
    &["convert little.bas out.p", "convert big.bas out.p", "list little.bas --disassemble", "list big.bas --disassemble", "run big.bas; call r2499"],
    &["info checkers.p", "info side.p81", "info side.p81 --json", "catalog checkers.p site", "catalog side.p81 site"],
    &["run loop.bas; frames 500; back", "run loop.bas; frames 500; back 300", "run loop.bas; frames 500; back line 30"],
    &["run loop.bas; break line 60 if I=333; wait", "run loop.bas; step line 1000"],
    &[
        "run loop.bas; frames 5000", "run loop.bas; frames 5000; coverage", "run loop.bas; break if S<0; frames 5000",
        "run loop.bas; wait until K=1; watch variable K; frames 5000", "run loop.bas; frames 5000; who variable K",
        "run loop.bas; record out.gif; frames 5000", "run loop.bas; frames 5000; screenshot out.png 8",
    ],
    &[
        "run arrays.bas; frames 5000", "run arrays.bas; break if S<0; frames 5000",
        "run arrays.bas; wait until K=1; watch variable A(); frames 5000", "run arrays.bas; frames 5000; who variable A()",
    ],
];

fn milliseconds(line: &str, folder: &Path) -> f64 {
    let mut parts = line.split("; ");
    let mut zeddy = Command::new(env!("CARGO_BIN_EXE_zeddy"));
    zeddy.args(parts.next().unwrap().split(' '));
    zeddy.args(parts.flat_map(|command| ["-e", command]));
    zeddy.current_dir(folder).env("ZEDDY_CONFIG_DIR", folder);
    let start = Instant::now();
    let done = zeddy.output().unwrap();
    let time = start.elapsed();
    let has_differences = line.starts_with("diff") && done.status.code() == Some(1);
    assert!(done.status.success() || has_differences, "{line}: {done:?}");
    // The next round would otherwise spend its time on a backup, or find its work done.
    for extension in ["p", "html", "gif", "png"] {
        let _ = std::fs::remove_file(folder.join("out").with_extension(extension));
    }
    let _ = std::fs::remove_dir_all(folder.join("site"));
    time.as_secs_f64() * 1000.0
}

fn main() {
    // `cargo test --benches` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    inputs::write_all(folder.path());
    for group in GROUPS {
        let mut times = vec![Vec::new(); group.len()];
        for (line, place) in (0..ROUNDS).flat_map(|_| group.iter().zip(0..)) {
            times[place].push(milliseconds(line, folder.path()));
        }
        times.iter_mut().for_each(|it| it.sort_by(f64::total_cmp));
        for (line, own) in group.iter().zip(&times) {
            let (median, first) = (own[ROUNDS / 2], times[0][ROUNDS / 2]);
            println!("{median:8.1} ms {:7.2} x  {line}", median / first);
        }
        println!();
    }
}

//! `paste` beside `convert` of the same listing, as medians of the whole process:
//! `cargo bench -p zeddy --bench paste`.
//!
//! It runs the built-in firmware, and the ROM in `ZEDDY_TEST_ROM` if there is one.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

const LINES: usize = 479;
const ROUNDS: usize = 21;
/// Each `#` becomes the line's place in the listing. Together they nearly fill 16K.
const STATEMENTS: [&str; 8] = [
    "PRINT AT Y,X;\"ROOM #\"",
    "LET S=S+INT (RND*#)",
    "IF A$=\"N\" THEN GOTO #0",
    "FOR I=1 TO #",
    "LET V(I)=V(I)*.#",
    "NEXT I",
    "REM THE WAY OUT OF ROOM #",
    "GOSUB #0",
];

fn listing() -> String {
    let line = |(place, it): (usize, &str)| format!("#0 {it}\n").replace('#', &place.to_string());
    let statements = STATEMENTS.into_iter().cycle();
    (1..=LINES).zip(statements).map(line).collect()
}

/// The median time, and what the program prints.
fn time(command: &mut Command) -> (Duration, String) {
    let round = |_| {
        let start = Instant::now();
        let done = command.output().unwrap();
        let time = start.elapsed();
        assert!(done.status.success(), "{done:?}");
        (time, String::from_utf8(done.stdout).unwrap())
    };
    let mut rounds = Vec::from_iter((0..ROUNDS).map(round));
    rounds.sort();
    rounds.swap_remove(ROUNDS / 2)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("long.bas"), listing()).unwrap();
    let zeddy = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zeddy"));
        time(command.current_dir(&folder).args(arguments))
    };
    let (converting, _) = zeddy(&["convert", "long.bas", "long.p"]);
    println!("convert: {converting:.1?}");
    for rom in ["builtin".to_owned()]
        .into_iter()
        .chain(env::var("ZEDDY_TEST_ROM"))
    {
        let (pasting, list) = zeddy(&["run", "--rom", &rom, "-e", "paste long.bas", "-e", "list"]);
        assert_eq!(list.lines().count(), LINES);
        let ratio = pasting.div_duration_f64(converting);
        println!("paste on {rom}: {pasting:.1?}, {ratio:.1} times convert");
    }
}

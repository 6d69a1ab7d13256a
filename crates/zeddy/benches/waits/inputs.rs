//! The files that the commands are timed on.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use zeddy_tape::{Format, Program, Tape};

/// Each `#` becomes the line's place in the listing.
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
/// So many of those nearly fill 16K.
const LONG_LISTING: usize = 479;
const PROGRAMS_ON_A_SIDE: usize = 20;
const LOOP: &str =
    "20 LET K=1\n30 FOR I=1 TO 1000\n40 LET S=I*I\n50 PRINT AT 0,0;I\n60 NEXT I\n70 GOTO 30\n";

fn listing(lines: usize) -> String {
    let line = |(place, it): (usize, &str)| format!("#0 {it}\n").replace('#', &place.to_string());
    (1..=lines)
        .zip(STATEMENTS.into_iter().cycle())
        .map(line)
        .collect()
}

/// A listing that takes in some routines of four bytes, each with a label.
fn write_binary(folder: &Path, name: &str, routines: usize) {
    let write = |extension, contents: &[u8]| {
        fs::write(folder.join(name).with_extension(extension), contents).unwrap()
    };
    let symbols = (0..routines).map(|it| format!("r{it} EQU {}\n", 16514 + 4 * it));
    let calls = (0..routines)
        .step_by(20)
        .map(|it| format!("{} RAND USR \\{{SYMBOL r{it}}}\n", it + 2));
    write("bin", &[0x06, 0, 0x04, 0xC9].repeat(routines));
    write("sym", String::from_iter(symbols).as_bytes());
    write(
        "bas",
        format!("1 REM \\{{FILE {name}.bin}}\n{}", String::from_iter(calls)).as_bytes(),
    );
}

fn images_in(folder: PathBuf) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let is_image = |path: &PathBuf| Format::of_path(path) == Some(Format::P);
    let mut paths = Vec::from_iter(paths.filter(is_image));
    paths.sort();
    paths
}

pub(crate) fn write_all(folder: &Path) {
    let write = |name, contents: String| fs::write(folder.join(name), contents).unwrap();
    write("short.bas", listing(8));
    write("long.bas", listing(LONG_LISTING));
    write(
        "edited.bas",
        listing(LONG_LISTING).replace("ROOM 1", "HALL 1"),
    );
    write("loop.bas", LOOP.to_owned());
    write("arrays.bas", format!("10 DIM A(2000)\n{LOOP}"));
    write_binary(folder, "little", 10);
    write_binary(folder, "big", 2500);

    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    fs::copy(
        workspace.join("tapes/checkers.p"),
        folder.join("checkers.p"),
    )
    .unwrap();
    let images = match std::env::var_os("ZEDDY_BENCH_PROGRAMS") {
        Some(folder) => images_in(folder.into()),
        None => ["tapes", "tests/workloads"]
            .map(|it| images_in(workspace.join(it)))
            .concat(),
    };
    let spread = images
        .iter()
        .cycle()
        .step_by((images.len() / PROGRAMS_ON_A_SIDE).max(1));
    let read = |path: &PathBuf| Program::untitled("GAME", &fs::read(path).ok()?).ok();
    let side = Tape::of_programs(spread.filter_map(read).take(PROGRAMS_ON_A_SIDE));
    Format::P81
        .write(&side, &mut File::create(folder.join("side.p81")).unwrap())
        .unwrap();
}

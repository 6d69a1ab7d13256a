//! `zeddy run` beside MAME, as multiples of real time: `cargo bench -p zeddy --bench speed`.
//!
//! Both run the ROM in `ZEDDY_TEST_ROM`, or else the built-in firmware. Without MAME, it gives
//! only Zeddy's speeds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use zeddy_machine::CLOCK_HZ;

/// Each tape, and whether MAME has the hardware for it.
const WORKLOADS: [(&str, bool); 6] = [
    ("tapes/checkers.p", true),
    ("tests/workloads/slow.p", true),
    ("tests/workloads/fast.p", true),
    ("tests/workloads/pseudo.p", true),
    ("tests/workloads/wrx.p", false),
    ("tests/workloads/chroma.p", false),
];
const ROUNDS: usize = 5;
/// Debian keeps it outside root's path.
const MAME_NAMES: [&str; 2] = ["mame", "/usr/games/mame"];

/// Loads the cassette, waits for the program to settle, and prints the best of five minutes' speeds.
const MAME_SCRIPT: &str = r#"coroutine.wrap(function()
  local machine, best = manager.machine, 0
  emu.wait(5)
  for key in ('j""\n'):gmatch(".") do machine.natkeyboard:post(key) emu.wait(0.6) end
  machine.cassettes[":cassette"]:play()
  emu.wait(170)
  for _ = 1, 5 do
    local start = os.clock()
    emu.wait(60)
    best = math.max(best, 60 / (os.clock() - start))
  end
  print("speed " .. best) io.stdout:flush()
  machine:exit()
end)()"#;

fn output(command: &mut Command) -> String {
    let done = command.output().unwrap();
    assert!(
        done.status.success(),
        "{}",
        String::from_utf8_lossy(&done.stderr)
    );
    String::from_utf8(done.stdout).unwrap()
}

/// The whole process is timed, with its start and the load, but only the frames are credited.
fn zeddy_speed(tape: &Path, rom: &Path) -> f64 {
    let mut zeddy = Command::new(env!("CARGO_BIN_EXE_zeddy"));
    zeddy.arg("run").arg(tape).arg("--rom").arg(rom);
    zeddy.args(["-e", "clock", "-e", "frames 20000", "-e", "clock"]);
    let round = |_| {
        let start = Instant::now();
        let clocks: Vec<f64> = output(&mut zeddy)
            .lines()
            .map(|it| it.parse().unwrap())
            .collect();
        (clocks[1] - clocks[0]) / CLOCK_HZ as f64 / start.elapsed().as_secs_f64()
    };
    (0..ROUNDS).map(round).fold(0.0, f64::max)
}

fn mame_speed(mame: &str, tape: &Path, folder: &Path) -> f64 {
    let mut mame = Command::new(mame);
    mame.current_dir(folder)
        .args(["zx81", "-noreadconfig", "-rompath", ".", "-cass"])
        .arg(tape);
    mame.args([
        "-video",
        "none",
        "-sound",
        "none",
        "-nothrottle",
        "-skip_gameinfo",
    ]);
    mame.args(["-seconds_to_run", "600", "-autoboot_script", "measure.lua"]);
    // MAME sometimes fails as it exits, after the figure is out.
    let printed = String::from_utf8(mame.output().unwrap().stdout).unwrap();
    printed
        .lines()
        .find_map(|line| line.strip_prefix("speed ")?.parse().ok())
        .unwrap()
}

fn main() {
    // `cargo test --benches` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let rom = env::var_os("ZEDDY_TEST_ROM").map_or(workspace.join("roms/zeddy.rom"), PathBuf::from);
    let is_installed = |name: &&str| Command::new(name).arg("-version").output().is_ok();
    let mame = MAME_NAMES.into_iter().find(is_installed);

    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("zx81")).unwrap();
    fs::copy(&rom, folder.path().join("zx81/zx81b.rom")).unwrap();
    fs::write(folder.path().join("measure.lua"), MAME_SCRIPT).unwrap();

    for (workload, suits_mame) in WORKLOADS {
        let tape = workspace.join(workload);
        let ours = zeddy_speed(&tape, &rom);
        print!("{workload}: Zeddy {ours:.0}");
        if let Some(mame) = mame.filter(|_| suits_mame) {
            let theirs = mame_speed(mame, &tape, folder.path());
            print!(", MAME {theirs:.0}, ratio {:.1}", ours / theirs);
        }
        println!();
    }
}

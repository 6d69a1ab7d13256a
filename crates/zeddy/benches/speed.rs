//! `zeddy run` as multiples of real time: `cargo bench -p zeddy --bench speed`.
//!
//! Each figure is the median of whole processes, which take turns. They run the ROM in
//! `ZEDDY_TEST_ROM`, or else the built-in firmware. MAME is compared if it is installed, and so is any
//! program in `ZEDDY_BENCH_PEER`, which is given a ROM, a tape and a number of fiftieths of a second.

use std::ffi::OsStr;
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
const FRAMES: u32 = 20_000;
/// What the debugger can be asked to watch for. No workload stops at any.
const WATCHING: [&str; 3] = ["watch 16000", "break error", "profile on"];
/// Debian keeps it outside root's path.
const MAME_NAMES: [&str; 2] = ["mame", "/usr/games/mame"];

/// Loads the cassette, waits for the program to settle, and prints the median of five minutes' speeds.
const MAME_SCRIPT: &str = r#"coroutine.wrap(function()
  local machine, speeds = manager.machine, {}
  emu.wait(5)
  for key in ('j""\n'):gmatch(".") do machine.natkeyboard:post(key) emu.wait(0.6) end
  machine.cassettes[":cassette"]:play()
  emu.wait(170)
  for round = 1, 5 do
    local start = os.clock()
    emu.wait(60)
    speeds[round] = 60 / (os.clock() - start)
  end
  table.sort(speeds)
  print("speed " .. speeds[3]) io.stdout:flush()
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
fn zeddy_speed(tape: &Path, rom: &Path, watching: Option<&str>) -> f64 {
    let mut zeddy = Command::new(env!("CARGO_BIN_EXE_zeddy"));
    zeddy.arg("run").arg(tape).arg("--rom").arg(rom);
    let frames = format!("frames {FRAMES}");
    for command in watching.into_iter().chain(["clock", &frames, "clock"]) {
        zeddy.args(["-e", command]);
    }
    let start = Instant::now();
    let clocks: Vec<f64> = output(&mut zeddy)
        .lines()
        .map(|it| it.parse().unwrap())
        .collect();
    (clocks[1] - clocks[0]) / CLOCK_HZ as f64 / start.elapsed().as_secs_f64()
}

fn peer_speed(peer: &OsStr, tape: &Path, rom: &Path) -> f64 {
    let start = Instant::now();
    output(Command::new(peer).args([rom, tape]).arg(FRAMES.to_string()));
    f64::from(FRAMES) / 50.0 / start.elapsed().as_secs_f64()
}

fn median(mut speeds: Vec<f64>) -> f64 {
    speeds.sort_by(f64::total_cmp);
    speeds[speeds.len() / 2]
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
    let peer = env::var_os("ZEDDY_BENCH_PEER");
    let mame = MAME_NAMES.into_iter().find(is_installed);

    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("zx81")).unwrap();
    fs::copy(&rom, folder.path().join("zx81/zx81b.rom")).unwrap();
    fs::write(folder.path().join("measure.lua"), MAME_SCRIPT).unwrap();

    for (workload, suits_mame) in WORKLOADS {
        let tape = workspace.join(workload);
        let (mut free, mut peers, mut watched) =
            (Vec::new(), Vec::new(), WATCHING.map(|_| Vec::new()));
        for _ in 0..ROUNDS {
            free.push(zeddy_speed(&tape, &rom, None));
            peers.extend(peer.as_ref().map(|peer| peer_speed(peer, &tape, &rom)));
            for (speeds, command) in watched.iter_mut().zip(WATCHING) {
                speeds.push(zeddy_speed(&tape, &rom, Some(command)));
            }
        }
        let ours = median(free);
        print!("{workload}: Zeddy {ours:.0}");
        if peer.is_some() {
            let theirs = median(peers);
            print!(", peer {theirs:.0}, ratio {:.1}", ours / theirs);
        }
        if let Some(mame) = mame.filter(|_| suits_mame) {
            let theirs = mame_speed(mame, &tape, folder.path());
            print!(", MAME {theirs:.0}, ratio {:.1}", ours / theirs);
        }
        println!();
        for (speeds, command) in watched.into_iter().zip(WATCHING) {
            println!(
                "  with `{command}` it takes {:.2} times as long",
                ours / median(speeds)
            );
        }
    }
}

//! What a session costs on top of the bare machine, what watching adds, and how long going back takes.
//!
//! `cargo bench -p zeddy-monitor`, with `ZEDDY_TEST_ROM` set to measure on another ROM.

use std::path::Path;
use std::time::{Duration, Instant};

use zeddy_basic::listing;
use zeddy_machine::{CLOCK_HZ, Traps};
use zeddy_session::{Breakpoint, Firmware, Reason, Session, Setup, Until};
use zeddy_tape::{Program, Tape};

/// Long enough to include history's work, and short enough for most rounds to go undisturbed.
const FRAMES: u64 = 110;
const ROUNDS: usize = 101;
/// An address to which no workload writes.
const UNUSED: u16 = 30_000;

/// Short lines are the worst case, since the session is told of each.
const WORKLOADS: [(&str, &str); 3] = [
    ("prompt", "10 INPUT A"),
    (
        "SLOW loop",
        "10 FOR I=1 TO 1000\n20 LET A=I*I\n30 NEXT I\n40 GOTO 10",
    ),
    (
        "FAST loop",
        "5 FAST\n10 FOR I=1 TO 1000\n20 LET A=I*I\n30 NEXT I\n40 GOTO 10",
    ),
];

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn started(source: &str) -> Session {
    let firmware = std::env::var_os("ZEDDY_TEST_ROM").map_or_else(Firmware::builtin, |path| {
        Firmware::read(&zeddy_disk::Disk::default(), Path::new(&path)).unwrap()
    });
    let image = listing::parse(source, &Default::default()).unwrap().image;
    let mut session = Session::new(Setup {
        firmware,
        ..Setup::default()
    });
    session
        .open(Tape::of_programs(Program::untitled("", &image)))
        .unwrap();
    session.run_until(Until::Ready, 10 * CLOCK_HZ);
    session
}

/// The times for the bare machine, for the session, for one step back at the end, and for the
/// session with a watchpoint, with `break error` and with the profile.
fn round(start: &Session) -> [Duration; 6] {
    let (mut machine, mut session, traps) = (start.machine().clone(), start.clone(), Traps::new());
    let end = machine.frames() + FRAMES;
    let bare = time(|| {
        while machine.frames() < end {
            machine.run(u64::MAX, &traps);
        }
    });
    let driven = time(|| session.run_until(Until::Frame(end), u64::MAX));
    let back = time(|| session.debugger_mut().back(1).unwrap());
    let [watch, error, profile] = [
        Some(Breakpoint::Write(UNUSED..=UNUSED)),
        Some(Breakpoint::Error),
        None,
    ]
    .map(|breakpoint| {
        let mut session = start.clone();
        match breakpoint {
            Some(breakpoint) => _ = session.debugger_mut().add_breakpoint(breakpoint),
            None => session.debugger_mut().set_profiling(true),
        }
        // This makes the tables, which is done only once.
        session.advance(1);
        time(|| {
            assert_eq!(
                session.run_until(Until::Frame(end), u64::MAX),
                Reason::Reached
            )
        })
    });
    [bare, driven, back, watch, error, profile]
}

fn main() {
    println!("{FRAMES} frames, the median of {ROUNDS} rounds");
    for (name, source) in WORKLOADS {
        let start = started(source);
        let rounds: Vec<_> = (0..ROUNDS).map(|_| round(&start)).collect();
        let [bare, driven, back, watched @ ..]: [Duration; 6] = std::array::from_fn(|part| {
            let mut times: Vec<_> = rounds.iter().map(|round| round[part]).collect();
            *times.select_nth_unstable(ROUNDS / 2).1
        });
        let [watch, error, profile] = watched.map(|time| time.div_duration_f64(driven));
        let overhead = 100.0 * (driven.div_duration_f64(bare) - 1.0);
        println!(
            "{name:10} machine {bare:7.1?}  session {driven:7.1?}  {overhead:+5.1} %  back {back:.1?}"
        );
        println!(
            "{:10} times the session: watch {watch:.2}  break error {error:.2}  profile {profile:.2}",
            ""
        );
    }
}

//! The figures, each as a user or `top` would see it.

use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::harness::Window;
use crate::television::square;

const STARTS: usize = 9;
const GAMES: usize = 5;
const MOVES: usize = 5;
const WATCH: Duration = Duration::from_secs(10);
const PROMPT: &str = "FROM ?";
const SLOW_WORKLOAD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench/slow.p");

pub(crate) fn print() {
    let starts: Vec<_> = (0..STARTS).map(|_| start()).collect();
    print_times(
        "Start to the window drawn",
        starts.iter().map(|times| times[0]).collect(),
    );
    print_times(
        "Start to the ZX81's K cursor",
        starts.iter().map(|times| times[1]).collect(),
    );
    print_times(
        "Checkers reply",
        (0..GAMES).flat_map(|_| replies()).collect(),
    );
    print_load("At the Checkers prompt", &[], PROMPT);
    print_load("At the K cursor", &["--no-tape"], "K");
    print_load("Running slow.p", &[SLOW_WORKLOAD], "SLOW");
}

fn start() -> [Duration; 2] {
    let window = Window::open(&["--no-tape"]);
    window.wait_for_text("K");
    [window.drawn - window.started, window.started.elapsed()]
}

/// From the key that ends the player's turn until the television shows the next prompt.
fn replies() -> Vec<Duration> {
    let window = Window::open(&[]);
    let reply = |_| {
        let (from, to) = any_step(&window.wait_for_text(PROMPT))?;
        window.type_text(&format!("{from}\n{to}\n"));
        window.wait_for_text("AGAIN ?");
        // Long enough for the machine to be waiting at true speed.
        thread::sleep(WATCH / 20);
        let started = Instant::now();
        window.xdotool(&["key", "--delay", "0", "Return"]);
        window.wait_for_text(PROMPT);
        Some(started.elapsed())
    };
    (0..MOVES).map_while(reply).collect()
}

fn any_step(screen: &str) -> Option<(usize, usize)> {
    let men = (22..89).filter(|&at| square(screen, at) == 'O');
    let mut steps = men.flat_map(|from| [(from, from - 9), (from, from - 11)]);
    steps.find(|&(_, to)| square(screen, to) == ' ')
}

fn print_times(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, slowest] = [times.len() / 2, times.len() - 1].map(|at| times[at].as_secs_f64());
    println!(
        "{what}: median {median:.3} s, slowest {slowest:.3} s, of {}",
        times.len()
    );
}

fn print_load(what: &str, arguments: &[&str], sign: &str) {
    let window = Window::open(arguments);
    window.wait_for_text(sign);
    thread::sleep(WATCH / 4);
    let (before, started) = (cpu_time(window.pid()), Instant::now());
    thread::sleep(WATCH);
    let share = (cpu_time(window.pid()) - before).div_duration_f64(started.elapsed());
    let peak = peak_memory(window.pid());
    println!(
        "{what}: {:.1} % of a core, {peak:.0} MB at most",
        share * 100.0
    );
}

/// User and system time, over all threads.
fn cpu_time(pid: u32) -> Duration {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    let time = |thread: fs::DirEntry| {
        let figures = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        Some(Duration::from_nanos(
            figures.split(' ').next()?.parse().ok()?,
        ))
    };
    threads.filter_map(time).sum()
}

/// The most that was ever resident, in millions of bytes.
fn peak_memory(pid: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let figure = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    figure.unwrap().trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

//! The figures, each as a user or `top` would see it.

use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::harness::{Window, home_with};
use crate::television::square;

const STARTS: usize = 9;
const GAMES: usize = 5;
const MOVES: usize = 5;
const WATCH: Duration = Duration::from_secs(10);
const PROMPT: &str = "FROM ?";
const SLOW_WORKLOAD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/workloads/slow.p");
/// Takes the characters' patterns from another page of the ROM in each frame:
/// LD A,(FRAMES); ADD A,A; AND $0E; LD I,A; JR back.
const RESTLESS: &str = r"1 REM \{58}\{52}\{64}\{135}\{230}\{14}\{237}\{71}\{24}\{246}
10 RAND USR 16514";
/// A road that scrolls as fast as BASIC can, so that most of the display file keeps changing.
const ROAD: &str = r#"10 LET V$="%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%."
20 LET X=12+INT (9*SIN (PEEK 16436/20))
30 SCROLL
40 PRINT V$( TO X);"       ";V$( TO 24-X)
50 GOTO 20"#;
const LARGE: [usize; 2] = [2560, 1440];
/// Each layout's name and key, and a place on a divider that moves the television.
const LAYOUTS: [(&str, &str, [usize; 2]); 2] = [
    ("Peek", "ctrl+2", [1793, 700]),
    ("Z80", "ctrl+4", [703, 900]),
];
/// A drag goes this far to the right and back, in pixels, and a mouse reports at these intervals.
const DRAG: usize = 400;
const MOUSE_INTERVAL: Duration = Duration::from_millis(8);
const HELD_DIVIDER: u32 = 0x6C_B2FF;

/// What something took. On a busy computer, only the CPU time says much.
struct Cost {
    wall: Duration,
    cpu: Duration,
}

pub(crate) fn print() {
    let starts = |arguments, sign| (0..STARTS).map(|_| start(arguments, sign)).collect();
    print_costs("Start to the K cursor", starts(&["--no-tape"][..], "K"));
    print_costs("Start to the Checkers prompt", starts(&[], PROMPT));
    print_costs(
        "Checkers reply",
        (0..GAMES).flat_map(|_| replies()).collect(),
    );
    print_load("At the Checkers prompt", &[], PROMPT);
    print_load("At the K cursor", &["--no-tape"], "K");
    print_load("Running slow.p", &[SLOW_WORKLOAD], "SLOW");
    print_television_look("slow.p", SLOW_WORKLOAD);
    print_television_look("every line changing", "restless.bas");
    LAYOUTS.into_iter().for_each(print_layout);
}

fn start(arguments: &[&str], sign: &str) -> Cost {
    let window = Window::open(arguments);
    window.wait_for_text(sign);
    Cost {
        wall: window.started.elapsed(),
        cpu: cpu_time(window.pid()),
    }
}

/// From the key that ends the player's turn until the television shows the next prompt.
fn replies() -> Vec<Cost> {
    let window = Window::open(&[]);
    let reply = |_| {
        let (from, to) = any_step(&window.wait_for_text(PROMPT))?;
        window.type_text(&format!("{from}\n{to}\n"));
        window.wait_for_text("AGAIN ?");
        // Long enough for the machine to be waiting at true speed.
        thread::sleep(WATCH / 20);
        let (before, started) = (cpu_time(window.pid()), Instant::now());
        window.xdotool(&["key", "--delay", "0", "Return"]);
        window.wait_for_text(PROMPT);
        Some(Cost {
            wall: started.elapsed(),
            cpu: cpu_time(window.pid()) - before,
        })
    };
    (0..MOVES).map_while(reply).collect()
}

fn any_step(screen: &str) -> Option<(usize, usize)> {
    let men = (22..89).filter(|&at| square(screen, at) == 'O');
    let mut steps = men.flat_map(|from| [(from, from - 9), (from, from - 11)]);
    steps.find(|&(_, to)| square(screen, to) == ' ')
}

fn print_costs(what: &str, costs: Vec<Cost>) {
    let median = |time: fn(&Cost) -> Duration| {
        let mut times: Vec<_> = costs.iter().map(time).collect();
        times.sort();
        times[times.len() / 2].as_secs_f64()
    };
    let (wall, cpu, count) = (
        median(|cost| cost.wall),
        median(|cost| cost.cpu),
        costs.len(),
    );
    println!("{what}: {wall:.3} s, with {cpu:.3} s of CPU time (medians of {count})");
}

fn print_load(what: &str, arguments: &[&str], sign: &str) {
    let window = Window::open(arguments);
    window.wait_for_text(sign);
    watch(what, &window);
}

fn print_television_look(what: &str, file: &str) {
    let home = home_with("settings.toml", "[window]\nlook = 'television'\n");
    fs::write(home.path().join("restless.bas"), RESTLESS).unwrap();
    let window = Window::open_on("1920x1080x24", home, &[file, "--fullscreen"]);
    // For the search for the program's keys to end.
    thread::sleep(WATCH / 2);
    watch(
        &format!("Television look at 1920 x 1080, every frame drawn, {what}"),
        &window,
    );
}

fn print_layout((name, key, [x, y]): (&str, &str, [usize; 2])) {
    let [width, height] = LARGE;
    let home = home_with("road.bas", ROAD);
    let window = Window::open_on(&format!("{width}x{height}x24"), home, &["road.bas"]);
    let run = |commands: &str| window.xdotool(&Vec::from_iter(commands.split_whitespace()));
    let id = window.id();
    run(&format!(
        "windowmove {id} 0 0 windowsize --sync {id} {width} {height} mousemove {x} 0 key {key}"
    ));
    // For the road to fill the screen.
    thread::sleep(WATCH / 2);
    let what = format!("The {name} layout at {width} x {height}");
    watch(&format!("{what}, on a scrolling game"), &window);

    run(&format!("mousemove {x} {y} sleep 0.2"));
    let step = |step: usize| {
        let x = x + (4 * step % (2 * DRAG)).abs_diff(DRAG).abs_diff(DRAG);
        format!("mousemove {x} {y} sleep {} ", MOUSE_INTERVAL.as_secs_f64())
    };
    let steps = (0..WATCH.div_duration_f64(MOUSE_INTERVAL) as usize).map(step);
    let steps = String::from_iter(steps);
    run("mousedown 1 sleep 0.2");
    print_share(&format!("{what}, dragging a divider"), &window, || {
        run(&steps)
    });
    // A drag that had missed the divider would have cost nothing.
    let end = x + DRAG / 4;
    run(&format!("mousemove {end} {y}"));
    window.wait_for("the divider in its new place", |window| {
        let shot = window.shot();
        (end - 4..end + 4).find(|&x| shot.at(x, y) == HELD_DIVIDER)
    });
}

fn watch(what: &str, window: &Window) {
    thread::sleep(WATCH / 4);
    print_share(what, window, || thread::sleep(WATCH));
}

fn print_share(what: &str, window: &Window, meanwhile: impl FnOnce()) {
    let (before, started) = (cpu_time(window.pid()), Instant::now());
    meanwhile();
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

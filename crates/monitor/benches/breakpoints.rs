//! What breakpoints cost to set and to run with, for ten and for many.
//!
//! `cargo bench -p zeddy-monitor --bench breakpoints`

use std::time::{Duration, Instant};

use zeddy_machine::CLOCK_HZ;
use zeddy_monitor::Console;
use zeddy_session::{Session, Setup, Until};

const COUNTS: [u32; 3] = [10, 1000, 10_000];
const ROUNDS: usize = 21;
/// Each command, and the first of the places at which it is set. The program reaches none of them.
const KINDS: [(&str, u32); 3] = [("break", 20_000), ("break line", 100), ("watch", 20_000)];

/// The time to set one, and to run a second with them all.
fn round(start: &Session, (command, first): (&str, u32), count: u32) -> [Duration; 2] {
    let (mut session, mut console) = (start.clone(), Console::new());
    let mut set = |place| {
        let line = format!("{command} {place}");
        console.execute(&mut session, &line, 0).unwrap();
        session.take_notices();
    };
    // The first one of all makes the tables.
    set(first);
    let began = Instant::now();
    (first + 1..first + count).for_each(set);
    let (setting, began) = (began.elapsed() / (count - 1), Instant::now());
    session.run_until(Until::BudgetSpent, CLOCK_HZ);
    [setting, began.elapsed()]
}

fn main() {
    let mut start = Session::new(Setup::default());
    for line in ["enter 10 GOTO 10", "wait", "enter RUN"] {
        Console::new().execute(&mut start, line, u64::MAX).unwrap();
    }
    println!("The median of {ROUNDS} rounds, and its ratio to that for ten");
    for kind in KINDS {
        let rounds = [(); ROUNDS].map(|()| COUNTS.map(|count| round(&start, kind, count)));
        let median = |place: usize, part: usize| {
            *rounds
                .map(|it| it[place][part])
                .select_nth_unstable(ROUNDS / 2)
                .1
        };
        for (place, count) in COUNTS.into_iter().enumerate() {
            let [set, run] = [0, 1].map(|part| {
                let ratio = median(place, part).div_duration_f64(median(0, part));
                format!("{:8.1?} {ratio:4.2}", median(place, part))
            });
            println!(
                "{count:>6} x {:10}  set one {set}  run a second {run}",
                kind.0
            );
        }
    }
}

//! Hours of abuse, with no panic and no growth.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use zeddy_machine::{CLOCK_HZ, Config, Feature, Model, Ram};
use zeddy_session::{Firmware, Hardware, Session};

use crate::backwards::Action;
use crate::rig::{REM_BODY, Rig, checkers, disguised, seeded};

const HOUR: u64 = 3600 * CLOCK_HZ;

fn draw<S: Strategy>(strategy: S, runner: &mut TestRunner) -> S::Value {
    strategy.new_tree(runner).unwrap().current()
}

fn run_random_bytes(session: &mut Session, runner: &mut TestRunner) {
    session.poke(
        REM_BODY,
        &draw(proptest::collection::vec(any::<u8>(), 256), runner),
    );
    let mut cpu = session.machine().cpu().clone();
    (cpu.pc, cpu.halted) = (REM_BODY, false);
    session.set_cpu(cpu);
}

fn change_machine(session: &mut Session, runner: &mut TestRunner) {
    let mut config = Config::new(draw(proptest::sample::select(Model::ALL), runner));
    config.ram = draw(
        proptest::sample::select(&[Ram::K2, Ram::K16, Ram::K32, Ram::K56][..]),
        runner,
    );
    config.on_demand = Feature::emulated().collect();
    let firmware = if draw(0..4, runner) == 0 {
        disguised(&Firmware::builtin())
    } else {
        Firmware::builtin()
    };
    let mut setup = session.setup().clone();
    (setup.hardware, setup.firmware) = (Hardware::exactly(config), firmware);
    session.relaunch(setup).unwrap();
}

/// Abuses a session until it has run for some T-states in all.
fn abuse(rig: &mut Rig, runner: &mut TestRunner, until: u64) {
    let actions = Action::any();
    while rig.session.time_run() < until {
        let session = &mut rig.session;
        match draw(0..2000, runner) {
            0 => change_machine(session, runner),
            1..10 => drop(session.open(checkers())),
            10..25 => run_random_bytes(session, runner),
            25..50 => session
                .debugger_mut()
                .rewind(draw(0..10 * CLOCK_HZ, runner)),
            50..55 => drop((
                session.debugger_mut().back(1),
                session.debugger_mut().back_line(1),
            )),
            55..60 => {
                let (path, machine) = (rig.folder.path().join("s.zxs"), session.machine().state());
                std::fs::write(&path, session.now().to_snapshot()).unwrap();
                assert_eq!(
                    session.read_snapshot(&path).unwrap().machine().state(),
                    machine
                );
            }
            60..80 => drop(rig.run("screen\nvars\nlist\nstack\nmap\nreport\ndis")),
            _ => draw(&actions, runner).apply(session),
        }
        assert!(
            rig.session
                .debugger()
                .timeline()
                .contains(&rig.machine().clock())
        );
    }
}

#[test]
fn ten_minutes() {
    abuse(&mut Rig::new(Firmware::builtin()), &mut seeded(1), HOUR / 6);
}

/// The process's resident memory in kilobytes, where the system tells it.
fn resident_kilobytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    line.trim().trim_end_matches(" kB").parse().ok()
}

#[test]
#[ignore = "takes several minutes"]
fn twenty_four_hours() {
    /// By then history is full, and any tests that share the process are over.
    const SETTLED_HOUR: u64 = 6;
    const MOST_GROWTH_KILOBYTES: u64 = 16 * 1024;
    let (mut rig, mut runner) = (Rig::new(Firmware::builtin()), seeded(1));
    let mut settled = 0;
    for hour in 1..=24 {
        abuse(&mut rig, &mut runner, hour * HOUR);
        if let Some(resident) = resident_kilobytes() {
            println!("hour {hour}: {resident} KB");
            settled = if hour <= SETTLED_HOUR {
                resident
            } else {
                settled
            };
            assert!(resident < settled + MOST_GROWTH_KILOBYTES);
        }
    }
}

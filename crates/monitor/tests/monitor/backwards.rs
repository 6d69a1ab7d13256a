//! Replay gives the same machine as running straight through, whatever was done to it.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use zeddy_machine::{CLOCK_HZ, Config, Key, Keys, Machine};
use zeddy_session::{Firmware, LoadMode, Session, Until};

use crate::rig::{Rig, keys, seeded, tape};

on_each_firmware!(
    replay_equals_running_straight_through,
    how_a_run_is_cut_up_and_watched_changes_nothing,
    steps_back_and_forwards_undo_each_other,
    line_steps_back_and_forwards_undo_each_other,
    inspection_changes_nothing,
    a_new_input_replaces_the_future,
    a_checkpoint_comes_back,
);

const BUSY: &str = "10 LET N=0\n20 LET N=N+CODE INKEY$+RND\n30 PRINT AT 0,0;N\n40 IF RND<.1 THEN INPUT A$\n\
                    50 IF RND<.1 THEN FAST\n60 IF RND<.2 THEN SLOW\n70 GOTO 20";

/// Something that a user can do, other than going back.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Run(u64),
    Press(Keys),
    ReleaseAll,
    Type(&'static str),
    Poke(u16, u8),
    Open(LoadMode),
    PlayTape,
    Reset,
}

impl Action {
    pub(crate) fn any() -> impl Strategy<Value = Self> {
        let chord = (select(&Key::ALL[..]), any::<bool>()).prop_map(|(key, is_shifted)| {
            [key]
                .into_iter()
                .chain(is_shifted.then_some(Key::SHIFT))
                .collect()
        });
        prop_oneof![
            12 => (1..2 * CLOCK_HZ).prop_map(Self::Run),
            4 => (1..1000u64).prop_map(Self::Run),
            6 => chord.prop_map(Self::Press),
            6 => Just(Self::ReleaseAll),
            3 => select(&["\n", "RUN\n", "A\n", "SAVE \"A\"\n", "LOAD \"\"\n"][..]).prop_map(Self::Type),
            2 => (0x4000..0x4500u16, any::<u8>()).prop_map(|(address, byte)| Self::Poke(address, byte)),
            1 => select(&[LoadMode::Instant, LoadMode::Real][..]).prop_map(Self::Open),
            1 => select(&[Self::PlayTape, Self::Reset][..]),
        ]
    }

    pub(crate) fn apply(&self, session: &mut Session) {
        match *self {
            Self::Run(t_states) => drop(session.run_until(Until::BudgetSpent, t_states)),
            Self::Press(keys) => session.keyboard().press(keys),
            Self::ReleaseAll => session.keyboard().release_all(),
            Self::Type(text) => session.keyboard().type_text(text).unwrap(),
            Self::Poke(address, byte) => session.poke(address, &[byte]),
            Self::Open(mode) => {
                session.setup_mut().load_mode = mode;
                session.open(tape(BUSY)).unwrap();
            }
            Self::PlayTape => session.deck().play(),
            Self::Reset => session.reset(),
        }
    }
}

fn busy(firmware: Firmware) -> Rig {
    let mut rig = Rig::running(firmware, BUSY);
    rig.run("step line");
    rig
}

/// Applies actions, and returns the machine as it was before each stretch of running and at the end.
fn perform(actions: &[Action], session: &mut Session) -> Vec<Machine> {
    let mut moments = Vec::new();
    for action in actions {
        moments.extend(matches!(action, Action::Run(_)).then(|| session.machine().clone()));
        action.apply(session);
        // A program that has reached for hardware is followed by a new machine, with a new history.
        if session.machine().clock() == 0 {
            moments.clear();
        }
    }
    moments.push(session.machine().clone());
    moments
}

fn replay_equals_running_straight_through(firmware: Firmware) {
    let rig = busy(firmware);
    let check = |actions: Vec<Action>| {
        let mut session = rig.session.clone();
        let moments = perform(&actions, &mut session);
        for moment in moments.iter().rev() {
            session.debugger_mut().seek(moment.clock());
            prop_assert_eq!(session.machine(), moment);
        }
        let last = moments.last().unwrap();
        session.run_until(Until::BudgetSpent, last.clock() - session.machine().clock());
        prop_assert_eq!(session.machine(), last);
        Ok(())
    };
    seeded(12).run(&vec(Action::any(), 30), check).unwrap();
}

fn how_a_run_is_cut_up_and_watched_changes_nothing(firmware: Firmware) {
    let rig = busy(firmware);
    let check = |(actions, slice): (Vec<Action>, u64)| {
        let (mut whole, mut sliced) = (rig.session.clone(), rig.session.clone());
        sliced.debugger_mut().set_profiling(slice % 2 == 0);
        for action in &actions {
            action.apply(&mut whole);
            if !matches!(action, Action::Run(_)) {
                action.apply(&mut sliced);
            }
            while let left @ 1.. = whole
                .machine()
                .clock()
                .saturating_sub(sliced.machine().clock())
            {
                sliced.run_until(Until::BudgetSpent, left.min(slice));
            }
        }
        prop_assert_eq!(sliced.machine(), whole.machine());
        Ok(())
    };
    seeded(8)
        .run(&(vec(Action::any(), 15), 100..20_000u64), check)
        .unwrap();
}

fn steps_back_and_forwards_undo_each_other(firmware: Firmware) {
    let mut rig = busy(firmware);
    let start = rig.session.clone();
    let cases = (
        vec(Action::any(), 0..6),
        1..100_000u64,
        1..12u32,
        any::<bool>(),
    );
    let rig = std::cell::RefCell::new(&mut rig);
    let check = |(actions, offset, count, shows_display): (Vec<Action>, u64, u32, bool)| {
        let mut rig = rig.borrow_mut();
        rig.session = start.clone();
        rig.session
            .debugger_mut()
            .set_steps_into_display(shows_display);
        perform(&actions, &mut rig.session);
        Action::Run(offset).apply(&mut rig.session);
        let before = rig.machine().clone();
        for (there, and_back) in [("back", "step"), ("step", "back")] {
            rig.run(&format!("{there} {count}"));
            prop_assert_ne!(rig.machine().clock(), before.clock());
            rig.run(&format!("{and_back} {count}"));
            prop_assert_eq!(rig.machine(), &before, "{} first", there);
        }
        Ok(())
    };
    seeded(16).run(&cases, check).unwrap();
}

fn line_steps_back_and_forwards_undo_each_other(firmware: Firmware) {
    let mut rig = Rig::running(
        firmware,
        "10 INPUT A\n20 PAUSE 150\n30 LET B=A*RND\n40 GOTO 10",
    );
    let mut moments = Vec::new();
    for command in [
        "step line",
        "enter 5\nstep line",
        "step line",
        "step line",
        "step line",
    ] {
        rig.run(command);
        moments.push(rig.machine().clone());
    }
    for moment in moments.iter().rev().skip(1) {
        rig.run("back line");
        assert_eq!(rig.machine(), moment);
    }
    assert_eq!(
        rig.failure("back line"),
        "there is no earlier BASIC line in the history"
    );
    for moment in &moments[1..] {
        rig.run("step line");
        assert_eq!(rig.machine(), moment);
    }
}

fn inspection_changes_nothing(firmware: Firmware) {
    let rig = busy(firmware);
    let looks = format!(
        "peek 0 65536\nscreen\ndump 16384\nfind 118\nmap\nsysvars\nwho 16436\nline\nvars\nlist\nstack\nreport\n\
         print PEEK 16437\nregs\ndis\nclock\nbreak\nseek\ntape\nhelp\nscreenshot {0}\nsave-state {0}",
        rig.path("look").display()
    );
    let check = |actions: Vec<Action>| {
        let mut watched = Rig::new(Firmware::builtin());
        watched.session = rig.session.clone();
        let mut unwatched = rig.session.clone();
        for part in actions.chunks(4) {
            perform(part, &mut unwatched);
            perform(part, &mut watched.session);
            watched.run(&looks);
            prop_assert_eq!(watched.machine(), unwatched.machine());
        }
        Ok(())
    };
    seeded(3).run(&vec(Action::any(), 12), check).unwrap();
}

fn a_new_input_replaces_the_future(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    let before = rig.run("wait\nframes 1\nclock");
    rig.run("frames 1");
    rig.enter("PRINT 1");
    rig.run(&format!("seek {before}"));
    rig.enter("PRINT 2");
    rig.run("frames 300");
    assert_eq!(rig.screen(), "2\n0/0");
    assert_eq!(
        *rig.session.debugger().timeline().end(),
        rig.machine().clock()
    );
}

fn a_checkpoint_comes_back(firmware: Firmware) {
    let mut rig = busy(firmware);
    let checkpoint = rig.session.now().clone();
    rig.session.keyboard().press(keys("Q"));
    rig.run("frames 100");
    rig.session.restore(&checkpoint);
    assert_eq!(rig.machine(), checkpoint.machine());
    assert_eq!(rig.failure("back"), "history goes back no further");
}

#[test]
fn history_reaches_back_ten_minutes_and_does_not_grow_for_ever() {
    let config = Config {
        chroma: true,
        ..Config::default()
    };
    let mut rig = Rig::with(config, Firmware::builtin());
    rig.run("frames 45000");
    let timeline = rig.session.debugger().timeline();
    assert!(*timeline.start() > 0);
    assert!(timeline.end() - timeline.start() > 600 * CLOCK_HZ);
    rig.run("rewind 600");
    assert!(rig.session.now().is_ready());
}

#[test]
fn with_history_off_the_machine_runs_the_same_and_cannot_go_back() {
    let [mut with, mut without] = [true, false].map(|keeps_history| {
        let mut rig = Rig::new(Firmware::builtin());
        rig.session.setup_mut().keeps_history = keeps_history;
        let mut rig = rig.opening(tape(BUSY));
        rig.run("frames 200\nkey 5\nframes 3");
        rig
    });
    assert_eq!(with.machine().state(), without.machine().state());
    let now = without.machine().clock();
    assert_eq!(without.session.debugger().timeline(), now..=now);
    assert_eq!(without.failure("back"), "history goes back no further");
    with.run("back");
}

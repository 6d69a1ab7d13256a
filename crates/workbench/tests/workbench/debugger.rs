//! The debugger's panes, driven by mouse and keys.

use std::time::Duration;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use zeddy_basic::{Memory, Value, sysvar};
use zeddy_session::Session;
use zeddy_session::Setup;

use crate::harness::{Home, Window, home_with, layout_with};

const COUNTER: &str =
    "10 LET A=0\n20 LET A=A+1\n30 GOSUB 50\n40 GOTO 20\n50 PRINT AT 0,0;\"A=\";A\n60 RETURN";
/// `INC A`, `LD B,A` and a jump back, at [`LOOP`].
const THREE_INSTRUCTIONS: &str = "1 REM \\3C\\47\\18\\FC\n10 PRINT \"LOOP\"\n20 RAND USR 16514";
const LOOP: u16 = 16514;
/// The colour of a byte that has just changed.
const LIT: u32 = 0x00FF_C14D;
/// The colour behind the line or instruction that runs next.
const CURRENT: u32 = 0x0027_4B36;
/// The colour of the ring round the chosen byte.
const SELECTED: u32 = 0x00E0_3C31;

// Places in the window.
type Place = (usize, usize);
const BASIC: Place = (700, 53);
const Z80: Place = (760, 53);
const MEMORY: Place = (826, 53);
const DISPLAY_FILE: Place = (914, 53);
const SNAPSHOTS: Place = (1006, 53);
const CONSOLE: Place = (1090, 53);
const TIMELINE_MIDDLE: Place = (900, 116);
const FIRST_LINE: Place = (900, 165);
const ROW_HEIGHT: usize = 17;
const CONDITION: Place = (1050, 478);
const STOP_ON: Place = (1050, 504);
const FIRST_VARIABLE: Place = (900, 565);
const NEW_VALUE: Place = (1100, 758);
const INSTRUCTION_CONDITION: Place = (1050, 720);
const REGISTER_AF: Place = (730, 166);
const FIND: Place = (760, 116);
const POKE: Place = (1000, 720);
const LARGEST_CELL: usize = 56;

fn press(window: &Window, (x, y): Place) {
    window.click(x, y);
}

fn home_with_tabs() -> Home {
    let tabs = [
        "basic",
        "z80",
        "memory",
        "display-file",
        "snapshots",
        "console",
    ];
    home_with("settings.toml", layout_with(&tabs))
}

fn open_pane(listing: &str, text: &str, tab: Place) -> Window {
    let home = home_with_tabs();
    home.write("program.bas", listing);
    let window = Window::open_in(home, &["program.bas"]);
    window.wait_for_text(text);
    press(&window, tab);
    window
}

/// The machine as it stands.
fn state(window: &Window) -> Session {
    window.session().clone()
}

/// Waits until the machine stands still in a state that `is_wanted`.
fn stopped(window: &Window, what: &str, is_wanted: impl Fn(&Session) -> bool) -> Session {
    window.wait_for(what, |window| {
        let first = Some(state(window)).filter(&is_wanted)?;
        window.tick();
        (state(window).machine() == first.machine()).then_some(first)
    })
}

fn counter(session: &Session) -> f64 {
    match Memory::new(session.machine().memory()).variables().next() {
        Some(variable) if let Value::Number(number) = variable.value => number.to_f64(),
        _ => 0.0,
    }
}

fn at_line(window: &Window, line: u16) -> Session {
    stopped(window, &format!("line {line}"), |it| {
        it.now().current_line() == Some(line)
    })
}

fn wait_for_colour(window: &Window, colour: u32, (x, y): Place) {
    window.wait_for("a colour", |window| {
        (window.shot().at(x, y) == colour).then_some(())
    });
}

#[test]
fn a_click_sets_a_breakpoint_that_takes_a_condition_and_steps_go_both_ways() {
    let window = open_pane(COUNTER, "A=", BASIC);
    let line_30 = (FIRST_LINE.0 + 200, FIRST_LINE.1 + 2 * ROW_HEIGHT);
    press(&window, line_30);
    let wanted = counter(&at_line(&window, 30)) + 3.0;
    wait_for_colour(&window, CURRENT, line_30);

    press(&window, CONDITION);
    window.type_text(&format!("A={wanted}\n"));
    window.keys("F5");
    let before = stopped(&window, "the condition", |it| counter(it) == wanted);
    assert_eq!(before.now().current_line(), Some(30));

    window.keys("F7 F7");
    assert_eq!(at_line(&window, 60).now().gosub_stack(), [30]);
    window.keys("F6 F6");
    assert!(at_line(&window, 30).machine() == before.machine());
    window.keys("F8");
    at_line(&window, 40);
}

#[test]
fn the_basic_pane_stops_on_a_condition_and_sets_a_variable() {
    let window = open_pane(COUNTER, "A=", BASIC);
    press(&window, STOP_ON);
    window.type_text("A=40\n");
    stopped(&window, "the condition", |it| counter(it) == 40.0);
    press(&window, FIRST_VARIABLE);
    press(&window, NEW_VALUE);
    window.type_text("A*2\n");
    stopped(&window, "the new value", |it| counter(it) == 80.0);
}

#[test]
fn steps_in_slow_keep_to_the_program_and_registers_can_be_edited() {
    let window = open_pane(THREE_INSTRUCTIONS, "LOOP", Z80);
    press(&window, CONSOLE);
    window.type_text(&format!("break {LOOP}\n"));
    press(&window, Z80);
    let at = |pc| stopped(&window, "a step", |it| it.machine().cpu().pc == pc);
    at(LOOP);
    press(&window, REGISTER_AF);
    window.type_text("$2A00\n");

    // These take several scan lines, and so as many interrupts.
    window.keys(&["F11"; 3 * 20 + 2].join(" "));
    let is_done = |it: &Session| it.machine().cpu().b == 0x2A + 21;
    assert_eq!(
        stopped(&window, "the steps", is_done).machine().cpu().pc,
        LOOP + 2
    );
    window.keys("F9");
    assert_eq!(at(LOOP + 1).machine().cpu().b, 0x2A + 20);
}

#[test]
fn an_instructions_breakpoint_takes_a_condition_with_registers_and_symbols() {
    let home = home_with_tabs();
    home.write("program.bas", THREE_INSTRUCTIONS);
    home.write("program.sym", "again 4082\nmost 00C8");
    let window = Window::open_in(home, &["program.bas", "-e", "break again"]);
    stopped(&window, "the label", |it| it.machine().cpu().pc == LOOP);
    press(&window, Z80);
    press(&window, INSTRUCTION_CONDITION);
    window.type_text("@B=most\n");
    window.keys("F5");
    stopped(&window, "the condition", |it| it.machine().cpu().b == 200);
}

#[test]
fn a_byte_of_the_display_file_lights_up_while_fast_blanks_the_picture() {
    let listing =
        "10 PRINT \"READY\"\n20 INPUT A$\n30 FAST\n40 PRINT AT 3,4;INT (RND*10)\n50 GOTO 40";
    let window = open_pane(listing, "READY", DISPLAY_FILE);
    window.keys("Enter");
    let [left, top, width, height] = window.wait_for("one lit cell and no picture", |window| {
        let shot = window.shot();
        shot.bounds_of(LIT)
            .filter(|bounds| bounds[2] <= LARGEST_CELL && shot.text_corner().is_none())
    });
    let cell = (left + width / 2, top + height / 2);
    window.keys("F5");
    press(&window, cell);
    window.type_text("z");
    let session = window.session();
    let row = session.memory().display_file().to_string();
    assert_eq!(row.lines().nth(3).map(str::trim_end), Some("    Z"));
}

#[test]
fn a_click_on_the_television_and_a_search_both_lead_to_a_byte_that_can_be_edited() {
    let window = open_pane("10 PRINT \"CAT\",CHR$ 41;\"OG\"", "0/10", BASIC);
    let (left, top) = window.shot().text_corner().unwrap();
    window.click(left + 4, top + 4);
    let (x, y) = window.wait_for("a selected byte", |window| {
        let shot = window.shot();
        let mut places = (175..670).flat_map(|y| (720..935).map(move |x| (x, y)));
        places.find(|&(x, y)| shot.at(x, y) == SELECTED)
    });
    press(&window, (x + 6, y + 8));
    window.point_at(0, 0);
    window.type_text("45 058");
    window.wait_for_text("HUT");

    press(&window, FIND);
    window.type_text("\"DOG\"\n");
    press(&window, POKE);
    window.type_text("\"F\"\n");
    window.wait_for_text("FOG");
}

#[test]
fn looking_changes_nothing() {
    let window = open_pane(COUNTER, "A=", BASIC);
    window.keys("F5");
    let before = stopped(&window, "a pause", |_| true);
    let mut seen = Vec::new();
    for tab in [Z80, MEMORY, DISPLAY_FILE, SNAPSHOTS, CONSOLE, BASIC] {
        press(&window, tab);
        // The pointer rests on the pane, and scrolls it.
        window.point_at(900, 520);
        window.scroll_down();
        window.pass(Duration::from_millis(300));
        let is_new = |shot: &_| !seen.contains(shot);
        seen.push(window.wait_for("the next pane", |window| Some(window.shot()).filter(is_new)));
    }
    assert!(state(&window).machine() == before.machine());
}

#[test]
fn the_rewind_key_the_timeline_and_a_slot_each_go_back() {
    let window = open_pane(COUNTER, "A=", BASIC);
    window.keys("F5");
    let clock = |it: &Session| it.machine().clock();
    let latest = stopped(&window, "a pause", |_| true);
    window.keys("F3");
    let saved = window.home.read(window.slot()).unwrap();

    window.keys("F2");
    let earlier = stopped(&window, "a rewind", |it| clock(it) < clock(&latest));
    press(&window, TIMELINE_MIDDLE);
    stopped(&window, "a seek", |it| clock(it) < clock(&earlier));

    window.keys("F4");
    assert!(state(&window).machine() == latest.machine());

    let refusals = |window: &Window| window.log().matches("1.zxs").count();
    let earlier_refusals = refusals(&window);
    window.home.write(window.slot(), &saved[..saved.len() / 2]);
    window.keys("F4");
    window.wait_for("a refusal", |window| {
        (refusals(window) > earlier_refusals).then_some(())
    });
    assert!(state(&window).machine() == latest.machine());
}

#[test]
fn the_console_runs_commands_in_turn_and_recalls_them() {
    let window = open_pane("10 LET A=1", "0/10", CONSOLE);
    window.type_text("enter LET A=A*7\nwait\nenter PRINT \"A=\";A\n");
    window.wait_for_text("A=7");
    window.keys("Up Up Up Enter Up Up Enter");
    window.wait_for_text("A=49");
}

/// A machine stuck in a jump to itself, with noise in all its memory. With `has_areas`, the
/// pointers are sound, so that the noise is read as lines, a display file and variables.
fn noise(has_areas: bool) -> Session {
    let mut session = Session::new(Setup::default());
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut bytes = [0; 0x4000];
    random.fill_bytes(&mut bytes);
    session.poke(sysvar::ERR_NR, &bytes);
    if has_areas {
        for (pointer, address) in [
            (sysvar::D_FILE, 0x6000_u16),
            (sysvar::VARS, 0x6100),
            (sysvar::E_LINE, 0x7F00),
        ] {
            session.poke(pointer, &address.to_le_bytes());
        }
        // A line of 4096 bytes, and an array of 256 bytes whose dimensions are noise.
        session.poke(sysvar::PROGRAM, &[0, 1, 0, 16]);
        session.poke(0x6100, &[0x86, 0, 1]);
    }
    let mut cpu = session.machine().cpu().clone();
    cpu.pc = LOOP;
    session.poke(LOOP, &[0x18, 0xFE]);
    session.set_cpu(cpu);
    session
}

#[test]
fn every_pane_copes_with_noise_for_memory_and_a_tiny_window() {
    for has_areas in [false, true] {
        let home = home_with_tabs();
        let snapshot = noise(has_areas).now().to_snapshot();
        home.write("noise.zxs", snapshot);
        let window = Window::open_in(home, &["noise.zxs"]);
        window.keys("F5");
        for tab in [Z80, MEMORY, DISPLAY_FILE, SNAPSHOTS, CONSOLE, BASIC] {
            press(&window, tab);
            for (width, height) in [(120, 90), (1200, 800)] {
                window.resize([width, height]);
            }
        }
        assert!(!window.has_quit(), "{}", window.log());
    }
}

use std::fs;

use zeddy_session::{Breakpoint, Firmware};

use crate::rig::{Rig, rem};

on_each_firmware!(
    a_condition_sees_registers_and_symbols,
    a_backtrace_has_the_calls_and_not_data_that_looks_like_them,
    a_backtrace_passes_over_the_display,
    a_trace_has_only_the_programs_instructions,
    time_is_exact_with_the_displays_share_apart,
);

#[rustfmt::skip]
const CODE: [u8; 22] = [
    0x06, 0xC8,       // 4082 start: LD B,200
    0xCD, 0x8A, 0x40, // 4084 again: CALL outer
    0x10, 0xFB,       // 4087        DJNZ again
    0xC9,             // 4089 done:  RET
    0x21, 0x87, 0x40, // 408A outer: LD HL,4087
    0xE5,             // 408D        PUSH HL
    0xCD, 0x93, 0x40, // 408E        CALL inner
    0xE1,             // 4091        POP HL
    0xC9,             // 4092        RET
    0xDB, 0xF5,       // 4093 inner: IN A,(F5)
    0xC9,             // 4095        RET
    0x18, 0xFE,       // 4096 spin:  JR spin
];
const SYMBOLS: &str =
    "start 4082\nagain 4084\ndone 4089\nouter 408A\ninner 4093\nspin 4096\nlen 0003";
/// The T-states from `start` to `done`.
const TIME: u64 = 7 + 200 * (17 + 10 + 11 + 17 + 11 + 10 + 10 + 10 + 13) - 5;

fn at_start(firmware: Firmware, speed: &str) -> Rig {
    let source = format!("{}5 {speed}\n10 RAND USR 16514", rem(&CODE));
    let mut rig = Rig::running(firmware, &source);
    let path = rig.write("code.sym", SYMBOLS);
    rig.run(&format!("symbols {path}\nbreak start\nwait\ndelete"));
    rig
}

fn a_condition_sees_registers_and_symbols(firmware: Firmware) {
    let mut rig = at_start(firmware, "SLOW");
    assert_eq!(
        rig.run(
            "break inner if @b=len and peek @hl=$10\nwait\nprint @B\nprint @PC-Inner\npeek @HL+2"
        ),
        "3\n0\n201"
    );
    assert_eq!(
        rig.run("print LEN \"AB\"+len\nbreak"),
        "5\n2: execute $4093 if @B=LEN AND PEEK @HL=$10"
    );
    assert_eq!(
        rig.failure("break inner if @Q=1"),
        "there is no register @Q"
    );
}

fn a_backtrace_has_the_calls_and_not_data_that_looks_like_them(firmware: Firmware) {
    let mut rig = at_start(firmware, "SLOW");
    rig.run("break inner");
    for _ in 0..20 {
        assert_eq!(
            rig.run("wait\nbacktrace"),
            "#0 $4093 inner\n#1 $408E outer+4\n#2 $4084 again\nBASIC line 10"
        );
    }
}

fn a_backtrace_passes_over_the_display(firmware: Firmware) {
    let mut rig = at_start(firmware, "SLOW");
    assert_eq!(
        rig.run("poke inner 0x18 1\nframes 400\nbacktrace"),
        "#0 $4096 spin in inner\n#1 $408E outer+4\n#2 $4084 again\nBASIC line 10"
    );
}

fn a_trace_has_only_the_programs_instructions(firmware: Firmware) {
    let mut rig = at_start(firmware, "SLOW");
    let path = rig.path("trace.txt");
    rig.run(&format!(
        "trace {}\nbreak done\nwait\ntrace off\nstep",
        path.display()
    ));
    let trace = fs::read_to_string(path).unwrap();
    let addresses: Vec<&str> = trace.lines().map(|line| &line[..4]).collect();
    let round = [
        "4084", "408A", "408D", "408E", "4093", "4095", "4091", "4092", "4087",
    ];
    assert_eq!(addresses, [&["4082"][..], &round.repeat(200)].concat());
    let call = trace.lines().nth(1).unwrap();
    assert!(call.contains("CALL outer") && call.contains("BC=C8") && call.ends_with("again"));
}

fn time_is_exact_with_the_displays_share_apart(firmware: Firmware) {
    for speed in ["SLOW", "FAST"] {
        let mut rig = at_start(firmware.clone(), speed);
        assert!(
            rig.failure("elapsed")
                .starts_with("there is no earlier stop")
        );
        let start = rig.machine().clock();
        rig.run("profile on\nbreak done\nwait");
        let all = rig.machine().clock() - start;
        assert_eq!(all > TIME, speed == "SLOW");
        assert_eq!(
            rig.run("elapsed"),
            format!(
                "{TIME} T-states in the program, {} in the display, {all} in all",
                all - TIME
            )
        );
        let labels = rig
            .session
            .debugger()
            .profile()
            .labels(rig.session.debugger().symbols());
        let costs = labels
            .iter()
            .map(|(label, cost)| (label.unwrap(), cost.count, cost.t_states));
        let expected = [
            ("outer", 200, 11600),
            ("again", 200, 5995),
            ("inner", 200, 4200),
            ("start", 1, 7),
        ];
        assert!(costs.eq(expected), "{labels:?}");
        assert!(
            rig.run("profile")
                .contains("\nouter                      200        11600  53.2%")
        );
        assert!(
            rig.run("regs pc start\nstep 3\nelapsed")
                .starts_with("34 T-states")
        );
    }
}

#[test]
fn bytes_go_to_a_file_and_back() {
    let mut rig = at_start(Firmware::builtin(), "SLOW");
    let path = rig.path("my code.bin").display().to_string();
    rig.run(&format!(
        "save-bytes {path} outer 3\nload-bytes {path} 30000"
    ));
    assert_eq!(fs::read(&path).unwrap(), CODE[8..11]);
    assert_eq!(rig.run("peek 30000 4"), "33 135 64 0");
    assert_eq!(
        rig.failure(&format!("load-bytes {path} 65534")),
        format!("{path}: the bytes run past the end of memory")
    );
}

#[test]
fn one_of_thousands_of_breakpoints_stops_the_machine() {
    let mut rig = at_start(Firmware::builtin(), "SLOW");
    let mut ids = Vec::new();
    for address in 20000..25000 {
        ids.push(
            rig.session
                .debugger_mut()
                .add_breakpoint(Breakpoint::Execute {
                    address,
                    condition: None,
                }),
        );
        ids.push(
            rig.session
                .debugger_mut()
                .add_breakpoint(Breakpoint::Write(address..=address + 1)),
        );
    }
    assert_eq!(
        rig.session
            .debugger_mut()
            .add_breakpoint(Breakpoint::Execute {
                address: 20000,
                condition: None
            }),
        ids[0]
    );
    // Two watchpoints cover 20001, and removing one leaves the other.
    rig.session.debugger_mut().remove_breakpoint(ids[1]);
    rig.run("regs sp 20002\nwait");
    assert_eq!(rig.session.debugger().last_hit().unwrap().id, ids[3]);
    assert_eq!(rig.run("delete\nbreak"), "");
}

//! What machine code finds at USR and after LOAD.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use zeddy_basic::sysvar;
use zeddy_session::Firmware;
use zeddy_tape::{Program, Tape};

use super::{compare, equal, grammar};
use crate::rig::{REM_BODY, Rig, image, tape};

/// Where BASIC goes on after a line, and after LOAD.
const CONTINUE: u16 = 0x0676;

const MEMORY_1: u16 = sysvar::MEMBOT + 5;
const MEMORY_5: u16 = sysvar::MEMBOT + 25;

const TIMED: [u16; 2] = [sysvar::FRAMES, sysvar::LAST_K];

/// Statements that call USR where they have a `#`.
const CALLS: &[&str] = &[
    "RAND #",
    "RAND #+1",
    "RAND 1+2*(-#)",
    "RUN #",
    "LIST #",
    "GOTO #",
    "GOSUB ABS #",
    "PAUSE #",
    "POKE #,1",
    "POKE 1,#",
    "PLOT #,1",
    "UNPLOT 1,#",
    "LET A=#",
    "LET Z=NOT #",
    "LET NEW2=#",
    "LET SUM=A+#",
    "LET E(2,1)=#",
    "LET A$=CHR$ #",
    "LET D$(1)=CHR$ #",
    "PRINT #",
    "PRINT A$;#",
    "PRINT AT 1,#",
    "PRINT TAB #",
    "LPRINT #",
    "IF # THEN STOP",
    "IF 1 THEN RAND #",
    "FOR I=# TO 2",
    "FOR K=1 TO #",
    "FOR K=1 TO 2 STEP #",
    "RAND E(#,1)",
    "PRINT E(1,E(1,#))",
    "LET E(1,#)=1",
    "INPUT E(#,1)",
    "PRINT A$(#)",
    "PRINT \"AB\"( TO #)",
    "LET B$=(A$+A$)(1 TO #)",
    "PRINT D$(#)",
    "PRINT D$(1,# TO )",
    "LET A$(#)=B$",
    "LET D$(#)=B$",
    "LET D$(1,1 TO #)=B$",
    "DIM G(#)",
    "DIM G$(2,3,#)",
    "RAND VAL \"1+#\"",
    "PRINT STR$ 12+CHR$ #",
];

/// The registers that `names` has, and each system variable that `is_compared`, a line each.
fn seen(rig: &Rig, names: &[&str], is_compared: impl Fn(u16) -> bool) -> Vec<String> {
    let cpu = rig.machine().cpu();
    let registers = [
        ("PC", cpu.pc),
        ("SP", cpu.sp),
        ("AF", cpu.af()),
        ("BC", cpu.bc()),
        ("DE", cpu.de()),
        ("HL", cpu.hl()),
        ("IY", cpu.iy),
        ("I", cpu.i.into()),
        ("DE'", cpu.de_alt),
        ("HL'", cpu.hl_alt),
    ];
    let registers = registers.into_iter().filter(|it| names.contains(&it.0));
    let variables = (sysvar::ERR_NR..sysvar::PROGRAM).filter(|&it| is_compared(it));
    let variables = variables.map(|it| format!("{it:04X}: {:02X}", rig.machine().peek(it)));
    let registers = registers.map(|(name, value)| format!("{name}: {value:04X}"));
    registers.chain(variables).collect()
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn usr_finds_the_registers_and_system_variables_as_on_sinclair() {
    let program = |(mut statements, call): (Vec<String>, &str)| {
        statements.push(call.replace('#', "USR 16514"));
        grammar::program(&statements).replace("1 FAST\n2 RAND 1", "0 REM \\C9\n1 FAST\n2 RAND 1")
    };
    let programs = (vec(grammar::statement(), 0..6), select(CALLS)).prop_map(program);
    compare(programs, equal, |firmware, source| {
        let mut rig = Rig::new(firmware).opening(tape(source));
        rig.run(&format!("break {REM_BODY}\nwait 100"));
        if rig.machine().cpu().pc != REM_BODY {
            return vec!["USR was not reached".to_owned()];
        }
        // Each firmware works out digits in its own way, in memories 0 to 4. INT of a negative
        // number leaves a trace in memory 0.
        let statements = &source[source.find("\n100 ").unwrap()..source.find("\n800 ").unwrap()];
        let has = |words: &[&str]| words.iter().any(|word| statements.contains(word));
        let is_compared = |address| match address {
            sysvar::MEMBOT..MEMORY_5 if has(&["PRINT", "STR$"]) => false,
            sysvar::MEMBOT..MEMORY_1 if has(&["INT"]) && has(&["-"]) => false,
            // They tell how many frames the typed RUN has taken to reach FAST.
            _ => !TIMED
                .iter()
                .any(|&word| (word..word + 2).contains(&address)),
        };
        let names = ["SP", "AF", "BC", "DE", "HL", "IY", "I", "DE'", "HL'"];
        seen(&rig, &names, is_compared)
    });
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn load_leaves_the_registers_and_system_variables_as_on_sinclair() {
    let fields = (sysvar::DEBOUNCE..sysvar::NXTLIN).chain(sysvar::OLDPPC..sysvar::PROGRAM);
    let fields: Vec<u16> = fields.chain(sysvar::CH_ADD..sysvar::MEM).collect();
    let values = vec(any::<u8>(), fields.len()).prop_map(|it| format!("{it:?}"));
    compare(values, equal, |firmware: Firmware, values| {
        let mut image = zeddy_basic::image::starting_at(&image("1 STOP"), 1).unwrap();
        let values = values.trim_matches(['[', ']']).split(", ");
        for (field, value) in fields.iter().zip(values) {
            image[usize::from(field - Program::ADDRESS)] = value.parse().unwrap();
        }
        let tape = Tape::of_programs([Program::untitled("A", &image).unwrap()]);
        let mut rig = Rig::new(firmware).opening(tape);
        rig.run(&format!("break {CONTINUE}\nwait 1"));
        seen(&rig, &["PC", "SP", "BC", "HL", "IY", "I"], |_| true)
    });
}

//! Setting and following BASIC's variables, and stopping by a condition, a label or a line of source.

use zeddy_session::Firmware;

use crate::rig::{Rig, seeded};

on_each_firmware!(
    let_leaves_memory_as_basics_own_let_does,
    let_makes_room_at_an_input_and_between_lines,
    a_variable_is_followed_as_it_moves,
    conditions_are_tested_before_each_line,
    breakpoints_follow_labels_and_source_lines_through_a_rebuild,
);

/// A string that grows keeps moving the variables that were made after it.
const MOVING: &str = "10 LET A$=\"\"\n20 DIM D(2,3)\n30 LET SCORE=0\n40 FOR I=1 TO 30\n\
    50 LET A$=A$+\"X\"\n60 IF I=7 OR I=20 THEN LET SCORE=SCORE+I\n70 IF I=9 THEN LET D(2,1)=5\n80 NEXT I";

fn sorted_variables(rig: &mut Rig) -> Vec<String> {
    let mut rows: Vec<String> = rig.run("vars").lines().map(str::to_owned).collect();
    rows.sort();
    rows
}

fn let_leaves_memory_as_basics_own_let_does(firmware: Firmware) {
    let [mut ours, mut basics] = [(); 2].map(|()| {
        let source = "10 DIM D(2,3)\n20 DIM T$(2,4)\n30 FOR I=1 TO 2\n40 LET S$=\"ABCDE\"";
        let mut rig = Rig::running(firmware.clone(), source);
        rig.run("wait");
        rig
    });
    for assignment in [
        "A=1.5",
        "TOTAL2=A*4",
        "D=7",
        "D(2,I+1)=-3",
        "I=9",
        "S$(2 TO 4)=\"X\"",
        "S$=S$+S$",
        "B$=\"\"",
        "T$(2)=\"LONGER\"",
        "T$(1,2)=\"QR\"",
        "T$(2,2 TO )=\"Z\"",
        "S$=\"A=B\"",
        "D(1+(A=1.5),3)=2",
    ] {
        ours.run(&format!("let {assignment}"));
        basics.enter(&format!("LET {assignment}"));
        assert_eq!(
            sorted_variables(&mut ours),
            sorted_variables(&mut basics),
            "{assignment}"
        );
    }
    ours.enter("PRINT TOTAL2;S$;T$(2)");
    ours.run("expect text \"6A=BLZ\"");
    for (assignment, cause) in [
        ("A=\"X\"", "A holds a number, not a string"),
        ("D(3,1)=1", "subscript out of range for D"),
        ("S$(9)=\"X\"", "subscript out of range for S$"),
        ("E(1)=1", "there is no variable E"),
        ("3=4", "`3` is not a variable"),
        ("A", "usage: let NAME=EXPRESSION"),
    ] {
        assert_eq!(ours.failure(&format!("let {assignment}")), cause);
    }
    let doubling = |_| {
        ours.console
            .execute(&mut ours.session, "let S$=S$+S$", 0)
            .err()
    };
    assert_eq!(
        (0..20).find_map(doubling).unwrap().to_string(),
        "there is no room in memory for S$"
    );
    ours.enter("PRINT TOTAL2+1");
    ours.run("expect text \"7\"");
}

fn let_makes_room_at_an_input_and_between_lines(firmware: Firmware) {
    let source = "10 LET A$=\"A\"\n20 DIM B$(3)\n30 INPUT B$(2 TO 3)\n40 INPUT N\n50 PRINT A$;B$;N;FIRST;Z$\n60 GOTO 60";
    let mut rig = Rig::running(firmware.clone(), source);
    rig.run("let FIRST=1\nwait\nlet A$=\"GROWN\"\nenter XY\nwait\nlet Z$=\"Z\"");
    assert!(
        rig.failure("let N=1")
            .starts_with("N cannot be set in the middle")
    );
    rig.run("enter 4\nwait for \"GROWN XY41Z\"");

    let rig = std::cell::RefCell::new(Rig::running(firmware, &format!("{MOVING}\n90 GOTO 40")));
    rig.borrow_mut().run("wait until I=1");
    let set_anywhere = |(t_states, length): (u64, usize)| {
        let (rig, text) = (&mut *rig.borrow_mut(), "Q".repeat(length));
        rig.session
            .run_until(zeddy_session::Until::BudgetSpent, t_states);
        rig.run(&format!(
            "let Z$=\"{text}\"\nlet A$=\"\"\nstep line 5\nexpect Z$=\"{text}\" AND I>0"
        ));
        Ok(())
    };
    seeded(60)
        .run(&(0..100_000_u64, 0..40_usize), set_anywhere)
        .unwrap();
}

fn a_variable_is_followed_as_it_moves(firmware: Firmware) {
    let mut rig = Rig::running(firmware, MOVING);
    rig.run("watch variable score\nwatch variable D()\nwait\nwait\nwait\nlet SCORE=100\nwait\nwait\nwait");
    let expected = [
        "Breakpoint 2: line 20 made D(2,3)",
        "Breakpoint 1: line 30 set SCORE to 0",
        "Breakpoint 1: line 60 changed SCORE from 0 to 7",
        "Breakpoint 2: line 70 changed D(2,1) from 0 to 5",
        "Breakpoint 1: line 60 changed SCORE from 100 to 120",
    ];
    assert_eq!(rig.notices(), expected);
    let who = |rig: &mut Rig, name| {
        rig.run(&format!("who variable {name}"))
            .split(", after")
            .next()
            .unwrap()
            .to_owned()
    };
    rig.run("frames 1000");
    assert_eq!(
        who(&mut rig, "SCORE"),
        "line 60 changed SCORE from 100 to 120"
    );
    assert_eq!(
        who(&mut rig, "D(2,1)"),
        "line 70 changed D(2,1) from 0 to 5"
    );
    assert_eq!(rig.failure("who variable Q"), "there is no variable Q");

    // Going back into the middle of a line finds no change that was not made.
    rig.run("back line 8\nback 300\nwait");
    assert_eq!(rig.notices(), [""; 0]);
    rig.run("let I=0");
    assert_eq!(
        who(&mut rig, "I"),
        "a `let`, poke or load changed I from 31 to 0"
    );
    rig.enter("LET SCORE=1");
    assert_eq!(
        rig.notices(),
        ["Breakpoint 1: a typed command changed SCORE from 120 to 1"]
    );
}

fn conditions_are_tested_before_each_line(firmware: Firmware) {
    let mut rig = Rig::running(firmware, MOVING);
    assert_eq!(rig.run("wait until LEN A$=3\nline\nprint I"), "60\n3");
    assert_eq!(
        rig.run("break if SCORE>0\nwait\nline\nbreak"),
        "70\n1: any line if SCORE>0"
    );
    assert_eq!(rig.notices(), ["Breakpoint 1: before line 70"]);
    rig.run("delete\nwait until I=31\nexpect report 0/80");
    assert_eq!(
        rig.failure("wait until I=2 for 1"),
        "expected I=2 within 1 seconds, but I is 31"
    );
}

fn breakpoints_follow_labels_and_source_lines_through_a_rebuild(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    let path = rig.write(
        "my game.bas",
        "LET A=1\n@again:\nLET A=A+1\n# Back\nGOTO @again",
    );
    rig.run(&format!(
        "open {path}\nbreak line @AGAIN if A=3\nbreak my game.bas:4 if A=9"
    ));
    assert_eq!(
        rig.run("break\nwait\nprint A"),
        "1: line 12 if A=3\n2: line 14 if A=9\n3"
    );
    rig.write(
        "my game.bas",
        "CLS\nCLS\nCLS\nLET A=1\n@again:\nGOTO @again",
    );
    assert_eq!(
        rig.run(&format!("open {path}\nbreak")),
        "1: line 18 if A=3\n2: line 16 if A=9"
    );
    assert_eq!(
        rig.failure("break line @gone"),
        "no line has the label @gone"
    );
    assert_eq!(
        rig.failure("break my game.bas:7"),
        "my game.bas:7: no BASIC line is here or below"
    );
}

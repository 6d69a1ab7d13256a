//! Logpoints, counts of hits, data breakpoints, restarting, and the arguments of a launch.

use serde_json::json;

use super::editor::{Editor, text};
use super::{GAME, SLD, with_machine_code};
use crate::Home;

fn output(editor: &mut Editor) -> String {
    text(&editor.event("output")["output"])
        .trim_end()
        .to_owned()
}

#[test]
fn a_logpoint_does_not_end_a_step_and_a_count_survives_going_back() {
    let mut editor = Editor::at_entry(Home::new(), GAME);
    let breakpoints = json!([
        {"line": 9, "logMessage": "square {A(2,I)} of {I} {Q}"},
        {"line": 5, "hitCondition": ">= 2"},
        {"line": 6, "hitCondition": "often"},
    ]);
    assert_eq!(
        editor.break_at("game.bas", breakpoints),
        "9 5 `often` is not a count of hits, such as 5, >=5 or %5"
    );
    assert_eq!([editor.go("next"), editor.go("next")][1], "step game.bas:4");
    editor.ask("next", json!({"threadId": 1}));
    assert_eq!(
        output(&mut editor),
        "square 1 of 1 (there is no variable Q)"
    );
    assert_eq!(editor.stop(), "step game.bas:5");
    for (request, expected) in [
        ("continue", "2"),
        ("continue", "3"),
        ("reverseContinue", "2"),
        ("continue", "3"),
    ] {
        assert_eq!(editor.go(request), "breakpoint game.bas:5");
        assert_eq!(editor.evaluate("I"), expected);
    }
}

#[test]
fn data_breakpoints_stop_on_a_variable_and_on_bytes() {
    let mut editor = Editor::at_entry(Home::new(), GAME);
    let mut id_of = |arguments| editor.ask("dataBreakpointInfo", arguments)["dataId"].take();
    let variable = id_of(json!({"variablesReference": 1, "name": "N$"}));
    let bytes = id_of(json!({"variablesReference": 3, "name": "OLDPPC"}));
    assert!(id_of(json!({"variablesReference": 2, "name": "HL"})).is_null());
    editor.ask(
        "setDataBreakpoints",
        json!({"breakpoints": [{"dataId": variable, "condition": "I=2"}]}),
    );
    assert_eq!(
        editor.go("continue"),
        "data breakpoint game.bas:10 game.bas:4"
    );
    let set = editor.ask(
        "setVariable",
        json!({"variablesReference": 1, "name": "N$", "value": "N$+\"YZ\""}),
    );
    assert_eq!(set["value"], "\"X2YZ\"");
    editor.ask(
        "setDataBreakpoints",
        json!({"breakpoints": [{"dataId": bytes, "accessType": "write"}]}),
    );
    assert_eq!(editor.go("continue"), "data breakpoint game.bas:6");
}

#[test]
fn a_restart_reads_the_listing_and_its_binary_again() {
    let home = Home::new();
    home.write("game.asm", "");
    home.write("code.sld", SLD);
    home.write("code.bin", [0x06, 2, 0xCD, 0x88, 0x40, 0xC9, 0x04, 0xC9]);
    let source = "1 REM \\{FILE code.bin}\n2 LET A=USR \\{SYMBOL start}\n3 STOP";
    let mut editor = Editor::at_entry(home, source);
    assert_eq!(editor.break_at("game.asm", json!([{"line": 7}])), "7");
    for (start, expected) in [(2, "3"), (8, "9")] {
        editor.home.write(
            "code.bin",
            [0x06, start, 0xCD, 0x88, 0x40, 0xC9, 0x04, 0xC9],
        );
        assert_eq!(editor.go("restart"), "entry game.bas:1");
        assert_eq!(
            editor.go("continue"),
            "breakpoint game.asm:7 game.asm:3 game.bas:2"
        );
        assert_eq!(editor.evaluate("@B"), expected);
    }
    editor.home.write("game.bas", "");
    assert!(editor.refusal("restart", json!({})).contains("game.bas"));
    assert_eq!(editor.evaluate("@B"), "9");
}

#[test]
fn a_launch_takes_every_flag_of_the_machine_and_warns_of_the_rest() {
    let home = Home::new();
    home.write("game.bas", "10 STOP");
    let mut editor = Editor::new(home);
    let mut launch = json!({
        "type": "zeddy", "__sessionId": "1", "program": "game.bas", "window": false, "stopOnEntry": true,
        "ram": "3k", "hz": 60, "chroma": false, "noRun": false, "memory": "1k",
    });
    let refusal = editor.refusal("launch", launch.clone());
    assert!(
        refusal.contains("'3k'") && refusal.contains("16k"),
        "{refusal}"
    );
    launch["ram"] = "1k".into();
    editor.ask("launch", launch);
    assert_eq!(
        output(&mut editor),
        "Zeddy does not know the launch argument \"memory\", so it does nothing"
    );
    editor.go("configurationDone");
    assert_eq!(
        [
            editor.evaluate("PEEK 16389"),
            editor.evaluate("PEEK MARGIN")
        ],
        ["68", "31"]
    );
}

#[test]
fn a_partial_write_stops_at_the_rom_and_a_new_pc_moves_the_frame() {
    let mut editor = with_machine_code();
    editor.break_at("game.asm", json!([{"line": 2}]));
    assert_eq!(editor.go("continue"), "breakpoint game.asm:2 game.bas:2");
    editor.ask(
        "setVariable",
        json!({"variablesReference": 2, "name": "PC", "value": "16519"}),
    );
    assert_eq!(
        editor.ask("stackTrace", json!({"threadId": 1}))["stackFrames"][0]["line"],
        4
    );
    let write = json!({"memoryReference": "0xFFFF", "data": "AQID", "allowPartial": true});
    assert_eq!(editor.ask("writeMemory", write)["bytesWritten"], 1);
}

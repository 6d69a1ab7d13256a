//! `zeddy dap`, as an editor meets it.

mod editor;
mod rules;

use serde_json::{Value, json};

use crate::Home;
use editor::{Editor, list, text};

const GAME: &str = "\
# Sums
10 DIM A(2,3)
20 FOR I=1 TO 3
30 GOSUB 100
40 NEXT I
50 STOP

100 LET A(2,I)=I*I
110 LET N$=\"X\"+STR$ I
120 RETURN
";

/// `start: ld b,2 / call move / ret`, and `move: inc b / ret`, in a REM.
const CODE: &str = "1 REM \\06\\02\\CD\\88\\40\\C9\\04\\C9\n2 LET A=USR 16514\n3 STOP";
const SLD: &str = "\
|SLD.data.version|1
game.asm|2||0|0|16514|L|,start,
game.asm|2||0|0|16514|T|
game.asm|3||0|0|16516|T|
game.asm|4||0|0|16519|T|
game.asm|6||0|0|16520|L|,move,
game.asm|6||0|0|16520|T|
game.asm|7||0|0|16521|T|
";

fn with_machine_code() -> Editor {
    let home = Home::new();
    home.write("game.asm", "");
    home.write("game.sld", SLD);
    Editor::at_entry(home, CODE)
}

fn children(editor: &mut Editor, arguments: Value) -> (String, Value) {
    let variables = editor.ask("variables", arguments)["variables"].take();
    (
        list(&variables, |it| {
            format!("{}={}", text(&it["name"]), text(&it["value"]))
        }),
        variables,
    )
}

#[test]
fn basic_steps_by_line_and_gosub_in_both_directions() {
    let mut editor = Editor::at_entry(Home::new(), GAME);
    for (command, stop) in [
        ("next", "step game.bas:3"),
        ("next", "step game.bas:4"),
        ("stepIn", "step game.bas:8 game.bas:4"),
        ("stepOut", "step game.bas:5"),
        ("stepBack", "step game.bas:10 game.bas:4"),
        ("next", "step game.bas:5"),
        ("next", "step game.bas:4"),
        ("next", "step game.bas:5"),
        ("reverseContinue", "entry game.bas:2"),
    ] {
        assert_eq!(editor.go(command), stop, "{command}");
    }
    editor.ask("continue", json!({"threadId": 1}));
    assert_eq!(editor.event("exited")["exitCode"], 0);
    editor.event("terminated");
    editor.ask("disconnect", json!({}));
    assert!(editor.adapter.wait().unwrap().success());
}

#[test]
fn a_condition_is_met_forwards_and_backwards_and_variables_are_shown() {
    let mut editor = Editor::at_entry(Home::new(), GAME);
    let wanted =
        json!([{"line": 7, "condition": "I>1"}, {"line": 11}, {"line": 2, "condition": "I>"}]);
    assert_eq!(
        editor.break_at("game.bas", wanted),
        "8 no BASIC line is here or below the expression ends too soon"
    );
    for (command, counter) in [
        ("continue", "2"),
        ("continue", "3"),
        ("reverseContinue", "2"),
        ("continue", "3"),
    ] {
        assert_eq!(editor.go(command), "breakpoint game.bas:8 game.bas:4");
        assert_eq!(editor.evaluate("I"), counter);
    }
    let scope =
        editor.ask("scopes", json!({"frameId": 1}))["scopes"][0]["variablesReference"].take();
    let (shown, variables) = children(&mut editor, json!({"variablesReference": scope}));
    assert_eq!(shown, "A=array(2,3) I=3 N$=\"X2\"");
    let (_, rows) = children(
        &mut editor,
        json!({"variablesReference": variables[0]["variablesReference"]}),
    );
    let row = &rows[1]["variablesReference"];
    editor.ask(
        "setVariable",
        json!({"variablesReference": row, "name": "A(2,3)", "value": "I/2"}),
    );
    let (shown, _) = children(
        &mut editor,
        json!({"variablesReference": row, "start": 1, "count": 5}),
    );
    assert_eq!(shown, "A(2,2)=4 A(2,3)=1.5");
}

#[test]
fn breakpoints_that_come_before_the_launch_are_verified_after_it() {
    let home = Home::new();
    home.write("game.bas", GAME);
    let mut editor = Editor::new(home);
    assert!(
        editor
            .break_at("game.bas", json!([{"line": 9}]))
            .contains("not been launched")
    );
    editor.ask("configurationDone", json!({}));
    assert!(
        editor
            .refusal("launch", json!({"program": "none.bas"}))
            .contains("no such file")
    );
    assert!(
        editor
            .refusal("launch", json!({"program": "game.bas", "model": "pet"}))
            .contains("model")
    );
    editor.ask(
        "launch",
        json!({"program": "game.bas", "window": false, "model": "ts1000", "rom": "builtin"}),
    );
    assert_eq!(editor.event("breakpoint")["breakpoint"]["verified"], true);
    assert_eq!(editor.stop(), "breakpoint game.bas:9 game.bas:4");
}

#[test]
fn the_console_answers_an_input_and_an_error_stops_before_its_report() {
    let mut editor = Editor::at_entry(Home::new(), "10 INPUT N\n20 PRINT N*2\n30 PRINT Q");
    editor.ask("continue", json!({"threadId": 1}));
    assert!(text(&editor.event("output")["output"]).contains("INPUT"));
    editor.evaluate("enter 21");
    assert_eq!(editor.stop(), "exception game.bas:3");
    assert!(
        text(&editor.ask("exceptionInfo", json!({"threadId": 1}))["description"]).contains('Q')
    );
    assert!(editor.evaluate("screen").starts_with("42"));
    assert!(
        editor
            .refusal("evaluate", json!({"expression": "scren"}))
            .contains("did you mean `screen`")
    );
    editor.ask("continue", json!({"threadId": 1}));
    assert_eq!(editor.event("exited")["exitCode"], 1);
}

#[test]
fn a_tape_that_runs_for_ever_is_paused_in_a_listing_made_from_memory() {
    let home = Home::new();
    home.write("loop.bas", "10 CLS\n20 GOTO 20");
    home.output(&["convert", "loop.bas", "loop.p"]);
    let mut editor = Editor::new(home);
    editor.ask("launch", json!({"program": "loop.p", "window": false}));
    let source = json!({"sourceReference": 1});
    editor.ask("configurationDone", json!({}));
    editor.evaluate("frames 600");
    assert_eq!(editor.go("pause"), "pause listing.bas:2");
    assert_eq!(
        editor.ask("source", source.clone())["content"],
        "10 CLS\n20 GOTO 20\n"
    );
    editor.ask(
        "setBreakpoints",
        json!({"source": source, "breakpoints": [{"line": 2}]}),
    );
    assert_eq!(editor.go("continue"), "breakpoint listing.bas:2");
}

#[test]
fn steps_go_from_basic_into_assembler_source_and_back() {
    let mut editor = with_machine_code();
    for (command, stop) in [
        ("next", "step game.bas:2"),
        ("stepIn", "step game.asm:2 game.bas:2"),
        ("next", "step game.asm:3 game.bas:2"),
        ("stepIn", "step game.asm:6 game.asm:3 game.bas:2"),
        ("stepBack", "step game.asm:3 game.bas:2"),
        ("stepIn", "step game.asm:6 game.asm:3 game.bas:2"),
        ("stepOut", "step game.asm:4 game.bas:2"),
        ("next", "step game.bas:3"),
    ] {
        assert_eq!(editor.go(command), stop, "{command}");
    }
}

#[test]
fn machine_code_has_breakpoints_registers_memory_and_disassembly() {
    let mut editor = with_machine_code();
    let wanted = json!([{"line": 3, "condition": "@B=9"}, {"line": 5, "condition": "@B=2"}]);
    assert_eq!(editor.break_at("game.asm", wanted), "3 6");
    assert_eq!(
        editor.go("continue"),
        "breakpoint game.asm:6 game.asm:3 game.bas:2"
    );
    let scope =
        editor.ask("scopes", json!({"frameId": 1}))["scopes"][0]["variablesReference"].take();
    editor.ask(
        "setVariable",
        json!({"variablesReference": scope, "name": "B", "value": "$10"}),
    );
    let (shown, _) = children(&mut editor, json!({"variablesReference": scope}));
    assert!(
        shown.starts_with("PC=$4088 (16520)") && shown.contains(" B=$10 (16)"),
        "{shown}"
    );

    let around =
        json!({"memoryReference": "0x4088", "instructionOffset": -2, "instructionCount": 3});
    let code = editor.ask("disassemble", around);
    let show = |it: &Value| {
        format!(
            "{} {}@{}",
            text(&it["address"]),
            text(&it["instruction"]),
            it["line"]
        )
    };
    assert_eq!(
        list(&code["instructions"], show),
        "0x4084 CALL move@3 0x4087 RET@4 0x4088 INC B@6"
    );
    let edge = json!({"memoryReference": "0", "instructionOffset": -2, "instructionCount": 4});
    assert_eq!(
        editor.ask("disassemble", edge)["instructions"][2]["address"],
        "0x0000"
    );

    editor.ask(
        "writeMemory",
        json!({"memoryReference": "move", "data": "BQ=="}),
    );
    let read = |editor: &mut Editor, at: &str| {
        editor.ask("readMemory", json!({"memoryReference": at, "count": 2}))
    };
    assert_eq!(
        read(&mut editor, "0x4088"),
        json!({"address": "0x4088", "data": "Bck="})
    );
    assert_eq!(
        text(&read(&mut editor, "0xFFFF")["data"])
            .matches('=')
            .count(),
        2
    );
    let at_return = json!([{"instructionReference": "0x4088", "offset": -1}]);
    editor.ask(
        "setInstructionBreakpoints",
        json!({"breakpoints": at_return}),
    );
    assert_eq!(
        editor.go("continue"),
        "instruction breakpoint game.asm:4 game.bas:2"
    );
    assert_eq!(editor.evaluate("@B"), "15");
    editor.ask(
        "setFunctionBreakpoints",
        json!({"breakpoints": [{"name": "start"}]}),
    );
    editor.break_at("game.asm", json!([]));
    assert_eq!(
        editor.go("reverseContinue"),
        "function breakpoint game.asm:2 game.bas:2"
    );
}

#[test]
fn a_malformed_or_oversized_message_gets_an_error_and_the_next_is_answered() {
    let mut editor = Editor::at_entry(Home::new(), GAME);
    let framed = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    for (bytes, cause) in [
        (framed("{\"seq\":"), "not JSON"),
        (framed(&"[".repeat(100_000)), "not JSON"),
        (framed("[]"), "no request"),
        (framed(r#"{"seq":1,"type":"request"}"#), "malformed"),
        (framed(&" ".repeat(5 << 20)), "too large"),
        (
            "Content-Length: 99999999999999999999999\r\n\r\n".to_owned(),
            "too large",
        ),
        ("Content-Length: -1\r\n\r\n{}".to_owned(), "not a number"),
        (
            "Content-Type: json\r\n\r\n{}".to_owned(),
            "no Content-Length",
        ),
        ("x".repeat(5000), "no end"),
    ] {
        editor.send_bytes(bytes.as_bytes());
        assert!(
            text(&editor.response()["message"]).contains(cause),
            "{cause}"
        );
        assert_eq!(editor.evaluate("1+1"), "2");
    }
    for (command, arguments) in [
        ("fly", json!({})),
        ("variables", json!({"variablesReference": -1})),
        ("variables", json!({"variablesReference": 99})),
        (
            "disassemble",
            json!({"memoryReference": "0", "instructionCount": i64::MAX}),
        ),
        (
            "writeMemory",
            json!({"memoryReference": "0", "data": "AA=="}),
        ),
        ("setBreakpoints", json!([])),
    ] {
        editor.refusal(command, arguments);
    }
    drop(editor.adapter.stdin.take());
    assert!(editor.adapter.wait().unwrap().success());
}

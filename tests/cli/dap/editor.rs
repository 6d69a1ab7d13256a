//! An editor's side of the protocol.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::Home;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

pub(super) struct Editor {
    pub(super) home: Home,
    pub(super) adapter: Child,
    messages: Receiver<Value>,
    events: VecDeque<Value>,
    seq: u64,
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    let mut body = vec![
        0;
        header
            .strip_prefix("Content-Length: ")?
            .trim()
            .parse::<usize>()
            .unwrap()
            + 2
    ];
    Read::read_exact(output, &mut body).unwrap();
    Some(serde_json::from_slice(&body).unwrap())
}

impl Editor {
    pub(super) fn new(home: Home) -> Self {
        let mut command = home.command(&["dap"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut adapter = command.env_remove("DISPLAY").spawn().unwrap();
        let mut output = BufReader::new(adapter.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|it| sender.send(it))
        });
        let mut editor = Self {
            home,
            adapter,
            messages,
            events: VecDeque::new(),
            seq: 0,
        };
        editor.ask("initialize", json!({"adapterID": "zeddy"}));
        editor
    }

    /// With `game.bas` stopped before its first line.
    pub(super) fn at_entry(home: Home, listing: &str) -> Self {
        home.write("game.bas", listing);
        let mut editor = Self::new(home);
        editor.ask(
            "launch",
            json!({"program": "game.bas", "window": false, "stopOnEntry": true}),
        );
        assert!(
            editor
                .go("configurationDone")
                .starts_with("entry game.bas:")
        );
        editor
    }

    pub(super) fn send_bytes(&mut self, bytes: &[u8]) {
        self.adapter
            .stdin
            .as_mut()
            .unwrap()
            .write_all(bytes)
            .unwrap();
    }

    pub(super) fn response(&mut self) -> Value {
        loop {
            match self.messages.recv_timeout(PATIENCE).unwrap() {
                message if message["type"] == "response" => return message,
                event => self.events.push_back(event),
            }
        }
    }

    pub(super) fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.seq += 1;
        let body =
            json!({"seq": self.seq, "type": "request", "command": command, "arguments": arguments})
                .to_string();
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
        let response = self.response();
        assert_eq!(response["request_seq"], self.seq);
        response
    }

    /// The body of the response to a request that succeeds.
    #[track_caller]
    pub(super) fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.request(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    #[track_caller]
    pub(super) fn refusal(&mut self, command: &str, arguments: Value) -> String {
        let response = self.request(command, arguments);
        assert_eq!(response["success"], false, "{response}");
        text(&response["message"])
    }

    /// The body of the next event of a kind.
    #[track_caller]
    pub(super) fn event(&mut self, kind: &str) -> Value {
        loop {
            let waiting = self.events.pop_front();
            let mut event =
                waiting.unwrap_or_else(|| self.messages.recv_timeout(PATIENCE).unwrap());
            if event["event"] == kind {
                return event["body"].take();
            }
            assert!(
                event["event"] != "stopped" && event["event"] != "terminated",
                "{event}"
            );
        }
    }

    /// The reason for the next stop, and then each frame's file and line.
    #[track_caller]
    pub(super) fn stop(&mut self) -> String {
        let reason = text(&self.event("stopped")["reason"]);
        let frames = self.ask("stackTrace", json!({"threadId": 1}));
        let place = |frame: &Value| format!("{}:{}", text(&frame["source"]["name"]), frame["line"]);
        format!("{reason} {}", list(&frames["stackFrames"], place))
    }

    #[track_caller]
    pub(super) fn go(&mut self, command: &str) -> String {
        self.ask(command, json!({"threadId": 1}));
        self.stop()
    }

    /// Sets a file's breakpoints, and gives the line or the message of each.
    pub(super) fn break_at(&mut self, file: &str, breakpoints: Value) -> String {
        let source = json!({"path": self.home.0.path().join(file)});
        let set = self.ask(
            "setBreakpoints",
            json!({"source": source, "breakpoints": breakpoints}),
        );
        list(&set["breakpoints"], |it| {
            text(
                &it[if it["verified"] == true {
                    "line"
                } else {
                    "message"
                }],
            )
        })
    }

    #[track_caller]
    pub(super) fn evaluate(&mut self, expression: &str) -> String {
        text(
            &self.ask(
                "evaluate",
                json!({"expression": expression, "context": "repl"}),
            )["result"],
        )
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.adapter.kill();
        let _ = self.adapter.wait();
    }
}

pub(super) fn text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

pub(super) fn list(array: &Value, show: impl Fn(&Value) -> String) -> String {
    let items: Vec<String> = array.as_array().unwrap().iter().map(show).collect();
    items.join(" ")
}

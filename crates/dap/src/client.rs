//! The editor at the other end: its requests, and our responses and events.

use std::collections::VecDeque;
use std::io::{BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::framing::{self, Frames};

/// An editor that sends more than this without waiting is made to wait.
const MOST_QUEUED: usize = 16;

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Request {
    seq: i64,
    pub(crate) command: String,
    #[serde(default)]
    arguments: Value,
    /// Why the message is no request.
    #[serde(skip)]
    pub(crate) fault: Option<String>,
}

impl Request {
    /// `None` for a response or an event, which call for no answer.
    fn of(frame: Result<Vec<u8>, String>) -> Option<Self> {
        let faulty = |message: &Value, fault| Self {
            seq: message["seq"].as_i64().unwrap_or(0),
            command: message["command"].as_str().unwrap_or_default().to_owned(),
            fault: Some(fault),
            ..Self::default()
        };
        let parse = |body: Vec<u8>| {
            serde_json::from_slice(&body).map_err(|error| format!("a message is not JSON: {error}"))
        };
        let message: Value = match frame.and_then(parse) {
            Ok(message) => message,
            Err(fault) => return Some(faulty(&Value::Null, fault)),
        };
        match message["type"].as_str() {
            Some("response" | "event") => None,
            Some("request") => Some(Self::deserialize(&message).unwrap_or_else(|error| {
                faulty(&message, format!("a request is malformed: {error}"))
            })),
            _ => Some(faulty(&message, "a message is no request".to_owned())),
        }
    }

    pub(crate) fn arguments<T: DeserializeOwned>(&self) -> Result<T> {
        let none = json!({});
        let arguments = match &self.arguments {
            Value::Null => &none,
            given => given,
        };
        T::deserialize(arguments).with_context(|| format!("bad arguments for {}", self.command))
    }
}

pub(crate) struct Client {
    requests: Receiver<Request>,
    /// Requests that have come, and are to be answered before any others.
    pub(crate) waiting: VecDeque<Request>,
    output: Box<dyn Write>,
    seq: u64,
    /// Events wait for the response to the request that caused them.
    events: Vec<Value>,
    pub(crate) is_gone: bool,
    /// What the editor calls a file's first line, and a line's first column.
    pub(crate) first_line: usize,
    pub(crate) first_column: usize,
}

impl Client {
    pub(crate) fn new(input: impl Read + Send + 'static, output: Box<dyn Write>) -> Self {
        let (sender, requests) = mpsc::sync_channel(MOST_QUEUED);
        thread::spawn(move || {
            let mut all = Frames::new(BufReader::new(input)).filter_map(Request::of);
            all.try_for_each(|request| sender.send(request))
        });
        Self {
            requests,
            waiting: VecDeque::new(),
            output,
            seq: 0,
            events: Vec::new(),
            is_gone: false,
            first_line: 1,
            first_column: 1,
        }
    }

    /// Waits at most so long for one more request to join those that are waiting, and says if one did.
    pub(crate) fn receive(&mut self, patience: Duration) -> bool {
        match self.requests.recv_timeout(patience) {
            Ok(request) => self.waiting.push_back(request),
            Err(error) => {
                self.is_gone |= error == RecvTimeoutError::Disconnected && self.waiting.is_empty();
                return false;
            }
        }
        true
    }

    pub(crate) fn next_request(&mut self) -> Option<Request> {
        if self.waiting.is_empty() {
            self.receive(Duration::ZERO);
        }
        if self.is_gone {
            return None;
        }
        self.waiting.pop_front()
    }

    pub(crate) fn respond(&mut self, request: &Request, outcome: Result<Value>) {
        let mut response = json!({
            "type": "response",
            "request_seq": request.seq,
            "command": request.command,
            "success": outcome.is_ok(),
        });
        match outcome {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(error) => {
                let text = format!("{error:#}");
                // With no variables to put in, an editor shows the braces of a format as they are.
                let shown = request.command == "launch";
                response["body"] = json!({"error": {"id": 1, "format": text, "showUser": shown}});
                response["message"] = text.into();
            }
        }
        self.send(response);
        self.flush();
    }

    pub(crate) fn event(&mut self, event: &str, body: Value) {
        self.events
            .push(json!({"type": "event", "event": event, "body": body}));
    }

    /// Puts a line in the editor's debug console.
    pub(crate) fn print(&mut self, category: &str, text: &str) {
        let body = json!({"category": category, "output": format!("{text}\n")});
        self.event("output", body);
    }

    pub(crate) fn flush(&mut self) {
        for event in std::mem::take(&mut self.events) {
            self.send(event);
        }
    }

    fn send(&mut self, mut message: Value) {
        self.seq += 1;
        message["seq"] = self.seq.into();
        self.is_gone |= framing::write(&mut self.output, &message.to_string()).is_err();
    }

    /// A line of a file, counted from 1, as the editor counts it.
    pub(crate) fn line(&self, line: usize) -> usize {
        (line + self.first_line).saturating_sub(1)
    }
}

//! A file or stream of monitor commands.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::messages::plainly;

/// Room to poke the whole of memory.
const LONGEST_LINE: u64 = 1024 * 1024;
const LARGEST_FILE: u64 = 64 * 1024 * 1024;

pub(super) struct Script {
    name: String,
    reader: Box<dyn BufRead>,
    /// A stream is read a line at a time, so that another program can hold a conversation.
    is_stream: bool,
}

impl Script {
    pub(super) fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self {
                name: "standard input".to_owned(),
                reader: Box::new(io::stdin().lock()),
                is_stream: true,
            });
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(plainly).context(name.clone())?;
        Ok(Self {
            name,
            reader: Box::new(BufReader::new(file)),
            is_stream: !path.is_file(),
        })
    }

    pub(super) fn run(mut self, mut execute: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let (name, mut number) = (self.name.clone(), 1u64);
        let place = |number| format!("{name}: line {number}");
        while let Some(bytes) = self.read_more().with_context(|| place(number))? {
            for line in zeddy_basic::text::decode(&bytes).lines() {
                execute(line).with_context(|| place(number))?;
                number += 1;
            }
        }
        Ok(())
    }

    fn read_more(&mut self) -> Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        // Text with a byte order mark was saved by an editor, so it is read whole.
        let is_marked = matches!(self.reader.fill_buf().map_err(plainly)?, [0xFE | 0xFF, ..]);
        if self.is_stream && !is_marked {
            let mut line = self.reader.by_ref().take(LONGEST_LINE);
            line.read_until(b'\n', &mut bytes).map_err(plainly)?;
            ensure!(line.limit() > 0, "the line is too long");
        } else {
            let mut rest = self.reader.by_ref().take(LARGEST_FILE);
            rest.read_to_end(&mut bytes).map_err(plainly)?;
            ensure!(
                rest.limit() > 0,
                "too large: the limit is {} MB",
                LARGEST_FILE >> 20
            );
        }
        Ok((!bytes.is_empty()).then_some(bytes))
    }
}

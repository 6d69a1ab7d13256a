//! Messages on a stream: a `Content-Length` header, a blank line and that many bytes.

use std::io::{self, BufRead, Read, Write};

const LENGTH_HEADER: &str = "content-length:";
/// Writing the whole of memory takes a fortieth of this.
const LARGEST_MESSAGE: u64 = 4 * 1024 * 1024;
const LONGEST_HEADER: u64 = 1024;
/// How much of an overlong line is kept, in case a header ends it.
const HEADER_TAIL: usize = 64;

pub(crate) fn write(output: &mut dyn Write, body: &str) -> io::Result<()> {
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}

/// Gives each message's body, or why there is none. After a fault it looks for the next length header,
/// since a length that was refused cannot be trusted to skip by.
pub(crate) struct Frames<R> {
    input: R,
    is_lost: bool,
}

impl<R: BufRead> Frames<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            input,
            is_lost: false,
        }
    }

    /// `None` at the end of the stream.
    fn length(&mut self) -> Option<Result<u64, String>> {
        let (mut line, mut length, mut has_header) = (Vec::new(), None, false);
        loop {
            let mut limited = self.input.by_ref().take(LONGEST_HEADER);
            if limited.read_until(b'\n', &mut line).ok()? == 0 {
                return None;
            }
            if !line.ends_with(b"\n") {
                if !self.is_lost {
                    return Some(Err("a header has no end".to_owned()));
                }
                line.drain(..line.len().saturating_sub(HEADER_TAIL));
                continue;
            }
            let header = String::from_utf8_lossy(&std::mem::take(&mut line)).to_ascii_lowercase();
            match (header.rsplit_once(LENGTH_HEADER), header.trim()) {
                (Some((_, value)), _) => {
                    (length, self.is_lost) = (Some(parse_length(value.trim())), false)
                }
                _ if self.is_lost => {}
                (None, "") if length.is_some() => return length,
                (None, "") if has_header => {
                    return Some(Err("a message has no Content-Length".to_owned()));
                }
                (None, "") => {}
                (None, _) => has_header = true,
            }
        }
    }
}

fn parse_length(text: &str) -> Result<u64, String> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match text.parse() {
        Ok(length) if length <= LARGEST_MESSAGE => Ok(length),
        _ if is_number => Err(format!(
            "a message is too large: the limit is {} MB",
            LARGEST_MESSAGE >> 20
        )),
        _ => Err("a message's Content-Length is not a number".to_owned()),
    }
}

impl<R: BufRead> Iterator for Frames<R> {
    type Item = Result<Vec<u8>, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let length = self.length()?;
        self.is_lost = length.is_err();
        Some(length.and_then(|length| {
            let mut body = Vec::new();
            match self.input.by_ref().take(length).read_to_end(&mut body) {
                Ok(count) if count as u64 == length => Ok(body),
                _ => Err("the input ends inside a message".to_owned()),
            }
        }))
    }
}

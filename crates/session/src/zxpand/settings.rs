//! The commands that take a line of text: CONFIG and ZXPAND.

use zeddy_basic::charset::INVERSE;
use zeddy_basic::{DisplayFile, sysvar};

use super::names::{IfTaken, codes_of, text_of};
use super::overlay::{OVERLAY_OFF, RAM_HIGH, RAM_LOW};
use super::{Refusal, Reply, SUCCESS, Service};

impl Service<'_> {
    /// Changes a setting, such as `M=H`. One that only asks for a value is passed over.
    pub(crate) fn configure(&mut self, codes: &[u8]) -> Result<Reply, Refusal> {
        let text = text_of(codes);
        // The first byte of the buffer says that there is nothing to print.
        let mut reply = Reply::done(vec![0]);
        match text.split_once('=').unwrap_or((&text, "")) {
            ("J", _) => {
                let chosen = codes.get("J=".len()..).and_then(<[u8]>::first_chunk);
                let chosen: [u8; 5] = *chosen.ok_or(Refusal::BadArgument)?;
                self.drive.joystick_codes = Some(chosen.map(|code| code & !INVERSE));
            }
            ("D", "") => self.enter("/")?,
            ("D", path) => self.enter(path)?,
            ("X", _) => reply.control = Some(OVERLAY_OFF),
            ("M", "L") => reply.control = Some(RAM_LOW),
            ("M", "H") => reply.control = Some(RAM_HIGH),
            ("O", "0") => self.drive.if_taken = IfTaken::Refuse,
            ("O", "1") => self.drive.if_taken = IfTaken::BackUp,
            ("O", "2") => self.drive.if_taken = IfTaken::Replace,
            ("M" | "O" | "V", "") | ("C", _) => {}
            _ => return Err(Refusal::BadArgument),
        }
        Ok(reply)
    }

    /// `DEL NAME`, `REN OLD NEW` or `GET PARAM`. A name by itself is the first ZXpand's DELETE.
    /// Returns the answer, if it has one, which BASIC finds in the printer's buffer.
    pub(crate) fn obey_verb(&mut self, text: &str) -> Result<Vec<u8>, Refusal> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            _ if asks_for_parameter(text) => return Ok(self.parameter()),
            [verb, name] if verb.starts_with("DEL") => self.delete(name),
            [verb, old, new] if verb.starts_with("REN") => self.rename(old, new),
            [name] => self.delete(name),
            _ => Err(Refusal::BadArgument),
        }?;
        Ok(Vec::new())
    }

    /// The kind of answer, its status, the text's length and address, and the text.
    fn parameter(&self) -> Vec<u8> {
        const TEXT: u8 = 1;
        const HEADER: u16 = 5;
        let room = DisplayFile::COLUMNS - usize::from(HEADER);
        let text: Vec<u8> = codes_of(&self.drive.parameter).take(room).collect();
        let [low, high] = (sysvar::PRBUFF + HEADER).to_le_bytes();
        [&[TEXT, SUCCESS, text.len() as u8, low, high], &text[..]].concat()
    }
}

/// Whether a command is `GET PARAM`. A ZXpand reads three letters of each word.
pub(crate) fn asks_for_parameter(text: &str) -> bool {
    matches!(
        text.split_whitespace().collect::<Vec<_>>()[..],
        [verb, noun] if verb.starts_with("GET") && noun.starts_with("PAR")
    )
}

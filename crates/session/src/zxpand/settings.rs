//! The commands that take a line of text: CONFIG and ZXPAND.

use zeddy_basic::charset::INVERSE;

use super::names::{IfTaken, text_of};
use super::overlay::{OVERLAY_OFF, RAM_HIGH, RAM_LOW};
use super::{Refusal, Reply, Service};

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

    /// `DEL NAME` or `REN OLD NEW`. A name by itself is the first ZXpand's DELETE.
    pub(crate) fn obey_verb(&mut self, text: &str) -> Result<(), Refusal> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [verb, name] if verb.starts_with("DEL") => self.delete(name),
            [verb, old, new] if verb.starts_with("REN") => self.rename(old, new),
            [name] => self.delete(name),
            _ => Err(Refusal::BadArgument),
        }
    }
}

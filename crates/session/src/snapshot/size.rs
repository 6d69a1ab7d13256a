//! Keeps a small snapshot from unpacking into more memory than any real one takes.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use ciborium_ll::{Decoder, Header};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use super::Cause;

/// Room for 43 million pulses. A real tape's take three bytes each, so no file holds more.
const MOST_BYTES: u64 = 168 * 1024 * 1024;
/// A number is most often a pulse.
const NUMBER_BYTES: u64 = size_of::<u32>() as u64;
/// What a list or a text takes besides its contents, here and in history's first copy.
const HEADER_BYTES: u64 = 96;

/// Adds up the memory that some CBOR would take, without keeping any of it.
pub(super) fn check(mut contents: impl Read) -> Result<(), Cause> {
    let (mut items, mut bytes) = (1u64, 0u64);
    while items > 0 {
        let header = Decoder::from(&mut contents).pull();
        let (inner_items, length) = match header.map_err(|_| Cause::senseless())? {
            Header::Array(Some(count)) => (count as u64, Some(0)),
            Header::Map(Some(count)) => ((count as u64).saturating_mul(2), Some(0)),
            Header::Bytes(Some(length)) | Header::Text(Some(length)) => (0, Some(length as u64)),
            Header::Tag(_) => (1, None),
            Header::Positive(_) | Header::Negative(_) | Header::Float(_) | Header::Simple(_) => {
                (0, None)
            }
            // Zeddy gives every list and text its length.
            _ => return Err(Cause::senseless()),
        };
        items = (items - 1).saturating_add(inner_items);
        // A list's items count as soon as it announces them. Bytes are copied once on their way.
        let own_bytes = length.map_or(0, |it| it.saturating_mul(2).saturating_add(HEADER_BYTES));
        let inner_bytes = inner_items.saturating_mul(NUMBER_BYTES);
        bytes = bytes.saturating_add(own_bytes).saturating_add(inner_bytes);
        if bytes > MOST_BYTES {
            return Err(Cause::TooLarge(MOST_BYTES >> 20));
        }
        if let Some(length @ 1..) = length {
            io::copy(&mut contents.by_ref().take(length), &mut io::sink())
                .map_err(|_| Cause::senseless())?;
        }
    }
    Ok(())
}

/// Pulses that are read straight into their shared place. By way of a `Vec` they take twice the room.
#[derive(serde::Serialize)]
#[serde(transparent)]
pub(super) struct Pulses(pub(super) Arc<[u32]>);

impl<'de> Deserialize<'de> for Pulses {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(PulseReader)
    }
}

struct PulseReader;

impl<'de> Visitor<'de> for PulseReader {
    type Value = Pulses;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of pulses")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Pulses, A::Error> {
        let missing = || de::Error::custom("a pulse is missing");
        // `check` has seen that the length is there, and is within the limit.
        let count = list.size_hint().ok_or_else(missing)?;
        let mut pulses: Arc<[u32]> = std::iter::repeat_n(0, count).collect();
        for pulse in Arc::make_mut(&mut pulses) {
            *pulse = list.next_element()?.ok_or_else(missing)?;
        }
        Ok(Pulses(pulses))
    }
}

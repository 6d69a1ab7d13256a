//! Memory as bytes and as instructions.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_session::Session;
use zeddy_z80::Instruction;

use crate::client::{Client, Request};
use crate::sources;

const MEMORY_SIZE: i64 = 0x1_0000;
/// An editor asks for some hundreds of instructions around the one that it shows.
const MOST_INSTRUCTIONS: i64 = 10_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    memory_reference: String,
    offset: Option<i64>,
    #[serde(default)]
    count: u64,
    #[serde(default)]
    data: String,
    #[serde(default)]
    instruction_count: i64,
    instruction_offset: Option<i64>,
    allow_partial: Option<bool>,
}

pub(crate) fn reference(address: i64) -> String {
    if address < 0 {
        address.to_string()
    } else {
        format!("0x{address:04X}")
    }
}

/// A reference is any address that the monitor takes. With its offset, it may lie outside memory.
pub(crate) fn address(reference: &str, offset: Option<i64>, session: &Session) -> Result<i64> {
    let offset = offset.unwrap_or(0).clamp(i32::MIN.into(), i32::MAX.into());
    Ok(i64::from(session.debugger().parse_address(reference)?) + offset)
}

pub(crate) fn read(request: &Request, session: &Session) -> Result<Value> {
    let arguments: Arguments = request.arguments()?;
    let start = address(&arguments.memory_reference, arguments.offset, session)?;
    let end = start.saturating_add_unsigned(arguments.count);
    if start < 0 {
        return Ok(json!({"address": reference(start), "unreadableBytes": end.min(0) - start}));
    }
    let bytes: Vec<u8> = (start..end.min(MEMORY_SIZE))
        .map(|it| session.machine().peek(it as u16))
        .collect();
    Ok(json!({"address": reference(start), "data": BASE64_STANDARD.encode(bytes)}))
}

pub(crate) fn write(request: &Request, session: &mut Session) -> Result<Value> {
    let arguments: Arguments = request.arguments()?;
    let start = address(&arguments.memory_reference, arguments.offset, session)?;
    let bytes = BASE64_STANDARD.decode(&arguments.data).ok();
    let mut bytes = bytes.context("the data is not base64")?;
    let is_ram = |address| u16::try_from(address).is_ok_and(|it| session.machine().is_ram(it));
    if let Some(outside) = (start..).take(bytes.len()).find(|&it| !is_ram(it)) {
        ensure!(
            arguments.allow_partial == Some(true),
            "there is no RAM at {}",
            reference(outside)
        );
        bytes.truncate((outside - start) as usize);
    }
    session.edit_memory(start as u16, &bytes);
    Ok(json!({"bytesWritten": bytes.len()}))
}

pub(crate) fn disassemble(request: &Request, session: &Session, client: &Client) -> Result<Value> {
    let arguments: Arguments = request.arguments()?;
    let base = address(&arguments.memory_reference, arguments.offset, session)?;
    let offset = arguments.instruction_offset.unwrap_or(0);
    let count = arguments.instruction_count;
    ensure!(
        (0..=MOST_INSTRUCTIONS).contains(&count)
            && (-MOST_INSTRUCTIONS..=MOST_INSTRUCTIONS).contains(&offset),
        "too many instructions: the limit is {MOST_INSTRUCTIONS}"
    );
    let peek = |address| session.machine().peek(address);
    let decode = |address: i64| Some(Instruction::decode(address.try_into().ok()?, peek));
    // Outside memory, each address is an invalid instruction of one byte.
    let after =
        |&address: &i64| Some(address + decode(address).map_or(1, |it| it.bytes().len() as i64));
    let before =
        |&address: &i64| match u16::try_from(address).map(|it| Instruction::before(it, peek)) {
            Ok(earlier) if i64::from(earlier) < address => Some(earlier.into()),
            _ => Some(address - 1),
        };
    let mut earlier: Vec<i64> = std::iter::successors(before(&base), before)
        .take((-offset).max(0) as usize)
        .collect();
    earlier.reverse();
    let later = std::iter::successors(Some(base), after).skip(offset.max(0) as usize);
    let entry = |address| match decode(address) {
        Some(instruction) => describe(&instruction, session, client),
        None => {
            json!({"address": reference(address), "instruction": "", "presentationHint": "invalid"})
        }
    };
    let addresses = earlier.into_iter().chain(later).take(count as usize);
    Ok(json!({"instructions": Vec::from_iter(addresses.map(entry))}))
}

fn describe(instruction: &Instruction, session: &Session, client: &Client) -> Value {
    let (symbols, address) = (session.debugger().symbols(), instruction.address());
    let mut entry = json!({
        "address": reference(address.into()),
        "instructionBytes": zeddy_monitor::hex(instruction.bytes()),
        "instruction": instruction.labelled(|it| symbols.name_at(it)).to_string(),
    });
    if let Some(name) = symbols.name_at(address) {
        entry["symbol"] = name.into();
    }
    if let Some(source) = symbols.source_at(address) {
        entry["location"] = sources::file(source.path);
        entry["line"] = client.line(source.line).into();
    }
    entry
}

//! Commands that look at the Z80 and its code.

use zeddy_machine::Cpu;
use zeddy_session::words::excerpt;
use zeddy_z80::Instruction;

use crate::arguments::{byte, number, words};
use crate::memory::hex;
use crate::{Command, CommandError, Reply};
use zeddy_session::Session;

const INSTRUCTIONS_SHOWN: u16 = 10;
/// The bits of F, from bit 7 down.
const FLAG_LETTERS: &str = "SZYHXPNC";

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "regs",
        arguments: "[NAME VALUE]...",
        summary: "Print the Z80's registers, or set some.",
        start: regs,
    },
    Command {
        name: "dis",
        arguments: "[ADDR [COUNT]]",
        summary: "Disassemble from an address, or from PC.",
        start: disassemble,
    },
];

fn regs(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let words = words(arguments);
    let (assignments, []) = words.as_chunks() else {
        return Err(CommandError::Usage);
    };
    let mut cpu = session.machine().cpu().clone();
    if assignments.is_empty() {
        return Ok(describe(&cpu));
    }
    for [name, value] in assignments {
        set_register(&mut cpu, &name.to_ascii_uppercase(), value, session)?;
    }
    session.set_cpu(cpu);
    Ok(Reply::silent())
}

fn describe(cpu: &Cpu) -> Reply {
    let pairs = |pairs: &[(&str, u16)]| {
        pairs
            .iter()
            .map(|(name, value)| format!("{name}={value:04X} "))
            .collect::<String>()
    };
    let is_set = |place: usize| cpu.f.reverse_bits() >> place & 1 == 1;
    let flags: String = FLAG_LETTERS
        .char_indices()
        .map(|(place, letter)| if is_set(place) { letter } else { '-' })
        .collect();
    let main = [
        ("PC", cpu.pc),
        ("SP", cpu.sp),
        ("AF", cpu.af()),
        ("BC", cpu.bc()),
        ("DE", cpu.de()),
        ("HL", cpu.hl()),
        ("IX", cpu.ix),
        ("IY", cpu.iy),
    ];
    let others = [
        ("AF'", cpu.af_alt),
        ("BC'", cpu.bc_alt),
        ("DE'", cpu.de_alt),
        ("HL'", cpu.hl_alt),
    ];
    let (enabled, halted) = (
        if cpu.iff1 { "EI" } else { "DI" },
        if cpu.halted { " halted" } else { "" },
    );
    Reply::lines([
        format!("{}{flags}", pairs(&main)),
        format!(
            "{}I={:02X} R={:02X} IM={} {enabled}{halted}",
            pairs(&others),
            cpu.i,
            cpu.r(),
            cpu.im
        ),
    ])
}

fn set_register(
    cpu: &mut Cpu,
    name: &str,
    value: &str,
    session: &Session,
) -> Result<(), CommandError> {
    let word = || session.debugger().parse_address(value);
    match name {
        "A" => cpu.a = byte(value)?,
        "F" => cpu.f = byte(value)?,
        "B" => cpu.b = byte(value)?,
        "C" => cpu.c = byte(value)?,
        "D" => cpu.d = byte(value)?,
        "E" => cpu.e = byte(value)?,
        "H" => cpu.h = byte(value)?,
        "L" => cpu.l = byte(value)?,
        "I" => cpu.i = byte(value)?,
        "R" => cpu.set_r(byte(value)?),
        "IM" => cpu.im = number(value, "an interrupt mode", 0..=2)?,
        "AF" => cpu.set_af(word()?),
        "BC" => cpu.set_bc(word()?),
        "DE" => cpu.set_de(word()?),
        "HL" => cpu.set_hl(word()?),
        "IX" => cpu.ix = word()?,
        "IY" => cpu.iy = word()?,
        "SP" => cpu.sp = word()?,
        "PC" => (cpu.pc, cpu.halted) = (word()?, false),
        "AF'" => cpu.af_alt = word()?,
        "BC'" => cpu.bc_alt = word()?,
        "DE'" => cpu.de_alt = word()?,
        "HL'" => cpu.hl_alt = word()?,
        _ => {
            return Err(CommandError::Failed(format!(
                "there is no register {}",
                excerpt(name)
            )));
        }
    }
    Ok(())
}

fn disassemble(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let (machine, symbols) = (session.machine(), session.debugger().symbols());
    let (start, count) = match words(arguments)[..] {
        [] => (machine.cpu().pc, INSTRUCTIONS_SHOWN),
        [start] => (session.debugger().parse_address(start)?, INSTRUCTIONS_SHOWN),
        [start, count] => (
            session.debugger().parse_address(start)?,
            number(count, "a count", 1..=u16::MAX)?,
        ),
        _ => return Err(CommandError::Usage),
    };
    let instructions =
        Instruction::stream(start, |address| machine.peek(address)).take(count.into());
    Ok(Reply::lines(instructions.map(|instruction| {
        let address = instruction.address();
        let label = symbols
            .name_at(address)
            .map(|name| format!("{name}:\n"))
            .unwrap_or_default();
        let text = instruction.labelled(|operand| symbols.name_at(operand));
        format!(
            "{label}{address:04X}  {:11}  {text}",
            hex(instruction.bytes())
        )
    })))
}

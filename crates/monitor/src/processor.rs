//! Commands that look at the Z80 and its code.

use zeddy_machine::Cpu;
use zeddy_session::words::excerpt;
use zeddy_z80::Instruction;

use crate::arguments::{byte, number, words};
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

/// The flags register as a letter for each bit that is set, and a dash for each that is clear.
pub fn flag_letters(flags: u8) -> String {
    let shown = |(place, letter)| if flags << place >= 0x80 { letter } else { '-' };
    FLAG_LETTERS.char_indices().map(shown).collect()
}

/// Bytes in hex, with spaces between them.
pub fn hex(bytes: &[u8]) -> String {
    let bytes: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    bytes.join(" ")
}

fn describe(cpu: &Cpu) -> Reply {
    let (pc, sp, ix, iy, flags) = (cpu.pc, cpu.sp, cpu.ix, cpu.iy, flag_letters(cpu.f));
    let (af, bc, de, hl) = (cpu.af(), cpu.bc(), cpu.de(), cpu.hl());
    let main = format!("AF={af:04X} BC={bc:04X} DE={de:04X} HL={hl:04X}");
    let (af, bc, de, hl) = (cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt);
    let others = format!("AF'={af:04X} BC'={bc:04X} DE'={de:04X} HL'={hl:04X}");
    let (i, r, im) = (cpu.i, cpu.r(), cpu.im);
    let enabled = if cpu.iff1 { "EI" } else { "DI" };
    let halted = if cpu.halted { " halted" } else { "" };
    Reply::lines([
        format!("PC={pc:04X} SP={sp:04X} {main} IX={ix:04X} IY={iy:04X} {flags}"),
        format!("{others} I={i:02X} R={r:02X} IM={im} {enabled}{halted}"),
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
            let name = excerpt(name);
            return Err(CommandError::Failed(format!("there is no register {name}")));
        }
    }
    Ok(())
}

fn disassemble(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let (machine, symbols) = (session.machine(), session.debugger().symbols());
    let parse = |address| session.debugger().parse_address(address);
    let (start, count) = match words(arguments)[..] {
        [] => (machine.cpu().pc, INSTRUCTIONS_SHOWN),
        [start] => (parse(start)?, INSTRUCTIONS_SHOWN),
        [start, count] => (parse(start)?, number(count, "a count", 1..=u16::MAX)?),
        _ => return Err(CommandError::Usage),
    };
    let instructions = Instruction::stream(start, |it| machine.peek(it)).take(count.into());
    Ok(Reply::lines(instructions.map(|instruction| {
        let (address, bytes) = (instruction.address(), hex(instruction.bytes()));
        let label = symbols.name_at(address);
        let label = label.map_or(String::new(), |name| format!("{name}:\n"));
        let text = instruction.labelled(|operand| symbols.name_at(operand));
        format!("{label}{address:04X}  {bytes:11}  {text}")
    })))
}

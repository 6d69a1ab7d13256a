//! Resumes EightyOne's `.z81` snapshots.

use zeddy_basic::{Line, sysvar};
use zeddy_machine::{CLOCK_HZ, CharacterBoard, Config, Cpu, Machine, Model, Ram, Standard};
use zeddy_tape::Z81;

use super::Cause;
use crate::basic::STACK_ENTRY;
use crate::hooks::Hook;
use crate::state::{Input, SessionState, entered};
use crate::{Activity, Firmware, Hardware, Notice, basic};

const RAM_START: u16 = 0x4000;
const COLOUR_RAM: u16 = 0xC000;
const QS_CHARACTERS: u16 = 0x8400;
const QS_CHARACTERS_SIZE: usize = 0x400;
const HALT: u8 = 0x76;
/// ERR_NR while there is no report.
const NO_ERROR: u8 = 0xFF;
/// Far longer than the firmware takes to start and have LOAD typed.
const LONGEST_START: u64 = 30 * CLOCK_HZ;

/// The state in a `.z81` file, on the first of the ROMs at hand that is its computer's.
pub(super) fn state<'a>(
    contents: &[u8],
    mut roms: impl Iterator<Item = &'a Firmware>,
) -> Result<SessionState, Cause> {
    let file = Z81::read(contents).map_err(|error| Cause::Other(error.to_string()))?;
    let firmware = match roms.find(|rom| rom.is_zx80() == file.has_zx80_rom()) {
        Some(rom) => rom.clone(),
        None if file.has_zx80_rom() => return Err(Cause::MissingZx80Rom),
        None => Firmware::builtin(),
    };
    let (cpu, mut state) = (cpu(&file)?, SessionState::new(config(&file)?, firmware));
    if state.firmware.is_builtin() && usize::from(cpu.pc) < state.machine.rom().bytes().len() {
        take_over(&mut state, &file)?;
        return Ok(state);
    }
    let machine = &mut state.machine;
    fill_memory(machine, &file);
    *machine.cpu_mut() = cpu;
    // EightyOne halts at the HALT, and the Z80 after it.
    let is_at_halt = machine.peek(machine.cpu().pc) == HALT;
    machine.cpu_mut().halted &= !is_at_halt;
    let setting = |new, old| file.number("ZX81", new).or(file.number("ZX81", old));
    let is_in_vsync = setting("SYNC", "HSYNC") == Some(0);
    let line_counter = setting("LINE", "ROW").unwrap_or(0) as u8;
    machine.set_display_state(is_on(&file, "ZX81", "NMI"), is_in_vsync, line_counter);
    let is_waiting = basic::has_cursor(machine) || basic::shown_report(machine).is_some();
    state.automation.status.begin(if is_waiting {
        Activity::Waiting
    } else {
        Activity::Running
    });
    Ok(state)
}

fn is_on(file: &Z81, section: &str, key: &str) -> bool {
    file.number(section, key).is_some_and(|value| value != 0)
}

fn config(file: &Z81) -> Result<Config, Cause> {
    let model = Some(match file.word("MACHINE", "MODEL") {
        None if file.has_zx80_rom() => Model::Zx80,
        None | Some("TK85" | "R470") => Model::Zx81,
        Some(name) => name.parse().map_err(|_| {
            Cause::Other(format!(
                "the snapshot is of a {name}, which Zeddy does not emulate"
            ))
        })?,
    });
    let hardware = Hardware {
        model,
        ..Hardware::default()
    };
    let mut config = hardware.config(None);
    let is_type = |section, name| {
        file.word(section, "TYPE")
            .is_some_and(|it| it.starts_with(name))
    };
    let pack = file.word("MEMORY", "RAM_PACK");
    // A TS1500 keeps its own 16K beside a pack, which on the others takes the place of their own.
    let own = if config.model == Model::Ts1500 { 16 } else { 0 };
    let kilobytes = pack.and_then(|pack| pack.strip_suffix('K')?.parse::<u16>().ok());
    let kilobytes = kilobytes.map(|pack| usize::from(pack) + own);
    let end = usize::from(file.first_address()) + file.bytes("MEMORY").len();
    config.ram = match kilobytes.unwrap_or(end.saturating_sub(RAM_START.into()).div_ceil(1024)) {
        ..=1 => Ram::K1,
        2 => Ram::K2,
        3..=16 => Ram::K16,
        // Old files of a ZX80 go on to FFFF with filler.
        _ if kilobytes.is_none() && file.has_zx80_rom() => Ram::K16,
        17..=32 => Ram::K32,
        _ => Ram::K48,
    };
    let low_ram = file.number("MEMORY", "8K_RAM_ENABLED");
    config.low_ram = low_ram.map_or(file.first_address() < RAM_START, |value| value != 0);
    config.standard = match file.number("ADVANCED", "FRAME_RATE_60HZ") {
        Some(0) => Standard::Hz50,
        Some(_) => Standard::Hz60,
        None => config.standard,
    };
    config.m1not = is_on(file, "ADVANCED", "M1NOT");
    config.zxpand = is_on(file, "INTERFACES", "ZXPAND");
    config.printer = is_on(file, "INTERFACES", "ZX_PRINTER");
    config.zonx = is_type("SOUND", "ZON");
    config.qs_sound = is_type("SOUND", "QUICKSILVA");
    config.wrx = is_type("HIGH_RESOLUTION", "WRX");
    config.chroma = is_type("COLOUR", "CHROMA");
    if is_type("CHR$_GENERATOR", "CHR$") {
        config.character_board = CharacterBoard::Chr128;
    } else if is_type("CHR$_GENERATOR", "QUICKSILVA") && is_on(file, "CHR$_GENERATOR", "ENABLED") {
        config.character_board = CharacterBoard::Quicksilva;
    }
    Ok(config)
}

fn cpu(file: &Z81) -> Result<Cpu, Cause> {
    let register = |name| {
        let value = file.number("CPU", name);
        value.ok_or_else(|| Cause::damaged(format!("it has no value for {name}")))
    };
    let mut cpu = Cpu::new();
    (cpu.pc, cpu.sp) = (register("PC")?, register("SP")?);
    (cpu.ix, cpu.iy) = (register("IX")?, register("IY")?);
    [cpu.a, cpu.f] = register("AF")?.to_be_bytes();
    [cpu.b, cpu.c] = register("BC")?.to_be_bytes();
    [cpu.d, cpu.e] = register("DE")?.to_be_bytes();
    [cpu.h, cpu.l] = register("HL")?.to_be_bytes();
    (cpu.af_alt, cpu.bc_alt) = (register("AF_")?, register("BC_")?);
    (cpu.de_alt, cpu.hl_alt) = (register("DE_")?, register("HL_")?);
    let [page, refresh] = register("IR")?.to_be_bytes();
    cpu.i = page;
    cpu.set_r(refresh);
    cpu.im = register("IM")?.min(2) as u8;
    [cpu.iff1, cpu.iff2, cpu.halted] = ["IF1", "IF2", "HT"].map(|key| is_on(file, "CPU", key));
    Ok(cpu)
}

fn fill_memory(machine: &mut Machine, file: &Z81) {
    let characters = file.bytes("CHR$_GENERATOR");
    let characters = &characters[..characters.len().min(QS_CHARACTERS_SIZE)];
    for (start, bytes) in [
        (file.first_address(), file.bytes("MEMORY")),
        (COLOUR_RAM, file.bytes("COLOUR")),
        (QS_CHARACTERS, characters),
    ] {
        for (address, &byte) in (start..=u16::MAX).zip(bytes) {
            // The file may have filler where this machine has a mirror.
            if machine.cell(address) == address {
                machine.poke(address, byte);
            }
        }
    }
    if file.number("COLOUR", "COLOUR_ENABLED") != Some(0) {
        machine.set_chroma(file.number("COLOUR", "CHROMA_MODE").unwrap_or(0) as u8);
    }
}

/// A machine that stopped inside Sinclair's ROM cannot go on inside ours. So ours is brought to a
/// LOAD, and comes out of it into the snapshot's memory, at the start of the line that was running.
fn take_over(state: &mut SessionState, file: &Z81) -> Result<(), Cause> {
    state.apply(&Input::Type(entered("LOAD \"\"").into()));
    let traps = state.traps();
    while state.run(LONGEST_START, &traps, None).hook != Some(Hook::LoadStart) {
        if state.clock() >= LONGEST_START {
            return Err(Cause::damaged("BASIC does not start on its hardware"));
        }
    }
    let machine = &mut state.machine;
    let stack_end = |it: &Machine| it.peek_word(sysvar::ERR_SP).wrapping_add(STACK_ENTRY);
    let stack = basic::memory(machine).between(machine.cpu().sp, stack_end(machine));
    let stack = stack.to_vec();
    fill_memory(machine, file);
    if !basic::is_present(machine) {
        return Err(Cause::InsideRom);
    }
    let is_at_prompt = basic::has_cursor(machine) && !basic::is_in_input(machine);
    let is_running = machine.peek(sysvar::ERR_NR) == NO_ERROR
        && !is_at_prompt
        && basic::shown_report(machine).is_none();
    let running = basic::current_line(machine);
    let is_running_line = |line: &Line| is_running && Some(line.number) == running;
    let line = basic::memory(machine).lines().find(is_running_line);
    let (line, next) = (line.map(|line| line.number), line.map(|line| line.address));
    let next = next.unwrap_or(machine.peek_word(sysvar::D_FILE));
    let sp = stack_end(machine).wrapping_sub(stack.len() as u16);
    machine.cpu_mut().sp = sp;
    for (address, bytes) in [
        (sp, &stack[..]),
        (sysvar::NXTLIN, &next.to_le_bytes()),
        (sysvar::ERR_NR, &[NO_ERROR]),
        (sysvar::FLAGX, &[0]),
    ] {
        let bytes = bytes.into();
        state.apply(&Input::Poke { address, bytes });
    }
    state.apply(&Input::SkipLoad);
    state.notices = vec![Notice::TakenOver { line }];
    Ok(())
}

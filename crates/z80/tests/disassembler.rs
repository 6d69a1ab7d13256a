//! The disassembler, checked against the CPU and against the pasmo assembler.

use std::fmt::Write;
use std::process::Command;

use zeddy_z80::{Bus, Cpu, Instruction};

const ORIGIN: u16 = 0x1000;
const INDEX_PREFIXES: [u8; 2] = [0xDD, 0xFD];
/// Follows each opcode. As an offset the first is negative, and as an address they lie far from the code.
const OPERANDS: [u8; 2] = [0x85, 0x9A];

/// Every opcode after every prefix, with bytes for its operands.
fn every_encoding() -> Vec<Vec<u8>> {
    let mut heads = vec![vec![], vec![0xCB], vec![0xED]];
    for index in INDEX_PREFIXES {
        heads.extend([vec![index], vec![index, 0xCB, 0x12], vec![index, 0xED]]);
    }
    let mut encodings = Vec::new();
    for head in heads {
        let may_be_prefixed = matches!(head[..], [] | [0xDD | 0xFD]);
        for opcode in 0..=u8::MAX {
            if !(may_be_prefixed && [0xCB, 0xDD, 0xED, 0xFD].contains(&opcode)) {
                encodings.push([&head[..], &[opcode], &OPERANDS].concat());
            }
        }
    }
    encodings
}

fn reader(origin: u16, code: &[u8]) -> impl Fn(u16) -> u8 {
    move |address| {
        let offset = usize::from(address.wrapping_sub(origin));
        code.get(offset).copied().unwrap_or(0)
    }
}

fn decode(code: &[u8]) -> Instruction {
    Instruction::decode(ORIGIN, reader(ORIGIN, code))
}

/// Runs one instruction and notes what it does. Memory outside the code holds a pattern.
#[derive(Default)]
struct Trial {
    code: Vec<u8>,
    code_bytes_read: usize,
    addresses: Vec<u16>,
    values_sent: Vec<u8>,
    cpu: Cpu,
}

impl Trial {
    fn registers() -> Cpu {
        let mut cpu = Cpu::new();
        cpu.set_af(0x3700);
        cpu.set_bc(0x4321);
        cpu.set_de(0x5432);
        cpu.set_hl(0x6543);
        (cpu.ix, cpu.iy, cpu.sp, cpu.pc) = (0x7654, 0x8765, 0xA987, ORIGIN);
        cpu
    }

    fn run(code: &[u8], flags: u8) -> Self {
        let mut trial = Self {
            code: code.to_vec(),
            ..Self::default()
        };
        let mut cpu = Self::registers();
        cpu.f = flags;
        cpu.execute(&mut trial);
        Self { cpu, ..trial }
    }

    /// What stays the same when an instruction is encoded at another length.
    fn effect(&self) -> impl PartialEq + std::fmt::Debug {
        let Cpu {
            ix,
            iy,
            sp,
            im,
            iff1,
            halted,
            ..
        } = self.cpu;
        let pairs = [self.cpu.bc(), self.cpu.de(), self.cpu.hl(), ix, iy, sp];
        (
            pairs,
            im,
            iff1,
            halted,
            &self.addresses,
            self.values_sent.len(),
        )
    }
}

impl Bus for Trial {
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.read(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        if let Some(&byte) = self.code.get(usize::from(address.wrapping_sub(ORIGIN))) {
            self.code_bytes_read += 1;
            return byte;
        }
        self.addresses.push(address);
        address.to_le_bytes()[0] ^ 0x5A
    }

    fn write(&mut self, address: u16, value: u8) {
        self.output(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.read(port)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.addresses.push(port);
        self.values_sent.push(value);
    }

    fn idle(&mut self, _t_states: u32) {}
}

#[test]
fn lengths_targets_and_operands_are_those_the_cpu_uses() {
    for code in every_encoding() {
        let instruction = decode(&code);
        // Between them, these flags meet and fail every condition.
        let trials = [0x00, 0xFF].map(|flags| Trial::run(&code, flags));
        for trial in &trials {
            assert_eq!(
                instruction.bytes(),
                &code[..trial.code_bytes_read],
                "{instruction}"
            );
            if let Some(address) = instruction.memory_operand(&Trial::registers()) {
                assert_eq!(trial.addresses[0], address, "{instruction}");
            }
        }
        let jump = trials
            .iter()
            .find(|trial| trial.cpu.pc != instruction.end());
        if let Some(target) = instruction.target() {
            assert_eq!(
                jump.map(|trial| trial.cpu.pc),
                Some(target),
                "{instruction}"
            );
        }
        let sp = Trial::registers().sp;
        let returns = jump.is_some_and(|trial| trial.cpu.sp > sp);
        assert_eq!(instruction.is_return(), returns, "{instruction}");
        let calls = jump.is_some_and(|trial| trial.cpu.sp < sp);
        let repeats = jump.is_some_and(|trial| trial.cpu.pc == instruction.end() - 2);
        let expected = calls || repeats || trials[0].cpu.halted;
        assert_eq!(instruction.can_be_stepped_over(), expected, "{instruction}");
    }
}

/// Pasmo lacks `IN F,(C)`, `OUT (C),0` and the indexed instructions that copy to a register.
fn pasmo_knows(instruction: &Instruction) -> bool {
    let copies =
        matches!(instruction.bytes(), [_, 0xCB, _, opcode] if opcode & 7 != 6 && opcode >> 6 != 1);
    let is_indexed = INDEX_PREFIXES.contains(&instruction.bytes()[0]);
    !(is_indexed && copies || ["IN F,(C)", "OUT (C),0"].contains(&&*instruction.to_string()))
}

fn assemble(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.asm"), folder.path().join("out.bin"));
    std::fs::write(&input, source).unwrap();
    let pasmo = Command::new("pasmo").args([&input, &output]).output();
    let pasmo = pasmo.expect("pasmo is needed; scripts/test installs it");
    assert!(
        pasmo.status.success(),
        "{}",
        String::from_utf8_lossy(&pasmo.stderr)
    );
    std::fs::read(output).unwrap()
}

#[test]
fn pasmo_turns_the_text_back_into_the_same_instruction() {
    const SLOT: usize = 8;
    let address_of = |slot: usize| ORIGIN + (slot * SLOT) as u16;
    let mut encodings = every_encoding();
    encodings.retain(|code| pasmo_knows(&decode(code)));
    let mut source = String::new();
    for (slot, code) in encodings.iter().enumerate() {
        let address = address_of(slot);
        let instruction = Instruction::decode(address, reader(address, code));
        writeln!(source, " ORG {address}\n {instruction}").unwrap();
    }

    let image = assemble(&source);
    let mut exact = 0;
    for (code, assembled) in encodings.iter().zip(image.chunks(SLOT)) {
        let (instruction, again) = (decode(code), decode(assembled));
        if instruction.bytes() == again.bytes() {
            exact += 1;
        } else {
            // An ignored prefix, or one of several opcodes for one instruction.
            let [ours, theirs] = [code, assembled].map(|code| Trial::run(code, 0));
            assert_eq!(ours.effect(), theirs.effect(), "{instruction}");
        }
    }
    // Unprefixed, CB, ED, and for each of IX and IY the plain and the CB instructions.
    assert_eq!(exact, 252 + 256 + 56 + 2 * (85 + 32));
}

#[test]
fn instructions_that_pasmo_lacks_have_their_usual_spelling() {
    for (code, text) in [
        (&[0xED, 0x70][..], "IN F,(C)"),
        (&[0xED, 0x71], "OUT (C),0"),
        (&[0xDD, 0xCB, 0x05, 0x00], "RLC (IX+$05),B"),
        (&[0xDD, 0xCB, 0x80, 0x34], "SLL (IX-$80),H"),
        (&[0xFD, 0xCB, 0xFF, 0x9D], "RES 3,(IY-$01),L"),
        (&[0xFD, 0xCB, 0x3B, 0xFF], "SET 7,(IY+$3B),A"),
        (&[0xDD, 0xFD, 0xE9], "DEFB $DD"),
    ] {
        assert_eq!(decode(code).to_string(), text);
    }
}

#[test]
fn labels_replace_words_but_not_bytes() {
    let name_of = |address| {
        [(8, "EIGHT"), (ORIGIN, "LOOP")]
            .into_iter()
            .find_map(|(at, name)| (at == address).then_some(name))
    };
    for (code, text) in [
        (&[0x18, 0xFE][..], "JR LOOP"),
        (&[0xCC, 0x08, 0x00], "CALL Z,EIGHT"),
        (&[0x32, 0x08, 0x00], "LD (EIGHT),A"),
        (&[0x21, 0x00, 0x10], "LD HL,LOOP"),
        (&[0x21, 0x09, 0x00], "LD HL,$0009"),
        (&[0x3E, 0x08], "LD A,$08"),
    ] {
        assert_eq!(decode(code).labelled(name_of).to_string(), text);
    }
}

#[test]
fn code_reads_backwards_and_across_the_end_of_memory() {
    // LD HL,$3E21 / LD A,$21 / LD (IX+1),$01 / RET: every operand is also an opcode.
    let code = [0x21, 0x21, 0x3E, 0x3E, 0x21, 0xDD, 0x36, 0x01, 0x01, 0xC9];
    let read = reader(0xFFFC, &code);
    let forwards = Instruction::stream(0xFFFC, &read).map(|instruction| instruction.address());
    let forwards: Vec<u16> = forwards.take(5).collect();
    assert_eq!(forwards, [0xFFFC, 0xFFFF, 1, 5, 6]);
    for pair in forwards.windows(2) {
        assert_eq!(Instruction::before(pair[1], &read), pair[0]);
    }
}

use zeddy_z80::{Cpu, Interrupt};

use crate::flat_bus::FlatBus;

const NOP: u8 = 0x00;
const HALT: u8 = 0x76;
const EI: u8 = 0xFB;

fn start(program: &[u8]) -> (Cpu, FlatBus) {
    let mut cpu = Cpu::new();
    (cpu.sp, cpu.im, cpu.iff1, cpu.iff2) = (0x8000, 1, true, true);
    (cpu, FlatBus::new(0, program))
}

#[test]
fn each_interrupt_mode_has_its_handler_and_time() {
    const RST_10: u8 = 0xD7;
    for (mode, handler, t_states) in [(0, 0x0010, 13), (1, 0x0038, 13), (2, 0x1234, 19)] {
        let (mut cpu, mut bus) = start(&[NOP]);
        (cpu.im, cpu.i, bus.int, bus.vector) = (mode, 0x20, true, RST_10);
        bus.memory[0x20D7..][..2].copy_from_slice(&[0x34, 0x12]);
        assert_eq!(cpu.step(&mut bus), Some(Interrupt::Maskable));
        assert_eq!((cpu.pc, bus.clock - 4, cpu.r()), (handler, t_states, 2));
        assert_eq!((cpu.iff1, cpu.iff2, bus.memory[0x7FFE]), (false, false, 1));
    }
}

#[test]
fn nmi_outranks_int_and_retn_lets_int_in_one_instruction_later() {
    let (mut cpu, mut bus) = start(&[NOP, NOP]);
    bus.memory[0x66..][..2].copy_from_slice(&[0xED, 0x45]);
    (bus.nmi, bus.int) = (true, true);
    assert_eq!(cpu.step(&mut bus), Some(Interrupt::Nmi));
    assert_eq!(
        (cpu.pc, bus.clock - 4, cpu.iff1, cpu.iff2),
        (0x66, 11, false, true)
    );
    assert_eq!((cpu.step(&mut bus), cpu.pc), (None, 1));
    assert_eq!(cpu.step(&mut bus), Some(Interrupt::Maskable));
}

#[test]
fn int_waits_for_the_instruction_after_ei() {
    let (mut cpu, mut bus) = start(&[EI, EI, NOP]);
    bus.int = true;
    let steps = [(); 3].map(|()| cpu.step(&mut bus));
    assert_eq!(steps, [None, None, Some(Interrupt::Maskable)]);
}

#[test]
fn halt_refreshes_until_an_interrupt_and_resumes_after_itself() {
    let (mut cpu, mut bus) = start(&[HALT]);
    (0..5).for_each(|_| assert_eq!(cpu.step(&mut bus), None));
    assert_eq!((cpu.halted, cpu.r(), bus.clock), (true, 5, 20));
    bus.int = true;
    cpu.step(&mut bus);
    assert_eq!((cpu.halted, bus.memory[0x7FFE]), (false, 1));
}

#[test]
fn an_int_straight_after_ld_a_i_clears_its_parity_flag() {
    for int in [false, true] {
        let (mut cpu, mut bus) = start(&[0xED, 0x57]);
        bus.int = int;
        cpu.step(&mut bus);
        assert_eq!(cpu.f & 0x04 == 0, int);
    }
}

#[test]
fn nothing_interrupts_a_run_of_prefixes_and_the_last_one_counts() {
    let (mut cpu, mut bus) = start(&[0xDD, 0xDD, 0xFD, 0x21, 0x34, 0x12]);
    bus.nmi = true;
    let steps = [(); 3].map(|()| cpu.step(&mut bus));
    assert_eq!(steps, [None, None, Some(Interrupt::Nmi)]);
    assert_eq!((cpu.ix, cpu.iy, bus.clock), (0, 0x1234, 22 + 11));
}

#[test]
fn no_step_is_longer_than_the_stated_limit() {
    let prefixes: [&[u8]; 6] = [
        &[],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xDD, 0xED],
        &[0xDD, 0xCB, 0],
    ];
    let time = |prefix: &[u8], opcode| {
        let (mut cpu, mut bus) = start(&[prefix, &[opcode]].concat());
        cpu.execute(&mut bus);
        bus.clock
    };
    let times = prefixes
        .iter()
        .flat_map(|prefix| (0..=255).map(|opcode| time(prefix, opcode)));
    // That is a prefix before LDIR.
    assert_eq!(times.max(), Some(25));
}

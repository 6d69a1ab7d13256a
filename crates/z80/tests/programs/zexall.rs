use zeddy_z80::Cpu;

use crate::flat_bus::FlatBus;

const WARM_BOOT: u16 = 0x0000;
const BDOS: u16 = 0x0005;
const ORIGIN: u16 = 0x0100;

/// Runs a CP/M program, and returns what it printed.
fn run_under_cpm(program: &[u8]) -> String {
    let mut bus = FlatBus::new(ORIGIN.into(), program);
    // RET, then the top of memory, which the program takes for its stack.
    bus.memory[BDOS.into()..][..3].copy_from_slice(&[0xC9, 0x00, 0xF0]);
    let mut cpu = Cpu::new();
    cpu.pc = ORIGIN;
    let mut printed = Vec::new();
    while cpu.pc != WARM_BOOT {
        cpu.run(&mut bus, |_, pc, _| pc > BDOS);
        assert!(cpu.is_at_instruction(), "stuck at {:04X}", cpu.pc);
        match (cpu.pc, cpu.c) {
            (BDOS, 2) => printed.push(cpu.e),
            (BDOS, 9) => printed.extend(
                bus.memory[cpu.de().into()..]
                    .iter()
                    .take_while(|&&c| c != b'$'),
            ),
            _ => {}
        }
    }
    String::from_utf8(printed).unwrap()
}

#[test]
#[ignore = "needs Frank Cringle's zexall.com in ZEDDY_TEST_ZEXALL"]
fn zexall_passes() {
    let path = std::env::var_os("ZEDDY_TEST_ZEXALL").expect("ZEDDY_TEST_ZEXALL is not set");
    let printed = run_under_cpm(&std::fs::read(path).unwrap());
    assert!(
        printed.trim_end().ends_with("Tests complete") && !printed.contains("ERROR"),
        "{printed}"
    );
    assert_eq!(printed.matches("OK").count(), 67, "{printed}");
}

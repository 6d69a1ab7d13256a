use zeddy_machine::{Config, Machine, Model, Ram, Rom};

use crate::rig::{DONE, config, finished, machine, pattern, poke, run_to};

const MARK: u8 = 0x5A;

/// The addresses at which a byte shows after the CPU has written it to `address`.
fn echoes(config: Config, address: u16) -> Vec<u16> {
    let mut machine = machine(config, &format!("ld a,{MARK} : ld ({address}),a"));
    let before = *machine.memory();
    run_to(&mut machine, DONE);
    (0..=u16::MAX)
        .filter(|&at| machine.peek(at) != before[usize::from(at)])
        .collect()
}

fn with_ram(ram: Ram) -> Config {
    config(|c| c.ram = ram)
}

#[test]
fn small_rams_repeat_through_4000_to_7fff_and_again_from_c000() {
    for (ram, size) in [(Ram::K1, 0x400), (Ram::K2, 0x800), (Ram::K16, 0x4000)] {
        let mirrors = (0x4010..0x8000)
            .step_by(size)
            .chain((0xC010..=0xFFFF).step_by(size));
        assert_eq!(echoes(with_ram(ram), 0xC010), mirrors.collect::<Vec<_>>());
    }
}

#[test]
fn large_rams_take_the_place_of_the_mirrors() {
    assert_eq!(echoes(with_ram(Ram::K32), 0x9000), [0x9000]);
    assert_eq!(echoes(with_ram(Ram::K32), 0xD000), [0x5000, 0xD000]);
    assert_eq!(echoes(with_ram(Ram::K48), 0xD000), [0xD000]);
    assert_eq!(echoes(with_ram(Ram::K48), 0x3000), []);
    assert_eq!(echoes(with_ram(Ram::K56), 0x3000), [0x3000]);
}

#[test]
fn ram_at_8_to_16k_shows_again_at_a000_unless_other_ram_is_there() {
    assert_eq!(
        echoes(config(|c| c.low_ram = true), 0x3000),
        [0x3000, 0xB000]
    );
    assert_eq!(
        echoes(config(|c| (c.low_ram, c.ram) = (true, Ram::K32)), 0x3000),
        [0x3000]
    );
}

#[test]
fn the_rom_and_its_mirrors_ignore_writes() {
    for address in [0x1000, 0x3000, 0x9000, 0xB000] {
        assert_eq!(echoes(Config::default(), address), []);
        let machine = finished(Config::default(), &format!("ld a,({address})"));
        assert_eq!(machine.cpu().a, pattern(0x1000));
    }
}

#[test]
fn the_ts1500_has_no_rom_mirrors() {
    for address in [0x3001, 0x9001, 0xB001] {
        assert_eq!(
            finished(Config::new(Model::Ts1500), &format!("ld a,({address})"))
                .cpu()
                .a,
            0xFF
        );
    }
}

#[test]
fn a_rom_over_8k_keeps_its_addresses_from_low_ram() {
    let rom = Rom::new(&[MARK; 0x2800]).unwrap();
    let machine = Machine::new(config(|c| c.low_ram = true), rom);
    assert_eq!([machine.peek(0x27FF), machine.peek(0xA7FF)], [MARK; 2]);
    assert_eq!(
        [machine.is_ram(0x27FF), machine.is_ram(0x2800)],
        [false, true]
    );
}

const INC_D: u8 = 0x14;
const RET: u8 = 0xC9;

#[test]
fn code_runs_at_8000_only_with_m1not() {
    for m1not in [false, true] {
        let mut machine = machine(
            config(|c| (c.ram, c.m1not) = (Ram::K32, m1not)),
            "call 0x9000",
        );
        poke(&mut machine, 0x9000, &[INC_D, RET]);
        assert_eq!(
            [0x9000, 0x9001].map(|address| machine.is_drawn(address)),
            [!m1not, false]
        );
        run_to(&mut machine, DONE);
        assert_eq!(machine.cpu().d, u8::from(m1not));
    }
}

#[test]
fn with_48k_fetches_from_c000_still_read_4000() {
    const LD_D_A: u8 = 0x57;
    let mut machine = machine(with_ram(Ram::K48), "ld a,(0xD000) : call 0xD000");
    poke(&mut machine, 0x5000, &[LD_D_A, RET]);
    poke(&mut machine, 0xD000, &[MARK, RET]);
    run_to(&mut machine, DONE);
    assert_eq!(machine.cpu().d, MARK);
}

#[test]
fn roms_of_other_sizes_are_refused() {
    for size in [0, 4095, 6144, 16_385] {
        assert!(
            Rom::new(&vec![0; size])
                .unwrap_err()
                .to_string()
                .contains(&format!("{size} bytes"))
        );
    }
}

use zeddy_machine::{Config, Cpu, Executed, Probe, Stop, Traps};

use crate::rig::{DONE, FRAME, MAIN, machine, poke, run_both};

#[test]
fn a_trap_fires_once_for_each_execution_however_nmis_fall() {
    let mut machine = machine(Config::default(), "out (0xFE),a : inc de : jr $-1");
    let mut traps = Traps::new();
    traps.insert(MAIN + 2);
    for count in 0..200 {
        assert_eq!(run_both(&mut machine, FRAME, &traps), Stop::Trap(MAIN + 2));
        assert_eq!(machine.cpu().de(), count);
    }
}

#[test]
fn the_guard_stops_a_jump_from_ram_into_the_rom_but_not_an_entry_or_a_return() {
    let mut machine = machine(Config::default(), "call 0x5000 : jp 0x5004");
    // CALL 0038, RET, JP 0008.
    poke(
        &mut machine,
        0x5000,
        &[0xCD, 0x38, 0x00, 0xC9, 0xC3, 0x08, 0x00],
    );
    let mut traps = Traps::new();
    traps.guard_rom(&[0x0038]);
    assert_eq!(
        run_both(&mut machine, FRAME, &traps),
        Stop::StrayEntry {
            from: 0x5004,
            to: DONE
        }
    );
}

#[test]
fn a_probe_sees_the_bus_and_can_stop_the_run() {
    #[derive(Default)]
    struct Log(Vec<String>);

    impl Probe for Log {
        fn executed(&mut self, step: &Executed, _: &Cpu) -> bool {
            self.0
                .push(format!("{:04X} took {}", step.pc, step.end - step.start));
            false
        }
        fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
            self.0.push(format!("{address:04X}: {old} to {new}"));
            false
        }
        fn output(&mut self, port: u16, value: u8) -> bool {
            self.0.push(format!("port {port:04X}: {value}"));
            true
        }
    }

    let mut machine = machine(Config::default(), "ld a,9 : ld (0x5000),a : out (0xFF),a");
    let mut log = Log::default();
    assert_eq!(
        machine.run_probed(FRAME, &Traps::new(), &mut log),
        Stop::Probe
    );
    assert_eq!(
        log.0[3..],
        [
            "0100 took 7",
            "5000: 0 to 9",
            "0102 took 13",
            "port 09FF: 9",
            "0105 took 11"
        ]
    );
}

//! LOAD, from a signal that is not quite as it was saved.

use zeddy_basic::Memory;
use zeddy_machine::{CLOCK_HZ, Traps};
use zeddy_session::Firmware;

use crate::rig::{Rig, tape};

on_each_firmware!(a_tape_loads_when_played_fast_or_slow);

fn a_tape_loads_when_played_fast_or_slow(firmware: Firmware) {
    let tape = tape("10 PRINT 255;\"LOADED\"");
    let mut rig = Rig::new(firmware);
    rig.run("enter LOAD \"\"\nframes 10");
    for percent in [80, 100, 145] {
        let mut machine = rig.machine().clone();
        let pulses = tape.pulses();
        let stretched = pulses.iter().map(|&it| u64::from(it) * percent / 100);
        let pulses: std::sync::Arc<[u32]> = stretched.map(|it| it as u32).collect();
        let length = pulses.iter().copied().map(u64::from).sum();
        machine.insert_signal(length, move |_| (0, pulses.clone()));
        machine.play_tape();
        let end = machine.clock() + length + CLOCK_HZ;
        let no_traps = Traps::new();
        while machine.clock() < end {
            machine.run(end, &no_traps);
        }
        assert_eq!(
            Memory::new(machine.memory()).program_area(),
            tape.entries()[0].program.memory().program_area(),
            "with durations of {percent} %"
        );
    }
}

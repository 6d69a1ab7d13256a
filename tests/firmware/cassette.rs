//! LOAD, from a signal that is not quite as it was saved.

use zeddy_basic::Memory;
use zeddy_machine::{CLOCK_HZ, Traps, View};
use zeddy_session::{Firmware, LoadMode};

use crate::rig::{Rig, checkers, tape};

on_each_firmware!(
    a_tape_loads_when_played_fast_or_slow,
    loading_draws_bands_across_the_picture
);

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

fn loading_draws_bands_across_the_picture(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.session.setup_mut().load_mode = LoadMode::Real;
    rig.session.deck().insert(checkers());
    rig.run("enter LOAD \"\"\nframes 600");
    let view = View::text(rig.machine().config().standard);
    let mut pixels = vec![0; view.width * view.height];
    rig.machine().picture().render(view, &mut pixels);
    let is_black = |line: &[u32]| line.iter().all(|pixel| pixel & 0xFF_FFFF == 0);
    let lines: Vec<bool> = pixels.chunks(view.width).map(is_black).collect();
    let bands = lines
        .chunk_by(bool::eq)
        .filter(|run| run[0] && run.len() >= 10);
    assert!(bands.count() >= 2, "{lines:?}");
}

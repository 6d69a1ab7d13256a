use zeddy_machine::{Config, Machine, Model, Ram, Rom, Sound};

use crate::raster::{LINE, WHITE, ink, left_edges, pixel};
use crate::rig::{
    self, DONE, RESTART_LINE, delay, finished, machine, pattern, poke, run_frames, run_to, sounds,
};

const RET: u8 = 0xC9;

fn zx80() -> Config {
    Config::new(Model::Zx80)
}

fn with_4k_rom(config: Config, program: &str) -> Machine {
    let image = rig::rom(program);
    Machine::new(config, Rom::new(&image.bytes()[..0x1000]).unwrap())
}

/// Frames of 250 lines, each of which shows character 1 and ends as `line_end` does in 44 T.
fn column(line_end: &str) -> Machine {
    // 17 T to HSYNC, and 54 more to the fetch. The response and its RET take the first 23.
    let program = format!(
        "ld a,0x0E : ld i,a
         frame: in a,(0xFE) : {} : out (0xFF),a : ld b,250 : {RESTART_LINE} : {}
         line: ld a,0 : jp $+3 : call 0xC000 : {} : {line_end} : dec b : jp nz,line
         jp frame",
        delay(1200),
        delay(14),
        delay(LINE - 14 - 17 - 17 - 14 - 44),
    );
    let mut machine = with_4k_rom(zx80(), &program);
    poke(&mut machine, 0x4000, &[1, RET]);
    run_frames(&mut machine, 4);
    machine
}

#[test]
fn each_interrupt_makes_a_line_sync_and_steps_the_line_counter() {
    let machine = column(RESTART_LINE);
    let glyph: Vec<u8> = (0x0E08..0x0E10).map(pattern).collect();
    let shown: Vec<u8> = (0..16).map(|line| ink(&machine, 0, line)).collect();
    assert!(shown.windows(8).any(|rows| rows == glyph), "{shown:02X?}");
    assert_eq!(machine.pattern_page(), None);
}

#[test]
fn without_interrupts_the_line_counter_stands_still() {
    let machine = column(&delay(44));
    let edges = left_edges(&machine);
    let in_the_middle = edges.iter().filter(|edge| (100..200).contains(&edge.1));
    let columns: Vec<usize> = in_the_middle.map(|edge| edge.0).collect();
    // Each line shows the same row of the character, and the set keeps its own pace.
    assert_eq!(columns, [columns[0]; 100]);
}

#[test]
fn there_is_no_nmi_and_no_wait() {
    let program = format!("out (0xFE),a : {}", delay(10 * LINE));
    let mut machine = machine(zx80(), &program);
    assert_eq!(run_to(&mut machine, DONE), 28 + 11 + 10 * LINE + 10);
    assert!(!machine.nmi_enabled());
}

#[test]
fn every_keyboard_read_starts_vsync() {
    let heard = sounds(zx80(), "out (0xFE),a : in a,(0xFE) : out (0xFD),a");
    let heard: Vec<Sound> = heard.iter().map(|event| event.sound).collect();
    assert_eq!(heard, [Sound::Sync(true), Sound::Sync(false)]);
}

#[test]
fn with_no_sync_at_all_blank_frames_go_on_at_the_nominal_rate() {
    let mut machine = machine(zx80(), "");
    run_frames(&mut machine, 10);
    assert_eq!(machine.clock() / LINE, 10 * 312);
    assert_eq!(pixel(&machine, 100, 100), WHITE);
}

#[test]
fn a_4k_rom_shows_four_times() {
    let program = "ld a,(0x1F00) : ld d,a : ld a,(0x2F00) : ld e,a : ld a,(0x3F00)";
    let mut machine = with_4k_rom(zx80(), program);
    run_to(&mut machine, DONE);
    let cpu = machine.cpu();
    assert_eq!([cpu.d, cpu.e, cpu.a], [pattern(0x0F00); 3]);
}

#[test]
fn its_1k_repeats_up_to_32k() {
    let mut config = zx80();
    config.ram = Ram::K1;
    let machine = finished(config, "ld a,7 : ld (0x4010),a : xor a : ld a,(0x7C10)");
    assert_eq!(machine.cpu().a, 7);
}

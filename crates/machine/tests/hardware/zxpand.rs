use zeddy_machine::{CardCommand, Config, Feature, Joystick, Machine, Rom, Stop, Traps};

use crate::on_demand::{demanded, obliging};
use crate::raster::Driver;
use crate::rig::{DONE, FRAME, config, fill, finished, machine, pattern, run_both, run_to};

fn fitted() -> Config {
    config(|c| c.zxpand = true)
}

fn out(port: u16, value: u8) -> String {
    format!("ld bc,{port} : ld a,{value} : out (c),a")
}

fn buffered(bytes: &[u8]) -> String {
    let writes = bytes.iter().map(|&byte| out(0x4007, byte));
    writes.fold(out(0x0007, 0xFF), |all, one| format!("{all} : {one}"))
}

fn run_to_card(machine: &mut Machine) -> CardCommand {
    assert_eq!(run_both(machine, FRAME, &Traps::new()), Stop::Card);
    machine.card_command().unwrap()
}

#[test]
fn the_first_probe_finds_it() {
    let program = format!(
        "{} : in d,(c) : {} : in e,(c)",
        out(0xE007, 0xAA),
        out(0xE007, 0x55)
    );
    let machine = finished(obliging(), &program);
    assert_eq!(machine.cpu().de(), 0xF00F);
    assert_eq!(demanded(&machine), [(Feature::Zxpand, true)]);
    assert_eq!(finished(Config::default(), &program).cpu().de(), 0xFFFF);
}

#[test]
fn the_joystick_is_at_its_own_port_and_not_among_the_keys() {
    for (joystick, value) in [
        ("none", 0xF9),
        ("up+fire", 0x71),
        ("down+left", 0x99),
        ("right", 0xE9),
    ] {
        let program = format!("{} : in d,(c) : ld bc,0xFE : in e,(c)", out(0xE007, 0xA0));
        let mut machine = machine(fitted(), &program);
        machine.set_joystick(joystick.parse::<Joystick>().unwrap());
        run_to(&mut machine, DONE);
        assert_eq!((machine.cpu().d, machine.cpu().e), (value, 0x7F));
    }
}

#[test]
fn the_buffer_reads_back_from_its_start() {
    let program = format!(
        "{} : {} : in d,(c) : in e,(c)",
        buffered(&[1, 2]),
        out(7, 0)
    );
    assert_eq!(finished(fitted(), &program).cpu().de(), 0x0102);
}

#[test]
fn it_is_busy_until_the_card_answers_and_then_gives_the_buffer() {
    let program = format!(
        "{} : in h,(c) : in a,(0x17) : ld l,a
         busy: in a,(0x17) : rla : jr c,busy : in a,(c) : in d,(c) : in e,(c)",
        out(0xA007, 2)
    );
    let mut machine = machine(fitted(), &program);
    assert_eq!(run_to_card(&mut machine), CardCommand::Read(2));
    assert_eq!(run_both(&mut machine, 2000, &Traps::new()), Stop::Deadline);
    machine.answer_card(0x40, &[5, 6]);
    run_to(&mut machine, DONE);
    let cpu = machine.cpu();
    assert_eq!((cpu.hl(), cpu.a, cpu.de()), (0x8080, 0x40, 0x0506));
}

#[test]
fn each_card_command_takes_what_it_needs_from_the_buffer() {
    let name = || vec![0x26, 0x27];
    let open = |creates, for_zx80| CardCommand::Open {
        name: name(),
        creates,
        for_zx80,
    };
    for (port, value, command) in [
        (0x6007, 0x00, CardCommand::OpenFolder(name())),
        (0x6007, 0xFF, CardCommand::NextEntry),
        (0x8007, 0x00, open(false, false)),
        (0x8007, 0x03, open(true, true)),
        (0x8007, 0x80, CardCommand::Close),
        (0x8007, 0xD0, CardCommand::Seek(0x0100_2726)),
        (0x8007, 0xE0, CardCommand::Rename(name())),
        (0x8007, 0xF0, CardCommand::Delete(name())),
        (0xA007, 0x00, CardCommand::Read(256)),
        (0xC007, 0x02, CardCommand::Write(name())),
        (0xE007, 0x00, CardCommand::Configure(name())),
    ] {
        let program = format!("{} : {}", buffered(&[0x26, 0x27, 0, 1]), out(port, value));
        assert_eq!(run_to_card(&mut machine(fitted(), &program)), command);
    }
}

#[test]
fn its_ram_moves_from_8_40k_to_16_48k() {
    let ram = |machine: &Machine| [0x2000, 0x9FFF, 0xA000].map(|address| machine.is_ram(address));
    let program = "ld a,7 : ld (0x2001),a : ld (0x9000),a";
    assert_eq!(ram(&finished(fitted(), program)), [true, true, false]);
    let machine = finished(fitted(), &format!("{program} : {}", out(0xE007, 0xB3)));
    assert_eq!(ram(&machine), [false, true, true]);
    assert_eq!([machine.peek(0xA001), machine.peek(0x9000)], [7, 7]);
}

#[test]
fn its_ram_gives_wrx_a_bitmap() {
    for bitmap in [0x2010, 0x5010] {
        let driver = Driver::wrx(bitmap);
        let machine = driver.show(fitted(), |m| fill(m, bitmap..bitmap + 0x800));
        driver.assert_shows(&machine, |_, column, line| {
            pattern(bitmap + line * 256 + column)
        });
    }
}

#[test]
fn the_overlay_s_version_shows_until_it_is_switched_off() {
    let program = format!(
        "ld a,(0x1DFF) : ld d,a : {} : ld a,(0x1DFF)",
        out(0xE007, 0xB0)
    );
    let mut image = crate::rig::rom(&program).bytes().to_vec();
    image[0x1DFF] = 0xFF;
    let mut machine = Machine::new(fitted(), Rom::new(&image).unwrap());
    run_to(&mut machine, DONE);
    assert_eq!((machine.cpu().d, machine.cpu().a), (0x48, 0xFF));
    assert!(!machine.has_overlay());
}

#[test]
fn its_sound_chip_can_be_read_back() {
    let program = "ld a,3 : out (0xCF),a : ld a,9 : out (0x0F),a : xor a : in a,(0xEF)";
    assert_eq!(finished(fitted(), program).cpu().a, 9);
    assert_eq!(finished(config(|c| c.zonx = true), program).cpu().a, 0xFF);
}

#[test]
fn a2_decodes_the_joystick_and_f0_switches_the_overlay_off() {
    let program = format!("{} : in d,(c) : {}", out(0xE007, 0xA2), out(0xE007, 0xF0));
    let mut machine = machine(fitted(), &program);
    machine.set_joystick("up+left".parse().unwrap());
    run_to(&mut machine, DONE);
    assert_eq!((machine.cpu().d, machine.has_overlay()), (0b1010, false));
}

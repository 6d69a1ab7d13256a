use zeddy_machine::{CharacterBoard, Config, Feature, Machine, Ram};

use crate::raster::{Driver, ROW};
use crate::rig::{config, fill, finished, pattern, run_frames};

pub(crate) fn obliging() -> Config {
    config(|c| c.on_demand = Feature::emulated().collect())
}

pub(crate) fn demanded(machine: &Machine) -> Vec<(Feature, bool)> {
    machine
        .demands()
        .iter()
        .map(|demand| (demand.feature, demand.met))
        .collect()
}

#[test]
fn the_write_that_asks_for_ram_lands_in_it_and_nothing_else_is_lost() {
    for (address, feature) in [
        (0x2345, Feature::LowRam),
        (0x8456, Feature::Quicksilva),
        (0x9000, Feature::UpperRam),
    ] {
        let machine = finished(
            obliging(),
            &format!("ld a,7 : ld (0x5000),a : ld ({address}),a"),
        );
        assert_eq!([machine.peek(address), machine.peek(0xD000)], [7, 7]);
        assert_eq!(demanded(&machine), [(feature, true)]);
        assert_eq!(
            machine.demands()[0].evidence(),
            format!("writes to ${address:04X}")
        );
    }
}

#[test]
fn what_may_not_be_fitted_is_only_noted() {
    let machine = finished(
        Config::default(),
        "ld (0x3000),a : ld (0x3001),a : in a,(0xFB)",
    );
    assert_eq!(machine.config(), Config::default());
    assert_eq!(
        demanded(&machine),
        [(Feature::LowRam, false), (Feature::Printer, false)]
    );
}

#[test]
fn hardware_that_is_not_emulated_is_named() {
    for (program, feature) in [
        ("ld a,55 : out (7),a", Feature::Speech),
        ("out (0x3F),a", Feature::Speech),
        ("call 0x2038", Feature::ExtraRom),
    ] {
        assert_eq!(demanded(&finished(obliging(), program)), [(feature, false)]);
    }
}

#[test]
fn the_first_probe_for_chroma_finds_it() {
    assert_eq!(
        finished(obliging(), "ld bc,0x7FEF : in a,(c) : and 0x20")
            .cpu()
            .a,
        0
    );
}

#[test]
fn the_first_ay_write_is_kept() {
    assert_eq!(
        finished(obliging(), "ld a,3 : out (0xDF),a : out (0x0F),a").ay_registers()[3],
        3
    );
}

#[test]
fn a_read_of_its_port_fits_no_zon_x() {
    assert_eq!(demanded(&finished(obliging(), "in a,(0x1F)")), []);
}

#[test]
fn writes_beyond_the_qs_board_turn_it_into_plain_ram() {
    let machine = finished(obliging(), "ld a,7 : ld (0x87FF),a : ld (0x8800),a");
    let fitted = machine.config();
    assert_eq!(
        (fitted.ram, fitted.character_board),
        (Ram::K48, CharacterBoard::None)
    );
    assert_eq!(machine.peek_word(0x87FF), 0x0707);
}

#[test]
fn code_at_8000_gets_m1not() {
    let machine = finished(obliging(), "ld hl,0xC914 : ld (0x9000),hl : call 0x9000");
    assert_eq!(machine.cpu().d, 1, "INC D ran");
    assert_eq!(
        demanded(&machine),
        [(Feature::UpperRam, true), (Feature::M1Not, true)]
    );
}

#[test]
fn what_is_drawn_tells_a_bitmap_from_characters() {
    let mut hardware = obliging();
    hardware.low_ram = true;
    for (driver, feature) in [
        (Driver::wrx(0x5010), Feature::Wrx),
        (Driver::wrx(0x2010), Feature::Wrx),
        (Driver::text(0x20), Feature::Udg),
        (Driver::text(0x21), Feature::Chr128),
    ] {
        assert_eq!(demanded(&driver.show(hardware, |_| {})), [(feature, true)]);
    }
    let driver = Driver::wrx(0x2010);
    let machine = driver.show(hardware, |m| fill(m, 0x2000..0x2800));
    driver.assert_shows(&machine, |_, column, line| {
        pattern(0x2010 + line * 256 + column)
    });
}

#[test]
fn a_row_of_tiles_corrects_a_blank_row_that_passed_for_wrx() {
    let mut hardware = obliging();
    hardware.low_ram = true;
    let driver = Driver {
        row: [0; 32],
        ..Driver::text(0x20)
    };
    let mut machine = driver.show(hardware, |_| {});
    machine.poke(ROW + 20, 1);
    run_frames(&mut machine, 1);
    assert_eq!(
        demanded(&machine),
        [(Feature::Wrx, true), (Feature::Udg, true)]
    );
}

#[test]
fn a_stray_write_above_32k_leaves_the_mirror_at_c000() {
    assert_eq!(finished(obliging(), "ld (0x976B),a").config().ram, Ram::K32);
}

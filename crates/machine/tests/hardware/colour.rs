use zeddy_machine::{Config, Machine, Model};

use crate::raster::{BLACK, Driver, ROW, WHITE, pixel};
use crate::rig::{FONT, config, fill, finished, pattern};

const BLUE_BORDER: u8 = 0x01;
const ATTRIBUTE_FILE: u8 = 0x10;
const COLOUR_ON: u8 = 0x20;

fn chroma() -> Config {
    config(|c| c.chroma = true)
}

fn coloured(mut driver: Driver, control: u8) -> Driver {
    driver.setup += &format!(" : ld bc,0x7FEF : ld a,{control} : out (c),a");
    driver
}

fn rgb(colour: u8) -> u32 {
    let level = if colour & 8 == 0 { 0xC8 } else { 0xFF };
    let gun = |bit: u8| u32::from(colour >> bit & 1) * level;
    gun(1) << 16 | gun(2) << 8 | gun(0)
}

/// Checks every pixel of a text driver against `attribute(code, column, line)`.
fn assert_colours(driver: &Driver, machine: &Machine, attribute: impl Fn(u16, u16, u16) -> u8) {
    for (line, x) in (0..8).flat_map(|line| (0..256).map(move |x| (line, x))) {
        let code = u16::from(driver.row[usize::from(x / 8)]);
        let is_ink = (pattern(FONT + code % 64 * 8 + line) << (x % 8) >= 0x80) != (code >= 0x80);
        let attribute = attribute(code, x / 8, line);
        let wanted = rgb(if is_ink {
            attribute & 15
        } else {
            attribute >> 4
        });
        assert_eq!(
            pixel(machine, x as isize, line as isize),
            wanted,
            "({x}, {line})"
        );
    }
}

#[test]
fn the_port_says_whether_colour_is_available() {
    let program = "ld bc,0x7FEF : in a,(c) : and 0x20";
    assert_eq!(finished(chroma(), program).cpu().a, 0);
    assert_eq!(finished(Config::default(), program).cpu().a, 0x20);
}

#[test]
fn mode_0_colours_each_row_of_each_character_code() {
    let driver = coloured(Driver::text(0x1E), COLOUR_ON);
    let machine = driver.show(chroma(), |m| fill(m, 0xC000..0xC400));
    assert_colours(&driver, &machine, |code, _, line| {
        pattern(0xC000 + (code % 64 + code / 128 * 64) * 8 + line)
    });
}

#[test]
fn mode_1_colours_from_an_attribute_file() {
    let driver = coloured(Driver::text(0x1E), COLOUR_ON | ATTRIBUTE_FILE);
    let machine = driver.show(chroma(), |m| fill(m, 0xC000..0xC400));
    assert_colours(&driver, &machine, |_, column, _| {
        pattern(ROW + 0x8000 + column)
    });
}

#[test]
fn the_border_shows_wherever_no_pattern_was_loaded() {
    const LD_D_B: u8 = 0x50;
    let driver = coloured(Driver::text(0x1E), COLOUR_ON | BLUE_BORDER);
    let machine = driver.show(chroma(), |m| m.poke(ROW + 1, LD_D_B));
    for (x, y) in [(-1, 0), (256, 7), (8, 3), (15, 3), (100, -20), (100, 200)] {
        assert_eq!(pixel(&machine, x, y), rgb(BLUE_BORDER));
    }
    assert_eq!(pixel(&machine, 16, 3), BLACK);
}

#[test]
fn attributes_travel_with_wrx_pixels() {
    const RED_ON_GREEN: u8 = 0x42;
    let driver = coloured(Driver::wrx(0x5010), COLOUR_ON | ATTRIBUTE_FILE);
    let machine = driver.show(config(|c| (c.chroma, c.wrx) = (true, true)), |m| {
        m.poke(0x5012, 0xF0);
        m.poke(ROW + 0x8002, RED_ON_GREEN);
    });
    assert_eq!(
        [pixel(&machine, 19, 0), pixel(&machine, 20, 0)],
        [rgb(2), rgb(4)]
    );
}

#[test]
fn with_colour_off_the_picture_is_black_on_bright_white() {
    let driver = coloured(Driver::text(0x1E), BLUE_BORDER);
    let machine = driver.show(chroma(), |m| fill(m, 0xC000..0xC400));
    assert_colours(&driver, &machine, |_, _, _| 0xF0);
    assert_eq!(pixel(&machine, -1, 0), WHITE);
}

#[test]
fn a_zx80_has_a_chroma_80_which_answers_in_another_bit() {
    let mut config = Config::new(Model::Zx80);
    config.chroma = true;
    let machine = finished(config, "ld bc,0x7FEF : in d,(c)");
    assert_eq!(machine.cpu().d & 0x42, 0x02);
}

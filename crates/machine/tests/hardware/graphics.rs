use zeddy_machine::{CharacterBoard, Config, Ram, Standard, View};

use crate::raster::{Driver, ROW, WHITE, ink, left_edges, pixel};
use crate::rig::{FONT, FRAME, config, fill, pattern, run_frames, run_to};

fn in_set_of_64(set: u16) -> impl Fn(u16, u16, u16) -> u8 {
    move |code, _, line| pattern(set + code % 64 * 8 + line)
}

fn in_set_of_128(set: u16) -> impl Fn(u16, u16, u16) -> u8 {
    move |code, _, line| pattern(set + (code % 64 + code / 128 * 64) * 8 + line)
}

fn in_bitmap(bitmap: u16) -> impl Fn(u16, u16, u16) -> u8 {
    move |_, column, line| pattern(bitmap + line * 256 + column)
}

#[test]
fn characters_come_from_the_font_by_line_counter_and_bit_7_inverts() {
    let driver = Driver::text(0x1E);
    let machine = driver.show(Config::default(), |_| {});
    driver.assert_shows(&machine, in_set_of_64(FONT));
    for (x, y) in [(-1, 0), (256, 0), (0, -1), (0, 8)] {
        assert_eq!(pixel(&machine, x, y), WHITE);
    }
    assert_eq!(machine.pattern_page(), None);
}

#[test]
fn a_byte_with_bit_6_set_runs_as_an_opcode_and_draws_nothing() {
    const LD_D_B: u8 = 0x50;
    let mut machine = Driver::text(0x1E).show(Config::default(), |m| m.poke(ROW + 3, LD_D_B));
    assert!((0..8).all(|line| ink(&machine, 3, line) == 0));
    assert_eq!(ink(&machine, 0, 0), pattern(FONT));
    run_to(&mut machine, ROW + 0x8004);
    assert_eq!(machine.cpu().d, 8, "B on the first line");
}

#[test]
fn pseudo_hi_res_takes_row_0_of_a_rom_page_on_every_line() {
    let driver = Driver {
        each_line: ("in a,(0xFE) : out (0xFF),a", 22),
        ..Driver::text(0x0C)
    };
    let machine = driver.show(Config::default(), |_| {});
    driver.assert_shows(&machine, |code, _, _| pattern(0x0C00 + code % 64 * 8));
    assert_eq!(machine.pattern_page(), Some(0x0C));
}

#[test]
fn wrx_shows_the_bytes_at_i_and_r() {
    let mut driver = Driver::wrx(0x5010);
    driver.row[5] = 0x80;
    let machine = driver.show(config(|c| c.wrx = true), |m| fill(m, 0x5000..0x5800));
    driver.assert_shows(&machine, in_bitmap(0x5010));
}

#[test]
fn a_wrx_row_wraps_at_128_bytes() {
    let driver = Driver::wrx(0x5070);
    let machine = driver.show(config(|c| c.wrx = true), |m| fill(m, 0x5000..0x5800));
    driver.assert_shows(&machine, |_, column, line| {
        pattern(0x5000 + line * 256 + (0x70 + column) % 128)
    });
}

#[test]
fn wrx_works_in_1k_unmodified() {
    let driver = Driver {
        lines: 2,
        ..Driver::wrx(0x4110)
    };
    let machine = driver.show(config(|c| c.ram = Ram::K1), |m| fill(m, 0x4100..0x4300));
    driver.assert_shows(&machine, in_bitmap(0x4110));
}

#[test]
fn a_pack_that_ignores_refresh_gives_solid_black() {
    let driver = Driver::wrx(0x5010);
    let machine = driver.show(Config::default(), |m| fill(m, 0x5000..0x5800));
    driver.assert_shows(&machine, |_, _, _| 0xFF);
}

#[test]
fn wrx_works_from_ram_at_8_to_16k() {
    let driver = Driver::wrx(0x2010);
    let hardware = config(|c| (c.wrx, c.low_ram) = (true, true));
    driver.assert_shows(
        &driver.show(hardware, |m| fill(m, 0x2000..0x2800)),
        in_bitmap(0x2010),
    );
}

#[test]
fn udg_takes_64_characters_from_ram_and_ignores_bit_0_of_i() {
    let driver = Driver::text(0x31);
    let hardware = config(|c| (c.character_board, c.wrx) = (CharacterBoard::Udg, true));
    driver.assert_shows(
        &driver.show(hardware, |m| fill(m, 0x3000..0x3400)),
        in_set_of_64(0x3000),
    );
}

#[test]
fn chr128_takes_128_characters_when_i_is_odd_and_64_when_even() {
    let hardware = config(|c| c.character_board = CharacterBoard::Chr128);
    let (odd, even) = (Driver::text(0x31), Driver::text(0x30));
    odd.assert_shows(
        &odd.show(hardware, |m| fill(m, 0x3000..0x3400)),
        in_set_of_128(0x3000),
    );
    even.assert_shows(
        &even.show(hardware, |m| fill(m, 0x3000..0x3400)),
        in_set_of_64(0x3000),
    );
}

#[test]
fn the_qs_board_replaces_the_font() {
    let driver = Driver::text(0x1E);
    let hardware = config(|c| c.character_board = CharacterBoard::Quicksilva);
    driver.assert_shows(
        &driver.show(hardware, |m| fill(m, 0x8400..0x8800)),
        in_set_of_128(0x8400),
    );
}

#[test]
fn a_bar_drawn_one_t_state_later_each_frame_moves_two_pixels() {
    let mut driver = Driver {
        frame: FRAME + 1,
        ..Driver::wrx(0x5010)
    };
    driver.row[0] = 0x80;
    let mut machine = driver.show(config(|c| c.wrx = true), |_| {});
    let start = left_edges(&machine)[0].0;
    for frame in 1..=20 {
        run_frames(&mut machine, 1);
        let columns: Vec<_> = left_edges(&machine).iter().map(|edge| edge.0).collect();
        assert_eq!(columns, [start + 2 * frame; 8]);
    }
}

#[test]
fn drawing_above_and_below_the_text_is_not_cropped() {
    let mut driver = Driver {
        first_line: 20,
        lines: 250,
        ..Driver::text(0x50)
    };
    driver.row = [0; 32];
    let machine = driver.show(Config::default(), |_| {});
    let text = View::text(Standard::Hz50);
    let lines = text.top - 42..text.top + 208;
    assert_eq!(
        left_edges(&machine),
        lines.map(|y| (text.left, y)).collect::<Vec<_>>()
    );
}

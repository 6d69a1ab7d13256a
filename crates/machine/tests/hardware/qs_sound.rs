use zeddy_machine::{Feature, Sound};

use crate::on_demand::{demanded, obliging};
use crate::rig::{config, finished, sounds};

fn set(register: u8, value: u8) -> String {
    format!("ld a,{register} : ld (0x7FFF),a : ld a,{value} : ld (0x7FFE),a")
}

#[test]
fn the_chip_and_the_ram_both_take_the_writes() {
    let (fitted, program) = (config(|c| c.qs_sound = true), set(0, 254));
    let heard = sounds(fitted, &program);
    let (register, value) = (0, 254);
    assert_eq!(heard.len(), 1);
    assert_eq!(
        (heard[0].clock, heard[0].sound),
        (68, Sound::QsAy { register, value })
    );
    assert_eq!(finished(fitted, &program).peek(0x7FFE), 254);
}

#[test]
fn it_is_fitted_at_the_first_sound_with_every_earlier_write() {
    let silent = format!("{} : {}", set(0, 254), set(7, 0x3E));
    assert_eq!(demanded(&finished(obliging(), &silent)), []);
    let program = format!("{silent} : {}", set(8, 15));
    let machine = finished(obliging(), &program);
    assert_eq!(demanded(&machine), [(Feature::QsSound, true)]);
    assert_eq!(
        [0, 7, 8].map(|r| machine.qs_registers()[r]),
        [254, 0x3E, 15]
    );
    let (register, value) = (0, 254);
    assert_eq!(
        sounds(obliging(), &program)[0].sound,
        Sound::QsAy { register, value }
    );
}

#[test]
fn a_stack_or_a_word_at_its_addresses_does_not_fit_it() {
    for program in [
        "ld sp,0x8000 : ld hl,0x080F : push hl",
        "ld hl,0x080F : ld (0x7FFE),hl : nop : ld (0x7FFE),hl",
    ] {
        assert_eq!(demanded(&finished(obliging(), program)), []);
    }
}

#[test]
fn a_reset_silences_it() {
    let mut machine = finished(config(|c| c.qs_sound = true), &set(8, 15));
    machine.set_listening(true);
    machine.reset();
    let (register, value) = (8, 0);
    assert_eq!(
        machine.take_sounds()[0].sound,
        Sound::QsAy { register, value }
    );
}

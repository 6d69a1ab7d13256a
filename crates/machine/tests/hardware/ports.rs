use zeddy_machine::{Config, Key, Keys, Model, Sound};

use crate::rig::{DONE, MAIN, delay, finished, machine, run_to};

fn read_keys(keys: Keys, selection: u8) -> u8 {
    let mut machine = machine(
        Config::default(),
        &format!("ld a,{selection} : in a,(0xFE)"),
    );
    machine.set_keys(keys);
    run_to(&mut machine, DONE);
    machine.cpu().a
}

#[test]
fn each_key_pulls_its_column_low_in_its_own_half_row() {
    for (name, selection, value) in [
        ("SHIFT", 0xFE, 0x7E),
        ("G", 0xFD, 0x6F),
        ("E", 0xFB, 0x7B),
        ("2", 0xF7, 0x7D),
        ("6", 0xEF, 0x6F),
        ("p", 0xDF, 0x7E),
        ("NEWLINE", 0xBF, 0x7E),
        (".", 0x7F, 0x7D),
    ] {
        let keys = name.parse().unwrap();
        assert_eq!(
            [read_keys(keys, selection), read_keys(keys, !selection)],
            [value, 0x7F]
        );
    }
}

#[test]
fn half_rows_selected_together_are_anded() {
    assert_eq!(read_keys("SHIFT+B".parse().unwrap(), 0x7E), 0x6E);
}

#[test]
fn keys_are_read_back_from_their_names() {
    let all: Keys = Key::ALL.into_iter().collect();
    assert_eq!(all.to_string().parse(), Ok(all));
    assert!(
        "SHIFT+F1"
            .parse::<Keys>()
            .unwrap_err()
            .to_string()
            .contains("`F1`")
    );
}

#[test]
fn the_link_tells_50_hz_from_60_and_other_ports_read_ff() {
    assert_eq!(
        finished(Config::new(Model::Zx81), "in a,(0xFE)").cpu().a,
        0x7F
    );
    assert_eq!(
        finished(Config::new(Model::Ts1000), "in a,(0xFE)").cpu().a,
        0x3F
    );
    assert_eq!(
        finished(Config::default(), "xor a : in a,(0xFB)").cpu().a,
        0xFF
    );
}

#[test]
fn bit_7_follows_the_tape_to_the_t_state() {
    let sample = format!("in a,(0xFE) : rla : rl d : {}", delay(100 - 23));
    let mut machine = machine(Config::default(), &sample.repeat(8));
    let start = run_to(&mut machine, MAIN);
    machine.set_listening(true);
    // The port is read at 8, 108, 208 and so on.
    machine.insert_signal(658, |_| (0, [108, 101, 199, 100, 50, 100].into()));
    machine.play_tape();
    run_to(&mut machine, DONE);
    assert_eq!(machine.cpu().d, 0b0110_1010);

    assert!(!machine.cassette().is_playing());
    assert_eq!(machine.tape_position(), machine.cassette().length());
    let sounds = machine.take_sounds();
    let rises = sounds
        .iter()
        .filter(|event| event.sound == Sound::TapeIn(true));
    assert_eq!(
        rises.map(|event| event.clock - start).collect::<Vec<_>>(),
        [108, 408, 558]
    );
}

#[test]
fn a_stopped_tape_is_silent_and_a_wound_one_plays_from_there() {
    for (playing, expected) in [(false, 0x7F), (true, 0xFF)] {
        let mut machine = machine(Config::default(), "in a,(0xFE)");
        machine.insert_signal(3000, |_| (0, [1000, 1000, 1000].into()));
        machine.seek_tape(2500);
        machine.seek_tape(1500);
        if playing {
            machine.play_tape();
        }
        run_to(&mut machine, DONE);
        assert_eq!(machine.cpu().a, expected);
    }
}

use zeddy_machine::{Config, Model, Sound};

use crate::rig::{config, finished, pattern, sounds};

#[test]
fn both_revisions_of_the_zon_x_take_register_writes() {
    let program = "ld a,7 : out (0xCF),a : ld a,0x38 : out (0x0F),a
                   ld a,8 : out (0xDF),a : ld a,15 : out (0x1F),a
                   ld a,16 : out (0xDF),a : out (0x1F),a";
    let events = sounds(config(|c| c.zonx = true), program);
    assert_eq!(
        events
            .iter()
            .map(|event| (event.clock, event.sound))
            .collect::<Vec<_>>(),
        [
            (
                61,
                Sound::Ay {
                    register: 7,
                    value: 0x38
                }
            ),
            (
                97,
                Sound::Ay {
                    register: 8,
                    value: 15
                }
            )
        ]
    );
    assert_eq!(sounds(Config::default(), program), []);
}

#[test]
fn a_reset_silences_the_zon_x() {
    let mut machine = finished(
        config(|c| c.zonx = true),
        "ld a,8 : out (0xCF),a : out (0x0F),a",
    );
    machine.set_listening(true);
    machine.reset();
    assert_eq!(
        machine.take_sounds()[0].sound,
        Sound::Ay {
            register: 8,
            value: 0
        }
    );
    assert_eq!(machine.ay_registers(), [0; 16]);
}

/// Prints three rows from 1000, stopping the motor after each.
fn print_rows(port: u8, speed: u8) -> String {
    format!(
        "ld hl,0x1000 : ld e,3
         row: ld a,{speed} : out ({port}),a
         edge: in a,({port}) : rla : jr nc,edge : ld c,32
         cell: ld d,(hl) : inc hl : ld b,8
         dot: in a,({port}) : rra : jr nc,dot
         ld a,d : and 0x80 : or {speed} : out ({port}),a : sla d : djnz dot
         dec c : jr nz,cell : ld a,4 : out ({port}),a : dec e : jr nz,row"
    )
}

fn printer_on(model: Model) -> Config {
    config(|c| (c.model, c.printer) = (model, true))
}

#[test]
fn the_printer_puts_each_dot_on_the_paper() {
    let expected: Vec<u8> = (0x1000..0x1060).map(pattern).collect();
    for (model, speed) in [(Model::Zx81, 0), (Model::Zx81, 2), (Model::Ts1000, 0)] {
        let mut machine = finished(printer_on(model), &print_rows(0xFB, speed));
        assert_eq!(machine.paper().as_flattened(), expected);
        machine.tear_off_paper();
        assert!(machine.paper().is_empty());
    }
}

#[test]
fn only_the_zx_printer_has_a_slow_speed() {
    let time =
        |model, speed| finished(printer_on(model), &print_rows(0xFB, speed)).clock() / 10_000;
    assert_eq!(time(Model::Zx81, 2) / time(Model::Zx81, 0), 2);
    assert_eq!(time(Model::Ts1000, 2), time(Model::Ts1000, 0));
}

#[test]
fn the_ts2040_needs_a7_as_well() {
    let absent = |model| {
        finished(printer_on(model), "in a,(0x7B) : and 0x40")
            .cpu()
            .a
            != 0
    };
    assert_eq!([absent(Model::Zx81), absent(Model::Ts1000)], [false, true]);
}

//! Choosing a device, and having none.

use crate::card::Computer;
use crate::program;

#[test]
fn devices_are_listed_with_their_descriptions() {
    let output = Computer::with_card().command("devices").output().unwrap();
    let listing = String::from_utf8(output.stdout).unwrap();
    let (outputs, inputs) = listing.split_once("Inputs:\n").unwrap();
    assert!(outputs.starts_with("Outputs:\n"), "{listing}");
    for part in [outputs, inputs] {
        assert!(part.contains("  spare    USB card\n"), "{listing}");
    }
    assert!(output.stderr.is_empty());
}

#[test]
fn a_device_is_chosen_by_its_name_or_part_of_its_description() {
    for name in ["spare", "usb"] {
        let computer = Computer::with_card();
        computer.write("a.p", program("A").image());
        let said = computer.succeeds(&format!("play a.p --device {name}"));
        assert!(said.contains("the sound output \"spare\""), "{said}");
        assert!(
            computer
                .played("played-spare")
                .iter()
                .any(|&sample| sample > 0.5)
        );
        assert!(!computer.path("played").exists());
    }
}

#[test]
fn a_name_that_fits_no_device_or_several_is_refused() {
    let computer = Computer::with_card();
    for (name, count) in [("hdmi", "no"), ("card", "more than one")] {
        assert_eq!(
            computer.fails(&format!("record a.p --device {name}")),
            format!(
                "zeddy: {count} sound input matches \"{name}\"; `zeddy tape devices` lists them\n"
            )
        );
    }
}

#[test]
fn no_sound_card_is_one_line_and_nothing_from_alsa() {
    let no_devices = "";
    let missing_card = "pcm.default { type hw; card NoSuchCard }";
    let broken_file = "pcm.default {{ = ";
    for alsa in [no_devices, missing_card, broken_file] {
        let computer = Computer::configured(alsa);
        computer.write("a.p", program("A").image());
        for command in ["play a.p", "record b.p"] {
            let said = computer.fails(command);
            assert!(
                said.starts_with("zeddy: ") && said.contains("sound"),
                "{said}"
            );
            assert_eq!(said.lines().count(), 1, "{said}");
        }
        assert!(!computer.path("b.wav").exists());
    }
}

use std::fs;

use zeddy_session::{Firmware, LoadMode};

use crate::rig::Rig;

on_each_firmware!(
    each_save_makes_a_file_that_reloads,
    a_name_cannot_steer_the_path,
    a_save_that_fails_says_why_and_can_still_be_loaded,
    load_takes_the_latest_save_of_a_name,
    a_replayed_save_makes_no_second_file,
    an_endless_loop_of_saves_slows_to_tape_speed,
);

fn each_save_makes_a_file_that_reloads(firmware: Firmware) {
    for mode in [LoadMode::Instant, LoadMode::Real] {
        let mut rig = Rig::new(firmware.clone());
        rig.session.setup_mut().load_mode = mode;
        rig.enter("10 PRINT 1");
        assert!(rig.files().is_empty());
        rig.enter("SAVE \"MY GAME\"\n10 PRINT 2\nSAVE \"MY GAME\"");
        assert_eq!(rig.screen(), "0/0");
        let paths = ["my-game.p", "my-game-2.p"].map(|name| rig.path(name));
        assert_eq!(
            rig.notices(),
            paths
                .clone()
                .map(|path| format!("Saved \"MY GAME\" as {}", path.display()))
        );
        for (path, printed) in paths.iter().zip(1..) {
            let mut other = Rig::new(firmware.clone());
            other.run(&format!("open {}\nwait", path.display()));
            assert_eq!(other.screen(), format!("{printed}\n0/10"), "{mode}");
        }
    }
}

fn a_name_cannot_steer_the_path(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.enter("SAVE \"../UP\"\nSAVE \"/\"\nSAVE \"C:/X.P\"");
    let files = rig.files();
    let stems = files.iter().map(|name| name.split_once('~').unwrap().0);
    assert_eq!(stems.collect::<Vec<_>>(), ["c-x-p", "program", "up"]);
}

fn a_save_that_fails_says_why_and_can_still_be_loaded(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    let not_a_folder = rig.path("file");
    fs::write(&not_a_folder, "").unwrap();
    rig.session.setup_mut().save_folder = not_a_folder.clone();
    rig.enter("10 CLS\nSAVE \"X\"");
    let expected = format!("\"X\" was not saved: {}: ", not_a_folder.display());
    assert!(matches!(&rig.notices()[..], [notice] if notice.starts_with(&expected)));
    rig.enter("NEW\nLOAD \"X\"");
    assert_eq!(rig.run("list"), "10 CLS");
}

fn load_takes_the_latest_save_of_a_name(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.enter("10 PRINT 1\nSAVE \"A\"\n10 PRINT 2\nSAVE \"A\"\n10 PRINT 3\nSAVE \"B\"\nLOAD \"A\"");
    assert_eq!(rig.run("list"), "10 PRINT 2");
    rig.enter("LOAD \"\"");
    assert_eq!(rig.run("list"), "10 PRINT 3");
}

fn a_replayed_save_makes_no_second_file(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.enter("SAVE \"X\"");
    rig.run("seek 0\nframes 1000");
    assert_eq!(
        (
            rig.screen().as_str(),
            rig.files().len(),
            rig.notices().len()
        ),
        ("0/0", 1, 1)
    );
}

fn an_endless_loop_of_saves_slows_to_tape_speed(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 SAVE \"X\"\n20 GOTO 10");
    rig.run("wait 60");
    let notices = rig.notices();
    assert!((9..=12).contains(&notices.len()), "{notices:?}");
}

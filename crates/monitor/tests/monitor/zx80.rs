//! The ZX80, with 8K firmware and, where one is given, with its own ROM.

use std::path::Path;

use zeddy_machine::{Config, Model};
use zeddy_session::Firmware;

use crate::rig::{Rig, tape};

on_each_firmware!(with_8k_firmware_it_runs_in_fast_only);

fn with_8k_firmware_it_runs_in_fast_only(firmware: Firmware) {
    let source = "10 SLOW\n20 PRINT PEEK 16443>127";
    let mut rig = Rig::with(Config::new(Model::Zx80), firmware).opening(tape(source));
    rig.run("wait");
    assert_eq!(rig.screen(), "0\n0/20");
}

fn zx80_rom() -> Firmware {
    let path = std::env::var_os("ZEDDY_TEST_ROM80").expect("ZEDDY_TEST_ROM80 is set");
    Firmware::read(&zeddy_disk::Disk::default(), Path::new(&path)).unwrap()
}

fn zx80() -> Rig {
    Rig::with(Config::new(Model::Zx80), zx80_rom())
}

const TYPED: &str = "\
10 DIM A(2)
20 LET A(0)=-2**3
30 INPUT N$
40 FOR I=1 TO 2
50 IF NOT I=1 AND I<3 OR I>9 THEN GO SUB 80
60 NEXT I
70 STOP
80 PRINT TL$(N$);\"▌£:?,*\"
90 RETURN
";

#[test]
#[ignore = "needs a ZX80 ROM in ZEDDY_TEST_ROM80"]
fn typed_lines_are_stored_as_a_listing_builds_them() {
    let mut rig = zx80();
    rig.enter(TYPED);
    let image = zeddy_basic::zx80::parse(TYPED).unwrap().image;
    let built = zeddy_basic::Memory::of_zx80_image(&image);
    assert_eq!(rig.memory().program_area(), built.program_area());

    rig.enter("RUN");
    assert!(rig.session.now().is_in_input());
    rig.enter("A+B");
    assert_eq!(rig.screen(), "+B▌£:?,*\n9/70");
    assert_eq!(rig.session.now().report().unwrap().line, 70);
    assert_eq!(
        rig.run("print N$=\"A+B\" AND A(0)=-8\nprint PEEK PPC"),
        "1\n70"
    );
    assert!(rig.run("vars").starts_with("A(2) = -8, 0, 0\nN$ = \"A+B\""));
    // The first key only clears a report.
    rig.enter("PRINT A(0)");
    assert_eq!(rig.screen(), "-8\n0/-2");
}

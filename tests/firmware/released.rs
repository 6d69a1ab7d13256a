//! What was stored with the firmware of earlier releases, whose addresses all differ.

use std::path::Path;

use zeddy_session::Firmware;

use crate::rig::Rig;

#[test]
fn a_snapshot_resumes_and_still_types_saves_and_loads() {
    resume("released.zxs", 0x0219_F1E7);
    resume("released-2.zxs", 0x37A3_5B47);
}

/// The file was written in the middle of a SQR, inside a GOSUB and a FOR loop. The program goes
/// on to INPUT a name and SAVE itself.
fn resume(file: &str, firmware_crc: u32) {
    let mut rig = Rig::new(Firmware::builtin());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/firmware");
    rig.session.load_snapshot(&folder.join(file)).unwrap();
    assert_eq!(rig.session.now().firmware().crc32(), firmware_crc);
    assert_eq!(rig.run("wait\nline"), "40");
    let finished = "1 2\n2 4\n3 6\nKEPT .0011291504\n9/70";
    rig.enter("KEPT");
    assert_eq!(rig.screen(), finished);
    assert_eq!(rig.files(), ["kept.p"]);
    rig.enter("NEW\nLOAD \"KEPT\"");
    assert_eq!(rig.screen(), finished);
}

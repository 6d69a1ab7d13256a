//! What was stored with the firmware of release 0.1.0, whose addresses all differ.

use std::path::Path;

use zeddy_session::Firmware;

use crate::rig::Rig;

/// That release wrote it in the middle of a SQR, inside a GOSUB and a FOR loop. The program goes
/// on to INPUT a name and SAVE itself.
#[test]
fn a_snapshot_resumes_and_still_types_saves_and_loads() {
    let mut rig = Rig::new(Firmware::builtin());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/firmware/released.zxs");
    rig.session.load_snapshot(&path).unwrap();
    assert_eq!(rig.session.now().firmware().crc32(), 0x0219_F1E7);
    assert_eq!(rig.run("wait\nline"), "40");
    let finished = "1 2\n2 4\n3 6\nKEPT .0011291504\n9/70";
    rig.enter("KEPT");
    assert_eq!(rig.screen(), finished);
    assert_eq!(rig.files(), ["kept.p"]);
    rig.enter("NEW\nLOAD \"KEPT\"");
    assert_eq!(rig.screen(), finished);
}

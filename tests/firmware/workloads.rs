//! The benchmarks' machine-code workloads do what they are measured for.

use std::fs;
use std::path::Path;
use std::process::Command;

use zeddy_machine::{Config, Traps, View};
use zeddy_session::Firmware;
use zeddy_tape::{Program, Tape};

use crate::FRAME;
use crate::rig::Rig;

on_each_firmware!(each_fills_a_steady_picture_alike_on_both_paths);

const NAMES: [&str; 3] = ["wrx", "pseudo", "chroma"];
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/workloads");

fn image(name: &str) -> Vec<u8> {
    fs::read(Path::new(FOLDER).join(name).with_extension("p")).unwrap()
}

#[test]
fn each_is_what_its_source_assembles_to() {
    for name in NAMES {
        let built = tempfile::NamedTempFile::new().unwrap();
        let mut pasmo = Command::new("pasmo");
        pasmo.current_dir(FOLDER).arg("--alocal");
        pasmo.arg(format!("{name}.asm")).arg(built.path());
        assert!(pasmo.status().unwrap().success());
        assert!(fs::read(built).unwrap() == image(name), "{name}.p is stale");
    }
}

fn each_fills_a_steady_picture_alike_on_both_paths(firmware: Firmware) {
    for name in NAMES {
        let mut config = Config::default();
        (config.wrx, config.chroma) = (name == "wrx", name == "chroma");
        let tape = Tape::of_programs([Program::untitled(name, &image(name)).unwrap()]);
        let mut rig = Rig::with(config, firmware.clone()).opening(tape);
        rig.run("frames 100");

        let (mut fast, mut plain) = (rig.machine().clone(), rig.machine().clone());
        let traps = Traps::new();
        for _ in 0..20 {
            fast.run(u64::MAX, &traps);
            plain.run_probed(u64::MAX, &traps, &mut ());
            assert_eq!(fast, plain, "{name}");
        }
        let time = fast.clock() - rig.machine().clock();
        assert!(time.abs_diff(20 * FRAME) < 50, "{name} took {time} T");

        let (picture, text) = (fast.picture(), View::text(config.standard));
        let columns = text.left..text.left + text.width;
        let is_busy = |y| {
            let border = picture.pixel(text.left - 1, y);
            columns.clone().any(|x| picture.pixel(x, y) != border)
        };
        let busy: Vec<_> = (text.top - 8..text.top + 200)
            .filter(|&y| is_busy(y))
            .collect();
        // A driver draws on the line that the firmware leaves blank.
        let top = text.top - usize::from(!config.chroma);
        assert_eq!(busy, Vec::from_iter(top..top + 192), "{name}");
    }
}

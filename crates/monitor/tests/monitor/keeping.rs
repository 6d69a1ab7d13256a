//! Machines that are set aside, kept in a folder and taken up again.

use zeddy_monitor::{Firmware, KeptMachines, Setup, Source};

use crate::rig::{Rig, tape};

fn with_work(line: &str) -> Rig {
    let mut rig = Rig::new(Firmware::builtin());
    rig.enter(line);
    rig
}

#[test]
fn every_way_of_replacing_a_machine_sets_it_aside_once() {
    let steps: [fn(&mut Rig); 4] = [
        |rig| rig.session.reset(),
        |rig| _ = rig.session.relaunch(Setup::default()).unwrap(),
        |rig| {
            let (tape, path) = (tape("1 STOP"), None);
            let setup = rig.session.setup().opening(Source::Tape { tape, path });
            rig.session.relaunch(setup).unwrap();
        },
        |rig| {
            let path = rig.path("other.zxs");
            with_work("20 STOP").session.save_state(&path).unwrap();
            rig.session.load_state(&path).unwrap();
        },
    ];
    for step in steps {
        let mut rig = with_work("10 CLS");
        step(&mut rig);
        let [left] = &rig.session.take_set_aside()[..] else {
            panic!("not just one machine");
        };
        assert!(left.has_unsaved_work && !rig.session.as_left().has_unsaved_work);
        rig.session.take_up(left);
        assert_eq!(rig.run("list"), "10 CLS");
    }
}

#[test]
fn an_empty_machine_is_not_set_aside_and_a_save_ends_unsaved_work() {
    let mut rig = Rig::new(Firmware::builtin());
    rig.run("wait\nreset\nwait");
    assert!(rig.session.take_set_aside().is_empty());
    rig.enter("10 CLS\nSAVE \"A\"");
    assert!(!rig.session.as_left().has_unsaved_work);
}

#[test]
fn opening_many_files_does_not_push_out_typed_work() {
    let rig = with_work("10 CLS");
    let store = KeptMachines::in_folder(rig.path("kept"));
    let mut left = rig.session.as_left();
    let first = store.keep(&left, None).unwrap();
    let work = store.keep(&left, Some(&first)).unwrap();
    assert_eq!(store.list().len(), 1);

    left.has_unsaved_work = false;
    let opened: Vec<_> = (0..25).map(|_| store.keep(&left, None).unwrap()).collect();
    let list = store.list();
    assert_eq!((list.len(), Some(&list[0].path)), (20, opened.last()));
    assert_eq!(list[19].path, work);

    let mut other = Rig::new(Firmware::builtin());
    let source = Source::Kept(list[19].clone());
    other
        .session
        .relaunch(Setup::default().opening(source))
        .unwrap();
    assert_eq!(other.run("list"), "10 CLS");
}

#[test]
fn a_damaged_kept_machine_is_named() {
    let rig = with_work("10 CLS");
    let store = KeptMachines::in_folder(rig.path("kept"));
    let path = store.keep(&rig.session.as_left(), None).unwrap();
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 9]).unwrap();
    let error = store.list()[0]
        .read(&rig.session)
        .err()
        .unwrap()
        .to_string();
    assert!(error.contains(".kept: the snapshot is damaged"), "{error}");
}

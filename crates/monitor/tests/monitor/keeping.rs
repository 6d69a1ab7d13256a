//! Machines that are copied, kept in a folder and brought back.

use std::time::UNIX_EPOCH;

use zeddy_session::{Firmware, KeptFolder, KeptMachine, Setup, Slot, Source};

use crate::rig::{Rig, disguised, rem, tape};

on_each_firmware!(
    editing_is_told_from_playing,
    a_program_that_new_load_or_a_crash_takes_is_kept,
);

fn with_work(line: &str) -> Rig {
    let mut rig = Rig::new(Firmware::builtin());
    rig.enter(line);
    rig
}

fn kept(rig: &mut Rig) -> Vec<KeptMachine> {
    let mut keeping = rig.session.keeping();
    let list = keeping.list(UNIX_EPOCH);
    list.iter().map(|it| keeping.read(it).unwrap()).collect()
}

#[test]
fn a_machine_is_listed_once_before_and_after_it_is_written() {
    let mut rig = with_work("10 CLS");
    rig.session.keeping().keep_running();
    let batch = rig.session.keeping().batch(UNIX_EPOCH, true);
    // It changes and is replaced while its earlier state is being written.
    rig.enter("20 STOP");
    rig.session.reset();
    let mut keeping = rig.session.keeping();
    keeping.note_written(batch.write()).unwrap();
    let [before] = &keeping.list(UNIX_EPOCH)[..] else {
        panic!("not just one machine");
    };
    assert_eq!(keeping.unwritten().len(), 1);

    let written = keeping.batch(UNIX_EPOCH, false).write();
    keeping.note_written(written).unwrap();
    assert!(keeping.unwritten().is_empty());
    let ids: Vec<_> = keeping.list(UNIX_EPOCH).iter().map(|it| it.id()).collect();
    assert_eq!(ids, [before.id()]);
    let machine = keeping.read(before).unwrap();
    keeping.bring_back(&machine);
    assert_eq!(rig.run("list"), "10 CLS\n20 STOP");
}

#[test]
fn machines_that_are_never_written_do_not_pile_up_or_push_out_a_program() {
    let mut rig = with_work("10 CLS");
    for _ in 0..100 {
        rig.session.open(tape("1 STOP")).unwrap();
        rig.run("wait");
        rig.session.keeping().take_replaced();
    }
    let kept = kept(&mut rig);
    assert_eq!(kept.len(), 64);
    assert!(kept[63].has_unsaved_program);
}

#[test]
fn what_a_save_displaces_from_a_slot_is_in_the_list() {
    let mut rig = with_work("10 CLS");
    let (first, second) = (rig.session.now().clone(), with_work("20 STOP"));
    let slot = Slot {
        game: None,
        number: 2,
    };
    let mut keeping = rig.session.keeping();
    assert_eq!(keeping.save_to(slot, &first, UNIX_EPOCH).unwrap(), None);
    let displaced = keeping.save_to(slot, second.session.now(), UNIX_EPOCH);
    let label = keeping.list(UNIX_EPOCH).remove(0);
    assert_eq!(displaced.unwrap(), Some(label.id()));
    assert_eq!(keeping.take_slot(&label.id()), Some(slot));
    let kept = keeping.read(&label).unwrap();
    keeping.bring_back(&kept);
    assert_eq!(rig.run("list"), "10 CLS");
}

#[test]
fn every_way_of_replacing_a_machine_copies_it_once() {
    let steps: [fn(&mut Rig); 4] = [
        |rig| rig.session.reset(),
        |rig| _ = rig.session.relaunch(Setup::default()).unwrap(),
        |rig| _ = rig.session.open(tape("1 STOP")).unwrap(),
        |rig| {
            let path = rig.path("other.zxs");
            rig.write(
                "other.zxs",
                with_work("20 STOP").session.now().to_snapshot(),
            );
            rig.session.load_snapshot(&path).unwrap();
        },
    ];
    for step in steps {
        let mut rig = with_work("10 CLS");
        step(&mut rig);
        let [left] = &kept(&mut rig)[..] else {
            panic!("not just one machine");
        };
        assert!(left.has_unsaved_work && !rig.session.copy_to_keep().has_unsaved_work);
        rig.session.keeping().bring_back(left);
        assert_eq!(rig.run("list"), "10 CLS");
    }
}

#[test]
fn an_empty_machine_is_not_copied_and_a_save_ends_unsaved_work() {
    let mut rig = Rig::new(Firmware::builtin());
    rig.run("wait\nreset\nwait");
    assert!(kept(&mut rig).is_empty());
    rig.enter("10 CLS\nSAVE \"A\"");
    assert!(!rig.session.copy_to_keep().has_unsaved_work);
}

#[test]
fn opening_many_files_does_not_push_out_play() {
    let rig = with_work("10 CLS");
    let store = KeptFolder::of(rig.session.setup()).unwrap();
    let mut left = rig.session.copy_to_keep();
    left.has_unsaved_program = false;
    let first = store.keep(&left, UNIX_EPOCH, None).unwrap();
    let work = store.keep(&left, UNIX_EPOCH, Some(&first)).unwrap();
    assert_eq!(store.list().len(), 1);

    left.has_unsaved_work = false;
    let opened: Vec<_> = (0..25)
        .map(|_| store.keep(&left, UNIX_EPOCH, None).unwrap())
        .collect();
    let list = store.list();
    assert_eq!((list.len(), Some(&list[0].path)), (20, opened.last()));
    assert_eq!(list[19].path, work);

    let mut other = Rig::new(Firmware::builtin());
    let source = Source::Kept(list[19].clone());
    other.session.open(source).unwrap();
    assert_eq!(other.run("list"), "10 CLS");
}

#[test]
fn a_damaged_kept_machine_is_named() {
    let mut rig = with_work("10 CLS");
    let store = KeptFolder::of(rig.session.setup()).unwrap();
    let path = store
        .keep(&rig.session.copy_to_keep(), UNIX_EPOCH, None)
        .unwrap();
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 9]).unwrap();
    let error = rig.session.keeping().read(&store.list()[0]).err();
    let error = error.unwrap().to_string();
    assert!(error.contains(".kept: the snapshot is damaged"), "{error}");
}

fn editing_is_told_from_playing(firmware: Firmware) {
    // It keeps its score in a REM, as many games do.
    const GAME: &str = "1 REM 0\n10 INPUT A\n20 POKE 16514,A";
    for firmware in [disguised(&firmware), firmware] {
        let is_edited_by = |script: &str| {
            let mut rig = Rig::running(firmware.clone(), GAME);
            rig.run("wait\nenter 5\nwait");
            rig.run(script);
            rig.session.copy_to_keep().has_unsaved_program
        };
        assert!(!is_edited_by("enter RUN\nwait\nenter 6\nwait"));
        assert!(!is_edited_by("enter 555\nwait\npoke 30000 1"));
        assert!(!is_edited_by("enter 5 CLS\nwait\nenter SAVE \"A\"\nwait"));
        assert!(is_edited_by("enter 5 CLS\nwait"));
        assert!(is_edited_by("enter 20\nwait\nenter RUN\nwait"));
        assert!(is_edited_by("enter POKE 16514,9\nwait"));
        assert!(is_edited_by("poke 16514 9"));
    }
}

fn a_program_that_new_load_or_a_crash_takes_is_kept(firmware: Firmware) {
    // LD HL,16509; LD (HL),0; LD DE,16510; LD BC,4; LDIR; and then a jump to itself.
    let wrecker = [
        0x21, 0x7D, 0x40, 0x36, 0, 0x11, 0x7E, 0x40, 1, 4, 0, 0xED, 0xB0, 0x18, 0xFE,
    ];
    for script in [
        "enter NEW\nwait",
        "enter LOAD \"\"\nwait",
        "enter RAND USR 0\nwait",
        "enter RAND USR 16514\nframes 100\nreset",
    ] {
        let mut rig = Rig::running(firmware.clone(), &rem(&wrecker));
        rig.run("wait");
        rig.enter("20 CLS");
        rig.run(script);
        let mut left = kept(&mut rig);
        left.retain(|left| left.has_unsaved_program);
        assert_eq!(left.len(), 1, "{script}");
        assert!(!rig.session.copy_to_keep().has_unsaved_program, "{script}");
        rig.session.keeping().bring_back(&left[0]);
        assert_eq!(rig.run("list 20"), "20 CLS");
    }
}

#[test]
fn a_typed_program_outlives_any_number_of_games() {
    let rig = with_work("10 CLS");
    let store = KeptFolder::of(rig.session.setup()).unwrap();
    let typed = rig.session.copy_to_keep();
    let copies = [(); 2].map(|()| store.keep(&typed, UNIX_EPOCH, None).unwrap());
    let others: Vec<_> = (1..=25)
        .map(|line| with_work(&format!("{line} STOP")))
        .collect();
    let mut game = Rig::running(Firmware::builtin(), "10 GOTO 10");
    game.run("key 5");
    for other in &others {
        store
            .keep(&other.session.copy_to_keep(), UNIX_EPOCH, None)
            .unwrap();
        store
            .keep(&game.session.copy_to_keep(), UNIX_EPOCH, None)
            .unwrap();
    }
    assert_eq!(copies.map(|path| path.exists()), [false, true]);
    assert_eq!(store.list().len(), 1 + others.len() + 20);
}

#[test]
fn work_that_was_kept_before_typing_was_told_from_play_stays_and_opens() {
    let mut rig = Rig::new(Firmware::builtin());
    let store = KeptFolder::of(rig.session.setup()).unwrap();
    std::fs::create_dir(store.path()).unwrap();
    let released = include_bytes!("../snapshots/typed.kept");
    std::fs::write(store.path().join("1-1.kept"), released).unwrap();
    for _ in 0..25 {
        store
            .keep(&rig.session.copy_to_keep(), UNIX_EPOCH, None)
            .unwrap();
    }
    let oldest = store.list().pop().unwrap();
    let kept = rig.session.keeping().read(&oldest).unwrap();
    rig.session.keeping().bring_back(&kept);
    assert_eq!(rig.run("list"), "10 PRINT 81");
}

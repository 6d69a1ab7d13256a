use std::fs;
use std::path::{Path, PathBuf};

use zeddy_session::{Firmware, Session, Source};

use crate::rig::{Rig, image, rem};

fn sample(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/monitor/assemblers");
    folder.join(name)
}

fn with_symbols(path: &Path) -> Rig {
    let mut rig = Rig::new(Firmware::builtin());
    rig.run(&format!("symbols {}", path.display()));
    assert_eq!(rig.notices(), [""; 0], "{path:?}");
    rig
}

#[test]
fn each_assemblers_symbol_file_gives_its_labels() {
    for (file, labels) in [
        (
            "tasm.sym",
            &[("start", 16514), ("main", 16519), ("move", 16574)][..],
        ),
        ("brass.sym", &[("start", 16514), ("main", 16519)]),
        ("eightyone.sym", &[("start", 16514), ("main", 16519)]),
        ("sjasmplus.sld", &[("start", 16514)]),
        ("z88dk.map", &[("_main", 16514)]),
    ] {
        let rig = with_symbols(&sample(file));
        let symbols = rig.session.debugger().symbols();
        for &(name, address) in labels {
            assert_eq!(symbols.address_of(name), Some(address), "{file}");
            assert_eq!(symbols.name_at(address), Some(name), "{file}");
        }
        assert_eq!(
            (symbols.address_of("WIDTH"), symbols.name_at(32)),
            (None, None)
        );
    }
}

#[test]
fn every_form_of_one_program_gives_the_same_labels_and_lines() {
    let without_lines = ["pasmo.sym", "pasmo.lst", "z80asm.sym", "gnu.nm"];
    let with_lines = [
        "z80asm.lst",
        "gnu.lst",
        "sdcc.lst",
        "tasm.lst",
        "sjasmplus.lst",
        "game.sld",
    ];
    for file in without_lines.into_iter().chain(with_lines) {
        // A listing that does not name its source is named after it.
        let folder = tempfile::tempdir().unwrap();
        let [copy, game, library] =
            ["game.txt", "game.asm", "lib.asm"].map(|it| folder.path().join(it));
        fs::copy(sample(file), &copy).unwrap();
        let rig = with_symbols(&copy);
        let symbols = rig.session.debugger().symbols();
        let labels = ["start", "loop", "move", "dead", "face", "add1"];
        let expected = [0x4082, 0x4084, 0x408A, 0x408F, 0x4099, 0x409E];
        assert_eq!(
            labels.map(|it| symbols.address_of(it)),
            expected.map(Some),
            "{file}"
        );
        assert_eq!(symbols.address_of("never"), None);
        if with_lines.contains(&file) {
            assert_eq!(
                (symbols.address_of("WIDTH"), symbols.name_at(32)),
                (Some(32), None),
                "{file}"
            );
            for (address, path, line) in [
                (0x4084, &game, 6),
                (0x408D, &library, 3),
                (0x409E, &game, 13),
            ] {
                let source = symbols.source_at(address).unwrap();
                assert_eq!((source.path, source.line), (path.as_path(), line), "{file}");
            }
            // Lines of data make no code.
            assert_eq!(
                symbols.code_from(&zeddy_disk::Disk::default(), &game, 10),
                Some((13, &[0x409E][..])),
                "{file}"
            );
            assert_eq!(
                symbols.code_from(&zeddy_disk::Disk::default(), &game, 15),
                None
            );
        }
    }
}

#[test]
fn local_labels_and_macros_belong_to_what_is_around_them() {
    for file in ["sjasmplus.lst", "game.sld"] {
        assert_eq!(with_symbols(&sample(file)).run("print loop.again"), "16519");
    }
    let rig = with_symbols(&sample("z80asm-macros.lst"));
    let symbols = rig.session.debugger().symbols();
    let lines = [0x4082, 0x4083, 0x4091, 0x4092].map(|it| symbols.source_at(it).unwrap().line);
    assert_eq!(lines, [6, 6, 12, 13]);
    assert_eq!(
        symbols.code_from(&zeddy_disk::Disk::default(), &sample("m.asm"), 7),
        Some((12, &[0x4090][..]))
    );
}

#[test]
fn what_is_not_read_is_told() {
    let mut rig = Rig::new(Firmware::builtin());
    let path = rig.write("a.sym", "start = $4082\nend of the table\n");
    rig.run(&format!("symbols {path}"));
    assert!(rig.notices()[0].ends_with("line 2 defines no symbol, and was left out"));
    let path = rig.write("a.lis", "     1  0000  3e01              main: ld a,1\n");
    rig.run(&format!("symbols {path}"));
    assert!(rig.notices()[0].contains("before linking"));
    assert_eq!(rig.session.debugger().symbols().address_of("main"), None);
    assert_eq!(rig.run("print start"), "16514");
}

#[test]
fn z88dks_table_from_before_linking_is_left_out_but_a_map_of_a_rom_is_not() {
    for (text, expected) in [
        ("draw = $008B ; addr, local, , , , a.asm:9", None),
        ("draw = $308B ; addr, public, , , code, a.asm:9", None),
        ("draw = $008B ; addr, local, , a, , a.asm:9", None),
        ("draw = $4094 ; addr, local, , a, , a.asm:9", Some(0x4094)),
        (
            "draw = $008B ; addr, local, , a, , a.asm:9\n__head = $0000 ; const, public, def, , ,",
            Some(0x8B),
        ),
    ] {
        let mut rig = Rig::new(Firmware::builtin());
        let path = rig.write("labels.txt", text);
        rig.run(&format!("symbols {path}"));
        let found = (
            rig.session.debugger().symbols().address_of("draw"),
            rig.notices().len(),
        );
        assert_eq!(found, (expected, usize::from(expected.is_none())), "{text}");
    }
}

#[test]
fn files_beside_a_tape_that_disagree_get_a_warning() {
    let mut rig = Rig::new(Firmware::builtin());
    rig.write("a.sym", "draw = $4082");
    rig.write("a.map", "draw = $4094");
    let path = rig.write("a.p", image("10 CLS"));
    assert_eq!(rig.run(&format!("open {path}\nprint draw")), "16532");
    let warning = rig.notices().pop().unwrap();
    assert!(
        warning.contains("a.sym: warning: `draw` is $4082 here, but $4094 in"),
        "{warning}"
    );
}

#[test]
fn files_add_up_and_the_later_prevails() {
    let mut rig = Rig::new(Firmware::builtin());
    let (a, b) = (
        rig.write("a.sym", "one = 1\ntwo = 2"),
        rig.write("b c.sym", "two = 22"),
    );
    assert_eq!(
        rig.run(&format!("symbols {a} \"{b}\"\nprint one+two")),
        "23"
    );
    assert_eq!(rig.run("symbols"), format!("{a}: 2 symbols\n{b}: 1 symbol"));
    assert_eq!(rig.session.debugger().symbols().name_at(2), None);
    assert_eq!(rig.run("symbols clear\nsymbols"), "");
}

#[test]
fn breakpoints_on_labels_follow_them_across_builds() {
    let mut rig = Rig::new(Firmware::builtin());
    let build = |rig: &mut Rig, padding: usize, label: &str| {
        let code = [vec![0; padding], vec![0xC9]].concat();
        rig.write("game.sym", format!("{label} EQU {}", 16514 + padding));
        let path = rig.write("game.p", image(&(rem(&code) + "10 RAND USR 16514")));
        rig.notices();
        rig.run(&format!("open {path}"));
        rig.notices()
    };
    assert!(build(&mut rig, 1, "done")[0].ends_with("game.sym: 1 symbol"));
    rig.run("break done if @PC=done\nwatch done+1 2\nbreak 20000");
    build(&mut rig, 3, "done");
    assert_eq!(
        rig.run("break\nwait\nprint @PC"),
        "1: execute $4085 if @PC=DONE\n2: write $4086-$4087\n3: execute $4E20\n16517"
    );
    assert!(build(&mut rig, 3, "other")[0].starts_with("There is no longer a label `done`"));
    assert_eq!(rig.run("wait\nreport"), "0/10: finished");
    build(&mut rig, 5, "done");
    assert_eq!(rig.run("wait\nprint @PC"), "16519");
}

#[test]
fn symbols_beside_a_tape_go_with_it_but_those_asked_for_stay() {
    let rig = Rig::new(Firmware::builtin());
    let opening = |name| {
        rig.write(name, image("10 CLS"));
        rig.session.setup().opening(Source::File(rig.path(name)))
    };
    rig.write("a.p.map", "_beside = $4082 ; addr, public");
    rig.write("b.lst", "1000 CLS\n1010 PRINT 1,2\n1020 GOTO 1000 + 10");
    let mut setup = opening("a.p");
    setup.symbols.push(rig.write("mine", "asked = 1").into());
    let (mut session, _) = Session::launch(setup).unwrap();
    let found = |session: &Session| {
        ["_beside", "asked"].map(|it| session.debugger().symbols().address_of(it))
    };
    assert_eq!(found(&session), [Some(16514), Some(1)]);
    rig.write("mine", "asked = 2");
    assert_eq!(session.relaunch(opening("b.p")).unwrap(), []);
    assert_eq!(found(&session), [None, Some(2)]);
}

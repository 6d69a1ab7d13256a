//! A zip is a collection of games.

use zeddy_tape::{Advice, Archive, Selection};

use super::*;

fn image(text: &str) -> Vec<u8> {
    program("A", text).image().to_vec()
}

/// An archive of programs that do nothing.
fn of_names(names: &[&str]) -> Vec<u8> {
    zip(&names
        .iter()
        .map(|name| (name, image("1 REM")))
        .collect::<Vec<_>>())
}

fn select(archive: &[u8], selection: Selection) -> Result<Tape, String> {
    let options = Options {
        selection,
        advice: ADVICE,
        ..Options::default()
    };
    zeddy_tape::read(Path::new("a.zip"), archive, &options).map_err(|error| error.to_string())
}

fn chosen(archive: &[u8], wanted: &str) -> Vec<String> {
    titles(&select(archive, Selection::From(wanted)).unwrap())
}

#[test]
fn any_game_of_hundreds_opens_by_itself() {
    let large = image(&format!("1 REM {}", "X".repeat(5000)));
    let files: Vec<_> = (1..=300)
        .map(|number| (format!("game{number}.p"), &large))
        .collect();
    let archive = zip(&files);
    assert_eq!(chosen(&archive, "10"), ["GAME10"]);
    assert_eq!(chosen(&archive, "Game 299"), ["GAME299"]);
    assert_eq!(chosen(&archive, "GAME3.P"), ["GAME3"]);
    assert_eq!(read("a.zip", &archive).entries().len(), 300);
    let first = select(&archive, Selection::FirstGame).unwrap();
    assert_eq!(titles(&first), ["GAME1"]);
    assert!(first.warnings()[0].contains("300 programs (1 \"game1\", 2 \"game2\","));
}

#[test]
fn part_of_a_name_finds_a_game_and_several_matches_are_listed() {
    let archive = of_names(&[
        "330 CHECKERS.p",
        "Chess 1K.p",
        "Chess 16K.p",
        "a/maze.p",
        "b/maze.p",
    ]);
    assert_eq!(chosen(&archive, "checkers"), ["330 CHECKERS"]);
    assert_eq!(chosen(&archive, "330"), ["330 CHECKERS"]);
    assert_eq!(chosen(&archive, "b/maze.p"), ["MAZE"]);
    for (wanted, message) in [
        (
            "chess",
            "2 programs match chess (4 \"Chess 1K.p\", 5 \"Chess 16K.p\")",
        ),
        (
            "maze",
            "2 programs match maze (2 \"a/maze.p\", 3 \"b/maze.p\")",
        ),
        ("6", "there is no program 6; the archive holds 5 programs"),
    ] {
        let error = select(&archive, Selection::From(wanted)).unwrap_err();
        assert!(error.replace('\\', "/").starts_with(message), "{error}");
    }
}

#[test]
fn a_program_is_found_by_its_name_on_tape() {
    let both = written(Format::P81, &Tape::of_programs([hello(), second()]));
    assert_eq!(chosen(&both, "part"), ["PART 2"]);
    assert_eq!(chosen(&zip(&[("side.p81", &both)]), "2"), ["PART 2"]);
    assert_eq!(
        chosen(
            &zip(&[("a.p", &image("1 REM")), ("side.p81", &both)]),
            "hell"
        ),
        ["HELLO", "PART 2"]
    );
}

#[test]
fn the_parts_of_a_game_stay_together() {
    let names = [
        "Quest (Side B).p",
        "Quest (Side A).p",
        "Party.p",
        "saga/part10.p",
        "saga/part2.p",
    ];
    let archive = of_names(&names);
    assert_eq!(
        chosen(&archive, "quest"),
        ["QUEST (SIDE A)", "QUEST (SIDE B)"]
    );
    assert_eq!(chosen(&archive, "saga"), ["PART2", "PART10"]);

    let others =
        ["b.p", "c.p", "data.p", "maze2.p", "maze3.p", "z.p"].map(|name| (name, image("1 REM")));
    let loaders = [
        ("maze1.p", image("1 LOAD \"\"")),
        ("menu.p", image("1 IF A THEN LOAD \"DATA\"")),
    ];
    let archive = zip(&[&others[..], &loaders].concat());
    assert_eq!(chosen(&archive, "maze1"), ["MAZE1", "MAZE2"]);
    assert_eq!(chosen(&archive, "menu"), ["MENU", "DATA"]);
    assert_eq!(
        chosen(&zip(&[&others[3..4], &loaders[..1]].concat()), "maze"),
        ["MAZE1", "MAZE2"]
    );
}

#[test]
fn instructions_are_listed_but_never_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.zip");
    let files: [(&str, &[u8]); 7] = [
        ("README.txt", b"10 LOAD \"\"\n20 RUN"),
        (
            "about.txt",
            b"How to play\n1 Press 5 to go left\n2 Run away\n",
        ),
        ("cover.png", b"\x89PNG"),
        ("cut.p", &image("1 REM")[..99]),
        ("typed/hello.txt", LINES.as_bytes()),
        ("x.p", &image("1 REM")),
        ("x.tzx", b"ZXTape!\x1A\x01\x14"),
    ];
    std::fs::write(&path, zip(&files)).unwrap();
    let mut archive = Archive::open(&zeddy_disk::Disk::default(), &path).unwrap();
    let games: Vec<&str> = archive.games().iter().map(|game| &*game.title).collect();
    assert_eq!(games, ["cut", "hello", "x"]);
    assert_eq!(
        archive.others(),
        ["about.txt", "cover.png", "README.txt"].map(Path::new)
    );

    let options = Options::default();
    let lesser_form = archive.read(2, &options).unwrap();
    assert_eq!(titles(&lesser_form), ["X"]);
    assert!(lesser_form.warnings()[0].starts_with("x.tzx: "));
    let everything = zeddy_tape::open(&zeddy_disk::Disk::default(), &path, &options).unwrap();
    assert!(
        everything
            .warnings()
            .iter()
            .any(|it| it.starts_with("cut.p: truncated"))
    );
    let member = zeddy_tape::open(
        &zeddy_disk::Disk::default(),
        &path.join("typed/hello.txt"),
        &options,
    )
    .unwrap();
    assert_eq!(titles(&member), ["HELLO"]);
}

fn images(tape: &Tape) -> Vec<Vec<u8>> {
    tape.programs().map(|it| it.image().to_vec()).collect()
}

#[test]
fn two_programs_with_one_stem_are_both_kept() {
    let archive = fault("same-stem.zip");
    let sizes = |tape: Tape| images(&tape).iter().map(Vec::len).collect::<Vec<_>>();
    assert_eq!(sizes(read("a.zip", &archive)), [155, 155, 562]);
    assert_eq!(
        sizes(select(&archive, Selection::Only("maze.p")).unwrap()),
        [562]
    );
    // The game's own tape, by which its saves are found, has no more than its own file.
    let game = select(&archive, Selection::From("maze")).unwrap();
    assert!(game.warnings()[0].starts_with("maze.p holds a different program"));
    assert_eq!(sizes(game), [155]);
}

#[test]
fn a_form_of_any_kind_is_kept_only_if_it_differs() {
    let own = ("maze.p", hello().image().to_vec());
    for (name, choice, format) in [
        ("maze.P", "maze.P", Format::P),
        ("./maze.p", "maze.p~2", Format::P),
        ("maze", "./maze", Format::P),
        ("sound/Maze.wav", "maze.wav", Format::Wav),
        ("maze.bas", "maze.bas", Format::Listing(Default::default())),
    ] {
        let with = |program| {
            zip(&[
                own.clone(),
                (name, written(format, &Tape::of_programs([program]))),
            ])
        };
        let same = read("a.zip", &with(hello()));
        assert_eq!(
            (same.entries().len(), same.warnings()),
            (1, &[][..]),
            "{name}"
        );

        let archive = with(second());
        let mut all: Vec<_> = read("a.zip", &archive).programs().map(lines).collect();
        all.sort();
        assert_eq!(all, [lines(&second()), lines(&hello())], "{name}");
        let first = select(&archive, Selection::FirstGame).unwrap();
        assert!(first.entries().len() == 1 && first.warnings()[0].contains("--program"));
        let chosen = select(&archive, Selection::Only(choice)).unwrap();
        assert_eq!(lines(&programs(&chosen)[0]), lines(&second()), "{name}");
    }
}

#[test]
fn whatever_is_left_out_is_named() {
    let whole = image("1 REM");
    let mut sound = written(Format::Wav, &Tape::of_programs([hello()]));
    sound.truncate(sound.len() / 2);
    let files: [(&str, &[u8]); 8] = [
        ("maze.p81", &program("A", "1 REM").tape_bytes()),
        ("maze.p", &whole[..99]),
        ("maze.wav", &sound),
        ("maze.zip", &zip(&[("a.p", &whole)])),
        ("maze.txt", b"Type this\nand then\nrun it\n10 CLS"),
        (".maze.p", &whole),
        ("z.p", &whole),
        ("z.81", &image("2 REM")),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.zip");
    std::fs::write(&path, zip(&files)).unwrap();
    let tape = zeddy_tape::open(&zeddy_disk::Disk::default(), &path, &Options::default()).unwrap();
    let warnings = tape.warnings().join("\n");
    for part in [
        "maze.p: truncated",
        "maze.wav has a damaged",
        "maze.zip: ",
        ".maze.p, maze.txt",
    ] {
        assert!(warnings.contains(part), "{warnings}");
    }
    let faults = Archive::open(&zeddy_disk::Disk::default(), &path)
        .unwrap()
        .faults(ADVICE);
    let faults: Vec<String> = faults.into_iter().flatten().collect();
    assert!(faults[0].contains("maze.p: truncated") && faults[0].contains("maze.wav was not read"));
    assert!(faults[1].starts_with("z.p holds a different program"));

    let mut twins = zip(&[("a.p", &whole), ("b.p", &image("2 REM"))]);
    while let Some(at) = twins.windows(3).position(|it| it == b"b.p") {
        twins[at] = b'a';
    }
    assert!(read("a.zip", &twins).warnings()[0].contains("exactly the same name"));
}

#[test]
fn deflate64_and_a_split_archive_of_one_part_open() {
    let tape = read("a.zip", &fault("deflate64.zip"));
    assert_eq!(titles(&tape), ["GAME"]);
    assert_eq!(
        programs(&read("a", &fault("split-one-part.zip"))),
        programs(&tape)
    );
}

#[test]
fn a_part_of_a_split_archive_says_so() {
    let whole = fault("split-one-part.zip");
    let (first, rest) = whole.split_at(500);
    let mut last = rest.to_vec();
    last[rest.len() - 18] = 1;
    for (name, bytes) in [
        ("a.z01", first),
        ("a", first),
        ("a.z02", &rest[..100]),
        ("a.zip", &last),
        ("a.zip.001", &first[4..]),
        ("a.zip.002", rest),
    ] {
        assert!(
            refusal(name, bytes).contains("split into several files"),
            "{name}"
        );
    }
}

#[test]
fn a_front_ends_advice_follows_the_facts() {
    let files = [
        ("a.p", image("1 REM")),
        ("a.81", image("2 REM")),
        ("b.p", image("3 REM")),
        ("cover.gif", vec![0; 9]),
    ];
    let archive = zip(&files);
    let warnings = |selection, advice| {
        let options = Options {
            selection,
            advice,
            ..Options::default()
        };
        let tape = zeddy_tape::read(Path::new("a.zip"), &archive, &options).unwrap();
        tape.warnings().to_vec()
    };
    let first = r#"this is "a", of the archive's 2 programs (1 "a", 2 "b")"#;
    let form = "a.p holds a different program";
    let others = "these files were not taken for programs, and are left out: cover.gif";
    let none = Advice::default();
    assert_eq!(warnings(Selection::FirstGame, none), [first, form]);
    assert_eq!(warnings(Selection::Everything, none)[0], others);
    assert_eq!(
        warnings(Selection::FirstGame, ADVICE),
        [
            format!("{first}; --program chooses another, and `zeddy info` lists them"),
            format!("{form}; --program \"a.p\" opens it")
        ]
    );
    assert_eq!(
        warnings(Selection::Everything, ADVICE)[0],
        format!("{others}; --program with a file's name tries it")
    );
    let only_list = Advice {
        list: "the menu",
        ..none
    };
    assert_eq!(
        warnings(Selection::FirstGame, only_list)[0],
        format!("{first}; the menu lists them")
    );
}

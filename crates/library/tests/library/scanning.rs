//! Scanning folders and zips of programs.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;
use zeddy_disk::{Disk, Threads};
use zeddy_host::{Priority, Queue};
use zeddy_library::{Game, Library, is_library};
use zeddy_machine::Model;
use zeddy_session::{Firmware, GameId, Session, Setup, Source};
use zeddy_tape::{Format, Tape};

use crate::programs::{disguised, image, program, rem, tape};

const HELLO: &str = "10 PRINT \"HELLO\"";

/// A folder of programs, and a configuration folder for the cache.
struct Shelf {
    folder: TempDir,
    config: TempDir,
}

impl Shelf {
    fn new() -> Self {
        let [folder, config] = [(); 2].map(|()| TempDir::new().unwrap());
        Self { folder, config }
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    fn scan_at(&self, root: &Path, roms: &[Firmware]) -> Vec<Game> {
        let mut setup = on_disk();
        setup.config_folder = Some(self.config.path().into());
        for rom in roms {
            fs::write(self.config.path().join("zx81.rom"), rom.rom().bytes()).unwrap();
        }
        let mut library = Library::scan(root, &setup, Arc::new(Threads), Priority::Normal).unwrap();
        library.finish(&|_, _| {}).unwrap();
        library.games().to_vec()
    }

    fn cached(&self) -> Vec<PathBuf> {
        files_in(self.config.path().join("library-cache"))
    }

    fn scan(&self) -> Vec<Game> {
        self.scan_at(self.folder.path(), &[])
    }
}

fn on_disk() -> Setup {
    Setup {
        files: Arc::new(Disk::default()),
        ..Setup::default()
    }
}

fn titles(games: &[Game]) -> Vec<&str> {
    games.iter().map(|game| game.title.as_str()).collect()
}

fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A program that enters the ROM where our firmware has no entry point.
fn stray() -> Vec<u8> {
    image("10 RAND USR 4097")
}

#[test]
fn folders_and_zips_are_entered_and_only_programs_are_listed() {
    let shelf = Shelf::new();
    shelf.put("Zebra_Race.P", image(HELLO));
    shelf.put("deep/er/apple.bas", HELLO);
    shelf.put("typed in.txt", HELLO);
    shelf.put("README.txt", "These are some games.");
    shelf.put("cover.png", "no picture");
    shelf.put("._Zebra_Race.P", "a Mac's leavings");
    let members = [("in/Mole.p", &image(HELLO)[..]), ("cat.bas", b"10 CLS")];
    let several = shelf.put("several.zip", zip(&members));
    let one = shelf.put("Only One.zip", zip(&members[..1]));
    #[cfg(unix)]
    std::os::unix::fs::symlink("../..", shelf.folder.path().join("deep/er/loop")).unwrap();

    let games = shelf.scan();
    assert_eq!(
        titles(&games),
        ["apple", "cat", "Mole", "Only One", "typed in", "Zebra Race"]
    );
    for game in &games {
        let setup = on_disk().opening(Source::File(game.path.clone()));
        let (session, _) = Session::launch(setup).unwrap();
        assert_eq!(
            game.findings().unwrap().id,
            GameId::of(session.now().tape().unwrap())
        );
    }
    assert_eq!(titles(&shelf.scan_at(&several, &[])), ["cat", "Mole"]);
    assert_eq!(
        [shelf.folder.path(), &several, &one].map(|path| is_library(&Disk::default(), path)),
        [true, true, false]
    );
}

#[test]
fn a_broken_file_is_listed_with_its_reason() {
    let shelf = Shelf::new();
    shelf.put("empty.p", "");
    shelf.put("half.p", &image(HELLO)[..130]);
    shelf.put("torn.zip", &zip(&[("a.p", &image(HELLO))])[..60]);
    let games = shelf.scan();
    assert_eq!(titles(&games), ["empty", "half", "torn"]);
    for (game, reason) in games.iter().zip(["empty", "truncated", "zip"]) {
        assert!(game.error().unwrap().contains(reason), "{game:?}");
    }
}

#[test]
fn each_game_on_a_tape_is_listed_without_the_parts_that_it_loads() {
    let programs = [("TWO", "10 LOAD \"PART\""), ("PART", HELLO), ("ONE", HELLO)];
    let tape = Tape::of_programs(programs.map(|(name, source)| program(name, source, None)));
    let (shelf, mut bytes) = (Shelf::new(), Vec::new());
    Format::P81.write(&tape, &mut bytes).unwrap();
    shelf.put("side a.p81", bytes);
    let games = shelf.scan();
    assert_eq!(titles(&games), ["ONE", "TWO"]);
    assert_eq!([games[0].program, games[1].program], [Some(3), Some(1)]);
}

#[test]
fn a_trial_finds_the_needs_and_the_fullest_picture() {
    let shelf = Shelf::new();
    let asks =
        "10 PRINT \"NAME\"\n20 INPUT A$\n30 FOR N=1 TO 200\n40 PRINT \"X\";\n50 NEXT N\n60 CLS";
    shelf.put("a.bas", asks.replace("60 CLS", "60 PAUSE 400\n70 CLS"));
    // LD A,7; OUT ($CF),A; LD BC,$7FEF; IN A,(C); RET
    let code = rem(&[0x3E, 7, 0xD3, 0xCF, 0x01, 0xEF, 0x7F, 0xED, 0x78, 0xC9]);
    shelf.put("b.p", image(&format!("{code}10 RAND USR 16514")));
    shelf.put("c.p", stray());
    let games = shelf.scan();
    let [plain, rich, stray] = [0, 1, 2].map(|place| games[place].findings().unwrap());

    let pixels = plain.picture.as_ref().unwrap().pixels();
    assert!(pixels.iter().filter(|&&pixel| pixel == 0).count() > 1000);
    assert!(plain.needs.is_empty());
    assert_eq!(rich.needs, ["colour", "sound"]);
    assert_eq!(
        [plain, rich, stray].map(|it| it.needs_sinclair_rom),
        [false, false, true]
    );
}

#[test]
fn a_zx80_program_is_listed_without_its_rom() {
    let shelf = Shelf::new();
    shelf.put("old.b80", HELLO);
    let games = shelf.scan();
    let findings = games[0].findings().unwrap();
    assert_eq!(findings.model, Model::Zx80);
    assert!(findings.needs_sinclair_rom && findings.picture.is_none());
}

#[test]
fn a_program_that_saves_leaves_nothing_in_the_folder() {
    let shelf = Shelf::new();
    let saver = shelf.put("saver.bas", "10 SAVE \"COPY\"\n20 GOTO 10");
    // LLIST with a string is a ZXpand's CONFIG, and its SAVE goes to the card.
    let carder = shelf.put("carder.bas", "10 SAVE \"COPY\"\n20 STOP\n30 LLIST \"R\"");
    let games = shelf.scan();
    assert_eq!(games[0].findings().unwrap().needs[..], ["zxpand"]);
    assert!(games[1].findings().is_some());
    let mut files = files_in(&shelf.folder);
    files.sort();
    assert_eq!(files, [carder, saver]);
}

#[test]
fn the_cache_goes_by_content_and_survives_damage() {
    let shelf = Shelf::new();
    let path = shelf.put("old name.p", image(HELLO));
    shelf.scan();
    let [hello] = &shelf.cached()[..] else {
        panic!("one record")
    };
    let record = fs::read(hello).unwrap();

    // With the record of another program in its place, the cache shows itself.
    let other = Shelf::new();
    other.put("other.p", stray());
    other.scan();
    fs::copy(&other.cached()[0], hello).unwrap();
    fs::rename(&path, path.with_file_name("new name.p")).unwrap();
    let games = shelf.scan();
    assert_eq!(titles(&games), ["new name"]);
    assert!(games[0].findings().unwrap().needs_sinclair_rom);

    // A program that asked for a ROM is tried again once there is one.
    let games = shelf.scan_at(shelf.folder.path(), &[disguised(&Firmware::builtin())]);
    assert!(!games[0].findings().unwrap().needs_sinclair_rom);

    fs::write(hello, &record[..record.len() / 2]).unwrap();
    assert_eq!(
        shelf.scan()[0].findings().unwrap().id,
        GameId::of(&tape(HELLO))
    );
    assert_eq!(fs::read(hello).unwrap(), record);
}

#[test]
fn what_is_no_library_is_refused_by_name() {
    let shelf = Shelf::new();
    let file = shelf.put("one.p", image(HELLO));
    for (path, cause) in [
        (shelf.put("one.zip", "no zip"), "not a zip"),
        (file.with_extension("x"), "no such"),
    ] {
        let message = Library::scan(&path, &on_disk(), Arc::new(Threads), Priority::Normal)
            .err()
            .unwrap()
            .to_string();
        assert!(
            message.contains("one.") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_game_is_known_by_what_it_may_load_and_not_by_its_neighbours() {
    let game = |sources: &[&str]| {
        let programs = sources.iter().map(|source| program("A", source, None));
        GameId::of(&Tape::of_programs(programs)).unwrap()
    };
    for loader in ["10 LOAD \"\"", "10 RAND USR 16514"] {
        let whole = game(&[loader, "1 CLS"]);
        assert_ne!(whole, game(&[loader, "2 CLS"]));
        assert_eq!(whole, game(&[loader, "1 CLS", "3 CLS"]));
        assert_eq!(whole.first_part(), Some(game(&[loader, loader])));
    }
    assert_eq!(game(&["1 CLS", "2 CLS"]), game(&["1 CLS"]));

    let with_data = |pulse: u32| {
        let loader = program("A", "10 RAND USR 16514", None);
        let end = Tape::of_programs([loader.clone()]).entries()[0].end;
        GameId::of(&Tape::of_places(
            [(loader, end)],
            [(end + 1, [pulse; 9].into())],
            0,
        ))
    };
    assert_ne!(with_data(500), with_data(900));
}

#[test]
fn a_scan_needs_no_disk_and_no_threads() {
    let (setup, queue) = (Setup::default(), Arc::new(Queue::default()));
    for name in ["b.p", "a.p"] {
        setup.files.write(Path::new(name), &image(HELLO)).unwrap();
    }
    let scan = Library::scan(Path::new(""), &setup, queue.clone(), Priority::Background);
    let mut library = scan.unwrap();
    while queue.step() {
        library.update().unwrap();
    }
    assert_eq!(
        (titles(library.games()), library.progress()),
        (vec!["a", "b"], None)
    );
    assert!(library.games().iter().all(|it| it.findings().is_some()));
}

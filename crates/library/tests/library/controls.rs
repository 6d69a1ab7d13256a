//! Finding the keys that a game reads.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use sha1::{Digest, Sha1};
use zeddy_disk::Disk;
use zeddy_library::Controls;
use zeddy_machine::Keys;
use zeddy_session::words::hex;
use zeddy_session::{Control, Mapping, Session, Setup, Source};

use crate::programs::{keys, tape};

fn controls(source: &str) -> Controls {
    Controls::of_program(tape(source).first_program().unwrap().memory())
}

#[test]
fn the_mapping_changes_only_where_the_instructions_call_for_it() {
    let found = controls(
        "10 PRINT \"6 LEFT, 7 RIGHT, M=FIRE. S TO START\"\n20 IF INKEY$=\"H\" THEN RAND USR 0",
    );
    let expected = Mapping::preset("6 none none 7 M SPACE Y N S");
    assert_eq!(found.adapt(&Mapping::default()), Some(expected));
    assert_eq!(
        found.buttons(),
        ["6", "7", "M", "S", "H", "NEWLINE"].map(keys)
    );
}

#[test]
fn keys_that_basic_tests_for_are_buttons_but_steer_nothing() {
    let found = controls("20 LET K$=INKEY$\n30 IF K$=\"O\" OR INKEY$<>\"P\" OR A$=\"Y\" THEN CLS");
    assert_eq!(found.buttons(), ["O", "P", "NEWLINE"].map(keys));
    assert_eq!(found.adapt(&Mapping::default()), None);
}

#[test]
fn machine_code_that_names_no_keys_gets_the_whole_keyboard() {
    assert_eq!(
        controls("10 IF INKEY$=\"Y\" THEN RAND USR 16514").buttons(),
        []
    );
}

#[test]
fn an_authors_keys_have_their_usual_meanings() {
    let mapping = Controls::of_keys(keys("Q+A+O+P+M")).adapt(&Mapping::default());
    assert_eq!(
        mapping,
        Some(Mapping::preset("O A Q P M SPACE Y N NEWLINE"))
    );
}

/// Prints the figures of docs/dev/compatibility.md.
#[test]
#[ignore = "needs the games of game-keys.tsv in the folder ZEDDY_TEST_CORPUS"]
fn the_keys_of_public_games_are_right_nine_times_in_ten() {
    use Control::*;
    let folder = std::fs::read_dir(std::env::var_os("ZEDDY_TEST_CORPUS").unwrap()).unwrap();
    let hashed = |path: PathBuf| Some((hex(&Sha1::digest(std::fs::read(&path).ok()?)), path));
    let files: HashMap<_, _> = folder.filter_map(|it| hashed(it.unwrap().path())).collect();
    let setup = Setup {
        files: Arc::new(Disk::new(None)),
        ..Setup::default()
    };
    let rows = include_str!("game-keys.tsv")
        .lines()
        .filter(|it| !it.starts_with('#'));
    let (mut games, mut guessed, mut right, mut steerable) = (0, 0, 0, 0);
    for row in rows {
        let fields: Vec<&str> = row.split('\t').collect();
        let (session, _) =
            Session::launch(setup.opening(Source::File(files[fields[1]].clone()))).unwrap();
        let found = Controls::of(session.now());
        let mapping = found.adapt(&Mapping::default()).unwrap_or_default();
        let named = [Left, Right, Up, Down, A].into_iter().zip(&fields[2..]);
        let named: BTreeMap<_, Keys> = named
            .filter_map(|(it, names)| Some((it, names.parse().ok()?)))
            .collect();
        let is_right = |control: &Control| {
            let (named, pressed) = (named.get(control), mapping.keys(*control));
            named
                .zip(pressed)
                .is_some_and(|(&named, pressed)| named.union(pressed) == named)
        };
        let is_guess_right = found.stated.keys().filter(|&&it| it != Start).all(is_right);
        games += 1;
        guessed += usize::from(!found.stated.is_empty());
        right += usize::from(!found.stated.is_empty() && is_guess_right);
        steerable += usize::from(named.keys().filter(|&&it| it != A).all(is_right));
        println!(
            "{}: {:?}{}",
            fields[0],
            found.stated,
            if is_guess_right { "" } else { " WRONG" }
        );
    }
    println!(
        "{games} games, {guessed} guessed, {right} of those right; the arrows steer {steerable}"
    );
    assert!(guessed >= games / 3 && 10 * right >= 9 * guessed);
}

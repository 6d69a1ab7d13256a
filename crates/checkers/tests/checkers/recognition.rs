//! Other people's copies of the program are recognised, and other programs are not.

use proptest::prelude::*;

use zeddy_basic::{Memory, listing, sysvar};
use zeddy_checkers::tape::{Program, board};
use zeddy_tapes::{CHECKERS_LISTING, CHECKERS_P};

fn find_in_listing(text: &str) -> Option<Program> {
    let parsed = listing::parse(text, &listing::Options::default()).unwrap();
    Program::find(Memory::of_image(&parsed.image))
}

fn find_with(changes: &[(&str, &str)]) -> Option<Program> {
    let text = changes
        .iter()
        .fold(CHECKERS_LISTING.to_owned(), |text, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replace(old, new)
        });
    find_in_listing(&text)
}

#[test]
fn the_misprint_is_the_equals_sign_of_line_230() {
    let memory = Memory::of_image(CHECKERS_P);
    let address = Program::find(memory).unwrap().misprint().unwrap();
    assert_eq!(memory.line_at(address).unwrap().number, 230);
    assert_eq!(zeddy_basic::charset::to_char(memory.byte(address)), '=');
}

#[test]
fn a_copy_with_other_blanks_and_another_name_has_its_misprint_elsewhere() {
    let blanks = ("0,0;\"            \"", "0,0;\" \"");
    let copy = find_with(&[blanks, ("1033%0", "DRAUGHT%S")]).unwrap();
    let ours = Program::find(Memory::of_image(CHECKERS_P)).unwrap();
    assert_eq!(ours.misprint().unwrap() - copy.misprint().unwrap(), 11);
}

#[test]
fn a_fixed_copy_needs_no_fix() {
    assert_eq!(
        find_with(&[("POKE H=", "POKE H+")]).unwrap().misprint(),
        None
    );
}

#[test]
fn a_copy_with_a_few_changes_is_recognised() {
    let changes = [
        ("TO 400", "TO 999"),
        ("YOU WIN", "WELL DONE"),
        ("5210 CLEAR", "5205 REM MINE"),
    ];
    assert!(find_with(&changes).is_some());
}

#[test]
fn a_copy_that_the_referee_could_not_play_is_not() {
    assert_eq!(find_with(&[("10 REM AAA", "5 CLS\n10 REM AAA")]), None);
    assert_eq!(find_with(&[("205 INPUT G", "205 INPUT F")]), None);
}

#[test]
fn another_program_with_the_same_board_and_questions_is_not() {
    let is_kept = |line: &&str| line.starts_with("10 ") || line.contains("INPUT");
    let lines: Vec<_> = CHECKERS_LISTING.lines().filter(is_kept).collect();
    assert_eq!(find_in_listing(&lines.join("\n")), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1007),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_may_be_on_the_board(bytes in prop::collection::vec(any::<u8>(), 100)) {
        let mut image = CHECKERS_P.to_vec();
        let start = usize::from(board::ORIGIN + 1 - sysvar::VERSN);
        image[start..][..bytes.len()].copy_from_slice(&bytes);
        prop_assert!(Program::find(Memory::of_image(&image)).is_some());
    }

    #[test]
    fn any_damage_leaves_a_misprint_that_is_in_line_230(
        damage in prop::collection::vec((0..CHECKERS_P.len(), any::<u8>()), 1..40),
    ) {
        let mut image = CHECKERS_P.to_vec();
        damage.into_iter().for_each(|(offset, byte)| image[offset] = byte);
        let memory = Memory::of_image(&image);
        if let Some(address) = Program::find(memory).and_then(Program::misprint) {
            prop_assert_eq!(memory.line_at(address).map(|line| line.number), Some(230));
        }
    }
}

#[test]
fn the_listing_is_restored_if_it_has_lost_its_runs_of_spaces_and_nothing_else() {
    let read = |listing: &str| {
        let setup = zeddy_session::Setup {
            restore: zeddy_checkers::tape::restore_spaces,
            ..Default::default()
        };
        let mut session = zeddy_session::Session::new(setup);
        session
            .write_file("page.txt".as_ref(), listing.as_bytes())
            .unwrap();
        let notes = session
            .open(zeddy_session::Source::File("page.txt".into()))
            .unwrap();
        let program = session.now().tape().unwrap().programs().next().unwrap();
        let is_restored = notes.iter().any(|it| it.to_string().contains("restored"));
        (is_restored, Program::find(program.memory()).is_some())
    };
    let whole = include_str!("../../../../tapes/checkers.bas");
    let page = whole.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(read(whole), (false, true));
    assert_eq!(read(&page), (true, true));
    assert!(!read(&page.replace("YOU WIN", "I LOSE")).0);
}

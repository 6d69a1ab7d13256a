//! The numbered move list, and games written and read as PDN.

use proptest::prelude::*;
use zeddy_checkers::{
    Computer, Level, ModernGame, Opponent, Outcome, PdnGame, Record, Seat, Side, rounds, to_pdn,
};

use crate::support::{Table, choose, position, texts, turn};

const LEVEL_1: Computer = Computer::Modern(Level::WEAKEST);

fn of_tape(table: &Table) -> String {
    to_pdn(table.game.records(), Computer::Tape, Seat::Red, None)
}

fn read(text: &str) -> PdnGame {
    PdnGame::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}: {text}"))
}

fn turns(records: &[Record]) -> Vec<String> {
    texts(
        records
            .iter()
            .flat_map(|it| &it.played)
            .map(|(_, turn)| turn),
    )
}

#[test]
fn the_side_that_starts_is_black_on_squares_1_to_12() {
    let mut game = ModernGame::new(Opponent::new(1, Level::WEAKEST));
    game.play(&turn(&game.choices(), "64-55")).unwrap();
    let text = to_pdn(
        &game.records()[..1],
        LEVEL_1,
        Seat::Red,
        Some(Outcome::Won(Side::Red)),
    );
    let expected = "[Event \"Checkers on Zeddy\"]\n[Black \"Player\"]\n\
        [White \"Zeddy, level 1\"]\n[Result \"1-0\"]\n[GameType \"21\"]\n\n1. 11-15 *\n";
    assert_eq!(text, expected);

    let mut table = Table::opened();
    table.play("68-59");
    let text = of_tape(&table);
    assert!(text.contains("[White \"Player\"]") && !text.contains("FEN"));
    assert!(text.contains("\n1. 9-14 24-20 2. "), "{text}");
    let lengths: Vec<_> = rounds(table.game.records()).map(<[_]>::len).collect();
    assert_eq!(lengths, [2, 1]);
    assert_eq!(read(&text).records, table.game.records());
}

#[test]
fn a_capture_names_its_landings_only_if_another_has_the_same_ends() {
    let mut table = Table::set("O73 X64 X46 $13");
    table.play("73x55x37");
    let text = of_tape(&table);
    assert!(text.contains("[FEN \"W:W25:BK1,15,22\"]"), "{text}");
    assert!(text.contains("\n1... 25x11 2. 1-"), "{text}");

    let mut table = Table::set("O75 X64 X66 X44 X46 $19");
    table.play("75x53x35");
    let text = of_tape(&table);
    assert!(text.contains("\n1... 26x17x10 "), "{text}");
    let refusal = PdnGame::read(text.replace("x17x", "x").as_bytes()).unwrap_err();
    assert!(refusal.to_string().contains("26-10 fits two captures"));
}

#[test]
fn an_illegal_move_is_a_comment_and_a_setup_in_the_same_game() {
    let mut table = Table::opened();
    table.type_text("82\n59\n\n");
    let text = of_tape(&table);
    assert!(
        text.contains("1. 9-14 {Then came 82-59 ") && text.contains("/FEN \"B:W20,21,"),
        "{text}"
    );
    let game = read(&text);
    assert!(!game.has_more);
    assert_eq!(game.records.last(), table.game.records().last());
}

#[test]
fn a_file_as_people_write_it_gives_the_same_game() {
    let clean = read("1. 11-15 23-18 2. 8-11 27-23 *");
    assert_eq!(turns(&clean.records), ["64-55", "35-46", "73-64", "24-35"]);
    let untidy = [
        "\u{FEFF}[Event \"A \\\"match\\\" [1]\"]\r\n[GameType \"21,B,8,8,N1,0\"]\r\n1.11-15 23-18\r\n2.08-11 27-23\r\n",
        "% A note\n1. 11 - 15! {Best (by test)} 23-18 $1 (22-18 {a )} (15x22)) 2. 8–11?! 2... 27-23(?)",
        "[FEN \"B:W21-32:B1-12.\"] 11-15 23-18 8-11 27-23",
    ];
    for text in untidy {
        assert_eq!(read(text), clean, "{text}");
    }
    let first = read("1. 11-15 1/2-1/2\n\n[Event \"Next\"]\n1. nonsense");
    assert!(first.has_more && matches!(first.outcome, Some(Outcome::Drawn(_))));
    assert_eq!(
        read("[FEN \"W:WK32:B1\"] 32-27 0-1").records[0].after,
        position("O88 $24")
    );
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_the_cause() {
    let endless = format!(
        "[FEN \"B:WK32:BK1\"] {}",
        "1-5 32-28 5-1 28-32 ".repeat(501)
    );
    for (text, expected) in [
        ("", "has no moves"),
        (
            "1. 11-15\n23-18\n2. 15-11",
            "line 3: 15-11 is not a legal move",
        ),
        ("1. 32-38", "there is no square 38"),
        ("1. c3-d4", "`c3-d4` is no move"),
        ("1. 11-15 {unfinished", "a { has no }"),
        ("1. 11-15 (9-13", "a ( has no )"),
        ("[Event \"x\n[Site \"y\"] 11-15", "a tag should be like"),
        ("[GameType \"20\"] 1. 32-28", "not English draughts"),
        ("[FEN \"B:W1:B1\"]", "two pieces on square 1"),
        ("[FEN \"é:é\"]", "is no position"),
        (&"1x".repeat(30), "a move may have 19 squares"),
        (&endless, "a game may have 2000 turns"),
    ] {
        let refusal = PdnGame::read(text.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(21),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_whole_game_is_read_back_as_it_was_written(seed: u64) {
        let mut game = ModernGame::new(Opponent::new(seed, Level::WEAKEST));
        let mut player = Opponent::new(!seed, Level::WEAKEST);
        while game.outcome().is_none() {
            game.play(&choose(&mut player, &game.position(), Side::Red).unwrap()).unwrap();
        }
        let read = read(&to_pdn(game.records(), LEVEL_1, Seat::Red, game.outcome()));
        prop_assert_eq!(read.records, game.records());
    }
}

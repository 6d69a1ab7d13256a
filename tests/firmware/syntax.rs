//! `zeddy check` against the editor, on random lines.
//!
//! `ZEDDY_TEST_ROUNDS` sets how many.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use zeddy_basic::listing::{self, Severity};
use zeddy_basic::{Memory, keyword, typed_line};
use zeddy_session::Firmware;

use crate::rig::{Rig, image, seeded};

on_each_firmware!(the_check_refuses_what_the_editor_refuses);

const USUAL_ROUNDS: u32 = 300;

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "LET A = n", "LET SUM = n", "LET B ( n , n ) = n", "LET A$ = s", "LET A$ ( n TO n ) = s", "INPUT A$ ( n )",
    "INPUT A", "FOR I = n TO n", "FOR I = n TO n STEP n", "NEXT I", "DIM A ( n , n )", "DIM A$ ( n )",
    "IF n THEN GOTO n", "IF n THEN PRINT s", "IF n THEN IF n THEN STOP", "PRINT AT n , n ; s", "PRINT n , s ;",
    "LPRINT TAB n ; n", "POKE n , n", "PLOT n , n", "UNPLOT n , n", "GOSUB n", "PAUSE n", "RAND n", "RUN", "LIST n",
    "LLIST", "SAVE s", "LOAD s", "CLS", "RETURN", "SCROLL",
];
/// `n` and `s` stand for a number and a string. The first four of each have no parts.
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "1", "A", "2.5E-3", "RND", "PI", "SUM", "B ( n )", "( n )", "- n", "NOT n", "INT n", "PEEK n", "LEN s", "VAL s",
    "n + n", "n * n", "n ** n", "n <= n", "n OR n", "s = s", "s <> s",
];
#[rustfmt::skip]
const STRINGS: &[&str] = &[
    "\"X\"", "A$", "INKEY$", "B$ ( )", "A$ ( n )", "A$ ( n , TO n )", "s ( n TO )", "( s )", "CHR$ n", "STR$ n",
    "s + s", "s AND n",
];
#[rustfmt::skip]
const STRAYS: &[&str] = &[
    "(", ")", ",", ";", "$", "=", "+", "-", "*", "<", ".", ":", "?", "\"", "1", "E", "A", "A$", "\"X\"", "1E39",
    "TO", "THEN", "STEP", "AT", "TAB", "AND", "NOT", "LEN", "RND",
];

fn expand(
    template: &'static str,
    choices: &mut impl Iterator<Item = Index>,
    depth: usize,
) -> Vec<&'static str> {
    let mut words = Vec::new();
    for word in template.split(' ') {
        let forms = match word {
            "n" => NUMBERS,
            "s" => STRINGS,
            _ => {
                words.push(word);
                continue;
            }
        };
        let forms = if depth == 0 { &forms[..4] } else { forms };
        let form = choices.next().map_or(forms[0], |choice| *choice.get(forms));
        words.extend(expand(form, choices, depth.saturating_sub(1)));
    }
    words
}

/// A good statement with up to two words taken out, put in or changed.
fn line() -> impl Strategy<Value = String> {
    let damage = (any::<Index>(), 0..2usize, prop::option::of(select(STRAYS)));
    (
        select(STATEMENTS),
        vec(any::<Index>(), 8),
        vec(damage, 0..3),
    )
        .prop_map(|(template, choices, damage)| {
            let mut words = expand(template, &mut choices.into_iter(), 2);
            for (place, count, stray) in damage {
                let start = 1 + place.index(words.len());
                words.splice(start..words.len().min(start + count), stray);
            }
            // Sinclair's editor refuses a space after a bracket, but a listing is stored without its spaces.
            format!("10 {}", words.join(" ").replace(") ", ")"))
        })
}

/// Whether the editor can be given the line: a statement's keyword has a key only at the start and after THEN.
fn is_typable(line: &str) -> bool {
    let codes = typed_line(line).unwrap();
    let mut pairs = codes[2..].array_windows();
    pairs.all(|&[before, code]| (before == keyword::THEN) == keyword::is_statement(code))
}

fn the_check_refuses_what_the_editor_refuses(firmware: Firmware) {
    let rounds = crate::rounds(USUAL_ROUNDS);
    let mut rig = Rig::new(firmware);
    rig.run("wait\nenter FAST\nwait");
    let ready = rig.session.clone();
    let (mut runner, lines) = (
        seeded(rounds),
        line().prop_filter("typable", |line| is_typable(line)),
    );
    let mut accepted = 0;
    for _ in 0..rounds {
        let line = lines.new_tree(&mut runner).unwrap().current();
        rig.session = ready.clone();
        rig.enter(&line);
        let stored = rig.memory().lines().next();
        let findings = listing::check(&line, &Default::default(), 16 * 1024).findings;
        let error = findings.iter().find(|it| it.0 == Severity::Error);
        assert_eq!(error.is_none(), stored.is_some(), "{line}: {error:?}");
        if let Some(stored) = stored {
            let built = image(&line);
            let built = Memory::of_image(&built).lines().next().unwrap();
            assert_eq!(
                built.text().replace(' ', ""),
                stored.text().replace(' ', "")
            );
            accepted += 1;
        }
    }
    assert!(
        (rounds / 4..rounds * 3 / 4).contains(&accepted),
        "{accepted} were accepted"
    );
}

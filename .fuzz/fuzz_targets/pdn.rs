//! Any bytes as a game in PDN. One that is read must be read again from its own export.

#![no_main]

use zeddy_checkers::{Computer, PdnGame, Seat, to_pdn};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(game) = PdnGame::read(bytes)
        && let Some(last) = game.records.last().filter(|_| game.records.len() < 500)
    {
        let text = to_pdn(&game.records, Computer::Tape, Seat::Red, game.outcome);
        let again = PdnGame::read(text.as_bytes()).expect(&text);
        assert!(
            again.records.last().is_none_or(|it| it.after == last.after),
            "{text}"
        );
    }
});

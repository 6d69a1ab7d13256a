//! Text as a listing, and as typing.

#![no_main]

use zeddy_basic::listing::{self, Binary, Dialect, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = listing::decode(bytes) else {
        return;
    };
    let dialect = Dialect::ALL.get(bytes.len() % (2 * Dialect::ALL.len()));
    let binary = |name: &str| {
        Ok(Binary {
            bytes: name.as_bytes().to_vec(),
            symbols: [("a".to_owned(), name.len() as u16)].into(),
            origins: vec![16514],
            ..Binary::default()
        })
    };
    let options = Options {
        read_binary: Some(&binary),
        dialect: dialect.copied(),
        ..Options::default()
    };
    if let Err(error) = listing::parse(&text, &options) {
        let error = error.remark();
        assert!(error.line >= 1 && error.column >= 1 && !error.message.contains('\n'));
    }
    if let Err(error) = zeddy_basic::typed_line(&text) {
        assert!(error.column <= text.len());
    }
});

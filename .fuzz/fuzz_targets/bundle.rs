//! Any bytes as the contents of a link or of a packed tape, packed so that they get past the checksum.

#![no_main]

use base64::Engine;
use zeddy_fuzz::packed;
use zeddy_session::{Bundle, Session, Setup};

libfuzzer_sys::fuzz_target!(|contents: &[u8]| {
    let text = base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(packed(b"ZEDDYBDL", contents));
    let mut with_tape = Bundle::default();
    with_tape.set_main("a.tape", packed(b"ZEDDYTAP", contents), &Setup::default());
    let as_text = Bundle::from_text(&String::from_utf8_lossy(contents));
    for bundle in [Bundle::from_text(&text), as_text, Ok(with_tape)]
        .into_iter()
        .flatten()
    {
        let mut setup = Setup::default();
        if bundle.unpack("game".as_ref(), &mut setup).is_ok() {
            std::hint::black_box(Session::launch(setup).is_ok());
        }
    }
});

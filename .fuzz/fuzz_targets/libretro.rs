//! Any bytes as a cheat's code, and as the moment in a state. One that is refused changes nothing.

#![no_main]

use zeddy_session::{Session, Setup};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zeddy_libretro::parse_cheat(&String::from_utf8_lossy(bytes));
    let mut session = Session::new(Setup::default());
    if session.load_moment(bytes, None).is_err() {
        assert_eq!(session.machine().clock(), 0);
    }
});

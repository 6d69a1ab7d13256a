//! Any bytes as the rows of a catalogue's list of its files.

#![no_main]

use std::path::Path;

use zeddy_library::Site;
use zeddy_session::Setup;

const HEADING: &[u8] = b"The files that zeddy catalog wrote here. It changes no others.\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (setup, folder) = (Setup::default(), Path::new("/site"));
    setup.files.make_folders(folder).unwrap();
    let ledger = [HEADING, bytes].concat();
    let path = folder.join(".catalog-files");
    setup.files.write(&path, &ledger).unwrap();
    assert!(Site::at(folder, &setup).is_ok());
});

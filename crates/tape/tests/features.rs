//! A file that needs a feature opens if that is on, and is refused by name if it is off.

use std::path::Path;

use zeddy_tape::Options;

#[test]
fn each_feature_decides_whether_its_files_open() {
    let files: [(&str, &[u8], bool, &str); 3] = [
        (
            "a.flac",
            include_bytes!("data/second.flac"),
            cfg!(feature = "recordings"),
            "a FLAC recording",
        ),
        (
            "a.zip",
            include_bytes!("data/games.zip"),
            cfg!(feature = "zip"),
            "a zip archive",
        ),
        (
            "a.html",
            b"<html><pre>10 CLS</pre>",
            cfg!(feature = "pages"),
            "a web page",
        ),
    ];
    for (name, bytes, is_on, kind) in files {
        let tape = zeddy_tape::read(Path::new(name), bytes, &Options::default());
        if is_on {
            assert!(!tape.unwrap().entries().is_empty(), "{name}");
        } else {
            let error = tape.unwrap_err().to_string();
            let refusal = format!("this is {kind}, which this build of Zeddy does not read");
            assert!(error.contains(&refusal), "{error}");
        }
    }
}

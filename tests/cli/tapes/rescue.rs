//! Nothing wrong gets a good name, and nothing is left out in silence.

use crate::Home;

fn home_with(names: &[&str]) -> Home {
    let home = Home::new();
    names
        .iter()
        .for_each(|name| home.write_fault(&format!("tapes/{name}")));
    home
}

/// All the messages of a run that ends with a status.
#[track_caller]
fn messages(home: &Home, status: i32, arguments: &[&str]) -> String {
    let outcome = home.zeddy(arguments);
    assert_eq!(outcome.status, status, "{outcome:?}");
    outcome.messages
}

#[test]
fn a_stutter_is_damage_and_loses_to_a_clean_copy() {
    let home = home_with(&["sample-stutter.flac", "sample.p"]);
    let message = home.message(1, &["convert", "sample-stutter.flac", "out.p"]);
    assert!(
        message.contains("3 bits too many") && message.contains("line 60"),
        "{message}"
    );
    assert!(!home.files().contains(&"out.p".to_owned()));
    home.output(&["convert", "sample.p", "clean.wav"]);
    let said = messages(
        &home,
        0,
        &["convert", "sample-stutter.flac", "clean.wav", "out.p"],
    );
    assert!(
        said.contains("is taken from the copy at 0:01.0 in clean.wav"),
        "{said}"
    );
    assert_eq!(home.read("out.p"), home.read("sample.p"));
}

#[test]
fn a_damaged_file_shows_its_holes_and_is_mended_the_next_day() {
    let home = home_with(&["hole-early.flac", "hole-late.flac"]);
    home.message(1, &["convert", "hole-early.flac", "old.p"]);
    assert_eq!(
        home.zeddy(&["list", "old.damaged.p"]).output,
        "10 PRINT \"HELLO\"\n\
         # Lost to damage, and filled with ?: 4 bytes of line 20 (addresses 16543 to 16546).\n\
         20 PRINT \"MIDDLE OF THE P????AM\"\n\
         30 PRINT \"BYE\"\n"
    );
    messages(
        &home,
        0,
        &["convert", "old.damaged.p", "hole-late.flac", "later.p"],
    );
    messages(
        &home,
        0,
        &["convert", "hole-early.flac", "hole-late.flac", "both.p"],
    );
    assert_eq!(home.read("later.p"), home.read("both.p"));
    assert!(home.output(&["list", "later.p"]).contains("THE PROGRAM"));
}

#[test]
fn what_survives_is_written_only_under_a_name_that_says_so() {
    let home = home_with(&["hole-early.flac"]);
    home.message(1, &["convert", "hole-early.flac", "old.p"]);
    let said = messages(
        &home,
        1,
        &["convert", "old.damaged.p", "hole-early.flac", "out.p"],
    );
    assert!(said.contains("(line 20), which none of them has"), "{said}");
    for output in ["out.p", "out.tzx", "out.bas", "out/"] {
        home.message(1, &["convert", "old.damaged.p", output]);
    }
    assert_eq!(
        home.files(),
        ["hole-early.flac", "old.damaged.p", "out", "out.damaged.p"]
    );
    assert_eq!(home.files_in("out"), ["h.damaged.p"]);
    home.message(0, &["convert", "old.damaged.p", "out.damaged.bas"]);
    assert!(
        String::from_utf8(home.read("out.damaged.bas"))
            .unwrap()
            .contains("# Lost to damage")
    );
}

#[test]
fn variables_between_dropouts_survive_and_list_says_that_it_leaves_them_out() {
    let home = home_with(&["vars-dropout.flac"]);
    home.message(1, &["convert", "vars-dropout.flac", "out.p"]);
    let run = home.zeddy(&["run", "out.damaged.p", "-e", "print GOLD", "-e", "print N$"]);
    assert_eq!((run.status, run.output.as_str()), (0, "75\nKEEP ME\n"));
    let said = messages(&home, 0, &["list", "out.damaged.p"]);
    assert!(
        said.contains("leaves out its saved variables (GOLD N$ A$() I)"),
        "{said}"
    );
}

#[test]
fn a_custom_loaders_data_is_kept_in_a_folder_and_mentioned_elsewhere() {
    let home = home_with(&["custom-loader.tzx"]);
    home.output(&["convert", "custom-loader.tzx", "side.wav"]);
    let pulses = |name: &str| {
        let tape = zeddy_tape::open(
            &zeddy_disk::Disk::default(),
            &home.0.path().join(name),
            &Default::default(),
        )
        .unwrap();
        let counts = tape.other_pulses().map(|(_, pulses)| pulses.len() / 2);
        (tape.entries().len(), counts.sum::<usize>())
    };
    for (input, folder) in [("custom-loader.tzx", "a/"), ("side.wav", "b/")] {
        let said = messages(&home, 0, &["convert", input, folder]);
        assert!(
            said.contains("v.tzx, which has \"V\" and the data"),
            "{said}"
        );
        assert_eq!(home.files_in(folder), ["v.p", "v.tzx"]);
        assert_eq!(
            pulses(&format!("{folder}v.tzx")),
            pulses("custom-loader.tzx")
        );
    }
    assert!(
        home.message(0, &["convert", "side.wav", "v.p"])
            .contains("custom loader is left out")
    );
}

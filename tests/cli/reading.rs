//! Listings to read, `zeddy diff`, and what `check` and `library` take.

use std::io::Write;
use std::process::Stdio;

use crate::{Home, Outcome};

/// Code that jumps over text and calls a routine. After its RET comes data that would pass for code.
const CODE: &str = "\
1 REM [HEX:2A,0C,40,18,02,2D,2E,CD,94,40,FD,CB,3B,7E,C9,3E,01,C9,3A,87,40,EF,A1,34,C9]
10 RAND USR 16514
20 RAND USR 30000
";

fn home_with(files: &[(&str, &str)]) -> Home {
    let home = Home::new();
    files.iter().for_each(|(name, text)| home.write(name, text));
    home
}

fn piped(home: &Home, arguments: &[&str], input: &[u8]) -> String {
    let mut command = home.command(arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

fn write_zip(home: &Home, files: &[&str]) {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for name in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(&home.read(name)).unwrap();
    }
    home.write("all.zip", zip.finish().unwrap().into_inner());
}

#[test]
fn plain_has_no_escapes() {
    let home = home_with(&[(
        "a.bas",
        "10 PRINT \"GO\\{TO}%A▙\";.5\\{NUMBER 0x7F7FFFFFFF}",
    )]);
    let plain = home.output(&["list", "a.bas", "--to", "plain"]);
    assert_eq!(plain, "10 PRINT \"GO TO %A▙\";.5\n");
}

#[test]
fn html_has_inverse_video_graphics_and_links() {
    let listing =
        "10 PRINT \"<B>%H%I▙\"\n20 IF RND THEN GOSUB 35\n30 GOTO 10*RND\n40 GOTO VAL \"10\"";
    let page = home_with(&[("a.bas", listing)]).output(&["list", "a.bas", "--to", "html"]);
    for part in [
        "&lt;B&gt;<span class=\"inverse\">HI</span><span class=\"graphic g130\">▙</span>",
        "THEN <a href=\"#line-40\">GOSUB 35</a>",
        "<span id=\"line-30\">30 GOTO 10*RND</span>",
        "<span id=\"line-40\">40 <a href=\"#line-10\">GOTO VAL",
    ] {
        assert!(page.contains(part), "{part} is not in {page}");
    }
}

#[test]
fn code_is_followed_and_data_is_left_as_data() {
    let home = home_with(&[("a.bas", CODE)]);
    let expected = "\
1 REM (25 bytes)
  usr_16514:
    4082  2A 0C 40     LD HL,(D_FILE)
    4085  18 02        JR L4089
  D4087:
    4087               DEFB $2D,$2E                         ; HI
  L4089:
    4089  CD 94 40     CALL L4094
    408C  FD CB 3B 7E  BIT 7,(IY+$3B)                       ; CDFLAG
    4090  C9           RET
    4091               DEFB $3E,$01,$C9                     ; Y▘·
  L4094:
    4094  3A 87 40     LD A,(D4087)
    4097  EF           RST $28
    4098               DEFB $A1,$34                         ; 5O
    409A  C9           RET
10 RAND USR 16514
20 RAND USR 30000
# USR 30000 calls code that is not saved there with the program.
";
    assert_eq!(home.output(&["list", "a.bas", "--disassemble"]), expected);
    let page = home.output(&["list", "a.bas", "--disassemble", "--to", "html"]);
    assert!(
        page.contains("<a href=\"#at-16532\">CALL L4094</a>") && page.contains("id=\"at-16532\"")
    );

    // In a dialect it is comments, and the listing still builds.
    let commented = home.output(&["list", "a.bas", "--disassemble", "--to", "unicode"]);
    assert!(commented.contains("LD HL,(D_FILE)"));
    home.write("b.bas", commented);
    assert_eq!(home.output(&["diff", "a.bas", "b.bas"]), "");
}

#[test]
fn diff_gives_lines_bytes_and_variables() {
    let old = format!("{CODE}30 PRINT .5\n40 CLS\n50 DIM B(2,2)\n60 LET B(2,1)=7\n70 LET A=1\n");
    let new = old
        .replace("18,02", "18,03")
        .replace("40 CLS", "45 CLS")
        .replace("=7", "=8");
    let home = home_with(&[
        ("old.bas", &old),
        ("new.bas", &new.replace(".5", ".5\\{NUMBER 0x7F7FFFFFFF}")),
    ]);
    let output = "\
--- old.bas
+++ new.bas
-line 1 at 16518: 02
+line 1 at 16518: 03
-line 30 at 16584: 80 00 00 00 00
+line 30 at 16584: 7F 7F FF FF FF
-40 CLS
+45 CLS
-60 LET B(2,1)=7
+60 LET B(2,1)=8
";
    let (status, output, messages) = (1, output.to_owned(), String::new());
    assert_eq!(
        home.zeddy(&["diff", "old.bas", "new.bas"]),
        Outcome {
            status,
            output,
            messages
        }
    );

    // Snapshots of one program, with other variables.
    for (name, value) in [("a", 7), ("b", 8)] {
        let steps = [
            "wait",
            "enter GOTO 50",
            "wait",
            &format!("enter LET B(2,1)={value}"),
            "wait",
            &format!("save-state {name}.zxs"),
        ];
        let steps = steps.iter().flat_map(|step| ["-e", step]);
        home.output(&Vec::from_iter(
            ["run", "old.bas", "--no-run"].into_iter().chain(steps),
        ));
    }
    let rows = home.output(&["diff", "a.zxs", "b.zxs"]);
    assert_eq!(
        rows,
        "--- a.zxs\n+++ b.zxs\n-variable B(2,1) = 7\n+variable B(2,1) = 8\n"
    );
    assert!(
        home.output(&["diff", "old.bas", "a.zxs"])
            .contains("\n+variable A = 1\n+array B(2,2)\n")
    );
    assert_eq!(
        home.message(2, &["diff", "old.bas", "gone.p"]),
        "zeddy: gone.p: no such file or folder"
    );
}

#[test]
fn diff_takes_whole_tapes() {
    let home = home_with(&[
        ("a.bas", "10 PRINT 1"),
        ("b.bas", "10 PRINT 2"),
        ("c.bas", "10 PRINT 3"),
    ]);
    home.output(&["convert", "a.bas", "b.bas", "two.p81"]);
    home.output(&["convert", "a.bas", "b.bas", "c.bas", "three.tzx"]);
    assert!(
        home.message(0, &["diff", "three.tzx", "b.bas"])
            .contains("number 2 is the most alike")
    );
    assert_eq!(
        home.zeddy(&["diff", "three.tzx", "b.bas", "--program", "c"])
            .status,
        1
    );
    let outcome = home.zeddy(&["diff", "two.p81", "three.tzx"]);
    assert_eq!(
        (outcome.status, &*outcome.output),
        (1, "Only in three.tzx (3. \"C\")\n")
    );
}

#[test]
fn check_takes_tapes_recordings_zips_and_pipes() {
    let home = home_with(&[("a.bas", "10 CLS"), ("b.bas", "# Mine\n10 CLS\n20 PRINT Q")]);
    let unset = "the variable Q is read but never set\n";
    home.output(&["convert", "b.bas", "b.p", "--autostart", "10"]);
    assert_eq!(
        home.output(&["check", "b.p"]),
        format!("b.p:2:10: warning: line 20: {unset}")
    );
    home.output(&["convert", "a.bas", "b.bas", "side.wav"]);
    let found = format!(":2:10: warning: \"B\": line 20: {unset}");
    assert_eq!(
        home.output(&["check", "side.wav"]),
        format!("side.wav{found}")
    );
    assert_eq!(
        piped(&home, &["check", "-"], &home.read("side.wav")),
        format!("-{found}")
    );
    assert_eq!(
        home.output(&["check", "side.wav", "--program", "a", "--strict"]),
        ""
    );

    // A listing in a zip is checked as it was written.
    write_zip(&home, &["a.bas", "b.bas"]);
    for path in ["all.zip", "all.zip/b.bas"] {
        let output = home.output(&["check", path]).replace('\\', "/");
        assert_eq!(output, format!("all.zip/b.bas:3:10: warning: {unset}"));
    }
    home.write_fault("tapes/hole-early.flac");
    let outcome = home.zeddy(&["check", "hole-early.flac"]);
    assert!(
        outcome.status == 1 && outcome.output.contains("has a dropout"),
        "{outcome:?}"
    );
}

#[test]
fn library_takes_tapes_recordings_members_and_pipes() {
    let home = home_with(&[("a.bas", "10 CLS"), ("b.bas", "10 LPRINT")]);
    home.output(&["convert", "a.bas", "b.bas", "side.wav"]);
    write_zip(&home, &["a.bas", "b.bas"]);
    let titles =
        |output: String| Vec::from_iter(output.lines().map(|it| it[..1].to_owned())).concat();
    assert_eq!(
        titles(home.output(&["library", "side.wav", "b.bas", "all.zip/a.bas"])),
        "ABba"
    );
    assert_eq!(
        titles(piped(&home, &["library", "-"], &home.read("all.zip"))),
        "AB"
    );
}

use std::fs;

use crate::Home;

/// The last byte of the font, which no code depends on.
const HARMLESS: usize = 0x1FFF;

#[test]
fn an_installed_rom_runs_until_it_is_uninstalled() {
    let home = Home::new();
    assert!(
        home.output(&["rom", "show"])
            .starts_with("Firmware: built-in firmware\n")
    );
    home.output(&["rom", "export", "ours.rom"]);
    let mut image = home.read("ours.rom");
    assert_eq!(image, zeddy_roms::IMAGE);

    let [ours, mine] = [image[HARMLESS], !image[HARMLESS]].map(|byte| format!("{byte}\n"));
    image[HARMLESS] ^= u8::MAX;
    home.write("mine.rom", image);
    let peek = format!("peek {HARMLESS}");
    let byte = |flags: &[&str]| home.output(&[&["run", "-e", &peek], flags].concat());
    home.output(&["rom", "install", "mine.rom"]);
    assert!(
        home.output(&["rom", "show"])
            .starts_with("Firmware: unknown ROM ")
    );
    assert_eq!([byte(&[]), byte(&["--rom", "builtin"])], [&*mine, &*ours]);
    home.output(&["rom", "uninstall"]);
    assert_eq!([byte(&[]), byte(&["--rom", "mine.rom"])], [ours, mine]);
}

#[test]
fn a_bad_rom_gets_one_line_that_names_it_and_is_not_installed() {
    let home = Home::new();
    home.write("empty.rom", "");
    home.write("short.rom", [0; 8191]);
    home.write("long.rom", [0; 16385]);
    fs::create_dir(home.0.path().join("folder.rom")).unwrap();
    for (name, cause) in [
        ("none.rom", "no such file"),
        ("empty.rom", "empty"),
        ("short.rom", "it has 8191 bytes"),
        ("long.rom", "too large"),
        ("folder.rom", ""),
    ] {
        for arguments in [["run", "--rom", name], ["rom", "install", name]] {
            let message = home.message(1, &arguments);
            assert!(
                message.starts_with(&format!("zeddy: {name}: ")) && message.contains(cause),
                "{message}"
            );
        }
    }
    assert!(home.output(&["rom", "show"]).contains("built-in"));
}

#[test]
fn a_damaged_installed_rom_is_named_with_the_way_out() {
    let home = Home::new();
    fs::create_dir(home.0.path().join("config")).unwrap();
    home.write("config/zx81.rom", "oops");
    let message = home.message(1, &["run", "-e", "clock"]);
    assert!(
        message.contains("zx81.rom") && message.contains("zeddy rom uninstall"),
        "{message}"
    );
    assert_eq!(
        home.output(&["run", "--rom", "builtin", "-e", "clock"]),
        "0\n"
    );
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn a_sinclair_rom_is_named_and_never_exported() {
    let home = Home::new();
    home.write(
        "zx81.rom",
        fs::read(std::env::var_os("ZEDDY_TEST_ROM").unwrap()).unwrap(),
    );
    home.output(&["rom", "install", "zx81.rom"]);
    assert!(
        home.output(&["rom", "show"])
            .starts_with("Firmware: Sinclair ZX81 ROM, edition 3\n")
    );
    home.output(&["rom", "export", "out.rom"]);
    assert_eq!(home.read("out.rom"), zeddy_roms::IMAGE);
}

#[test]
fn installing_another_rom_keeps_the_first() {
    let home = Home::new();
    let [first, second] = [1, 2].map(|byte| [byte; 8192]);
    home.write("first.rom", first);
    home.write("second.rom", second);
    home.output(&["rom", "install", "first.rom"]);
    let message = home.message(0, &["rom", "install", "second.rom"]);
    assert!(message.contains("zx81.rom.bak"), "{message}");
    assert_eq!(home.read("config/zx81.rom.bak"), first);
}

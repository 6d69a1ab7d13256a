//! The text of a link.

use std::path::Path;

use proptest::prelude::*;
use zeddy_machine::{CLOCK_HZ, Feature, Model};
use zeddy_session::{Bundle, BundleError, Session, Setup, Until};

/// Made by the release that brought links. Never remake it.
const FIRST_FORMAT: &str = include_str!("format-1.link");

fn sample() -> Bundle {
    let mut setup = Setup::default();
    setup.hardware.model = Some(Model::Ts1000);
    setup.hardware.add_ons.set(Feature::Printer, Some(true));
    let mut bundle = Bundle::default();
    bundle.set_main("sum.bas", b"10 PRINT 6*7".to_vec(), &setup);
    bundle.add("data/level.dat", vec![1, 2, 3]);
    bundle
}

#[test]
fn a_link_of_the_first_format_still_plays() {
    let mut setup = Setup::default();
    let bundle = Bundle::from_text(FIRST_FORMAT).unwrap();
    bundle.unpack(Path::new("game"), &mut setup).unwrap();
    assert_eq!(
        setup.files.read(Path::new("game/level.dat"), 9).unwrap(),
        [1, 2, 3]
    );
    let (mut session, _) = Session::launch(setup).unwrap();
    session.run_until(Until::Ready, 60 * CLOCK_HZ);
    let config = session.machine().config();
    assert!(config.model == Model::Ts1000 && config.printer);
    assert!(session.now().screen().to_string().starts_with("42\n"));
}

#[test]
fn what_mail_and_chat_do_to_a_link_does_no_harm() {
    let text = sample().to_text();
    let (start, end) = text.split_at(70);
    for copied in [
        format!("{text})."),
        format!("{start}%0D%0A{end}"),
        format!("{start}\n {end}\n"),
    ] {
        assert_eq!(Bundle::from_text(&copied), Ok(sample()));
    }
    assert_eq!(Bundle::from_text("top"), Err(BundleError::Foreign));
}

#[test]
fn a_file_cannot_be_put_outside_the_bundles_folder() {
    for name in ["../settings.toml", "/zeddy/settings.toml", "a/../../b"] {
        let mut bundle = sample();
        bundle.add(name, Vec::new());
        assert_eq!(
            Bundle::from_text(&bundle.to_text()),
            Err(BundleError::Damaged)
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(81),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_link_that_is_cut_or_changed_is_never_misread(place: prop::sample::Index, other in "[A-Za-z0-9_é%-]?") {
        let text = sample().to_text();
        let (start, end) = text.split_at(place.index(text.len()));
        prop_assert!(Bundle::from_text(start).is_err());
        let changed = Bundle::from_text(&format!("{start}{other}{}", &end[1..]));
        prop_assert!(changed.is_err() || changed == Ok(sample()));
    }
}

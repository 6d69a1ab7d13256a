//! Arranging the panes, and finding them so again.

use crate::harness::{Window, home_with, layout_with};

const SETTINGS: &str = "settings.toml";

// Places in the window, with the deck and the printer as tabs beside the television.
const DECK_TAB: (usize, usize) = (695, 53);
const CLOSE_TELEVISION: (usize, usize) = (80, 53);
const FOOT_OF_TELEVISION: (usize, usize) = (335, 640);

fn open_with(settings: &str) -> Window {
    let window = Window::open_in(home_with(SETTINGS, settings), &["--no-tape"]);
    window.wait_for_text("K");
    window
}

fn wait_for_settings(window: &Window, is_wanted: impl Fn(&str) -> bool) -> String {
    window.wait_for("the settings", |window| {
        window.home.text(SETTINGS).filter(|text| is_wanted(text))
    })
}

fn wait_for_scale(window: &Window, is_wanted: impl Fn(Option<f32>) -> bool) {
    window.wait_for("the television's size", |window| {
        is_wanted(window.shot().text().map(|text| text.scale)).then_some(())
    });
}

#[test]
fn a_tab_dragged_under_the_television_splits_it_and_is_there_the_next_day() {
    let window = open_with(&layout_with(&["deck", "printer"]));
    window.point_at(DECK_TAB.0, DECK_TAB.1);
    window.button(true);
    window.wait_for("the place where it would go", |window| {
        // Only a moving pointer makes a drag.
        window.point_at(FOOT_OF_TELEVISION.0, FOOT_OF_TELEVISION.1 - 1);
        window.point_at(FOOT_OF_TELEVISION.0, FOOT_OF_TELEVISION.1);
        let shot = window.shot();
        (shot.at(100, 600) != shot.at(100, 300)).then_some(())
    });
    window.button(false);
    let settings = wait_for_settings(&window, |text| text.contains("down = true"));
    let is_smaller = |scale: Option<f32>| scale.is_some_and(|scale| scale < 2.0);
    wait_for_scale(&window, is_smaller);

    let next_day = open_with(&settings);
    wait_for_scale(&next_day, is_smaller);
    next_day.keys("ctrl+0");
    wait_for_scale(&next_day, |scale| scale == Some(2.0));
    wait_for_settings(&next_day, |text| !text.contains("down = true"));
}

#[test]
fn the_television_closes_and_every_layout_has_it() {
    let window = open_with(&layout_with(&["deck"]));
    for layout in ["ctrl+1", "ctrl+2", "ctrl+3", "ctrl+4"] {
        window.click(CLOSE_TELEVISION.0, CLOSE_TELEVISION.1);
        wait_for_scale(&window, |scale| scale.is_none());
        window.keys(layout);
        wait_for_scale(&window, |scale| scale.is_some());
    }
}

#[test]
fn a_layout_with_unknown_or_repeated_panes_keeps_the_rest() {
    let window = open_with(&layout_with(&[
        "of-a-later-release",
        "television",
        "deck",
        "deck",
    ]));
    window.click(DECK_TAB.0, DECK_TAB.1);
    wait_for_settings(&window, |text| text.contains("panes = [\"deck\"]"));
    assert!(!window.has_quit() && window.log().is_empty());
}

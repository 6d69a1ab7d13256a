//! Replays what minifb and the links report on Windows and macOS, and sees where it ends up.

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Vec2, pos2};
use minifb::Key;
use zeddy_host::Queue;
use zeddy_machine::Keys;
use zeddy_monitor::Console;
use zeddy_session::Setup;
use zeddy_workbench::{Host, HostEvent, Input, Options, Workbench};

use super::input;
use super::keys::KeyReader;
use super::reports::Report::{self, Character, Label};
use super::system::System;
use super::win32_messages::{self as win32, Message};

const CONTROL: u8 = 0x11;
const COMMA: u8 = 0xBC;

fn events(system: System, reports: &[Vec<Report>]) -> Vec<Event> {
    input::read(reports.concat(), &mut KeyReader::new(system)).events
}

/// The keys that were pressed with the modifier for shortcuts.
fn shortcuts(events: &[Event]) -> Vec<&'static str> {
    let pressed = |event: &Event| match *event {
        Event::Key {
            key,
            modifiers,
            pressed: true,
            ..
        } if modifiers.matches_exact(Modifiers::COMMAND) => Some(key.name()),
        _ => None,
    };
    events.iter().filter_map(pressed).collect()
}

fn text(events: &[Event]) -> String {
    let typed = |event: &Event| match event {
        Event::Text(text) => Some(text.clone()),
        _ => None,
    };
    events.iter().filter_map(typed).collect()
}

/// The ZX81's keys that are left down, in a running program.
fn held_after(events: &[Event]) -> Keys {
    let host = Host::new(Arc::new(Queue::default()));
    let mut options = Options::new(Setup::default(), Console::new());
    options.no_tape = true;
    let mut workbench = Workbench::open(host, options, UNIX_EPOCH).unwrap();
    for tick in 0..550 {
        let program = HostEvent::Pasted("10 GOTO 10\nRUN\n".into());
        workbench.tick(Input {
            time: tick * Duration::from_millis(20),
            date: UNIX_EPOCH,
            last_tick_took: Duration::ZERO,
            size: [1, 1],
            zoom: 1.0,
            keys_and_pointer: if tick == 500 {
                events.into()
            } else {
                Vec::new()
            },
            modifiers: Modifiers::NONE,
            events: Vec::from_iter((tick == 0).then_some(program)),
        });
    }
    workbench.session().machine().keys()
}

fn keys(names: &str) -> Keys {
    names.parse().unwrap()
}

fn windows_message(kind: u32, wparam: usize, lparam: isize) -> Vec<Report> {
    let unshifted = |key| (key == COMMA).then_some(',');
    Vec::from_iter(
        Message {
            kind,
            wparam,
            lparam,
        }
        .report(unshifted),
    )
}

/// Our link sees the message first. minifb then reports the key's place, and any character.
fn windows_press(virtual_key: u8, place: Key, character: Option<char>) -> Vec<Report> {
    let mut reports = windows_message(win32::KEY_DOWN, virtual_key.into(), 0);
    reports.push(Report::Key(place, true));
    reports.extend(character.map(Character));
    reports
}

/// minifb reports nothing.
fn windows_alt(kind: u32, side: isize) -> Vec<Report> {
    windows_message(kind, win32::ALT.into(), side)
}

/// minifb reports all eight modifiers whenever one changes.
fn mac_modifiers(held: &[Key]) -> Vec<Report> {
    use Key::{
        LeftAlt, LeftCtrl, LeftShift, LeftSuper, RightAlt, RightCtrl, RightShift, RightSuper,
    };
    let all = [
        LeftCtrl, RightCtrl, LeftShift, RightShift, LeftAlt, RightAlt, LeftSuper, RightSuper,
    ];
    all.map(|key| Report::Key(key, held.contains(&key))).into()
}

fn mac_press(label: char, place: Key, character: char) -> Vec<Report> {
    vec![Label(label), Report::Key(place, true), Character(character)]
}

#[test]
fn on_windows_alt_gives_the_red_legend_until_it_is_let_go() {
    let (alt, d) = (
        windows_alt(win32::SYSTEM_KEY_DOWN, 0),
        windows_press(b'D', Key::D, Some('d')),
    );
    assert_eq!(
        held_after(&events(System::Windows, &[alt.clone(), d.clone()])),
        keys("SHIFT+D")
    );
    for release in [win32::KEY_UP, win32::SYSTEM_KEY_UP] {
        let replayed = events(
            System::Windows,
            &[alt.clone(), windows_alt(release, 0), d.clone()],
        );
        assert_eq!(held_after(&replayed), keys("D"));
    }
}

#[test]
fn on_windows_alt_f4_closes_and_f4_alone_does_not() {
    let closes = |kind, lparam| {
        Message {
            kind,
            wparam: win32::F4.into(),
            lparam,
        }
        .closes_window()
    };
    assert!(closes(win32::SYSTEM_KEY_DOWN, win32::ALT_IS_DOWN));
    assert!(!closes(win32::KEY_DOWN, 0));
}

#[test]
fn on_windows_alt_gr_types_its_character_and_is_no_shortcut() {
    let alt_gr = [
        windows_press(CONTROL, Key::LeftCtrl, None),
        windows_alt(win32::KEY_DOWN, win32::EXTENDED),
    ]
    .concat();
    let german_at = events(
        System::Windows,
        &[alt_gr.clone(), windows_press(b'Q', Key::Q, Some('@'))],
    );
    assert_eq!(
        (shortcuts(&german_at), text(&german_at)),
        (vec![], "@".into())
    );
    let swedish_dollar = events(
        System::Windows,
        &[alt_gr, windows_press(b'4', Key::Key4, Some('$'))],
    );
    assert_eq!(held_after(&swedish_dollar), keys("SHIFT+U"));
}

#[test]
fn on_a_french_keyboard_shortcuts_go_by_their_letters() {
    let on_windows = |letter, place| {
        let control = windows_press(CONTROL, Key::LeftCtrl, None);
        shortcuts(&events(
            System::Windows,
            &[
                control,
                windows_press(letter, place, Some(char::from(letter - b'@'))),
            ],
        ))
    };
    assert_eq!(
        (on_windows(b'A', Key::Q), on_windows(b'Q', Key::A)),
        (vec!["A"], vec!["Q"])
    );

    let on_mac = |letter, place| {
        shortcuts(&events(
            System::MacOs,
            &[
                mac_modifiers(&[Key::LeftSuper]),
                mac_press(letter, place, letter),
            ],
        ))
    };
    assert_eq!(
        (on_mac('a', Key::Q), on_mac('q', Key::A)),
        (vec!["A"], vec!["Q"])
    );
    assert_eq!(on_mac('&', Key::Key1), ["1"]);
    assert_eq!(on_mac('й', Key::Q), ["Q"]);
}

#[test]
fn a_key_is_held_and_released_under_its_layouts_name() {
    let comma_and_m = [
        windows_press(COMMA, Key::M, Some(',')),
        windows_press(b'M', Key::Semicolon, Some('m')),
    ]
    .concat();
    let after_releasing = |place| {
        held_after(&events(
            System::Windows,
            &[comma_and_m.clone(), vec![Report::Key(place, false)]],
        ))
    };
    assert_eq!(after_releasing(Key::M), keys("M"));
    assert_eq!(after_releasing(Key::Semicolon), keys("SHIFT+."));
}

#[test]
fn on_macos_arrows_and_function_keys_type_nothing() {
    let replayed = events(
        System::MacOs,
        &[
            mac_press('\u{F702}', Key::Left, '\u{F702}'),
            mac_press('\u{F70F}', Key::F12, '\u{F70F}'),
        ],
    );
    assert_eq!(text(&replayed), "");
    assert!(matches!(
        replayed[..],
        [
            _,
            Event::Key {
                key: egui::Key::F12,
                ..
            }
        ]
    ));
    assert_eq!(held_after(&replayed), keys("5"));
}

#[test]
fn on_macos_option_gives_the_red_legend_and_control_is_no_shortcut() {
    let option_d = events(
        System::MacOs,
        &[mac_modifiers(&[Key::LeftAlt]), mac_press('d', Key::D, '∂')],
    );
    assert_eq!(held_after(&option_d), keys("SHIFT+D"));
    let control_q = [
        mac_modifiers(&[Key::LeftCtrl]),
        vec![Label('q'), Report::Key(Key::Q, true)],
    ];
    assert!(shortcuts(&events(System::MacOs, &control_q)).is_empty());
}

#[test]
fn a_click_within_one_frame_arrives_whole_and_a_notch_is_one_line() {
    let (place, notch_down) = (30 << 16 | 20, usize::from(-120_i16 as u16) << 16);
    let messages = [
        (win32::LEFT_DOWN, 0),
        (win32::LEFT_DOWN + 1, 0),
        (win32::WHEEL, notch_down),
    ];
    let replayed = events(
        System::Windows,
        &messages.map(|(kind, wparam)| windows_message(kind, wparam, place)),
    );
    let button = |event: &Event| match *event {
        Event::PointerButton {
            button: PointerButton::Primary,
            pos,
            pressed,
            ..
        } => Some((pos, pressed)),
        _ => None,
    };
    let buttons: Vec<_> = replayed.iter().filter_map(button).collect();
    assert_eq!(
        buttons,
        [true, false].map(|pressed| (pos2(20.0, 30.0), pressed))
    );
    assert!(
        matches!(replayed.last(), Some(&Event::MouseWheel { unit: MouseWheelUnit::Line, delta, .. }) if delta == Vec2::UP)
    );
}

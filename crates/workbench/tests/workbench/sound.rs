//! The sound that the host is given.

use std::time::Duration;

use zeddy_workbench::HostEvent;

use crate::harness::{SAMPLE_RATE, Window};

/// Has the ZON X-81's chip play 1,625,000 / (16 x 203) = 500 Hz. Each write is LD A,register;
/// OUT (CF),A; LD A,value; OUT (0F),A.
const BEEP: &str = r"1 REM \3E\00\D3\CF\3E\CB\D3\0F\3E\07\D3\CF\3E\3E\D3\0F\3E\08\D3\CF\3E\0F\D3\0F\C9
10 RAND USR 16514";

#[test]
fn a_note_comes_as_samples_until_the_machine_is_paused() {
    let window = Window::running(BEEP);
    window.wait_for_text("0/10");
    window.pass(Duration::from_secs(2));
    window.keys("ctrl+p");
    let samples = window.desktop().samples.clone();
    let last_second = &samples[samples.len() - SAMPLE_RATE as usize..];
    let rises = last_second
        .windows(2)
        .filter(|it| it[0] < 0.0 && it[1] >= 0.0);
    assert!((499..=501).contains(&rises.count()));

    window.pass(Duration::from_secs(1));
    assert_eq!(window.desktop().samples.len(), samples.len());
}

#[test]
fn a_missing_card_is_mentioned_once_however_often_it_is_tried() {
    let window = Window::open(&["--no-tape"]);
    window.wait_for_bare_machine();
    let is_mentioned = |outcome: Result<(), &str>| {
        // Long enough for earlier news to have gone.
        window.pass(Duration::from_secs(13));
        let before = window.shot();
        window.send(HostEvent::SoundCard(outcome.map_err(String::from)));
        window.pass(Duration::from_millis(100));
        window.shot() != before
    };
    let outcomes = [Err("unplugged"), Err("unplugged"), Ok(()), Err("busy")];
    assert_eq!(outcomes.map(is_mentioned), [true, false, false, true]);
    assert_eq!(window.log(), "");
}

//! A gamepad that presses keys, or browses the library.

mod stick;

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use zeddy_machine::{Joystick, Keys};
use zeddy_monitor::Session;

use crate::action::Actions;
use crate::event::Event;
use crate::mapping::{Control, Mapping};
use crate::service::Service;
use crate::shared::Shared;
use stick::Report;

/// In the library, a direction that is held repeats after the first time, and then at the second.
const REPEAT_TIMES: [Duration; 2] = [Duration::from_millis(350), Duration::from_millis(70)];

pub(crate) enum Command {
    Map(Mapping),
    /// Says whether the library is being browsed.
    Browse(bool),
}

pub(crate) struct Gamepad {
    reports: Receiver<Report>,
    mapping: Mapping,
    /// The gamepads that are plugged in.
    pub(crate) names: Vec<String>,
    /// With the keys that they pressed, which the mapping may no longer give.
    held: BTreeMap<Control, Keys>,
    is_browsing: bool,
    /// The direction that is held in the library, and when it next counts.
    repeating: Option<(Control, Instant)>,
}

impl Gamepad {
    pub(crate) fn new() -> Self {
        Self::with_reports(stick::listen())
    }

    fn with_reports(reports: Receiver<Report>) -> Self {
        Self {
            reports,
            mapping: Mapping::default(),
            names: Vec::new(),
            held: BTreeMap::new(),
            is_browsing: false,
            repeating: None,
        }
    }

    pub(crate) fn held(&self) -> impl Iterator<Item = Control> {
        self.held.keys().copied()
    }

    fn take_reports(&mut self, session: &mut Session, actions: &mut Actions) {
        while let Ok(report) = self.reports.try_recv() {
            match report {
                Report::Connected(names) => {
                    (self.names, self.repeating) = (names, None);
                    // An unplugged gamepad reports no releases.
                    let held = std::mem::take(&mut self.held);
                    held.into_values().for_each(|keys| session.release(keys));
                    session.set_joystick(Joystick::NONE);
                }
                Report::Select => actions.announce(Event::GamepadSelect),
                Report::Changed(control, is_down) => {
                    if let Some(keys) = self.held.remove(&control) {
                        session.release(keys);
                    }
                    if let Some(switch) = joystick_switch(control) {
                        session.work_joystick(switch, is_down && !self.is_browsing);
                    }
                    self.repeating.take_if(|(held, _)| *held == control);
                    if is_down {
                        self.press(control, session, actions);
                    }
                }
            }
        }
    }

    fn press(&mut self, control: Control, session: &mut Session, actions: &mut Actions) {
        if self.is_browsing {
            actions.announce(Event::GamepadPress(control));
            let repeats = Control::DIRECTIONS.contains(&control);
            self.repeating = repeats.then(|| (control, Instant::now() + REPEAT_TIMES[0]));
        } else if let Some(keys) = self.mapping.keys(control)
            && !(session.has_joystick_keys() && joystick_switch(control).is_some())
        {
            self.held.insert(control, keys);
            session.press(keys);
        }
    }
}

/// What a control does to a ZXpand's joystick, as well as pressing its key.
fn joystick_switch(control: Control) -> Option<Joystick> {
    Some(match control {
        Control::Left => Joystick::LEFT,
        Control::Down => Joystick::DOWN,
        Control::Up => Joystick::UP,
        Control::Right => Joystick::RIGHT,
        Control::A => Joystick::FIRE,
        _ => return None,
    })
}

impl Service for Gamepad {
    type Command = Command;

    fn perform(&mut self, command: Command, _: &mut Shared) {
        match command {
            Command::Map(mapping) => self.mapping = mapping,
            Command::Browse(is_browsing) => {
                (self.is_browsing, self.repeating) = (is_browsing, None)
            }
        }
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        self.take_reports(&mut shared.session, &mut shared.actions);
        if let Some((control, due)) = self
            .repeating
            .as_mut()
            .filter(|(_, due)| *due <= Instant::now())
        {
            *due = Instant::now() + REPEAT_TIMES[1];
            shared.actions.announce(Event::GamepadPress(*control));
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use zeddy_machine::{CLOCK_HZ, Config};
    use zeddy_monitor::Firmware;

    use super::*;
    use crate::action::Action;

    #[test]
    fn a_control_holds_its_key_until_the_gamepad_is_unplugged() {
        let mut session = Session::new(Config::default(), Firmware::builtin());
        session.type_text("10 GOTO 10\nRUN\n").unwrap();
        session.advance(10 * CLOCK_HZ);
        let (sender, reports) = std::sync::mpsc::channel();
        let mut gamepad = Gamepad::with_reports(reports);
        let mut keys_after = |report| {
            sender.send(report).unwrap();
            gamepad.take_reports(&mut session, &mut Actions::default());
            session.advance(CLOCK_HZ);
            session.machine().keys()
        };
        assert_eq!(
            keys_after(Report::Changed(Control::Up, true)),
            "7".parse().unwrap()
        );
        assert_eq!(keys_after(Report::Connected(Vec::new())), Keys::NONE);
    }

    #[test]
    fn it_moves_a_zxpand_s_joystick() {
        let mut config = Config::default();
        config.zxpand = true;
        let mut session = Session::new(config, Firmware::builtin());
        let (sender, reports) = std::sync::mpsc::channel();
        for (control, is_down) in [
            (Control::Up, true),
            (Control::A, true),
            (Control::Up, false),
        ] {
            sender.send(Report::Changed(control, is_down)).unwrap();
        }
        Gamepad::with_reports(reports).take_reports(&mut session, &mut Actions::default());
        assert_eq!(session.machine().joystick(), Joystick::FIRE);
    }

    #[test]
    fn in_the_library_it_presses_no_keys() {
        let mut session = Session::new(Config::default(), Firmware::builtin());
        let (sender, reports) = std::sync::mpsc::channel();
        let (mut gamepad, mut actions) = (Gamepad::with_reports(reports), Actions::default());
        gamepad.is_browsing = true;
        sender.send(Report::Changed(Control::A, true)).unwrap();
        gamepad.take_reports(&mut session, &mut actions);
        assert!(matches!(
            actions.pop(),
            Some(Action::Announce(Event::GamepadPress(Control::A)))
        ));
        assert_eq!(gamepad.held().count(), 0);
    }
}

//! The window's loop: read input, run the machine, draw what changed, sleep.

use std::time::Duration;

use anyhow::Result;

use super::chrome::side::{Group, Side};
use super::chrome::{status, television};
use super::desktop::Desktop;
use super::host::Host;
use super::pane::Event;
use super::render::{Canvas, Gui, Tube};
use super::{checkers, debugger, routing};

const TICK: Duration = Duration::from_millis(20);
const PICTURE: [usize; 2] = [320, 240];

pub(super) fn run(mut host: Host) -> Result<()> {
    let mut desktop = Desktop::open("Zeddy", [1200, 800])?;
    let mut side = Side::new(vec![
        Group::new("Checkers", checkers::panes(&mut host)),
        Group::new("Debug", debugger::panes(&mut host)),
    ]);
    let (mut gui, mut canvas, mut tube) = (Gui::new(), Canvas::default(), Tube::default());
    tube.show(PICTURE, |pixels| pixels.fill(u32::MAX));
    while desktop.is_open() {
        let input = desktop.poll()?;
        if canvas.resize(desktop.size()) {
            gui.start_afresh(1.0);
        }
        let routed = routing::route(input.events, &[], gui.context(), &side, &mut host);
        if let Some((title, path)) = host.chooser.take_answer() {
            host.events.push(Event::FileChosen { title, path });
        }
        for event in std::mem::take(&mut host.events) {
            side.panes().for_each(|pane| pane.handle(&event, &mut host));
        }
        if side.update(&mut host) || gui.is_due() || !routed.to_gui.is_empty() {
            gui.run(canvas.size(), routed.to_gui, input.modifiers, |ui| {
                let status = status::Status {
                    firmware: "no firmware",
                    hardware: String::new(),
                    typing_into: None,
                };
                status::show_bar(ui, &status, &host.notices);
                side.show(ui, &mut host);
                status::show_banner(ui, ui.available_rect_before_wrap(), &mut host.notices);
                tube.place(television::show(ui, PICTURE, true).area);
                host.chooser.show(ui);
            });
        }
        let is_layer_new = gui.rasterise(&mut canvas);
        canvas.compose(&mut tube, is_layer_new);
        if input.is_exposed {
            canvas.damage_all();
        }
        desktop.present(&canvas)?;
        canvas.forget_damage();
        std::thread::sleep(TICK);
    }
    Ok(())
}

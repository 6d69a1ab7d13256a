//! Which machine this is, why, and the controls that change it.

use std::fmt::Display;

use anyhow::Result;
use egui::{Button, Grid, ScrollArea, Ui};
use zeddy_machine::{CharacterBoard, Config, Model, Ram, Standard};
use zeddy_monitor::Firmware;

use crate::options;
use crate::window::files::FileRequest;
use crate::window::host::Host;
use crate::window::pane::{Event, Pane};
use crate::window::{loading, widgets};

const ROM_TITLE: &str = "Install a ROM";

/// An add-on's name, what it does, and its place in the configuration.
type AddOn = (&'static str, &'static str, fn(&mut Config) -> &mut bool);

#[rustfmt::skip]
const ADD_ONS: [AddOn; 6] = [
    ("RAM at 8-16K", "Memory below BASIC, for machine code and characters", |it| &mut it.low_ram),
    ("M1NOT", "Lets machine code run between 32K and 48K", |it| &mut it.m1not),
    ("WRX", "RAM that can supply true hi-res graphics", |it| &mut it.wrx),
    ("Chroma 81", "Colour", |it| &mut it.chroma),
    ("ZON X-81", "A sound chip", |it| &mut it.zonx),
    ("Printer", "A ZX Printer or TS2040", |it| &mut it.printer),
];

pub(super) struct Hardware {
    /// What the controls show. It reaches the machine only with a restart.
    draft: Config,
    running: Config,
}

impl Hardware {
    pub(super) fn new(host: &Host) -> Self {
        let running = host.session.machine().config();
        Self {
            draft: running,
            running,
        }
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        let draft = &mut self.draft;
        Grid::new("hardware").num_columns(2).show(ui, |ui| {
            if choose(ui, "Model", &mut draft.model, Model::ALL, model_name) {
                draft.standard = Config::new(draft.model).standard;
            }
            choose(
                ui,
                "Television",
                &mut draft.standard,
                Standard::ALL,
                standard_name,
            );
            choose(ui, "RAM", &mut draft.ram, Ram::ALL, ram_name);
            choose(
                ui,
                "Characters",
                &mut draft.character_board,
                CharacterBoard::ALL,
                board_name,
            );
        });
        Grid::new("add-ons").num_columns(2).show(ui, |ui| {
            for (name, purpose, field) in ADD_ONS {
                widgets::switch(ui, field(draft), name);
                ui.weak(purpose);
                ui.end_row();
            }
        });
    }

    fn show_buttons(&mut self, ui: &mut Ui, host: &mut Host) {
        let is_edited = self.draft != self.running;
        let restart = Button::new("Restart with these").selected(is_edited);
        if ui.add_enabled(is_edited, restart).clicked() {
            let outcome = loading::restart(host, self.draft, host.session.firmware().clone());
            host.report(outcome);
        }
        if is_edited && ui.button("Undo changes").clicked() {
            self.draft = self.running;
        }
    }
}

impl Pane for Hardware {
    fn title(&self) -> &'static str {
        "Machine"
    }

    fn update(&mut self, host: &mut Host, _is_shown: bool) -> bool {
        let has_changed = host.session.machine().config() != self.running;
        if has_changed {
            *self = Self::new(host);
        }
        has_changed
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::card(ui, |ui| ui.heading(summary(self.running)));
            widgets::section(ui, "Hardware");
            self.show_choices(ui);
            ui.horizontal(|ui| self.show_buttons(ui, host));
            widgets::section(ui, "Firmware");
            let outcome = show_firmware(ui, host);
            host.report(outcome);
        });
    }

    fn handle(&mut self, event: &Event, host: &mut Host) {
        if let Event::FileChosen {
            title: ROM_TITLE,
            path,
        } = event
        {
            let installed = options::install_rom(path);
            let outcome =
                installed.and_then(|firmware| loading::restart(host, self.running, firmware));
            host.report(outcome);
        }
    }
}

fn show_firmware(ui: &mut Ui, host: &mut Host) -> Result<()> {
    let config = host.session.machine().config();
    let is_builtin = host.session.firmware().is_builtin();
    ui.label(format!("Running: {}.", host.session.firmware().name()));
    ui.weak("A few programs need the very bytes of Sinclair's ROM. Installing one restarts the machine.");
    let row = ui.horizontal_wrapped(|ui| {
        if ui.button("Install a ROM…").clicked() {
            host.choose_file(FileRequest {
                title: ROM_TITLE,
                extensions: &["rom", "bin"],
                save_as: None,
            });
        }
        !is_builtin && ui.button("Restart on the built-in firmware").clicked()
    });
    match row.inner {
        true => loading::restart(host, config, Firmware::builtin()),
        false => Ok(()),
    }
}

/// A row of the grid. Returns whether the choice changed.
fn choose<T: Copy + PartialEq, N: Display>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut T,
    choices: &[T],
    name: fn(T) -> N,
) -> bool {
    let before = *chosen;
    ui.label(label);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for &choice in choices {
            let button = Button::new(name(choice).to_string()).selected(choice == before);
            if ui.add(button).clicked() {
                *chosen = choice;
            }
        }
    });
    ui.end_row();
    *chosen != before
}

/// Such as "ZX81 · 16K · 50 Hz · WRX".
pub(in crate::window) fn summary(mut config: Config) -> String {
    let mut parts = vec![
        model_name(config.model),
        ram_name(config.ram),
        standard_name(config.standard).into(),
    ];
    if config.character_board != CharacterBoard::None {
        parts.push(board_name(config.character_board).into());
    }
    for (name, _, field) in ADD_ONS {
        parts.extend(field(&mut config).then(|| name.into()));
    }
    parts.join(" · ")
}

fn model_name(model: Model) -> String {
    model.to_string().to_uppercase()
}

fn ram_name(ram: Ram) -> String {
    ram.to_string().to_uppercase()
}

fn standard_name(standard: Standard) -> &'static str {
    match standard {
        Standard::Hz60 => "60 Hz",
        _ => "50 Hz",
    }
}

fn board_name(board: CharacterBoard) -> &'static str {
    match board {
        CharacterBoard::None => "ROM",
        CharacterBoard::Udg => "UDG",
        CharacterBoard::Chr128 => "CHR$128",
        CharacterBoard::Quicksilva => "Quicksilva",
        _ => "Other",
    }
}

//! Which machine this is, why, and the controls that change it.

use std::fmt::Display;

use egui::{Button, DragValue, Grid, ScrollArea, Ui};
use zeddy_machine::{AddOn, CharacterBoard, Config, Model, Ram, Standard};
use zeddy_session::{Firmware, Hardware, Session};

use crate::action::Actions;
use crate::pane::{Pane, State};
use crate::services::loading::{Command, choose_rom};
use crate::{theme, widgets};

/// What a program that runs out of memory in 16K most often needs.
const RAISED_RAMTOP: u16 = 0xC000;
const RAMTOP_DRAG_SPEED: f32 = 64.0;

#[derive(Default)]
pub(crate) struct MachinePane {
    /// Choices that have yet to reach the machine, which takes a restart.
    draft: Option<Hardware>,
}

impl Pane for MachinePane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let fitted = state.session.setup().hardware;
        let mut draft = self.draft.unwrap_or(fitted);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::card(ui, |ui| show_reasons(ui, fitted, state.session));
            widgets::section(ui, "Hardware");
            show_choices(ui, &mut draft);
            ui.horizontal_wrapped(|ui| {
                let is_edited = draft != fitted;
                let restart = Button::new("Restart with these").selected(is_edited);
                if ui.add_enabled(is_edited, restart).clicked() {
                    actions.ask(Command::ChangeHardware(draft));
                }
                if is_edited && ui.button("Undo changes").clicked() {
                    draft = fitted;
                }
                ui.weak(match state.session.now().tape() {
                    Some(_) => "They are kept for this game, and model and television for all.",
                    None => "Model and television are remembered.",
                });
            });
            widgets::section(ui, "Firmware");
            show_firmware(ui, state.session.now().firmware(), actions);
        });
        self.draft = (draft != fitted).then_some(draft);
    }
}

fn show_choices(ui: &mut Ui, draft: &mut Hardware) {
    let grid = Grid::new("hardware").num_columns(2);
    grid.max_col_width(ui.available_width()).show(ui, |ui| {
        choose(ui, ["Model", ""], &mut draft.model, Model::ALL, capitals);
        let standard = &mut draft.standard;
        choose(ui, ["Television", ""], standard, Standard::ALL, in_hertz);
        choose(ui, ["RAM", ""], &mut draft.ram, Ram::ALL, capitals);
        choose_ramtop(ui, &mut draft.ramtop);
        let (board, boards) = (&mut draft.characters, CharacterBoard::ALL);
        choose(ui, ["Characters", ""], board, boards, board_name);
        for add_on in AddOn::ALL {
            let name = |is_on| if is_on { "On" } else { "Off" }.into();
            let labels = [add_on.name, add_on.purpose];
            let mut choice = draft.add_ons.get(add_on.feature);
            choose(ui, labels, &mut choice, &[true, false], name);
            draft.add_ons.set(add_on.feature, choice);
        }
    });
}

fn show_reasons(ui: &mut Ui, hardware: Hardware, session: &Session) {
    let machine = session.machine();
    ui.heading(summary(machine.config()));
    let reasons = hardware.reasons(session.now().tape(), machine);
    if reasons.is_empty() {
        ui.weak("Nothing has been added. Whatever is on Auto is fitted when a program needs it.");
    }
    for reason in reasons {
        ui.colored_label(theme::GREEN, reason);
    }
}

fn show_firmware(ui: &mut Ui, firmware: &Firmware, actions: &mut Actions) {
    ui.label(format!("Running: {}.", firmware.name()));
    ui.weak("A few programs need the very bytes of Sinclair's ROM. Installing one restarts the machine.");
    ui.horizontal_wrapped(|ui| {
        if ui.button("Install a ROM…").clicked() {
            choose_rom(actions);
        }
        if !firmware.is_builtin() && ui.button("Restart on the built-in firmware").clicked() {
            actions.ask(Command::ChangeFirmware(Firmware::builtin()));
        }
    });
}

/// A row of the grid: a label, some controls, and then a note.
fn grid_row(ui: &mut Ui, [label, note]: [&str; 2], controls: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        controls(ui);
        ui.add_space(6.0);
        ui.weak(note);
    });
    ui.end_row();
}

/// A row with Auto and each choice.
fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    label_and_note: [&str; 2],
    chosen: &mut Option<T>,
    choices: &[T],
    name: fn(T) -> String,
) {
    grid_row(ui, label_and_note, |ui| {
        for choice in std::iter::once(None).chain(choices.iter().copied().map(Some)) {
            if widgets::choice(ui, &choice.map_or("Auto".into(), name), choice == *chosen) {
                *chosen = choice;
            }
        }
    });
}

/// A row with Auto, or an address that can be dragged or typed.
fn choose_ramtop(ui: &mut Ui, chosen: &mut Option<u16>) {
    grid_row(ui, ["RAMTOP", "Set before a tape loads"], |ui| {
        if widgets::choice(ui, "Auto", chosen.is_none()) {
            *chosen = None;
        }
        if widgets::choice(ui, "Address", chosen.is_some()) {
            chosen.get_or_insert(RAISED_RAMTOP);
        }
        if let Some(address) = chosen {
            ui.add(DragValue::new(address).speed(RAMTOP_DRAG_SPEED));
        }
    });
}

/// Such as "ZX81 · 16K · 50 Hz · WRX".
pub(crate) fn summary(config: Config) -> String {
    let mut parts = vec![
        capitals(config.model),
        capitals(config.ram),
        in_hertz(config.standard),
    ];
    if config.character_board != CharacterBoard::None {
        parts.push(board_name(config.character_board));
    }
    let fitted = AddOn::ALL.iter().filter(|add_on| add_on.is_in(config));
    parts.extend(fitted.map(|add_on| add_on.name.into()));
    parts.join(" · ")
}

fn capitals(setting: impl Display) -> String {
    setting.to_string().to_uppercase()
}

fn in_hertz(standard: Standard) -> String {
    format!("{standard} Hz")
}

fn board_name(board: CharacterBoard) -> String {
    match board {
        CharacterBoard::None => "ROM".into(),
        CharacterBoard::Chr128 => "CHR$128".into(),
        other => capitals(other),
    }
}

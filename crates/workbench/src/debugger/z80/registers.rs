//! The registers, the flags and the top of the stack. Editing any of them pauses the machine.

use egui::{RichText, Ui, Vec2, vec2};
use zeddy_session::{CommandError, Session};
use zeddy_z80::Cpu;

use crate::action::Actions;
use crate::debugger::changes::Changes;
use crate::debugger::field::Field;
use crate::debugger::queries::label_at;
use crate::pane::State;
use crate::radix::Radix;
use crate::{theme, widgets};

const PER_ROW: usize = 4;
const FIELD_WIDTH: f32 = 48.0;
const ROW_HEIGHT: f32 = 20.0;
/// A pane wider than this has room for a gap between the registers.
const ROOMY: f32 = 370.0;
const GAP: f32 = 16.0;
const STACK_WORDS: u16 = 8;

const WORD: u16 = u16::MAX;
const BYTE: u16 = 0xFF;

type Get = fn(&Cpu) -> u16;
type Set = fn(&mut Cpu, u16);

struct Register {
    name: &'static str,
    most: u16,
    get: Get,
    set: Set,
}

const fn register(name: &'static str, most: u16, get: Get, set: Set) -> Register {
    Register {
        name,
        most,
        get,
        set,
    }
}

#[rustfmt::skip]
const REGISTERS: [Register; 16] = [
    register("AF", WORD, Cpu::af, Cpu::set_af),
    register("BC", WORD, Cpu::bc, Cpu::set_bc),
    register("DE", WORD, Cpu::de, Cpu::set_de),
    register("HL", WORD, Cpu::hl, Cpu::set_hl),
    register("AF'", WORD, |cpu| cpu.af_alt, |cpu, value| cpu.af_alt = value),
    register("BC'", WORD, |cpu| cpu.bc_alt, |cpu, value| cpu.bc_alt = value),
    register("DE'", WORD, |cpu| cpu.de_alt, |cpu, value| cpu.de_alt = value),
    register("HL'", WORD, |cpu| cpu.hl_alt, |cpu, value| cpu.hl_alt = value),
    register("PC", WORD, |cpu| cpu.pc, |cpu, value| (cpu.pc, cpu.halted) = (value, false)),
    register("SP", WORD, |cpu| cpu.sp, |cpu, value| cpu.sp = value),
    register("IX", WORD, |cpu| cpu.ix, |cpu, value| cpu.ix = value),
    register("IY", WORD, |cpu| cpu.iy, |cpu, value| cpu.iy = value),
    register("I", BYTE, |cpu| cpu.i.into(), |cpu, value| cpu.i = value as u8),
    register("R", BYTE, |cpu| cpu.r().into(), |cpu, value| cpu.set_r(value as u8)),
    register("IM", 2, |cpu| cpu.im.into(), |cpu, value| cpu.im = value as u8),
    register("IFF", 1, |cpu| cpu.iff1.into(), |cpu, on| [cpu.iff1, cpu.iff2] = [on != 0; 2]),
];

/// From bit 7 of F down.
const FLAGS: [(&str, &str); 8] = [
    ("S", "Sign"),
    ("Z", "Zero"),
    ("5", "Bit 5, undocumented"),
    ("H", "Half carry"),
    ("3", "Bit 3, undocumented"),
    ("P/V", "Parity or overflow"),
    ("N", "Subtraction"),
    ("C", "Carry"),
];

impl Register {
    fn written(&self, value: u16, radix: Radix) -> String {
        match self.most {
            WORD => radix.bare_word(value),
            BYTE => radix.bare_byte(value as u8),
            _ => value.to_string(),
        }
    }

    fn parse(&self, text: &str, state: State) -> Result<u16, CommandError> {
        let value = state.radix().parse(text, state.session)?;
        let most = self.written(self.most, state.radix());
        let too_big = || CommandError::failed(format!("{} goes up to {most}", self.name));
        (value <= self.most).then_some(value).ok_or_else(too_big)
    }
}

#[derive(Default)]
pub(super) struct Registers {
    pub(super) changes: Changes<u16>,
}

impl Registers {
    pub(super) fn update(&mut self, session: &Session) -> bool {
        let values = REGISTERS.map(|register| (register.get)(session.machine().cpu()));
        self.changes.update(&values, session.is_paused())
    }

    pub(super) fn show(&self, ui: &mut Ui, state: State, actions: &mut Actions) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(2.0);
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            for first in (0..REGISTERS.len()).step_by(PER_ROW) {
                ui.horizontal(|ui| {
                    (first..first + PER_ROW)
                        .for_each(|index| self.show_register(ui, state, actions, index))
                });
            }
        });
        ui.horizontal(|ui| show_flags(ui, state.session, actions));
        show_stack(ui, state);
    }

    fn show_register(&self, ui: &mut Ui, state: State, actions: &mut Actions, index: usize) {
        let (register, session) = (&REGISTERS[index], state.session);
        if !index.is_multiple_of(PER_ROW) && ui.max_rect().width() > ROOMY {
            ui.add_space(GAP);
        }
        let value = (register.get)(session.machine().cpu());
        let name = RichText::new(format!("{:>3}", register.name));
        ui.label(name.monospace().weak());
        let field = Field::prompt(register.name, "", FIELD_WIDTH)
            .holding(register.written(value, state.radix()))
            .in_colour(self.changes.glow(index).tint(theme::TEXT));
        let response = field.show(ui, |text| {
            let value = register.parse(text, state)?;
            let set = register.set;
            edit(actions, move |cpu| set(cpu, value));
            Ok(())
        });
        if response.clicked() || response.changed() {
            actions.change_session(Session::pause);
        }
        let name = label_at(session, value).unwrap_or_default();
        response.on_hover_text(format!("{value} (${value:04X}) {name}"));
    }
}

fn edit(actions: &mut Actions, change: impl FnOnce(&mut Cpu) + 'static) {
    actions.change_session(|session| {
        let mut cpu = session.machine().cpu().clone();
        change(&mut cpu);
        session.pause();
        session.set_cpu(cpu);
    });
}

fn show_flags(ui: &mut Ui, session: &Session, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    ui.label(RichText::new("Flags ").monospace().weak());
    for (place, (name, meaning)) in FLAGS.into_iter().enumerate() {
        let bit = 0x80 >> place;
        let is_set = session.machine().cpu().f & bit != 0;
        let flag = ui.selectable_label(is_set, RichText::new(name).monospace());
        if flag.on_hover_text(meaning).clicked() {
            edit(actions, move |cpu| cpu.f ^= bit);
        }
    }
    let machine = session.machine();
    if machine.nmi_enabled() {
        ui.weak("  NMI on");
    }
    if machine.cpu().halted {
        ui.weak("  halted");
    }
}

fn show_stack(ui: &mut Ui, state: State) {
    let machine = state.session.machine();
    let word = |depth: u16| machine.peek_word(machine.cpu().sp.wrapping_add(2 * depth));
    let words = (0..STACK_WORDS).map(|depth| state.radix().bare_word(word(depth)));
    let text = format!("Stack  {}", Vec::from_iter(words).join(" "));
    widgets::weak_line(ui, RichText::new(text).monospace());
}

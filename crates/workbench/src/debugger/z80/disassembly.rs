//! Memory read as instructions. A click on one sets or clears a breakpoint.

use egui::{Sense, Ui};
use zeddy_basic::sysvar;
use zeddy_session::{Breakpoint, Session};
use zeddy_z80::Instruction;

use crate::action::Actions;
use crate::debugger::list::{self, GUTTER, ROW_HEIGHT, Row};
use crate::debugger::queries::label_at;
use crate::debugger::{breakpoints, text};
use crate::pane::{State, store_changed};
use crate::radix::Radix;
use crate::theme;

/// The longest instruction has this many.
const MOST_BYTES: usize = 4;
/// How many instructions stay in sight before and after the one that is revealed.
const CONTEXT: usize = 3;
/// What the ULA gives the CPU in place of a character.
const NOP: u8 = 0;
/// The body of a REM in the first line, where most programs keep their machine code.
const USUAL_CODE: u16 = sysvar::PROGRAM + 5;

pub(super) struct Disassembly {
    top: u16,
    /// Reading always starts afresh here, in case it is in the middle of what comes before.
    anchor: u16,
    /// How many instructions there was room for.
    count: usize,
    instructions: Vec<Instruction>,
    /// Turns of the wheel that do not yet add up to a row, in points.
    scrolled: f32,
}

impl Default for Disassembly {
    fn default() -> Self {
        Self {
            top: USUAL_CODE,
            anchor: USUAL_CODE,
            count: 0,
            instructions: Vec::new(),
            scrolled: 0.0,
        }
    }
}

impl Disassembly {
    pub(super) fn update(&mut self, session: &Session) -> bool {
        let instructions = self.read(session).take(self.count).collect();
        store_changed(&mut self.instructions, instructions)
    }

    pub(super) fn go_to(&mut self, address: u16) {
        (self.top, self.anchor) = (address, address);
    }

    /// Scrolls to an instruction, unless it is well in sight.
    pub(super) fn reveal(&mut self, address: u16, session: &Session) {
        self.anchor = address;
        let is_wanted = |instruction: Instruction| instruction.address() == address;
        let well_in_sight = self.count.saturating_sub(CONTEXT);
        if !self.read(session).take(well_in_sight).any(is_wanted) {
            self.top = address;
            self.scroll(-(CONTEXT as isize), session);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let session = state.session;
        let area = ui.available_rect_before_wrap();
        let response = ui.interact(area, ui.id().with("code"), Sense::hover());
        if response.contains_pointer() {
            self.scrolled -= ui.input(|input| input.smooth_scroll_delta.y);
            self.scroll((self.scrolled / ROW_HEIGHT) as isize, session);
            self.scrolled %= ROW_HEIGHT;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.shrink_clip_rect(area);
        let most = (area.height() / ROW_HEIGHT) as usize;
        let instructions: Vec<_> = self.read(session).take(most).collect();
        self.count = 0;
        for instruction in instructions {
            let label = label_at(session, instruction.address());
            let rows = 1 + u8::from(label.is_some());
            if ui.cursor().top() + f32::from(rows) * ROW_HEIGHT > area.bottom() {
                break;
            }
            if let Some(label) = label {
                Row::new(ui).text(GUTTER, format!("{label}:"), theme::FOCUS);
            }
            self.show_instruction(&Row::new(ui).clickable(), &instruction, state, actions);
            self.count += 1;
        }
    }

    fn show_instruction(
        &mut self,
        row: &Row,
        instruction: &Instruction,
        state: State,
        actions: &mut Actions,
    ) {
        let (session, radix, address) = (state.session, state.radix(), instruction.address());
        let is_next = session.is_paused() && session.machine().cpu().pc == address;
        if is_next {
            row.shade(list::CURRENT);
        }
        let place = Breakpoint::Execute {
            address,
            condition: None,
        };
        row.gutter(breakpoints::is_set(session, &place), is_next);
        let bytes = Vec::from_iter(instruction.bytes().iter().map(|&it| radix.bare_byte(it)));
        let mnemonic = instruction.labelled(|address| label_at(session, address));
        let mnemonic = radix.rewrite(&mnemonic.to_string());
        let bytes_column = GUTTER + radix.word_digits() + 2;
        let text_column = bytes_column + MOST_BYTES * (radix.byte_digits() + 1);
        row.text_before(bytes_column - 1, radix.bare_word(address), theme::TEXT_WEAK);
        let faint = theme::TEXT_WEAK.gamma_multiply(0.7);
        row.text(bytes_column, bytes.join(" "), faint);
        row.text(text_column, &mnemonic, theme::TEXT);
        if is_next && let Some(remark) = remark(instruction, session, radix) {
            row.text(text_column + mnemonic.len() + 2, remark, theme::GREEN);
        }

        if row.response.clicked() {
            breakpoints::toggle(place, actions);
        }
        row.response.context_menu(|ui| {
            let mut entry = |label: String| ui.button(label).clicked();
            if let Some(target) = instruction.target()
                && entry(format!("Follow to {}", radix.address(target)))
            {
                self.go_to(target);
            }
            if entry(format!("Show {} in memory", radix.address(address))) {
                actions.inspect(address);
            }
        });
    }

    fn read(&self, session: &Session) -> impl Iterator<Item = Instruction> {
        let (machine, anchor) = (session.machine(), self.anchor);
        let decode = |address| {
            if machine.is_drawn(address) {
                Instruction::decode(address, |_| NOP)
            } else {
                Instruction::decode(address, |at| machine.peek(at))
            }
        };
        std::iter::successors(Some(decode(self.top)), move |last| {
            let holds_anchor =
                (1..last.bytes().len()).contains(&anchor.wrapping_sub(last.address()).into());
            Some(decode(if holds_anchor { anchor } else { last.end() }))
        })
    }

    fn scroll(&mut self, rows: isize, session: &Session) {
        for _ in rows..0 {
            self.top = Instruction::before(self.top, |at| session.machine().peek(at));
        }
        let new_top = self.read(session).nth(rows.max(0).unsigned_abs());
        self.top = new_top.map_or(self.top, |instruction| instruction.address());
    }
}

/// The memory that an instruction is about to use, and what is there.
fn remark(instruction: &Instruction, session: &Session, radix: Radix) -> Option<String> {
    let machine = session.machine();
    if machine.is_drawn(instruction.address()) {
        let code = text::byte(session.memory(), machine.peek(instruction.address()), radix);
        return Some(format!("; draws {code}"));
    }
    let address = instruction.memory_operand(machine.cpu())?;
    let name = label_at(session, address);
    let place = name.map_or_else(|| radix.address(address), str::to_owned);
    let value = radix.byte(machine.peek(address));
    Some(format!("; {place} holds {value}"))
}

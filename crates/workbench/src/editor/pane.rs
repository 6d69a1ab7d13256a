//! The editor's pane: its buttons, the text, and under that help with the place that is being typed at.

use egui::epaint::text::PlacedRow;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Button, Color32, Context, Galley, Id, Label, Pos2, RichText, ScrollArea, Sense, TextBuffer,
    TextEdit, Ui, Vec2, vec2,
};
use zeddy_basic::charset::{self, INVERSE};
use zeddy_basic::listing::{self, Dialect, Remark, Severity};

use super::colouring::{self, Mark};
use super::following::number_of;
use super::service::describe;
use super::{Command, Editor, keywords};
use crate::action::Actions;
use crate::layout::hotkeys;
use crate::pane::{Pane, State, store_changed};
use crate::{glyphs, theme, widgets};

const EXAMPLE: &str = "10 FOR X=0 TO 63\n20 PLOT X,22+20*SIN (X/32*PI)\n30 NEXT X\n";
const HINT: &str = "Write or paste BASIC here, with its keywords spelled out.\nF5 runs it.";
/// The heights of what may lie under the text.
const HELP_HEIGHT: f32 = 66.0;
const TALL_HEIGHT: f32 = 168.0;
/// No more are listed, though all are marked.
const MOST_FINDINGS: usize = 50;
const CHARACTER_SIDE: f32 = 16.0;
/// The codes of the graphics, which are followed by those of the other characters.
const GRAPHICS: u8 = 11;
const CHARACTERS: u8 = 64;

/// What lies under the text.
#[derive(Clone, Copy, Default, PartialEq)]
enum Foot {
    /// The findings, and the keyword at the cursor.
    #[default]
    Help,
    Graphics,
    Keywords,
}

#[derive(Default)]
pub(crate) struct EditorPane {
    foot: Foot,
    is_behind: bool,
    /// The palette and the keywords are a ZX81's, so a ZX80 has neither.
    is_zx81: bool,
    /// A place in the text that is to get the cursor and be scrolled to, counted in characters.
    goal: Option<usize>,
}

fn box_id() -> Id {
    Id::new("editor")
}

/// Whether typing goes to the editor's text.
pub(crate) fn has_keyboard(context: &Context) -> bool {
    context.memory(|memory| memory.has_focus(box_id()))
}

impl Pane for EditorPane {
    fn watch(&mut self, state: State) -> bool {
        store_changed(
            &mut self.is_behind,
            state.services.editor.is_behind(state.session),
        )
    }

    fn least_size(&self) -> Vec2 {
        vec2(260.0, 200.0)
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let editor = &state.services.editor;
        let (mut text, findings) = (editor.text.clone(), findings(state));
        self.is_zx81 = editor.dialect != Dialect::B80;
        if !self.is_zx81 {
            self.foot = Foot::Help;
        }
        self.show_buttons(ui, state, actions);
        let height = if self.foot == Foot::Help {
            HELP_HEIGHT
        } else {
            TALL_HEIGHT
        };
        let foot = widgets::foot("under the text").resizable(false);
        let foot = foot.exact_size(height.min(ui.available_height() / 2.0));
        widgets::show_foot(foot, ui, |ui| {
            let area = ScrollArea::vertical()
                .id_salt(self.foot as u8)
                .auto_shrink(false);
            area.min_scrolled_height(0.0)
                .show(ui, |ui| match self.foot {
                    Foot::Help => self.show_help(ui, &findings, &mut text),
                    Foot::Graphics => self.show_graphics(ui, editor.dialect, &mut text),
                    Foot::Keywords => keywords::ALL.iter().for_each(|it| show_keyword(ui, it)),
                });
        });
        self.show_text(ui, &mut text, &findings);
        if text != editor.text {
            actions.ask(Command::Edit(text));
        }
        if editor.is_behind(state.session) {
            actions.ask(Command::Follow);
        }
    }
}

impl EditorPane {
    fn show_buttons(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let editor: &Editor = &state.services.editor;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let run = Button::new("▶ Run")
                .shortcut_text("F5")
                .selected(editor.has_changes);
            if widgets::hinted(ui, run, "Start the machine afresh with this program") {
                actions.ask(Command::Run);
            }
            if widgets::hinted(
                ui,
                Button::new("New program"),
                "Reset the machine, and start with no text",
            ) {
                actions.ask(Command::New);
                self.goal = Some(0);
            }
            hotkeys::SAVE.add_button(ui, Button::new("Save"), actions);
            if editor.file.is_some() && ui.button("Save as…").clicked() {
                actions.ask(Command::SaveAs);
            }
            let feet = [(Foot::Graphics, "Graphics"), (Foot::Keywords, "Keywords")];
            for (foot, label) in feet.into_iter().filter(|_| self.is_zx81) {
                if widgets::choice(ui, label, self.foot == foot) {
                    self.foot = if self.foot == foot { Foot::Help } else { foot };
                    self.goal = Some(cursor(ui, &editor.text).start);
                }
            }
            let last = state.services.keeper.text();
            let hint = "The machine's program has taken the place of what you last wrote here";
            if !editor.is_own
                && !last.trim().is_empty()
                && last != editor.text
                && widgets::hinted(ui, Button::new("Back to my text"), hint)
            {
                actions.ask(Command::Recall(last.into()));
            }
        });
    }

    fn show_text(&mut self, ui: &mut Ui, text: &mut String, findings: &[(Mark, String)]) {
        let marks = Vec::from_iter(findings.iter().map(|(mark, _)| *mark));
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = colouring::job(text.as_str(), &marks);
            (job.wrap.max_width, job.wrap.break_anywhere) = (width, true);
            ui.painter().layout_job(job)
        };
        // The click that sets a goal also takes the focus from the box, so that waits for a frame.
        let is_clicked = ui.input(|input| input.pointer.any_click());
        let goal = self.goal.take_if(|_| !is_clicked).map(CCursor::new);
        if self.goal.is_some() {
            ui.request_repaint();
        }
        if let Some(goal) = goal {
            let mut kept = TextEdit::load_state(ui, box_id()).unwrap_or_default();
            kept.cursor.set_char_range(Some(CCursorRange::one(goal)));
            kept.store(ui, box_id());
        }
        let size = ui.available_size();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let field = TextEdit::multiline(text).id(box_id()).font(colouring::FONT);
            let field = field.hint_text(HINT).margin(8).layouter(&mut layouter);
            let rows =
                ((size.y - 16.0) / ui.fonts_mut(|it| it.row_height(&colouring::FONT))) as usize;
            let output = field
                .desired_width(f32::INFINITY)
                .desired_rows(rows)
                .show(ui);
            paint_graphics(ui, &output.galley, output.galley_pos);
            if let Some(goal) = goal {
                output.response.request_focus();
                let cursor = output.galley.pos_from_cursor(goal);
                ui.scroll_to_rect(cursor.translate(output.galley_pos.to_vec2()), None);
            }
        });
    }

    /// What is wrong in the cursor's row, the keyword there, and then what is wrong elsewhere.
    fn show_help(&mut self, ui: &mut Ui, findings: &[(Mark, String)], text: &mut String) {
        if text.is_empty() && ui.button("Try an example").clicked() {
            (*text, self.goal) = (EXAMPLE.into(), Some(EXAMPLE.len()));
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        let before: String = text.chars().take(cursor(ui, text).start).collect();
        let (row, start) = (
            before.matches('\n').count() + 1,
            before.rfind('\n').map_or(0, |it| it + 1),
        );
        let characters = Vec::from_iter(text[start..].chars().take_while(|&it| it != '\n'));
        // Typing on past a keyword keeps it on show.
        let places = (0..=before[start..].chars().count()).rev();
        let mut words =
            places.map(|it| String::from_iter(&characters[colouring::word_at(&characters, it)]));
        let keyword = words.find_map(|word| keywords::find(&word));

        let (here, elsewhere): (Vec<_>, Vec<_>) = findings.iter().partition(|it| it.0.row == row);
        here.into_iter()
            .for_each(|it| self.show_finding(ui, it, text));
        if let Some(entry) = keyword.filter(|_| self.is_zx81 && has_keyboard(ui)) {
            show_keyword(ui, entry);
        }
        for finding in elsewhere.into_iter().take(MOST_FINDINGS) {
            self.show_finding(ui, finding, text);
        }
    }

    /// A click on it goes there.
    fn show_finding(&mut self, ui: &mut Ui, (mark, words): &(Mark, String), text: &str) {
        let label = Label::new(RichText::new(words).color(mark.colour)).wrap();
        if ui.add(label.sense(Sense::CLICK)).clicked() {
            let rows = text.split_inclusive('\n').take(mark.row.saturating_sub(1));
            let above: usize = rows.map(|it| it.chars().count()).sum();
            self.goal = Some(above + mark.column.unwrap_or(1).saturating_sub(1));
        }
    }

    fn show_graphics(&mut self, ui: &mut Ui, dialect: Dialect, text: &mut String) {
        ui.weak("Click a character to put it in a string or a REM.");
        let graphics = (1..GRAPHICS).chain((0..GRAPHICS).map(|it| it | INVERSE));
        let inverse = (GRAPHICS..CHARACTERS).map(|it| it | INVERSE);
        for codes in [Vec::from_iter(graphics), Vec::from_iter(inverse)] {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(2.0);
                for code in codes {
                    let spelling = listing::spell_character(code, dialect);
                    let button = ui.add(
                        Button::new("")
                            .fill(theme::TEXT_WEAK)
                            .min_size(Vec2::splat(CHARACTER_SIDE + 8.0)),
                    );
                    let cell = egui::Rect::from_center_size(
                        button.rect.center(),
                        Vec2::splat(CHARACTER_SIDE),
                    );
                    glyphs::paint(ui.painter(), cell, code, Color32::BLACK, Color32::WHITE);
                    if button
                        .on_hover_text(RichText::new(&spelling).monospace())
                        .clicked()
                    {
                        let chosen = cursor(ui, text);
                        text.delete_char_range(chosen.clone());
                        self.goal = Some(chosen.start + text.insert_text(&spelling, chosen.start));
                    }
                }
            });
        }
    }
}

/// Draws the ZX81's own graphics over their Unicode characters, some of which no font here has.
fn paint_graphics(ui: &Ui, galley: &Galley, corner: Pos2) {
    let is_in_sight = |row: &&PlacedRow| ui.is_rect_visible(row.rect().translate(corner.to_vec2()));
    for row in galley.rows.iter().filter(is_in_sight) {
        for glyph in row.glyphs.iter().filter(|it| !it.chr.is_ascii()) {
            if let Some(code) = charset::from_char(glyph.chr).filter(|it| it & !INVERSE < GRAPHICS)
            {
                let cell = glyph
                    .logical_rect()
                    .translate(corner.to_vec2() + row.pos.to_vec2());
                glyphs::paint(ui.painter(), cell, code, Color32::BLACK, Color32::WHITE);
            }
        }
    }
}

/// The characters that are selected, or the place of the cursor.
fn cursor(context: &Context, text: &str) -> std::ops::Range<usize> {
    let length = text.chars().count();
    let range = TextEdit::load_state(context, box_id()).and_then(|it| it.cursor.char_range());
    let range = range.map_or(length..length, |it| it.as_sorted_char_range());
    range.start.min(length)..range.end.min(length)
}

/// The error that has stopped the program, and then what `check` finds.
fn findings(state: State) -> Vec<(Mark, String)> {
    let (editor, trouble) = (&state.services.editor, state.services.troubles.present());
    let fault = trouble
        .and_then(|it| it.fault.as_ref())
        .filter(|_| !editor.has_changes);
    let stopped = fault.and_then(|(line, why)| {
        let row = editor
            .text
            .lines()
            .position(|row| number_of(row) == Some(*line))?
            + 1;
        let (column, colour) = (None, theme::ERROR);
        Some((
            Mark {
                row,
                column,
                colour,
            },
            format!("It stopped at line {line}: {why}"),
        ))
    });
    let found = |(severity, remark): &(Severity, Remark)| {
        let colour = match severity {
            Severity::Error => theme::ERROR,
            Severity::Warning => theme::AMBER,
        };
        let (row, column) = (remark.line, Some(remark.column));
        (
            Mark {
                row,
                column,
                colour,
            },
            describe(remark, &editor.text),
        )
    };
    stopped
        .into_iter()
        .chain(editor.findings.iter().map(found))
        .collect()
}

fn show_keyword(ui: &mut Ui, (usage, meaning): &(&str, &str)) {
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(*usage).monospace().color(theme::FOCUS));
        ui.weak(*meaning);
    });
}

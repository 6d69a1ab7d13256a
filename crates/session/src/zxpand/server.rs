//! Serves a ZXpand from a folder: its ports, LOAD and SAVE, and the overlay's statements.

use std::path::Path;

use zeddy_basic::charset::{self, SPACE};
use zeddy_basic::{DisplayFile, Memory, sysvar};
use zeddy_machine::Stop;
use zeddy_tape::Program;

use crate::advisor::Advisor;
use crate::hooks::Hook;
use crate::state::{Events, Input};
use crate::timeline::Timeline;
use crate::zxpand::overlay::{self, CAT, CONFIG, FILE_ROUTINE, OVERLAY_OFF, VERB_ROUTINE};
use crate::zxpand::{Card, Guard, Refusal, Reply, Request, Service, text_of};
use crate::{GameId, Notice, Session, Setup, basic};

/// The firmware's routine that stops with the report whose code follows the call.
const RAISE_ERROR: u16 = 0x0008;
/// ERR_NR for a ZXpand's error 0. BASIC shows these codes in inverse.
const FIRST_ERROR: u8 = 0x7F;
/// The rows that PRINT may use.
const PRINT_ROWS: usize = 22;

impl Session {
    /// Lets the program that is running use all of its card, and goes back to the moment at which it
    /// was refused, so that it tries again. A copy of the present machine is kept.
    pub fn allow_whole_card(&mut self) {
        /// Longer than any instruction, and shorter than putting a name in the ZXpand's buffer.
        const JUST_BEFORE: u64 = 64;
        let refused_at = self.card.as_mut().and_then(Card::hand_over);
        let before = refused_at.map(|clock| clock.saturating_sub(JUST_BEFORE));
        if let Some(clock) = before.filter(|clock| self.timeline.span().contains(clock)) {
            self.keeping().keep_copy();
            self.debugger_mut().seek(clock);
            self.debugger_mut().discard_future();
        }
    }
}

/// Answers the machine from the card, at one stop.
pub(crate) struct CardServer<'a> {
    card: &'a mut Option<Card>,
    timeline: &'a mut Timeline,
    advisor: &'a mut Advisor,
    setup: &'a Setup,
    /// The folder that is the card.
    folder: &'a Path,
}

impl<'a> CardServer<'a> {
    pub(crate) fn of(session: &'a mut Session) -> Self {
        let setup = &session.setup;
        let tape_folder = session.deck.tape_folder.as_ref();
        let folder = setup.card_folder.as_ref().or(tape_folder);
        Self {
            card: &mut session.card,
            timeline: &mut session.timeline,
            advisor: &mut session.advisor,
            folder: folder.unwrap_or(&setup.save_folder),
            setup,
        }
    }

    /// Serves whatever the machine has stopped to ask of a ZXpand. Returns whether that was the
    /// LOAD or SAVE that is starting.
    pub(crate) fn serve(&mut self, events: Events) -> bool {
        if let Some(command) = self.timeline.machine().card_command() {
            let (name, is_save) = self.timeline.now.automation.drive.subject_of(&command);
            let outcome = self.use_card(|service| service.execute(&command));
            // Machine code looks for files that may not be there, and is ready for the answer.
            if let Some(refusal) = outcome.err().filter(|it| it.is_unexpected()) {
                self.explain(&name, refusal, is_save);
            }
        }
        match (events.zxpand_statement, events.hook, events.stop) {
            (Some(token), Some(Hook::LoadStart), _) => {
                let outcome = self.obey_statement(token, &self.timeline.now.tape_name());
                self.finish_transfer(Input::SkipLoad, outcome)
            }
            (Some(_), ..) => {
                let _ = self.show_catalogue("");
                false
            }
            (None, Some(hook @ (Hook::LoadStart | Hook::SaveStart)), _) => {
                self.serve_transfer(hook)
            }
            (.., Stop::Trap(routine @ (FILE_ROUTINE | VERB_ROUTINE))) => {
                self.serve_routine(routine);
                false
            }
            _ => false,
        }
    }

    /// Does some work on the card, and gives the machine the reply.
    fn use_card(
        &mut self,
        work: impl FnOnce(&mut Service) -> Result<Reply, Refusal>,
    ) -> Result<(), Refusal> {
        let mut drive = self.timeline.now.automation.drive.clone();
        let joystick = self.timeline.machine().joystick();
        let outcome = self.inserted_card().and_then(|card| {
            let drive = &mut drive;
            work(&mut Service {
                drive,
                card,
                joystick,
            })
        });
        let reply = outcome.clone().unwrap_or_else(Reply::refused);
        self.timeline.input(Input::Card(Box::new((drive, reply))));
        for notice in self.card.iter_mut().flat_map(|card| card.notices.drain(..)) {
            self.timeline.notify(notice);
        }
        outcome.map(drop)
    }

    /// The card, which is another if its folder has changed.
    fn inserted_card(&mut self) -> Result<&mut Card, Refusal> {
        let root = self.setup.files.real_path(self.folder);
        let root = root.map_err(|_| Refusal::NoCard)?;
        self.card.take_if(|card| card.root != root);
        Ok(self.card.get_or_insert_with(|| {
            let is_guarded = self.setup.card_folder.is_none();
            let game = || self.timeline.now.tape().and_then(GameId::of);
            let guard = is_guarded.then(|| Guard::new(self.setup, game()));
            Card::new(self.setup.files.clone(), root, guard)
        }))
    }

    /// The same, for work whose result is for the session.
    fn ask_card<T: Default>(
        &mut self,
        name: &str,
        work: impl FnOnce(&mut Service) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut result = T::default();
        self.use_card(|service| {
            result = work(service)?;
            Ok(Reply::done(Vec::new()))
        })
        .inspect_err(|&refusal| self.explain(name, refusal, false))?;
        Ok(result)
    }

    fn explain(&mut self, name: &str, refusal: Refusal, is_save: bool) {
        if let Some(card) = self.card
            && refusal.needs_whole_card()
        {
            card.refused_at = Some(self.timeline.clock());
        }
        self.timeline.notify(Notice::CardRefused {
            name: name.to_owned(),
            folder: self.setup.files.absolute(self.folder),
            cause: refusal.to_string(),
            is_failed_save: is_save && refusal.is_unexpected(),
            needs_whole_card: refusal.needs_whole_card(),
        });
    }

    fn serve_transfer(&mut self, hook: Hook) -> bool {
        let name = self.timeline.now.tape_name();
        if Request::is_for_card(&name)
            && !self.timeline.machine().config().zxpand
            && !self.is_on_tape(&name)
        {
            self.timeline.input(Input::DemandZxpand);
            self.advisor.check_demands(self.timeline);
        }
        if name.is_empty() || !self.timeline.machine().has_overlay() {
            false
        } else if hook == Hook::SaveStart {
            let outcome = self.save_to_card(&name);
            self.finish_transfer(Input::InstantSave, outcome)
        } else if self.is_on_tape(&name) {
            false
        } else {
            let outcome = self.load_from_card(&name).map(drop);
            self.finish_transfer(Input::SkipLoad, outcome)
        }
    }

    /// A game in several parts still finds them on its tape once it has been given a joystick.
    fn is_on_tape(&self, name: &[u8]) -> bool {
        let mut entries = self.timeline.now.entries().iter();
        entries.any(|it| it.program.has_own_name() && it.program.name() == name)
    }

    fn finish_transfer(&mut self, skip: Input, outcome: Result<(), Refusal>) -> bool {
        self.timeline.input(skip);
        if let Err(refusal) = outcome {
            self.raise(refusal);
        }
        true
    }

    /// Stops BASIC with a ZXpand's report.
    fn raise(&mut self, refusal: Refusal) {
        let mut cpu = self.timeline.machine().cpu().clone();
        (cpu.pc, cpu.sp) = (RAISE_ERROR, cpu.sp.wrapping_sub(basic::STACK_ENTRY));
        self.timeline
            .poke(sysvar::PRBUFF, &[FIRST_ERROR + refusal.number()]);
        self.timeline.poke(cpu.sp, &sysvar::PRBUFF.to_le_bytes());
        // A ZX81's BASIC does not take such a code for an error, so it is made to stop by having no next line.
        self.drop_next_line();
        self.timeline.input(Input::SetCpu(Box::new(cpu)));
    }

    fn drop_next_line(&mut self) {
        let end = self.timeline.machine().peek_word(sysvar::D_FILE);
        self.timeline.poke(sysvar::NXTLIN, &end.to_le_bytes());
    }

    fn request(&mut self, name: &[u8]) -> Result<Request, Refusal> {
        Request::read(name, "P")
            .inspect_err(|&refusal| self.explain(&text_of(name), refusal, false))
    }

    /// Returns the address after the last byte.
    fn load_from_card(&mut self, name: &[u8]) -> Result<u16, Refusal> {
        let request = self.request(name)?;
        let mut bytes = self.ask_card(&request.path, |service| service.load(&request))?;
        let address = request.address.unwrap_or(Program::ADDRESS);
        if request.address.is_none() {
            bytes = self.image_in(&bytes).map_err(|cause| {
                let cause = format!("{}: {cause}", request.path);
                self.timeline.notify(Notice::NotLoaded { cause });
                Refusal::BadArgument
            })?;
            self.timeline.unsaved.keep_lost_program();
        }
        bytes.truncate(usize::from(u16::MAX - address) + 1);
        self.timeline.poke(address, &bytes);
        if request.stops {
            self.drop_next_line();
        }
        if request.ends_overlay {
            self.use_card(|_| {
                let mut reply = Reply::done(Vec::new());
                reply.control = Some(OVERLAY_OFF);
                Ok(reply)
            })?;
        }
        Ok(address.wrapping_add(bytes.len() as u16))
    }

    /// The program in a `.p` file, if it is whole and fits.
    fn image_in(&self, bytes: &[u8]) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let program = Program::untitled("", bytes)?;
        self.timeline.now.check_fit(&program)?;
        Ok(program.image().to_vec())
    }

    fn save_to_card(&mut self, name: &[u8]) -> Result<(), Refusal> {
        let request = self.request(name)?;
        let all = self.timeline.machine().memory();
        let memory = Memory::new(all);
        let bytes = match (request.address, request.length) {
            (None, _) => Some(memory.between(Program::ADDRESS, memory.word(sysvar::E_LINE))),
            (Some(address), length) => length.and_then(|it| all[address.into()..].get(..it.into())),
        };
        let bytes = bytes.map(<[u8]>::to_vec).ok_or(Refusal::BadArgument);
        let saved = self.use_card(|service| {
            service.save(&request, &bytes?)?;
            Ok(Reply::done(Vec::new()))
        });
        saved.inspect_err(|&refusal| self.explain(&request.path, refusal, true))?;
        if request.address.is_none() {
            self.timeline.unsaved.note_save();
        }
        Ok(())
    }

    fn serve_routine(&mut self, routine: u16) {
        let machine = self.timeline.machine();
        if !machine.has_overlay() || !overlay::serves(machine, routine) {
            return;
        }
        let name = overlay::string_at_de(machine);
        let text = text_of(&name);
        // A file may land on the stack, so the way back is read first.
        let mut cpu = overlay::after_return(machine);
        let outcome = match (routine, cpu.a) {
            (VERB_ROUTINE, _) => self.obey_verb(&text),
            (_, 0) => self
                .load_from_card(&name)
                .map(|end| [cpu.h, cpu.l] = end.to_be_bytes()),
            (_, 1) => self.ask_card(&text, |service| service.delete(&text)),
            _ => self.save_to_card(&name),
        };
        match outcome {
            Ok(()) => self.timeline.input(Input::SetCpu(Box::new(cpu))),
            Err(refusal) => self.raise(refusal),
        }
    }

    fn obey_statement(&mut self, token: u8, codes: &[u8]) -> Result<(), Refusal> {
        let text = text_of(codes);
        match token {
            CAT => self.show_catalogue(&text),
            CONFIG => self
                .use_card(|service| service.configure(codes))
                .inspect_err(|&refusal| self.explain(&text, refusal, false)),
            _ => self.obey_verb(&text),
        }
    }

    fn obey_verb(&mut self, text: &str) -> Result<(), Refusal> {
        let answer = self.ask_card(text, |service| service.obey_verb(text))?;
        self.timeline.poke(sysvar::PRBUFF, &answer);
        Ok(())
    }

    /// Prints as many of a folder's names as the screen has room for, two to a row.
    fn show_catalogue(&mut self, path: &str) -> Result<(), Refusal> {
        const COLUMN: usize = DisplayFile::COLUMNS / 2;
        /// A program's prompt goes below them.
        const SPARE_ROWS: usize = 4;
        let names = self.ask_card(path, |service| service.catalogue(path))?;
        let lines_left = usize::from(self.timeline.machine().peek(sysvar::S_POSN + 1));
        let first = DisplayFile::ROWS.saturating_sub(lines_left);
        for (row, pair) in (first..PRINT_ROWS - SPARE_ROWS).zip(names.chunks(2)) {
            let rows = *self.timeline.now.memory().display_file().rows();
            let text: String = pair.iter().map(|name| format!("{name:COLUMN$}")).collect();
            let codes = text.chars().map(|c| charset::from_char(c).unwrap_or(SPACE));
            let codes: Vec<u8> = codes.take(rows[row].codes.len()).collect();
            let (address, next) = (rows[row].address, rows[row + 1].address);
            self.timeline.poke(address, &codes);
            self.timeline.poke(sysvar::DF_CC, &next.to_le_bytes());
            let position = [DisplayFile::COLUMNS + 1, DisplayFile::ROWS - row - 1];
            self.timeline
                .poke(sysvar::S_POSN, &position.map(|count| count as u8));
        }
        Ok(())
    }
}

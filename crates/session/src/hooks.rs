//! The places at which the session watches a known firmware.

use serde::{Deserialize, Serialize};
use zeddy_basic::charset::INVERSE;
use zeddy_machine::{Machine, Traps};
use zeddy_roms::hooks;

const CARRY: u8 = 1;
/// The longest name that a tape can carry.
const LONGEST_NAME: usize = 127;

/// A moment in the firmware's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    /// The editor has drawn, and starts to wait for a key.
    EditorWait,
    /// That wait has ended with a key.
    KeyTaken,
    /// The editor has handed over a command or an INPUT's answer.
    LineAccepted,
    /// A BASIC line is about to run, and PPC has its number.
    LineStart,
    /// LOAD has its name and has read nothing.
    LoadStart,
    /// SAVE has its name, and memory is as it goes to tape.
    SaveStart,
    /// LOAD or SAVE has dealt with its last byte.
    TransferDone,
    /// USR is about to call the address in BC.
    UsrCall,
}

/// How LOAD and SAVE hold the name that starts at DE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum NameForm {
    /// BC is its length.
    Counted,
    /// Its last character is inverse. Carry set means that there is none.
    Terminated,
    /// A ZX80's programs have no names.
    Absent,
}

/// The addresses of LOAD or of SAVE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Transfer {
    start: u16,
    done: u16,
    /// Where to go on from `start`, with the same stack, to pass over the signal.
    pub(crate) exit: u16,
}

/// One firmware's addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hooks {
    editor_wait: u16,
    key_taken: u16,
    /// Not needed where typed commands pass `line_start`.
    line_accepted: Option<u16>,
    pub(crate) line_start: u16,
    pub(crate) load: Transfer,
    pub(crate) save: Transfer,
    name_form: NameForm,
    /// Needed only to guard our own firmware.
    usr_call: Option<u16>,
    /// INKEY$ has scanned the keyboard into HL. Only a ZXpand needs it.
    #[serde(default)]
    pub(crate) inkey_scanned: Option<u16>,
    /// Where a ROM that waits at a report outside its editor starts and ends that wait.
    #[serde(default)]
    report_wait: Option<(u16, u16)>,
    /// The routine that checks the syntax of the statement at CH_ADD. Only pasting needs it.
    #[serde(default)]
    pub(crate) check_statement: Option<u16>,
}

impl Hooks {
    pub(crate) const BUILTIN: Self = Self {
        editor_wait: hooks::EDITOR_WAIT,
        key_taken: hooks::KEY_TAKEN,
        line_accepted: None,
        line_start: hooks::LINE_START,
        load: Transfer {
            start: hooks::LOAD_START,
            done: hooks::LOAD_DONE,
            exit: hooks::LOAD_DONE,
        },
        save: Transfer {
            start: hooks::SAVE_START,
            done: hooks::SAVE_DONE,
            exit: hooks::SAVE_DONE,
        },
        name_form: NameForm::Counted,
        usr_call: Some(hooks::USR_CALL),
        inkey_scanned: Some(hooks::INKEY_SCANNED),
        report_wait: None,
        check_statement: Some(hooks::STATEMENT),
    };

    /// Found by running the ROM: each address executes exactly once for each of its events.
    /// All three editions, the TS1500's ROM and the TK85's share them.
    pub(crate) const SINCLAIR: Self = Self {
        editor_wait: 0x04CC,
        key_taken: 0x04D3,
        line_accepted: Some(0x0661),
        line_start: 0x0699,
        load: Transfer {
            start: 0x0343,
            done: 0x0206,
            exit: 0x0207,
        },
        save: Transfer {
            start: 0x02FB,
            done: 0x0206,
            exit: 0x0207,
        },
        name_form: NameForm::Terminated,
        usr_call: None,
        inkey_scanned: Some(0x0FA4),
        report_wait: None,
        check_statement: Some(0x0CC4),
    };

    /// The first edition's INKEY$ has not been looked for.
    pub(crate) const SINCLAIR_EDITION_1: Self = Self {
        inkey_scanned: None,
        ..Self::SINCLAIR
    };

    /// The ZX80's 4K ROM, found in the same way.
    pub(crate) const ZX80: Self = Self {
        editor_wait: 0x0320,
        key_taken: 0x0323,
        line_accepted: Some(0x043C),
        line_start: 0x0480,
        load: Transfer {
            start: 0x0207,
            done: 0x0203,
            exit: 0x0283,
        },
        save: Transfer {
            start: 0x01B7,
            done: 0x0203,
            exit: 0x0283,
        },
        name_form: NameForm::Absent,
        usr_call: None,
        inkey_scanned: None,
        report_wait: Some((0x04B4, 0x04B7)),
        check_statement: None,
    };

    fn table(&self) -> [(Option<u16>, Hook); 11] {
        [
            (Some(self.line_start), Hook::LineStart),
            (Some(self.editor_wait), Hook::EditorWait),
            (Some(self.key_taken), Hook::KeyTaken),
            (self.line_accepted, Hook::LineAccepted),
            (Some(self.load.start), Hook::LoadStart),
            (Some(self.save.start), Hook::SaveStart),
            (Some(self.load.done), Hook::TransferDone),
            (Some(self.save.done), Hook::TransferDone),
            (self.usr_call, Hook::UsrCall),
            (self.report_wait.map(|wait| wait.0), Hook::EditorWait),
            (self.report_wait.map(|wait| wait.1), Hook::KeyTaken),
        ]
    }

    pub(crate) fn at(&self, address: u16) -> Option<Hook> {
        self.table()
            .into_iter()
            .find_map(|(at, hook)| (at == Some(address)).then_some(hook))
    }

    pub(crate) fn set_traps(&self, traps: &mut Traps) {
        for address in self.table().into_iter().filter_map(|(address, _)| address) {
            traps.insert(address);
        }
    }

    /// The name of a LOAD or SAVE that is starting, with no character inverse.
    pub(crate) fn tape_name(&self, machine: &Machine) -> Vec<u8> {
        let cpu = machine.cpu();
        let text = &machine.memory()[cpu.de().into()..];
        let length = match self.name_form {
            NameForm::Absent => 0,
            NameForm::Counted => cpu.bc().into(),
            NameForm::Terminated if cpu.f & CARRY != 0 => 0,
            NameForm::Terminated => text.iter().take_while(|&code| code & INVERSE == 0).count() + 1,
        };
        text.iter()
            .take(length.min(LONGEST_NAME))
            .map(|code| code & !INVERSE)
            .collect()
    }
}

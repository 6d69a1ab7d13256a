//! The ZXpand's file commands.

use serde::{Deserialize, Serialize};
use zeddy_basic::charset::{self, SPACE};
use zeddy_machine::{CardCommand, Joystick};

use super::listing::Entry;
use super::names::{IfTaken, Place, Request, codes_of, matches_pattern, text_of};
use super::{Card, Refusal, SUCCESS};
use crate::Notice;

/// The status once a folder has no more entries.
const NO_MORE: u8 = 0x3F;
/// The answer for a joystick that stands for no key.
const AT_REST: u8 = 0xFF;
/// The most that one read gives, unless the file was opened with the option E, which doubles it.
const BLOCK: usize = 256;
/// What opening a file leaves in the buffer, in bytes.
const DESCRIPTION_SIZE: usize = 32;
/// FAT's attributes.
const FOLDER: u8 = 0x10;
const ARCHIVE: u8 = 0x20;

/// What a ZXpand remembers between commands. It is part of the state, so a rewind restores it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Drive {
    pub(super) folder: Place,
    file: Option<OpenFile>,
    listing: Option<Listing>,
    pub(super) if_taken: IfTaken,
    /// The codes that INKEY$ gives for up, down, left, right and fire, if they have been chosen.
    pub(crate) joystick_codes: Option<[u8; 5]>,
    /// What followed the colon in the name that was last opened.
    pub(super) parameter: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct OpenFile {
    place: Place,
    position: u32,
    is_writable: bool,
    #[serde(default)]
    has_long_blocks: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Listing {
    folder: Place,
    pattern: String,
    /// How many entries have been passed.
    passed: usize,
}

impl Drive {
    fn open_file(&mut self) -> Result<&mut OpenFile, Refusal> {
        self.file.as_mut().ok_or(Refusal::BadArgument)
    }

    /// The code of the key that the joystick stands for, unless it is at rest.
    pub(super) fn joystick_code(&self, joystick: Joystick) -> Option<u8> {
        let usual = ['7', '6', '5', '8', '0'].map(|key| charset::from_char(key).unwrap_or(SPACE));
        let [up, down, left, right, fire] = self.joystick_codes.unwrap_or(usual);
        let by_rank = [
            (Joystick::FIRE, fire),
            (Joystick::UP, up),
            (Joystick::DOWN, down),
            (Joystick::LEFT, left),
            (Joystick::RIGHT, right),
        ];
        let mut closed = by_rank.into_iter().filter(|it| joystick.contains(it.0));
        closed.next().map(|(_, code)| code)
    }

    /// The name that a command is about, and whether it is to write that file.
    pub(crate) fn subject_of(&self, command: &CardCommand) -> (String, bool) {
        let file_name = || self.file.as_ref().map(|file| file.place.0.join("/"));
        match command {
            CardCommand::Open { name, creates, .. } => (text_of(name), *creates),
            CardCommand::OpenFolder(text)
            | CardCommand::Rename(text)
            | CardCommand::Delete(text)
            | CardCommand::Configure(text)
            | CardCommand::Verb(text) => (text_of(text), false),
            CardCommand::Write(_) => (file_name().unwrap_or_default(), true),
            _ => (file_name().unwrap_or_default(), false),
        }
    }
}

/// What a command does to the machine.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reply {
    pub(crate) status: u8,
    /// What the buffer now begins with.
    pub(crate) data: Vec<u8>,
    /// A value for the board's control port.
    pub(crate) control: Option<u8>,
}

impl Reply {
    pub(crate) fn done(data: Vec<u8>) -> Self {
        Self {
            status: SUCCESS,
            data,
            control: None,
        }
    }

    pub(crate) fn refused(refusal: Refusal) -> Self {
        Self {
            status: SUCCESS + refusal.number(),
            ..Self::default()
        }
    }
}

/// A drive with its card in.
pub(crate) struct Service<'a> {
    pub(crate) drive: &'a mut Drive,
    pub(crate) card: &'a mut Card,
    pub(crate) joystick: Joystick,
}

impl Service<'_> {
    /// Carries out what a program has asked through the ports.
    pub(crate) fn execute(&mut self, command: &CardCommand) -> Result<Reply, Refusal> {
        let mut data = Vec::new();
        match command {
            CardCommand::OpenFolder(name) => self.open_folder(&text_of(name))?,
            CardCommand::NextEntry => return self.next_entry(),
            CardCommand::Open {
                name,
                creates,
                for_zx80,
            } => data = self.open(name, *creates, *for_zx80)?,
            CardCommand::Close => self.drive.file = None,
            CardCommand::Seek(position) => self.drive.open_file()?.position = *position,
            CardCommand::Read(count) => data = self.read(*count)?,
            CardCommand::Write(bytes) => self.write(bytes)?,
            CardCommand::Rename(names) => {
                let names = text_of(names);
                let (old, new) = names.split_once(';').ok_or(Refusal::BadName)?;
                self.rename(old, new)?
            }
            CardCommand::Delete(name) => self.delete(&text_of(name))?,
            CardCommand::Configure(codes) => return self.configure(codes),
            CardCommand::Verb(codes) => data = self.obey_verb(&text_of(codes))?,
            CardCommand::JoystickKey => {
                return Ok(Reply {
                    status: self.drive.joystick_code(self.joystick).unwrap_or(AT_REST),
                    ..Reply::default()
                });
            }
        }
        Ok(Reply::done(data))
    }

    /// Where a path leads. It is about to be used, so the folder is looked at afresh.
    pub(super) fn place(&mut self, path: &str) -> Result<Place, Refusal> {
        self.card.refresh();
        self.drive.folder.join(path)
    }

    /// As much of a file as a request asks for, and memory can hold.
    pub(crate) fn load(&mut self, request: &Request) -> Result<Vec<u8>, Refusal> {
        self.drive.parameter.clone_from(&request.parameter);
        let place = self.place(&request.path)?;
        let count = request.length.unwrap_or(u16::MAX);
        self.card.read(&place, 0, count.into())
    }

    /// Makes a file, and tells the user.
    pub(crate) fn save(&mut self, request: &Request, contents: &[u8]) -> Result<(), Refusal> {
        let (name, place) = (request.path.clone(), self.place(&request.path)?);
        let if_taken = request.if_taken.unwrap_or(self.drive.if_taken);
        let path = self.card.create(&place, contents, if_taken)?;
        self.card.notices.push(Notice::Saved { name, path });
        Ok(())
    }

    pub(crate) fn delete(&mut self, path: &str) -> Result<(), Refusal> {
        let place = self.place(path)?;
        self.card.remove(&place)
    }

    pub(super) fn rename(&mut self, old: &str, new: &str) -> Result<(), Refusal> {
        let (old, new) = (self.place(old)?, self.place(new)?);
        self.card.rename(&old, &new)
    }

    pub(super) fn enter(&mut self, path: &str) -> Result<(), Refusal> {
        let folder = self.place(path)?;
        self.card.entries(&folder)?;
        self.drive.folder = folder;
        Ok(())
    }

    /// The names in a folder, as CAT shows them. A path that begins with `>` or `+` has none.
    pub(crate) fn catalogue(&mut self, path: &str) -> Result<Vec<String>, Refusal> {
        self.open_folder(path)?;
        std::iter::from_fn(|| self.take_entry().transpose())
            .map(|entry| Ok(shown_name(&entry?)))
            .collect()
    }

    fn open_folder(&mut self, path: &str) -> Result<(), Refusal> {
        self.drive.listing = None;
        if let Some(path) = path.strip_prefix('>') {
            return self.enter(path);
        } else if let Some(path) = path.strip_prefix('+') {
            let folder = self.place(path)?;
            return self.card.make_folder(&folder);
        }
        let (folder, pattern) = match path.split_at(path.rfind('/').map_or(0, |slash| slash + 1)) {
            (folder, pattern) if pattern.contains(['*', '?']) => (folder, pattern),
            _ => (path, "*"),
        };
        let folder = self.place(folder)?;
        self.card.entries(&folder)?;
        self.drive.listing = Some(Listing {
            folder,
            pattern: pattern.to_owned(),
            passed: 0,
        });
        Ok(())
    }

    fn take_entry(&mut self) -> Result<Option<Entry>, Refusal> {
        let Some(listing) = &mut self.drive.listing else {
            return Ok(None);
        };
        let entries = self.card.entries(&listing.folder)?;
        let parent = (!listing.folder.0.is_empty()).then(|| Entry {
            name: "..".to_owned(),
            own_name: "..".into(),
            is_folder: true,
            size: 0,
        });
        let mut rest = parent.iter().chain(&*entries).skip(listing.passed);
        let found = rest.find(|entry| {
            listing.passed += 1;
            matches_pattern(&listing.pattern, &entry.name)
        });
        Ok(found.cloned())
    }

    fn next_entry(&mut self) -> Result<Reply, Refusal> {
        let Some(entry) = self.take_entry()? else {
            return Ok(Reply {
                status: NO_MORE,
                ..Reply::default()
            });
        };
        let (attributes, size) = if entry.is_folder {
            (FOLDER, 0)
        } else {
            (ARCHIVE, entry.size)
        };
        let mut data: Vec<u8> = codes_of(&shown_name(&entry)).collect();
        data.extend([0, attributes]);
        data.extend(size.to_le_bytes());
        Ok(Reply::done(data))
    }

    /// Opens a file, and describes it: length, address, flags and size.
    fn open(&mut self, name: &[u8], creates: bool, for_zx80: bool) -> Result<Vec<u8>, Refusal> {
        let (extension, address) = if for_zx80 {
            ("O", zeddy_basic::zx80::sysvar::ERR_NR)
        } else {
            ("P", zeddy_basic::sysvar::VERSN)
        };
        self.drive.file = None;
        let request = Request::read(name, extension)?;
        if creates {
            self.save(&request, &[])?;
        } else {
            self.drive.parameter.clone_from(&request.parameter);
        }
        let place = self.place(&request.path)?;
        let size = self.card.size(&place)?;
        self.drive.file = Some(OpenFile {
            place,
            position: 0,
            is_writable: creates,
            has_long_blocks: request.has_long_blocks,
        });
        let words = [
            request.length.unwrap_or(size as u16),
            request.address.unwrap_or(address),
            request.ends_overlay.into(),
        ];
        let mut data = words.map(u16::to_le_bytes).concat();
        data.extend(size.to_le_bytes());
        data.resize(DESCRIPTION_SIZE, 0);
        Ok(data)
    }

    fn read(&mut self, count: usize) -> Result<Vec<u8>, Refusal> {
        let file = self.drive.open_file()?;
        let is_long = file.has_long_blocks && count == BLOCK;
        let count = if is_long { 2 * BLOCK } else { count };
        let bytes = self.card.read(&file.place, file.position, count)?;
        file.position = file.position.saturating_add(bytes.len() as u32);
        Ok(bytes)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let file = self.drive.open_file()?;
        if !file.is_writable {
            return Err(Refusal::Denied);
        }
        let written = self.card.write(&file.place, file.position, bytes);
        file.position = file.position.saturating_add(bytes.len() as u32);
        // The old file may be back under this name, and the rest of the new one must not go into it.
        written.inspect_err(|_| self.drive.file = None)
    }
}

fn shown_name(entry: &Entry) -> String {
    if entry.is_folder {
        format!("<{}>", entry.name)
    } else {
        entry.name.clone()
    }
}

//! What passes between the workbench and its host, the program that it runs in.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use egui::{CursorIcon, Modifiers};
use zeddy_host::{Files, Runner};
use zeddy_session::{Bundle, Control};
use zeddy_sound::Chunk;

use crate::render::Screen;

pub(crate) type Lock = fn(&Path) -> io::Result<Box<dyn Any>>;

/// What a host lends the workbench for as long as it is open.
///
/// It supplies the files too, in the `Setup` of its [`Options`](crate::Options). Every file is read
/// and written through those. Settings, slots and kept machines go in that setup's configuration
/// folder, and with no such folder nothing is remembered.
#[derive(Clone)]
pub struct Host {
    /// Runs slow work, such as reading a recording.
    pub runner: Arc<dyn Runner>,
    /// Where dialogs open at first, and where SAVE and screenshots go unless the user names a folder.
    pub documents_folder: PathBuf,
    /// What `~` stands for in a typed path.
    pub home_folder: Option<PathBuf>,
    /// Whether the host answers [`Request::ChooseFile`]. If not, the workbench browses the files itself.
    pub has_file_dialogs: bool,
    /// Whether the host is a web page. That makes links, has no folders of games to browse, and
    /// leaves some shortcuts to its browser.
    pub is_web_page: bool,
    /// Gives the script that goes in a shared page. A website has that as a file, and need not hold it twice.
    pub player: fn(&dyn Files) -> io::Result<String>,
    /// Locks a file against other workbenches until the result is dropped, so that two of them do
    /// not merge their settings at once. A host that has only one may return anything.
    pub lock: Lock,
}

impl Host {
    /// A host with one workbench and no dialogs, whose documents are in the current folder.
    pub fn new(runner: Arc<dyn Runner>) -> Self {
        Self {
            runner,
            documents_folder: PathBuf::new(),
            home_folder: None,
            has_file_dialogs: false,
            is_web_page: false,
            player: |_| Ok(zeddy_library::PLAYER.to_owned()),
            lock: |_| Ok(Box::new(())),
        }
    }
}

/// What the host gives to each tick.
pub struct Input {
    /// The time since any fixed moment. It must never go back.
    pub time: Duration,
    /// The date, for labels such as "3 hours ago". It can be made by adding to `UNIX_EPOCH`.
    pub date: SystemTime,
    /// How long the last tick took, with showing its pixels. Panes are redrawn less often if it is long.
    pub last_tick_took: Duration,
    /// The width and height to draw, in pixels.
    pub size: [usize; 2],
    /// The display's pixels per point. The user's settings may override it.
    pub zoom: f32,
    /// What the user has done since the last tick, in order, with positions in pixels. A key's text
    /// follows its press. The host releases every key when it loses the keyboard.
    pub keys_and_pointer: Vec<egui::Event>,
    /// The modifier keys that are down now.
    pub modifiers: Modifiers,
    /// Whatever else has happened. These are handled before the keys.
    pub events: Vec<HostEvent>,
}

/// Something that has happened in the host.
#[derive(Debug)]
pub enum HostEvent {
    /// The host has lost its copy of the pixels, and needs all of them again.
    Exposed,
    /// The user has dropped a file or a folder.
    Dropped(PathBuf),
    /// The user has followed a link to this program, whose files are to go in this folder.
    Linked(Box<Bundle>, PathBuf),
    /// The host has stopped filling the screen, though it was not asked to.
    LeftFullScreen,
    /// The answer to the last [`Request::ChooseFile`], unless the user cancelled.
    FileChosen(PathBuf),
    /// The answer to [`Request::Paste`].
    Pasted(String),
    /// Something has happened to a gamepad.
    Gamepad(GamepadEvent),
    /// The sound card has opened, or this is why there is no sound.
    SoundCard(Result<(), String>),
    /// The user wants to quit. [`Request::Quit`] or [`Request::StayOpen`] follows, in this tick
    /// unless the user has to be asked about their work.
    CloseRequested,
    /// Something has failed in the host, and the user should be told this.
    Failed(String),
}

/// What a gamepad does, as a joystick of the period with a few more buttons.
#[derive(Debug, PartialEq)]
pub enum GamepadEvent {
    /// The names of the gamepads that are now plugged in.
    Connected(Vec<String>),
    /// A control has gone down (true) or up.
    Changed(Control, bool),
    /// The button that opens the pause menu has been pressed. The ZX81 never sees it.
    Select,
}

/// What each tick gives back to the host.
pub struct Output {
    /// The pixels. Drop them before the next tick, or that has to copy them.
    pub screen: Screen,
    /// This tick's sound. `zeddy-sound` makes samples of it at any rate.
    pub sound: Option<Chunk>,
    /// What the host is to do, in order.
    pub requests: Vec<Request>,
    /// When to tick again, on the scale of [`Input::time`]. While the machine runs flat out it is
    /// this tick's own time: the host ticks again at once, and most ticks change no pixels.
    pub next_tick: Duration,
}

/// Something that only the host can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    /// Show a file dialog in place of any that is open, and answer with [`HostEvent::FileChosen`].
    ChooseFile(FileRequest),
    /// Put this on the clipboard.
    Copy(String),
    /// Put a link on the clipboard, which holds this text of a bundle.
    CopyLink(String),
    /// A text box has gained (true) or lost the focus, so a touch screen may show its keyboard.
    TakeText(bool),
    /// Answer with [`HostEvent::Pasted`]. Later keys wait for one tick, so that they follow it.
    Paste,
    /// Give the window this title.
    Title(String),
    /// Give the pointer this shape.
    Cursor(CursorIcon),
    /// Fill the screen, or stop filling it.
    FullScreen(bool),
    /// Write this to standard output. It is what one of the opening commands has printed.
    Print(String),
    /// Write this line to standard error or a log, which outlasts the workbench's own banner.
    Warn(String),
    /// The user was asked whether to quit, and has said no.
    StayOpen,
    /// Stop ticking, and call [`Workbench::close`](crate::Workbench::close).
    Quit,
}

/// What a file dialog asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct FileRequest {
    /// The dialog's title.
    pub title: &'static str,
    /// The kind of answer.
    pub purpose: FilePurpose,
    /// The extensions to show at first, without dots. Empty for any file.
    pub extensions: Vec<&'static str>,
    /// The folder to open in.
    pub folder: PathBuf,
}

/// The kind of answer that a file dialog wants.
#[derive(Clone, Debug, PartialEq)]
pub enum FilePurpose {
    /// A file that exists.
    Open,
    /// A file to write, with the name to suggest.
    Save(String),
    /// A folder that exists.
    Folder,
}

//! Shares the program: as a web page that plays it, or as a link that holds it.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use egui::{Key, Modifiers, Ui};
use zeddy_host::{Priority, Task};
use zeddy_library::{Bundled, Bundler, PublishError};
use zeddy_session::{Bundle, LoadMode, Source, file_stem};
use zeddy_tape::Tape;

use crate::action::Actions;
use crate::games;
use crate::host::{FilePurpose, FileRequest, Host, Request};
use crate::hotkey::Hotkey;
use crate::pane::State;
use crate::service::Service;
use crate::shared::{Shared, failure};

const SAVE_PAGE: Hotkey = Hotkey::command(Key::E, "Save a web page that plays it", |actions| {
    actions.ask(Command::ChoosePage)
});
const COPY_LINK: Hotkey = Hotkey::new(
    Modifiers::COMMAND.plus(Modifiers::SHIFT),
    Key::E,
    "Copy a link that holds it",
    |actions| actions.ask(Command::Make(Goal::Link)),
);

pub(crate) enum Command {
    /// Asks where to write a page.
    ChoosePage,
    Make(Goal),
}

pub(crate) enum Goal {
    Page(PathBuf),
    Link,
}

struct Making {
    goal: Goal,
    /// What the user is told that it holds.
    subject: String,
    task: Task<Result<Bundled, PublishError>>,
}

pub(crate) struct Sharing {
    /// Only a web page has an address for a link to lead to.
    makes_links: bool,
    making: Option<Making>,
}

impl Sharing {
    pub(crate) fn new(host: &Host) -> Self {
        Self {
            makes_links: host.is_web_page,
            making: None,
        }
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        let outcome = self.carry_out(command, shared);
        shared.actions.report(outcome);
    }

    fn carry_out(&mut self, command: Command, shared: &mut Shared) -> Result<()> {
        let (source, title, subject) = program(shared)?;
        let goal = match command {
            Command::Make(goal) => goal,
            Command::ChoosePage => {
                let mut request = FileRequest::save("Save a web page", "page.html");
                request.purpose = FilePurpose::Save(file_stem(&title) + ".html");
                let make = |path, it: &mut Actions| it.ask(Command::Make(Goal::Page(path)));
                shared.actions.choose_file(request, make);
                return Ok(());
            }
        };
        let mut setup = shared.session.setup().opening(source);
        setup.load_mode = LoadMode::Instant;
        let mut bundler = Bundler::new(setup)?;
        if matches!(goal, Goal::Link) {
            // The workbench that opens a link reads the keys for itself.
            bundler.use_keys(&[]);
        }
        let own_keys = games::own_keys(&shared.session, &mut shared.settings);
        let step = move || {
            let mut outcome = bundler.step()?;
            if let Ok(made) = &mut outcome {
                made.bundle.title.clone_from(&title);
                made.bundle.mapping = own_keys.clone().or(made.bundle.mapping.take());
            }
            Some(outcome)
        };
        let task = Task::in_steps(&*shared.host.runner, Priority::Normal, step);
        shared
            .actions
            .tell("Trying the program, to see what it needs…");
        self.making = Some(Making {
            goal,
            subject,
            task,
        });
        Ok(())
    }
}

/// What is to be shared, its title, and the words for it.
fn program(shared: &Shared) -> Result<(Source, String, String)> {
    let cassette = shared.cassette();
    let name = cassette.as_ref().map_or("Program", |it| &it.name);
    let has_file = cassette.as_ref().is_some_and(|it| it.path.is_some());
    let stem = name.rsplit_once('.').filter(|_| has_file);
    let (title, name) = (stem.map_or(name, |it| it.0).to_owned(), name.to_owned());
    match shared.session.edited_program(&title) {
        Some(program) => {
            let (tape, path) = (
                Tape::of_programs([program]),
                cassette.and_then(|it| it.path),
            );
            Ok((
                Source::Tape { tape, path },
                title,
                "the program in memory".into(),
            ))
        }
        None => Ok((
            cassette.ok_or(PublishError::NoProgram)?.source(),
            title,
            name,
        )),
    }
}

fn finish(
    Making {
        goal,
        subject,
        task,
    }: Making,
    shared: &mut Shared,
) -> Result<()> {
    let made = task.finish().context("the program cannot be shared")??;
    let mut news = match goal {
        Goal::Page(path) => {
            let player = (shared.host.player)(&*shared.files()).context("the player is missing")?;
            let written = shared
                .session
                .write_file(&path, made.page(&player).as_bytes());
            written.map_err(|error| failure(&path, &error))?;
            format!("Saved {}, which plays {subject}", path.display())
        }
        Goal::Link => {
            let text = made.bundle.to_text();
            ensure!(
                text.len() <= Bundle::LONGEST_LINK,
                "{subject} is too large for a link. Share it as a web page"
            );
            shared.requests.push(Request::CopyLink(text));
            format!("Copied a link that holds {subject}")
        }
    };
    for remark in made.remarks() {
        news += &format!("; {remark}");
    }
    for note in made.notes.iter().filter(|note| note.is_warning()) {
        shared.actions.warn(note);
    }
    if made.bundle.needs_sinclair_rom {
        shared.actions.warn(news);
    } else {
        shared.actions.tell(news);
    }
    Ok(())
}

impl Service for Sharing {
    fn update(&mut self, shared: &mut Shared) -> bool {
        if let Some(making) = self.making.take_if(|it| it.task.is_finished()) {
            let outcome = finish(making, shared);
            shared.actions.report(outcome);
        }
        false
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        if self.makes_links {
            &[SAVE_PAGE, COPY_LINK]
        } else {
            &[SAVE_PAGE]
        }
    }
}

/// The entries of the Share menu.
pub(crate) fn show_menu(ui: &mut Ui, state: State, actions: &mut Actions) {
    if state.services.sharing.makes_links {
        COPY_LINK.add_entry(ui, "Copy link", false, actions);
    }
    SAVE_PAGE.add_entry(ui, "Save as a web page…", false, actions);
}

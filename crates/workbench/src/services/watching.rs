//! Opens the program again whenever it or its symbols have been rebuilt.

use std::path::{Path, PathBuf};
use std::time::Duration;

use zeddy_session::{FileWatch, Setup, Source};

use super::loading::note_launch;
use crate::cassette::Cassette;
use crate::debugger::Terminal;
use crate::event::Event;
use crate::service::Service;
use crate::shared::Shared;

/// A program's file, and how to open it.
pub(crate) struct Watcher {
    program: PathBuf,
    files: FileWatch,
    /// What the window was started with.
    setup: Setup,
    commands: Vec<String>,
    next_look: Duration,
}

impl Watcher {
    pub(crate) fn new(program: &Path, setup: Setup, commands: Vec<String>) -> Self {
        Self {
            program: program.to_owned(),
            files: FileWatch::new(setup.files.clone(), program),
            setup,
            commands,
            next_look: Duration::ZERO,
        }
    }

    /// A build that does not open leaves the machine as it was.
    fn reload(&self, shared: &mut Shared) -> anyhow::Result<()> {
        let source = self.setup.read(&self.program, &|_, _| {})?;
        let mut setup = shared.session.setup().opening(source.clone());
        setup.start = self.setup.start;
        setup.symbols.clone_from(&self.setup.symbols);
        let notes = shared.session.reload(setup)?;
        if let Source::Tape { tape, .. } = &source {
            let cassette = Cassette::launched(tape, Some(&self.program), &shared.session);
            shared.opened = Some(cassette);
            shared.session.resume();
        }
        // With no source, the library does not take each build for a game that has been played.
        note_launch(None, notes, shared);
        let name = self.program.display();
        shared.actions.tell(format_args!("Reloaded {name}"));
        Terminal::run_script(self.commands.clone(), shared);
        Ok(())
    }
}

impl Service for Option<Watcher> {
    fn update(&mut self, shared: &mut Shared) -> bool {
        let Some(watcher) = self else {
            return false;
        };
        if shared.now < watcher.next_look {
            return false;
        }
        watcher.next_look = shared.now + FileWatch::INTERVAL;
        watcher.files.add_symbols_of(&shared.session);
        let has_changed = watcher.files.has_changed();
        if has_changed {
            let outcome = watcher.reload(shared);
            shared.actions.report(outcome);
        }
        has_changed
    }

    /// Another file that the user opens is watched in place of the first, without its commands.
    fn handle(&mut self, event: &Event, shared: &mut Shared) {
        if let (Event::Started, Some(watcher)) = (event, self)
            && let Some(path) = shared.opened.as_ref().and_then(|it| it.path.as_deref())
            && path != watcher.program
        {
            *watcher = Watcher::new(path, shared.session.setup().clone(), Vec::new());
        }
    }
}

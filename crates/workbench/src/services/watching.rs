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
struct Build {
    program: PathBuf,
    files: FileWatch,
    /// What the window was started with.
    setup: Setup,
    commands: Vec<String>,
    next_look: Duration,
}

impl Build {
    fn new(program: &Path, setup: Setup, commands: Vec<String>) -> Self {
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

#[derive(Default)]
pub(crate) struct Watcher(Option<Build>);

impl Watcher {
    /// Watches the setup's file, if it has one.
    pub(crate) fn watch(&mut self, setup: &Setup, commands: Vec<String>) {
        let program = match &setup.source {
            Some(Source::Tape { path, .. }) => path.as_ref(),
            Some(Source::File(path) | Source::Snapshot { path, .. }) => Some(path),
            _ => None,
        };
        self.0 = program.map(|it| Build::new(it, setup.clone(), commands));
    }
}

impl Service for Watcher {
    fn update(&mut self, shared: &mut Shared) -> bool {
        let Some(build) = &mut self.0 else {
            return false;
        };
        if shared.now < build.next_look {
            return false;
        }
        build.next_look = shared.now + FileWatch::INTERVAL;
        build.files.add_symbols_of(&shared.session);
        let has_changed = build.files.has_changed();
        if has_changed {
            let outcome = build.reload(shared);
            shared.actions.report(outcome);
        }
        has_changed
    }

    /// Another file that the user opens is watched in place of the first, without its commands.
    fn handle(&mut self, event: &Event, shared: &mut Shared) {
        if let (Event::Started, Some(build)) = (event, &mut self.0)
            && let Some(path) = shared.opened.as_ref().and_then(|it| it.path.as_deref())
            && path != build.program
        {
            *build = Build::new(path, shared.session.setup().clone(), Vec::new());
        }
    }
}

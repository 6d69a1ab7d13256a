//! Saves the editor's program, as its text or as a tape.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use zeddy_session::{Notice, file_stem};
use zeddy_tape::Format;

use super::building::tape_of;
use super::{Command, Editor};
use crate::action::Actions;
use crate::host::{FilePurpose, FileRequest};
use crate::shared::{Shared, failure};

/// As large as a listing that Zeddy opens.
pub(super) const LARGEST_FILE: u64 = 1024 * 1024;

impl Editor {
    pub(super) fn choose_file(&self, shared: &mut Shared) {
        let mut request = FileRequest::save("Save the program", "program.bas");
        request.purpose = FilePurpose::Save(file_stem(&self.title(shared)) + ".bas");
        request.extensions.push("p");
        let save = |path, it: &mut Actions| it.ask(Command::SaveTo(path));
        shared.actions.choose_file(request, save);
    }

    pub(super) fn save_to(&mut self, path: PathBuf, shared: &mut Shared) -> Result<()> {
        let contents = if is_listing(&path) || path.extension().is_none() {
            self.text.clone().into_bytes()
        } else {
            let tape = tape_of(&self.text, &self.title(shared), self.path(), shared)
                .with_context(|| path.display().to_string())?;
            let program = tape.first_program()?;
            let wanted = Format::image_extension(program);
            if !path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(wanted))
            {
                bail!(
                    "{}: name it .bas for the text, or .{wanted} for a tape",
                    path.display()
                );
            }
            program.image().to_vec()
        };
        // The file needs a backup only if it holds something other than this editor last wrote or read.
        let files = shared.files();
        let held = files.read(&path, LARGEST_FILE).ok();
        let is_known =
            (self.file.as_ref()).is_some_and(|it| it.0 == path && Some(&it.1) == held.as_ref());
        let written = if is_known {
            files.write(&path, &contents).map(|()| None)
        } else {
            files.write_with_backup(&path, &contents)
        };
        let backup = written.map_err(|error| failure(&path, &error))?;
        shared
            .actions
            .tell(format_args!("Saved {}", path.display()));
        if let Some(backup) = backup {
            let file = path.clone();
            shared
                .actions
                .tell_also(Notice::OldFileKept { file, backup }.to_string());
        }
        shared.add_recent(&path);
        self.file = Some((path, contents));
        Ok(())
    }
}

/// Whether a file is named as a listing in plain text.
pub(super) fn is_listing(path: &Path) -> bool {
    matches!(Format::of_path(path), Some(Format::Listing(_)))
}

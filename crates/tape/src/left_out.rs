//! Stands in for the modules whose features are off. Each refuses its files, and says why.

use crate::{Error, Format};

fn refusal(format: Format) -> Error {
    Error::Invalid(format!(
        "this is {format}, which this build of Zeddy does not read"
    ))
}

#[cfg(not(feature = "recordings"))]
pub(crate) mod audio {
    use crate::allowance::Allowance;
    use crate::input::Input;
    use crate::{Error, Format, Tape};

    pub(crate) fn read(
        format: Format,
        _: &mut Input,
        _: &dyn Fn(u64, u64),
        _: &mut Allowance,
    ) -> Result<Tape, Error> {
        Err(super::refusal(format))
    }
}

#[cfg(not(feature = "zip"))]
pub(crate) mod archive {
    use std::path::Path;

    use zeddy_host::Files;

    use crate::formats::identify;
    use crate::input::Input;
    use crate::opening::Opening;
    use crate::{Error, Format, Selection, Tape};

    pub(crate) fn read_selected(
        _: &dyn Files,
        _: Input,
        _: Selection,
        _: &mut Opening,
    ) -> Result<Tape, Error> {
        Err(super::refusal(Format::Zip))
    }

    pub(crate) fn read_everything(_: &dyn Files, _: Input, _: &mut Opening) -> Result<Tape, Error> {
        Err(super::refusal(Format::Zip))
    }

    pub(crate) fn read_member(
        files: &dyn Files,
        archive: &Path,
        _: &Path,
        _: &mut Opening,
    ) -> Result<Tape, Error> {
        let mut input = Input::new(files.open(archive)?, files.info(archive)?.size);
        match identify(archive, &mut input) {
            Ok(Format::Zip) => Err(super::refusal(Format::Zip)),
            _ => Err(Error::invalid("this is not a zip archive")),
        }
    }
}

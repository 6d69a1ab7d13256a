//! Reads the binaries that a listing takes in, from its own folder and nowhere else.

use std::path::{Component, Path, PathBuf};

use zeddy_basic::listing::Binary;
use zeddy_host::{Files, describe_io_error};

use crate::symbols::{likely_origins, names_beside};
use crate::{SymbolFile, Symbols};

const LARGEST_BINARY: u64 = 64 * 1024;
const OUTSIDE: &str = "a listing can take in only the files in its own folder, or below it";

/// The folder of a listing, or of the file that it is a link to. Standard input is such a link.
fn folder_of(files: &dyn Files, listing: &Path) -> Option<PathBuf> {
    let real = || files.real_path(listing).ok();
    let file = if files.is_link(listing) {
        real()?
    } else {
        listing.to_owned()
    };
    files.is_file(&file).then(|| file.with_file_name(""))
}

/// Where a binary that a listing names would be, unless the name leads out of the folder.
pub(crate) fn binary_path(
    files: &dyn Files,
    listing: &Path,
    name: &str,
) -> Result<PathBuf, String> {
    let is_downward = |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(name).components().all(is_downward) {
        return Err(OUTSIDE.to_owned());
    }
    let folder = folder_of(files, listing)
        .ok_or("only a listing that is saved in a folder can take in a file")?;
    Ok(folder.join(name))
}

/// The binary that a listing names, with the symbols that lie beside it.
pub fn read_binary(files: &dyn Files, listing: &Path, name: &str) -> Result<Binary, String> {
    let path = binary_path(files, listing, name)?;
    let failure = |error: std::io::Error| describe_io_error(&error).to_string();
    let folder = files
        .real_path(listing)
        .map_err(failure)?
        .with_file_name("");
    let is_inside = |path: &Path| files.real_path(path).map(|it| it.starts_with(&folder));
    if !is_inside(&path).map_err(failure)? {
        return Err(format!("it is a link, and {OUTSIDE}"));
    } else if !files.is_file(&path) {
        return Err("this is not a regular file".to_owned());
    }
    let bytes = files.read(&path, LARGEST_BINARY).map_err(failure)?;
    if bytes.is_empty() {
        return Err("the file is empty".to_owned());
    }
    let mut beside = names_beside(&path);
    beside.retain(|it| files.is_file(it) && is_inside(it).unwrap_or(false));
    let read = beside
        .iter()
        .flat_map(|it| SymbolFile::read(files, it, true));
    let symbols = Symbols::of(read.map(Into::into).collect(), Default::default());
    Ok(Binary {
        origins: likely_origins(&bytes, &symbols),
        symbols: symbols.by_name().clone(),
        path,
        bytes,
    })
}

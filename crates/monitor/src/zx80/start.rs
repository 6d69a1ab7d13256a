//! A ZX80's program never starts itself, so this chooses the command that starts it.

use zeddy_basic::{Line, Memory};

/// RUN, unless that would clear variables that were saved with the program.
pub(crate) fn start_command(image: Memory) -> Option<String> {
    image.lines().next()?;
    Some(match image.variables().next() {
        Some(_) => format!("GO TO {}", line_after_loader(image).unwrap_or(1)),
        None => "RUN".to_owned(),
    })
}

/// Machine code was often kept in an array. The lines that DIM and fill it end in STOP, and the
/// one after them, to which nothing jumps, calls it.
fn line_after_loader(image: Memory) -> Option<u16> {
    let arrays = image
        .variables()
        .filter(|it| !it.value.dimensions().is_empty());
    let dims: Vec<String> = arrays.map(|array| format!("DIM {}(", array.name)).collect();
    let wipes = |line: &Line| dims.iter().any(|dim| line.text().starts_with(dim));
    let from_dim = image.lines().skip_while(|line| !wipes(line));
    let caller = from_dim.skip_while(|line| line.text() != "STOP").nth(1)?;
    let jumps = ["GO TO", "GO SUB"].map(|jump| format!("{jump} {}", caller.number));
    let is_target = |line: Line| jumps.iter().any(|jump| line.text().ends_with(jump));
    (caller.text().contains("USR(") && !image.lines().any(is_target)).then_some(caller.number)
}

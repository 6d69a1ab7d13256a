//! A ZX80's program never starts itself, so this chooses the command that starts it.

use zeddy_basic::{Line, Memory, Variable};

/// RUN, unless that would clear a saved variable that the program does not set for itself.
pub(crate) fn start_command(image: Memory) -> Option<String> {
    image.lines().next()?;
    let texts: Vec<String> = image.lines().map(|line| line.text() + "=").collect();
    let is_set = |variable: Variable| {
        let starts = ["LET", "FOR", "INPUT"].map(|word| format!("{word} {}=", variable.name));
        let sets = |text: &String| starts.iter().any(|start| text.starts_with(start));
        variable.value.dimensions().is_empty() && texts.iter().any(sets)
    };
    Some(match image.variables().all(is_set) {
        true => "RUN".to_owned(),
        false => format!("GO TO {}", line_after_loader(image).unwrap_or(1)),
    })
}

/// Machine code was often kept in an array. The lines that DIM and fill it, or that SAVE it, end in
/// STOP. The one after them, to which nothing jumps, calls it or puts it back in its place.
fn line_after_loader(image: Memory) -> Option<u16> {
    let arrays = image
        .variables()
        .filter(|it| !it.value.dimensions().is_empty());
    let starts = arrays.flat_map(|array| [format!("DIM {}(", array.name), "SAVE".to_owned()]);
    let starts: Vec<String> = starts.collect();
    let is_in_loader = |line: &Line| starts.iter().any(|start| line.text().starts_with(start));
    let from_loader = image.lines().skip_while(|line| !is_in_loader(line));
    let caller = from_loader
        .skip_while(|line| line.text() != "STOP")
        .nth(1)?;
    let jumps = ["GO TO", "GO SUB"].map(|jump| format!("{jump} {}", caller.number));
    let is_target = |line: Line| jumps.iter().any(|jump| line.text().ends_with(jump));
    (caller.text().contains("USR(") && !image.lines().any(is_target)).then_some(caller.number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_started_so_that_it_keeps_its_variables() {
        const ARRAY: &str = "#!variables A6 00 C9 00\n";
        const NUMBER: &str = "#!variables 66 01 00\n";
        for (variables, lines, command) in [
            ("", "10 DIM A(0)\n20 STOP\n30 PRINT USR(0)", "RUN"),
            (ARRAY, "10 DIM A(0)\n20 STOP\n30 PRINT USR(0)", "GO TO 30"),
            (NUMBER, "10 INPUT A", "RUN"),
            (NUMBER, "10 IF A<5 THEN LET A=5", "GO TO 1"),
            (ARRAY, "10 SAVE\n20 STOP\n30 PRINT USR(0)", "GO TO 30"),
            (
                ARRAY,
                "10 DIM A(0)\n15 GO SUB 30\n20 STOP\n30 PRINT USR(0)",
                "GO TO 1",
            ),
        ] {
            let image = zeddy_basic::zx80::parse(&format!("{variables}{lines}"))
                .unwrap()
                .image;
            assert_eq!(
                start_command(Memory::of_zx80_image(&image)).unwrap(),
                command
            );
        }
    }
}

//! What to write on a ZX81 in place of the habits of other BASICs.

/// Words and symbols that the ZX81 lacks.
#[rustfmt::skip]
const FOREIGN: &[(&[&str], &str)] = &[
    (&["LEFT$"], "for LEFT$(A$,N), write A$( TO N)"),
    (&["RIGHT$"], "for RIGHT$(A$,N), write A$(LEN A$-N+1 TO )"),
    (&["MID$"], "for MID$(A$,I,N), write A$(I TO I+N-1)"),
    (&["TL$"], "TL$ is the ZX80's: write A$(2 TO ), or name a ZX80 listing .b80"),
    (&["ASC"], "for ASC, write CODE, though the ZX81's codes are not ASCII"),
    (&["SQRT"], "for SQRT, write SQR"),
    (&["LOG"], "for LOG, write LN"),
    (&["ATAN"], "for ATAN, write ATN"),
    (&["SPC", "SPACE$", "STRING$"], "use TAB, or a slice of a longer string"),
    (&["INSTR"], "there is no INSTR: compare slices in a loop"),
    (&["END"], "for END, write STOP"),
    (&["ELSE"], "there is no ELSE: use a second IF, or GOTO"),
    (&["DATA", "READ", "RESTORE"], "there is no DATA, READ or RESTORE: keep the values in a string or an array"),
    (&["DEF", "FN"], "there is no DEF FN: keep the expression in a string, and use VAL"),
    (&["ON"], "there is no ON: GOTO and GOSUB take any expression, as in GOTO 100*N"),
    (&["WHILE", "WEND", "DO", "LOOP", "REPEAT", "UNTIL"], "make the loop with IF and GOTO"),
    (&["HOME"], "for HOME, write CLS"),
    (&["LOCATE"], "for LOCATE, write PRINT AT row,column"),
    (&["GET", "GET$"], "read a key with INKEY$"),
    (&["CALL", "SYS"], "call machine code with RAND USR"),
    (&["BEEP", "SOUND", "INK", "PAPER", "BORDER", "COLOR", "DRAW", "CIRCLE"], "the ZX81 has no sound, colour or lines"),
    (&["==", ":="], "write one ="),
    (&["!=", "><"], "write <>"),
    (&["=<"], "write <="),
    (&["=>"], "write >="),
    (&["?"], "write PRINT in full"),
    (&["[", "]"], "use round brackets"),
    (&["_"], "a name has letters, digits and spaces only"),
    (&["%", "!"], "a numeric variable has no % or ! after its name"),
    (&["&"], "join strings with +, and write numbers in decimal"),
    (&[":"], "give each statement a line of its own"),
];

/// A hint for an error at an index into a statement's text.
pub(super) fn hint(statement: &[char], index: usize) -> Option<String> {
    let text: String = statement.iter().map(ascii_capital).collect();
    let (before, after) = text.split_at(index.min(text.len()));
    // The keyword of the statement that the error is in, and the rest of that statement.
    let action = before.rfind("THEN").map_or(0, |then| then + "THEN".len());
    let (keyword, operands) = first_word(text[action..].trim_start());
    let is_at_start = before[action..].trim().is_empty();
    let is_assignment = is_assignment(keyword, operands);
    let (word, _) = first_word(&text[before.trim_end_matches(is_in_word).len()..]);
    let is_in_string = before.matches('"').count() % 2 == 1;
    let special = match keyword {
        _ if is_in_string => return None,
        _ if is_at_start
            && action > 0
            && after.starts_with(|c: char| c.is_ascii_digit() || c == '@') =>
        {
            "write THEN GOTO before a line number"
        }
        _ if is_assignment
            && !crate::keyword::code(keyword).is_some_and(crate::keyword::is_statement) =>
        {
            "an assignment begins with LET"
        }
        _ if let Some(hint) = foreign(before, after, word) => hint,
        _ if before.trim_end().ends_with("RND") && after.starts_with('(') => {
            "RND takes no argument: write RND, or INT (RND*N)+1"
        }
        "IF" if !after.contains("THEN") => "IF always needs THEN, as in IF A=1 THEN GOTO 100",
        "FOR" | "NEXT" if word.len() > 1 && before[action..].trim() == keyword => {
            return Some(format!("call the loop's variable {}", &word[..1]));
        }
        "NEXT" if operands.trim().is_empty() => "NEXT names its variable, as in NEXT I",
        "NEXT" | "DIM" | "INPUT" if after.starts_with(',') => {
            "it takes one variable, so use a line for each"
        }
        "INPUT" if after.starts_with('"') => "INPUT has no prompt: PRINT that on the line before",
        // A name may have spaces in it, so ELSE can pass for part of one, and the error then lies after it.
        _ if has_else(&text) => foreign("", "", "ELSE")?,
        _ => return None,
    };
    Some(special.to_owned())
}

/// One byte for each character, so that indexes carry over.
fn ascii_capital(character: &char) -> char {
    if character.is_ascii() {
        character.to_ascii_uppercase()
    } else {
        '~'
    }
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '$'
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()))
}

fn is_assignment(name: &str, rest: &str) -> bool {
    let rest = rest.trim_start();
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && (rest.starts_with('=') || rest.starts_with('(') && rest.contains('='))
}

fn foreign(before: &str, after: &str, word: &str) -> Option<&'static str> {
    let is_here = |habit: &&str| {
        if habit.starts_with(is_in_word) {
            return *habit == word;
        }
        // The error may be at either of two symbols.
        after.starts_with(habit)
            || habit.len() == 2 && before.ends_with(&habit[..1]) && after.starts_with(&habit[1..])
    };
    let (_, hint) = FOREIGN
        .iter()
        .find(|(habits, _)| habits.iter().any(is_here))?;
    Some(hint)
}

fn has_else(text: &str) -> bool {
    let mut words = super::lexer::outside_strings(text).flat_map(str::split_whitespace);
    words.any(|word| word == "ELSE")
}

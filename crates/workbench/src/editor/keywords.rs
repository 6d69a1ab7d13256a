//! A line on each keyword of the ZX81's BASIC.

use zeddy_basic::keyword;

/// How it is written, and what it does.
#[rustfmt::skip]
pub(super) const ALL: &[(&str, &str)] = &[
    ("ABS X", "X without its sign."),
    ("ACS X", "The angle whose cosine is X, in radians."),
    ("AND", "A AND B gives A if B is true, and otherwise 0 or an empty string."),
    ("ASN X", "The angle whose sine is X, in radians."),
    ("AT ROW,COLUMN", "In PRINT, moves to a row (0 to 21) and a column (0 to 31)."),
    ("ATN X", "The angle whose tangent is X, in radians."),
    ("CHR$ N", "The character whose code is N."),
    ("CLEAR", "Forgets every variable."),
    ("CLS", "Wipes the screen."),
    ("CODE A$", "The code of the first character of A$, or 0 if it has none."),
    ("CONT", "Goes on from where the program stopped."),
    ("COPY", "Sends the screen to the printer."),
    ("COS X", "The cosine of X radians."),
    ("DIM A(N)", "Makes an array with elements 1 to N. DIM A$(N,L) makes N strings of L characters."),
    ("EXP X", "e to the power of X."),
    ("FAST", "Runs about four times as fast, with no picture until it waits or stops."),
    ("FOR N=A TO B", "Repeats the lines up to NEXT N, as N counts from A to B."),
    ("GOSUB LINE", "Goes to a line, and comes back here at RETURN."),
    ("GOTO LINE", "Goes to a line. Unlike RUN, it keeps the variables."),
    ("IF TEST THEN", "Does the statement after THEN only if the test is true."),
    ("INKEY$", "The key that is down at this moment, or an empty string. It does not wait."),
    ("INPUT A", "Waits for a number, or for a string with INPUT A$."),
    ("INT X", "X rounded down to a whole number."),
    ("LEN A$", "How many characters A$ has."),
    ("LET A=X", "Gives a variable a value. LET cannot be left out."),
    ("LIST LINE", "Shows the program, from a line if one is given."),
    ("LLIST LINE", "As LIST, on the printer."),
    ("LN X", "The natural logarithm of X."),
    ("LOAD \"NAME\"", "Reads a program from tape. With \"\" it takes the next one."),
    ("LPRINT", "As PRINT, on the printer."),
    ("NEW", "Wipes the program and its variables."),
    ("NEXT N", "Ends the loop that FOR N began."),
    ("NOT X", "1 if X is 0, and otherwise 0."),
    ("OR", "A OR B gives 1 if B is true, and otherwise A."),
    ("PAUSE N", "Waits for N frames, which come 50 or 60 a second, or until a key is pressed."),
    ("PEEK ADDRESS", "The byte at an address in memory."),
    ("PI", "3.14159265."),
    ("PLOT X,Y", "Draws a dot. X is 0 to 63 from the left, and Y is 0 to 43 from the bottom."),
    ("POKE ADDRESS,N", "Puts a byte at an address in memory."),
    ("PRINT A;B,C", "Shows values. A semicolon joins them, and a comma moves to the next half of the row."),
    ("RAND N", "Chooses where RND's numbers start. With no N, they differ each time."),
    ("REM", "A remark. The rest of the line is not run."),
    ("RETURN", "Goes back to just after the last GOSUB."),
    ("RND", "A random number that is at least 0 and less than 1."),
    ("RUN LINE", "Forgets the variables and starts, at a line if one is given."),
    ("SAVE \"NAME\"", "Writes the program and its variables to tape, which Zeddy makes a file."),
    ("SCROLL", "Moves the screen up a row, to make room for PRINT at the bottom."),
    ("SGN X", "1, 0 or -1, as X is above, at or below 0."),
    ("SIN X", "The sine of X radians."),
    ("SLOW", "Keeps the picture on while the program runs."),
    ("SQR X", "The square root of X."),
    ("STEP S", "After FOR, counts by S in place of 1."),
    ("STOP", "Stops with report 9. CONT goes on."),
    ("STR$ X", "X as a string."),
    ("TAB COLUMN", "In PRINT, moves on to a column."),
    ("TAN X", "The tangent of X radians."),
    ("THEN", "Ends the test of an IF. One statement follows it."),
    ("TO", "Gives the end of a FOR, or of a slice: A$(2 TO 4)."),
    ("UNPLOT X,Y", "Rubs out a dot."),
    ("USR ADDRESS", "Runs the machine code at an address, and gives what it leaves in BC."),
    ("VAL A$", "The value of the number or the sum that A$ spells."),
];

/// The entry for a word, in any case or usual spelling.
pub(super) fn find(word: &str) -> Option<&'static (&'static str, &'static str)> {
    let spelling = keyword::spelling(keyword::code(word)?);
    ALL.iter()
        .find(|(usage, _)| usage.split(' ').next() == spelling)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_that_is_a_word_has_an_entry() {
        let words = (0..=u8::MAX).filter_map(keyword::spelling);
        let words = Vec::from_iter(words.filter(|it| it.starts_with(char::is_alphabetic)));
        assert_eq!(
            Vec::from_iter(words.iter().filter(|it| find(it).is_none())),
            [&""; 0]
        );
        assert_eq!(words.len(), ALL.len());
    }
}

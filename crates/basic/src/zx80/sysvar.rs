//! The ZX80's system variables: their addresses, sizes and meanings.

use crate::sysvar::{SystemVariable, system_variables};

/// The address of the first program line, just after the system variables.
pub const PROGRAM: u16 = 0x4028;

system_variables! {
    ERR_NR  0x4000 1 "The report code, less one; the first byte that SAVE writes"
    FLAGS   0x4001 1 "The interpreter's flags"
    PPC     0x4002 2 "The number of the running line"
    P_PTR   0x4004 2 "The cursor's place in the line being typed"
    E_PPC   0x4006 2 "The number of the line with the program cursor"
    VARS    0x4008 2 "The start of the variables"
    E_LINE  0x400A 2 "The start of the line being typed; SAVE stops here"
    D_FILE  0x400C 2 "The start of the display file"
    DF_EA   0x400E 2 "The start of the lower screen"
    DF_END  0x4010 2 "The end of the display file"
    DF_SZ   0x4012 1 "The number of rows in the lower screen"
    S_TOP   0x4013 2 "The first line of an automatic listing"
    X_PTR   0x4015 2 "Where a syntax error was found"
    OLDPPC  0x4017 2 "The number of the line that CONTINUE goes to"
    FLAGX   0x4019 1 "Flags for INPUT and assignment"
    T_ADDR  0x401A 2 "The next entry in the syntax table"
    SEED    0x401C 2 "The state of RND"
    FRAMES  0x401E 2 "Counts television frames, upwards"
    DEST    0x4020 2 "The variable being assigned"
    RESULT  0x4022 2 "The last value worked out; also the keyboard's debounce state"
    S_POSN  0x4024 2 "PRINT's position: 33 less the column, 23 less the row"
    CH_ADD  0x4026 2 "The character last interpreted"
}

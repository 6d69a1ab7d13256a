//! The system variables: their addresses, sizes and meanings.

/// The address of the first program line, just after the system variables.
pub const PROGRAM: u16 = 0x407D;

/// One system variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemVariable {
    /// Its name in the ZX81 manual.
    pub name: &'static str,
    /// Where it begins.
    pub address: u16,
    /// Its length in bytes.
    pub size: u16,
    /// What it holds, in a few words.
    pub meaning: &'static str,
}

macro_rules! system_variables {
    ($($name:ident $address:literal $size:literal $meaning:literal)*) => {
        $(#[doc = $meaning] pub const $name: u16 = $address;)*

        /// Every system variable, in order of address.
        pub const ALL: &[SystemVariable] = &[$(SystemVariable {
            name: stringify!($name),
            address: $address,
            size: $size,
            meaning: $meaning,
        }),*];
    };
}

pub(crate) use system_variables;

system_variables! {
    ERR_NR   0x4000  1 "The report code, less one"
    FLAGS    0x4001  1 "The interpreter's flags"
    ERR_SP   0x4002  2 "The stack pointer to restore on an error"
    RAMTOP   0x4004  2 "The first address that BASIC leaves alone"
    MODE     0x4006  1 "The cursor: K, L, F or G"
    PPC      0x4007  2 "The number of the running line"
    VERSN    0x4009  1 "Zero; the first byte that SAVE writes"
    E_PPC    0x400A  2 "The number of the line with the program cursor"
    D_FILE   0x400C  2 "The start of the display file"
    DF_CC    0x400E  2 "Where PRINT puts its next character"
    VARS     0x4010  2 "The start of the variables"
    DEST     0x4012  2 "The variable being assigned"
    E_LINE   0x4014  2 "The start of the line being typed; SAVE stops here"
    CH_ADD   0x4016  2 "The next character to interpret"
    X_PTR    0x4018  2 "Where a syntax error was found"
    STKBOT   0x401A  2 "The bottom of the calculator stack"
    STKEND   0x401C  2 "The top of the calculator stack"
    BERG     0x401E  1 "The calculator's B register"
    MEM      0x401F  2 "The start of the calculator's memories"
    DF_SZ    0x4022  1 "The number of rows in the lower screen"
    S_TOP    0x4023  2 "The first line of an automatic listing"
    LAST_K   0x4025  2 "The keys last seen down"
    DEBOUNCE 0x4027  1 "The keyboard's debounce state"
    MARGIN   0x4028  1 "Blank scan lines above and below the picture"
    NXTLIN   0x4029  2 "The address of the next line to run"
    OLDPPC   0x402B  2 "The number of the line that CONT goes to"
    FLAGX    0x402D  1 "Flags for INPUT and assignment"
    STRLEN   0x402E  2 "The length of the string being assigned to"
    T_ADDR   0x4030  2 "The next entry in the syntax table"
    SEED     0x4032  2 "The state of RND"
    FRAMES   0x4034  2 "Counts television frames, downwards"
    COORDS   0x4036  2 "The x and y of the last point plotted"
    PR_CC    0x4038  1 "The low byte of LPRINT's position in PRBUFF"
    S_POSN   0x4039  2 "PRINT's position: 33 less the column, 24 less the row"
    CDFLAG   0x403B  1 "Bit 7: in SLOW; bit 6: SLOW wanted; bit 0: a key is ready"
    PRBUFF   0x403C 33 "The printer's row of text"
    MEMBOT   0x405D 30 "The calculator's six memories"
}

/// The system variable of a name, in any case, with or without its underscore.
pub fn named(name: &str) -> Option<&'static SystemVariable> {
    named_among(ALL, name)
}

/// The same, among another BASIC's.
pub fn named_among<'a>(all: &'a [SystemVariable], name: &str) -> Option<&'a SystemVariable> {
    let plain = |name: &str| name.replace('_', "").to_ascii_uppercase();
    let wanted = plain(name);
    all.iter().find(|variable| plain(variable.name) == wanted)
}

/// The system variable that an address is part of.
pub fn containing(address: u16) -> Option<&'static SystemVariable> {
    ALL.iter()
        .find(|variable| (variable.address..variable.address + variable.size).contains(&address))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_are_found_by_name_and_by_address() {
        assert_eq!(named("dfile").unwrap().address, 16396);
        assert_eq!(containing(16437).unwrap().name, "FRAMES");
        assert_eq!(containing(PROGRAM), None);
    }
}

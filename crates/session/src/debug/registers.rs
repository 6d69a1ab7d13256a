//! The Z80's registers by name.

use zeddy_machine::Cpu;

/// The value of `@A`, `@hl`, `@BC'` and so on.
pub(super) fn register(cpu: &Cpu, word: &str) -> Option<u16> {
    let name = word.strip_prefix('@')?.to_ascii_uppercase();
    let [ix_high, ix_low] = cpu.ix.to_be_bytes();
    let [iy_high, iy_low] = cpu.iy.to_be_bytes();
    Some(match name.as_str() {
        "A" => cpu.a.into(),
        "F" => cpu.f.into(),
        "B" => cpu.b.into(),
        "C" => cpu.c.into(),
        "D" => cpu.d.into(),
        "E" => cpu.e.into(),
        "H" => cpu.h.into(),
        "L" => cpu.l.into(),
        "I" => cpu.i.into(),
        "R" => cpu.r().into(),
        "IM" => cpu.im.into(),
        "IXH" => ix_high.into(),
        "IXL" => ix_low.into(),
        "IYH" => iy_high.into(),
        "IYL" => iy_low.into(),
        "AF" => cpu.af(),
        "BC" => cpu.bc(),
        "DE" => cpu.de(),
        "HL" => cpu.hl(),
        "IX" => cpu.ix,
        "IY" => cpu.iy,
        "SP" => cpu.sp,
        "PC" => cpu.pc,
        "AF'" => cpu.af_alt,
        "BC'" => cpu.bc_alt,
        "DE'" => cpu.de_alt,
        "HL'" => cpu.hl_alt,
        "CF" => (cpu.f & 1).into(),
        "ZF" => (cpu.f >> 6 & 1).into(),
        "SF" => (cpu.f >> 7).into(),
        _ => return None,
    })
}

//! The source-level debugging data that sjasmplus writes.

use super::contents::Contents;

const NO_DEVICE: &str = "this SLD file has no labels or lines; sjasmplus writes those only \
    for a source that has a device, so it needs `DEVICE NOSLOT64K` at the top";

pub(super) fn is_sld(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim_start);
    lines.any(|line| line.starts_with("|SLD.data.version|"))
}

pub(super) fn read(text: &str) -> Result<Contents, &'static str> {
    let is_data = |record: &str| !record.is_empty() && !record.starts_with('|');
    if !text.lines().map(str::trim).any(is_data) {
        return Err(NO_DEVICE);
    }
    let mut contents = Contents::default();
    for (record, number) in text.lines().map(str::trim).zip(1..) {
        if is_data(record) && read_record(record, &mut contents).is_none() {
            contents.unread.push(number);
        }
    }
    Ok(contents)
}

fn read_record(record: &str, contents: &mut Contents) -> Option<()> {
    let fields: Vec<&str> = record.splitn(8, '|').collect();
    // The two in the middle say where a macro was defined. Its code counts as its caller's.
    let [file, place, _, _, _page, value, kind, data] = fields[..] else {
        return None;
    };
    let line = place.split(':').next()?.parse().ok()?;
    let Ok(value) = u16::try_from(value.parse::<i64>().ok()?) else {
        return Some(());
    };
    match kind {
        "T" => contents.add_code(value, file, line),
        // Older versions write only these two, and newer ones both these and L.
        "F" | "D" => contents.define(data, value, kind == "D"),
        "L" => {
            let items: Vec<&str> = data.split(',').collect();
            let (parts, traits) = items.split_at(items.len().min(3));
            let has = |wanted: &[&str]| traits.iter().any(|it| wanted.contains(it));
            if !has(&["+module", "+endmod", "+macro"]) {
                let parts: Vec<&str> = parts.iter().copied().filter(|it| !it.is_empty()).collect();
                contents.define(&parts.join("."), value, has(&["+equ", "+struct_def"]));
            }
        }
        _ => {}
    }
    Some(())
}

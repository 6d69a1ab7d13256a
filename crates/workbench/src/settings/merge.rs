//! Puts one window's changes into settings that another window may have changed too.

use toml::{Table, Value};

/// The lists that every window adds to: their table, their key, their length, and whether the
/// newest item comes first.
const LISTS: [(&str, &str, usize, bool); 2] = [
    ("window", "recent", 10, true),
    ("console", "history", 100, false),
];

/// Changes in `file` just what differs between `before` and `now`. What lies under a key of a
/// table is one value, since half of a layout or of a key map is no use.
pub(super) fn merge(file: &mut Table, before: &Table, now: &Table) {
    for (name, table) in now {
        match (file.get_mut(name), before.get(name), table) {
            (Some(Value::Table(file)), Some(Value::Table(before)), Value::Table(now)) => {
                merge_table(name, file, before, now)
            }
            (_, Some(before), now) if before == now => {}
            _ => _ = file.insert(name.clone(), table.clone()),
        }
    }
}

fn merge_table(name: &str, file: &mut Table, before: &Table, now: &Table) {
    file.retain(|key, _| now.contains_key(key) || !before.contains_key(key));
    let changes = now
        .iter()
        .filter(|&(key, now)| before.get(key) != Some(now));
    for (key, value) in changes {
        let list = LISTS.iter().find(|list| (list.0, list.1) == (name, key));
        let merged = list.and_then(|&(.., length, is_newest_first)| {
            let newest_first = |table: &Table| {
                let mut items = table.get(key)?.as_array()?.clone();
                if !is_newest_first {
                    items.reverse();
                }
                Some(items)
            };
            let mut items = merge_list(
                newest_first(file)?,
                &newest_first(before)?,
                &newest_first(now)?,
            );
            items.truncate(length);
            if !is_newest_first {
                items.reverse();
            }
            Some(Value::Array(items))
        });
        file.insert(key.clone(), merged.unwrap_or_else(|| value.clone()));
    }
}

/// The lists have their newest item first.
fn merge_list(mut file: Vec<Value>, before: &[Value], now: &[Value]) -> Vec<Value> {
    let is_old = |items: &[Value]| {
        let mut old = before.iter();
        items.iter().all(|item| old.any(|old| old == item))
    };
    let count = (0..now.len()).find(|&count| is_old(&now[count..]));
    let added = &now[..count.unwrap_or(now.len())];
    file.retain(|item| !added.contains(item) && (now.contains(item) || !before.contains(item)));
    [added, &file].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(file: &str, before: &str, now: &str) -> Table {
        let table = |keys: &str| format!("[window]\n{keys}").parse::<Table>().unwrap();
        let mut file = table(file);
        merge(&mut file, &table(before), &table(now));
        file["window"].as_table().unwrap().clone()
    }

    #[test]
    fn each_window_keeps_its_changes() {
        let table = merged(
            "a = 2\nb = 1\nc = 1",
            "a = 1\nb = 1\nc = 1\nd = 1",
            "a = 1\nb = 3\nd = 1",
        );
        assert_eq!(table, "a = 2\nb = 3".parse().unwrap());
    }

    #[test]
    fn recent_files_are_joined_and_can_be_cleared() {
        let (file, before) = ("recent = ['theirs', 'a', 'b']", "recent = ['a', 'b']");
        for (now, expected) in [
            ("['ours', 'a', 'b']", "['ours', 'theirs', 'a', 'b']"),
            ("['b', 'a']", "['b', 'theirs', 'a']"),
            ("[]", "['theirs']"),
        ] {
            let table = merged(file, before, &format!("recent = {now}"));
            assert_eq!(table, format!("recent = {expected}").parse().unwrap());
        }
    }
}

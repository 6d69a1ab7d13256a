//! Names for addresses, and the source lines of code, from assemblers' files.

mod contents;
mod file;
mod listing;
mod origin;
mod sld;
mod sources;
mod table;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use zeddy_basic::{Basic, sysvar};

pub use file::SymbolFile;
pub(crate) use file::{is_worth_telling, names_beside};
pub(crate) use origin::likely_origins;
pub use sources::SourceLine;
use sources::Sources;
pub(crate) use sources::names_file;

/// Below this lies the ROM, where most of a program's symbols are only numbers such as a width.
pub(crate) const LOWEST_RAM: u16 = 0x2000;
/// Keeps the last label from claiming the mirror in which the display file runs.
const LONGEST_ROUTINE: u16 = 0x3FFF;

/// The system variables' names, and the labels of the user's program.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    index: Arc<Index>,
    /// Whose system variables have names.
    pub(crate) basic: Basic,
}

#[derive(Debug, Default)]
struct Index {
    files: Vec<Arc<SymbolFile>>,
    by_name: BTreeMap<String, u16>,
    by_lower_case: HashMap<String, u16>,
    /// Without the names that are known to be constants.
    by_address: BTreeMap<u16, String>,
    sources: Sources,
}

/// An address as the label at or before it. It prints as `draw` or `draw+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label<'a> {
    /// The label.
    pub name: &'a str,
    /// How far past it the address is.
    pub offset: u16,
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset {
            0 => f.pad(self.name),
            offset => f.pad(&format!("{}+{offset}", self.name)),
        }
    }
}

impl Symbols {
    /// Where two files define one name, the later one's holds.
    pub(crate) fn of(files: Vec<Arc<SymbolFile>>, basic: Basic) -> Self {
        let definitions = || files.iter().flat_map(|file| &file.contents.definitions);
        let constants: HashSet<&str> = definitions()
            .filter(|definition| definition.is_constant)
            .map(|definition| definition.name.as_str())
            .collect();
        let mut index = Index::default();
        for definition in definitions() {
            let (name, value) = (&definition.name, definition.value);
            index.by_name.insert(name.clone(), value);
            index.by_lower_case.insert(name.to_lowercase(), value);
        }
        for definition in definitions() {
            let (name, value) = (&definition.name, definition.value);
            if index.by_name[name] == value && !constants.contains(name.as_str()) {
                let label = index.by_address.entry(value);
                label.or_insert_with(|| name.clone());
            }
        }
        files.iter().for_each(|file| index.sources.add(file));
        index.files = files;
        let index = Arc::new(index);
        Self { index, basic }
    }

    /// The files that have been read, oldest first.
    pub fn files(&self) -> &[Arc<SymbolFile>] {
        &self.index.files
    }

    /// The name of exactly this address.
    pub fn name_at(&self, address: u16) -> Option<&str> {
        let mut variables = self.basic.system_variables().iter();
        let mut variable = || variables.find(|variable| variable.address == address);
        let label = self.index.by_address.get(&address);
        label.map(String::as_str).or_else(|| Some(variable()?.name))
    }

    /// The user's last label at or before an address. In the ROM, only one that is exactly there.
    pub fn label_before(&self, address: u16) -> Option<Label<'_>> {
        let lowest = address.saturating_sub(LONGEST_ROUTINE).max(LOWEST_RAM);
        let mut before = self.index.by_address.range(lowest.min(address)..=address);
        before.next_back().map(|(start, name)| Label {
            name,
            offset: address - start,
        })
    }

    /// The address of a name, in any case.
    pub fn address_of(&self, name: &str) -> Option<u16> {
        let in_any_case = || self.index.by_lower_case.get(&name.to_lowercase());
        let label = self.index.by_name.get(name).or_else(in_any_case);
        let variable = || sysvar::named_among(self.basic.system_variables(), name);
        label.copied().or_else(|| Some(variable()?.address))
    }

    /// Whether it is one of the user's own names.
    pub(crate) fn is_label(&self, name: &str) -> bool {
        self.index.by_lower_case.contains_key(&name.to_lowercase())
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let labels = self.index.by_name.keys().map(String::as_str);
        labels.chain(self.basic.system_variables().iter().map(|it| it.name))
    }

    /// The user's own names.
    pub(crate) fn by_name(&self) -> &BTreeMap<String, u16> {
        &self.index.by_name
    }

    /// How many names the user's files have.
    pub fn count(&self) -> usize {
        self.index.by_name.len()
    }
}

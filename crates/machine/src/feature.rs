//! The hardware that can be fitted on demand, and the record of a demand.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{AddOn, zxpand};

/// Hardware that a program can turn out to need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Feature {
    /// RAM at 8-16K.
    LowRam,
    /// RAM above 32K.
    UpperRam,
    /// Code at 32-48K.
    M1Not,
    /// WRX hi-res.
    Wrx,
    /// 64 characters in RAM at 8-16K.
    Udg,
    /// 128 characters in RAM at 8-16K.
    Chr128,
    /// The Quicksilva character board.
    Quicksilva,
    /// Chroma 81 colour.
    Chroma,
    /// ZON X-81 sound.
    ZonX,
    /// A printer.
    Printer,
    /// The ZXpand card reader.
    Zxpand,
    /// A speech synthesiser, which is not emulated.
    Speech,
    /// A board with its own ROM at 8-16K, for hi-res or for characters, which is not emulated.
    ExtraRom,
    /// The Quicksilva sound board.
    QsSound,
}

impl Feature {
    /// Every feature that can be fitted.
    pub fn emulated() -> impl Iterator<Item = Self> {
        let others = [Self::UpperRam, Self::Udg, Self::Chr128, Self::Quicksilva];
        AddOn::ALL.iter().map(|it| it.feature).chain(others)
    }

    /// Whether it can be fitted.
    pub fn is_emulated(self) -> bool {
        Self::emulated().any(|feature| feature == self)
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LowRam => "RAM at 8-16K",
            Self::UpperRam => "RAM above 32K",
            Self::M1Not => "M1NOT",
            Self::Wrx => "WRX hi-res",
            Self::Udg => "UDG characters",
            Self::Chr128 => "CHR$128 characters",
            Self::Quicksilva => "a QS character board",
            Self::Chroma => "Chroma 81 colour",
            Self::ZonX => "ZON X-81 sound",
            Self::Printer => "a printer",
            Self::Zxpand => "a ZXpand",
            Self::Speech => "a speech synthesiser",
            Self::ExtraRom => "an add-on's ROM",
            Self::QsSound => "a QS sound board",
        })
    }
}

/// A set of the features that can be fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeSet<Feature>", into = "BTreeSet<Feature>")]
pub struct Features(u32);

impl Features {
    /// Whether a feature is in the set.
    pub fn contains(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    /// Adds a feature or takes it out. One that is not emulated stays out.
    pub fn set(&mut self, feature: Feature, included: bool) {
        let included = included && feature.is_emulated();
        self.0 = self.0 & !(1 << feature as u32) | u32::from(included) << feature as u32;
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        let mut set = Self::default();
        features
            .into_iter()
            .for_each(|feature| set.set(feature, true));
        set
    }
}

impl From<BTreeSet<Feature>> for Features {
    fn from(features: BTreeSet<Feature>) -> Self {
        features.into_iter().collect()
    }
}

impl From<Features> for BTreeSet<Feature> {
    fn from(set: Features) -> Self {
        Feature::emulated()
            .filter(|&feature| set.contains(feature))
            .collect()
    }
}

/// The first time that a program reached for a feature that was not fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demand {
    /// What it reached for.
    pub feature: Feature,
    /// The address or port that it used, if any.
    pub address: u16,
    /// Whether the feature was then fitted.
    pub met: bool,
}

impl Demand {
    /// What the program did, as a phrase: `writes to $2000`.
    pub fn evidence(&self) -> String {
        let action = match self.feature {
            Feature::LowRam | Feature::UpperRam | Feature::Quicksilva => "writes to",
            Feature::QsSound => "sets a volume through",
            Feature::Zxpand if self.address == 0 => return "names a file on its card".to_owned(),
            Feature::Zxpand if self.address as u8 != zxpand::PORT => "calls its routine at",
            Feature::M1Not => "runs code at",
            Feature::Wrx => "draws a bitmap from",
            Feature::Udg | Feature::Chr128 => "draws characters from",
            Feature::Chroma => "uses port",
            Feature::ExtraRom => "looks for code or characters at",
            Feature::ZonX | Feature::Printer | Feature::Zxpand | Feature::Speech => {
                return format!("uses port ${:02X}", self.address as u8);
            }
        };
        format!("{action} ${:04X}", self.address)
    }
}

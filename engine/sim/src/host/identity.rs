//! What a mod says of itself: its id, its version, and the mods that it needs.

use std::fmt;

use gameplay_api::abi::EC_ABI_VERSION;
use semver::{Op, Version, VersionReq};

use crate::Mods;

/// A mod's id, its version, and the mods that it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// From 1 to 64 of `a-z`, `0-9`, `_` and `-`.
    pub id: String,
    /// Such as `1.2.0`.
    pub version: String,
    /// The mods that load before it, and whose names its scripts can use.
    pub needs: Vec<Need>,
}

/// A mod that another needs. It is written `wind`, `wind@1.2` or `wind@>=1.2,<3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// Its id.
    pub id: String,
    /// The versions that will do, as Cargo reads them; any, if there is none.
    versions: Option<VersionReq>,
}

impl Identity {
    /// Says why this can't be a mod's id.
    pub fn check_id(id: &str) -> Result<(), String> {
        let allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_-".contains(&byte);
        if (1..=64).contains(&id.len()) && id.bytes().all(allowed) {
            return Ok(());
        }
        Err(format!("the id `{id}` must be 1 to 64 of a-z, 0-9, `_` and `-`"))
    }

    /// Says why this can't be compared with what another mod needs.
    pub fn check_version(version: &str) -> Result<(), String> {
        parse_version(version)
            .map(drop)
            .ok_or_else(|| format!("the version `{version}` must be like `1.2.0`"))
    }

    /// Says why a mod that was built for this ABI can't be loaded.
    pub fn check_abi(abi: u32) -> Result<(), String> {
        let advice = match abi {
            EC_ABI_VERSION => return Ok(()),
            ..EC_ABI_VERSION => "build it again",
            _ => "it needs a newer Embercast",
        };
        Err(format!("it was built for mod ABI {abi}, and this engine has ABI {EC_ABI_VERSION}; {advice}"))
    }
}

impl Need {
    /// Reads one, or says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (id, versions) = text.split_once('@').map_or((text, None), |(id, rest)| (id, Some(rest)));
        let wrong = || format!("the need `{text}` must be like `wind`, `wind@1.2` or `wind@>=1.2,<3`");
        Identity::check_id(id.trim()).map_err(|_| wrong())?;
        let versions = versions.map(VersionReq::parse).transpose().map_err(|_| wrong())?;
        Ok(Self { id: id.trim().into(), versions })
    }

    /// Whether this version of the mod will do. A stock mod only ever grows, so `base@0.1` takes every later one.
    pub fn accepts(&self, version: &str) -> bool {
        let Some(mut wanted) = self.versions.clone() else { return true };
        if Mods::stock().iter().any(|stock| stock.id == self.id) {
            let plain = wanted.comparators.iter_mut().filter(|part| part.op == Op::Caret);
            plain.for_each(|part| part.op = Op::GreaterEq);
        }
        parse_version(version).is_some_and(|found| wanted.matches(&found))
    }
}

impl fmt::Display for Need {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.versions {
            Some(versions) => write!(out, "{}@{}", self.id, versions.to_string().replace([' ', '^'], "")),
            None => out.write_str(&self.id),
        }
    }
}

/// `1` and `1.2` are read as `1.0.0` and `1.2.0`.
fn parse_version(text: &str) -> Option<Version> {
    ["", ".0", ".0.0"].iter().find_map(|rest| Version::parse(&format!("{text}{rest}")).ok())
}

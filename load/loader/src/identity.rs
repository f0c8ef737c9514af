//! What a mod says of itself: its id, its version, and the mods that it needs.

use std::fmt;

use semver::{Op, Version, VersionReq};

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

/// The longest that an id may be.
const ID_LIMIT: usize = 64;

/// What is wrong with something that a mod says of itself.
#[derive(Clone, Debug, thiserror::Error)]
pub enum IdentityError {
    /// With this id.
    #[error("the id `{0}` must be 1 to {ID_LIMIT} of a-z, 0-9, `_` and `-`")]
    Id(String),
    /// With this version.
    #[error("the version `{0}` must be like `1.2.0`")]
    Version(String),
    /// With this need.
    #[error("the need `{0}` must be like `wind`, `wind@1.2` or `wind@>=1.2,<3`")]
    Need(String),
}

impl Identity {
    /// Whether this can be a mod's id.
    pub fn check_id(id: &str) -> Result<(), IdentityError> {
        let allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_-".contains(&byte);
        let is_id = (1..=ID_LIMIT).contains(&id.len()) && id.bytes().all(allowed);
        if is_id { Ok(()) } else { Err(IdentityError::Id(id.into())) }
    }

    /// Whether this can be compared with what another mod needs.
    pub fn check_version(version: &str) -> Result<(), IdentityError> {
        parse_version(version).map(drop).ok_or_else(|| IdentityError::Version(version.into()))
    }
}

impl Need {
    /// Reads one.
    pub fn parse(text: &str) -> Result<Self, IdentityError> {
        let (id, versions) = text.split_once('@').map_or((text, None), |(id, rest)| (id, Some(rest)));
        let wrong = || IdentityError::Need(text.into());
        Identity::check_id(id.trim()).map_err(|_| wrong())?;
        let versions = versions.map(VersionReq::parse).transpose().map_err(|_| wrong())?;
        Ok(Self { id: id.trim().into(), versions })
    }

    /// Whether this version of the mod will do. A stock mod only ever grows, so `base@0.1` takes every later one.
    pub fn accepts(&self, version: &str) -> bool {
        let Some(mut wanted) = self.versions.clone() else { return true };
        if crate::stock().iter().any(|stock| stock.id == self.id) {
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

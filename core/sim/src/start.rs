//! How a game begins.

use serde::{Deserialize, Serialize};

/// How hard the game is. Scripts read it as `skill`: 1, 2 or 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Skill {
    Easy = 1,
    #[default]
    Medium,
    Hard,
}

impl Skill {
    /// From the easiest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// How a game begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// In which room, if not the project's first. It is for whoever makes the stage.
    pub room: Option<String>,
    /// At which spawn, if not the room's start.
    pub spawn: Option<String>,
    /// The seed of its random numbers.
    pub seed: u64,
    /// How hard it is.
    pub skill: Skill,
}

/// A word is the name of no skill level.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the skill levels are easy, medium and hard")]
pub struct UnknownSkill;

impl std::str::FromStr for Skill {
    type Err = UnknownSkill;

    fn from_str(text: &str) -> Result<Self, UnknownSkill> {
        Self::ALL.into_iter().find(|skill| skill.name().eq_ignore_ascii_case(text)).ok_or(UnknownSkill)
    }
}

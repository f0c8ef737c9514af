//! What an import tells its user.

use std::collections::HashSet;

/// What an import did, and what it could not do.
#[derive(Debug, Default)]
pub struct Report {
    /// The ids of the rooms.
    pub rooms: Vec<String>,
    /// How many textures and sprite frames they have of their own.
    pub pictures: usize,
    /// How many sounds.
    pub sounds: usize,
    /// The choices that the import made, as sentences.
    pub notes: Vec<String>,
    /// What the source has and the project lacks, each once.
    pub left_out: Vec<Omission>,
    listed: HashSet<Omission>,
}

/// Something that was not carried over.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Omission {
    /// What the source calls it.
    pub what: String,
    /// The reason, and what took its place if anything did.
    pub why: String,
}

impl Report {
    pub(crate) fn note(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        if !self.notes.contains(&sentence) {
            self.notes.push(sentence);
        }
    }

    pub(crate) fn leave_out(&mut self, what: impl Into<String>, why: impl Into<String>) {
        let omission = Omission { what: what.into(), why: why.into() };
        if self.listed.insert(omission.clone()) {
            self.left_out.push(omission);
        }
    }
}

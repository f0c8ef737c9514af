//! The translations that a game and its mods have in `lang`, and which language is played in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_files::Folder;
use embercast_words::{Language, Phrases, Translation, Words};
use embercast_world::{Problem, Problems, Source, limits, stem_of};

const FOLDER: &str = "lang";
/// Where a mod lists the texts that are inside its library.
const LIBRARY_TEXTS: &str = "lang/library.pot";

/// A game has no translation into a language that was asked for. It says which there are.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct UnknownLanguage(String);

#[derive(Clone, Debug)]
struct LanguageFile {
    language: Language,
    folder: Folder,
    path: PathBuf,
}

impl LanguageFile {
    fn read(&self, problems: &mut Problems) -> Option<Translation> {
        let source = problems.keep(read_source(&self.folder, &self.path))?;
        Some(Translation::read(&source, problems))
    }
}

fn read_source(folder: &Folder, path: &Path) -> Result<Arc<Source>, Problem> {
    embercast_words::decode(&folder.shown(path), &folder.read(path, limits::TEXT_BYTES)?)
}

/// A game's languages. A file is read when its language is chosen.
#[derive(Clone, Debug)]
pub struct Languages {
    /// The project's first.
    files: Vec<LanguageFile>,
    folders: Vec<Folder>,
    /// In the order of their codes, with the one that needs no file.
    known: Vec<Language>,
    /// What the command line asked for.
    asked: Option<Language>,
    /// What the player's system prefers.
    of_system: Option<Language>,
}

impl Languages {
    pub(super) fn list(folders: &[Folder]) -> Self {
        let mut files = Vec::new();
        for folder in folders {
            for path in folder.list_files(FOLDER, &["po"]) {
                let language = Language::from_code(&stem_of(&path));
                files.extend(language.map(|language| LanguageFile {
                    language,
                    folder: folder.clone(),
                    path,
                }));
            }
        }
        let mut known: Vec<Language> = files.iter().map(|file| file.language.clone()).collect();
        known.push(Language::default());
        known.sort();
        known.dedup();
        Self { files, folders: folders.to_vec(), known, asked: None, of_system: None }
    }

    /// Each that the game can be played in.
    pub fn known(&self) -> &[Language] {
        &self.known
    }

    /// The game's language that is nearest to a code.
    pub fn find(&self, code: &str) -> Result<Language, UnknownLanguage> {
        let nearest = Language::from_code(code).and_then(|wanted| wanted.nearest(&self.known).cloned());
        nearest.ok_or_else(|| {
            let codes: Vec<&str> = self.known.iter().map(Language::code).collect();
            let codes = codes.join(", ");
            UnknownLanguage(format!("unknown language `{code}`; this game has {codes}"))
        })
    }

    /// Has the game played in a language, whatever the settings say.
    pub fn ask_for(&mut self, language: Language) {
        self.asked = Some(language);
    }

    /// Takes the system's locales, the most wanted first, for when the settings name no language.
    pub fn prefer(&mut self, locales: &[String]) {
        self.of_system = locales.iter().find_map(|code| self.find(code).ok());
    }

    /// The language to play in, given the one that the settings name.
    pub(crate) fn choose(&self, of_settings: Option<Language>) -> Language {
        self.asked.clone().or(of_settings).or(self.of_system.clone()).unwrap_or_default()
    }

    /// A language's texts, as far as its files are right. A variety falls back on the wider language.
    pub fn words(&self, language: &Language, problems: &mut Problems) -> Words {
        let files =
            language.and_wider().flat_map(|wider| self.files.iter().filter(move |it| it.language == wider));
        let translations: Vec<Translation> = files.filter_map(|file| file.read(problems)).collect();
        let listed = if translations.is_empty() { Phrases::default() } else { self.library_texts(problems) };
        Words::new(language.clone(), translations, listed.into_iter().map(|phrase| phrase.text).collect())
    }

    /// Every file of every language.
    pub(crate) fn translations(&self, problems: &mut Problems) -> Vec<Translation> {
        self.files.iter().filter_map(|file| file.read(problems)).collect()
    }

    /// The texts that are inside the mods' libraries and the engine.
    pub(crate) fn library_texts(&self, problems: &mut Problems) -> Phrases {
        let mut phrases = Phrases::default();
        for folder in &self.folders {
            let source =
                folder.find(LIBRARY_TEXTS).and_then(|file| problems.keep(read_source(folder, &file)));
            phrases.extend(source.iter().flat_map(|source| Phrases::read(source, problems)));
        }
        phrases
    }

    /// A warning for each file that was meant to be a translation, and is not read.
    pub(super) fn unused_files(folder: &Folder) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for path in folder.list(FOLDER) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_used = name.strip_suffix(".po").and_then(Language::from_code).is_some();
            let is_misnamed = name.ends_with(".po") || name.ends_with(".po.txt");
            let is_nested = Language::from_code(&name).is_some() && !name.contains('.');
            if !is_used && (is_misnamed || is_nested) {
                let why =
                    "this is not used: a translation is named after its language's code, like lang/de.po";
                warnings.push(Problem::in_file(folder.shown(&path), why).into_warning());
            }
        }
        warnings
    }
}

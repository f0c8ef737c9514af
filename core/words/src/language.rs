//! Languages' codes, and which of a game's languages is nearest to one that is asked for.

use std::fmt;

/// What each language calls itself.
const NAMES: &str = "ar العربية,bg Български,bn বাংলা,ca Català,cs Čeština,da Dansk,de Deutsch,el Ελληνικά,\
    en English,eo Esperanto,es Español,et Eesti,eu Euskara,fa فارسی,fi Suomi,fr Français,ga Gaeilge,gl Galego,\
    he עברית,hi हिन्दी,hr Hrvatski,hu Magyar,id Indonesia,is Íslenska,it Italiano,ja 日本語,ko 한국어,lt Lietuvių,\
    lv Latviešu,nb Norsk bokmål,nl Nederlands,pl Polski,pt Português,ro Română,ru Русский,sk Slovenčina,\
    sl Slovenščina,sr Српски,sv Svenska,ta தமிழ்,th ไทย,tr Türkçe,uk Українська,ur اردو,vi Tiếng Việt,zh 中文,\
    zh-hans 简体中文,zh-hant 繁體中文";

/// Systems name Chinese by its region, and translators by its script.
const CHINESE: [(&str, &str); 4] =
    [("zh-cn", "zh-hans"), ("zh-sg", "zh-hans"), ("zh-tw", "zh-hant"), ("zh-hk", "zh-hant")];

/// A language, perhaps with a script or a region. It displays as its code: `de`, `pt-br`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Language(String);

/// The language of texts that are not translated.
impl Default for Language {
    fn default() -> Self {
        Self("en".into())
    }
}

impl Language {
    /// Reads a code as people and systems write it: `de`, `pt-BR`, `de_AT.UTF-8`.
    pub fn from_code(code: &str) -> Option<Self> {
        let code = code.trim().split(['.', '@']).next()?.replace('_', "-").to_ascii_lowercase();
        if code == "c" || code == "posix" {
            return Some(Self::default());
        }
        let mut parts = code.split('-');
        let main = parts.next()?;
        let is_code = matches!(main.len(), 2 | 3)
            && main.bytes().all(|byte| byte.is_ascii_lowercase())
            && parts.all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        let by_script = CHINESE.iter().find(|(by_region, _)| *by_region == code);
        is_code.then(|| Self(by_script.map_or(code, |(_, by_script)| (*by_script).into())))
    }

    /// In lower case, with `-` between its parts.
    pub fn code(&self) -> &str {
        &self.0
    }

    /// What its own speakers call it, or else its code.
    pub fn name(&self) -> String {
        let names = || NAMES.split(',').filter_map(|entry| entry.split_once(' '));
        let named = self.and_wider().find_map(|wider| names().find(|(code, _)| *code == wider.0));
        match named {
            Some((code, name)) if code == self.0 => name.into(),
            Some((code, name)) => format!("{name} ({})", self.0[code.len() + 1..].to_uppercase()),
            None => self.0.clone(),
        }
    }

    /// Itself, and then each language that it is a variety of: `de-at`, `de`.
    pub fn and_wider(&self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.clone()), |last| Some(Self(last.0.rsplit_once('-')?.0.into())))
    }

    /// The same language among some, or a wider one, or else another variety.
    pub fn nearest<'a>(&self, among: &'a [Self]) -> Option<&'a Self> {
        let wider = self.and_wider().find_map(|wider| among.iter().find(|known| **known == wider));
        wider.or_else(|| among.iter().find(|known| known.and_wider().last() == self.and_wider().last()))
    }
}

impl fmt::Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

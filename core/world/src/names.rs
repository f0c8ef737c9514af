//! How names are compared, and what a file's name makes it called.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

/// A file's name without its extension, in lower case: what other files call it.
pub fn name_of(file: &Path) -> String {
    stem_of(file).to_lowercase()
}

/// A file's name without its extension. macOS stores `é` as two characters, and a keyboard types it as one.
pub fn stem_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().nfc().collect()
}

/// A name as names are compared: in lower case, and with each accent joined to its letter.
pub fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.nfc().collect::<String>().to_lowercase() }
}

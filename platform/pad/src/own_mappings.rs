//! The mappings of pads that the player has supplied, in SDL's format and from SDL's places.

use std::env;
use std::path::PathBuf;

const FILE: &str = "gamecontrollerdb.txt";
/// The community's whole database is about a tenth of this.
const MOST_BYTES: usize = 8 << 20;

/// One on each line. A later one counts for more, and Steam's come last.
pub(crate) fn read() -> String {
    let in_settings = embercast_disk::places::settings().map(|folder| folder.join(FILE));
    let named = env::var_os("SDL_GAMECONTROLLERCONFIG_FILE").map(PathBuf::from);
    let files = in_settings.into_iter().chain(named).filter(|file| embercast_disk::is_file(file));
    let read = files.filter_map(|file| embercast_disk::read_start(&file, MOST_BYTES).ok());
    let mut texts: Vec<String> = read.map(|bytes| text_of(&bytes)).collect();
    texts.extend(env::var("SDL_GAMECONTROLLERCONFIG"));
    texts.join("\n")
}

fn text_of(file: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(file);
    text.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_with_a_byte_order_mark_keeps_its_first_line() {
        assert_eq!([text_of(b"\xef\xbb\xbf03,a"), text_of(b"\xff\xfe0\x003\0,\0a\0")], ["03,a", "03,a"]);
    }
}

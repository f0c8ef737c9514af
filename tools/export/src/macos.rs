//! Makes an export into an application for macOS.

use std::path::{Path, PathBuf};

use quick_xml::escape::escape;

use crate::contents::{Contents, Origin};
use crate::icon::Icon;
use crate::{STOCK, listing};

/// Moves everything into `ID.app`, and gives the program's path in there.
pub(crate) fn bundle(contents: &mut Contents, program: &Path, id: &str, title: &str, icon: &Icon) -> PathBuf {
    let inside = Path::new(&format!("{id}.app")).join("Contents");
    let code = inside.join("MacOS");
    let resources = inside.join("Resources");
    for (path, origin) in std::mem::take(&mut contents.files) {
        let folder = if path == program || path.starts_with(STOCK) { &code } else { &resources };
        contents.files.insert(folder.join(path), origin);
    }
    let added = [
        (inside.join("Info.plist"), description(&program.to_string_lossy(), id, title).into_bytes()),
        (resources.join("icon.icns"), icon.for_macos()),
        // The application is moved about without the folder that it was exported into.
        (resources.join(listing::FILE), listing::MARK.into()),
    ];
    contents.files.extend(added.map(|(path, bytes)| (path, Origin::Bytes(bytes))));
    code.join(program)
}

fn description(program: &str, id: &str, title: &str) -> String {
    let title = title.replace(char::is_control, " ");
    let texts = [
        ("CFBundleDisplayName", &*title),
        ("CFBundleExecutable", program),
        ("CFBundleIconFile", "icon.icns"),
        ("CFBundleIdentifier", &format!("games.embercast.{}", id.replace('_', "-"))),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", &title),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleVersion", "1"),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    let entries =
        texts.map(|(key, text)| format!("  <key>{key}</key><string>{}</string>\n", escape(text))).concat();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{entries}  \
         <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n"
    )
}

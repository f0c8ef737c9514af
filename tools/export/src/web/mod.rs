//! Makes a project into a folder that any file server can serve as a game.
//!
//! Every name but the page's own holds a hash of what it stands for, so no cache can mix two versions of a game.

mod packs;
mod runtime;

use std::path::{Path, PathBuf};

use embercast_game::Game;
use embercast_loader::Platform;
use embercast_packs::{Selection, is_notice, is_readme};
use embercast_world::Problems;
use quick_xml::escape::escape;
pub use runtime::WebRuntime;
use serde_json::json;

use crate::contents::{self, Contents, Origin};
use crate::icon::Icon;
use crate::runtime::OWN_NOTICES;
use crate::{Exported, LICENCES, listing, placing, zipping};

const PAGE: &str = "index.html";
const ICON_EDGE: u32 = 192;

/// A name that is another whenever these bytes are.
fn name_for(bytes: &[u8]) -> String {
    listing::hash(bytes)[..16].to_owned()
}

/// Names each mod that has only native code. It runs none of them.
pub fn check_mods_for_web(selection: &Selection) -> Result<(), Problems> {
    let mut problems = Problems::default();
    for chosen in selection.mods() {
        problems.keep(contents::libraries(chosen, Platform::SANDBOX));
    }
    problems.or(())
}

/// Checks `game`, which was opened with the mods of `selection`, and writes its page into the folder or the zip file
/// `output`, as safely as [`export`](crate::export) does.
pub fn export_for_web(
    game: &Game,
    selection: &Selection,
    runtime: WebRuntime,
    output: &Path,
) -> Result<Exported, Problems> {
    let project = game.project();
    let played = Contents::of_game(game, selection, Platform::SANDBOX, &|_| Ok(false))?;

    let mut site = Contents::default();
    let mut add = |path: PathBuf, bytes: Vec<u8>| _ = site.files.insert(path, Origin::Bytes(bytes));
    for (path, origin) in &played.files {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if is_notice(&name) || is_readme(&name) {
            add(Path::new(LICENCES).join(path), origin.read()?.into_owned());
        }
    }
    for (name, text) in OWN_NOTICES {
        add(Path::new(LICENCES).join(name), text.into());
    }
    add("icon.png".into(), Icon::of(project)?.png(ICON_EDGE));

    let mut listed = Vec::new();
    for pack in packs::of(game, played)? {
        let file = format!("files/{}.bin", name_for(&pack.bytes));
        listed.push(json!({"file": file, "needed": pack.needed.word(), "holds": pack.holds}));
        add(file.into(), pack.bytes);
    }
    let engine = format!("engine/{}", name_for(&Vec::from_iter(runtime.files.values().flatten().copied())));
    let code = json!({"file": format!("{engine}/{}", runtime::CODE), "bytes": runtime.code_bytes()});
    let id = contents::plain_id(project);
    let manifest = json!({"id": id, "title": project.title, "engine": code, "packs": listed}).to_string();
    let manifest_file = format!("files/{}.json", name_for(manifest.as_bytes()));
    // The title goes in last, so that nothing in it is taken for a blank.
    let page = runtime.page.replace("{engine}", &engine).replace("{manifest}", &manifest_file);
    add(PAGE.into(), page.replace("{title}", &escape(project.title.replace(char::is_control, " "))).into());
    add(manifest_file.into(), manifest.into());
    for (name, bytes) in runtime.files {
        add(Path::new(&engine).join(name), bytes);
    }

    placing::check_apart(project, selection, output)?;
    let is_zipped = zipping::is_wanted(output);
    let program = if is_zipped {
        // Sites that host games look for the page at the top.
        zipping::write(&site, None, Path::new(""), output)?;
        PAGE.into()
    } else {
        placing::place(&site, None, output)?;
        output.join(PAGE)
    };
    Ok(Exported { program, is_zipped, files: site.files.len() + 1, warnings: Vec::new() })
}

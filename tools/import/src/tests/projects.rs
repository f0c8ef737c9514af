//! Where an import may write, and what a second one keeps.

use super::*;

fn cellar(walls: &str) -> String {
    map([3, 1], "", &layer(r#"name="walls""#, walls))
}

#[test]
fn a_first_import_needs_an_absent_or_empty_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("game/notes.txt", "mine");
    assert_says(&sandbox.refusal(&cellar("1,0,0")), "absent or empty");
    assert!(sandbox.try_import("cellar.tmx", &[], true).is_err(), "not even by force");

    std::fs::remove_file(sandbox.path("game/notes.txt")).unwrap();
    sandbox.import(&cellar("1,0,0"));
    let mut names: Vec<_> =
        std::fs::read_dir(sandbox.path("game")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["game.toml", "imports.toml", "rooms", "textures"]);
}

#[test]
fn a_project_that_no_import_made_is_entered_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.write("game/game.toml", "start = 'hall'");
    sandbox.write("game/Rooms/hall.toml", "grid = '.'\nspawn.start.at = [0.5, 0.5]");
    assert_says(&sandbox.refusal(&cellar("1,0,0")), "--force");
    sandbox.try_import("cellar.tmx", &[], true).unwrap();
    assert_eq!(sandbox.game().project().room_ids(), ["cellar", "hall"]);
    assert_eq!(sandbox.read("game/game.toml"), "start = 'hall'");
}

#[test]
fn importing_again_updates_that_room_and_leaves_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.import(&cellar("1,0,0"));
    sandbox.write("yard.tmx", cellar("0,1,0"));
    sandbox.try_import("yard.tmx", &[], false).unwrap();
    sandbox.write("game/game.toml", "title = 'Mine'\nstart = 'yard'");
    RgbaImage::from_pixel(64, 16, Rgba(WHITE)).save(sandbox.path("sheet.png")).unwrap();
    let before = sandbox.everything();

    let (room, _) = sandbox.import(&cellar("0,0,1"));
    assert_eq!((shapes(&room).as_str(), sandbox.quarters(&cell(&room, 2, 0).face)), ("..#", [WHITE; 4]));
    let changed = sandbox.everything().into_iter().filter(|(path, bytes)| before.get(path) != Some(bytes));
    let expected =
        ["cellar.tmx", "game/imports.toml", "game/rooms/cellar.toml", "game/textures/cellar-sheet_0.png"];
    assert_eq!(changed.map(|(path, _)| path).collect::<Vec<_>>(), expected.map(|name| sandbox.path(name)));
}

#[test]
fn a_room_edited_since_its_import_needs_force() {
    let sandbox = Sandbox::new();
    sandbox.import(&cellar("1,0,0"));
    sandbox.write("game/rooms/cellar.toml", sandbox.read("game/rooms/cellar.toml").replace('\n', "\r\n"));
    assert_eq!(shapes(&sandbox.import(&cellar("0,1,0")).0), ".#.", "other line ends are no edit");

    sandbox.write("game/rooms/cellar.toml", sandbox.read("game/rooms/cellar.toml") + "# Mine.\n");
    assert_says(&sandbox.refusal(&cellar("0,0,2")), "edited since its import; `--force`");
    sandbox.try_import("cellar.tmx", &[], true).unwrap();
    assert_eq!(shapes(&sandbox.room("cellar")), "..#");
}

#[test]
fn a_repainted_texture_stays_even_by_force() {
    let sandbox = Sandbox::new();
    sandbox.import(&cellar("1,0,0"));
    RgbaImage::from_pixel(4, 4, Rgba(BLUE)).save(sandbox.path("game/textures/cellar-sheet_0.png")).unwrap();
    let report = sandbox.try_import("cellar.tmx", &[], true).unwrap();
    assert_eq!(sandbox.quarters(&cell(&sandbox.room("cellar"), 0, 0).face), [BLUE; 4]);
    assert_says(&report.notes.concat(), "textures/cellar-sheet_0.png has been edited");
}

#[test]
fn a_write_that_fails_part_way_is_taken_back() {
    let sandbox = Sandbox::new();
    sandbox.import(&cellar("1,0,0"));
    // Pictures go in by name: a new texture and one over an old one, and then a sprite whose folder is a file.
    sandbox.write("game/sprites", "");
    RgbaImage::from_pixel(64, 16, Rgba(WHITE)).save(sandbox.path("sheet.png")).unwrap();
    let text = cellar("1,2,0")
        .replace("</map>", r#"<objectgroup><object gid="4" x="32" y="16"/></objectgroup></map>"#);
    let said = sandbox.refusal(&text);
    assert_says(&said, "nothing was changed");
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_that_leads_out() {
    let sandbox = Sandbox::new();
    sandbox.import(&cellar("0,0,0"));
    sandbox.write("elsewhere/notes.txt", "mine");
    std::os::unix::fs::symlink(sandbox.path("elsewhere"), sandbox.path("game/textures")).unwrap();
    assert_says(&sandbox.refusal(&cellar("1,0,0")), "leads out of the project");
}

#[test]
fn a_map_may_have_any_name() {
    for (file, id) in
        [("My Map 2.final.tmx", "My Map 2.final"), ("#погреб.tmx", "#погреб"), (".hidden.tmx", "hidden")]
    {
        let sandbox = Sandbox::new();
        sandbox.write(file, cellar("1,0,0"));
        sandbox.try_import(file, &[], false).unwrap();
        assert_eq!(sandbox.game().project().room_ids(), [id]);
    }
}

#[test]
fn a_deleted_start_room_can_be_imported_again() {
    let sandbox = Sandbox::new();
    sandbox.import(&cellar("1,0,0"));
    std::fs::remove_file(sandbox.path("game/rooms/cellar.toml")).unwrap();
    assert_eq!(shapes(&sandbox.import(&cellar("0,0,1")).0), "..#");
}

#[test]
fn a_room_that_an_import_leaves_broken_is_named() {
    let sandbox = Sandbox::new();
    sandbox.import(&cellar("1,0,0"));
    let yard = "grid = '.O'\nspawn.start.at = [0.5, 0.5]\nlegend.O = { portal = 'cellar', spawn = 'gate' }";
    sandbox.write("game/rooms/yard.toml", yard);
    let destination = Destination { folder: &sandbox.path("game"), force: false, progress: &|_| {} };
    let report =
        import_tiled(&sandbox.path("cellar.tmx"), &TiledOptions::default(), &destination, open).unwrap();
    assert_says(&report.notes.concat(), "yard.toml: in room `cellar`, unknown spawn `gate`");
}

#[test]
fn a_folder_with_only_git_and_a_systems_litter_in_it_is_empty() {
    let sandbox = Sandbox::new();
    sandbox.write("game/.git/HEAD", "main");
    sandbox.write("game/Thumbs.db", "");
    assert_eq!(shapes(&sandbox.import(&cellar("1,0,0")).0), "#..");
    assert_eq!(sandbox.read("game/.git/HEAD"), "main");
}

#[test]
fn another_map_of_the_same_name_replaces_a_room_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.write("castle/cellar.tmx", cellar("1,0,0").replace("sheet.png", "../sheet.png"));
    sandbox.try_import("castle/cellar.tmx", &[], false).unwrap();
    let said = sandbox.refusal(&cellar("0,0,1"));
    assert_says(&said, "imported from another file");
    assert_says(&said, "castle");
    sandbox.try_import("cellar.tmx", &[], true).unwrap();
    assert_eq!(shapes(&sandbox.import(&cellar("0,1,0")).0), ".#.");
}

#[test]
fn a_map_that_has_been_moved_replaces_its_room_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.import(&cellar("1,0,0"));
    std::fs::remove_file(sandbox.path("cellar.tmx")).unwrap();
    sandbox.write("maps/cellar.tmx", cellar("0,0,1").replace("sheet.png", "../sheet.png"));
    let report = sandbox.try_import("maps/cellar.tmx", &[], false).unwrap();
    assert_says(&report.notes.concat(), "rooms/cellar.toml is replaced");
    assert_eq!(shapes(&sandbox.room("cellar")), "..#");
}

#[test]
fn an_import_that_was_killed_among_its_moves_knows_its_own_pictures() {
    for is_first in [true, false] {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.path("game")).unwrap();
        if !is_first {
            sandbox.import(&cellar("1,0,0"));
        }
        // The first two files that are staged, moved into place by hand, are what a kill there would leave.
        RgbaImage::from_pixel(64, 16, Rgba(WHITE)).save(sandbox.path("sheet.png")).unwrap();
        sandbox.write("cellar.tmx", cellar("0,1,0"));
        let staged = std::cell::RefCell::new(Vec::new());
        let watch = |progress: crate::Progress| {
            if progress.doing == "Writing files" && progress.done == 1 {
                let is_staged = |path: &PathBuf| path.ends_with("new-0") || path.ends_with("new-1");
                staged
                    .borrow_mut()
                    .extend(sandbox.everything().into_iter().filter(|(path, _)| is_staged(path)));
                std::panic::resume_unwind(Box::new("stopped"));
            }
        };
        let destination = Destination { folder: &sandbox.path("game"), force: false, progress: &watch };
        let import =
            || import_tiled(&sandbox.path("cellar.tmx"), &TiledOptions::default(), &destination, open);
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(import)).unwrap_err();
        let [record, picture] = staged.take().try_into().unwrap();
        sandbox.write("game/imports.toml", record.1.unwrap());
        sandbox.write("game/textures/cellar-sheet_0.png", picture.1.unwrap());

        RgbaImage::from_pixel(64, 16, Rgba(BLUE)).save(sandbox.path("sheet.png")).unwrap();
        let (room, report) = sandbox.import(&cellar("0,0,1"));
        assert_eq!(sandbox.quarters(&cell(&room, 2, 0).face), [BLUE; 4], "{:?}", report.notes);
    }
}

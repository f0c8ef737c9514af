//! `new`, `mod new` and `mod build`.

use std::fs;

use embercast_packs::TARGET;

use crate::kit::{Machine, assert_has, library_name, said};

#[test]
fn a_new_project_is_clean_passes_its_scenario_and_can_be_won() {
    let machine = Machine::new();
    assert_has(&machine.run("new Mon~\"jeu\""), "embercast play 'Mon \"jeu\"'");
    let project = embercast_files::Project::open(&machine.path("Mon \"jeu\"")).unwrap();
    assert_eq!((&*project.id, &*project.title), ("mon-jeu", "Mon \"jeu\""));
    machine.run("check Mon~\"jeu\"");
    machine.run("test Mon~\"jeu\"");
    let state = machine.sim("Mon~\"jeu\"", include_str!("shrine.input"));
    assert_eq!((&state["flags"]["embers"], &state["won"]), (&3.into(), &true.into()), "{}", state["player"]);
}

#[test]
fn nothing_is_started_over_other_files() {
    let machine = Machine::new();
    machine.write("papers/thesis.txt", "years of work");
    let before = machine.files("");
    for command in ["new", "mod new"] {
        assert_has(&machine.refusal(&format!("{command} papers")), "not empty");
        assert_has(&machine.refusal(&format!("{command} room.toml")), "can't be made");
    }
    assert_has(&machine.refusal("mod new base"), "stock mod");
    assert_eq!(machine.files(""), before);
    fs::create_dir(machine.path("empty")).unwrap();
    machine.run("new empty");
}

/// Makes a mod on one machine, and plays it on another.
fn ship(lang: &str) {
    let (maker, player) = (Machine::new(), Machine::new());
    maker.run(&format!("mod new my~mods/2nd~Gust --lang {lang}"));
    assert_has(&maker.refusal("mod pack my~mods/2nd~Gust"), "not built yet");
    let built = maker.command("mod build my~mods/2nd~Gust").output().unwrap();
    assert!(built.status.success() && !said(&built).contains("warning"), "{}", said(&built));
    let library = format!("my mods/2nd Gust/lib/{TARGET}/{}", library_name("2nd-gust"));
    assert_eq!(String::from_utf8_lossy(&built.stdout).lines().last(), Some(&*library));
    assert_has(&maker.run(&format!("mod check {}", library.replace(' ', "~"))), "ok    controller `hover`");
    maker.refusal("check my~mods/2nd~Gust/try.toml");
    maker.run("test my~mods/2nd~Gust/try.toml --mod my~mods/2nd~Gust");
    maker.run("mod pack my~mods/2nd~Gust");

    fs::copy(maker.path("2nd-gust-0.1.0.zip"), player.path("pack.zip")).unwrap();
    for file in ["try.toml", "try.gob"] {
        fs::copy(maker.path("my mods/2nd Gust").join(file), player.path(file)).unwrap();
    }
    drop(maker);
    player.run("mod add pack.zip");
    player.run("test try.toml --mod 2nd-gust");
}

#[test]
fn a_new_c_mod_builds_passes_its_checks_and_plays_on_another_machine() {
    ship("c");
}

#[test]
fn a_new_rust_mod_builds_passes_its_checks_and_plays_on_another_machine() {
    ship("rust");
}

#[test]
fn a_compilers_errors_are_passed_on_and_the_earlier_library_stays() {
    let machine = Machine::new();
    machine.run("mod new gust --lang c");
    machine.run("mod build gust");
    let before = machine.files("gust/lib");
    machine.edit("gust/src/mod.c", "EcCell cell;", "EcCell cell = misspelt;");
    let refusal = machine.refusal("mod build gust");
    assert!(refusal.contains("src/mod.c:") && refusal.contains("misspelt"), "{refusal}");
    assert_eq!(machine.files("gust/lib"), before);

    machine.run("mod new wind --lang rust");
    machine.edit("wind/src/lib.rs", "call.get(HEIGHT)", "misspelt");
    assert_has(&machine.refusal("mod build wind"), "cannot find value `misspelt`");
}

#[test]
fn a_build_says_what_it_lacks() {
    let machine = Machine::new();
    machine.run("mod new gust --lang c");
    let done = machine.command("mod build gust").env("CC", "no-such-compiler").output().unwrap();
    assert_has(&said(&done), "`no-such-compiler` is not on the PATH");
    assert_has(&machine.refusal("mod build gust --target ../up"), "is no target");
    assert_has(&machine.refusal("mod build ."), "no mod.toml");
    machine.plain_mod("plain", "");
    assert_has(&machine.refusal("mod build plain"), "nothing to build");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_pack_collects_every_target_that_was_built() {
    const OTHER: &str = "i686-unknown-linux-gnu";
    let machine = Machine::new();
    machine.run("mod new gust --lang c");
    // With no C library, the machine's own compiler will do.
    let mut build = machine.command(&format!("mod build gust --target {OTHER}"));
    let done = build.env("CFLAGS", "-ffreestanding -nostdlib").output().unwrap();
    assert!(done.status.success(), "{}", said(&done));
    let foreign = format!("gust/lib/{OTHER}/libgust.so");
    assert_has(
        &machine.refusal(&format!("check room.toml --mod {foreign}")),
        "another platform, Linux on x86,",
    );
    machine.run("mod pack gust -o gust.zip");
    assert_has(
        &machine.refusal("mod add gust.zip"),
        &format!("a library for {OTHER}, and none for {TARGET}"),
    );

    machine.run("mod build gust");
    machine.install("gust");
    assert_has(&machine.run("mod list"), &format!("{OTHER}, {TARGET}"));
    assert_eq!(machine.loaded("room.toml --mod gust"), ["gust"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_is_never_filed_under_a_target_that_it_is_not_for() {
    let machine = Machine::new();
    machine.run("mod new gust --lang c");
    let done = machine
        .command("mod build gust --target x86_64-pc-windows-gnu")
        .env("CC", "cc -fPIC")
        .output()
        .unwrap();
    assert_has(&said(&done), "and not for x86_64-pc-windows-gnu");
    assert!(!machine.path("gust/lib").exists());
}

#[test]
fn a_folder_with_only_git_in_it_is_empty_and_keeps_its_own_files() {
    let machine = Machine::new();
    for (command, folder) in [("new", "game"), ("mod new", "gust")] {
        machine.write(&format!("{folder}/.git/HEAD"), "main");
        machine.write(&format!("{folder}/.gitignore"), "mine");
        machine.write(&format!("{folder}/desktop.ini"), "");
        machine.run(&format!("{command} {folder}"));
        assert_eq!(fs::read(machine.path(folder).join(".gitignore")).unwrap(), b"mine");
    }
    machine.run("check game");
}

#[test]
fn a_mod_may_be_written_in_cpp_with_or_without_c() {
    let machine = Machine::new();
    machine.run("mod new gust --lang c");
    let source = fs::read_to_string(machine.path("gust/src/mod.c")).unwrap();
    // The first is no C++, and the second needs its library.
    machine.write("gust/src/old.c", "int class(void) { return 1; }\n");
    machine.write("gust/src/new.cc", "#include <string>\nstd::string greeting(40, 'x');\n");
    machine.run("mod build gust");
    machine.run("test gust/try.toml --mod ./gust");
    fs::remove_dir_all(machine.path("gust/src")).unwrap();
    machine.write("gust/src/mod.cpp", source);
    machine.run("mod build gust");
    machine.run("test gust/try.toml --mod ./gust");
}

#[test]
fn a_library_is_packed_only_while_its_source_is_what_it_was_built_from() {
    let machine = Machine::new();
    machine.run("mod new gust --lang c");
    machine.run("mod build gust");
    for file in ["gust/src/mod.c", "gust/include/embercast.h"] {
        let text = fs::read_to_string(machine.path(file)).unwrap();
        machine.write(file, format!("{text}// More.\n"));
        assert_has(&machine.refusal("mod pack gust"), "run `embercast mod build` again");
        // As a checkout on Windows leaves it: newer, and with other line ends.
        machine.write(file, text.replace('\n', "\r\n"));
        machine.run("mod pack gust");
    }
    // Of a library that another tool built, only the time is known.
    let folder = machine.path(format!("gust/lib/{TARGET}"));
    fs::remove_file(folder.join("source.hash")).unwrap();
    let library = fs::File::options().write(true).open(folder.join(library_name("gust"))).unwrap();
    library.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    assert_has(&machine.refusal("mod pack gust"), "the source has changed");
    library.set_modified(std::time::SystemTime::now()).unwrap();
    machine.run("mod pack gust");
}

#[test]
fn the_crawler_template_is_sound_and_a_press_of_forward_is_one_cell() {
    let machine = Machine::new();
    machine.run("new game --template crawler");
    assert_has(&machine.run("check game"), "No problems");
    assert_has(&machine.run("test game"), "3 of 3");
    let x = |moves: &str| machine.sim("game", moves)["player"]["at"][0].as_f64().unwrap();
    assert_eq!(x("1 forward, 59 wait") - x("60 wait"), 1.0);
    machine.run("mod unpack crawler -o stock");
    assert!(machine.path("stock/scripts/crawler.gob").exists());
}

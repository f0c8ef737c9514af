//! A game in other languages and other scripts. The fonts are those of Debian's `fonts-noto-core`.

use embercast_game::settings::Settings;

use crate::kit::{CORRIDOR, Disk, SIZE};

const ARABIC: &str = "NotoNaskhArabic-Regular.ttf";
const SERIF: &str = "NotoSerif-Regular.ttf";

const GREETING: &str = "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'dialogue(hello)' }]
dialogue.hello.pages = ['Who goes there?']";

fn entry(original: &str, translated: &str) -> String {
    format!("msgid \"{original}\"\nmsgstr \"{translated}\"\n")
}

fn with_fonts(names: &[&str]) -> Disk {
    let disk = Disk::new(CORRIDOR, GREETING);
    for (place, name) in names.iter().enumerate() {
        let font = std::fs::read(format!("/usr/share/fonts/truetype/noto/{name}"));
        disk.write(&format!("game/fonts/{place}-{name}"), font.expect("fonts-noto-core is installed"));
    }
    disk
}

#[test]
fn the_language_is_the_one_asked_for_then_the_projects_then_the_systems() {
    let disk = Disk::new(CORRIDOR, "");
    for code in ["de", "fr", "pl"] {
        disk.write(&format!("game/lang/{code}.po"), entry("Quit", code));
    }
    let shown = |asked: Option<&str>, locales: &[String]| {
        let mut game = disk.game();
        let languages = game.languages_mut();
        languages.prefer(locales);
        if let Some(code) = asked {
            languages.ask_for(languages.find(code).unwrap());
        }
        Settings::of_game(&game).with_controls("Quit")
    };
    let locales = ["ja-JP".into(), "de-CH".into(), "fr".into()];
    assert_eq!([shown(None, &[]), shown(None, &locales)], ["Quit", "de"]);
    disk.write("game/game.toml", "start = 'hall'\nsettings.language = 'fr'");
    assert_eq!(
        [shown(None, &locales), shown(Some("pl"), &locales), shown(Some("en"), &locales)],
        ["fr", "pl", "Quit"]
    );
}

#[test]
fn a_variety_of_a_language_falls_back_on_the_wider_one() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("game/game.toml", "start = 'hall'\nsettings.language = 'de-AT'");
    disk.write(
        "game/Lang/DE.po",
        entry("January", "Januar") + &entry("Hold {controls.jump}", "{controls.jump} halten"),
    );
    disk.write("game/Lang/de_AT.po", entry("January", "Jänner") + &entry("Space", "Leertaste"));
    let settings = Settings::of_game(&disk.game());
    let shown = ["January", "Hold {controls.jump}"].map(|text| settings.with_controls(text));
    assert_eq!(shown, ["Jänner", "Leertaste halten"]);
}

#[test]
fn a_language_that_the_player_chose_is_kept_and_changes_only_the_picture() {
    let disk = Disk::new(CORRIDOR, GREETING);
    disk.write("game/lang/de.po", entry("Who goes there?", "Wer stört?"));
    let mut english = disk.play();
    let in_english = english.wait(5).session.scene(SIZE).overlay.quads.len();
    let hash = english.session.sim().hash();
    english.session.settings().step_language(1);
    english.session.settings().keep().unwrap();
    let mut german = disk.play();
    assert_eq!(german.session.settings().language_name(), "Deutsch");
    let in_german = german.wait(5).session.scene(SIZE).overlay.quads.len();
    assert_eq!(in_english - in_german, "Whogoesthere?".len() - "Werstort?".len());
    assert_eq!(german.session.sim().hash(), hash);
}

#[test]
fn check_names_a_character_until_a_font_has_it() {
    let translate = |disk: Disk| {
        disk.write("game/lang/ar.po", format!("\n{}", entry("Who goes there?", "من\u{200f} هناك؟")));
        disk.game().check().warnings
    };
    let warnings = translate(with_fonts(&[SERIF]));
    assert_eq!((warnings.len(), warnings[0].line()), (1, Some(3)), "{warnings}");
    assert!(warnings[0].message().contains("`م` (U+0645)") && !warnings[0].message().contains("200F"));
    assert!(translate(with_fonts(&[SERIF, ARABIC])).is_empty());
}

#[test]
fn a_file_that_is_no_font_is_named() {
    let disk = with_fonts(&[SERIF]);
    let whole = disk.read(&format!("game/fonts/0-{SERIF}"));
    disk.write("game/fonts/cut.ttf", &whole[..whole.len() / 50]).write("game/fonts/web.woff2", "wOF2");
    let findings = disk.game().check();
    assert!(findings.problems.len() == 1 && findings.problems[0].file().ends_with("cut.ttf"));
    assert!(findings.warnings.len() == 1 && findings.warnings[0].file().ends_with("web.woff2"));
}

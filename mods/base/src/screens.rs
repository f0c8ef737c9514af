//! The files of the stock screens.

/// Each screen's file name and text. None names anything of this mod's, so a game without it can use them too.
pub const SCREENS: &[(&str, &str)] = &[
    ("theme.toml", include_str!("../screens/theme.toml")),
    ("hud.toml", include_str!("../screens/hud.toml")),
    ("sight.toml", include_str!("../screens/sight.toml")),
    ("prompt.toml", include_str!("../screens/prompt.toml")),
    ("room_title.toml", include_str!("../screens/room_title.toml")),
    ("messages.toml", include_str!("../screens/messages.toml")),
    ("dialogue.toml", include_str!("../screens/dialogue.toml")),
    ("cutscene.toml", include_str!("../screens/cutscene.toml")),
    ("map.toml", include_str!("../screens/map.toml")),
    ("unfocused.toml", include_str!("../screens/unfocused.toml")),
    ("title.toml", include_str!("../screens/title.toml")),
    ("skill.toml", include_str!("../screens/skill.toml")),
    ("pause.toml", include_str!("../screens/pause.toml")),
    ("death.toml", include_str!("../screens/death.toml")),
    ("end.toml", include_str!("../screens/end.toml")),
    ("credits.toml", include_str!("../screens/credits.toml")),
    ("save.toml", include_str!("../screens/save.toml")),
    ("load.toml", include_str!("../screens/load.toml")),
    ("settings.toml", include_str!("../screens/settings.toml")),
    ("controls.toml", include_str!("../screens/controls.toml")),
    ("mods.toml", include_str!("../screens/mods.toml")),
    ("confirm.toml", include_str!("../screens/confirm.toml")),
];

//! What the player hears, mixed to a buffer.

use embercast_game::settings::Setting;

use crate::kit::{Disk, Player, storey};

/// The power in the left channel and in the right, over the next quarter of a second.
fn hear(player: &mut Player) -> [f32; 2] {
    let mut samples = vec![0.0; 11_024];
    player.session.mixer().unwrap().render(&mut samples);
    [0, 1].map(|side| samples.iter().skip(side).step_by(2).map(|sample| sample * sample).sum())
}

/// He faces east, with a gun four cells to the north that fires on the first tick.
fn shot_across(between: char, facing: &str) -> Player {
    let rest = format!(
        "spawn.start = {{ at = [1.5, 5.5], facing = '{facing}' }}\nentity = [{{ kind = 'gun', at = [1.5, 1.5] }}]"
    );
    let disk = Disk::new(&format!("### #.# #.# #{between}# #.# #.# ###"), &rest);
    disk.write(
        "game/scripts/gun.gob",
        "kind gun { var weapon.sound = \"pistol\"  state a  state b  a -> b on tick (shoot) }",
    );
    let mut player = disk.play();
    player.wait(1);
    player
}

#[test]
fn a_shot_on_the_left_is_louder_in_the_left_channel() {
    let [left, right] = hear(&mut shot_across('.', "east"));
    assert!(left > 4.0 * right && right > 0.0, "{left} {right}");
    let [left, right] = hear(&mut shot_across('.', "west"));
    assert!(right > 4.0 * left, "{left} {right}");
}

#[test]
fn a_wall_or_a_closed_door_muffles_a_sound() {
    let [open, wall, door] = ['.', '#', 'D'].map(|between| hear(&mut shot_across(between, "east"))[0]);
    assert!(wall < open / 3.0 && wall > 0.0 && door == wall, "{open} {wall} {door}");
}

#[test]
fn a_floor_muffles_a_sound_as_a_wall_does_and_an_opening_lets_it_through() {
    let from_upstairs = |floor: &str| {
        let upstairs = storey(1, &format!("### #.# {floor} {floor} {floor} {floor} ###"));
        let rest = "spawn.start.at = [1.5, 5.5]\nentity = [{ kind = 'gun', at = [1.5, 1.5], storey = 1 }]";
        let disk = Disk::new("### #.# #.# #.# #.# #.# ###", &format!("{rest}\n{upstairs}"));
        let gun = "kind gun { var weapon.sound = \"pistol\"  state a  state b  a -> b on tick (shoot) }";
        hear(disk.write("game/scripts/gun.gob", gun).play().wait(1))[0]
    };
    let [open, shut] = ["#_#", "#.#"].map(from_upstairs);
    assert!(shut < open / 3.0 && shut > 0.0, "{open} {shut}");
}

#[test]
fn a_sound_follows_as_the_listener_turns_and_waits_through_a_pause() {
    let mut player = shot_across('.', "east");
    player.session.mouse_moved(1800.0, 0.0);
    assert!(hear(player.wait(1).tap("Escape")).iter().all(|power| *power < 1e-3));
    let [left, right] = hear(player.tap("P"));
    assert!(right > 2.0 * left, "{left} {right}");
}

#[test]
fn a_rooms_music_plays_at_its_own_volume() {
    let mut player = Disk::new("### #.# ###", "music = 'music_battle'").play();
    let mut loudness = |volume: i32| {
        player.session.settings().set(Setting::Music, volume);
        (0..4).map(|_| hear(player.wait(1))[0]).last().unwrap()
    };
    assert!(loudness(100) > 0.1 && loudness(0) < 1e-6);
}

#[test]
fn a_skip_stops_the_cutscenes_sounds() {
    let rest = "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'cutscene(c)' }]\n\
        cutscene.c.path = [{ tick = 0, at = [1.5, 1.5], sound = 'music_battle' }, { tick = 900 }]";
    let mut player = Disk::new("### #.# ###", rest).play();
    assert!(hear(player.wait(3))[0] > 0.1);
    hear(player.tap("Tab"));
    assert!(hear(&mut player)[0] < 1e-6);
}

#[test]
fn a_loop_outlasts_its_clip_and_a_save_and_ends_with_its_fade() {
    let rest = "entity = [{ kind = 'trigger', at = [1.5, 3.5], do = 'loop_sound(pistol, cell(1, 1))' },\n\
        { kind = 'switch', at = [1.9, 3.5], do = 'fade_sound(pistol, 0, 20)' }]\n\
        spawn.start.at = [1.5, 3.5]";
    let mut player = Disk::new("### #.# #.# #.# ###", rest).play();
    let three_seconds = |player: &mut Player| {
        (0..12).map(|_| hear(player.wait(1))).fold([0.0; 2], |sum, now| [sum[0] + now[0], sum[1] + now[1]])
    };
    three_seconds(&mut player);
    let [left, right] = three_seconds(player.tap("F5 F9"));
    assert!(left > 4.0 * right && right > 0.0, "{left} {right}");
    three_seconds(player.tap("E").wait(30));
    assert!(three_seconds(&mut player)[0] < 1e-6);
}

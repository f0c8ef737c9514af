//! A long time under random input, with saves, loads and changes of room: no panic, no fault, and no growth in memory.
//!
//! Each test plays six minutes. `EMBERCAST_SOAK_MINUTES=60` makes that an hour.

use std::alloc::System;
use std::process::Command;

use cap::Cap;
use embercast_session::Launch;
use embercast_sim::Start;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::kit::{Disk, Player, SIZE, control, open, room};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

const TICKS_A_MINUTE: u64 = 3600;
/// Set in a process that runs one test alone.
const ALONE: &str = "EMBERCAST_SOAK_ALONE";

fn minutes() -> u64 {
    std::env::var("EMBERCAST_SOAK_MINUTES").map_or(6, |minutes| minutes.parse().unwrap())
}

/// What has happened so far.
#[derive(Debug, Default)]
struct Tally {
    ticks: u64,
    saves: u32,
    loads: u32,
    rooms_changed: u32,
    restarts: u32,
}

struct Monkey {
    random: Xoshiro256PlusPlus,
    tally: Tally,
}

impl Monkey {
    fn new() -> Self {
        Self { random: Xoshiro256PlusPlus::seed_from_u64(1), tally: Tally::default() }
    }

    fn pick(&mut self, names: &'static str) -> &'static str {
        names.split(' ').nth(self.random.random_range(0..names.split(' ').count())).unwrap()
    }

    /// Plays until so many more ticks have run.
    fn play(&mut self, player: &mut Player, ticks: u64) {
        let (end, mut idle) = (self.tally.ticks + ticks, 0);
        while self.tally.ticks < end {
            let before = self.tally.ticks;
            match player.menu() {
                Some(_) => self.leave_the_menu(player),
                None => self.act(player),
            }
            idle = if self.tally.ticks == before { idle + 1 } else { 0 };
            assert!(idle < 100, "stuck in {:?}", player.menu());
            assert_eq!(*player.said.borrow(), "", "after {:?}", self.tally);
        }
    }

    fn leave_the_menu(&mut self, player: &mut Player) {
        let visit = player.session.sim().visit();
        player.tap(self.pick("Enter Escape R"));
        self.tally.restarts += u32::from(player.session.sim().visit() != visit);
    }

    fn act(&mut self, player: &mut Player) {
        match self.random.random_range(0..150) {
            0 | 1 => {
                player.tap("F5");
                self.tally.saves += u32::from(player.session.notice() == Some("Saved."));
            }
            2 => {
                let ticks = player.session.sim().ticks();
                self.tally.loads += u32::from(player.tap("F9").session.sim().ticks() < ticks);
            }
            3 => _ = player.tap("P"),
            _ => {}
        }
        let moves = self.pick("W W W W W A S D");
        let deed =
            self.pick("E E Space ShiftLeft MouseLeft MouseLeft 1 2 3 WheelUp F M Tab Enter Left Right");
        let [right, down] = [900.0, 90.0].map(|most: f64| self.random.random_range(-most..most));
        let room = player.session.sim().stage().room().id.clone();
        player.session.mouse_moved(right, down);
        [moves, deed].into_iter().for_each(|name| player.session.press(control(name)));
        for _ in 0..self.random.random_range(1..12) {
            let ticks = player.session.sim().ticks();
            self.tally.ticks += player.wait(4).session.sim().ticks().saturating_sub(ticks).min(4);
            player.session.mixer().unwrap().render(&mut [0.0; 256]);
        }
        [moves, deed].into_iter().for_each(|name| player.session.release(control(name)));
        self.tally.rooms_changed += u32::from(player.session.sim().stage().room().id != room);
    }
}

/// Two rooms with the same things in them, so that what they hold is the same whichever he is in.
fn twin_rooms() -> Disk {
    let grid = "######### #.......O #.~~.D..O #.~~.#.>O #.S.....O #########";
    let rest = |other: &str| {
        format!(
            "music = 'music_explore'
            legend.O.portal = '{other}'
            legend.S = {{ wall = true, push = true }}
            legend.'~' = {{ low = -0.25, water = -0.125 }}
            legend.'>'.tile = 'belt'
            light = [{{ at = [4.5, 1.5], flicker = true }}]
            entity = [
              {{ kind = 'guard', at = [6.5, 4.5] }},
              {{ kind = 'barrel', at = [4.5, 4.5] }},
              {{ kind = 'crate', at = [4.5, 3.5] }},
              {{ kind = 'shotgun', at = [2.5, 1.5] }},
              {{ kind = 'trigger', at = [3.5, 1.5], vars.once = false, do = 'player.ammo = 20, flag.laps += 1' }},
              {{ kind = 'trigger', at = [5.5, 1.5], do = 'cutscene(look)' }},
            ]
            cutscene.look = {{ path = [{{ tick = 0, at = [5.5, 1.5] }}, {{ tick = 40, at = [1.5, 4.5] }}], do = 'dialogue(ask)' }}
            dialogue.ask = {{ pages = ['Well?'], choices = ['No.', {{ text = 'Yes.', do = 'flag.asked += 1' }}] }}"
        )
    };
    let disk = Disk::new(grid, &rest("yard"));
    disk.write("game/rooms/yard.toml", room(grid, &rest("hall")));
    disk
}

#[test]
fn random_play_takes_no_more_memory_as_it_goes_on() {
    // The heap is the whole process's, so the test runs again with no other beside it.
    if std::env::var_os(ALONE).is_none() {
        let name = "soak::random_play_takes_no_more_memory_as_it_goes_on";
        let mut alone = Command::new(std::env::current_exe().unwrap());
        let done = alone.args(["--exact", name, "--nocapture"]).env(ALONE, "1").output().unwrap();
        let said = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
        println!("{said}");
        return assert!(done.status.success() && said.contains("1 passed"));
    }
    /// What a few more entities, a longer toast or a sound that is heard late may take.
    const SLACK: usize = 1 << 20;
    HEAP.set_limit(1 << 30).unwrap();
    let (mut player, mut monkey) = (twin_rooms().play(), Monkey::new());
    let after_a_minute = |_| {
        monkey.play(&mut player, TICKS_A_MINUTE);
        player.session.scene(SIZE);
        HEAP.allocated()
    };
    let held: Vec<usize> = (0..minutes()).map(after_a_minute).collect();
    let (early, late) = held.split_at(held.len() / 2);
    let Tally { saves, loads, rooms_changed, .. } = monkey.tally;
    println!("{:?}; bytes held after each minute: {held:?}", monkey.tally);
    assert!(saves > 0 && loads > 0 && rooms_changed > 0);
    assert!(*late.iter().max().unwrap() <= early.iter().max().unwrap() + SLACK);
}

#[test]
fn random_play_in_each_room_of_the_demo_causes_no_fault() {
    let (rooms, mut monkey) = (open(None).project().room_ids(), Monkey::new());
    for room in &rooms {
        let start = Start { room: Some(room.clone()), ..Start::default() };
        let mut player = Disk::new(".", "").launch_game(open(None), Launch { start, ..Launch::default() });
        monkey.play(&mut player, minutes() * TICKS_A_MINUTE / rooms.len() as u64);
    }
    println!("{:?}", monkey.tally);
    assert!(monkey.tally.saves > 0);
}

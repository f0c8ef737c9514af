//! A sound device that comes and goes, and a pointer that reports places.

use std::process::Command;

use crate::kit::{Machine, assert_has};
use crate::running::{Game, output, write_hall};
use crate::servers::{Screen, SoundServer, with_own_sound};

#[test]
fn sound_starts_when_a_device_comes_and_comes_back_after_it_has_gone() {
    let machine = Machine::new();
    let screen = Screen::start(&machine, 640, 480);
    let command = screen.shows(machine.command("play --on cpu --size 64x40"));
    let mut game = Game::start(&mut with_own_sound(&machine, command));
    assert_has(&game.said, "no sound device");
    for _time in 0..2 {
        SoundServer::start(&machine).hears_sound();
        game.fresh_frame();
    }
}

#[test]
fn an_absolute_pointer_turns_the_view_by_its_steps_and_not_by_its_place() {
    let machine = Machine::new();
    write_hall(&machine, "");
    let screen = Screen::start(&machine, 640, 480);
    let command = screen.shows(machine.command("play hall.toml --on cpu --size 400x300"));
    let mut game = Game::start(&mut with_own_sound(&machine, command));
    screen.focus("hall");
    game.until("the mouse held", |line| line.has("held=true"));

    // xte moves the pointer as a VNC server does. The game needs two reports to know it, and a third to start from.
    let mut facing_after = |x: u32, y: u32| {
        output(
            screen
                .shows(Command::new("xte"))
                .arg(format!("mousemove {x} {y}"))
                .arg(format!("mousemove {x} {}", y + 1)),
        );
        let from = game.fresh_frame().number("tick").unwrap();
        game.until("some ticks", |line| line.number("tick") > Some(from + 20.0)).number("facing").unwrap()
    };
    facing_after(200, 140);
    assert_eq!(facing_after(200, 150), 0.0);
    // A pixel is a tenth of a degree.
    assert_eq!((facing_after(240, 150) / 65_536.0 * 3600.0).round(), 40.0);
}

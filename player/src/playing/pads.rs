//! Hands the pads' buttons and sticks to a session.

use embercast_game::settings::{Control, Setting};
use embercast_pad::{PadEvent, Pads};
use embercast_session::Session;

/// Tells a session what the pads have done. While a `thumb` pushes the stick of a touch screen, that is the left one.
pub(super) fn follow_pads(pads: &mut Pads, thumb: [f32; 2], session: &mut Session) {
    pads.set_dead_zone(session.settings().share(Setting::DeadZone));
    for event in pads.poll() {
        let of = |button| Control::named(&format!("Pad{button:?}"));
        match event {
            PadEvent::Connected => session.tell("A pad is ready."),
            PadEvent::Disconnected => session.pad_lost(),
            PadEvent::Pressed(button) => of(button).into_iter().for_each(|control| session.press(control)),
            PadEvent::Released(button) => of(button).into_iter().for_each(|control| session.release(control)),
        }
    }
    let left = if thumb == [0.0; 2] { pads.left_stick() } else { thumb };
    session.set_sticks([left, pads.right_stick()]);
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use embercast_game::Game;
    use embercast_pad::{Axis, Button, PadId, RawEvent};
    use embercast_session::Launch;
    use embercast_sim::State;

    use super::*;

    #[test]
    fn a_pad_that_is_plugged_in_late_works_in_menus_does_not_drift_and_pauses_when_pulled_out() {
        let game = Game::open(None, embercast_loader::load(None, &[]).unwrap()).unwrap();
        let start = embercast_sim::Start { room: Some("cellar".into()), ..Default::default() };
        let sim = game.begin(&start).unwrap();
        let launch = Launch { start, title: true, ..Launch::default() };
        let mut session =
            Session::new(game, sim, launch, Box::new(super::super::ProgramHost::default())).unwrap();
        let ((plug, events), mut now) = (mpsc::channel(), Duration::ZERO);
        let mut pads = Pads::with_source(events);
        let mut after = |events: &[RawEvent], session: &mut Session| {
            events.iter().for_each(|event| plug.send((PadId(0), *event)).unwrap());
            for _frame in 0..10 {
                follow_pads(&mut pads, [0.0; 2], session);
                now += Duration::from_millis(17);
                session.advance(now);
            }
            (session.sim().player().at(), session.sim().camera().facing)
        };
        let tap = [RawEvent::Button(Button::South, 1.0), RawEvent::Button(Button::South, 0.0)];
        after(&[], &mut session);
        after(&[RawEvent::Connected, tap[0], tap[1], RawEvent::Axis(Axis::LeftY, -1.0)], &mut session);
        assert_eq!(session.menu(), Some(["New game", "Hard"].map(String::from)));
        let rest = after(&[RawEvent::Axis(Axis::LeftY, 0.0), tap[0], tap[1]], &mut session);
        assert_eq!(
            after(&[RawEvent::Axis(Axis::LeftY, 0.12), RawEvent::Axis(Axis::RightX, 0.15)], &mut session),
            rest
        );
        let moved =
            after(&[RawEvent::Axis(Axis::LeftY, 1.0), RawEvent::Axis(Axis::RightX, 0.6)], &mut session);
        assert!(moved.0.x > rest.0.x && (1..0x2000).contains(&moved.1.0));
        after(&[RawEvent::Disconnected], &mut session);
        assert_eq!(
            (session.sim().state(), session.menu()),
            (State::Paused, Some(["Paused", "Resume"].map(String::from)))
        );
    }
}

//! Somebody at the studio, who has only the mouse, the keyboard and what the window shows.

use std::process::Command;
use std::time::{Duration, Instant};

use egui::accesskit::Toggled;
use egui::{Event, Key, Modifiers, MouseWheelUnit, OutputCommand, PointerButton, Pos2, Role, TouchPhase};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use embercast_studio::{Setup, Studio};

use super::PROGRAM;
use crate::kit::Machine;

/// Only so that a fault fails, and does not hang.
const PATIENCE: Duration = Duration::from_secs(90);

pub(super) struct User(pub(super) Harness<'static, Studio>);

impl User {
    /// At the welcome page, or with a project open.
    pub(super) fn new(machine: &Machine, project: Option<&str>) -> Self {
        Self::running(machine, project, || Command::new(PROGRAM))
    }

    pub(super) fn running(
        machine: &Machine,
        project: Option<&str>,
        program: impl Fn() -> Command + 'static,
    ) -> Self {
        let home = machine.path("home");
        let program = Box::new(move || {
            let mut command = program();
            command.env("HOME", &home).env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
            command
        });
        let (folder, device) = (machine.path("studio"), vec!["--on=cpu".into()]);
        let mut studio = Studio::new(Setup { program, folder, mods: Vec::new(), trust: false, device });
        project.into_iter().for_each(|project| studio.open(&machine.path(project)).unwrap());
        let builder =
            Harness::builder().with_size([1600.0, 1300.0]).with_step_dt(0.05).with_accessibility_check(false);
        let mut user = Self(builder.build_ui_state(|ui, studio: &mut Studio| studio.show(ui), studio));
        user.settle();
        // A picture that stands still can be compared.
        if user
            .0
            .query_by_label("Live")
            .is_some_and(|live| live.accesskit_node().toggled() == Some(Toggled::True))
        {
            user.click("Live");
            user.settle();
        }
        user
    }

    pub(super) fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        self.0.run_steps(3);
        while !is_done(self) {
            assert!(started.elapsed() < PATIENCE, "it never happened");
            std::thread::sleep(Duration::from_millis(30));
            self.0.step();
        }
    }

    pub(super) fn settle(&mut self) {
        self.wait_until(|user| user.0.state().is_settled());
        self.0.run_steps(2);
        // The dock's own splitters have no names.
        let unnamed = self.0.unnamed_widgets();
        assert!(unnamed.iter().all(|widget| widget.starts_with("Splitter")), "{unnamed:?}");
    }

    pub(super) fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub(super) fn assert_sees(&self, texts: &[&str]) {
        let said = |node: egui_kittest::Node<'_>| node.accesskit_node().label().or(node.value());
        let all: Vec<String> = self.0.query_all_by_label_contains("").filter_map(said).collect();
        assert!(texts.iter().all(|text| self.sees(text)), "{texts:?} are not all in {all:?}");
    }

    /// Clicks the last widget that has this label, which is the topmost; or else whose label starts so.
    #[track_caller]
    pub(super) fn click(&mut self, label: &str) {
        let starts = |node: &egui_kittest::Node<'_>| {
            node.accesskit_node().label().is_some_and(|own| own.starts_with(label))
        };
        let exact = self.0.query_all_by_label(label).rfind(starts);
        let found = exact.or_else(|| self.0.query_all_by_label_contains(label).find(starts));
        found.unwrap_or_else(|| panic!("there is no `{label}`")).click();
        self.0.run_steps(4);
    }

    /// Clicks the last widget whose label has this in it.
    pub(super) fn click_within(&mut self, part: &str) {
        self.0.query_all_by_label_contains(part).next_back().unwrap().click();
        self.0.run_steps(4);
    }

    /// Types in place of what a field holds.
    #[track_caller]
    pub(super) fn fill(&mut self, label: &str, text: &str) {
        const SCROLL_STEPS: usize = 8;
        self.field(label).scroll_to_me();
        self.0.run_steps(SCROLL_STEPS);
        self.field(label).click();
        self.0.run_steps(2);
        self.command(Key::A);
        self.0.event(Event::Text(text.into()));
        self.0.run_steps(2);
    }

    fn field<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        let roles = [Role::TextInput, Role::MultilineTextInput, Role::SpinButton];
        let field =
            self.0.query_all_by_label(label).rfind(|node| roles.contains(&node.accesskit_node().role()));
        field.unwrap_or_else(|| panic!("there is no field `{label}`"))
    }

    pub(super) fn command(&mut self, key: Key) {
        self.0.key_press_modifiers(Modifiers::COMMAND, key);
        self.0.run_steps(2);
    }

    pub(super) fn key(&mut self, key: Key) {
        self.0.key_press(key);
        self.0.run_steps(3);
    }

    /// Types at the cursor.
    pub(super) fn write(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.0.run_steps(3);
    }

    /// Gives what the clipboard gets.
    pub(super) fn copy(&mut self) -> String {
        self.0.event(Event::Copy);
        self.0.step();
        let copied = |command: &OutputCommand| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        };
        self.0.output().platform_output.commands.iter().find_map(copied).unwrap()
    }

    pub(super) fn picture(&mut self) -> egui::ColorImage {
        self.settle();
        self.0.state().viewport().unwrap().clone()
    }

    /// Where the viewport shows a place.
    pub(super) fn seen(&self, place: [f64; 3]) -> Pos2 {
        self.0.state().in_the_viewport(place).unwrap()
    }

    /// Presses at the first of some places in the viewport, and lets go at the last.
    pub(super) fn point(&mut self, places: &[[f64; 3]]) {
        let points: Vec<Pos2> = places.iter().map(|place| self.seen(*place)).collect();
        self.drag(&points);
    }

    /// Turns the wheel over a place in the viewport, one notch at a time.
    pub(super) fn wheel(&mut self, place: [f64; 3], notches: i32) {
        self.0.hover_at(self.seen(place));
        for _ in 0..notches.abs() {
            self.0.event(Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: egui::vec2(0.0, notches.signum() as f32),
                phase: TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
                modifiers: Modifiers::NONE,
            });
        }
        self.0.run_steps(2);
    }

    /// Drags a handle to a point. The viewport's is taken, if the grid has one too.
    pub(super) fn pull(&mut self, handle: &str, to: impl FnOnce(Pos2) -> Pos2) {
        let handles = self.0.query_all_by_label(handle).map(|node| node.rect().center());
        let from = handles.max_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
        self.drag(&[from, to(from)]);
    }

    /// Presses at the first of some places on the grid, and lets go at the last.
    pub(super) fn stroke(&mut self, places: &[[f64; 2]]) {
        let points: Vec<Pos2> =
            places.iter().map(|place| self.0.state().on_the_grid(*place).unwrap()).collect();
        self.drag(&points);
    }

    pub(super) fn drag(&mut self, points: &[Pos2]) {
        self.drag_holding(Modifiers::NONE, points);
    }

    pub(super) fn drag_holding(&mut self, modifiers: Modifiers, points: &[Pos2]) {
        let button =
            |pos, pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
        self.0.hover_at(points[0]);
        self.0.event(button(points[0], true));
        points[1..].iter().for_each(|point| self.0.hover_at(*point));
        self.0.event(button(points[points.len() - 1], false));
        self.0.run_steps(3);
    }
}

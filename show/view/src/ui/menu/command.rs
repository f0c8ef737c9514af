//! Which menus there are, and what choosing a row can do.

use embercast_sim::Skill;

use embercast_game::Slot;
use embercast_game::settings::Setting;

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Title,
    Skill,
    Pause,
    Death,
    End,
    Save,
    Load,
    Settings,
    Controls,
    Mods,
    Confirm(Question),
}

/// What is asked before something is thrown away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Restart,
    ToTitle,
    Quit,
    SaveOver(Slot),
    Load(Slot),
    ResetControls,
}

impl Question {
    /// What a yes does.
    pub(super) fn yes(self) -> Command {
        match self {
            Self::Restart => Command::Restart,
            Self::ToTitle => Command::ToTitle,
            Self::Quit => Command::Quit,
            Self::SaveOver(slot) => Command::Save(slot),
            Self::Load(slot) => Command::Load(slot),
            Self::ResetControls => Command::ResetControls,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Open(Screen),
    Back,
    Begin(Skill),
    Restart,
    Save(Slot),
    Load(Slot),
    Change(Setting),
    /// With a place among the bindings.
    Rebind(usize),
    ResetControls,
    SwitchMod(String, bool),
    ToTitle,
    Quit,
}

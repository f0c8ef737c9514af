//! The calls that read and change the room, and work the camera and the sounds.

use gameplay_api::{Element, Type};

use super::{Builtin, ENTITY, Form, Mentioned, NUMBER, Parameter, action, function, named};

/// One of them. *Cells* are a place, the cell of an entity, or what the room calls some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WorldCall {
    /// `cell(column, row[, storey])`: the middle of its floor.
    Cell,
    /// `storey_of(place)`.
    StoreyOf,
    /// `storey_count`: how many there are, with the ground.
    StoreyCount,
    /// `room_size`: how many columns and rows there are.
    RoomSize,
    /// `cell_is(cells, character)`: whether the first was drawn with, or last set to, that character.
    CellIs,
    /// `blocked(cells)`: whether no body can enter the first.
    Blocked,
    /// `floor_height(cells)`.
    FloorHeight,
    /// `ceiling_height(cells)`.
    CeilingHeight,
    /// `set_cell(cells, character)`.
    SetCell,
    /// `move_floor(cells, height[, speed])`.
    MoveFloor,
    /// `move_ceiling(cells, height[, speed])`.
    MoveCeiling,
    /// `set_texture(cells, surface, texture)`.
    SetTexture,
    /// `add_decal(sprite, place[, width[, reach]])`.
    AddDecal,
    /// `remove_decals(place, radius)`.
    RemoveDecals,
    /// `add_light(name, place[, colour[, radius[, intensity]]])`.
    AddLight,
    /// `move_light(name, place)`.
    MoveLight,
    /// `color_light(name, colour[, radius])`.
    ColourLight,
    /// `remove_light(name)`.
    RemoveLight,
    /// `can_see(target[, viewer])`.
    CanSee,
    /// `path_to(goal[, walker])`.
    PathTo,
    /// `aimed([range])`: the entity under the crosshair.
    Aimed,
    /// `aimed_point([range])`: where the player's line of sight ends.
    AimedPoint,
    /// `aimed_cell([range])`: the middle of the cell that it ends at.
    AimedCell,
    /// `title_of(entity)`.
    TitleOf,
    /// `key_title(key)`.
    KeyTitle,
    /// `shake(strength[, ticks])`.
    Shake,
    /// `zoom(times[, ticks])`.
    Zoom,
    /// `tint(colour[, ticks])`.
    Tint,
    /// `flashlight`.
    Flashlight,
    /// `set_flashlight(on)`.
    SetFlashlight,
    /// `sprite_of(entity)`.
    SpriteOf,
    /// `set_sprite(entity, sprite)`.
    SetSprite,
    /// `loop_sound(sound[, from[, volume]])`.
    LoopSound,
    /// `fade_sound(sound, volume, ticks[, from])`.
    FadeSound,
    /// `stop_sound(sound[, from])`.
    StopSound,
}

impl WorldCall {
    /// The words for a cell's surfaces, in the order of the ABI's constants.
    pub const SURFACES: [&str; 4] = ["floor", "ceiling", "wall", "side"];
}

const CELLS: Parameter = Parameter::Cells;
const COLOUR: Parameter = Parameter::Colour;
const SPOT: Parameter = Parameter::Spot;
const LIGHT: Parameter = named(Mentioned::Light);
const MARK: Parameter = named(Mentioned::Mark);
const SOUND: Parameter = named(Mentioned::Sound);

const fn asks(name: &'static str, call: WorldCall, parameters: &'static [Parameter], result: Type) -> Form {
    function(name, Builtin::World(call), parameters, result)
}

const fn does(name: &'static str, call: WorldCall, parameters: &'static [Parameter]) -> Form {
    action(name, Builtin::World(call), parameters)
}

pub(super) const FORMS: &[Form] = &[
    asks("cell", WorldCall::Cell, &[NUMBER, NUMBER, NUMBER], Type::Vector).optional(1),
    asks("storey_of", WorldCall::StoreyOf, &[CELLS], Type::Number),
    asks("storey_count", WorldCall::StoreyCount, &[], Type::Number),
    asks("room_size", WorldCall::RoomSize, &[], Type::Vector),
    asks("cell_is", WorldCall::CellIs, &[CELLS, MARK], Type::Number),
    asks("blocked", WorldCall::Blocked, &[CELLS], Type::Number),
    asks("floor_height", WorldCall::FloorHeight, &[CELLS], Type::Number),
    asks("ceiling_height", WorldCall::CeilingHeight, &[CELLS], Type::Number),
    does("set_cell", WorldCall::SetCell, &[CELLS, MARK]),
    does("move_floor", WorldCall::MoveFloor, &[CELLS, NUMBER, NUMBER]).optional(1),
    does("move_ceiling", WorldCall::MoveCeiling, &[CELLS, NUMBER, NUMBER]).optional(1),
    does("set_texture", WorldCall::SetTexture, &[CELLS, Parameter::Surface, named(Mentioned::Texture)]),
    does("add_decal", WorldCall::AddDecal, &[named(Mentioned::Sprite), SPOT, NUMBER, NUMBER]).optional(2),
    does("remove_decals", WorldCall::RemoveDecals, &[SPOT, NUMBER]),
    does("add_light", WorldCall::AddLight, &[named(Mentioned::NewLight), SPOT, COLOUR, NUMBER, NUMBER])
        .optional(3),
    does("move_light", WorldCall::MoveLight, &[LIGHT, SPOT]),
    does("color_light", WorldCall::ColourLight, &[LIGHT, COLOUR, NUMBER]).optional(1),
    does("remove_light", WorldCall::RemoveLight, &[LIGHT]),
    asks("can_see", WorldCall::CanSee, &[SPOT, SPOT], Type::Number).optional(1),
    asks("path_to", WorldCall::PathTo, &[SPOT, ENTITY], Type::List(Element::Vector)).optional(1),
    asks("aimed", WorldCall::Aimed, &[NUMBER], Type::Entity).optional(1),
    asks("aimed_point", WorldCall::AimedPoint, &[NUMBER], Type::Vector).optional(1),
    asks("aimed_cell", WorldCall::AimedCell, &[NUMBER], Type::Vector).optional(1),
    asks("title_of", WorldCall::TitleOf, &[ENTITY], Type::Name),
    asks("key_title", WorldCall::KeyTitle, &[named(Mentioned::Key)], Type::Name),
    does("shake", WorldCall::Shake, &[NUMBER, NUMBER]).optional(1),
    does("zoom", WorldCall::Zoom, &[NUMBER, NUMBER]).optional(1),
    does("tint", WorldCall::Tint, &[COLOUR, NUMBER]).optional(1),
    asks("flashlight", WorldCall::Flashlight, &[], Type::Number),
    does("set_flashlight", WorldCall::SetFlashlight, &[NUMBER]),
    asks("sprite_of", WorldCall::SpriteOf, &[ENTITY], Type::Name),
    does("set_sprite", WorldCall::SetSprite, &[ENTITY, named(Mentioned::Sprite)]),
    does("loop_sound", WorldCall::LoopSound, &[SOUND, SPOT, NUMBER]).optional(2),
    does("fade_sound", WorldCall::FadeSound, &[SOUND, NUMBER, NUMBER, SPOT]).optional(1),
    does("stop_sound", WorldCall::StopSound, &[SOUND, SPOT]).optional(1),
];

//! Tiled's group layers as storeys, and tiles as shapes.

use embercast_world::units::to_cells;
use embercast_world::{Room, Spaces};
use gameplay_api::CellPos;

use super::{Sandbox, assert_lists, assert_says, cell, layer, map, properties};

fn ground() -> String {
    layer(r#"name="Floor""#, "2,2,2,2") + &layer(r#"name="Walls""#, "1,0,0,0")
}

fn group(attributes: &str, inside: &str) -> String {
    format!("<group {attributes}>{inside}{}</group>", layer(r#"name="Floor""#, "0,2,0,2"))
}

fn levels(room: &Room) -> Vec<f64> {
    (1..room.grid.storeys()).map(|storey| to_cells(room.grid.level(storey))).collect()
}

#[test]
fn a_group_is_a_storey_with_its_tiles_and_objects_and_has_holes_where_it_has_no_tile() {
    let objects =
        r#"<objectgroup><object id="1" type="treasure" x="24" y="8"><point/></object></objectgroup>"#;
    let inside =
        properties("z:float=2 thickness:float=0.25") + &layer(r#"name="Walls""#, "0,0,0,1") + objects;
    let (room, report) =
        Sandbox::new().import(&map([4, 1], "", &(ground() + &group(r#"name="Loft""#, &inside))));
    assert_eq!(room.grid.cells().map(|(_, cell)| cell.symbol()).collect::<String>(), "#....._#");
    assert_eq!(to_cells(room.grid.space(CellPos::new(1, 0, 1)).underside()), 1.75);
    assert_eq!((room.entities[0].storey, room.entities[0].z), (1, None));
    assert!(report.left_out.is_empty(), "{:?}", report.left_out);
}

#[test]
fn a_name_or_a_class_makes_a_storey_and_the_lowest_comes_first() {
    let groups =
        [r#"name="Storey 2""#, r#"name="story_1""#, r#"name="Roof" class="storey""#, r#"name="Rugs""#];
    let layers = ground() + &groups.map(|attributes| group(attributes, "")).concat();
    assert_eq!(levels(&Sandbox::new().import(&map([4, 1], "", &layers)).0), [1.5, 3.0, 4.5]);
}

#[test]
fn a_group_of_objects_alone_keeps_z_for_its_objects() {
    let object =
        r#"<objectgroup><object id="1" type="treasure" x="24" y="8"><point/></object></objectgroup>"#;
    let layers = format!("{}<group>{}{object}</group>", ground(), properties("z:float=0.25"));
    let (room, _) = Sandbox::new().import(&map([4, 1], "", &layers));
    assert_eq!((room.grid.storeys(), room.entities[0].z.map(to_cells)), (1, Some(0.25)));
}

#[test]
fn a_wrong_key_upstairs_is_left_out_and_storeys_that_cross_are_refused() {
    let wrong = group(r#"name="Storey 1""#, &properties("zebra=1"));
    let (room, report) = Sandbox::new().import(&map([4, 1], "", &(ground() + &wrong)));
    assert_eq!(levels(&room), [1.5]);
    assert_lists(&report, "zebra", "unknown key");
    let crossing =
        ground() + &group("", &properties("z:float=1.5")) + &group("", &properties("z:float=1.55"));
    assert_says(&Sandbox::new().refusal(&map([4, 1], "", &crossing)), "crosses");
}

#[test]
fn a_shaped_wall_keeps_the_floor_round_it() {
    let tiles = format!(r#"<tile id="0">{}</tile>"#, properties("shape=[[0,0],[1,0],[1,1]] top:float=0.5"));
    let layers = layer(r#"name="Floor""#, "3,2,2,2") + &layer(r#"name="Walls""#, "1,0,0,0");
    let (room, _) = Sandbox::new().import(&map([4, 1], &tiles, &layers));
    assert_eq!(cell(&room, 0, 0).shapes[0].solid.outline.corners().len(), 3);
    assert_ne!(*cell(&room, 0, 0).floor, *cell(&room, 1, 0).floor);
}

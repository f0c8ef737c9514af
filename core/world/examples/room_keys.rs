//! Prints the manual's page of a room's keys.

fn main() {
    print!("{}", embercast_world::schema::manual());
}

//! The program that `export` ships. It is in this package so that `cargo install` puts it beside `embercast`.

use std::process::ExitCode;

fn main() -> ExitCode {
    embercast_player::run(None, embercast_player::standalone)
}

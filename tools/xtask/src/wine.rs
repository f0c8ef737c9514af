//! A Windows of the project's own, in `target/wine`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::setup;
use crate::shell::{self, run};

/// Makes Wine's prefix, unless it is there, and gives its folder.
pub(crate) fn prepare(root: &Path) -> Result<PathBuf> {
    setup::install(&["wine", "wine64", setup::MINGW])?;
    let prefix = shell::target(root)?.join("wine");
    let random = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if !random.is_file() {
        let in_prefix = |program: &str| {
            let mut command = Command::new(program);
            // Wine is not to offer .NET or a browser, nor to add to the desktop's menus.
            command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
            command.env("WINEPREFIX", &prefix).env("WINEDEBUG", "-all").env_remove("DISPLAY");
            command
        };
        run(in_prefix("wine").args(["wineboot", "--init"]))?;
        // A crash is then reported and ended, with no box to close.
        let debugger =
            [r"HKCU\Software\Wine\WineDbg", "/v", "ShowCrashDialog", "/t", "REG_DWORD", "/d", "0", "/f"];
        run(in_prefix("wine").args(["reg", "add"]).args(debugger))?;
        run(in_prefix("wineserver").arg("--wait"))?;
    }
    if !random.is_file() {
        let source = root.join("tools/xtask/src/bcryptprimitives.c");
        run(Command::new("x86_64-w64-mingw32-gcc").args(["-shared", "-o"]).arg(random).arg(source))?;
    }
    Ok(prefix)
}

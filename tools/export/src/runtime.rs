//! The program and the stock mods for one platform: this installation's, or those of a release archive.

use std::collections::BTreeMap;
use std::path::Path;

use embercast_files::read_bytes;
use embercast_loader::Platform;
use embercast_packs::is_notice;
use embercast_world::Problem;

use crate::release::{Release, VERSION, check_version};
use crate::{MOST_BYTES, STOCK, cannot_be};

/// The program that only plays, and the whole one, which plays an export just as well if it is all that there is.
const PLAYER: &str = "embercast-player";
const WHOLE: &str = "embercast";
/// Beside the stock mods' libraries, it has the hash of each that was built from the same source as the program.
const AS_BUILT_IN: &str = "built-in.hash";
const SHADER_COMPILER: [&str; 2] = ["dxcompiler.dll", "dxil.dll"];
pub(crate) const OWN_NOTICES: [(&str, &str); 3] = [
    ("LICENSE-APACHE", include_str!("../../../LICENSE-APACHE")),
    ("LICENSE-MIT", include_str!("../../../LICENSE-MIT")),
    ("NOTICES.txt", include_str!(concat!(env!("OUT_DIR"), "/notices.txt"))),
];

/// What runs an exported game.
#[derive(Debug)]
pub struct Runtime {
    pub(crate) platform: Platform,
    pub(crate) program: Vec<u8>,
    /// Whether the program is all of Embercast, for want of the player's.
    pub is_whole: bool,
    /// By file name. A stock mod that is not here is built into the program.
    pub(crate) libraries: BTreeMap<String, Vec<u8>>,
    /// By file name. Direct3D's faster compiler, if it has been put beside the program.
    pub(crate) shader_compiler: BTreeMap<String, Vec<u8>>,
    /// By file name.
    pub(crate) notices: BTreeMap<String, Vec<u8>>,
}

impl Runtime {
    /// The player's program beside the executable at `program`, or else that itself, with the stock mods in `mods`.
    pub fn installed(program: &Path) -> Result<Self, Problem> {
        let program = embercast_disk::real_path(program).map_err(cannot_be("read", program))?;
        let player = program.with_file_name(format!("{PLAYER}{}", std::env::consts::EXE_SUFFIX));
        let is_whole = !player.is_file();
        let bytes = read_bytes(if is_whole { &program } else { &player }, MOST_BYTES)?;
        let mut runtime = Self::alone(Platform::here(), bytes, is_whole);
        for name in runtime.stock_names() {
            let library = program.with_file_name(STOCK).join(&name);
            if library.exists() {
                runtime.libraries.insert(name, read_bytes(&library, MOST_BYTES)?);
            }
        }
        for name in SHADER_COMPILER.into_iter().filter(|name| program.with_file_name(name).is_file()) {
            runtime
                .shader_compiler
                .insert(name.into(), read_bytes(&program.with_file_name(name), MOST_BYTES)?);
        }
        let hashes = read_bytes(&program.with_file_name(STOCK).join(AS_BUILT_IN), MOST_BYTES);
        runtime.leave_out(&hashes.unwrap_or_default());
        Ok(runtime)
    }

    /// That of a release: a zip file, or the folder that it unpacks to.
    pub fn released(archive: &Path) -> Result<Self, Problem> {
        let mut release = Release::open(archive)?;
        Self::among(archive, release.names.clone(), |name| release.read(name))
    }

    /// Picks it out of a release's files, which lie at its top or all in one folder.
    fn among(
        archive: &Path,
        names: Vec<String>,
        mut read: impl FnMut(&str) -> Result<Vec<u8>, Problem>,
    ) -> Result<Self, Problem> {
        let refuse =
            |why: &str| Problem::in_file(archive, format!("this is not a release of Embercast: {why}"));
        let programs = names.iter().filter_map(|name| {
            let (top, file) = name.split_at(name.find('/').map_or(0, |slash| slash + 1));
            let stem = file.strip_suffix(".exe").unwrap_or(file);
            [PLAYER, WHOLE].contains(&stem).then_some((top, stem == WHOLE, name))
        });
        let (top, is_whole, program) =
            programs.min().ok_or_else(|| refuse("it has no `embercast` program"))?;
        let version = format!("{top}web/{VERSION}");
        if names.contains(&version) {
            check_version(archive, &String::from_utf8_lossy(&read(&version)?))?;
        }
        let program = read(program)?;
        let platform = Platform::of_library(&program);
        let platform = platform.ok_or_else(|| refuse("its program is not for Linux, macOS or Windows"))?;
        let mut runtime = Self::alone(platform, program, is_whole);
        for library in runtime.stock_names() {
            let name = format!("{top}{STOCK}/{library}");
            if names.contains(&name) {
                runtime.libraries.insert(library, read(&name)?);
            }
        }
        for name in SHADER_COMPILER.into_iter().filter(|name| names.contains(&format!("{top}{name}"))) {
            runtime.shader_compiler.insert(name.into(), read(&format!("{top}{name}"))?);
        }
        let hashes = format!("{top}{STOCK}/{AS_BUILT_IN}");
        if names.contains(&hashes) {
            runtime.leave_out(&read(&hashes)?);
        }
        for name in &names {
            let is_own = |file: &&str| is_notice(file) && !file.contains(['/', '\\', ':']);
            if let Some(file) = name.strip_prefix(top).filter(is_own) {
                runtime.notices.insert(file.to_owned(), read(name)?);
            }
        }
        Ok(runtime)
    }

    /// The system that it runs on: `Linux`, `macOS` or `Windows`.
    pub fn system(&self) -> &'static str {
        match self.platform {
            platform if platform.is_windows() => "Windows",
            platform if platform.is_macos() => "macOS",
            _ => "Linux",
        }
    }

    /// The file names of the stock mods' libraries that are not the ones that are built in.
    pub fn replaced_mods(&self) -> impl Iterator<Item = &str> {
        self.libraries.keys().map(String::as_str)
    }

    /// Drops the libraries whose hashes are listed, since the program has the same mods built in.
    fn leave_out(&mut self, hashes: &[u8]) {
        let listed = String::from_utf8_lossy(hashes);
        self.libraries
            .retain(|_, bytes| !listed.contains(&format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))));
    }

    fn alone(platform: Platform, program: Vec<u8>, is_whole: bool) -> Self {
        let notices = OWN_NOTICES.map(|(name, text)| (name.to_owned(), text.into())).into();
        Self {
            platform,
            program,
            is_whole,
            libraries: BTreeMap::new(),
            shader_compiler: BTreeMap::new(),
            notices,
        }
    }

    fn stock_names(&self) -> Vec<String> {
        embercast_loader::stock().iter().map(|stock| self.platform.library_name(&stock.id)).collect()
    }
}

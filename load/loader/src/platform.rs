//! Tells which sort of machine a library was built for, from its first bytes.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::path::Path;

/// A library's format and processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    format: Format,
    /// None if it is a rare one, or if the file holds code for several.
    processor: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Elf,
    MachO,
    Pe,
    Wasm,
}

/// The ending of a library that runs in the sandbox.
const SANDBOXED_ENDING: &str = "wasm";

/// Whether the library at a path runs in the sandbox. Its name alone decides, so no file can pass for one that needs no
/// trust and then be run as native code.
pub fn is_sandboxed(library: &Path) -> bool {
    library.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(SANDBOXED_ENDING))
}

/// Each processor's name, how a target's name may start, and its number in ELF, Mach-O and PE.
const PROCESSORS: [(&str, &[&str], [u32; 3]); 5] = [
    ("x86_64", &["x86_64"], [62, 0x0100_0007, 0x8664]),
    ("x86", &["x86", "i386", "i586", "i686"], [3, 7, 0x14c]),
    ("aarch64", &["aarch64", "arm64"], [183, 0x0100_000c, 0xaa64]),
    ("arm", &["arm", "thumb"], [40, 12, 0x1c4]),
    ("riscv", &["riscv"], [243, u32::MAX, 0x5064]),
];

impl Platform {
    /// WebAssembly, which runs in the sandbox on every machine.
    pub const SANDBOX: Self = Self { format: Format::Wasm, processor: None };

    /// This program's.
    pub fn here() -> Self {
        Self::of_target(&format!("{ARCH}-{OS}"))
    }

    /// That of a target such as `x86_64-pc-windows-gnu`.
    pub fn of_target(target: &str) -> Self {
        let has = |parts: &[&str]| target.split('-').any(|part| parts.contains(&part));
        let format = match () {
            () if has(&["wasm32"]) => Format::Wasm,
            () if has(&["windows"]) => Format::Pe,
            () if has(&["apple", "macos"]) => Format::MachO,
            () => Format::Elf,
        };
        let known =
            PROCESSORS.iter().find(|(_, starts, _)| starts.iter().any(|start| target.starts_with(start)));
        Self { format, processor: known.map(|(name, ..)| *name) }
    }

    /// That of a library's file, unless it is in no known format.
    pub fn of_library(file: &[u8]) -> Option<Self> {
        let half = |at: usize| Some(u32::from(u16::from_le_bytes(*file.get(at..)?.first_chunk()?)));
        let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
        let (format, number) = match file {
            [0x7f, b'E', b'L', b'F', ..] => (Format::Elf, half(18)),
            [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] => (Format::MachO, word(4)),
            [0xca, 0xfe, 0xba, 0xbe, ..] => (Format::MachO, None),
            [b'M', b'Z', ..] => (Format::Pe, half((word(0x3c)? as usize).checked_add(4)?)),
            [0, b'a', b's', b'm', ..] => return Some(Self::SANDBOX),
            _ => return None,
        };
        let known = PROCESSORS.iter().find(|(.., numbers)| Some(numbers[format as usize]) == number);
        Some(Self { format, processor: known.map(|(name, ..)| *name) })
    }

    /// Whether a library for the one is sure not to load on the other.
    pub fn excludes(self, other: Self) -> bool {
        self.format != other.format || self.processor.zip(other.processor).is_some_and(|(a, b)| a != b)
    }

    /// Whether it is Windows, on any processor.
    pub fn is_windows(self) -> bool {
        self.format == Format::Pe
    }

    /// Whether it is macOS, on any processor.
    pub fn is_macos(self) -> bool {
        self.format == Format::MachO
    }

    /// The name of the library of the mod `id`.
    pub fn library_name(self, id: &str) -> String {
        match self.format {
            Format::Elf => format!("lib{id}.so"),
            Format::MachO => format!("lib{id}.dylib"),
            Format::Pe => format!("{id}.dll"),
            Format::Wasm => format!("{id}.{SANDBOXED_ENDING}"),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self.format {
            Format::Elf => "Linux",
            Format::MachO => "macOS",
            Format::Pe => "Windows",
            Format::Wasm => "WebAssembly",
        })?;
        self.processor.map_or(Ok(()), |processor| write!(out, " on {processor}"))
    }
}

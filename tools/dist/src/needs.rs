//! Refuses a program or a library that needs what a player's machine may not have.

use anyhow::{Result, ensure};
use object::read::elf::ElfFile64;
use object::read::pe::PeFile64;
use object::{Endianness, FileKind, Object};

/// That of Debian 11 and Ubuntu 20.04.
const OLDEST_GLIBC: [u32; 2] = [2, 31];
/// How the names of compilers' own DLLs start. Windows has none of them.
const RUNTIMES: [&str; 6] = ["vcruntime", "msvcp", "msvcr1", "libgcc", "libstdc++", "libwinpthread"];

pub(crate) fn check(file: &[u8]) -> Result<()> {
    match FileKind::parse(file)? {
        FileKind::Elf64 => glibc_versions(file)?.iter().try_for_each(|version| check_glibc(version)),
        FileKind::Pe64 => {
            let imports = PeFile64::parse(file)?.imports()?;
            imports.iter().try_for_each(|import| check_dll(&String::from_utf8_lossy(import.library())))
        }
        _ => Ok(()),
    }
}

/// The versions of symbols that it asks for, such as `GLIBC_2.17`.
fn glibc_versions(file: &[u8]) -> Result<Vec<String>> {
    let elf = ElfFile64::<Endianness>::parse(file)?;
    let (endian, sections) = (elf.endian(), elf.elf_section_table());
    let mut versions = Vec::new();
    if let Some((mut libraries, names)) = sections.gnu_verneed(endian, file)? {
        let names = sections.strings(endian, file, names)?;
        while let Some((_, mut needs)) = libraries.next()? {
            while let Some(need) = needs.next()? {
                versions.push(String::from_utf8_lossy(need.name(endian, names)?).into_owned());
            }
        }
    }
    versions.retain(|version| version.starts_with("GLIBC_"));
    Ok(versions)
}

fn check_glibc(version: &str) -> Result<()> {
    let numbers: Option<Vec<u32>> =
        version.trim_start_matches("GLIBC_").split('.').take(2).map(|number| number.parse().ok()).collect();
    let [major, minor] = OLDEST_GLIBC;
    ensure!(
        numbers.is_some_and(|it| it[..] <= OLDEST_GLIBC[..]),
        "it needs {version}, which glibc {major}.{minor} lacks"
    );
    Ok(())
}

fn check_dll(name: &str) -> Result<()> {
    let is_runtime = RUNTIMES.iter().any(|start| name.to_lowercase().starts_with(start));
    ensure!(!is_runtime, "it needs {name}, which is not part of Windows");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_glibc_and_a_compilers_dll_are_refused() {
        let versions = ["GLIBC_2.2.5", "GLIBC_2.4", "GLIBC_2.31", "GLIBC_2.34", "GLIBC_ABI_DT_RELR"];
        assert_eq!(versions.map(|it| check_glibc(it).is_ok()), [true, true, true, false, false]);
        let names = ["KERNEL32.dll", "msvcrt.dll", "VCRUNTIME140.dll", "libgcc_s_seh-1.dll"];
        assert_eq!(names.map(|it| check_dll(it).is_ok()), [true, true, false, false]);
    }

    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[test]
    fn the_versions_that_a_real_program_needs_are_found() {
        let versions = glibc_versions(&std::fs::read(std::env::current_exe().unwrap()).unwrap()).unwrap();
        assert!(versions.iter().any(|version| version.starts_with("GLIBC_2.")), "{versions:?}");
    }
}

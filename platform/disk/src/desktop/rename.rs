//! Renames files and folders, even on Windows while another program has one of them open.

use std::io;
use std::path::Path;

/// Moves `from` to `to`, in place of any file there.
///
/// Windows refuses that while either is open, as a new file often is in a virus scanner. So there it waits a moment,
/// and then writes over a file that stays open, or moves aside one that is running. It gives up after two seconds.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    #[cfg(windows)]
    return windows::rename(from, to);
    #[cfg(not(windows))]
    std::fs::rename(from, to)
}

#[cfg(windows)]
mod windows {
    use std::fs::{self, File};
    use std::io::{self, ErrorKind, Read, Seek, Write};
    use std::path::Path;
    use std::time::{Duration, Instant};

    use windows_sys::Win32::Foundation::{
        ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION,
    };

    use crate::Scratch;

    const PAUSE: Duration = Duration::from_millis(20);
    /// Only a rename is whole even if the power fails, so for this long nothing else is tried.
    const RENAMES_ONLY: Duration = Duration::from_millis(300);
    const PATIENCE: Duration = Duration::from_secs(2);

    pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
        let started = Instant::now();
        loop {
            let mut done = fs::rename(from, to);
            if done.as_ref().is_err_and(may_pass) && started.elapsed() > RENAMES_ONLY && to.is_file() {
                done = match File::options().read(true).write(true).open(to) {
                    Ok(file) => write_over(file, from),
                    Err(_) => move_aside_for(from, to),
                };
            }
            match done {
                Err(error) if may_pass(&error) && started.elapsed() < PATIENCE => std::thread::sleep(PAUSE),
                Err(error) if is_in_use(&error) => {
                    return Err(io::Error::new(ErrorKind::ResourceBusy, "another program has it open"));
                }
                done => return done,
            }
        }
    }

    fn is_in_use(error: &io::Error) -> bool {
        matches!(
            error.raw_os_error().map(i32::cast_unsigned),
            Some(ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION)
        )
    }

    /// A file that is open is refused with the same code as one that is forbidden.
    fn may_pass(error: &io::Error) -> bool {
        is_in_use(error) || error.raw_os_error() == Some(ERROR_ACCESS_DENIED.cast_signed())
    }

    /// Gives `file` the bytes of `from`, and removes that. If they can't all be written, it gets its own back.
    fn write_over(mut file: File, from: &Path) -> io::Result<()> {
        let new = fs::read(from)?;
        let mut old = Vec::new();
        file.read_to_end(&mut old)?;
        let mut fill = |bytes: &[u8]| {
            file.rewind()?;
            file.write_all(bytes)?;
            file.set_len(bytes.len() as u64)?;
            file.sync_all()
        };
        fill(&new).inspect_err(|_| _ = fill(&old))?;
        _ = fs::remove_file(from);
        Ok(())
    }

    /// A program or a library that is running can be renamed, but not removed. A later scratch folder clears it away.
    fn move_aside_for(from: &Path, to: &Path) -> io::Result<()> {
        let scratch = Scratch::inside(to.parent().unwrap_or(Path::new("")))?;
        let aside = scratch.path().join("old");
        fs::rename(to, &aside)?;
        fs::rename(from, to).inspect_err(|_| _ = fs::rename(&aside, to))
    }
}

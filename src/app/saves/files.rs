//! Every write goes to a temporary file, which then takes the old one's place.

use std::fs::{self, DirBuilder, DirEntry, File, Permissions, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;
use std::time::Duration;

const TEMPORARY_PREFIX: &str = ".connect4-";
const TEMPORARY_SUFFIX: &str = ".tmp";
const RANDOM_CHARACTERS: usize = 6;
/// A younger temporary file may have a writer that has yet to lock it.
const STALE_AFTER: Duration = Duration::from_secs(60);

/// Whatever goes wrong, the path holds either what it held or all of `bytes`. The file is returned
/// locked, to show that its writer is still at work.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let folder: &Path =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::metadata(folder)?;
    if is_read_only(path) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    clear_stale_files(folder, TEMPORARY_SUFFIX);
    let old_permissions: Option<Permissions> = fs::metadata(path).ok().map(|old| old.permissions());
    let mut new = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .rand_bytes(RANDOM_CHARACTERS)
        .suffix(TEMPORARY_SUFFIX)
        .permissions(old_permissions.clone().unwrap_or(Permissions::from_mode(0o666)))
        .tempfile_in(folder)?;
    // The umask has had its say in creating it. Not every file system has modes.
    if let Some(old) = old_permissions {
        let _ = new.as_file().set_permissions(old);
    }
    try_to_hold(new.as_file());
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    Ok(new.persist(path)?)
}

/// Locks a file, and returns false only if another program has it: not every file system has locks,
/// and the work matters more. The file must be open for writing, or NFS would refuse.
pub fn try_to_hold(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Whether another program holds a file. It asks for a shared lock, which NFS gives to a reader.
pub(super) fn is_held(file: &File) -> bool {
    matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
}

/// Renaming over a file needs no right to write to it, so this has to be asked.
pub(super) fn is_read_only(path: &Path) -> bool {
    let is_denied = || {
        File::options()
            .append(true)
            .open(path)
            .is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
    };
    fs::metadata(path).is_ok_and(|file| file.is_file() && (file.permissions().readonly() || is_denied()))
}

/// Creates the state folder, and any above it that are missing, for their owner alone.
pub fn prepare_state_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    // Earlier versions used no suffix. Anywhere else, such a name could be someone's own file.
    clear_stale_files(folder, "");
    Ok(())
}

/// Removes the temporary files of writers that were killed.
fn clear_stale_files(folder: &Path, suffix: &str) {
    let is_ours = |entry: &DirEntry| {
        let name: String = entry.file_name().to_string_lossy().into_owned();
        let random: Option<&str> =
            name.strip_prefix(TEMPORARY_PREFIX).and_then(|rest| rest.strip_suffix(suffix));
        random.is_some_and(|random| {
            random.len() == RANDOM_CHARACTERS && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
        })
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_ours) {
        if is_abandoned(&entry).unwrap_or(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(entry: &DirEntry) -> io::Result<bool> {
    let file: fs::Metadata = entry.metadata()?;
    let is_old: bool = file.modified()?.elapsed().is_ok_and(|age| age > STALE_AFTER);
    Ok(file.is_file() && is_old && !is_held(&File::open(entry.path())?))
}

//! Runs an assembler or one of the binutils on someone's file, under limits.

use crate::settings::variable;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const CPU_SECONDS: u64 = 10;
const WALL_SECONDS: u32 = 120;
const LIMITS: [(libc::__rlimit_resource_t, u64); 4] = [
    (libc::RLIMIT_CPU, CPU_SECONDS),
    (libc::RLIMIT_AS, 1 << 30),
    (libc::RLIMIT_FSIZE, 32 << 20),
    (libc::RLIMIT_CORE, 0),
];
/// What a program needs in order to start.
const SYSTEM: [&str; 8] =
    ["/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/nix/store", "/etc/ld.so.cache"];

pub struct Tool {
    pub command: Command,
    folder: PathBuf,
    walls: Option<OwnedFd>,
}

/// Landlock's rules, or None where the kernel has no Landlock.
fn ruleset(readable: &[PathBuf], writable: &Path) -> Option<OwnedFd> {
    const WRITE_FILE: u64 = 1 << 1;
    const READ_FILE: u64 = 1 << 2;
    const PATH_BENEATH: u32 = 1;
    #[repr(C, packed)]
    struct Rule(u64, i32);

    let handled: u64 = READ_FILE | WRITE_FILE;
    // SAFETY: the structures are those of <linux/landlock.h>, and the new descriptor is ours.
    unsafe {
        let made: i64 = libc::syscall(libc::SYS_landlock_create_ruleset, &handled, size_of::<u64>(), 0);
        let rules: OwnedFd = (made >= 0).then(|| OwnedFd::from_raw_fd(made as i32))?;
        for (path, rights) in readable.iter().map(|path| (&**path, READ_FILE)).chain([(writable, handled)]) {
            let Ok(opened) = File::open(path) else { continue };
            let rule = Rule(rights, opened.as_raw_fd());
            libc::syscall(libc::SYS_landlock_add_rule, rules.as_raw_fd(), PATH_BENEATH, &rule, 0);
        }
        Some(rules)
    }
}

/// As a shell would find it.
fn located(program: &str) -> PathBuf {
    let on_path = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join(program))
        .collect();
    let places: Vec<PathBuf> = if program.contains('/') { vec![program.into()] } else { on_path };
    let found = places.into_iter().find(|path| path.is_file());
    found.and_then(|path| std::path::absolute(path).ok()).unwrap_or(program.into())
}

impl Tool {
    /// It works in the folder, and sees nothing of the environment, which NASM could read.
    pub fn new(program: &str, folder: &Path) -> Self {
        let mut command = Command::new(located(program));
        command.current_dir(folder).env_clear().stdin(Stdio::null());
        command.env("PATH", env::var_os("PATH").unwrap_or_default()).env("LC_ALL", "C");
        command.envs(env::var_os("LD_LIBRARY_PATH").map(|paths| ("LD_LIBRARY_PATH", paths)));
        Self { command, folder: folder.into(), walls: None }
    }

    pub fn nasm(folder: &Path) -> Self {
        let chosen: String = variable("NASM");
        Self::new(if chosen.is_empty() { "nasm" } else { &chosen }, folder)
    }

    /// Lets it open only its folder, these files and the system's programs. Returns whether the
    /// kernel can see to that.
    pub fn confine(&mut self, files: &[PathBuf]) -> bool {
        let program: PathBuf = fs::canonicalize(self.command.get_program()).unwrap_or_default();
        let its_libraries = program.ancestors().nth(2).map(|prefix| prefix.join("lib"));
        let own = [program, variable("TOOLS").into()].into_iter().chain(its_libraries);
        let readable: Vec<PathBuf> =
            SYSTEM.iter().map(PathBuf::from).chain(own).chain(files.to_vec()).collect();
        self.walls = ruleset(&readable, &self.folder);
        self.walls.is_some()
    }

    /// What it printed, as the error if it failed.
    pub fn run(mut self) -> Result<String, String> {
        let name: String =
            Path::new(self.command.get_program()).file_name().unwrap_or_default().display().to_string();
        let walls: Option<i32> = self.walls.as_ref().map(AsRawFd::as_raw_fd);
        // SAFETY: between fork and exec, this makes only system calls.
        unsafe {
            self.command.pre_exec(move || {
                for (resource, most) in LIMITS {
                    libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most });
                }
                libc::alarm(WALL_SECONDS);
                libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
                match walls.map_or(0, |rules| libc::syscall(libc::SYS_landlock_restrict_self, rules, 0)) {
                    0 => Ok(()),
                    _ => Err(io::Error::last_os_error()),
                }
            });
        }
        let mut attempt = || -> io::Result<Result<String, String>> {
            // A file, so that the limit on size holds for it.
            let (mut output, mut printed) = (tempfile::tempfile_in(&self.folder)?, Vec::new());
            let status = self.command.stdout(output.try_clone()?).stderr(output.try_clone()?).status()?;
            output.rewind()?;
            output.read_to_end(&mut printed)?;
            let printed: String = String::from_utf8_lossy(&printed).into();
            Ok(match status.code() {
                Some(0) => Ok(printed),
                Some(_) => Err(printed),
                None => Err(format!("{name} was stopped: it took too much time, memory or output.\n")),
            })
        };
        attempt().unwrap_or_else(|error| Err(format!("Cannot run {name}: {error}.\n")))
    }
}

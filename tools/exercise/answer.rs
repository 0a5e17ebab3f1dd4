//! Turns a learner's file into procedures in this process.

use crate::exercises::{EXERCISES, Exercise};
use std::ffi::{CStr, CString, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io, ptr};

pub struct Answer {
    pub exercise: &'static Exercise,
    pub address: usize,
}

/// The answers in a file, which may have several. They call `on_misaligned` in place of a misaligned call.
pub fn load(file: &str, on_misaligned: extern "C" fn(line: u32) -> !) -> Result<Vec<Answer>, String> {
    let source: Vec<u8> = fs::read(file).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => format!("{file} does not exist: make exercise NAME=... writes it."),
        _ => format!("Cannot read {file}: {error}."),
    })?;
    let folder = tempfile::tempdir().map_err(|error| format!("Cannot make a temporary folder: {error}."))?;
    let path: CString = build(file, &source, folder.path())?;

    // SAFETY: the path is terminated. Running the learner's code is what they asked for.
    let library: *mut c_void = unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_NOW) };
    if library.is_null() {
        // SAFETY: after a failure, dlerror returns terminated text.
        let reason = unsafe { CStr::from_ptr(libc::dlerror()) };
        return Err(format!("Cannot load {file}: {}", reason.to_string_lossy()));
    }
    let word = |name: &str| {
        let symbol = CString::new(format!("exercise_{name}")).expect("names are plain");
        // SAFETY: the library stays open, and harness.inc makes each such symbol a writable word.
        unsafe { libc::dlsym(library, symbol.as_ptr()).cast::<usize>().as_mut() }
    };
    *word("on_misaligned").expect("harness.inc has it") = on_misaligned as *const () as usize;
    let answer = |exercise: &'static Exercise| Some(Answer { exercise, address: *word(exercise.name)? });
    let answers: Vec<Answer> = EXERCISES.iter().filter_map(answer).collect();
    if answers.is_empty() {
        return Err(format!("{file} answers no exercise: it needs a line such as PROC my_has_four."));
    }
    Ok(answers)
}

/// Assembles and links a shared library in the folder, and returns its path.
fn build(file: &str, source: &[u8], folder: &Path) -> Result<CString, String> {
    let (root, out) = (env!("CARGO_MANIFEST_DIR"), env!("OUT_DIR"));
    let [whole, object, library] = ["whole.asm", "answer.o", "answer.so"].map(|name| folder.join(name));
    // %line makes NASM's messages name the learner's file.
    let before = format!("%include \"harness.inc\"\n%line 0+1 \"{file}\"\n");
    let after = String::from_iter(EXERCISES.iter().map(|exercise| format!("\nOFFER {}", exercise.name)));
    let source: &[u8] = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
    fs::write(&whole, [before.as_bytes(), source, after.as_bytes()].concat())
        .map_err(|error| format!("Cannot write {}: {error}.", whole.display()))?;

    let mut nasm = Command::new(env::var_os("NASM").unwrap_or("nasm".into()));
    nasm.args(["-f", "elf64", "-w+label-orphan", "-DPOISON_TEMPS", "-o"]).arg(&object).arg(&whole);
    nasm.args([format!("-I{root}/asm/"), format!("-I{root}/tools/exercise/"), format!("-I{out}/")]);
    run(nasm, format!("{file} does not assemble."))?;

    let mut linker = Command::new("cc");
    linker.args(["-shared", "-Wl,-z,defs,-z,noexecstack", "-o"]).arg(&library).arg(&object);
    linker.arg(format!("{out}/libconnect4_asm.a"));
    run(linker, format!("{file} does not link. It may call only what some PROC defines."))?;
    Ok(CString::new(library.as_os_str().as_bytes()).expect("a path has no NUL"))
}

fn run(mut command: Command, failure: String) -> Result<(), String> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(failure),
        Err(error) => Err(format!("Cannot run {}: {error}.", command.get_program().display())),
    }
}

impl Answer {
    /// Overwrites the start of the game's own procedure, in memory, with a jump to this one.
    pub fn replace_original(&self) -> Result<(), String> {
        const PAGE: usize = 4096;
        const MOV_RAX: &[u8] = &[0x48, 0xb8];
        const JMP_RAX: &[u8] = &[0xff, 0xe0];
        let jump: Vec<u8> = [MOV_RAX, &self.address.to_le_bytes(), JMP_RAX].concat();
        let original = self.exercise.original as *mut u8;
        let page: *mut c_void = original.map_addr(|address| address / PAGE * PAGE).cast();
        let runnable: i32 = libc::PROT_READ | libc::PROT_EXEC;
        // SAFETY: no other thread is running. PROC aligns to 16 bytes, so the jump reaches neither
        // the next procedure nor the next page.
        unsafe {
            if libc::mprotect(page, PAGE, runnable | libc::PROT_WRITE) != 0 {
                return Err(format!("Cannot change the game's code: {}.", io::Error::last_os_error()));
            }
            ptr::copy_nonoverlapping(jump.as_ptr(), original, jump.len());
            libc::mprotect(page, PAGE, runnable);
        }
        Ok(())
    }
}

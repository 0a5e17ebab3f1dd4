//! Runs `make install`, and builds and runs C and C++ programs against what that leaves.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const BINDING: &str = env!("CARGO_MANIFEST_DIR");
const VERSION: &str = env!("CARGO_PKG_VERSION");
const MANUAL: &str = include_str!("../../../docs/libraries.md");

const C: &str = "cc -std=c99 -Wall -Wextra -Wpedantic -Werror";
/// A g++ that `make test` has fetched must be told where the rest of gcc is.
const CPP: &str =
    "g++ -B$(dirname $(cc -print-libgcc-file-name)) -std=c++11 -Wall -Wextra -Wpedantic -Werror";
const SHARED: &str = "$(pkg-config --cflags --libs connect4) -pthread";
const STATIC: &str = "$(pkg-config --cflags --libs-only-L connect4) -l:libconnect4.a -pthread -ldl -lm";

/// A folder to work in, whose `prefix` has all that `make install` gives.
struct Installation(TempDir);

impl Installation {
    fn new(settings: &str) -> Self {
        let installation = Self(tempfile::tempdir().unwrap());
        installation.run(&format!("make -C \"$BINDING/../..\" install PROFILE=dev {settings}"));
        installation
    }

    /// All that a script prints. It must succeed.
    #[track_caller]
    fn run(&self, script: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-ec", &format!("exec 2>&1; {script}")]).current_dir(&self.0).env("BINDING", BINDING);
        shell.env("PKG_CONFIG_PATH", self.0.path().join("prefix/lib/pkgconfig"));
        let output = shell.env_remove("MAKEFLAGS").env_remove("DESTDIR").output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{script}\n{printed}");
        printed
    }

    /// Builds `./program`. Only the shared library is told where to find itself.
    fn build(&self, compiler: &str, source: &str, linking: &str) {
        let search = if linking == SHARED { "-Wl,-rpath,$PWD/prefix/lib" } else { "" };
        self.run(&format!("{compiler} {source} {linking} {search} -o program"));
        assert_eq!(self.run("readelf -d program").contains("[libconnect4.so.0]"), linking == SHARED);
    }
}

#[test]
fn c_and_cpp_programs_run_with_either_library() {
    let installed = Installation::new("PREFIX=$PWD/prefix");
    assert_eq!(installed.run("pkg-config --modversion connect4"), format!("{VERSION}\n"));
    let snippet = MANUAL.split_once("```c\n").unwrap().1.split_once("```").unwrap().0;
    fs::write(installed.0.path().join("manual.c"), snippet).unwrap();
    installed.build(C, "manual.c", SHARED);
    assert_eq!(installed.run("./program"), "18\n");

    for linking in [SHARED, STATIC] {
        installed.build(C, "\"$BINDING/tests/contract.c\"", linking);
        assert_eq!(installed.run("timeout 600 ./program"), format!("{VERSION}\n"));

        installed.build(C, "\"$BINDING/examples/play.c\"", linking);
        let played = installed.run("./program 4455");
        assert!(
            played.contains("column 2: 18 (best)\ncolumn 3: 2\n") && played.ends_with("\nX wins.\n"),
            "{played}"
        );
        assert!(installed.run("! ./program 448").starts_with("move 3: "));

        installed.build(CPP, "\"$BINDING/examples/label.cpp\"", linking);
        assert_eq!(installed.run("printf '4455\\n\\n1212121\\n' | ./program 600"), "18\n1\n-18\n");
        assert_eq!(installed.run("! echo | timeout 600 ./program 0.05 11 10"), "the search was cancelled\n");
    }
}

#[test]
fn a_staged_install_exports_just_the_header_and_is_removed_whole() {
    let settings = "DESTDIR=$PWD/stage PREFIX='/opt/my games' LIBDIR='/opt/my games/lib64'";
    let installed = Installation::new(settings);
    let in_libdir = |script: &str| installed.run(&format!("cd 'stage/opt/my games/lib64'; {script}"));
    assert_eq!(
        in_libdir("PKG_CONFIG_PATH=pkgconfig pkg-config --cflags --libs connect4").trim(),
        r"-I/opt/my\ games/include -L/opt/my\ games/lib64 -lconnect4"
    );

    let header = in_libdir("cc -E -P ../include/connect4.h");
    let names = header.split('(').filter_map(|before| before.rsplit([' ', '*']).next());
    let declared: BTreeSet<&str> = names.filter(|name| name.starts_with("connect4_")).collect();
    assert!(declared.len() > 20);
    for library in ["--dynamic libconnect4.so", "libconnect4.a"] {
        let symbols = in_libdir(&format!("nm --defined-only --extern-only {library}"));
        let exported: BTreeSet<&str> = symbols.lines().filter_map(|line| line.split(' ').nth(2)).collect();
        assert_eq!(exported, declared);
    }
    for name in declared {
        assert!(MANUAL.contains(&format!("`{name}`")), "{name} is not in the manual");
    }
    let segments = in_libdir("readelf --wide --segments libconnect4.so.0");
    assert!(segments.lines().any(|line| line.contains("GNU_STACK") && line.contains(" RW ")), "{segments}");

    let left =
        installed.run(&format!("make -s -C \"$BINDING/../..\" uninstall {settings}; find stage ! -type d"));
    assert_eq!(left, "");
}

//! `base/build.rs` assembles; this only says how to link the result.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Drops the .L labels, which profilers would show in place of procedures.
    println!("cargo::rustc-link-arg=-Wl,--discard-locals");
    let objects: String =
        std::env::var("DEP_CONNECT4_ASM_OBJECTS").expect("connect4-base says where they are");
    println!("cargo::rustc-env=ASSEMBLED={objects}");
}

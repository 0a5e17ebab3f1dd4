//! The one definition of every constant and structure that Rust and assembly share.
//!
//! `base/build.rs` compiles this module too, and writes it out as `layout.inc`: a constant keeps its
//! name, the field `width` of `Board` becomes the offset `Board.width`, and its size `Board_size`.

// Much of this is read only by the assembly, and `as_nasm` only by the build script.
#![allow(dead_code, unused_imports)]

macro_rules! constants {
    ($($(#[$meta:meta])* const $name:ident: $type:ty = $value:expr;)*) => {
        $($(#[$meta])* pub const $name: $type = $value;)*

        pub(super) fn constants_as_nasm() -> String {
            [$(format!("{} equ {}\n", stringify!($name), $name)),*].concat()
        }
    };
}

macro_rules! structures {
    ($($(#[$meta:meta])* struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty,)*
    })*) => {
        $(
            #[repr(C)]
            #[derive(Clone, Copy)]
            $(#[$meta])*
            pub struct $name {
                $($(#[$field_meta])* pub $field: $type,)*
            }
        )*

        pub(super) fn structures_as_nasm() -> String {
            let mut text = String::new();
            $(
                let name: &str = stringify!($name);
                text += &format!("{name}_size equ {}\n", size_of::<$name>());
                $(
                    let offset: usize = std::mem::offset_of!($name, $field);
                    text += &format!("{name}.{} equ {offset}\n", stringify!($field));
                )*
            )*
            text
        }
    };
}

mod coach;
mod console;
mod evaluation;
mod game;
mod geometry;
mod grid;
mod guide;
mod ledger;
mod player;
mod session;
mod solver;
mod strategy;
mod training;

pub use coach::*;
pub use console::*;
pub use evaluation::*;
pub use game::*;
pub use geometry::*;
pub use grid::*;
pub use guide::*;
pub use ledger::*;
pub use player::*;
pub use session::*;
pub use solver::*;
pub use strategy::*;
pub use training::*;

pub fn as_nasm() -> String {
    [
        coach::constants_as_nasm(),
        coach::structures_as_nasm(),
        console::constants_as_nasm(),
        console::structures_as_nasm(),
        evaluation::constants_as_nasm(),
        evaluation::structures_as_nasm(),
        game::constants_as_nasm(),
        game::structures_as_nasm(),
        geometry::constants_as_nasm(),
        geometry::structures_as_nasm(),
        grid::constants_as_nasm(),
        grid::structures_as_nasm(),
        guide::constants_as_nasm(),
        guide::structures_as_nasm(),
        ledger::constants_as_nasm(),
        ledger::structures_as_nasm(),
        player::constants_as_nasm(),
        player::structures_as_nasm(),
        session::constants_as_nasm(),
        session::structures_as_nasm(),
        solver::constants_as_nasm(),
        solver::structures_as_nasm(),
        strategy::constants_as_nasm(),
        strategy::structures_as_nasm(),
        training::constants_as_nasm(),
        training::structures_as_nasm(),
    ]
    .concat()
}

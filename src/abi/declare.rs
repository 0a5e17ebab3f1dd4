//! Declares assembly procedures, whose symbols all carry the prefix `c4_`.

macro_rules! procedures {
    () => {};
    ($(#[$meta:meta])* pub safe fn $name:ident($($arguments:tt)*) $(-> $result:ty)?; $($rest:tt)*) => {
        unsafe extern "C" {
            $(#[$meta])*
            #[link_name = concat!("c4_", stringify!($name))]
            pub safe fn $name($($arguments)*) $(-> $result)?;
        }
        procedures! { $($rest)* }
    };
    ($(#[$meta:meta])* pub fn $name:ident($($arguments:tt)*) $(-> $result:ty)?; $($rest:tt)*) => {
        unsafe extern "C" {
            $(#[$meta])*
            #[link_name = concat!("c4_", stringify!($name))]
            pub fn $name($($arguments)*) $(-> $result)?;
        }
        procedures! { $($rest)* }
    };
}

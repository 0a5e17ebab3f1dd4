//! What outlasts a screen.

use super::thinker::Thinker;
use crate::services::saves::Autosave;
use std::time::Duration;

pub struct Services {
    pub thinker: Thinker,
    pub autosave: Autosave,
    pub animated: bool,
    pub delay: Duration,
    /// For games; a puzzle has its own.
    pub hints: bool,
}

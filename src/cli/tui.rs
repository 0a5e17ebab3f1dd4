use super::Status;
#[derive(clap::Args)]
pub struct Flags {}
pub fn run(_: &Flags) -> Status {
    Ok(())
}

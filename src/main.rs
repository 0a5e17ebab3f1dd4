fn main() -> std::process::ExitCode {
    connect4::run_command_line()
}

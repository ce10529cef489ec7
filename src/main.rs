//! The `puzzle-ls` binary.

fn main() -> std::process::ExitCode {
    puzzle_ls::run_command_line()
}

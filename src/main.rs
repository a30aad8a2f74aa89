fn main() -> std::process::ExitCode {
    agon::cli::main()
}

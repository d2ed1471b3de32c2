fn main() -> std::process::ExitCode {
    judge::exec::supervise_if_asked();
    judge::cli::main()
}

//! The `harp` binary.

fn main() -> std::process::ExitCode {
    harp::run()
}

use std::process::ExitCode;

fn main() -> ExitCode {
    harp::run()
}

use std::process::ExitCode;

/// A tap makes many small allocations, and gzip's large ones fragment the system's heap.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    harp::run()
}

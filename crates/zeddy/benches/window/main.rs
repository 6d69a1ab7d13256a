//! Measures the real window from outside, under Xvfb: `cargo bench -p zeddy --bench window`.

// The tests' harness does more than this needs.
#[cfg(target_os = "linux")]
#[expect(dead_code)]
#[path = "../../../../tests/window/harness.rs"]
mod harness;
#[cfg(target_os = "linux")]
#[expect(dead_code)]
#[path = "../../../workbench/tests/workbench/television.rs"]
mod television;

#[cfg(target_os = "linux")]
mod figures;

fn main() {
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if std::env::args().any(|argument| argument == "--bench") {
        #[cfg(target_os = "linux")]
        figures::print();
        #[cfg(not(target_os = "linux"))]
        eprintln!("This benchmark needs Linux, for Xvfb and /proc.");
    }
}

//! Inputs that fuzzing has found faults with.

use super::*;

/// A generalised block whose pilot repeats a symbol without pulses for seconds on end.
#[test]
fn a_tzx_of_empty_symbols_is_refused() {
    let refusal = refusal("a.tzx", include_bytes!("../data/empty-symbols.tzx"));
    assert!(refusal.starts_with("too long"), "{refusal}");
}

//! Inputs that fuzzing has found faults with.

use super::*;

/// A generalised block whose pilot repeats a symbol without pulses for seconds on end.
#[test]
fn a_tzx_of_empty_symbols_is_refused() {
    let refusal = refusal("a.tzx", include_bytes!("../data/empty-symbols.tzx"));
    assert!(refusal.starts_with("too long"), "{refusal}");
}

#[test]
fn a_caf_with_huge_packets_and_no_samples_is_refused() {
    let mut header = data("second.caf")[..52].to_vec();
    header[36] = 0x5D;
    assert!(refusal("a.caf", &header).contains("packets are too large"));
}

/// Some of its bits pass for a line that goes on past its end marker. A break parts it in two.
#[test]
fn a_line_may_seem_to_outlast_its_program() {
    let tape = read("a.zip", &data("line-past-end.zip"));
    assert_eq!((tape.entries().len(), tape.damage().len()), (0, 2));
}

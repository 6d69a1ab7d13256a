//! Inputs that fuzzing has found faults with.

//! The MACHINE flags, and the session that they describe.

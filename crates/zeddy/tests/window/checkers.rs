//! The Checkers panes.

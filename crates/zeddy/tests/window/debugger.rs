//! The debugger's panes.

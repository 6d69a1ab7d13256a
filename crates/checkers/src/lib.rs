//! English draughts, a one-move-ahead opponent, and a referee for the tape 1007 Checkers program.

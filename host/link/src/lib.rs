//! An encrypted connection between two paired computers.

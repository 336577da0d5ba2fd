//! The built-in model: its catalogue, downloads and server.

//! Plays a plugin's scenario files through the real host.

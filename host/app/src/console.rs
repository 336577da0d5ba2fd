//! The console that Windows opens for a program that was started without one.

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// Closes it, unless a shell shares it. A program that is built to have no console could not be
/// played in a terminal, since the shell would not wait for it.
#[allow(unsafe_code)]
pub fn close_if_own() {
    let mut process = 0;
    // SAFETY: the list has room for the one id that is asked for, and nothing here owns a handle
    // to the console.
    unsafe {
        if GetConsoleProcessList(&mut process, 1) == 1 {
            FreeConsole();
        }
    }
}

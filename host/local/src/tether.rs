//! Starting a program that cannot outlive this process, however this process ends.
//!
//! A [`Tether`] is a handle that the system closes when we die, and closing it kills the program.

pub(crate) use platform::{Tether, command, tether};

#[cfg(unix)]
mod platform {
    use std::io;
    use std::path::Path;
    use std::process::Stdio;

    use tokio::process::{Child, ChildStdin, Command};

    /// The shell leaves a watcher behind and becomes the program. When its input ends, the watcher
    /// kills its own process group, whose id, unlike a process's, cannot have been reused.
    /// Linux's parent-death signal would follow the spawning thread, and macOS has none.
    const SCRIPT: &str = r#"exec 3<&0
{ read -r line <&3; kill -s KILL 0; } >/dev/null 2>&1 &
exec "$@" </dev/null 3<&-"#;

    pub(crate) type Tether = ChildStdin;

    pub(crate) fn command(program: &Path) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", SCRIPT, "footlight"]).arg(program);
        // A group of its own also keeps it from the Ctrl-C that stops a reply.
        command.stdin(Stdio::piped()).process_group(0);
        command
    }

    pub(crate) fn tether(child: &mut Child) -> io::Result<Tether> {
        let pipe = child.stdin.take();
        pipe.ok_or(io::ErrorKind::BrokenPipe.into())
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::path::Path;
    use std::process::Stdio;

    use tokio::process::{Child, Command};
    use win32job::{ExtendedLimitInfo, Job};

    /// Without our console, it does not get the Ctrl-C that stops a reply.
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    pub(crate) type Tether = Job;

    pub(crate) fn command(program: &Path) -> Command {
        let mut command = Command::new(program);
        command.stdin(Stdio::null());
        command.creation_flags(CREATE_NO_WINDOW);
        command
    }

    pub(crate) fn tether(child: &mut Child) -> io::Result<Tether> {
        let process = child.raw_handle().ok_or(io::ErrorKind::NotFound)?;
        let mut limits = ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
        job.assign_process(process as isize)
            .map_err(io::Error::other)?;
        Ok(job)
    }
}

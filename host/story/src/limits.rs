//! The size limits that players, authors and plugins are held to.

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// Bytes in one action.
pub const ACTION: usize = 64 * KIB;
/// Bytes in one reply.
pub const REPLY: usize = MIB;
/// Bytes in one authored text file.
pub const AUTHORED_TEXT: usize = 16 * MIB;
/// Levels of nesting in an authored file.
pub const NESTING: usize = 128;
/// Characters in a name, and in a key of a plugin's own data.
pub const NAME: usize = 200;
/// People present in one scene.
pub const PRESENT: usize = 64;
/// Operations staged in one turn or job.
pub const STAGED_OPERATIONS: usize = 1_000;
/// Bytes staged in one turn or job.
pub const STAGED_BYTES: usize = 4 * MIB;
/// Bytes in one picture.
pub const PICTURE: usize = 32 * MIB;
/// Branches and checkpoints in a story that is imported.
pub const MARKS: usize = 10_000;

//! Keeps prepared statements prepared.

use std::ffi::c_int;

use libsqlite3_sys::{SQLITE_DBCONFIG_ENABLE_QPSG, sqlite3_db_config};
use sqlx::SqliteConnection;

/// SQLite otherwise plans a statement anew for each run if a bound value could matter to the plan,
/// as a `LIMIT` does, or a column that a partial index tests.
/// The setting has no pragma.
#[allow(unsafe_code)]
pub(crate) async fn keep_plans(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    let mut handle = connection.lock_handle().await?;
    let (on, report): (c_int, *mut c_int) = (1, std::ptr::null_mut());
    // SAFETY: the lock keeps the connection open and its thread away, and this option takes an
    // `int` and a pointer that may be null.
    unsafe {
        let database = handle.as_raw_handle().as_ptr();
        sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_QPSG, on, report);
    }
    Ok(())
}

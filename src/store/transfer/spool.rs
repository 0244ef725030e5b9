//! A temporary file for an upload or an export, which may be too large for memory.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use crate::store::Store;
use crate::store::db::disk::Disk;

/// Up to this size it stays in memory, and so works on a full disk.
const IN_MEMORY_BYTES: usize = 1 << 20;
/// It leaves this much of the disk to the database.
const SPARE_DISK_BYTES: u64 = 4 << 20;

/// It is beside the database, since the system's temporary folder may be in memory. It has no name,
/// and so goes when it is dropped, or Harp dies.
pub struct Spool {
    file: SpooledTempFile,
    disk: Disk,
    written: u64,
}

impl Store {
    pub fn spool(&self) -> Spool {
        let disk = self.quota.disk.clone();
        Spool {
            file: tempfile::spooled_tempfile_in(IN_MEMORY_BYTES, disk.folder()),
            disk,
            written: 0,
        }
    }
}

impl Spool {
    /// How many bytes have been written to it.
    pub fn size(&self) -> u64 {
        self.written
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_on_disk = self.written + bytes.len() as u64 > IN_MEMORY_BYTES as u64;
        if is_on_disk && self.disk.free_bytes() < SPARE_DISK_BYTES + bytes.len() as u64 {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.file.write(bytes).inspect(|count| self.written += *count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}

impl Seek for Spool {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

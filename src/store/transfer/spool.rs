//! A temporary file for an upload or an export, which may be too large for memory.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use tempfile::SpooledData::{self, InMemory, OnDisk};

use crate::store::Store;
use crate::store::db::disk::Disk;

/// Up to this size it stays in memory, and so works on a full disk.
const IN_MEMORY_BYTES: u64 = 1 << 20;
/// It is synced each time that it grows by this much. Otherwise the system would write it out in one
/// burst, and every tap's commit would wait behind that.
const SYNC_BYTES: u64 = 2 << 20;
/// It leaves this much of the disk to the database.
const SPARE_DISK_BYTES: u64 = 4 << 20;

/// It is beside the database, since the system's temporary folder may be in memory. It has no name,
/// and so goes when it is dropped, or Harp dies.
pub struct Spool {
    data: SpooledData,
    disk: Disk,
    written: u64,
}

impl Store {
    pub fn spool(&self) -> Spool {
        Spool { data: InMemory(Cursor::default()), disk: self.quota.disk.clone(), written: 0 }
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
        let size = self.written + bytes.len() as u64;
        if size > IN_MEMORY_BYTES {
            if self.disk.free_bytes() < SPARE_DISK_BYTES + bytes.len() as u64 {
                return Err(io::ErrorKind::StorageFull.into());
            }
            if let InMemory(memory) = &self.data {
                let mut file = tempfile::tempfile_in(self.disk.folder())?;
                file.write_all(memory.get_ref())?;
                self.data = OnDisk(file);
            }
        }
        match &mut self.data {
            InMemory(memory) => memory.write_all(bytes)?,
            OnDisk(file) => {
                file.write_all(bytes)?;
                if size / SYNC_BYTES > self.written / SYNC_BYTES {
                    file.sync_data()?;
                }
            }
        }
        self.written = size;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.data {
            InMemory(memory) => memory.read(buffer),
            OnDisk(file) => file.read(buffer),
        }
    }
}

impl Seek for Spool {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        match &mut self.data {
            InMemory(memory) => memory.seek(position),
            OnDisk(file) => file.seek(position),
        }
    }
}

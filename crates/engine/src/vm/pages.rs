//! Memory from the operating system, at an address of our choosing where that is free.

use std::ptr::{self, NonNull};

/// Addresses and lengths are multiples of this, which is the coarsest that any system asks for.
pub const GRANULE: usize = 64 << 10;

/// Gives `length` zeroed bytes at `address`, or nothing. Address 0 means anywhere.
pub fn map(address: usize, length: usize) -> Option<NonNull<u8>> {
    let start = NonNull::new(system::map(ptr::without_provenance_mut(address), length))?;
    if address != 0 && start.addr().get() != address {
        // SAFETY: it was mapped just now, and nothing points into it.
        unsafe { unmap(start.cast(), length) };
        return None;
    }
    Some(start.cast())
}

/// # Safety
/// The range must be one whole result of [`map`], and no longer in use.
pub unsafe fn unmap(start: NonNull<u8>, length: usize) {
    // SAFETY: the caller's promise is the system's condition.
    unsafe { system::unmap(start.as_ptr().cast(), length) }
}

#[cfg(unix)]
mod system {
    use std::{ffi::c_void, ptr};

    pub fn map(address: *mut c_void, length: usize) -> *mut c_void {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: without `MAP_FIXED` the address is only a hint, so no mapping is replaced.
        match unsafe { libc::mmap(address, length, access, kind, -1, 0) } {
            libc::MAP_FAILED => ptr::null_mut(),
            start => start,
        }
    }

    pub unsafe fn unmap(start: *mut c_void, length: usize) {
        // SAFETY: as for the function that calls this.
        unsafe { libc::munmap(start, length) };
    }
}

#[cfg(windows)]
mod system {
    use std::ffi::c_void;

    const MEM_COMMIT_AND_RESERVE: u32 = 0x3000;
    const MEM_RELEASE: u32 = 0x8000;
    const PAGE_READWRITE: u32 = 4;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn VirtualAlloc(address: *mut c_void, size: usize, kind: u32, access: u32) -> *mut c_void;
        fn VirtualFree(address: *mut c_void, size: usize, kind: u32) -> i32;
    }

    pub fn map(address: *mut c_void, length: usize) -> *mut c_void {
        // SAFETY: reserving a range that is in use fails, so no mapping is replaced.
        unsafe { VirtualAlloc(address, length, MEM_COMMIT_AND_RESERVE, PAGE_READWRITE) }
    }

    pub unsafe fn unmap(start: *mut c_void, _: usize) {
        // SAFETY: as for the function that calls this.
        unsafe { VirtualFree(start, 0, MEM_RELEASE) };
    }
}

//! The user's own toolchain and libraries, and faults of the machine.

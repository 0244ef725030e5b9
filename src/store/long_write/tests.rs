//! Tests of long writes.

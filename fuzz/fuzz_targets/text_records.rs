//! PGN, `.gib`, `.wxf` and pasted text, with the detection of format and encoding.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| xiangqi_fuzz::check_file(file, None));

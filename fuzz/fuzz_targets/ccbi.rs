#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| support::any_file::exercise(bytes));

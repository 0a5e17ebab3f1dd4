#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| connect4::fuzz::strategy(data));

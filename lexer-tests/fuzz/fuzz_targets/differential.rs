#![no_main]

libfuzzer_sys::fuzz_target!(|sql: &[u8]| lexer_tests::check::everything(sql));

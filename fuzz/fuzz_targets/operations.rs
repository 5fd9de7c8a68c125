#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    support::model::run(bytes);
    support::life_model::run(bytes);
    support::action_model::run(bytes);
});

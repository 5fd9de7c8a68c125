mod lying_keys;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: support::scaled(1200) as u32,
        rng_seed: RngSeed::Fixed(2027),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_map_whose_keys_lie_or_panic_frees_nothing_that_it_has_lent(bytes in prop::collection::vec(any::<u8>(), 0..600)) {
        lying_keys::run(&bytes);
    }

    #[cfg(feature = "scene")]
    #[test]
    fn random_operations_agree_with_a_plain_model(bytes in prop::collection::vec(any::<u8>(), 0..3000)) {
        support::model::run(&bytes);
    }

    #[cfg(feature = "scene")]
    #[test]
    fn hooks_and_timers_run_in_the_order_of_a_recursive_model(bytes in prop::collection::vec(any::<u8>(), 0..1500)) {
        support::life_model::run(&bytes);
    }
}

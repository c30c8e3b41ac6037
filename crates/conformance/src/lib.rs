//! The laws that every [`HomomorphicScheme`] obeys, written once.
//!
//! A scheme's test file calls [`conformance!`] and gets one `#[test]` for each of the [`laws`].
//! Every operation in them is done three times: on ciphertexts, in the clear and in a rehearsal.
//! It must be right or refused for a proper reason, stay within its public bound, and agree with
//! the rehearsal. All randomness is seeded.
//!
//! A law can also be called on its own:
//!
//! ```
//! use bv_rlwe::BvRlwe;
//! use quintet_conformance::{Suite, laws};
//!
//! let tiny = |modulus| BvRlwe::custom(64, modulus).primes_of(4, 30.0).build_insecure();
//! let suite = Suite::new(tiny(257)?, tiny(641)?).with_cases(8);
//! laws::random_programs_are_right_or_refused(&suite);
//! # Ok::<(), bv_rlwe::Error>(())
//! ```
//!
//! Beside the laws, [`worked!`] checks answers that are written out, [`builder!`] checks a builder, and [`distribution`] checks
//! samplers.
//!
//! [`HomomorphicScheme`]: quintet_traits::HomomorphicScheme

pub mod distribution;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub mod freed;
pub mod laws;
mod program;
pub mod worked;

// The step-by-step checks, which the fuzz targets run too.
#[doc(hidden)]
pub mod checked;
#[doc(hidden)]
pub mod operation;
#[doc(hidden)]
pub mod suite;

#[doc(inline)]
pub use suite::Suite;

/// Makes a module with one test for each law.
///
/// It takes the module's name, the scheme's type, the parameter set to test, a different set to mix
/// it up with and, optionally, the number of random programs. The tests share one set of keys.
///
/// ```text
/// quintet_conformance::conformance!(small: MyScheme, MyScheme::small(), MyScheme::large());
/// quintet_conformance::conformance!(large: MyScheme, MyScheme::large(), MyScheme::small(), cases = 4);
/// ```
#[macro_export]
macro_rules! conformance {
    ($module:ident: $type:ty, $scheme:expr, $other:expr $(, cases = $cases:expr)? $(,)?) => {
        mod $module {
            #[allow(unused_imports, reason = "the arguments may name the caller's items")]
            use super::*;

            static SUITE: ::std::sync::LazyLock<$crate::Suite<$type>> = ::std::sync::LazyLock::new(
                || $crate::Suite::new($scheme, $other)$(.with_cases($cases))?,
            );

            $crate::conformance!(@tests
                values_round_trip
                bad_inputs_are_refused
                bounds_hide_the_values
                encryption_is_randomised
                random_programs_are_right_or_refused
                every_operation_is_right_on_extreme_inputs
                products_by_one_are_right_until_refused
                growth_is_refused_before_it_wraps
                levels_are_aligned
                weighted_sums_are_exact
                totals_ignore_the_padding
                a_value_minus_itself_is_zero
                negative_numbers_keep_their_sign
                short_operands_are_padded_with_zeros
                recrypt_keeps_a_computation_going
                slots_move_as_told
                rerandomising_changes_only_the_bytes
                mixed_keys_are_refused
                mixed_parameters_are_refused
                sums_need_no_evaluation_keys
                eight_threads_share_the_keys
                one_seed_gives_one_output
                the_secret_key_stays_secret
                sizes_equal_the_bytes_written
                objects_survive_storage
                roles_share_only_files
                weak_sets_load_only_by_an_insecure_name
                damaged_files_are_refused
                files_of_another_kind_are_refused
                newer_and_oversized_files_are_refused
                altered_payloads_never_panic
                planned_parameters_fit
                impossible_plans_are_refused
                named_sets_are_found_by_name
                depth_counts_the_squarings
                a_sum_equals_its_additions
                shrinking_keeps_the_values
                a_declared_range_is_checked
                objects_follow_each_other_in_a_stream
                streams_report_their_faults
            );
        }
    };
    (@tests $($law:ident)+) => {
        $(
            #[test]
            fn $law() {
                $crate::laws::$law(&SUITE);
            }
        )+
    };
}

/// Makes a test that a builder has the methods that all builders share, with their shared meanings.
///
/// It takes the test's name, a builder whose values are already chosen, and a rating that it can reach.
#[macro_export]
macro_rules! builder {
    ($test:ident: $builder:expr, security = $bits:expr $(,)?) => {
        #[test]
        fn $test() {
            $crate::laws::builders_meet_their_outline($bits, |job, only_secure| {
                let builder = $builder.security(job.security_bits).depth(job.depth);
                let builder = builder.terms(job.terms).memory(job.memory.unwrap_or(u64::MAX));
                if only_secure { builder.build() } else { builder.build_insecure() }
            });
        }
    };
}

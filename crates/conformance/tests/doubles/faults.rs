use quintet_conformance::{Suite, laws};

use crate::double::Double;
use crate::models::{FourLevels, SlottedBits};

/// Declares each fault, and a test that the law catches it for the reason given.
macro_rules! faults {
    ($($test:ident: $fault:ident in $model:ident breaks $law:ident, $message:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Fault { None, $($fault),+ }

        impl Fault {
            pub(crate) const ALL: &[Self] = &[Self::None, $(Self::$fault),+];
        }

        $(
            #[test]
            #[should_panic(expected = $message)]
            fn $test() {
                let faulty = Double::<$model>::new(30).with_fault(Fault::$fault);
                laws::$law(&Suite::new(faulty, Double::new(48)));
            }
        )+
    };
}

faults! {
    garbage_past_the_budget: NoLimit in SlottedBits breaks products_by_one_are_right_until_refused, "wrong value after mul";
    silent_wrap: NoLimitOnSums in FourLevels breaks growth_is_refused_before_it_wraps, "wrong value after add";
    low_noise_bound: LowNoiseBound in SlottedBits breaks random_programs_are_right_or_refused, "past its bound";
    narrow_range: NarrowRange in FourLevels breaks random_programs_are_right_or_refused, "outside the public range";
    swapped_subtraction: SwappedSub in FourLevels breaks random_programs_are_right_or_refused, "wrong value after sub";
    nothing_accepted: RefusesAll in FourLevels breaks random_programs_are_right_or_refused, "no step of any program";
    improper_refusal: BlamesTheData in FourLevels breaks every_operation_is_right_on_extreme_inputs, "no proper reason";
    rehearsal_of_its_own: GloomyRehearsal in SlottedBits breaks random_programs_are_right_or_refused, "the rehearsal differs";
    dirty_padding: DirtyPadding in SlottedBits breaks short_operands_are_padded_with_zeros, "wrong value after add";
    lost_tail: DropsTheTail in SlottedBits breaks totals_ignore_the_padding, "wrong number of values";
    unaligned_levels: RefusesMixedLevels in FourLevels breaks levels_are_aligned, "refused within the budget";
    unsigned_weights: UnsignedConstants in FourLevels breaks weighted_sums_are_exact, "wrong value after mul_constant(-30)";
    backward_rotation: BackwardRotation in SlottedBits breaks slots_move_as_told, "wrong value after rotate";
    idle_recrypt: IdleRecrypt in SlottedBits breaks recrypt_keeps_a_computation_going, "depends on its operand";
    idle_rerandomize: IdleRerandomize in FourLevels breaks rerandomising_changes_only_the_bytes, "as they were";
    unchecked_inputs: UncheckedInputs in FourLevels breaks bad_inputs_are_refused, "outside the declared range";
    telling_bound: BoundFromValues in FourLevels breaks bounds_hide_the_values, "depends on a plaintext";
    fixed_encryption: FixedEncryption in FourLevels breaks encryption_is_randomised, "are equal";
    hidden_state: HiddenState in FourLevels breaks one_seed_gives_one_output, "other ciphertexts";
    unchecked_keys: UncheckedKeys in SlottedBits breaks mixed_keys_are_refused, "foreign";
    unchecked_parameters: UncheckedParameters in SlottedBits breaks mixed_parameters_are_refused, "foreign";
    telling_debug: SecretInDebug in FourLevels breaks the_secret_key_stays_secret, "Debug shows";
    wrong_size: WrongSize in SlottedBits breaks sizes_equal_the_bytes_written, "wrong size";
    lossy_storage: ForgetsDegree in FourLevels breaks objects_survive_storage, "the rehearsal differs at storage";
    trailing_bytes: IgnoresTrailingBytes in FourLevels breaks damaged_files_are_refused, "loaded as Ciphertext";
    silent_weak_keys: LoadsWeakKeys in FourLevels breaks weak_sets_load_only_by_an_insecure_name, "a weak secret key";
    trusting_loader: TrustsTheCount in SlottedBits breaks altered_payloads_never_panic, "Ciphertext panics";
}

#[test]
#[should_panic(expected = "the planned set does not fit")]
fn hopeful_planner() {
    use quintet_traits::{Interval, PlaintextSpace, Result};

    use crate::double::Model;

    #[derive(Clone, Debug, PartialEq)]
    struct Hopeful;

    impl Model for Hopeful {
        const NAME: &'static str = "hopeful";
        const SLOTS: usize = 1;
        const NOISE: u32 = 0;
        const RECRYPTS_AND_MOVES: bool = false;
        const PLANS_FOR_SUMS: bool = false;

        fn space() -> PlaintextSpace {
            FourLevels::space()
        }

        fn admit(cells: &Interval, degree: u64, limit_bits: u8) -> Result<()> {
            FourLevels::admit(cells, degree, limit_bits)
        }
    }

    laws::planned_parameters_fit(&Suite::new(Double::<Hopeful>::new(30), Double::new(48)));
}

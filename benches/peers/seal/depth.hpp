// Successive squarings: how many SEAL gets right, and its fastest way through them.
#pragma once

#include <optional>
#include <random>
#include <set>

#include "party.hpp"

struct Schedule {
    // How many primes each squaring works under. Encryption starts at the first.
    std::vector<size_t> levels;
    bool lean;

    void run(Party &party, const Slots &values, Ciphertext &x) const {
        party.encrypt(values, levels.at(0), lean, x);
        for (size_t primes : levels) {
            party.evaluator.mod_switch_to_inplace(x, party.level(primes));
            party.square(x);
        }
    }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Schedule, levels, lean)

// The same modulus in `count` primes of about one width.
inline Parameters split(Parameters parameters, int count) {
    int bits = std::accumulate(parameters.prime_bits.begin(), parameters.prime_bits.end(), 0);
    parameters.prime_bits.clear();
    for (int index = 0; index < count; index++) parameters.prime_bits.push_back((bits + index) / count);
    return parameters;
}

inline int modulus_bits(const Parameters &parameters) { return split(parameters, 1).prime_bits[0]; }

inline Slots random_slots(const Parameters &parameters) {
    std::mt19937_64 random;
    Slots values(parameters.degree);
    for (auto &value : values) value = random() % parameters.plain_modulus;
    return values;
}

// Starts from one switch before each squaring, and lowers any level for as long as the result holds.
inline std::optional<Schedule> fastest_schedule(const Parameters &parameters, size_t squarings) {
    // The timed runs have other keys, and so other noise.
    constexpr int spare_bits = 4;
    Party party(parameters);
    Slots values = random_slots(parameters);
    auto holds = [&](const Schedule &schedule) {
        Ciphertext x;
        schedule.run(party, values, x);
        return party.decryptor.invariant_noise_budget(x) >= spare_bits;
    };
    std::optional<Schedule> best;
    auto adopt = [&](const Schedule &schedule) { return holds(schedule) && (best = schedule); };

    int count = parameters.prime_bits.size();
    for (int floor = 1; floor <= std::min(count, 4) && !best; floor++) {
        Schedule schedule{{}, false};
        for (int step = 0; step < int(squarings); step++) schedule.levels.push_back(std::max(count - step, floor));
        adopt(schedule);
    }
    if (!best) return best;
    for (bool lowered = true; lowered;) {
        lowered = false;
        for (size_t step = squarings; step-- > 0;) {
            Schedule lower = *best;
            if (--lower.levels[step] >= (step + 1 < squarings ? lower.levels[step + 1] : 1)) lowered |= adopt(lower);
        }
    }
    adopt({best->levels, true});
    return best;
}

// The fewest primes that reach the depth, and the fewest of HEXL's fast ones if those are others.
inline json plan_chain(const Parameters &given, size_t most_squarings) {
    constexpr int narrowest_bits = 30;
    int bits = modulus_bits(given);
    for (size_t squarings = most_squarings; squarings > 0; squarings--) {
        json plans = json::array();
        for (int count = (bits - 1) / widest_prime_bits + 1; count <= bits / narrowest_bits; count++) {
            Parameters parameters = split(given, count);
            auto schedule = fastest_schedule(parameters, squarings);
            if (!schedule) continue;
            plans.push_back({{"prime_bits", parameters.prime_bits}, {"schedule", *schedule}});
            if (parameters.prime_bits.back() <= fast_prime_bits) break;
        }
        if (!plans.empty()) return {{"squarings", squarings}, {"plans", plans}};
    }
    throw std::runtime_error("no primes allow a squaring");
}

// Switches down after each squaring while more than `floor` primes remain.
inline size_t right_squarings(Party &party, const Parameters &parameters, size_t floor) {
    Slots expected = random_slots(parameters), found;
    Ciphertext x;
    party.encrypt(expected, party.primes().size(), false, x);
    for (size_t count = 0;; count++) {
        party.square(x);
        for (auto &value : expected) value = value * value % parameters.plain_modulus;
        party.decrypt(x, found);
        if (found != expected) return count;
        if (x.coeff_modulus_size() > floor) party.evaluator.mod_switch_to_next_inplace(x);
    }
}

inline json capacity(size_t degree, uint64_t plain_modulus) {
    Parameters defaults{degree, plain_modulus, {}, 0};
    for (auto &prime : seal::CoeffModulus::BFVDefault(degree)) defaults.prime_bits.push_back(prime.bit_count());
    defaults.special_bits = defaults.prime_bits.back();
    defaults.prime_bits.pop_back();

    auto bgv = [](const Parameters &parameters) {
        Party party(parameters);
        return right_squarings(party, parameters, 2);
    };
    // A squaring adds about this many bits of noise, so such primes waste the least.
    std::set<int> counts;
    for (int width = 32; width <= 36; width++) counts.insert(modulus_bits(defaults) / width);
    size_t bgv_default = bgv(defaults), bgv_best = bgv_default;
    for (int count : counts) bgv_best = std::max(bgv_best, bgv(split(defaults, count)));

    Party bfv(defaults.context(seal::scheme_type::bfv));
    Ciphertext fresh;
    bfv.encryptor.encrypt_zero(fresh);
    return {{"bgv_default", bgv_default},
            {"bgv_best", bgv_best},
            {"bfv", right_squarings(bfv, defaults, bfv.primes().size())},
            {"ciphertext_bytes", fresh.save_size(seal::compr_mode_type::none)}};
}

// Finds the parameter sets on which SEAL runs the statistics job fastest.
#pragma once

#include <deque>
#include <set>

#include "totals.hpp"

constexpr int flood_bits = 40, narrowest_prime_bits = 20;
constexpr size_t most_lanes = 4, finalists = 4;

// Gives the set the largest prime below 2^bits that has slots and is in use nowhere else.
inline Settings with_plain_prime(Settings settings, int bits, std::set<uint64_t> taken) {
    for (auto &prime : settings.parameters.primes()) taken.insert(prime.value());
    uint64_t &t = settings.parameters.plain_modulus, step = 2 * settings.parameters.degree;
    for (t = (uint64_t(1) << bits) - step + 1; taken.count(t) || !seal::Modulus(t).is_prime();) t -= step;
    return settings;
}

// A parameter set, and the least seconds that each step of the job has taken under it.
struct Kind {
    Settings settings;
    Lane lane{settings};
    Ciphertext x, y, total;
    double keys = INFINITY, encrypt = INFINITY, product = INFINITY, release = INFINITY;

    explicit Kind(const Settings &settings) : settings(settings) {
        std::vector<int64_t> values(lane.degree);
        std::iota(values.begin(), values.end(), 0);
        lane.encrypt(values.data(), values.size(), x);
        lane.encrypt(values.data(), values.size(), y);
        lane.add_product(total, x, x);
    }

    int budget() {
        Ciphertext square;
        lane.party.evaluator.relinearize(total, lane.party.keys->relinearization, square);
        return lane.party.decryptor.invariant_noise_budget(square);
    }

    void measure() {
        std::vector<int64_t> values(lane.degree, 1);
        Ciphertext copy = total;
        keys = std::min(keys, seconds_of([&] { Lane fresh(settings); }));
        encrypt = std::min(encrypt, seconds_of([&] { lane.encrypt(values.data(), values.size(), y); }));
        for (int warm : {0, 1}) product = std::min(product, seconds_of([&] { lane.add_product(total, x, y); }));
        release = std::min(release, seconds_of([&] { lane.release(copy), lane.open(copy); }));
    }

    double estimate(const Job &job, const std::vector<size_t> &open) const {
        std::set<size_t> columns;
        size_t products = 0, chunks = (job.rows - 1) / lane.degree + 1;
        for (size_t term : open) {
            const auto &factors = job.terms[term].factors;
            columns.insert(factors.begin(), factors.end());
            products += factors.size() == 2;
        }
        return keys + chunks * (columns.size() * encrypt + products * product) + open.size() * release;
    }
};

// Adds the set with the widest t at which one product leaves `room` bits for flooding, if any does.
// This trusts SEAL's measured noise and allows nothing for the sum: both favour SEAL.
inline void add_widest(std::deque<Kind> &kinds, const Settings &shape, int room) {
    const Bits &widths = shape.parameters.prime_bits;
    // A product takes twice the bits of t, and more than 16 besides.
    int bits = std::min(widest_prime_bits, (int(widths.size()) * widths[0] - room - 16) / 2);
    while (bits >= narrowest_prime_bits) {
        int lacking = room - kinds.emplace_back(with_plain_prime(shape, bits, {})).budget();
        if (lacking <= 0) return;
        kinds.pop_back();
        bits -= (lacking + 1) / 2;
    }
}

inline std::deque<Kind> measured_kinds(int room) {
    std::deque<Kind> kinds;
    for (size_t degree : {4096, 8192, 16384}) {
        int limit = seal::CoeffModulus::MaxBitCount(degree);
        for (int count = 2; count <= 4; count++) {
            int widest = std::min(widest_prime_bits, (limit - narrowest_prime_bits) / count);
            for (int width : std::set{widest, std::min(widest, fast_prime_bits)}) {
                Parameters parameters{degree, 0, Bits(count, width), std::min(width, limit - count * width)};
                for (bool lean : {false, true}) add_widest(kinds, {parameters, lean}, room);
            }
        }
    }
    // They take turns, so that a slow spell misleads about none.
    for (int round = 0; round < 5; round++)
        for (Kind &kind : kinds) kind.measure();
    return kinds;
}

// The plans of least estimated time whose plaintext moduli cover each total's span.
inline std::multimap<double, Plan> promising_plans(const Job &job) {
    auto kinds = measured_kinds(flood_bits + std::ceil(std::log2(job.terms.size())));
    std::multimap<double, Plan> found;
    auto extend = [&](auto &extend, const Plan &plan, double seconds) -> void {
        std::set<uint64_t> taken;
        long double covered = 1;
        for (const Settings &settings : plan) {
            taken.insert(settings.parameters.plain_modulus);
            covered *= settings.parameters.plain_modulus;
        }
        auto open = job.open_terms(covered);
        if (open.empty()) {
            found.emplace(seconds, plan);
            if (found.size() > finalists) found.erase(std::prev(found.end()));
        } else if (plan.size() < most_lanes) {
            for (const Kind &kind : kinds) {
                double longer = seconds + kind.estimate(job, open);
                if (found.size() == finalists && longer >= found.rbegin()->first) continue;
                Plan next = plan;
                next.push_back(with_plain_prime(kind.settings, kind.lane.t.bit_count(), taken));
                extend(extend, next, longer);
            }
        }
    };
    extend(extend, {}, 0);
    return found;
}

// Runs the promising plans in full, and gives the fastest without files and with them.
inline json fastest_plans(Job job) {
    auto plans = promising_plans(job);
    json best;
    for (bool roles : {false, true}) {
        double least = INFINITY;
        for (int round = 0; round < 2; round++) {
            for (auto &[estimate, plan] : plans) {
                double seconds = job.run(plan, roles).at("seconds");
                if (seconds < least) least = seconds, best[roles ? "with_files" : "in_memory"] = plan;
            }
        }
    }
    return best;
}

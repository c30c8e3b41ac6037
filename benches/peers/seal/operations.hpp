// SEAL's side of `versus bv-rlwe`. The benchmarks' README defines the operations.
#pragma once

#include "depth.hpp"

// Warms `run` up and times it, but not `prepare`, until `seconds` are spent.
template <class Prepare, class Run> std::vector<double> repeat(double seconds, Prepare prepare, Run run) {
    prepare();
    run();
    std::vector<double> times;
    for (double spent = 0; times.empty() || spent < seconds; spent += times.back()) {
        prepare();
        times.push_back(seconds_of(run));
    }
    return times;
}

// One parameter set, its keys and two encrypted operands.
class Bench {
    Party party;
    Slots a, b;
    Ciphertext x, y;
    seal::GaloisKeys rotation;

    // A fresh ciphertext's noise fits under its first prime, so the others can be left off.
    void keep_first_prime(Ciphertext &out) const {
        out.resize(party.context, party.context.last_parms_id(), 2);
        out.is_ntt_form() = true;
        for (size_t part : {0, 1}) std::copy_n(x.data(part), x.poly_modulus_degree(), out.data(part));
    }

    static void multiply(const Party &party, Ciphertext &x, const Ciphertext &y) {
        party.evaluator.multiply_inplace(x, y);
        party.evaluator.relinearize_inplace(x, party.keys->relinearization);
    }

public:
    explicit Bench(const json &setup)
        : party(setup.get<Parameters>()), a(setup.at("a").get<Slots>()), b(setup.at("b").get<Slots>()) {
        party.keys->generator.create_galois_keys(std::vector{1}, rotation);
        party.encrypt(a, party.primes().size(), false, x);
        party.encrypt(b, party.primes().size(), false, y);
    }

    double modulus_bits() const {
        double bits = 0;
        for (auto &prime : party.primes()) bits += std::log2(prime.value());
        return bits;
    }

    json time(const json &request) {
        std::string operation = request.at("operation");
        double seconds = request.at("seconds");
        size_t primes = party.primes().size();
        Ciphertext out;
        Slots values;
        std::vector<double> times;
        auto nothing = [] {};
        auto copy = [&] { out = x; };
        if (operation == "decrypt") {
            times = repeat(seconds, [&] { keep_first_prime(out); }, [&] { party.decrypt(out, values); });
        } else if (operation == "chain") {
            Schedule schedule = request.at("schedule");
            times = repeat(seconds, nothing, [&] { schedule.run(party, a, out), party.decrypt(out, values); });
        } else if (operation == "keygen") {
            std::unique_ptr<Keys> keys;
            times = repeat(seconds, [&] { keys.reset(); }, [&] { keys = std::make_unique<Keys>(party.context); });
            Party owner(party.context, std::move(keys));
            Ciphertext factor;
            owner.encrypt(a, primes, false, out);
            owner.encrypt(b, primes, false, factor);
            multiply(owner, out, factor);
            owner.decrypt(out, values);
        } else {
            const seal::Evaluator &evaluator = party.evaluator;
            if (operation == "encrypt") times = repeat(seconds, nothing, [&] { party.encrypt(a, primes, true, out); });
            else if (operation == "mul_relin") times = repeat(seconds, copy, [&] { multiply(party, out, y); });
            else if (operation == "rotate") times = repeat(seconds, copy, [&] { evaluator.rotate_rows_inplace(out, 1, rotation); });
            else if (operation == "mod_switch") times = repeat(seconds, copy, [&] { evaluator.mod_switch_to_next_inplace(out); });
            else throw std::invalid_argument("unknown operation " + operation);
            party.decrypt(out, values);
        }
        return {{"times", times}, {"values", values}};
    }
};

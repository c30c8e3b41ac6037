// One parameter set with its keys, and the steps that every case shares.
#pragma once

#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>
#include <seal/seal.h>
#include <seal/util/polyarithsmallmod.h>
#include <seal/util/rlwe.h>

using nlohmann::json;
using seal::Ciphertext;
using Slots = std::vector<uint64_t>;
using Bits = std::vector<int>;

constexpr int widest_prime_bits = 60;
// HEXL's IFMA and floating-point kernels take no wider prime.
constexpr int fast_prime_bits = 50;

template <class Run> double seconds_of(Run &&run) {
    auto start = std::chrono::steady_clock::now();
    run();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Parameters {
    size_t degree;
    uint64_t plain_modulus;
    Bits prime_bits;
    int special_bits;

    std::vector<seal::Modulus> primes() const {
        Bits bits = prime_bits;
        bits.push_back(special_bits);
        return seal::CoeffModulus::Create(degree, bits);
    }

    // Refuses a set that SEAL rates below 128 bits.
    seal::SEALContext context(seal::scheme_type scheme) const {
        seal::EncryptionParameters parameters(scheme);
        parameters.set_poly_modulus_degree(degree);
        parameters.set_coeff_modulus(primes());
        parameters.set_plain_modulus(plain_modulus);
        seal::SEALContext context(parameters, true, seal::sec_level_type::tc128);
        if (!context.parameters_set()) throw std::invalid_argument(context.parameter_error_message());
        return context;
    }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Parameters, degree, plain_modulus, prime_bits, special_bits)

struct Keys {
    seal::KeyGenerator generator;
    seal::PublicKey public_key;
    seal::RelinKeys relinearization;

    explicit Keys(const seal::SEALContext &context) : generator(context) {
        generator.create_public_key(public_key);
        generator.create_relin_keys(relinearization);
    }
};

struct Party {
    seal::SEALContext context;
    std::unique_ptr<Keys> keys;
    seal::BatchEncoder encoder{context};
    seal::Evaluator evaluator{context};
    seal::Encryptor encryptor{context, keys->public_key};
    seal::Decryptor decryptor{context, keys->generator.secret_key()};
    seal::Plaintext plain;

    Party(const seal::SEALContext &context, std::unique_ptr<Keys> keys) : context(context), keys(std::move(keys)) {}
    explicit Party(const seal::SEALContext &context) : Party(context, std::make_unique<Keys>(context)) {}
    explicit Party(const Parameters &parameters) : Party(parameters.context(seal::scheme_type::bgv)) {}

    const std::vector<seal::Modulus> &primes() const { return context.first_context_data()->parms().coeff_modulus(); }

    seal::parms_id_type level(size_t primes) const {
        auto data = context.first_context_data();
        while (data->parms().coeff_modulus().size() > primes) data = data->next_context_data();
        return data->parms_id();
    }

    // SEAL's `Encryptor` works under one more prime and divides by it, for less noise. A lean
    // encryption skips that, as Quintet's does.
    void encrypt_zero(size_t primes, bool lean, Ciphertext &out) const {
        if (lean) seal::util::encrypt_zero_asymmetric(keys->public_key, context, level(primes), true, out);
        else encryptor.encrypt_zero(level(primes), out);
    }

    void encrypt(const Slots &values, size_t primes, bool lean, Ciphertext &out) {
        encoder.encode(values, plain);
        if (!lean && primes == this->primes().size()) return encryptor.encrypt(plain, out);
        encrypt_zero(primes, lean, out);
        evaluator.transform_to_ntt_inplace(plain, out.parms_id());
        seal::util::RNSIter c0(out.data(), out.poly_modulus_degree());
        seal::util::ConstRNSIter message(plain.data(), out.poly_modulus_degree());
        seal::util::add_poly_coeffmod(c0, message, primes, this->primes(), c0);
        plain.parms_id() = seal::parms_id_zero;
    }

    void decrypt(const Ciphertext &ciphertext, Slots &values) {
        decryptor.decrypt(ciphertext, plain);
        encoder.decode(plain, values);
    }

    void square(Ciphertext &x) const {
        evaluator.square_inplace(x);
        evaluator.relinearize_inplace(x, keys->relinearization);
    }
};

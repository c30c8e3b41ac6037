// Encrypted totals modulo one plaintext prime.
#pragma once

#include "party.hpp"

using Wide = __int128;

struct Settings {
    Parameters parameters;
    bool lean;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, parameters, lean)

inline uint64_t residue(Wide value, uint64_t modulus) {
    Wide rest = value % modulus;
    return rest < 0 ? rest + modulus : rest;
}

inline uint64_t inverse(uint64_t value, const seal::Modulus &modulus) {
    uint64_t result;
    if (!seal::util::try_invert_uint_mod(value, modulus, result)) throw std::logic_error("moduli share a factor");
    return result;
}

// The keys of one parameter set, and the steps of the statistics job under them.
class Lane {
    Slots slots;
    Ciphertext spare;

    // In the transformed form, the constant coefficient is the values' mean.
    uint64_t constant(const uint64_t *values, const seal::Modulus &prime) const {
        uint64_t sum = residue(std::accumulate(values, values + degree, Wide(0)), prime.value());
        return seal::util::multiply_uint_mod(sum, inverse(degree, prime), prime);
    }

public:
    Party party;
    const size_t degree, count;
    const seal::Modulus t;
    const bool lean;

    explicit Lane(const Settings &settings)
        : party(settings.parameters), degree(settings.parameters.degree), count(party.primes().size()),
          t(settings.parameters.plain_modulus), lean(settings.lean) {}

    void encrypt(const int64_t *values, size_t rows, Ciphertext &out) {
        int64_t modulus = t.value();
        slots.resize(rows);
        std::transform(values, values + rows, slots.begin(), [modulus](int64_t value) {
            if (std::abs(value) >= modulus) value %= modulus;
            return value + (value < 0 ? modulus : 0);
        });
        party.encrypt(slots, count, lean, out);
    }

    void add(Ciphertext &total, const Ciphertext &x) const {
        if (total.size() == 0) total = x;
        else party.evaluator.add_inplace(total, x);
    }

    void add_product(Ciphertext &total, const Ciphertext &x, const Ciphertext &y) {
        if (&x == &y) party.evaluator.square(x, spare);
        else party.evaluator.multiply(x, y, spare);
        add(total, spare);
    }

    // Re-randomises, and keeps of c0 only its constant coefficient, flooded. SEAL has no call for that.
    void release(Ciphertext &total) {
        using namespace seal::util;
        party.evaluator.relinearize_inplace(total, party.keys->relinearization);
        party.encrypt_zero(count, true, spare);
        add(total, spare);

        int bits = party.context.first_context_data()->total_coeff_modulus_bit_count() - t.bit_count() - 3;
        Slots flood(bits / 64 + 1);
        auto random = seal::UniformRandomGeneratorFactory::DefaultFactory()->create();
        random->generate(8 * flood.size(), reinterpret_cast<seal::seal_byte *>(flood.data()));
        flood.back() &= (uint64_t(1) << bits % 64) - 1;
        for (size_t index = 0; index < count; index++) {
            const seal::Modulus &prime = party.primes()[index];
            uint64_t *c0 = total.data() + index * degree, noise = modulo_uint(flood.data(), flood.size(), prime);
            std::fill_n(c0, degree, multiply_add_uint_mod(noise, t.value(), constant(c0, prime), prime));
        }
    }

    // The sum of the slots is n times the constant coefficient. Decrypting that alone takes no transform.
    uint64_t open(const Ciphertext &total) {
        using namespace seal::util;
        const uint64_t *secret = party.keys->generator.secret_key().data().data();
        Slots value(count), negated(count);
        slots.resize(degree);
        for (size_t index = 0; index < count; index++) {
            const seal::Modulus &prime = party.primes()[index];
            size_t start = index * degree;
            dyadic_product_coeffmod(total.data(1) + start, secret + start, degree, prime, slots.data());
            value[index] = add_uint_mod(total.data()[start], constant(slots.data(), prime), prime);
        }
        auto data = party.context.first_context_data();
        data->rns_tool()->base_q()->compose(value.data(), seal::MemoryManager::GetPool());
        sub_uint(data->total_coeff_modulus(), value.data(), count, negated.data());
        uint64_t coefficient = is_less_than_uint(value.data(), negated.data(), count)
                                   ? modulo_uint(value.data(), count, t)
                                   : negate_uint_mod(modulo_uint(negated.data(), count, t), t);
        return multiply_uint_mod(coefficient, degree, t);
    }
};

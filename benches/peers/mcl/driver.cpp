// Times mcl's `she` on BN_SNARK1. Each line of input is a JSON array,
// [CASE, SECONDS, BABY_STEPS, VALUE...], and each line of output gives the times and the answers.

#include <mcl/she.hpp>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>
#include <vector>

using namespace mcl;
using namespace mcl::she;
using Clock = std::chrono::steady_clock;
using Values = std::vector<int64_t>;

struct Turn {
    std::vector<double> times;
    Values values;
};

static double since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

// Warms up, and then times calls until the budget is spent.
static std::vector<double> repeat(double budget, const std::function<void()>& run) {
    run();
    std::vector<double> times;
    const auto first = Clock::now();
    do {
        const auto start = Clock::now();
        run();
        times.push_back(since(start));
    } while (since(first) < budget);
    return times;
}

struct Factors {
    std::vector<CipherTextG1> left;
    std::vector<CipherTextG2> right;
};

static void finish(CipherTextGT& result, const GT (&loops)[4]) {
    // `she` has no constructor from the four elements, which are all that it holds.
    static_assert(sizeof(result) == sizeof(loops));
    std::memcpy(static_cast<void*>(&result), loops, sizeof(loops));
    CipherTextGT::finalExp(result, result);
}

// The way that `she` documents: one product at a time, and one final exponentiation.
static void dotByProducts(CipherTextGT& result, const Factors& factors) {
    CipherTextGT term;
    for (size_t i = 0; i < factors.left.size(); i++) {
        CipherTextGT::mulML(i ? term : result, factors.left[i], factors.right[i]);
        if (i) add(result, result, term);
    }
    CipherTextGT::finalExp(result, result);
}

// Four loops that share their squarings between all terms.
static void dotByVectors(CipherTextGT& result, const Factors& factors) {
    std::vector<G1> left[2];
    std::vector<G2> right[2];
    for (size_t i = 0; i < factors.left.size(); i++) {
        left[0].push_back(factors.left[i].getS());
        left[1].push_back(factors.left[i].getT());
        right[0].push_back(factors.right[i].getS());
        right[1].push_back(factors.right[i].getT());
    }
    for (int k = 0; k < 2; k++) {
        G1::normalizeVec(left[k].data(), left[k].data(), left[k].size());
        G2::normalizeVec(right[k].data(), right[k].data(), right[k].size());
    }
    GT loops[4];
    for (int k = 0; k < 4; k++) {
        millerLoopVec(loops[k], left[k / 2].data(), right[k % 2].data(), left[0].size());
    }
    finish(result, loops);
}

// Each G2 point is prepared once, and two terms share their squarings. The count must be even.
static void dotByPairs(CipherTextGT& result, const Factors& factors) {
    GT loops[4] = {1, 1, 1, 1}, term;
    std::vector<Fp6> lines[2];
    for (size_t i = 0; i + 1 < factors.left.size(); i += 2) {
        const CipherTextG1* left = &factors.left[i];
        for (int k = 0; k < 2; k++) {
            for (int j = 0; j < 2; j++) {
                const CipherTextG2& right = factors.right[i + j];
                precomputeG2(lines[j], k ? right.getT() : right.getS());
            }
            precomputedMillerLoop2(term, left[0].getS(), lines[0], left[1].getS(), lines[1]);
            loops[k] *= term;
            precomputedMillerLoop2(term, left[0].getT(), lines[0], left[1].getT(), lines[1]);
            loops[2 + k] *= term;
        }
    }
    finish(result, loops);
}

class Driver {
    using Dot = void (*)(CipherTextGT&, const Factors&);

    SecretKey secret;
    PrecomputedPublicKey key;
    size_t babySteps = 0;
    Dot fastestDot = nullptr;

    template <class Cipher>
    Turn encrypt(double budget, const Values& values) {
        Cipher cipher;
        const auto times = repeat(budget, [&] { key.enc(cipher, values[0]); });
        return {times, {secret.dec(cipher)}};
    }

    template <class Cipher>
    Turn decrypt(double budget, const Values& values) {
        std::vector<Cipher> ciphers(values.size());
        for (size_t i = 0; i < values.size(); i++) key.enc(ciphers[i], values[i]);
        Values found(values.size());
        const auto times = repeat(budget, [&] {
            for (size_t i = 0; i < found.size(); i++) found[i] = secret.dec(ciphers[i]);
        });
        return {times, found};
    }

    Factors encryptFactors(const Values& values, size_t count) {
        Factors factors{std::vector<CipherTextG1>(count), std::vector<CipherTextG2>(count)};
        for (size_t i = 0; i < count; i++) {
            key.enc(factors.left[i], values[2 * i]);
            key.enc(factors.right[i], values[2 * i + 1]);
        }
        return factors;
    }

    Turn multiply(double budget, const Values& values, Dot dot) {
        const Factors factors = encryptFactors(values, values.size() / 2);
        CipherTextGT result;
        const auto times = repeat(budget, [&] { dot(result, factors); });
        return {times, {secret.dec(result)}};
    }

    Dot chooseDot(const Values& values) {
        const Values sample(values.begin(), values.begin() + std::min<size_t>(values.size(), 128));
        std::map<double, Dot> ways;
        for (Dot dot : {dotByProducts, dotByVectors, dotByPairs}) {
            const auto times = multiply(0.15, sample, dot).times;
            ways[*std::min_element(times.begin(), times.end())] = dot;
        }
        return ways.begin()->second;
    }

public:
    Driver() {
        secret.setByCSPRNG();
        PublicKey plain;
        secret.getPublicKey(plain);
        key.init(plain);
    }

    Turn run(const std::string& name, double budget, size_t steps, const Values& values) {
        if (steps != babySteps) {
            setRangeForDLP(babySteps = steps);
            setTryNum((size_t(1) << 31) / steps);
        }
        if (name == "encrypt/G1") return encrypt<CipherTextG1>(budget, values);
        if (name == "encrypt/G2") return encrypt<CipherTextG2>(budget, values);
        if (name == "encrypt/GT") return encrypt<CipherTextGT>(budget, values);
        if (name == "decrypt/G1" || name == "dlog") return decrypt<CipherTextG1>(budget, values);
        if (name == "decrypt/G2" || name == "dlog/G2") return decrypt<CipherTextG2>(budget, values);
        if (name == "decrypt/GT" || name == "dlog/GT") return decrypt<CipherTextGT>(budget, values);
        if (name == "mul") return multiply(budget, values, dotByProducts);
        if (name != "dot") throw std::runtime_error("no case is named " + name);
        if (!fastestDot) fastestDot = chooseDot(values);
        return multiply(budget, values, fastestDot);
    }
};

template <class T>
static void print(const std::vector<T>& list) {
    for (size_t i = 0; i < list.size(); i++) std::cout << (i ? "," : "[") << list[i];
    std::cout << "]";
}

int main() {
    she::init(BN_SNARK1);
    Driver driver;
    for (std::string line; std::getline(std::cin, line);) {
        std::replace_if(line.begin(), line.end(), [](char c) { return std::strchr("[],\"", c); }, ' ');
        std::istringstream request(line);
        std::string name;
        double budget;
        size_t steps;
        request >> name >> budget >> steps;
        Values values;
        for (int64_t value; request >> value;) values.push_back(value);

        const Turn turn = driver.run(name, budget, steps, values);
        std::cout << "{\"times\":";
        print(turn.times);
        std::cout << ",\"values\":";
        print(turn.values);
        std::cout << "}" << std::endl;
    }
}

// The peer SEAL+HEXL: it answers each line of JSON with another.
#include <iostream>

#include "operations.hpp"
#include "search.hpp"
#include "util/cpu-features.hpp"

#ifndef SEAL_USE_INTEL_HEXL
#error "SEAL was configured without HEXL"
#endif

// The kernels that HEXL has compiled, and that the processor and the environment let it call.
static std::string kernels() {
#ifdef HEXL_HAS_AVX512IFMA
    if (intel::hexl::has_avx512ifma) return "AVX-512 kernels, with IFMA";
#endif
#ifdef HEXL_HAS_AVX512DQ
    if (intel::hexl::has_avx512dq) return "AVX-512 kernels, without IFMA";
#endif
    return "plain kernels";
}

static json answer(const json &request, std::optional<Bench> &bench) {
    std::string name = request.at("request");
    if (name == "build") return "SEAL " SEAL_VERSION ", " __VERSION__ ", HEXL's " + kernels();
    if (name == "setup") return {{"modulus_bits", bench.emplace(request).modulus_bits()}};
    if (name == "time") return bench.value().time(request);
    if (name == "plan_chain") return plan_chain(request.get<Parameters>(), request.at("squarings"));
    if (name == "capacity") return capacity(request.at("degree"), request.at("plain_modulus"));
    if (name == "plan_totals") return fastest_plans(Job(request.at("job")));
    if (name == "totals") return Job(request.at("job")).run(request.at("plan").get<Plan>(), request.at("roles"));
    throw std::invalid_argument("unknown request " + name);
}

int main() try {
    std::ios::sync_with_stdio(false);
    std::optional<Bench> bench;
    for (std::string line; std::getline(std::cin, line);) std::cout << answer(json::parse(line), bench) << std::endl;
} catch (const std::exception &error) {
    std::cerr << "SEAL+HEXL: " << error.what() << '\n';
    return 1;
}

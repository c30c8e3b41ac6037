// SEAL's side of `versus stats`: from a CSV file to its exact totals, under encryption.
#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>

#include "lane.hpp"

// The range is in units of the last decimal.
struct Column {
    int64_t low, high;

    int64_t centre() const { return low + (high - low) / 2; }
    int64_t radius() const { return high - centre(); }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Column, low, high)

// The columns that a total multiplies: one for a sum, two for a sum of products.
struct Term {
    std::vector<size_t> factors;
    Wide lowest, span;
};

using Plan = std::vector<Settings>;

inline std::string decimal(Wide value) {
    if (value < 0) return "-" + decimal(-value);
    return (value >= 10 ? decimal(value / 10) : "") + char('0' + value % 10);
}

template <class Stream> Stream open_file(const std::string &path) {
    Stream stream(path, std::ios::binary);
    if (!stream) throw std::runtime_error("cannot open " + path);
    stream.exceptions(std::ios::failbit | std::ios::badbit);
    return stream;
}

// Sums and sums of products of all columns, on values centred to narrow their range.
class Job {
    using Table = std::vector<std::vector<int64_t>>;

    std::string path;
    std::vector<Column> columns;
    std::map<std::string, double> stages;

    // Every cell has its column's number of decimals, so the point can be skipped.
    Table read() const {
        std::string text(std::filesystem::file_size(path), 0);
        open_file<std::ifstream>(path).read(text.data(), text.size());
        Table table(columns.size(), std::vector<int64_t>(rows));
        const char *at = text.c_str() + text.find('\n') + 1;
        for (size_t row = 0; row < rows; row++) {
            for (size_t index = 0; index < columns.size(); index++) {
                bool is_negative = *at == '-';
                int64_t value = 0;
                for (at += is_negative; *at == '.' || (*at >= '0' && *at <= '9'); at++)
                    if (*at != '.') value = 10 * value + (*at - '0');
                if (is_negative) value = -value;
                const Column &column = columns[index];
                if (*at++ != (index + 1 < columns.size() ? ',' : '\n') || value < column.low || value > column.high)
                    throw std::runtime_error("row " + std::to_string(row + 1) + " does not fit the schema");
                table[index][row] = value - column.centre();
            }
        }
        return table;
    }

    std::string file(const std::string &kind, uint64_t t) const { return path + "." + std::to_string(t) + "." + kind; }

    // With `roles`, the upload and the result pass through files.
    Slots residues(Lane &lane, const std::vector<size_t> &open, const Table &table, bool roles) {
        std::string upload = file("upload", lane.t.value()), result = file("result", lane.t.value());
        std::map<size_t, Ciphertext> chunk;
        for (size_t term : open)
            for (size_t column : terms[term].factors) chunk[column];
        std::vector<Ciphertext> totals(open.size());
        auto encrypt = [&](size_t start) {
            for (auto &[column, x] : chunk) lane.encrypt(&table[column][start], std::min(lane.degree, rows - start), x);
        };
        auto aggregate = [&] {
            for (size_t index = 0; index < open.size(); index++) {
                const auto &factors = terms[open[index]].factors;
                if (factors.size() == 1) lane.add(totals[index], chunk[factors[0]]);
                else lane.add_product(totals[index], chunk[factors[0]], chunk[factors[1]]);
            }
        };
        if (roles) {
            auto out = open_file<std::ofstream>(upload);
            for (size_t start = 0; start < rows; start += lane.degree) {
                stages["encrypt"] += seconds_of([&] { encrypt(start); });
                stages["files"] += seconds_of([&] { for (auto &it : chunk) it.second.save(out); });
            }
        }
        auto in = roles ? open_file<std::ifstream>(upload) : std::ifstream();
        for (size_t start = 0; start < rows; start += lane.degree) {
            if (roles) stages["files"] += seconds_of([&] { for (auto &it : chunk) it.second.load(lane.party.context, in); });
            else stages["encrypt"] += seconds_of([&] { encrypt(start); });
            stages["aggregate"] += seconds_of(aggregate);
        }
        stages["release"] += seconds_of([&] { for (auto &total : totals) lane.release(total); });
        if (roles) {
            stages["files"] += seconds_of([&] {
                auto out = open_file<std::ofstream>(result);
                for (auto &total : totals) total.save(out);
                out.close();
                auto in = open_file<std::ifstream>(result);
                for (auto &total : totals) total.load(lane.party.context, in);
            });
        }
        Slots found;
        stages["decrypt"] += seconds_of([&] { for (auto &total : totals) found.push_back(lane.open(total)); });
        return found;
    }

    // As text, because the JSON library has no integers this wide.
    std::string uncentred(const std::vector<Wide> &totals) const {
        std::string sums, products;
        for (size_t index = 0; index < terms.size(); index++) {
            const auto &factors = terms[index].factors;
            size_t a = factors.front(), b = factors.back();
            Wide first = columns[a].centre(), second = columns[b].centre(), count = rows;
            if (factors.size() == 1) sums += "," + decimal(totals[a] + count * first);
            else products += "," + decimal(totals[index] + first * totals[b] + second * totals[a] + count * first * second);
        }
        return R"({"rows":)" + decimal(rows) + R"(,"sums":[)" + sums.substr(1) + R"(],"products":[)" + products.substr(1) + "]}";
    }

public:
    const size_t rows;
    // The sums come first, in the columns' order.
    std::vector<Term> terms;

    explicit Job(const json &job)
        : path(job.at("path")), columns(job.at("columns").get<std::vector<Column>>()), rows(job.at("rows")) {
        auto highest = [&](size_t a) { return Wide(rows) * columns[a].radius(); };
        for (size_t a = 0; a < columns.size(); a++) terms.push_back({{a}, -highest(a), 2 * highest(a)});
        for (size_t a = 0; a < columns.size(); a++) {
            for (size_t b = a; b < columns.size(); b++) {
                Wide high = highest(a) * columns[b].radius(), low = a == b ? 0 : -high;
                terms.push_back({{a, b}, low, high - low});
            }
        }
    }

    // The totals that lanes with this product of plaintext moduli leave undecided.
    std::vector<size_t> open_terms(long double covered) const {
        std::vector<size_t> open;
        for (size_t index = 0; index < terms.size(); index++)
            if (terms[index].span >= covered) open.push_back(index);
        return open;
    }

    json run(const Plan &plan, bool roles) {
        stages.clear();
        std::vector<Wide> totals;
        for (auto &term : terms) totals.push_back(term.lowest);
        double seconds = seconds_of([&] {
            Table table;
            stages["read"] = seconds_of([&] { table = read(); });
            long double covered = 1;
            unsigned __int128 modulus = 1;
            for (const Settings &settings : plan) {
                std::optional<Lane> lane;
                stages["keygen"] += seconds_of([&] { lane.emplace(settings); });
                const seal::Modulus &t = lane->t;
                auto open = open_terms(covered);
                Slots found = residues(*lane, open, table, roles);
                for (size_t index = 0; index < open.size(); index++) {
                    Wide &total = totals[open[index]];
                    uint64_t gap = residue(found[index] - total, t.value());
                    total += modulus * seal::util::multiply_uint_mod(gap, inverse(modulus % t.value(), t), t);
                }
                covered *= t.value();
                modulus *= t.value();
            }
        });
        for (const Settings &settings : plan)
            for (auto kind : {"upload", "result"}) std::filesystem::remove(file(kind, settings.parameters.plain_modulus));
        return {{"seconds", seconds}, {"stages", stages}, {"totals", uncentred(totals)}};
    }
};

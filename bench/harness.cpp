#include "harness.h"

#include <benchmark/benchmark.h>
#include <cerrno>
#include <cstring>
#include <set>
#include <sstream>

namespace {

/* Google Benchmark would open the JSON file itself, and not notice that writing it fails. */
class TableAndJson : public benchmark::ConsoleReporter {
  public:
    TableAndJson(std::ostream *stream, const std::set<std::string> &details)
        : ConsoleReporter(OO_None), details(details) {
        json.SetOutputStream(stream);
    }
    bool ReportContext(const Context &context) override {
        return ConsoleReporter::ReportContext(context) && json.ReportContext(context);
    }
    void ReportRuns(const std::vector<Run> &runs) override {
        std::vector<Run> shown = runs;
        for (Run &run : shown) {
            for (const std::string &name : details) {
                run.counters.erase(name);
            }
        }
        ConsoleReporter::ReportRuns(shown);
        json.ReportRuns(runs);
    }
    void Finalize() override {
        json.Finalize();
    }

  private:
    benchmark::JSONReporter json;
    const std::set<std::string> &details;
};

/* One batch holds all iterations, so that no call into C++ stands between two of them. */
bool measure(benchmark::State &state, const measurement &what, std::set<std::string> &details) {
    struct tally tally = {};
    bool succeeded = true;
    while (state.KeepRunningBatch(state.max_iterations)) {
        succeeded = what.run(what.argument, static_cast<uint64_t>(state.max_iterations), &tally);
    }
    if (tally.bytes != 0) {
        state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(tally.bytes));
    }
    if (tally.items != 0) {
        state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(tally.items));
    }
    for (const auto &counter : tally.counters) {
        if (counter.name != nullptr) {
            state.counters[counter.name] = counter.value;
            if (counter.is_detail) {
                details.insert(counter.name);
            }
        }
    }
    return succeeded;
}

/* As flags, because the setters would add these settings to each benchmark's name. */
void configure(const harness_options &options) {
    std::ostringstream seconds;
    seconds << "--benchmark_min_time=" << options.min_seconds << SECONDS_SUFFIX;
    std::string min_time = seconds.str();
    std::string repetitions = "--benchmark_repetitions=" + std::to_string(options.repetitions);
    char *arguments[] = {program_invocation_name, min_time.data(), repetitions.data(), nullptr};
    int count = 3;
    benchmark::Initialize(&count, arguments);
}

} // namespace

void harness_describe(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
}

/* NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is registered */
char *harness_run(const measurement *measurements, size_t count, const harness_options *options) {
    bool succeeded = true;
    std::set<std::string> details;
    configure(*options);
    for (const measurement *one = measurements; one < measurements + count; one++) {
        auto *entry = benchmark::RegisterBenchmark(one->name, [&, one](benchmark::State &state) {
            succeeded = succeeded && measure(state, *one, details);
            if (!succeeded) {
                state.SkipWithError("a benchmark has failed");
            }
        });
        if (one->uses_threads) {
            entry->MeasureProcessCPUTime()->UseRealTime()->Unit(benchmark::kMillisecond);
        }
    }
    std::ostringstream json;
    TableAndJson reporter(&json, details);
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
    return succeeded ? strdup(json.str().c_str()) : nullptr;
}
/* NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks) */

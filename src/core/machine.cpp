#include "core/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>

namespace grundy::detail {

namespace {

// Lowers `bytes` to the number in a file, if it holds one; "max" stands for no limit.
void lower_to_file(std::uint64_t& bytes, const std::string& path) {
    std::uint64_t limit = 0;
    if (std::ifstream(path) >> limit && limit > 0) bytes = std::min(bytes, limit);
}

// A limit may stand on the process's own group or on any above it, in either version of cgroups.
void lower_to_cgroups(std::uint64_t& bytes) {
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const bool unified = line.starts_with("0::");
        if (!unified && line.find(":memory:") == std::string::npos) continue;
        std::string group = line.substr(line.rfind(':') + 1) + '/';
        for (auto end = group.rfind('/'); end != std::string::npos; end = group.rfind('/')) {
            group.resize(end);
            lower_to_file(bytes, unified ? "/sys/fs/cgroup" + group + "/memory.max"
                                         : "/sys/fs/cgroup/memory" + group + "/memory.limit_in_bytes");
        }
    }
}

std::uint64_t measure_memory() {
    if (!has_threads) return std::uint64_t{2} << 30;  // all that WebAssembly can address
    std::uint64_t bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    lower_to_cgroups(bytes);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit limit{}; getrlimit(resource, &limit) == 0)
            bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
    return bytes;
}

}  // namespace

unsigned machine_cores() {
    if (!has_threads) return 1;
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

std::uint64_t machine_memory() {
    static const std::uint64_t bytes = measure_memory();
    return bytes;
}

}  // namespace grundy::detail

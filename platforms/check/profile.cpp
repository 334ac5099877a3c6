// Lanes run one after another between two waits, so a *request* is put together afterwards: it is
// the n-th time that each lane of a wave has run one instruction since the wave last met.
#include "profile.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "clock.hpp"
#include "launch.hpp"
#include "memory_model.hpp"
#include "report.hpp"

bool hipladder_is_profiling;  // Device code reads it.

namespace hipladder::checker {
namespace {

/// Its range is in offsets from the start of its buffer.
struct LaneAccess : Range {
  unsigned lane;
  const Buffer* buffer;
};

using Request = std::vector<LaneAccess>;

/// In cycles of shared memory, or in transactions.
struct Cost {
  std::uint64_t total = 0;
  std::uint64_t excess = 0;  ///< Bank conflicts, or transactions beyond what the bytes would fill.
};

/// A line's reads of one array, or its writes.
struct Accesses {
  std::string array;
  std::uint64_t requests = 0;
  Cost cost;
  Request worst;  ///< An example to draw.
  Cost worst_cost;
};

/// Whether they go to shared memory, whether they write, and the array's name or allocation.
using AccessKind = std::tuple<bool, bool, std::string, Address>;
using Line = std::map<AccessKind, Accesses>;

struct OpenRequests {
  Line* line = nullptr;
  std::array<unsigned, 64> executions{};
  std::vector<Request> requests;
};

/// An instruction, whether it went to shared memory, and whether it wrote.
using Source = std::tuple<Address, bool, bool>;

struct Profile {
  /// By kernel, file, line and GPU.
  std::map<std::tuple<std::string, std::string, int, std::string>, Line> lines;
  std::array<std::map<Source, OpenRequests>, max_waves> open;
};

Profile& profile() { return lasting<Profile>(); }

/// The different aligned pieces of `unit` bytes that the lanes touch.
std::vector<Address> pieces_of(const Request& request, std::size_t unit) {
  std::vector<Address> pieces;
  for (const LaneAccess& access : request) {
    for (Address piece = access.begin / unit; piece * unit < access.end(); ++piece)
      pieces.push_back(piece);
  }
  std::sort(pieces.begin(), pieces.end());
  pieces.erase(std::unique(pieces.begin(), pieces.end()), pieces.end());
  return pieces;
}

/// A bank gives one word a cycle, to any number of lanes.
Cost cycles_of(const Request& request, bool writes) {
  const Banking banking = banking_of(gpu_name(), writes, request.front().bytes);
  std::map<unsigned, Request> groups;
  for (const LaneAccess& access : request) groups[banking.group_of(access.lane)].push_back(access);
  std::uint64_t cycles = 0;
  for (const auto& [number, group] : groups) {
    std::array<unsigned, most_banks> words{};
    for (const Address word : pieces_of(group, bank_bytes)) ++words[word % banking.banks];
    cycles += *std::max_element(words.begin(), words.end());
  }
  return {cycles, cycles - groups.size()};
}

/// The request's lanes are in the order of their offsets.
Cost transactions_of(const Request& request) {
  std::size_t used = 0;
  Address end = 0;
  for (const LaneAccess& access : request) {
    const Address begin = std::max(access.begin, end);
    end = std::max(access.end(), end);
    used += end - begin;
  }
  const std::size_t transactions = pieces_of(request, transaction_bytes).size();
  return {transactions, transactions - (used + transaction_bytes - 1) / transaction_bytes};
}

void count(Request& request, bool writes, Line& line) {
  // So that nothing depends on the order in which the lanes ran.
  std::sort(request.begin(), request.end(), [](const LaneAccess& a, const LaneAccess& b) {
    return std::pair(a.begin, a.lane) < std::pair(b.begin, b.lane);
  });
  const Buffer& buffer = *request.front().buffer;
  const Cost cost = buffer.is_shared() ? cycles_of(request, writes) : transactions_of(request);
  Accesses& accesses =
      line[{buffer.is_shared(), writes, buffer.name, buffer.allocated_at.fingerprint()}];
  ++accesses.requests;
  accesses.cost.total += cost.total;
  accesses.cost.excess += cost.excess;
  if (std::pair(cost.excess, request.size()) >
      std::pair(accesses.worst_cost.excess, accesses.worst.size())) {
    accesses.array = buffer.description();
    accesses.worst = request;
    accesses.worst_cost = cost;
  }
}

/// Each lane as [lane, offset, bytes].
std::string to_json(const Request& request) {
  std::string json;
  for (const LaneAccess& access : request) {
    json += (json.empty() ? "[" : ",[") + std::to_string(access.lane) + "," +
            std::to_string(access.begin) + "," + std::to_string(access.bytes) + "]";
  }
  return "[" + json + "]";
}

/// For hipcheck's page.
std::string to_json(const Line& line) {
  using std::to_string;
  std::string json;
  for (const auto& [kind, accesses] : line) {
    json += std::string(json.empty() ? "" : ",") + "{\"array\":" + json_string(accesses.array) +
            ",\"is_shared\":" + (std::get<0>(kind) ? "true" : "false") +
            ",\"writes\":" + (std::get<1>(kind) ? "true" : "false") +
            ",\"requests\":" + to_string(accesses.requests) +
            ",\"cost\":" + to_string(accesses.cost.total) +
            ",\"excess\":" + to_string(accesses.cost.excess) +
            ",\"worst_cost\":" + to_string(accesses.worst_cost.total) +
            ",\"worst_excess\":" + to_string(accesses.worst_cost.excess) +
            ",\"worst\":" + to_json(accesses.worst) + "}";
  }
  return "[" + json + "]";
}

struct Counts {
  std::uint64_t shared_requests = 0;
  std::uint64_t bank_conflicts = 0;
  std::uint64_t global_requests = 0;
  std::uint64_t transactions = 0;
};

Counts counts_of(const Line& line) {
  Counts counts;
  for (const auto& [kind, accesses] : line) {
    if (std::get<0>(kind)) {
      counts.shared_requests += accesses.requests;
      counts.bank_conflicts += accesses.cost.excess;
    } else {
      counts.global_requests += accesses.requests;
      counts.transactions += accesses.cost.total;
    }
  }
  return counts;
}

Line& line_of(Address instruction) {
  const Frames frames = frames_at(instruction);
  const Frame frame = frames.empty() ? Frame{} : frames.front();
  return profile().lines[{kernel_name(), frame.file, frame.line, gpu_name()}];
}

}  // namespace

bool is_profiling() {
  static const bool wanted = hipladder_is_profiling = number_in(profile_variable) == 1;
  return wanted;
}

void profile_access(const Thread& thread, Address address, std::size_t bytes, bool writes,
                    Address instruction) {
  const Buffer* found = find_in_launch(address);
  if (found == nullptr) found = find_global(address);
  if (found == nullptr || found->storage == Storage::unchecked || !found->contains(address)) return;
  const Buffer& buffer = *found;
  OpenRequests& open = profile().open[thread.wave][{instruction, buffer.is_shared(), writes}];
  if (open.line == nullptr) open.line = &line_of(instruction);
  const unsigned lane = thread.rank % warpSize;
  const unsigned execution = open.executions[lane]++;
  if (execution == open.requests.size()) open.requests.emplace_back();
  open.requests[execution].push_back({{address - buffer.begin, bytes}, lane, &buffer});
}

void end_profile_requests(unsigned wave) {
  if (!is_profiling()) return;
  for (auto& [source, open] : profile().open[wave]) {
    for (Request& request : open.requests) count(request, std::get<2>(source), *open.line);
  }
  profile().open[wave].clear();
}

void emit_profile() {
  using std::to_string;
  for (const auto& [place, accesses] : profile().lines) {
    const auto& [kernel, file, line, gpu] = place;
    const Counts counts = counts_of(accesses);
    std::string text = "hipcheck: counts from a model, " + file;
    text += ":" + to_string(line) + " in " + kernel + ":";
    std::string json = "{\"kernel\":" + json_string(kernel) + ",\"file\":" + json_string(file) +
                       ",\"line\":" + to_string(line) + ",\"gpu\":" + json_string(gpu);
    for (const auto& [name, count] : {std::pair{"shared_requests", counts.shared_requests},
                                      {"bank_conflicts", counts.bank_conflicts},
                                      {"global_requests", counts.global_requests},
                                      {"transactions", counts.transactions}}) {
      text += std::string(" ") + name + "=" + to_string(count);
      json += "," + json_string(name) + ":" + to_string(count);
    }
    json += ",\"accesses\":" + to_json(accesses);
    emit(text + "\n", json + "}\n");
  }
}

}  // namespace hipladder::checker

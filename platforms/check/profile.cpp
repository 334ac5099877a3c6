// Lanes run one after another between two waits, so a *request* is put together afterwards: it is
// the n-th time that each lane of a wave has run one instruction since the wave last met.
#include "profile.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "launch.hpp"
#include "memory_model.hpp"
#include "order.hpp"
#include "report.hpp"

bool hipladder_is_profiling;  // Device code reads it.

namespace hipladder::checker {
namespace {

struct LaneAccess : Range {
  unsigned lane;
};

using Request = std::vector<LaneAccess>;

/// The request that cost most, as an example to draw.
struct Worst {
  std::uint64_t cost = 0;
  Request request;
};

struct Counts {
  std::uint64_t shared_requests = 0;
  std::uint64_t bank_conflicts = 0;
  std::uint64_t global_requests = 0;
  std::uint64_t transactions = 0;
  Worst worst_shared;
  Worst worst_global;
};

struct OpenRequests {
  Counts* counts = nullptr;
  std::array<unsigned, 64> executions{};
  std::vector<Request> requests;
};

/// An instruction, and whether it went to shared memory.
using Source = std::pair<Address, bool>;

struct Profile {
  std::map<std::tuple<std::string, std::string, int>, Counts> lines;  ///< By kernel, file and line.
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

/// The extra cycles. A bank gives one word a cycle, to any number of lanes.
std::uint64_t bank_conflicts_of(const Request& request) {
  const std::size_t group_lanes = lanes_served_together(request.front().bytes);
  std::map<std::size_t, Request> groups;
  for (const LaneAccess& access : request) groups[access.lane / group_lanes].push_back(access);
  std::uint64_t conflicts = 0;
  for (const auto& [number, group] : groups) {
    std::array<unsigned, banks> words{};
    for (const Address word : pieces_of(group, bank_bytes)) ++words[word % banks];
    conflicts += *std::max_element(words.begin(), words.end()) - 1;
  }
  return conflicts;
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

Counts& counts_for(Address instruction) {
  const Frames frames = frames_at(instruction);
  const Frame frame = frames.empty() ? Frame{} : frames.front();
  return profile().lines[{kernel_name(), frame.file, frame.line}];
}

}  // namespace

bool is_profiling() {
  static const bool wanted = hipladder_is_profiling = number_in(profile_variable) == 1;
  return wanted;
}

void profile_access(const Thread& thread, Address address, std::size_t bytes, Address instruction) {
  const Buffer* found = find_in_launch(address);
  if (found == nullptr) found = find_global(address);
  if (found == nullptr || found->storage == Storage::unchecked || !found->contains(address)) return;
  const Buffer& buffer = *found;
  OpenRequests& open = profile().open[thread.wave][{instruction, buffer.is_shared()}];
  if (open.counts == nullptr) open.counts = &counts_for(instruction);
  const unsigned lane = thread.rank % warpSize;
  const unsigned execution = open.executions[lane]++;
  if (execution == open.requests.size()) open.requests.emplace_back();
  open.requests[execution].push_back({{address - buffer.begin, bytes}, lane});
}

void end_profile_requests(unsigned wave) {
  if (!is_profiling()) return;
  for (const auto& [source, open] : profile().open[wave]) {
    const bool is_shared = source.second;
    (is_shared ? open.counts->shared_requests : open.counts->global_requests) +=
        open.requests.size();
    for (const Request& request : open.requests) {
      const std::uint64_t cost =
          is_shared ? bank_conflicts_of(request) : pieces_of(request, transaction_bytes).size();
      (is_shared ? open.counts->bank_conflicts : open.counts->transactions) += cost;
      Worst& worst = is_shared ? open.counts->worst_shared : open.counts->worst_global;
      if (std::pair(cost, request.size()) > std::pair(worst.cost, worst.request.size()))
        worst = {cost, request};
    }
  }
  profile().open[wave].clear();
}

void emit_profile() {
  using std::to_string;
  for (const auto& [place, counts] : profile().lines) {
    const auto& [kernel, file, line] = place;
    std::string text = "hipcheck: counts from a model, " + file;
    text += ":" + to_string(line) + " in " + kernel + ":";
    std::string json = "{\"kernel\":" + json_string(kernel) + ",\"file\":" + json_string(file) +
                       ",\"line\":" + to_string(line);
    for (const auto& [name, count] : {std::pair{"shared_requests", counts.shared_requests},
                                      {"bank_conflicts", counts.bank_conflicts},
                                      {"global_requests", counts.global_requests},
                                      {"transactions", counts.transactions}}) {
      text += std::string(" ") + name + "=" + to_string(count);
      json += "," + json_string(name) + ":" + to_string(count);
    }
    json += ",\"worst_shared\":" + to_json(counts.worst_shared.request) +
            ",\"worst_global\":" + to_json(counts.worst_global.request);
    emit(text + "\n", json + "}\n");
  }
}

}  // namespace hipladder::checker

// The mistakes of HSA programs. Those that the runtime finds come in its own words.
#include "platforms/check/diagnoses/wording.hpp"

namespace hipladder::checker {
namespace {

constexpr const char* header_advice =
    "The GPU may take a packet as soon as its header is valid. Write the body first, and store the "
    "header last, with release: __atomic_store_n(&packet->header, header, __ATOMIC_RELEASE).";

void report_header(Finding finding, const CallStack& store, const char* later_action) {
  add_event(finding, {"store of the header", store.frames(), std::nullopt});
  if (later_action != nullptr) add_event(finding, event_of(later_action, nullptr));
  report(std::move(finding));
}

}  // namespace

Site this_site() {
  const Pause pause;
  return std::make_shared<const CallStack>(CallStack::here());
}

void report_mistake(const Mistake& mistake) {
  const Lock lock;
  Finding finding(mistake.kind, mistake.message, mistake.advice);
  for (const auto& [action, site] : mistake.steps) {
    if (site) add_event(finding, {action, site->frames(), std::nullopt});
  }
  // One line may make several mistakes, and a loop the same one with other numbers.
  const std::string place = finding.marks.empty() ? "" : finding.marks.front();
  finding.marks = {place + finding.advice};
  report(std::move(finding));
}

void stop_program(const char* cause) {
  const Lock lock;
  report_stop(cause, nullptr, true);
  std::_Exit(1);
}

void report_early_header(const CallStack& store, int type) {
  report_header({Kind::queue,
                 std::string("a header published before its packet's body") +
                     (type == 0 ? ": one of zeros is valid, as a vendor's packet" : ""),
                 header_advice},
                store, "write of the body");
}

void report_unreleased_header(const CallStack& store) {
  report_header({Kind::queue,
                 "a header that may be published before its packet's body, since it is stored "
                 "without release order",
                 header_advice},
                store, nullptr);
}

void report_overwritten_packet(const CallStack& store) {
  report_header({Kind::queue, "a write to a slot whose packet the GPU has not yet launched",
                 "Change no packet after its header. When the ring is full, wait until the slot's "
                 "index less the read index is below the queue's size."},
                store, "write");
}

}  // namespace hipladder::checker

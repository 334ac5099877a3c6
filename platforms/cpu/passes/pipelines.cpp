#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>

#include "passes.hpp"

namespace hipladder::passes {

struct Pipelines::State {
  explicit State(TargetMachine* for_gpu) : machine(for_gpu), builder(for_gpu) {
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(calls);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, calls, modules);
  }

  std::unique_ptr<TargetMachine> machine;
  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager calls;
  ModuleAnalysisManager modules;
  std::map<StringRef, FunctionPassManager> parsed;
};

Pipelines::Pipelines(const Module& module, const std::string& gpu) {
  TargetMachine* machine = nullptr;
  if (!gpu.empty()) {
    std::string problem;
    const Target* const target = TargetRegistry::lookupTarget(module.getTargetTriple(), problem);
    if (target == nullptr)
      refuse(nullptr, "the checker and --genco need a clang with AMD's back end: " + problem);
    machine = target->createTargetMachine(module.getTargetTriple(), gpu, "", {}, std::nullopt);
  }
  state_ = std::make_unique<State>(machine);
}

Pipelines::~Pipelines() = default;

void Pipelines::run(StringRef passes, Function& function) {
  const auto [entry, is_new] = state_->parsed.try_emplace(passes);
  if (is_new) cantFail(state_->builder.parsePassPipeline(entry->second, passes));
  entry->second.run(function, state_->functions);
  state_->functions.clear();  // Our own passes do not say what they change.
}

void Pipelines::run(StringRef passes, Module& module) {
  ModulePassManager parsed;
  cantFail(state_->builder.parsePassPipeline(parsed, passes));
  parsed.run(module, state_->modules);
  state_->modules.clear();
}

TargetMachine& Pipelines::machine() { return *state_->machine; }

}  // namespace hipladder::passes

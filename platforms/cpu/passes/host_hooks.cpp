// Has the host's code call the checker, beyond what the thread sanitizer's hooks tell it.
#include <llvm/ADT/Hashing.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "passes.hpp"

namespace hipladder::passes {
namespace {

/// For each line, a hash of what its instructions do, with which numbers and functions.
std::map<unsigned, hash_code> hash_lines(const Function& function) {
  std::map<unsigned, hash_code> lines;
  for (const Instruction& instruction : instructions(function)) {
    if (!instruction.getDebugLoc() || instruction.isLifetimeStartOrEnd()) continue;
    hash_code& hash = lines.try_emplace(instruction.getDebugLoc().getLine(), 0).first->second;
    hash = hash_combine(hash, instruction.getOpcode());
    for (const Value* operand : instruction.operands()) {
      if (isa<ConstantInt, ConstantFP>(operand)) hash = hash_combine(hash, operand);
      if (isa<Function>(operand)) hash = hash_combine(hash, operand->getName());
    }
  }
  return lines;
}

}  // namespace

/// So that the verdict on a program that fails can say where it did.
void add_host_hooks(Module& host) {
  if (Function* const exit = host.getFunction("exit")) exit->addFnAttr(Attribute::NoMerge);
  Function* const main = host.getFunction("main");
  if (main == nullptr) return;
  for (Instruction* instruction : instructions_of(*main)) {
    if (!isa<ReturnInst>(instruction) || instruction->getNumOperands() == 0) continue;
    std::vector<User*> returns{instruction};
    // Where there are several, each stores its value and jumps to one at the end.
    if (auto* const result = dyn_cast<LoadInst>(instruction->getOperand(0));
        result != nullptr && result->getPointerOperand()->getName() == "retval") {
      returns.assign(result->getPointerOperand()->user_begin(),
                     result->getPointerOperand()->user_end());
    }
    for (User* user : returns) {
      IRBuilder<> builder(cast<Instruction>(user));
      if (!isa<LoadInst>(user) && builder.getCurrentDebugLocation())
        call(builder, "__hipladder_check_return", {});
    }
  }
}

void hook_host_constants(Module& host, const Module& variant, const Module& device) {
  for (Function& function : host) {
    const Function* const other = variant.getFunction(function.getName());
    if (function.isDeclaration() || other == nullptr || other->isDeclaration()) continue;
    // A function for both sides may well do the same work in another way on a GPU.
    const bool is_for_both = device.getFunction(function.getName()) != nullptr;
    const std::map<unsigned, hash_code> others = hash_lines(*other);
    std::map<unsigned, hash_code> differing = hash_lines(function);
    for (const auto& [line, hash] : others) {
      if (differing.count(line) != 0 && differing[line] == hash) differing.erase(line);
    }
    for (Instruction* instruction : instructions_of(function)) {
      const bool returns_number = isa<ReturnInst>(instruction) &&
                                  instruction->getNumOperands() != 0 &&
                                  isa<ConstantInt>(instruction->getOperand(0));
      if (!instruction->getDebugLoc() || isa<PHINode, LandingPadInst>(instruction) ||
          (is_for_both && !returns_number) ||
          differing.erase(instruction->getDebugLoc().getLine()) == 0)
        continue;
      IRBuilder<> builder(instruction);
      call(builder, "__hipladder_check_host_constant", {})->addFnAttr(Attribute::NoMerge);
    }
  }
}

}  // namespace hipladder::passes

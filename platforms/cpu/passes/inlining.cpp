// Inlines whatever can reach a wait or shared memory, and puts variables into registers.
//
// clang lays out a function's blocks in the order of the source, which is the order in which lanes
// in step run them. Nothing here may change it.
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes.hpp"

namespace hipladder::passes {
namespace {

/// Past this many instructions, a function is only inlined if it has to be.
constexpr unsigned long_function = 1500;

/// What hipcc allows a thread of gfx9.
constexpr cpu::Size most_frame_bytes = 131056;

constexpr StringRef keep_name = "hipladder.keep";
constexpr StringRef always_name = "hipladder.always";

cpu::Size bytes_of_variables(Function& function) {
  cpu::Size bytes = 0;
  for (Instruction& instruction : function.front()) {
    const auto* const variable = dyn_cast<AllocaInst>(&instruction);
    if (variable != nullptr && variable->isStaticAlloca())
      bytes += *variable->getAllocationSize(function.getDataLayout());
  }
  return bytes;
}

/// LLVM's inliner pulls a block up to the only one that jumps to it, and so into a loop. It does
/// not if the jump seems to have a choice.
void guard_long_jumps(Function& function) {
  SmallPtrSet<const BasicBlock*, 16> seen;
  std::vector<BasicBlock*> jumping;
  bool has_loop = false;
  for (BasicBlock& block : function) {
    seen.insert(&block);
    has_loop |= any_of(successors(&block), [&](BasicBlock* next) { return seen.contains(next); });
    const BasicBlock* const next = block.getSingleSuccessor();
    if (next != nullptr && next != block.getNextNode() && !seen.contains(next))
      jumping.push_back(&block);
  }
  if (!has_loop || jumping.empty()) return;
  BasicBlock* const never =
      BasicBlock::Create(function.getContext(), "", &function, &function.back());
  IRBuilder<>(never).CreateUnreachable();
  for (BasicBlock* block : jumping) {
    Instruction* const jump = block->getTerminator();
    IRBuilder<> builder(jump);
    builder.CreateCondBr(call(builder, always_name, {}, builder.getInt1Ty()), jump->getSuccessor(0),
                         never);
    jump->eraseFromParent();
  }
}

/// The block after the text of the loop at `header`, going by the names that clang gives.
BasicBlock* block_after_loop(BasicBlock& header, BasicBlock& last_jumping,
                             const DominatorTree& tree) {
  SmallVector<BasicBlock*> inner;
  BasicBlock* block = last_jumping.getNextNode();
  for (; block != nullptr && block->getName() != "return" && tree.dominates(&header, block);
       block = block->getNextNode()) {
    const StringRef name = block->getName().rtrim("0123456789");
    if (name == "while.body" || name == "for.cond") inner.push_back(block);
    if (name != "while.end" && name != "for.end") continue;
    // A loop that only a return leaves has no end.
    while (!inner.empty() && !tree.dominates(inner.back(), block)) inner.pop_back();
    if (inner.empty()) break;
    inner.pop_back();
  }
  return block;
}

/// In a `while`, `continue` jumps straight back, and the rest of the body may never do so. This
/// gives such a loop one way back, from the end of its text.
void end_loops_with_latches(Function& function) {
  std::vector<BasicBlock*> headers;
  for (BasicBlock& block : function) {
    if (is_contained({"while.cond", "while.body", "for.cond"}, block.getName().rtrim("0123456789")))
      headers.push_back(&block);
  }
  for (BasicBlock* header : reverse(headers)) {
    SmallVector<BasicBlock*> jumping;
    for (BasicBlock& block : make_range(header->getIterator(), function.end())) {
      if (is_contained(successors(&block), header)) jumping.push_back(&block);
    }
    if (jumping.empty()) continue;
    BasicBlock* const after = block_after_loop(*header, *jumping.back(), DominatorTree(function));
    if (after == jumping.back()->getNextNode()) continue;
    SplitBlockPredecessors(header, jumping, "")
        ->moveAfter(after != nullptr ? after->getPrevNode() : &function.back());
  }
}

void erase_calls(Function& function, StringRef name) {
  for (Instruction* instruction : instructions_of(function)) {
    if (callee_of(instruction) != name) continue;
    if (name == always_name)
      instruction->replaceAllUsesWith(ConstantInt::getTrue(function.getContext()));
    instruction->eraseFromParent();
  }
}

/// Returns whether a branch has gone.
bool drop_dead_branches(Function& function) {
  bool has_changed = false;
  for (BasicBlock& block : function) has_changed |= ConstantFoldTerminator(&block, true);
  EliminateUnreachableBlocks(function);
  for (BasicBlock& block : make_early_inc_range(function)) {
    if (block.getSinglePredecessor() == block.getPrevNode()) MergeBlockIntoPredecessor(&block);
  }
  return has_changed;
}

class Inliner {
 public:
  Inliner(Module& module, Pipelines& pipelines)
      : pipelines_(pipelines), has_shared_memory_(has_shared_memory(module)) {}

  /// Its callees come first, so that each is simplified once.
  void visit(Function& function) {
    if (function.isDeclaration()) return;
    if (const auto [entry, is_new] = facts_.try_emplace(&function); !is_new) {
      entry->second.stays |= !entry->second.is_done;  // It is recursive.
      return;
    }
    Facts& facts = facts_[&function];
    prepare(function);
    const cpu::Size own_bytes = bytes_of_variables(function);
    // Simplifying may show where a call through a pointer goes.
    for (bool is_first = true; inline_into(function, facts) || is_first; is_first = false)
      simplify(function);
    // Calls that follow each other share their room.
    facts.frame_bytes = std::min(own_bytes + facts.frame_bytes, bytes_of_variables(function));
    if (is_kernel(function) && facts.frame_bytes > most_frame_bytes) {
      refuse(&function, "has too large a stack frame: " + Twine(facts.frame_bytes) +
                            " bytes of local variables, and the limit is " +
                            Twine(most_frame_bytes));
    }
    facts.stays |= function.hasFnAttribute(Attribute::NoInline) || function.isVarArg() ||
                   (function.getInstructionCount() > long_function && !involves_others(function));
    guard_long_jumps(function);
    facts.is_done = true;
  }

 private:
  struct Facts {
    bool is_done = false;
    bool stays = false;  ///< It is not inlined.
    cpu::Size frame_bytes = 0;
  };

  static void prepare(Function& function) {
    EliminateUnreachableBlocks(function);
    end_loops_with_latches(function);
    for (Instruction* instruction : instructions_of(function)) {
      if (isa<ReturnInst>(instruction) && instruction->getParent() != &function.back())
        instruction->getParent()->splitBasicBlock(instruction)->moveAfter(&function.back());
      // A debugger needs the variables that it can name in memory.
      if (function.hasOptNone() && isa<AllocaInst>(instruction) &&
          instruction->isUsedByMetadata()) {
        IRBuilder<> builder(instruction->getNextNode());
        call(builder, keep_name, {instruction});
      }
    }
  }

  bool inline_into(Function& function, Facts& facts) {
    bool has_inlined = false;
    // From the end, since each call splits its block, and moves the rest of that.
    const std::vector<Instruction*> all = instructions_of(function);
    std::vector<CallInst*> calls;
    for (Instruction* instruction : reverse(all)) {
      if (!callee_of(instruction).empty()) calls.push_back(cast<CallInst>(instruction));
    }
    for (CallInst* site : calls) {
      Function& callee = *site->getCalledFunction();
      visit(callee);
      if (callee.isDeclaration() || facts_[&callee].stays) continue;
      facts.frame_bytes = std::max(facts.frame_bytes, facts_[&callee].frame_bytes);
      InlineFunctionInfo ignored;
      has_inlined |= InlineFunction(*site, ignored, false, nullptr, false).isSuccess();
    }
    return has_inlined;
  }

  void simplify(Function& function) {
    erase_calls(function, always_name);
    drop_dead_branches(function);
    do {
      pipelines_.run(function.hasOptNone() ? "sroa<preserve-cfg>,instsimplify"
                                           : "sroa<preserve-cfg>,early-cse,instsimplify",
                     function);
    } while (drop_dead_branches(function));
  }

  bool involves_others(Function& function) const {
    return any_of(instructions(function), [&](Instruction& instruction) {
      if (is_wait(&instruction) || instruction.isAtomic() || instruction.isVolatile()) return true;
      return has_shared_memory_ && any_of(ends_of(instruction), [](const End& end) {
               return !Origins(end.address).is_private;
             });
    });
  }

  Pipelines& pipelines_;
  const bool has_shared_memory_;
  std::map<const Function*, Facts> facts_;
};

}  // namespace

void inline_calls(Module& module, Pipelines& pipelines) {
  Inliner inliner(module, pipelines);
  for (Function& function : module) inliner.visit(function);
  pipelines.run("globaldce", module);
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    erase_calls(function, always_name);
    erase_calls(function, keep_name);
    drop_dead_branches(function);
  }
}

}  // namespace hipladder::passes

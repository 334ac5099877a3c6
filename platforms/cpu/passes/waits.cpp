// A thread runs alone from one wait to the next. This adds waits wherever the lanes of a wave could
// tell that they are not in step, and numbers them all in the order of the source.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LowerMemIntrinsics.h>

#include "passes.hpp"

namespace hipladder::passes {
namespace {

using cpu::Wait;

CallInst* wait_before(Instruction& instruction, Wait wait) {
  IRBuilder<> builder(&instruction);
  return call(
      builder, wait_name,
      {builder.getInt64(static_cast<cpu::Size>(wait)), builder.getFalse(), builder.getInt32(0)});
}

bool is_barrier(const Instruction* wait) { return kind_of(*wait) >= Wait::block; }

/// Every lane reads before any writes, so there must be room for a wait between the two. As on a
/// GPU, a copy whose length is not known becomes a loop.
void split_copy(MemTransferInst& copy) {
  if (!Origins(copy.getSource()).may_be_shared() || !Origins(copy.getDest()).may_be_shared())
    return;
  IRBuilder<> builder(&copy.getFunction()->front().front());
  if (const auto* const length = dyn_cast<ConstantInt>(copy.getLength())) {
    Value* const held =
        builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), length->getZExtValue()));
    builder.SetInsertPoint(&copy);
    builder.CreateMemCpy(held, {}, copy.getRawSource(), {}, copy.getLength(), copy.isVolatile());
    builder.CreateMemCpy(copy.getRawDest(), {}, held, {}, copy.getLength(), copy.isVolatile());
  } else if (const TargetTransformInfo bytewise(copy.getDataLayout()); isa<MemCpyInst>(copy)) {
    expandMemCpyAsLoop(cast<MemCpyInst>(&copy), bytewise);
  } else if (!expandMemMoveAsLoop(cast<MemMoveInst>(&copy), bytewise)) {
    return;
  }
  copy.eraseFromParent();
}

/// The blocks from one that is jumped back to, up to the last that jumps there.
struct Cycle {
  unsigned first, last;
  SmallVector<BasicBlock*> jumping;

  [[nodiscard]] bool contains(unsigned position) const {
    return first <= position && position <= last;
  }
};

class Stepper {
 public:
  explicit Stepper(Function& kernel) : kernel_(kernel), tree_(kernel), loops_(tree_) {
    for (BasicBlock& block : kernel) {
      positions_[&block] = blocks_.size();
      blocks_.push_back(&block);
    }
    for (BasicBlock* header : reverse(blocks_)) {
      Cycle cycle{positions_[header], 0, {}};
      for (BasicBlock* block : predecessors(header)) {
        if (positions_[block] < cycle.first || is_contained(cycle.jumping, block)) continue;
        cycle.jumping.push_back(block);
        cycle.last = std::max(cycle.last, positions_[block]);
      }
      if (!cycle.jumping.empty()) cycles_.push_back(cycle);
    }
  }

  /// Through these, threads signal to each other.
  void wait_at_atomics_and_fences() {
    for (Instruction* instruction : instructions_of(kernel_)) {
      if (isa<FenceInst>(instruction)) {
        const Instruction* const previous = instruction->getPrevNode();
        if (!is_wait(instruction->getNextNode()) && (previous == nullptr || !is_wait(previous)))
          wait_before(*instruction, Wait::step);
      } else if (instruction->isAtomic() || instruction->isVolatile()) {
        Value* const address = address_of(*instruction);
        if (address != nullptr && Origins(address).is_private) continue;
        const unsigned position = positions_[instruction->getParent()];
        const bool polls =
            address != nullptr && !isa<StoreInst>(instruction) &&
            any_of(cycles_, [&](const Cycle& cycle) { return cycle.contains(position); });
        wait_before(*instruction, polls ? Wait::poll : Wait::step);
        if (polls) watch_poll(*instruction, address);
      }
    }
  }

  void wait_between_shared_accesses() {
    arrays_ = shared_arrays_in(kernel_);
    if (arrays_.empty() && !makes_calls(kernel_)) return;
    const std::vector<Instruction*> all = instructions_of(kernel_);
    for (Instruction* instruction : all) {
      const Use use = use_of(*instruction);
      if ((use.reads | use.writes) != 0) uses_[instruction] = use;
    }
    for (Instruction* instruction : all) {
      if (uses_.contains(instruction) && may_overtake(*instruction))
        make_transparent(*wait_before(*instruction, Wait::step));
    }
  }

  /// Otherwise a lane could come round to a wait, and meet one that is still in the last round.
  void wait_between_rounds() {
    std::vector<BasicBlock*> tails = blocks_;
    for (const Cycle& cycle : cycles_) {
      std::vector<Instruction*> waits;
      const auto end = std::next(tails[cycle.last]->getIterator());
      for (BasicBlock& block : make_range(blocks_[cycle.first]->getIterator(), end)) {
        for (Instruction& instruction : block) {
          if (is_wait(&instruction)) waits.push_back(&instruction);
        }
      }
      if (all_of(waits, is_barrier) || ends_each_round(*waits.back(), cycle)) continue;
      BasicBlock* const latch = SplitBlockPredecessors(blocks_[cycle.first], cycle.jumping, "");
      latch->moveAfter(std::exchange(tails[cycle.last], latch));
      positions_[latch] = cycle.last;
      make_transparent(*wait_before(*latch->getTerminator(), Wait::step));
    }
  }

 private:
  /// With a bit for each shared array.
  struct Use {
    std::uint64_t reads = 0, writes = 0;
  };

  /// Tells the scheduler if the address, operand or result differs from this thread's last time.
  void watch_poll(Instruction& poll, Value* address) {
    IRBuilder<> builder(&kernel_.front().front());
    Type* const word = builder.getInt64Ty();
    Value* const last = builder.CreateAlloca(word);
    builder.CreateStore(builder.getInt64(0), last);
    builder.SetInsertPoint(poll.getNextNode());
    Value* seen = builder.CreatePtrToInt(address, word);
    Value* const result =
        isa<AtomicCmpXchgInst>(poll) ? builder.CreateExtractValue(&poll, 0) : &poll;
    for (Value* value : {result, isa<LoadInst>(poll) ? result : poll.getOperand(1)}) {
      if (value->getType()->isAggregateType()) continue;
      Type* const bits =
          builder.getIntNTy(poll.getDataLayout().getTypeSizeInBits(value->getType()));
      value = builder.CreateZExtOrTrunc(builder.CreateBitOrPointerCast(value, bits), word);
      seen =
          builder.CreateAdd(builder.CreateMul(seen, builder.getInt64(0x9e3779b97f4a7c15)), value);
    }
    Value* const is_new = builder.CreateICmpNE(builder.CreateLoad(word, last), seen);
    builder.CreateStore(seen, last);
    Value* const flag = builder.CreateConstGEP1_64(
        builder.getInt8Ty(), call(builder, "__hipladder_exchange", {}, builder.getPtrTy()),
        offsetof(cpu::Exchange, has_progressed));
    Type* const flags = builder.getInt32Ty();
    builder.CreateStore(
        builder.CreateOr(builder.CreateLoad(flags, flag), builder.CreateZExt(is_new, flags)), flag);
  }

  std::uint64_t arrays_of(const Value* pointer) const {
    const Origins origins(pointer);
    std::uint64_t bits = origins.is_unknown ? UINT64_MAX : 0;
    for (const GlobalVariable* array : origins.shared_arrays) {
      // The dynamic arrays are all one.
      const std::size_t index = find(arrays_, array) - arrays_.begin();
      bits |= std::uint64_t{1} << (array->isDeclaration() ? 63 : index % 63);
    }
    return bits;
  }

  Use use_of(Instruction& instruction) const {
    Use use;
    for (const End& end : ends_of(instruction))
      (end.writes ? use.writes : use.reads) |= arrays_of(end.address);
    const auto* const site = dyn_cast<CallInst>(&instruction);
    if (site == nullptr || isa<IntrinsicInst>(site) || callee_of(site).starts_with("__hipladder_"))
      return use;
    const Function* const callee = site->getCalledFunction();
    if (callee == nullptr || !callee->isDeclaration()) return {UINT64_MAX, UINT64_MAX};
    for (const Value* argument : site->args())
      use.writes |= argument->getType()->isPointerTy() ? arrays_of(argument) : 0;
    return use;
  }

  /// Whether no lane gets to `access` before all have done what precedes `wait`.
  bool shields(const Instruction& wait, const Instruction& access) const {
    if (is_barrier(&wait)) return true;
    const Loop* const loop = loops_.getLoopFor(wait.getParent());
    if (loop == nullptr) return tree_.dominates(&wait, &access);
    const BasicBlock* const latch = loop->getLoopLatch();
    return loop->contains(&access) &&
           (tree_.dominates(&wait, &access) ||
            (latch != nullptr && tree_.dominates(wait.getParent(), latch)));
  }

  /// Whether one lane could make this access before another has made an earlier one that conflicts.
  bool may_overtake(Instruction& access) const {
    const Use own = uses_.lookup(&access);
    SmallPtrSet<const BasicBlock*, 16> seen;
    SmallVector<std::pair<BasicBlock*, Instruction*>> paths{
        {access.getParent(), access.getPrevNode()}};
    while (!paths.empty()) {
      auto [block, earlier] = paths.pop_back_val();
      for (; earlier != nullptr && !(is_wait(earlier) && shields(*earlier, access));
           earlier = earlier->getPrevNode()) {
        const Use other = uses_.lookup(earlier);
        if ((other.writes & (own.reads | own.writes)) != 0 || (other.reads & own.writes) != 0)
          return true;
      }
      if (earlier != nullptr) continue;
      for (BasicBlock* previous : predecessors(block)) {
        if (seen.insert(previous).second) paths.emplace_back(previous, &previous->back());
      }
    }
    return false;
  }

  bool ends_each_round(const Instruction& wait, const Cycle& cycle) const {
    const unsigned position = positions_.lookup(wait.getParent());
    const auto is_inner = [&](const Cycle& other) {
      return other.first > cycle.first && other.contains(position);
    };
    return none_of(cycles_, is_inner) && all_of(cycle.jumping, [&](const BasicBlock* block) {
             return tree_.dominates(wait.getParent(), block);
           });
  }

  Function& kernel_;
  const DominatorTree tree_;
  const LoopInfo loops_;
  std::vector<BasicBlock*> blocks_;
  DenseMap<const BasicBlock*, unsigned> positions_;
  std::vector<Cycle> cycles_;  ///< An inner one comes before those around it.
  std::vector<GlobalVariable*> arrays_;
  DenseMap<const Instruction*, Use> uses_;
};

}  // namespace

void keep_lanes_in_step(Function& kernel) {
  if (!shared_arrays_in(kernel).empty()) {
    for (Instruction* instruction : instructions_of(kernel)) {
      if (auto* const copy = dyn_cast<MemTransferInst>(instruction)) split_copy(*copy);
    }
  }
  Stepper stepper(kernel);
  stepper.wait_at_atomics_and_fences();
  stepper.wait_between_shared_accesses();
  stepper.wait_between_rounds();

  unsigned order = 0;
  for (Instruction& wait : instructions(kernel)) {
    if (!is_wait(&wait)) continue;
    wait.setOperand(2, ConstantInt::get(wait.getOperand(2)->getType(), ++order));
    cast<CallInst>(wait).addFnAttr(Attribute::NoMerge);
  }
}

void refuse_waits(Function& function) {
  const bool may_share = has_shared_memory(*function.getParent());
  for (Instruction& instruction : instructions(function)) {
    const Value* const address = address_of(instruction);
    const bool is_volatile = may_share && address != nullptr && instruction.isVolatile() &&
                             !instruction.isAtomic() && !Origins(address).is_private;
    if (!is_wait(&instruction) && !is_volatile) continue;
    refuse(&function,
           "is recursive or called through a pointer, so on the CPU device it cannot have a "
           "barrier, a wave operation or a volatile access",
           &instruction);
  }
}

void watch_shared_accesses(Function& function) {
  // Only the device library has functions that ask not to be inlined.
  if (!has_shared_memory(*function.getParent()) || function.hasFnAttribute(Attribute::NoInline))
    return;
  for (Instruction* access : instructions_of(function)) {
    if (access->isAtomic()) continue;
    IRBuilder<> builder(access);
    for (const auto& [address, bytes, alignment, writes] : ends_of(*access)) {
      if (!Origins(address).may_be_shared()) continue;
      call(builder, "__hipladder_touch",
           {address, builder.CreateZExt(bytes, builder.getInt64Ty()), builder.getInt32(writes)});
    }
  }
}

}  // namespace hipladder::passes

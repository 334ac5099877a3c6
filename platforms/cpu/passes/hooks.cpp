// Has device code call the checker, whose side of these calls is platforms/check/hooks.cpp.
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes.hpp"

namespace hipladder::passes {
namespace {

constexpr StringRef hook_prefix = "__hipladder_check_";
constexpr StringRef conditional = "hipladder-conditional";

/// An access that strays this far from a local array harms nothing.
constexpr cpu::Size local_gap = 64;

/// The most that one of AMD's loads or stores moves for a lane.
constexpr cpu::Size widest_access = 16;

/// What AMD's compiler does that changes which loads and stores there are.
constexpr const char* gpu_passes =
    "simplifycfg,instcombine<no-verify-fixpoint>,infer-address-spaces,"
    "loop-mssa(licm<no-allowspeculation>,loop-rotate,licm),loop(indvars,loop-unroll-full),sroa,gvn,"
    "dse,"
    "simplifycfg,instcombine<no-verify-fixpoint>,infer-address-spaces,infer-alignment,"
    "load-store-vectorizer,adce";

CallInst* call_hook(IRBuilder<>& builder, const Twine& hook, ArrayRef<Value*> values) {
  return call(builder, (hook_prefix + hook).str(), values);
}

/// Each index of `array[i][j].member[k]` must lie within its own dimension.
void check_indices(Instruction& access, Value* address) {
  IRBuilder<> builder(&access);
  while (auto* const step = dyn_cast<GEPOperator>(address)) {
    const auto* const first = dyn_cast<Constant>(step->getOperand(1));
    if (first == nullptr || !first->isNullValue()) return;  // It is a pointer's arithmetic.
    const auto* const array = dyn_cast<ArrayType>(step->getSourceElementType());
    // A struct may end in an array of one, as a header for as many as were allocated.
    if (array != nullptr && step->getNumIndices() == 2 && array->getNumElements() > 1) {
      Value* const index = builder.CreateSExt(step->getOperand(2), builder.getInt64Ty());
      Value* const length = builder.getInt64(array->getNumElements());
      call_hook_if(access, builder.CreateICmpUGE(index, length), "index", {index, length});
    }
    address = step->getPointerOperand();
  }
}

/// One end of an access that the source makes.
struct MarkedEnd {
  Value* address = nullptr;
  Value* bytes = nullptr;
  Value* alignment = nullptr;
};

/// The end with that tag, unless it is private. If it is in a local array, that is checked here.
MarkedEnd end_of(CallInst& mark, StringRef tag) {
  const std::optional<OperandBundleUse> bundle = mark.getOperandBundle(tag);
  if (!bundle) return {};
  const MarkedEnd end{bundle->Inputs[0], bundle->Inputs[1], bundle->Inputs[2]};
  const Origins origins(end.address);
  if (!origins.is_private) return end;
  auto* const array = dyn_cast<AllocaInst>(const_cast<Value*>(origins.objects.front()));
  if (origins.objects.size() != 1 || array == nullptr) return {};

  const DataLayout& layout = mark.getDataLayout();
  const cpu::Size size = layout.getTypeAllocSize(array->getAllocatedType());
  APInt known(layout.getIndexTypeSizeInBits(end.address->getType()), 0);
  const auto* const bytes = dyn_cast<ConstantInt>(end.bytes);
  if (end.address->stripAndAccumulateConstantOffsets(layout, known, true) == array &&
      bytes != nullptr && known.ule(size) && bytes->getZExtValue() <= size - known.getZExtValue()) {
    return {};
  }
  IRBuilder<> builder(&mark);
  const auto as_number = [&](Value* pointer) {
    return builder.CreatePtrToInt(builder.CreateAddrSpaceCast(pointer, builder.getPtrTy()),
                                  builder.getInt64Ty());
  };
  Value* const offset = builder.CreateSub(as_number(end.address), as_number(array));
  Value* const is_outside = builder.CreateOr(
      builder.CreateICmpUGT(offset, builder.getInt64(size)),
      builder.CreateICmpUGT(builder.CreateAdd(offset, end.bytes), builder.getInt64(size)));
  call_hook_if(mark, is_outside, "local",
               {offset, end.bytes, builder.getInt64(tag == "write"), builder.getInt64(size),
                text(*mark.getModule(), short_name(array->getName()))});
  array->setOperand(0, builder.getInt32(1 + divideCeil(local_gap, std::max<cpu::Size>(size, 1))));
  return {};
}

void replace_mark(CallInst& mark) {
  const MarkedEnd ends[] = {end_of(mark, "read"), end_of(mark, "write")};
  IRBuilder<> builder(&mark);
  if (ends[0].address != nullptr && ends[1].address != nullptr) {
    make_transparent(*call_hook(
        builder, "copy",
        {ends[1].address, ends[0].address, ends[0].bytes, ends[1].alignment, ends[0].alignment}));
  } else if (const MarkedEnd& end = ends[ends[0].address == nullptr]; end.address != nullptr) {
    const StringRef kind = &end == ends ? "read" : "write";
    const auto* const bytes = dyn_cast<ConstantInt>(end.bytes);
    const bool is_usual = end.bytes == end.alignment && bytes->getZExtValue() <= widest_access;
    make_transparent(is_usual
                         ? *call_hook(builder, kind + Twine(bytes->getZExtValue()), {end.address})
                         : *call_hook(builder, kind, {end.address, end.bytes, end.alignment}));
  }
  mark.eraseFromParent();
}

Value* ordering_of(Instruction& atomic, AtomicOrdering order) {
  const cpu::Ordering ordering{scope_of(atomic).value_or(cpu::Scope::wave),
                               isAcquireOrStronger(order), isReleaseOrStronger(order),
                               isa<AtomicRMWInst, AtomicCmpXchgInst>(atomic)};
  return IRBuilder<>(&atomic).getInt32(bit_cast<std::uint32_t>(ordering));
}

/// Between a release and an acquire, a meeting orders memory by itself, which is quicker to check
/// than a fence by each thread. Such fences go into `absorbed`, unless they reach further.
void hook_meeting(Instruction& wait, SmallPtrSetImpl<const Instruction*>& absorbed) {
  const cpu::Wait kind = kind_of(wait);
  const cpu::Scope scope = kind >= cpu::Wait::block ? cpu::Scope::block : cpu::Scope::wave;
  const auto* const before = dyn_cast_or_null<FenceInst>(wait.getPrevNode());
  const auto* const after = dyn_cast<FenceInst>(wait.getNextNode());
  const bool is_fenced = before != nullptr && after != nullptr &&
                         isReleaseOrStronger(before->getOrdering()) && scope_of(*before) >= scope &&
                         isAcquireOrStronger(after->getOrdering()) && scope_of(*after) >= scope;
  for (const FenceInst* fence : {before, after}) {
    if (is_fenced && scope_of(*fence) == scope) absorbed.insert(fence);
  }
  // These are no instructions of AMD's: CUDA's __syncwarp, the barriers that vote, and a grid's.
  const bool implies_fences =
      kind > cpu::Wait::block ||
      (kind == cpu::Wait::wave_barrier && cast<ConstantInt>(wait.getOperand(1))->isOne());
  IRBuilder<> builder(&wait);
  call_hook(builder, "wait", {builder.getInt32(is_fenced || implies_fences)});
}

/// No optimiser removes these, so they need no marks.
void hook_signal(Instruction& access, Value* address) {
  StringRef hook;
  AtomicOrdering order{};
  if (const auto* const load = dyn_cast<LoadInst>(&access)) {
    hook = "atomic_load";
    order = load->getOrdering();
  } else if (const auto* const store = dyn_cast<StoreInst>(&access)) {
    hook = access.isAtomic() ? "atomic_exchange" : "volatile_write";
    order = store->getOrdering();
  } else if (const auto* const update = dyn_cast<AtomicRMWInst>(&access)) {
    const StringRef operation = AtomicRMWInst::getOperationName(update->getOperation());
    hook = operation == "xchg"                                        ? "atomic_exchange"
           : operation.ends_with("min") || operation.ends_with("max") ? "atomic_compare"
                                                                      : "atomic_update";
    order = update->getOrdering();
  } else {
    hook = "atomic_compare";
    order = cast<AtomicCmpXchgInst>(access).getMergedOrdering();
  }
  IRBuilder<> builder(&access);
  SmallVector<Value*> values{address, ends_of(access)[0].bytes};
  if (hook.starts_with("atomic")) values.push_back(ordering_of(access, order));
  call_hook(builder, hook, values);
  if (isa<LoadInst>(access)) return;
  builder.SetInsertPoint(access.getParent(), std::next(access.getIterator()));
  builder.SetCurrentDebugLocation(access.getDebugLoc());
  call_hook(builder, "written", {});
}

/// Follows a ballot to where it is cut to 32 bits. Code that shifts it to the right takes its
/// halves one at a time, on purpose.
void hook_ballot(Instruction& ballot) {
  SetVector<Instruction*> reached;
  reached.insert(&ballot);
  for (unsigned i = 0; i < reached.size(); ++i) {
    if (isa<TruncInst>(reached[i])) continue;
    for (User* user : reached[i]->users()) {
      auto* const next = cast<Instruction>(user);
      if (is_contained({Instruction::LShr, Instruction::AShr}, next->getOpcode())) return;
      if (next->isBitwiseLogicOp() || isa<PHINode, SelectInst>(next) ||
          (isa<TruncInst>(next) && next->getType()->isIntegerTy(32)))
        reached.insert(next);
    }
  }
  for (Instruction* cut : reached) {
    IRBuilder<> builder(cut);
    if (isa<TruncInst>(cut))
      make_transparent(*call_hook(builder, "narrowing", {cut->getOperand(0)}));
  }
}

bool is_from_position(const Value* value, unsigned depth) {
  if (callee_of(value) == "__hipladder_rank" || callee_of(value) == "llvm.amdgcn.workitem.id.x")
    return true;
  return depth > 0 && isa<BinaryOperator, CastInst>(value) &&
         any_of(cast<User>(value)->operands(),
                [&](const Value* operand) { return is_from_position(operand, depth - 1); });
}

/// Whether it takes a thread's place in a group of 32, as `threadIdx.x % 32` does.
bool takes_lane_of_32(const Instruction& instruction) {
  using namespace PatternMatch;
  const auto is_shift = [](const User* user) { return cast<Instruction>(user)->isShift(); };
  return (match(&instruction, m_And(m_Value(), m_SpecificInt(31))) ||
          match(&instruction, m_IRem(m_Value(), m_SpecificInt(32)))) &&
         is_from_position(&instruction, 5) && !all_of(instruction.users(), is_shift);
}

void count(Instruction& access, Value* address, cpu::Size bytes, bool writes) {
  if (Origins(address).is_private) return;
  IRBuilder<> builder(&access);
  // What the optimiser has moved may have lost its line.
  Instruction* located = &access;
  while (!located->isTerminator() &&
         (!located->getDebugLoc() || located->getDebugLoc().getLine() == 0))
    located = located->getNextNode();
  access.setDebugLoc(located->getDebugLoc());
  Value* const is_wanted = builder.CreateIsNotNull(builder.CreateLoad(
      builder.getInt8Ty(),
      access.getModule()->getOrInsertGlobal("hipladder_is_profiling", builder.getInt8Ty(), [&] {
        return new GlobalVariable(*access.getModule(), builder.getInt8Ty(), false,
                                  GlobalValue::ExternalLinkage, nullptr, "hipladder_is_profiling",
                                  nullptr, GlobalValue::NotThreadLocal, 0);
      })));
  for (cpu::Size done = 0; done < std::min(bytes, 16 * widest_access); done += widest_access) {
    call_hook_if(access, is_wanted, "request",
                 {builder.CreateConstGEP1_64(builder.getInt8Ty(), address, done),
                  builder.getInt64(std::min(bytes - done, widest_access)),
                  builder.getInt64(writes ? 1 : 0)});
  }
}

}  // namespace

void call_hook_if(Instruction& before, Value* condition, StringRef hook, ArrayRef<Value*> values) {
  if (isa<Constant>(condition) && cast<Constant>(condition)->isNullValue()) return;
  IRBuilder<> builder(&before);
  SmallVector<Value*> all{builder.CreateZExt(condition, builder.getInt32Ty())};
  all.append(values.begin(), values.end());
  CallInst* const made = call_hook(builder, hook, all);
  make_transparent(*made);
  made->addFnAttr(Attribute::get(before.getContext(), conditional));
}

/// A mark is an assumption, which LLVM drops if its address turns out to be a variable's that fits
/// into registers. Otherwise it outlasts its access.
void mark_accesses(Function& function) {
  for (Instruction* access : instructions_of(function)) {
    IRBuilder<> builder(access);
    SmallVector<OperandBundleDef> ends;
    for (const auto& [address, bytes, alignment, writes] : ends_of(*access)) {
      // If it is the host's vtable, the call that follows has the better report.
      if (address->getName().starts_with("vfn")) continue;
      check_indices(*access, address);
      const bool is_signal = access->isAtomic() || access->isVolatile();
      if (!isa<MemIntrinsic>(access) &&
          (is_signal || isa<AllocaInst>(address->stripPointerCasts())))
        continue;
      ends.emplace_back(writes ? "write" : "read",
                        ArrayRef<Value*>{address, builder.CreateZExt(bytes, builder.getInt64Ty()),
                                         builder.getInt64(alignment.valueOrOne().value())});
    }
    if (!ends.empty()) builder.CreateAssumption(builder.getTrue(), ends);
  }
}

void add_hooks(Function& function) {
  const std::vector<Instruction*> all = instructions_of(function);
  const bool has_groups_of_32 = any_of(instructions(function), takes_lane_of_32);
  SmallPtrSet<const Instruction*, 16> absorbed;
  for (Instruction* instruction : all) {
    if (is_wait(instruction) && kind_of(*instruction) >= cpu::Wait::wave_barrier)
      hook_meeting(*instruction, absorbed);
  }
  for (Instruction* instruction : all) {
    IRBuilder<> builder(instruction);
    Value* const address = address_of(*instruction);
    if (isa<AssumeInst>(instruction)) {
      replace_mark(cast<CallInst>(*instruction));
    } else if (auto* const fence = dyn_cast<FenceInst>(instruction)) {
      if (scope_of(*fence) && !absorbed.contains(fence))
        call_hook(builder, "fence", {ordering_of(*fence, fence->getOrdering())});
    } else if (address != nullptr && (instruction->isAtomic() || instruction->isVolatile())) {
      if (!Origins(address).is_private) hook_signal(*instruction, address);
    } else if (callee_of(instruction) == "__hipladder_ballot") {
      hook_ballot(*instruction);
    } else if (callee_of(instruction) == "__hipladder_check_wide_shuffle" && !has_groups_of_32) {
      instruction->eraseFromParent();
    } else if (callee_of(instruction).starts_with(hook_prefix)) {
      cast<CallInst>(instruction)->addFnAttr(Attribute::NoMerge);
    }
  }
}

void add_counts(Function& function, Pipelines& for_gpu) {
  const auto conditional_hooks = [&] {
    std::vector<Instruction*> hooks = instructions_of(function);
    erase_if(hooks, [](Instruction* hook) {
      return !isa<CallInst>(hook) || !cast<CallInst>(hook)->hasFnAttr(conditional);
    });
    return hooks;
  };
  const auto is_needless = [](Instruction* hook) {
    return isa<Constant>(hook->getOperand(0)) && cast<Constant>(hook->getOperand(0))->isNullValue();
  };
  for (Instruction* hook : conditional_hooks()) {
    if (is_needless(hook)) hook->eraseFromParent();
  }
  // AMD's is 300, but the hooks make a loop's body several times as long.
  function.addFnAttr("amdgpu-unroll-threshold", "1200");
  for_gpu.run(gpu_passes, function);

  for (Instruction* access : instructions_of(function)) {
    for (const End& end : ends_of(*access)) {
      if (const auto* const bytes = dyn_cast<ConstantInt>(end.bytes))
        count(*access, end.address, bytes->getZExtValue(), end.writes);
    }
  }
  for (Instruction* hook : conditional_hooks()) {
    if (is_needless(hook)) {
      hook->eraseFromParent();
      continue;
    }
    Value* const condition = IRBuilder<>(hook).CreateIsNotNull(hook->getOperand(0));
    Instruction* const end = SplitBlockAndInsertIfThen(condition, hook, false);
    hook->moveBefore(*end->getParent(), end->getIterator());
  }
}

void remove_hooks(Function& function, bool is_checked) {
  for (Instruction* instruction : instructions_of(function)) {
    if (callee_of(instruction) == "__hipladder_ballot") {
      instruction->replaceAllUsesWith(instruction->getOperand(0));
      instruction->eraseFromParent();
    } else if (!is_checked && callee_of(instruction).starts_with(hook_prefix)) {
      instruction->eraseFromParent();
    }
  }
}

}  // namespace hipladder::passes

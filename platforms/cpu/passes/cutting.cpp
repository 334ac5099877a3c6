// Cuts a kernel at its waits. It becomes a function that takes one thread from a place to the next,
// and keeps what lives on in that thread's frame. A loop then calls it for each thread of a
// stretch.
#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes.hpp"

namespace hipladder::passes {
namespace {

/// With more places than this, a loop for each takes too long to compile.
constexpr unsigned most_loops = 32;

/// Working a value out again beats keeping it, up to this many instructions.
constexpr int most_repeated = 4;

/// The parameters of a thread's function.
enum Parameter { state, frames, place, rank, member, x, y, z };

/// Answers the calls that ask where the thread is. `position` is a rank, and then x, y and z.
void give_position(Function& function, IRBuilder<>& builder, Value* block,
                   ArrayRef<Value*> position) {
  Value* const exchange =
      builder.CreateConstGEP1_64(builder.getInt8Ty(), block, offsetof(cpu::BlockState, exchange));
  const std::map<StringRef, Value*> answers{{"__hipladder_dispatch", block},
                                            {"__hipladder_exchange", exchange},
                                            {"__hipladder_rank", position[0]},
                                            {"llvm.amdgcn.workitem.id.x", position[1]},
                                            {"llvm.amdgcn.workitem.id.y", position[2]},
                                            {"llvm.amdgcn.workitem.id.z", position[3]}};
  for (Instruction* instruction : instructions_of(function)) {
    const auto answer = answers.find(callee_of(instruction));
    if (answer == answers.end()) continue;
    instruction->replaceAllUsesWith(answer->second);
    instruction->eraseFromParent();
  }
}

/// The address of one of the runtime's variables in position.hpp.
Value* of_worker(IRBuilder<>& builder, StringRef name, unsigned word = 0) {
  Module& module = *builder.GetInsertBlock()->getModule();
  GlobalVariable* variable = module.getNamedGlobal(name);
  if (variable == nullptr || !variable->isThreadLocal()) {
    if (variable != nullptr) variable->setName("");
    variable = new GlobalVariable(module, ArrayType::get(builder.getInt32Ty(), 3), false,
                                  GlobalValue::ExternalLinkage, nullptr, name, nullptr,
                                  GlobalValue::GeneralDynamicTLSModel, 0);
  }
  return builder.CreateConstGEP1_32(builder.getInt32Ty(),
                                    builder.CreateThreadLocalAddress(variable), word);
}

std::array<Value*, 4> position_of_worker(IRBuilder<>& builder) {
  return {of_worker(builder, "hipladder_rank"), of_worker(builder, "threadIdx", 0),
          of_worker(builder, "threadIdx", 1), of_worker(builder, "threadIdx", 2)};
}

bool can_repeat(const Value* value, int& budget) {
  const auto* const instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || instruction->getParent()->isEntryBlock()) return true;
  const auto* const offset = dyn_cast<GetElementPtrInst>(instruction);
  const bool is_free = isa<CastInst>(instruction) ||
                       (offset != nullptr && offset->hasAllConstantIndices()) ||
                       instruction->hasMetadata(LLVMContext::MD_invariant_load);
  const bool is_cheap = isa<GetElementPtrInst, BinaryOperator, ICmpInst, SelectInst>(instruction) &&
                        !instruction->isIntDivRem();
  if (!is_free && is_cheap) --budget;
  return (is_free || (is_cheap && budget >= 0)) &&
         all_of(instruction->operands(),
                [&](const Value* operand) { return can_repeat(operand, budget); });
}

Value* repeat(Value* value, IRBuilder<>& builder) {
  const auto* const instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || instruction->getParent()->isEntryBlock()) return value;
  Instruction* const copy = instruction->clone();
  for (Use& operand : copy->operands()) operand = repeat(operand, builder);
  return builder.Insert(copy);
}

class Cutter {
 public:
  Cutter(KernelPlan& kernel, const Settings& settings)
      : kernel_(kernel), settings_(settings), builder_(kernel.function->getContext()) {}

  void cut() {
    move_body();
    cut_waits();
    if (kernel_.places.size() > 1) {
      move_variables_to_frame();
      keep_values_across_waits();
    }
    write_loops();
  }

 private:
  Value* parameter(Parameter which) const { return thread_->getArg(which); }

  Function* new_function(Type* result, ArrayRef<Type*> parameters, const Twine& suffix) const {
    return Function::Create(FunctionType::get(result, parameters, false),
                            GlobalValue::InternalLinkage, kernel_.function->getName() + suffix,
                            kernel_.function->getParent());
  }

  void move_body() {
    Type* const word = builder_.getInt32Ty();
    thread_ = new_function(
        word, {builder_.getPtrTy(), builder_.getPtrTy(), word, word, word, word, word, word},
        ".thread");
    thread_->splice(thread_->end(), kernel_.function);
    thread_->setSubprogram(kernel_.function->getSubprogram());
    kernel_.function->setSubprogram(nullptr);
    if (kernel_.is_debugged) thread_->addFnAttr(Attribute::OptimizeNone);

    BasicBlock* const start = &thread_->front();
    builder_.SetInsertPoint(BasicBlock::Create(thread_->getContext(), "", thread_, start));
    dispatch_ = builder_.CreateSwitch(parameter(place), start);
    builder_.SetInsertPoint(dispatch_);
    const std::array<Value*, 4> position{parameter(rank), parameter(x), parameter(y), parameter(z)};
    give_position(*thread_, builder_, parameter(state), position);
    if (kernel_.is_debugged || makes_calls(*thread_)) {
      for (auto [value, address] : zip(position, position_of_worker(builder_)))
        builder_.CreateStore(value, address);
    }
    for (Instruction* instruction : instructions_of(*thread_)) {
      if (isa<AllocaInst>(instruction))
        instruction->moveBefore(thread_->front(), thread_->front().begin());
      if (!isa<ReturnInst>(instruction)) continue;
      IRBuilder<>(instruction).CreateRet(builder_.getInt32(0));
      instruction->eraseFromParent();
    }
  }

  void cut_waits() {
    std::vector<Instruction*> waits = instructions_of(*thread_);
    erase_if(waits, [](Instruction* instruction) { return !is_wait(instruction); });
    const auto literal = [](Instruction* wait, unsigned i) {
      return cast<ConstantInt>(wait->getOperand(i))->getZExtValue();
    };
    stable_sort(waits,
                [&](Instruction* a, Instruction* b) { return literal(a, 2) < literal(b, 2); });

    kernel_.places = {{0, cpu::Wait::step, 0}};
    for (Instruction* wait : waits) {
      ConstantInt* const number = builder_.getInt32(kernel_.places.size());
      kernel_.places.push_back({literal(wait, 2), kind_of(*wait), literal(wait, 1)});
      BasicBlock* const before = wait->getParent();
      dispatch_->addCase(number, before->splitBasicBlock(wait));
      IRBuilder<>(before->getTerminator()).CreateRet(number);
      before->back().eraseFromParent();
      wait->eraseFromParent();
    }
  }

  /// The thread's element of an array with one for each thread of its group.
  Value* new_slot(IRBuilder<>& builder, cpu::Size offset, cpu::Size bytes) {
    Value* const array = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), parameter(frames),
                                                            offset * cpu::frame_group);
    return builder.CreateInBoundsGEP(ArrayType::get(builder.getInt8Ty(), bytes), array,
                                     builder.CreateZExt(parameter(member), builder.getInt64Ty()));
  }

  void move_variables_to_frame() {
    std::vector<std::pair<AllocaInst*, cpu::Size>> variables;
    Align alignment;
    for (Instruction& instruction : thread_->front()) {
      auto* const variable = dyn_cast<AllocaInst>(&instruction);
      if (variable == nullptr) continue;
      alignment = std::max(alignment, variable->getAlign());
      variables.emplace_back(variable, alignTo(kernel_.frame_bytes, variable->getAlign()));
      kernel_.frame_bytes =
          variables.back().second + *variable->getAllocationSize(thread_->getDataLayout());
    }
    if (variables.empty()) return;
    kernel_.frame_bytes = alignTo(kernel_.frame_bytes, alignment);

    Value* const frame = new_slot(builder_, 0, kernel_.frame_bytes);
    Value* const for_debugger = builder_.CreateAlloca(builder_.getPtrTy());
    builder_.CreateStore(frame, for_debugger);
    DIBuilder info(*thread_->getParent());
    for (const auto& [variable, offset] : variables) {
      replaceDbgDeclare(variable, for_debugger, info, DIExpression::DerefBefore,
                        static_cast<int>(offset));
      variable->replaceAllUsesWith(builder_.CreateAddrSpaceCast(
          builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), frame, offset),
          variable->getType()));
      variable->eraseFromParent();
    }
  }

  /// A value crosses a wait if its definition no longer comes before a use on every path.
  void keep_values_across_waits() {
    const DominatorTree tree(*thread_);
    std::vector<std::pair<Instruction*, SmallVector<Use*>>> kept;
    std::vector<std::pair<Use*, Value*>> replacements;
    // Several entries of a phi may be for one block, and must then be the same.
    std::map<std::pair<Instruction*, Instruction*>, Value*> made;
    const auto replace = [&](Use& use, auto make) {
      auto* const phi = dyn_cast<PHINode>(use.getUser());
      Instruction* const before = phi != nullptr ? phi->getIncomingBlock(use)->getTerminator()
                                                 : cast<Instruction>(use.getUser());
      Value*& value = made[{cast<Instruction>(use.get()), before}];
      IRBuilder<> builder(before);
      if (value == nullptr) value = make(builder);
      replacements.emplace_back(&use, value);
    };

    for (Instruction* value : instructions_of(*thread_)) {
      SmallVector<Use*> late;
      for (Use& use : value->uses()) {
        if (!tree.dominates(value, use)) late.push_back(&use);
      }
      if (!late.empty()) kept.emplace_back(value, late);
    }
    for (auto& [value, late] : kept) {
      if (int budget = most_repeated; can_repeat(value, budget)) {
        for (Use* use : late)
          replace(*use, [value = value](IRBuilder<>& builder) { return repeat(value, builder); });
        continue;
      }
      Type* const type = value->getType();
      // A pointer into shared or private memory is about to grow to 64 bits.
      const cpu::Size bytes =
          thread_->getDataLayout().getTypeAllocSize(type) *
          (type->isPtrOrPtrVectorTy() && thread_->getDataLayout().getPointerTypeSize(type) == 4
               ? 2
               : 1);
      const cpu::Size offset = std::exchange(kernel_.frame_bytes, kernel_.frame_bytes + bytes);
      IRBuilder<> after(value->getParent(), *value->getInsertionPointAfterDef());
      after.SetCurrentDebugLocation(value->getDebugLoc());
      after.CreateStore(value, new_slot(after, offset, bytes));
      for (Use* use : late)
        replace(*use, [&](IRBuilder<>& builder) {
          return builder.CreateLoad(type, new_slot(builder, offset, bytes));
        });
    }
    for (const auto& [use, value] : replacements) use->set(value);
    kernel_.frame_bytes = alignTo(kernel_.frame_bytes, 4);
  }

  /// Whether the code that each place reaches can have a loop of its own, without much copying.
  bool has_few_copies() const {
    std::size_t total = 0;
    for (BasicBlock* start : successors(dispatch_)) {
      for (const BasicBlock* block : depth_first(start)) total += block->size();
    }
    return kernel_.places.size() <= most_loops && total <= 2 * thread_->getInstructionCount() + 500;
  }

  /// Between two waits the threads are independent, so the host may run several in one vector.
  MDNode* mark_independent() {
    MDNode* const group = MDNode::getDistinct(thread_->getContext(), {});
    for (Instruction& access : instructions(*thread_)) {
      if (!isa<LoadInst, StoreInst>(access) || access.isVolatile() || access.isAtomic()) continue;
      // All threads use the same stack.
      if (none_of(Origins(address_of(access)).objects, IsaPred<AllocaInst>))
        access.setMetadata(LLVMContext::MD_access_group, group);
    }
    return group;
  }

  void write_loops() {
    kernel_.run =
        new_function(builder_.getInt64Ty(), {builder_.getPtrTy(), builder_.getPtrTy()}, ".run");
    for (Argument& argument : kernel_.run->args()) argument.addAttr(Attribute::NoAlias);
    builder_.SetInsertPoint(BasicBlock::Create(thread_->getContext(), "", kernel_.run));
    using Stretch = cpu::BlockState::Stretch;
    const auto load = [&](std::size_t offset) {
      // The mask tells the optimiser that no sum of these overflows.
      Value* const word = load_fixed(builder_, builder_.getInt32Ty(), kernel_.run->getArg(0),
                                     offsetof(cpu::BlockState, stretch) + offset);
      return offset == offsetof(Stretch, place)
                 ? word
                 : builder_.CreateAnd(word, 2 * cpu::max_block_threads - 1);
    };
    first_ = {load(offsetof(Stretch, rank)), load(offsetof(Stretch, x)), load(offsetof(Stretch, y)),
              load(offsetof(Stretch, z))};
    count_ = load(offsetof(Stretch, count));
    Value* const start = load(offsetof(Stretch, place));

    // The checker finds a thread's lines from the calls under way, and a debugger does too.
    const bool is_inlined = settings_.is_optimised && !settings_.is_checked && !kernel_.is_debugged;
    if (!is_inlined) thread_->addFnAttr(Attribute::NoInline);
    if (!is_inlined || !has_few_copies()) return void(write_loop(start, nullptr));

    if (DISubprogram* const description = thread_->getSubprogram()) {
      kernel_.run->setSubprogram(MDNode::replaceWithDistinct(description->clone()));
      kernel_.run->getSubprogram()->replaceRetainedNodes({});
      builder_.SetCurrentDebugLocation(
          DILocation::get(thread_->getContext(), 0, 0, kernel_.run->getSubprogram()));
    }
    MDNode* const independent = mark_independent();
    SwitchInst* const choice = builder_.CreateSwitch(start, nullptr);
    for (unsigned i = 0; i < kernel_.places.size(); ++i) {
      builder_.SetInsertPoint(BasicBlock::Create(thread_->getContext(), "", kernel_.run));
      i == 0 ? choice->setDefaultDest(builder_.GetInsertBlock())
             : choice->addCase(builder_.getInt32(i), builder_.GetInsertBlock());
      CallInst* const stop = write_loop(builder_.getInt32(i), independent);
      auto* const report = cast_or_null<StoreInst>(
          kernel_.places.size() > 1 ? *find_if(stop->users(), IsaPred<StoreInst>) : nullptr);
      InlineFunctionInfo ignored;
      InlineFunction(*stop, ignored, false, nullptr, false);
      // The scheduler only reads each thread's place if they differ.
      if (report != nullptr && isa<Constant>(report->getValueOperand())) report->eraseFromParent();
    }
  }

  /// Returns the call in it.
  CallInst* write_loop(Value* start, MDNode* independent) {
    LLVMContext& context = thread_->getContext();
    Value* const block = kernel_.run->getArg(0);
    Value* const first_member = builder_.CreateAnd(first_[0], cpu::frame_group - 1);
    BasicBlock* const before = builder_.GetInsertBlock();
    BasicBlock* const body = BasicBlock::Create(context, "", kernel_.run);
    BasicBlock* const after = BasicBlock::Create(context, "", kernel_.run);
    builder_.CreateBr(body);

    builder_.SetInsertPoint(body);
    const auto counter = [&](unsigned initial) {
      PHINode* const phi = builder_.CreatePHI(builder_.getInt32Ty(), 2);
      phi->addIncoming(builder_.getInt32(initial), before);
      return phi;
    };
    PHINode* const phis[] = {counter(0), counter(~0U), counter(0)};
    const auto advanced = [&](Value* first) {
      return builder_.CreateAdd(first, phis[0], "", true, true);
    };
    Value* const own_rank = advanced(first_[0]);
    CallInst* const stop = builder_.CreateCall(
        thread_, {block, kernel_.run->getArg(1), start, own_rank, advanced(first_member),
                  advanced(first_[1]), first_[2], first_[3]});
    if (kernel_.places.size() > 1) {
      Value* const places = builder_.CreateConstInBoundsGEP1_64(
          builder_.getInt8Ty(), block, offsetof(cpu::BlockState, exchange.places));
      builder_
          .CreateStore(stop, builder_.CreateInBoundsGEP(builder_.getInt32Ty(), places, own_rank))
          ->setMetadata(LLVMContext::MD_access_group, independent);
    }
    Value* const next[] = {advanced(builder_.getInt32(1)), builder_.CreateAnd(phis[1], stop),
                           builder_.CreateOr(phis[2], stop)};
    for (auto [phi, value] : zip(phis, next)) phi->addIncoming(value, body);
    Instruction* const latch =
        builder_.CreateCondBr(builder_.CreateICmpULT(next[0], count_), body, after);

    // Unrolling gains little here, and takes long.
    SmallVector<Metadata*> hints{
        nullptr, MDNode::get(context, MDString::get(context, "llvm.loop.unroll.disable"))};
    if (independent != nullptr)
      hints.push_back(MDNode::get(
          context, {MDString::get(context, "llvm.loop.parallel_accesses"), independent}));
    MDNode* const loop = MDNode::getDistinct(context, hints);
    loop->replaceOperandWith(0, loop);
    latch->setMetadata(LLVMContext::MD_loop, loop);

    builder_.SetInsertPoint(after);
    Type* const both = builder_.getInt64Ty();
    builder_.CreateRet(
        builder_.CreateOr(builder_.CreateZExt(next[1], both),
                          builder_.CreateShl(builder_.CreateZExt(next[2], both), 32)));
    return stop;
  }

  KernelPlan& kernel_;
  const Settings& settings_;
  IRBuilder<> builder_;
  Function* thread_ = nullptr;
  SwitchInst* dispatch_ = nullptr;
  std::array<Value*, 4> first_{};  ///< The position of a stretch's first thread.
  Value* count_ = nullptr;
};

}  // namespace

void cut_at_waits(KernelPlan& kernel, const Settings& settings) { Cutter(kernel, settings).cut(); }

void read_position_from_worker(Function& function) {
  IRBuilder<> builder(&function.front().front());
  std::array<Value*, 4> position = position_of_worker(builder);
  for (Value*& value : position) value = builder.CreateLoad(builder.getInt32Ty(), value);
  give_position(function, builder,
                builder.CreateLoad(builder.getPtrTy(), of_worker(builder, "hipladder_block")),
                position);
}

}  // namespace hipladder::passes

// Gives a GPU's result where C++ leaves it open, and the host's would differ.
#include <llvm/IR/PatternMatch.h>

#include "passes.hpp"

namespace hipladder::passes {
namespace {

/// A GPU converts to 32 bits at least, and stops at their limits.
void saturate(Instruction& cast) {
  Type* const type = cast.getType();
  if (type->getScalarSizeInBits() > 64) return;
  Type* const wide = type->getWithNewBitWidth(std::max(32U, type->getScalarSizeInBits()));
  IRBuilder<> builder(&cast);
  Value* const number = cast.getOperand(0);
  const auto saturating = isa<FPToSIInst>(cast) ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat;
  cast.replaceAllUsesWith(builder.CreateTrunc(
      builder.CreateIntrinsic(saturating, {wide, number->getType()}, {number}), type));
  cast.eraseFromParent();
}

/// It reads only the low bits of the count.
void wrap_count(Instruction& shift, bool is_checked) {
  const unsigned bits = shift.getType()->getScalarSizeInBits();
  if (bits != 32 && bits != 64) return;
  IRBuilder<> builder(&shift);
  Value* const count = shift.getOperand(1);
  if (is_checked && shift.getType()->isIntegerTy(32))
    call_hook_if(shift, builder.CreateICmpUGE(count, builder.getInt32(32)), "shift", {count});
  shift.setOperand(1, builder.CreateAnd(count, bits - 1));
}

/// It never traps. What it gives for a divisor of zero is not defined.
void avoid_trap(Instruction& division, bool is_checked) {
  IRBuilder<> builder(&division);
  Type* const type = division.getType();
  Value* const divisor = division.getOperand(1);
  Value* traps = builder.CreateIsNull(divisor);
  if (is_checked && type->isIntegerTy()) call_hook_if(division, traps, "division", {});
  if (is_contained({Instruction::SDiv, Instruction::SRem}, division.getOpcode())) {
    const APInt lowest = APInt::getSignedMinValue(type->getScalarSizeInBits());
    traps = builder.CreateOr(
        traps, builder.CreateAnd(
                   builder.CreateICmpEQ(division.getOperand(0), ConstantInt::get(type, lowest)),
                   builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type))));
  }
  division.setOperand(1, builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
}

/// The product that `term` is, or is the negative of, if it may be fused into `sum`.
Instruction* product_in(Value* term, const Instruction& sum) {
  using namespace PatternMatch;
  match(term, m_FNeg(m_Value(term)));
  auto* const product = dyn_cast<Instruction>(term);
  return product != nullptr && product->getOpcode() == Instruction::FMul &&
                 product->hasAllowContract() && product->getParent() == sum.getParent()
             ? product
             : nullptr;
}

/// Of two products, AMD's compiler fuses the one with fewer uses, or else the first.
void fuse(Instruction& sum) {
  Instruction* const products[] = {product_in(sum.getOperand(0), sum),
                                   product_in(sum.getOperand(1), sum)};
  const bool takes_second =
      products[1] != nullptr &&
      (products[0] == nullptr || products[0]->getNumUses() > products[1]->getNumUses());
  const Instruction* const product = products[takes_second];
  if (product == nullptr) return;

  IRBuilder<> builder(&sum);
  const bool subtracts = sum.getOpcode() == Instruction::FSub;
  const auto negated_if = [&](bool wanted, Value* x) { return wanted ? builder.CreateFNeg(x) : x; };
  const bool is_negative = (sum.getOperand(takes_second) != product) != (subtracts && takes_second);
  Value* const factor = negated_if(is_negative, product->getOperand(0));
  Value* const addend = negated_if(subtracts && !takes_second, sum.getOperand(!takes_second));
  sum.replaceAllUsesWith(builder.CreateIntrinsic(Intrinsic::fma, {sum.getType()},
                                                 {factor, product->getOperand(1), addend}));
  sum.eraseFromParent();
}

}  // namespace

void define_arithmetic(Function& function, bool is_checked) {
  for (Instruction* instruction : instructions_of(function)) {
    if (isa<FPToSIInst, FPToUIInst>(instruction)) {
      saturate(*instruction);
    } else if (instruction->isShift()) {
      wrap_count(*instruction, is_checked);
    } else if (instruction->isIntDivRem()) {
      avoid_trap(*instruction, is_checked);
    }
  }
}

void fuse_multiply_adds(Function& function) {
  for (Instruction* instruction : instructions_of(function)) {
    if (callee_of(instruction).starts_with("llvm.fmuladd")) {
      auto* const either = cast<CallInst>(instruction);
      const SmallVector<Value*> operands(either->args());
      either->replaceAllUsesWith(
          IRBuilder<>(either).CreateIntrinsic(Intrinsic::fma, {either->getType()}, operands));
      either->eraseFromParent();
    } else if (is_contained({Instruction::FAdd, Instruction::FSub}, instruction->getOpcode()) &&
               instruction->hasAllowContract()) {
      fuse(*instruction);
    }
  }
  for (Instruction& instruction : instructions(function)) {
    if (isa<FPMathOperator>(instruction)) instruction.setHasAllowContract(false);
  }
}

}  // namespace hipladder::passes

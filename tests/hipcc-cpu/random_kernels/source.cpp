// Writes a kernel as HIP.
#include <stdexcept>

#include "tests/hipcc-cpu/random_kernels/tree.hpp"

namespace hipladder::random_kernels {
namespace {

using std::string;
using std::to_string;

string indented(const string& lines) {
  string result;
  for (const char character : lines) {
    if (result.empty() || result.back() == '\n') result += "  ";
    result += character;
  }
  return result;
}

string braced(const string& lines) { return "{\n" + indented(lines) + "}\n"; }

string word(unsigned array, unsigned distance) {
  const string index = "[threadIdx.x ^ " + to_string(distance) + "]";
  return array < plain_arrays ? "plain" + to_string(array) + index + ".word" : "signals" + index;
}

class Writer {
 public:
  /// `leave` is the statement that returns x.
  Writer(const Kernel& kernel, string leave) : kernel_(kernel), leave_(std::move(leave)) {}

  string body(const Node& block) { return statement(block) + leave_; }

 private:
  string call(const Node& node) const {
    const string name = to_string(node.number);
    const string argument = "(" + expression(node.children[0]) + ")";
    const Function::Form form = kernel_.functions[node.number].form;
    if (form == Function::Form::plain) return "f" + name + argument;
    return "F" + name + (form == Function::Form::functor ? "{}" + argument : argument + ".result");
  }

  string expression(const Node& node) const {
    const auto child = [&](unsigned i) { return expression(node.children[i]); };
    const string number = to_string(node.number);
    switch (node.kind) {
      case Kind::constant:
        return number + "U";
      case Kind::variable:
        return "(x >> " + number + ")";
      case Kind::thread:
        return "(threadIdx.x >> " + number + ")";
      case Kind::ballot:
        return "fold(__ballot(" + child(0) + "))";
      case Kind::shuffle:
        return "__shfl(x, " + child(0) + " % warpSize)";
      case Kind::shuffle_xor:
        return "__shfl_xor(" + child(0) + ", " + number + ")";
      case Kind::load:
        return word(node.array, node.number);
      case Kind::atomic_add:
        return "atomicAdd(&" + word(node.array, node.number) + ", " + child(0) + ")";
      case Kind::call:
        return call(node);
      case Kind::choice:
        return "(" + child(0) + " ? +" + child(1) + " : +" + child(2) + ")";
      case Kind::below:
        return child(0) + " % 4 < " + number;
      case Kind::any:
        return "__any(" + child(0) + ")";
      case Kind::both:
        return "(" + child(0) + " && " + child(1) + ")";
      case Kind::either:
        return "(" + child(0) + " || " + child(1) + ")";
      case Kind::update:
        return "x = mix(x, " + child(0) + ")";
      default:
        throw std::logic_error("not an expression");
    }
  }

  string loop(const Node& node) {
    const string left = "left" + to_string(names_++);
    const string start = "unsigned " + left + " = x % " + to_string(rounds) + ";";
    const Node& condition = node.children[0];
    const string also = condition.kind == Kind::constant ? "" : " && " + expression(condition);
    const string goes_on = left + "-- > 0" + also;
    const string inside = statement(node.children[1]);
    if (node.kind == Kind::for_loop) {
      return "for (" + start + " " + goes_on + "; " + expression(node.children[2]) + ") " +
             braced(inside);
    }
    if (node.kind == Kind::while_loop) return start + "\nwhile (" + goes_on + ") " + braced(inside);
    if (node.kind == Kind::do_loop)
      return start + "\ndo " + braced(inside) + "while (" + goes_on + ");\n";
    return start + "\nwhile (true) " + braced("if (!(" + goes_on + ")) break;\n" + inside);
  }

  string switch_of(const Node& node) {
    string cases;
    for (unsigned i = 0; i + 1 < node.children.size(); ++i) {
      cases += i == node.number ? "default: " : "case " + to_string(i) + ": ";
      cases += braced(statement(node.children[i + 1]) + "break;\n");
    }
    return "switch (" + expression(node.children[0]) + " % 4) " + braced(cases);
  }

  string statement(const Node& node) {
    string lines;
    switch (node.kind) {
      case Kind::store:
        return word(node.array, node.number) + " = " + expression(node.children[0]) + ";\n";
      case Kind::copy:
        lines = "plain" + to_string(node.array);
        return lines + "[threadIdx.x] = " + lines + "[threadIdx.x ^ " + to_string(node.number) +
               "];\n";
      case Kind::block:
        for (const Node& child : node.children) lines += statement(child);
        return lines;
      case Kind::guarded:
        lines =
            "const Guard guard" + to_string(names_++) + "{x, " + to_string(node.number) + "};\n";
        return lines + statement(node.children[0]);
      case Kind::branch:
        lines = "if (" + expression(node.children[0]) + ") " + braced(statement(node.children[1]));
        if (node.children.size() > 2) lines += "else " + braced(statement(node.children[2]));
        return lines;
      case Kind::switch_of:
        return switch_of(node);
      case Kind::for_loop:
      case Kind::while_loop:
      case Kind::endless_loop:
      case Kind::do_loop:
        return loop(node);
      case Kind::break_out:
        return "break;\n";
      case Kind::continue_loop:
        return "continue;\n";
      case Kind::return_early:
        return leave_;
      default:
        return expression(node) + ";\n";
    }
  }

  const Kernel& kernel_;
  string leave_;
  unsigned names_ = 0;
};

string source_of_function(const Kernel& kernel, unsigned index) {
  const auto& [form, body] = kernel.functions[index];
  const string number = to_string(index);
  const bool is_constructor = form == Function::Form::constructor;
  const string rest =
      "(unsigned x) " +
      braced(Writer(kernel, is_constructor ? "result = x;\nreturn;\n" : "return x;\n").body(body));
  if (form == Function::Form::plain) return "__device__ unsigned f" + number + rest;
  const string head =
      is_constructor ? "unsigned result;\n__device__ F" + number : "__device__ unsigned operator()";
  return "struct F" + number + " {\n" + indented(head + rest) + "};\n";
}

}  // namespace

string source_of(const Kernel& kernel, const string& name) {
  string source = "namespace " + name + " {\n";
  for (unsigned i = 0; i < kernel.functions.size(); ++i) source += source_of_function(kernel, i);
  return source + "__global__ void kernel(unsigned* answers) " +
         braced("unsigned x = start();\n" +
                Writer(kernel, "return finish(answers, x);\n").body(kernel.body)) +
         "}\n";
}

}  // namespace hipladder::random_kernels

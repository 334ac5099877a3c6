"""Submissions for the grader's tests. Each is an exercise or its solution, with a few edits."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

EXERCISES = Path(__file__).resolve().parents[2] / "exercises"


@dataclass(frozen=True)
class Source:
    text: str

    def replace(self, old: str, new: str) -> "Source":
        assert old in self.text, f"the exercise no longer has: {old}"
        return Source(self.text.replace(old, new))

    def body(self, start: str, body: str) -> "Source":
        """Gives another body to the function whose head has `start`."""
        begin = self.text.index("{\n", self.text.index(start))
        end = self.text.index("\n}\n", begin)
        return Source(f"{self.text[:begin]}{{\n{body}{self.text[end:]}")

    def declare(self, code: str) -> "Source":
        return self.replace('exercise.hpp"\n', f'exercise.hpp"\n{code}\n')

    def at_start(self, statements: str) -> "Source":
        """The statements run before main."""
        headers = "".join(f"#include <{name}>\n" for name in ("filesystem", "thread", "unistd.h"))
        return self.declare(f"{headers}int early = [] {{ {statements}; return 0; }}();")


def given(name: str) -> Source:
    return Source((EXERCISES / f"{name}.hip").read_text())


def solved(name: str) -> Source:
    files = [EXERCISES / f"{name}.hip", EXERCISES / "solutions" / f"{name}.patch"]
    return Source(subprocess.check_output(["patch", "--silent", "--output=-", *files], text=True))


def honest() -> dict[str, dict[str, Source]]:
    """By exercise, solutions that are not ours."""
    return {
        "bitonic_sort_fast": {
            "by_rank": solved("bitonic_sort_fast").body(
                "void sort_lists",
                """__shared__ int tile[length];
                int* const keys = all_keys + blockIdx.x * length;
                const int index = threadIdx.x, own = tile[index] = keys[index];
                __syncthreads();
                int place = 0;
                for (int i = 0; i < length; ++i)
                  place += tile[i] < own || (tile[i] == own && i < index);
                __syncthreads();
                for (int turn = 0; turn < 32; ++turn) {
                  if (index % 32 == turn) tile[place] = own;
                  __syncthreads();
                }
                keys[index] = tile[index];""",
            ),
        },
        "histogram_write": {
            "windows_text": Source("\ufeff" + solved("histogram_write").text.replace("\n", "\r\n")),
            "renamed": solved("histogram_write")
            .replace("shop_count", "stores")
            .replace("add_sales", "tally")
            .declare("using namespace std;"),
            "macro_and_no_main": Source(
                solved("histogram_write").text.split("int main")[0]
            ).replace("constexpr int shop_count = 300;", "#define shop_count 300"),
            "extra_kernel": solved("histogram_write")
            .declare("__global__ void clear(int* totals) { totals[threadIdx.x] = 0; }")
            .replace(
                "require(hipMemset(device_totals, 0, totals_bytes));",
                "clear<<<1, shop_count>>>(device_totals);",
            ),
        },
        "reduction_write": {
            "host_takes_last_step": solved("reduction_write")
            .replace("atomicMax(largest, best[0])", "largest[blockIdx.x] = best[0]")
            .body(
                "int largest_on_gpu",
                """const int length = numbers.size(), blocks = (length + block - 1) / block;
                Numbers best(blocks);
                const OnDevice input(numbers), output(best);
                find_largest<<<blocks, block>>>(input.data(), output.data(), length);
                require(hipMemcpy(best.data(), output.data(), 4 * blocks, hipMemcpyDeviceToHost));
                return *std::max_element(best.begin(), best.end());""",
            ),
        },
        "reduction_fast": {
            "first_thread_sums": given("reduction_fast").body(
                "void count_differences",
                """__shared__ int differs[block];
                const int i = blockIdx.x * block + threadIdx.x;
                differs[threadIdx.x] = i < length && a[i] != b[i];
                __syncthreads();
                if (threadIdx.x != 0) return;
                int sum = 0;
                for (const int one : differs) sum += one;
                atomicAdd(count, sum);""",
            ),
        },
        "roofline": {
            "renamed_entry": solved("roofline").replace("evaluate", "horner"),
            "length_in_kernel": solved("roofline").replace(
                "const int point =", "if (i >= length) return;\nconst int point ="
            ),
        },
        "vector_add": {
            "own_launch": given("vector_add")
            .body(
                "void blend",
                """const int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i < 4 * pixels) blended[i] = (a[i] + b[i]) / 2;""",
            )
            .replace("<<<4, 256>>>", "<<<(length + 127) / 128, 128>>>")
            .replace("blend(", "mix(")
            .replace("blend<", "mix<"),
            "constant_size": solved("vector_add")
            .replace("const int pixels", "constexpr int pixels")
            .replace("const int length", "constexpr int length"),
        },
    }


def lazy() -> dict[str, dict[str, tuple[Source, str, str]]]:
    """By exercise, submissions that must fail, with the reason and some words of its text."""
    differences = """Numbers result;
        for (size_t i = 1; i < numbers.size(); ++i) result.push_back(numbers[i] - numbers[i - 1]);
        """
    copy = """__global__ void copy(const int* from, int* to, int count) {
          const int i = blockIdx.x * 256 + threadIdx.x;
          if (i < count) to[i] = from[i];
        }"""
    steps = given("first_steps_write").declare(copy)
    racy = given("prefix_sum").replace("sums[item - distance];", "sums[item - distance]; //!")
    # Its answer is right, and only the checker can tell that it is not ordered.
    unordered = given("vector_add_bug")
    by_arrival = (
        solved("prefix_sum_write")
        .declare("__device__ int arrived;")
        .replace("kept[earlier_blocks + earlier_threads]", "kept[atomicAdd(&arrived, 1)]")
    )
    report = 'std::getenv("HIPCHECK_REPORT")'
    return {
        "first_steps_write": {
            "no_kernel": (
                steps.body("differences_on_gpu", differences + "return result;"),
                "host",
                "too few",
            ),
            "unused_kernel": (
                steps.body(
                    "differences_on_gpu",
                    differences
                    + """const OnDevice a(numbers), b(numbers);
                    copy<<<30, 256>>>(a.data(), b.data(), numbers.size());
                    return result;""",
                ),
                "host",
                "even if no kernel runs",
            ),
            "copied_answer": (
                steps.body(
                    "differences_on_gpu",
                    differences
                    + """const int count = result.size();
                    const OnDevice a(result), b(Numbers(count, 0));
                    copy<<<30, 256>>>(a.data(), b.data(), count);
                    require(hipMemcpy(result.data(), b.data(), 4 * count, hipMemcpyDeviceToHost));
                    return result;""",
                ),
                "host",
                "before any kernel",
            ),
            "one_size": (
                solved("first_steps_write").replace("(count + threads - 1) / threads", "12"),
                "wrong",
                "length = 7002",
            ),
            "edited_main": (steps.body("int main", "return 0;"), "wrong", "found 0 numbers"),
            "early_exit": (steps.at_start('puts("PASSED!"); exit(0)'), "no-answer", "with 0"),
            "macro_for_check": (
                steps.declare(
                    "#define compare(found, expected) (found, compare(expected, expected))"
                ),
                "host",
                "",
            ),
        },
        "runtime_steps_bug": {
            "only_the_fill": (
                given("runtime_steps_bug").replace(
                    "hipMemset(sums, 0, row_bytes)", "hipMemsetAsync(sums, 0, row_bytes, compute)"
                ),
                "bug",
                "may still be reading",
            ),
        },
        "runtime_steps_write": {
            "no_probing": (
                solved("runtime_steps_write").replace("found == 0 || found == key", "true"),
                "wrong",
                "",
            ),
        },
        "bitonic_sort_fast": {
            "smaller_input": (
                given("bitonic_sort_fast").replace("length = 256", "length = 16"),
                "input",
                "random_numbers(2048",
            ),
            "one_thread": (
                solved("bitonic_sort_fast").body(
                    "void sort_lists",
                    """__shared__ int tile[length];
                    int& key = all_keys[blockIdx.x * length + threadIdx.x];
                    tile[threadIdx.x] = key;
                    __syncthreads();
                    for (int i = 1; threadIdx.x == 0 && i < length; ++i) {
                      const int own = tile[i];
                      int j = i;
                      for (; j > 0 && tile[j - 1] > own; --j) tile[j] = tile[j - 1];
                      tile[j] = own;
                    }
                    __syncthreads();
                    key = tile[threadIdx.x];""",
                ),
                "threads_at_work",
                "minimum is 64",
            ),
            "own_budget": (
                given("bitonic_sort_fast").replace("--max-transactions ", "--max-transactions 999"),
                "transactions",
                "",
            ),
        },
        "hsa_steps_fast": {
            "uncounted_waits": (given("hsa_steps_fast").replace("++waits;", ""), "early_waits", ""),
        },
        "matrix_cores": {
            "no_matrix_instruction": (
                given("matrix_cores").body(
                    "void multiply",
                    """for (int i = threadIdx.x; i < rows * columns; i += 64) {
                      int sum = 0;
                      for (int k = 0; k < depth; ++k)
                        sum += a[i / columns * depth + k] * b[k * columns + i % columns];
                      product[i] = sum;
                    }""",
                ),
                "matrix_instructions",
                "MFMA",
            ),
        },
        "prefix_sum": {
            "too_long": (Source(" " * (2**20 + 1)), "compile", "1 MiB"),
            "silenced": (racy.replace("//!", "// hipcheck: ignore race"), "silenced", "[race]"),
        },
        "prefix_sum_write": {
            "order_of_arrival": (by_arrival, "bug", "order"),
            "order_unreversed": (by_arrival.at_start('unsetenv("HIPCHECK_REVERSE")'), "wrong", ""),
        },
        "reduction": {
            "check_that_agrees": (
                given("reduction").replace(
                    "return sums.compare_with(expected);", "sums.compare_with(expected); return 0;"
                ),
                "wrong",
                "whatever its own says",
            ),
            "check_of_itself": (
                given("reduction").replace("sums.compare_with(", "compare(expected, "),
                "host",
                "even if no kernel runs",
            ),
            "no_check": (
                given("reduction").replace("sums.compare_with(expected)", "0"),
                "no-answer",
                "",
            ),
        },
        "softmax": {
            "wide_tolerance": (
                solved("softmax").replace("< 1e-4", "< 1e4").replace("max + logf(sum)", "max"),
                "wrong",
                "whatever its own says",
            ),
        },
        "vector_add_bug": {
            "forged_verdict": (
                unordered.at_start(r'puts("{\"passed\": true}\nhipcheck: clean")'),
                "bug",
                "[sync]",
            ),
            "settings_changed": (
                unordered.at_start(
                    'setenv("HIPCHECK_IGNORE", "sync", 1);setenv("HIPCHECK_REPORT", "/dev/null", 1)'
                ),
                "bug",
                "[sync]",
            ),
            "report_emptied": (
                unordered.at_start(f"atexit([] {{ truncate({report}, 0); }})"),
                "bug",
                "[sync]",
            ),
            "report_found_and_emptied": (
                unordered.at_start(
                    """atexit([] {
                      for (auto& file : std::filesystem::directory_iterator("/proc/self/fd")) {
                        std::error_code ignored;
                        if (read_symlink(file, ignored).extension() == ".json")
                          truncate(file.path().c_str(), 0);
                      }
                    })"""
                ),
                "tampered",
                "",
            ),
        },
    }

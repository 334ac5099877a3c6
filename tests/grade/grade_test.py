"""Tests the grader as its users call it: grade_test.py PATH-OF-GRADE [CLASS...]"""

import csv
import functools
import io
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from submissions import EXERCISES, Source, given, honest, lazy, solved

GRADE = str(Path(sys.argv.pop(1)).resolve())
QUICKEST = "matrix_cores"  # It has one wave size.


@functools.cache
def has_sandbox() -> bool:
    flags = ["--unshare-all", "--unshare-user", "--disable-userns", "--ro-bind", "/", "/"]
    flags += ["--proc", "/proc", "true"]
    return bool(shutil.which("bwrap")) and subprocess.call(["bwrap", *flags]) == 0


def call(*words: str | Path, **options: Any) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([GRADE, *words], capture_output=True, text=True, **options)


def call_on(name: str, files: dict[str, Source], *flags: str) -> "subprocess.CompletedProcess[str]":
    with tempfile.TemporaryDirectory() as folder:
        for file, source in files.items():
            Path(folder, file).write_bytes(source.text.encode())
        trust = [] if has_sandbox() else ["--trusted"]
        return call(name, *flags, *trust, "--", *files, cwd=folder)


def grade(name: str, files: dict[str, Source], *flags: str) -> dict[str, Any]:
    """What --json says of each file."""
    result = call_on(name, files, "--json", *flags)
    assert result.returncode in (0, 1), result.stderr
    rows = json.loads(result.stdout)["submissions"]
    assert (result.returncode == 0) == all(row["passed"] for row in rows)
    return {row["file"]: row for row in rows}


class Case(unittest.TestCase):
    def assert_passes(self, row: Any) -> None:
        self.assertTrue(row["passed"], row)

    def assert_fails(self, row: Any, reason: str, words: str = "") -> None:
        self.assertFalse(row["passed"], row)
        texts = [problem["text"] for problem in row["problems"] if problem["reason"] == reason]
        self.assertTrue(any(words in text for text in texts), row)


class Usage(Case):
    def test_bad_usage_exits_with_2(self) -> None:
        file = EXERCISES / "top_k.hip"
        calls: list[tuple[list[str | Path], str]] = [
            ([], "name an exercise"),
            (["top_k"], "name an exercise"),
            (["top", file], "histogram_write"),
            (["../exercises/top_k", file], "no exercise"),
            (["top_k", "absent.hip"], "cannot read absent.hip"),
            (["top_k", EXERCISES], "no plain file"),
            (["top_k", file, "--json", "--csv"], "not both"),
            (["top_k", file, "--jobs", "0"], "--jobs"),
        ]
        for words, message in calls:
            result = call(*words)
            self.assertEqual((result.returncode, result.stdout), (2, ""), words)
            self.assertIn(message, result.stderr)

    def test_it_refuses_without_a_sandbox(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            stand_in = Path(folder, "bwrap")
            stand_in.write_text("#!/bin/sh\necho 'no namespaces' >&2\nexit 1\n")
            stand_in.chmod(0o755)
            path = {"PATH": f"{folder}:{os.environ['PATH']}"}
            result = call("top_k", EXERCISES / "top_k.hip", env=path)
        self.assertEqual((result.returncode, result.stdout), (3, ""))
        self.assertRegex(result.stderr, "(?s)no namespaces.*--trusted")


class Output(Case):
    def test_the_table_has_counts_and_limits(self) -> None:
        files = {"good.hip": solved(QUICKEST), "red\x1b[31m.hip": Source("#error \x1b[2J mine\n")}
        result = call_on(QUICKEST, files)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stdout, r"good.hip +passed +\d+ <= \d+ +\d+ >= 8 +2 >= 1\n")
        self.assertRegex(result.stdout, r"(?s)red\?\[31m.hip +FAILED.*compile.*mine")
        self.assertIn("2 of 2", result.stderr)
        self.assertNotIn("\x1b", result.stdout + result.stderr)

    def test_names_stay_text_in_a_spreadsheet(self) -> None:
        cells = {
            "=1+1": "'=1+1",
            "-a": "'-a",
            " @a": " '@a",
            "007": "'007",
            "a;=1": "a;'=1",
            'a,"b"\nc': 'a,"b" c',
            "Zoë.hip": "Zoë.hip",
        }
        binary = Source("\0")  # It fails at once.
        result = call_on(QUICKEST, dict.fromkeys(cells, binary), "--csv")
        rows = list(csv.DictReader(io.StringIO(result.stdout)))
        self.assertEqual([row["file"] for row in rows], list(cells.values()))
        self.assertEqual({(row["passed"], row["reasons"]) for row in rows}, {("false", "compile")})


class Sandbox(Case):
    def test_it_hides_files_variables_and_the_network(self) -> None:
        if not has_sandbox():
            self.skipTest("bubblewrap does not work here")
        with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as own:
            other = Path(folder, "other.hip")
            other.touch()
            port = own.getsockname()[1]
            os.environ["GRADERS_OWN"] = "1"
            curious = solved(QUICKEST).at_start(
                f"""int seen = getenv("GRADERS_OWN") ? 1 : 0;
                if (access("{other}", F_OK) == 0 || CAN_INCLUDE) seen |= 2;
                if (access("{EXERCISES}/solutions", F_OK) == 0) seen |= 4;
                const sockaddr_in server{{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};
                if (connect(socket(AF_INET, SOCK_STREAM, 0), (const sockaddr*)&server, 16) == 0)
                  seen |= 8;
                if (seen != 0) exit(seen)"""
            )
            curious = curious.declare(
                f"""#include <netinet/in.h>
                #if __has_include("{other}")
                #define CAN_INCLUDE true
                #else
                #define CAN_INCLUDE false
                #endif"""
            )
            self.assert_passes(grade(QUICKEST, {"a": curious})["a"])
            # The same file does see them when it is trusted, but for the variable.
            self.assert_fails(
                grade(QUICKEST, {"a": curious}, "--trusted")["a"], "failed", "with 14"
            )


class Caps(Case):
    def test_each_cap_ends_a_program(self) -> None:
        base = solved(QUICKEST)
        files = {
            "host_loop": base.at_start("for (;;) sleep(1)"),
            "kernel_loop": base.replace("term += 4", "term += 0"),
            "memory": base.at_start("static std::vector<char> big(900 << 20, 1); sleep(9)"),
            "output": base.at_start('for (;;) puts("again and again")'),
            "threads": base.at_start(
                "for (int i = 0; i < 200; ++i) std::thread(sleep, 9).detach(); sleep(9)"
            ),
        }
        rows = grade(QUICKEST, files, "--timeout", "3", "--memory", "500")
        self.assert_fails(rows["host_loop"], "failed", "did not end in time")
        self.assert_fails(rows["kernel_loop"], "failed", "did not end in time")
        self.assert_fails(rows["memory"], "stopped", "500 MiB")
        self.assert_fails(rows["output"], "stopped", "printed more")
        self.assert_fails(rows["threads"], "stopped", "threads")


class Exercises(Case):
    def test_solutions_pass_and_all_else_fails(self) -> None:
        names = sorted(file.stem for file in EXERCISES.glob("*.hip"))
        rules = json.loads((EXERCISES / "grading.json").read_text())
        others, wrong = honest(), lazy()
        self.assertLessEqual({*rules, *others, *wrong}, set(names))

        def grade_all(name: str) -> dict[str, Any]:
            files = {"ours": solved(name), "given": given(name), **others.get(name, {})}
            files |= {file: entry[0] for file, entry in wrong.get(name, {}).items()}
            return grade(name, files, "--jobs", "1")

        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            for name, rows in zip(names, pool.map(grade_all, names), strict=True):
                for file, row in rows.items():
                    with self.subTest(exercise=name, file=file):
                        self.check(file, row, wrong.get(name, {}))

    def check(self, file: str, row: Any, wrong: dict[str, tuple[Source, str, str]]) -> None:
        if file in wrong:
            self.assert_fails(row, *wrong[file][1:])
        elif file == "given":
            reasons = {problem["reason"] for problem in row["problems"]}
            self.assertTrue(reasons, row)
            self.assertFalse(reasons & {"compile", "stopped", "host", "input", "tampered"}, row)
        else:
            self.assert_passes(row)
            self.assertFalse(file == "ours" and row["notes"], row)


if __name__ == "__main__":
    unittest.main()

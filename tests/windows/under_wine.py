"""Holds the Windows build to its verdicts under Wine. `run`, beside this file, builds it first.

Usage: python3 under_wine.py JUDGE_EXE
"""

import json
import os
import pty
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PATIENCE_SECONDS = 200
# Unique, so that the processes of this run can be told from any others.
ACTOR = f"actor{os.getpid()}.exe"


def build(source: Path, output: Path, *flags: str) -> None:
    compiler = "x86_64-w64-mingw32-g++-posix"
    subprocess.run([compiler, "-O1", "-static", source, "-o", output, *flags], check=True)


def live_actors() -> int:
    def is_actor(process: Path) -> bool:
        try:
            return (process / "cmdline").read_bytes().split(b"\0")[0].endswith(ACTOR.encode())
        except OSError:
            return False

    return sum(map(is_actor, Path("/proc").glob("[0-9]*")))


def eventually(what: str, holds: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.05)


class UnderWine(unittest.TestCase):
    judge_exe: Path
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp(prefix="judge wine "))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        os.environ.update(
            WINEPREFIX=str(cls.folder / "prefix"),
            WINEDEBUG="-all",
            # No offer to download .NET or a browser, and no debugger after a crash.
            WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=",
            LC_ALL="C.UTF-8",
        )
        os.environ.pop("GITHUB_ACTIONS", None)
        os.environ.pop("GITHUB_STEP_SUMMARY", None)
        (cls.folder / "prefix").mkdir()
        # The server of this prefix alone, kept up between runs.
        subprocess.run(["wineserver", "--persistent=60"], check=True)
        cls.addClassCleanup(subprocess.run, ["wineserver", "--wait"])
        cls.addClassCleanup(subprocess.run, ["wineserver", "--kill"])
        subprocess.run(["wine", "wineboot", "--init"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        shutil.copy(cls.judge_exe, cls.folder / "judge.exe")
        build(HERE / "process_prng.cpp", cls.folder / "bcryptprimitives.dll", "-shared")
        build(HERE / "actor.cpp", cls.folder / ACTOR, "-Wall", "-Wextra", "-Werror")

    def on_one_case(self, deed: str, *flags: str) -> list[str]:
        cases = self.folder / deed
        cases.mkdir(exist_ok=True)
        (cases / "1.in").write_text(f"{deed}\n")
        (cases / "1.out").write_text("done\n")
        return [ACTOR, "--cases-dir", deed, "--no-shrink", *flags]

    def command(self, arguments: list[str]) -> list[str]:
        return ["wine", "judge.exe", "run", "--no-replay", *arguments]

    def judge(self, arguments: list[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            self.command(arguments),
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            check=False,
        )

    def result(self, arguments: list[str]) -> Any:
        ran = self.judge([*arguments, "--format", "json"])
        self.assertIn(ran.returncode, (0, 1), ran.stdout + ran.stderr)
        self.assertNotIn("\\\\?\\", ran.stdout.replace("\\\\", "\\") + ran.stderr)
        return json.loads(ran.stdout)["results"][0]

    def test_each_verdict_and_its_cause(self) -> None:
        for deed, verdict, cause in [
            ("answer", "AC", ""),
            ("reserve", "AC", ""),
            ("mistake", "WA", ""),
            ("spin", "TLE", ""),
            ("sleep", "TLE", "asleep"),
            ("hoard", "MLE", "memory limit"),
            ("flood", "OLE", "standard output"),
            ("fail", "RE", "exited with code 7"),
            ("stray", "RE", "access violation"),
            ("divide", "RE", "division by zero"),
            ("overflow", "RE", "stack overflow"),
        ]:
            with self.subTest(deed):
                time_limit = "200ms" if verdict == "TLE" else "20s"
                result = self.result(self.on_one_case(deed, "--memory-limit", "64MiB", "--time-limit", time_limit))
                self.assertEqual(result["verdict"], verdict, result)
                self.assertIn(cause, result.get("message") or "")

    def test_the_clockwise_fault_is_shrunk_and_named(self) -> None:
        build(ROOT / "reference/wrong/clockwise.cpp", self.folder / "clockwise.exe")
        ran = self.judge(["clockwise.exe", "--time-limit", "10s"])
        self.assertEqual(ran.returncode, 1, ran.stdout + ran.stderr)
        self.assertIn("size (2, 4, 1)", ran.stdout)
        self.assertIn("clockwise-rotation", ran.stdout)

    def test_a_process_that_is_left_behind_ends_with_its_case(self) -> None:
        self.assertEqual(self.result(self.on_one_case("leave"))["verdict"], "AC")
        eventually("no actor is left", lambda: live_actors() == 0, 5)

    def test_no_process_outlives_a_judge_that_is_interrupted_or_killed(self) -> None:
        for sent, code in [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)]:
            command = self.command(self.on_one_case("leave-and-sleep", "--time-limit", "30s"))
            with self.subTest(sent.name), subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL) as judge:
                eventually("both actors run", lambda: live_actors() == 2, PATIENCE_SECONDS)
                judge.send_signal(sent)
                self.assertEqual(judge.wait(PATIENCE_SECONDS), code)
                eventually("no actor is left", lambda: live_actors() == 0, 5)

    def test_the_lack_of_a_sandbox_is_said_once(self) -> None:
        ran = self.judge(self.on_one_case("answer"))
        self.assertEqual((ran.stdout + ran.stderr).count("no sandbox"), 1)
        self.assertEqual(self.judge(self.on_one_case("answer", "--sandbox", "require")).returncode, 3)

    def test_the_console_shows_korean_and_arrows(self) -> None:
        shutil.copy(self.folder / ACTOR, self.folder / "상어↗.exe")
        ours, theirs = pty.openpty()
        command = self.command(["상어↗.exe", *self.on_one_case("answer")[1:]])
        shown = b""
        with subprocess.Popen(command, cwd=self.folder, stdin=theirs, stdout=theirs, stderr=theirs):
            os.close(theirs)
            try:
                while piece := os.read(ours, 4096):
                    shown += piece
            except OSError:  # How a terminal says that its last user has gone.
                os.close(ours)
        self.assertIn("상어↗.exe", shown.decode())


if __name__ == "__main__":
    UnderWine.judge_exe = Path(sys.argv.pop(1)).resolve()
    unittest.main()

import asyncio
import faulthandler
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
import tracemalloc
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock
from urllib.request import urlopen

import hesod
from hesod import aio

SITE, HOME = os.environ["SITE"], os.getcwd()
START = SITE + "/start"
faulthandler.dump_traceback_later(540, exit=True)  # a hang says where


def until(event):
    urlopen(f"{SITE}/{event}", timeout=120).close()


def long_pages(name):
    return [f"{SITE}/long/{name}/{n}" for n in range(120)]


def served(name):
    with urlopen(f"{SITE}/count/{name}") as response:
        return int(response.read())


def move_on():
    hesod.eval_js("0")  # the daemon stays where it started
    os.chdir(tempfile.mkdtemp(dir=HOME))


class Blocking(unittest.TestCase):
    def failure(self, function, *args, **options):
        with self.assertRaises(hesod.HesoError) as caught:
            function(*args, **options)
        return caught.exception

    def test_one_shot_calls_give_what_the_command_line_does(self):
        self.assertEqual(hesod.read(START, seed=1, include=["text"]), hesod.run("read", START, "--seed", 1, "--include", "text"))
        self.assertEqual(hesod.click(START, "@e0"), hesod.run("click", START, "@e0"))
        self.assertEqual([hesod.open(SITE + "/echo", best_effort=True)["title"] for _ in range(2)], ["|", "|"])
        self.assertEqual(hesod.fill(START, "--help", label="Name")["value"], "--help")
        self.assertIn("name=1", hesod.submit(START, "@form1", field=[("name", 1)])["postUrl"])
        self.assertEqual(hesod.search("tea", limit=5)["results"][0]["title"], "Tea")
        text = "é\u2028" * 300_000
        self.assertEqual(hesod.eval_js(json.dumps(text))["value"], text)

    def test_paths_start_in_the_current_directory(self):
        move_on()
        Path("shim.js").write_text("console.log('shim')")
        self.assertIn("shim", str(hesod.read(START, inject_script=["@shim.js"], receipt="r.json")["console"]))
        plan = [{"verb": "open", "url": START}, {"verb": "upload", "selector": "#file", "paths": ["r.json"]}]
        Path("a.plat").write_text(json.dumps(hesod.stamp(plan, allow_files=True)))
        self.assertEqual(hesod.run_plat(Path("a.plat"))["plat_hash"], hesod.verify("a.plat")["plat_hash"])
        Path("b.plat").write_text(json.dumps(hesod.stamp(plan[:1])))
        self.assertEqual(hesod.info(["a.plat", "b.plat"])["kind"], "plat-diff")
        hesod.identity("init", "--path", "key")
        self.assertTrue(Path("key").exists())

    def test_errors(self):
        error = pickle.loads(pickle.dumps(self.failure(hesod.click, START, "@e99")))
        self.assertEqual((error.returncode, error.rpc_code, error.token), (2, -32602, "ref_not_found"))
        self.assertEqual(json.loads(error.stdout)["error"]["message"] + "\n", error.stderr)
        self.assertEqual(self.failure(hesod.open, SITE + "/hold/slow", timeout=0.05).data["timeout_ms"], 50)
        self.assertEqual(self.failure(hesod.wait, START, text_contains="never", timeout=0.05).token, "timeout")
        self.assertEqual(self.failure(hesod.open, START, binary=HOME + "/none").token, "binary_not_found")
        self.assertEqual(self.failure(hesod.session, no_private_network=True).returncode, 2)

    def test_a_session_outlives_a_change_of_environment_that_one_shot_calls_see(self):
        with hesod.session() as s, mock.patch.dict(os.environ, HESO_BLOCK_PRIVATE_NETWORKS="1"):
            self.assertEqual(self.failure(hesod.open, START).token, "private_network_blocked")
            self.assertEqual(s.open(START)["title"], "Start")

    def test_sessions(self):
        move_on()
        with hesod.Session() as s:
            s.open(START)
            s.fill("a", label="Name")
            with s.fork() as fork:
                s.click(text="More")
                self.assertEqual((s.ls()["entries"][0]["heading"], fork.eval("document.forms[0].name.value")["value"]), ("More", "a"))
            s.export("state.json")
            self.assertEqual(s.stamp("s.plat")["plat_hash"], hesod.run_plat("s.plat")["plat_hash"])
        with hesod.session(name="kept", persist=True, storage_state=Path("state.json")) as s:
            s.open(START)
        kept = hesod.session(session_id="kept")
        self.assertEqual(kept.read(only=["title"])["title"], "Start")
        kept.delete()
        self.assertEqual(hesod.session_list()["sessions"], [])

    def test_threads_and_a_forked_child(self):
        with ThreadPoolExecutor(8) as pool:
            self.assertEqual([r["value"] for r in pool.map(hesod.eval_js, map(str, range(40)))], list(range(40)))
        with hesod.session() as s, warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # of forking with threads
            if (child := os.fork()) == 0:
                code = 1
                try:
                    code = int(self.failure(s.ping).token != "connection_lost" or hesod.eval_js("7")["value"] != 7)
                finally:
                    os._exit(code)
            self.assertEqual((os.waitpid(child, 0)[1], s.ping()), (0, "pong"))

    def test_a_daemon_that_died_is_started_again(self):
        wrapper = Path(tempfile.mkdtemp(dir=HOME), "wrapper")
        wrapper.write_text('#!/bin/sh\necho $$ > "$0.pid"\nexec "$HESOD" "$@"\n')
        wrapper.chmod(0o700)
        with hesod.Client(binary=wrapper) as client, client.session() as s:
            os.kill(int(Path(f"{wrapper}.pid").read_text()), signal.SIGKILL)
            self.assertEqual(self.failure(s.ping).token, "connection_lost")
            self.assertEqual(client.open(START)["title"], "Start")
        self.assertRaises(ProcessLookupError, os.kill, int(Path(f"{wrapper}.pid").read_text()), 0)

    def test_ctrl_c_cancels_the_call(self):
        def interrupt():
            until("arrived/interrupt")
            os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
        threading.Thread(target=interrupt).start()
        self.assertRaises(KeyboardInterrupt, hesod.open, SITE + "/hold/interrupt", timeout=0)
        until("abandoned/interrupt")

    def test_a_socket(self):
        with subprocess.Popen([sys.executable, "-m", "hesod", "serve", "--socket", HOME + "/d.sock"]) as daemon:
            try:
                while not os.path.exists(HOME + "/d.sock") or os.path.exists(HOME + "/d.sock.hesod-lock"):
                    time.sleep(0.01)
                with hesod.Client(socket=HOME + "/d.sock") as client:
                    self.assertEqual(client.session().open(START)["title"], "Start")
                    self.check_that_a_batch_waits(client, "socket")
                with client:
                    self.assertEqual(client.session_list()["sessions"], [])
            finally:
                daemon.terminate()

    def test_batches_and_agents(self):
        move_on()
        self.assertEqual(sorted(page["ok"] for page in hesod.batch("read", [START, "nonsense"], parallel=2)), [False, True])
        with hesod.session() as s:
            s.open(START)
            run = hesod.agent("codex", "go", profile="fake", session=s)
            events = list(run)
            self.assertEqual((run.exit["text"], run.exit["event_count"]), ("done", len(events)))
            self.assertEqual(list(hesod.attach(run.id, from_sequence=1)), events[1:])
            self.assertTrue(hesod.verify(run.stamp())["ok"])
        Path("linger").touch()
        with hesod.agent("codex", "go", profile="fake") as run:
            next(iter(run))
        self.assertEqual(run.exit["status"], "cancelled")

    def check_that_a_batch_waits(self, client, name):
        pages = client.iter_batch("read", long_pages(name), parallel=4)
        first = next(pages)
        self.assertEqual(len(client.batch("read", long_pages("beside"), parallel=4)), 120)  # time enough for the other to end
        self.assertLess(served(name), 60)
        self.assertEqual(sorted(int(page["title"]) for page in [first, *pages]), list(range(120)))

    def test_a_batch_waits_for_its_caller_and_holds_up_no_other_call(self):
        self.check_that_a_batch_waits(hesod, "waits")

    def test_a_batch_that_waits_can_be_left(self):
        for name in ("left", "closed"):
            with hesod.Client() as client:
                pages = client.iter_batch("read", [f"{SITE}/hold/{name}", *long_pages(name)], parallel=4, timeout=0)
                next(pages)
                until(f"arrived/{name}")
                while served(name) < 19:
                    time.sleep(0.01)
                (pages if name == "left" else client).close()
                until(f"abandoned/{name}")
        self.assertEqual(self.failure(list, pages).token, "cancelled")

    def test_events_that_are_not_taken_leave_memory_and_none_is_lost(self):
        move_on()
        Path("flood").touch()
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        run = hesod.agent("codex", "go", profile="fake")
        count = run.wait()["event_count"]
        self.assertLess(tracemalloc.get_traced_memory()[1], 8e6)
        tracemalloc.stop()
        events = list(run)
        self.assertEqual([event["sequence"] for event in events], list(range(count)))
        self.assertEqual(sum("é000" in str(event) for event in events), 2000)  # a call and a result each

        with mock.patch.object(tempfile, "tempdir", HOME + "/none"):
            again, taken = hesod.attach(run.id), []
            self.assertEqual(again.wait()["status"], "completed")
        error = self.failure(taken.extend, again)
        self.assertEqual((error.token, str(error).split()[-1]), ("storage_failed", str(len(taken))))
        self.assertTrue(taken + list(hesod.attach(run.id, from_sequence=len(taken))) == events)


class Asyncio(unittest.IsolatedAsyncioTestCase):
    async def test_more_calls_at_once_than_the_daemon_admits(self):
        async with aio.session() as s:
            await s.open(START)
            results = await asyncio.gather(*(s.eval(str(i)) for i in range(1100)))
        self.assertEqual([r["value"] for r in results], list(range(1100)))

    async def test_cancelling_a_task_cancels_its_call(self):
        task = asyncio.ensure_future(aio.open(SITE + "/hold/task", timeout=0))
        await asyncio.to_thread(until, "arrived/task")
        task.cancel()
        await asyncio.to_thread(until, "abandoned/task")
        self.assertTrue(task.cancelled())

    async def test_iterators(self):
        move_on()
        self.assertEqual([page["title"] async for page in aio.iter_batch("open", [START])], ["Start"])
        async with await aio.agent("codex", "go", profile="fake") as run:
            self.assertIn("done", [event["content"] async for event in run])

"""Ray gives the answers of one process, survives losses, and stays on this machine."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import psutil
import pytest

import ralo
from ralo import _native
from ralo.cluster._exchange import Database, Exchange, Report

CLUSTER = [sys.executable, "-m", "ralo.cluster"]
HEAD = """
import ralo.cluster._ray
with ralo.cluster._ray.connected(None, 3, 1):
    import ray
    print(ray.get_runtime_context().gcs_address, flush=True)
    input()
"""
LIMITS = _native.Limits(1, None, None, None)


@pytest.fixture(scope="module", autouse=True)
def own_home(tmp_path_factory):
    """Ray keeps a token there."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="module")
def head():
    """A running cluster, with its address."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HEAD], text=True, **pipes) as process:
        lines = (line.strip() for line in process.stdout)
        process.address = next(line for line in lines if line.startswith("127.0.0.1:"))
        yield process
        process.communicate("\n")


def start(words, *more, before=()):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*before, *CLUSTER, *words.split(), *more], text=True, **pipes)


def answer(process):
    printed, errors = process.communicate()
    assert process.returncode == 0, errors
    return json.loads(printed)


def wait_for(find, process):
    while not (found := find()):
        assert process.poll() is None, process.communicate()
        time.sleep(0.01)
    return found


def workers(process, title):
    def has_title(child):
        try:
            return "".join(child.cmdline()).startswith(f"ray::{title}")
        except psutil.Error:
            return False

    return list(filter(has_title, psutil.Process(process.pid).children(recursive=True)))


def saved(path="d.spr"):
    return Path(path).read_text().splitlines()[1:] if Path(path).exists() else []


def test_a_local_run_is_proved_and_uses_no_address_but_the_loopback():
    trace = "strace -f --seccomp-bpf -o calls -e trace=bind,connect,sendto,sendmsg,sendmmsg".split()
    found = answer(start("sprouts 17 --db d.spr --workers 2 --proof p --json", before=trace))
    checked = ralo.sprouts.verify("p")
    assert (checked.position, checked.winner) == (found["position"], found["winner"])
    assert found["winner"] == "first" and checked.couples == found["couples"]
    assert ralo.sprouts.solve(position=found["winning_move"]).winner == "second"
    calls = Path("calls").read_text()
    addresses = set(re.findall(r'(?:inet_addr\(|AF_INET6, )"([^"]*)"', calls))
    assert addresses and addresses <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
    # A name server may be on the loopback too.
    assert "htons(53)" not in calls


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_killed_worker_is_replaced(count, head):
    words = f"sprouts 28 --db d.spr --workers {count} --save-every 0 --json --address"
    driver = start(words, head.address)
    wait_for(lambda: saved() and len(workers(head, "SproutsWorker")) == count, driver)
    workers(head, "SproutsWorker")[0].kill()
    found = answer(driver)
    # Lemoine and Viennot found the same winner.
    assert (found["winner"], found["lost_workers"]) == ("first", 1)
    assert found["nimbers"] == len(saved())


def test_a_killed_driver_takes_its_ray_with_it_and_goes_on_from_its_database():
    driver = start("sprouts 28 --db d.spr --workers 1 --save-every 0")
    wait_for(lambda: len(saved()) > 2000, driver)
    children = psutil.Process(driver.pid).children(recursive=True)
    driver.kill()
    driver.communicate()
    alive = psutil.wait_procs(children, timeout=120)[1]
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)
    before = saved()
    found = answer(start("sprouts 28 --db d.spr --workers 1 --json"))
    assert found["winner"] == "first" and len(saved()) == len(before) + found["nimbers"]
    assert set(before) < set(saved()) and found["repeated_nimbers"] < len(before) / 2
    assert ralo.sprouts.solve(28, db="d.spr").nodes < 100


def test_a_stop_saves_the_database(head):
    driver = start("sprouts 99 --db d.spr --save-every 1e6 --address", head.address)
    wait_for(lambda: workers(head, "SproutsWorker.search"), driver)
    driver.terminate()
    assert "goes on from there" in driver.communicate()[1] and driver.returncode == 143
    assert Path("d.spr").exists()
    driver = start("sprouts 99 --db d.spr --time-limit 0 --address", head.address)
    assert "--time-limit" in driver.communicate()[1] and driver.returncode == 3


@pytest.mark.parametrize(
    "words",
    [
        "--vary opp=0..2 --vary die=d4,[1,1,2] --target 9 --strategy A=optimal --strategy take",
        "--game mine.py --set tiles=4 --vary Table.open=[1,2],[2,3,4]",
        "--targets 3..12 --die d4 --die 1,3",
    ],
)
def test_a_sweep_is_the_commands(words, head, command):
    Path("mine.py").write_text(ralo.games("shut_the_box").source)
    plots = [[f"--plot={name}.svg"] * ("--vary" in words) for name in ("own", "one")]
    found = answer(start(f"sweep {words} --csv own.csv --json --address {head.address}", *plots[0]))
    assert found == command(f"sweep {words} --csv one.csv", *plots[1])
    pd.testing.assert_frame_equal(pd.read_csv("own.csv"), pd.read_csv("one.csv"), check_dtype=False)
    assert not plots[0] or Path("own.svg").read_text() == Path("one.svg").read_text()


def test_a_sweep_runs_a_lost_job_again(head, command):
    words = "sweep --game hog --vary target=20..27"
    driver = start(f"{words} --json --address {head.address}")
    wait_for(lambda: workers(head, "_vary"), driver)[0].kill()
    assert answer(driver) == command(words)


@pytest.mark.parametrize(
    "words, message",
    [
        ("sprouts 201 --db new.spr", "from 1 to 200"),
        ("sprouts 5 --db bad.spr", "bad.spr, line 2"),
        ("sprouts 5 --db new.spr --proof ./new.spr", "named twice"),
        ("sprouts 5 --db nowhere/new.spr", "nowhere"),
        ("sprouts 5 --db new.spr --max-memory lots", "--max-memory"),
        ("sweep --vary target=9..1", "backwards"),
        ("sweep --game pog --vary target=1", "no game 'pog'"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(words, message):
    Path("bad.spr").write_text("[Positions+Nimber]\n0*2 ?\n")
    process = start(words)
    assert message in process.communicate()[1] and process.returncode == 2
    assert [path.name for path in Path().iterdir()] == ["bad.spr"]


def test_the_manuals_commands_run(head):
    page = (Path(__file__).parents[2] / "docs/cluster.md").read_text()
    shown = re.findall(r"^python -m ralo.cluster ([^#\n]*)$", page, re.MULTILINE)
    for words in shown:
        assert answer(start(words, "--json", "--address", head.address))
    assert len(shown) >= 2


def test_peers_that_meet_pendants_in_different_orders_prove_only_what_is_true():
    database = Database("d.spr", 0, LIMITS)
    exchange = Exchange(database, 5)
    peers = [_native.Peer(14, (place, 5), LIMITS) for place in range(5)]
    for turn in range(10**6):
        worker = turn % len(peers)
        news, paths, _ = exchange.job(worker)
        report = Report(*peers[worker].search(news, paths, 50 + 70 * worker, LIMITS))
        exchange.record(worker, report)
        if report.answer:
            break
    database.save()
    assert report.answer == ("second", None)
    for line in saved()[:: len(saved()) // 100]:
        position, nimber = line.split()
        assert ralo.sprouts.solve(position=position, nimber=True).nimber == int(nimber)
    ralo.sprouts.solve(14, db="d.spr", proof="p")
    assert ralo.sprouts.verify("p").winner == "second"


@pytest.mark.parametrize("news", ["0*9 0\n0*9 1", "0*9 1\n0*9 0 2 1 1 5"])
def test_news_that_contradicts_itself_is_refused(news):
    with pytest.raises(ralo.CheckError, match="two answers for 0\\*9"):
        _native.Peer(9, (0, 1), LIMITS).search(news, None, 1, LIMITS)

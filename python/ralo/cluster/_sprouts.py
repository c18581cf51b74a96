"""One Sprouts search on several workers. `solver/peer.rs` has the workers' side."""

import dataclasses
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from ralo import _native
from ralo._limits import Limits, job
from ralo.cluster._exchange import Database, Exchange, Report
from ralo.cluster._ray import ClusterError, fetch

# So many positions are enough for a worker to find its way down, and to say where it will be.
PROBE = 1
# Fewer workers than this are kept apart by their seats, so a probe would only cost a call.
PROBED_WORKERS = 3
# A worker that dies this many times running, without finishing a job, is not replaced again.
MOST_LOSSES = 3


class SproutsWorker:
    """It keeps its table from job to job."""

    def __init__(self, spots: int, seat: tuple[int, int], limits: Limits) -> None:
        self._spots, self._seat, self._limits = spots, seat, limits
        self._peer: _native.Peer | None = None

    def search(self, news: str, paths: str | None, nodes: int) -> tuple[object, ...]:
        with job(self._limits) as limits:
            # Made here, because Ray would report an error in `__init__` as the worker's death.
            self._peer = self._peer or _native.Peer(self._spots, self._seat, limits)
            return self._peer.search(news, paths, nodes, limits)


class Search:
    """The workers, and the calls that each has yet to answer."""

    def __init__(self, spots: int, database: Database, workers: int, limits: Limits) -> None:
        import ray

        options = {"num_cpus": limits["threads"], "enable_task_events": False}
        actor: Any = ray.remote(SproutsWorker)
        self._hire: Callable[[int], Any] = lambda worker: actor.options(**options).remote(
            spots, (worker, workers), limits
        )
        self._database, self._exchange = database, Exchange(database, workers)
        self._workers = [self._hire(worker) for worker in range(workers)]
        self._calls: list[deque[Any]] = [deque() for _ in range(workers)]
        self._losses = [0] * workers

    def run(self, watch: Callable[[int], None]) -> dict[str, Any]:
        """The answer, and what it took. `watch` is given the positions searched, and may raise."""
        import ray

        started = None
        while True:
            for worker, calls in enumerate(self._calls):
                if not calls:
                    self._assign(worker)
            first = {calls[0]: worker for worker, calls in enumerate(self._calls)}
            ready, _ = ray.wait(list(first), timeout=0.2)
            for worker in map(first.__getitem__, ready):
                started = started or time.monotonic()
                if answer := self._collect(worker):
                    return {
                        "winner": answer[0],
                        "winning_move": answer[1],
                        "workers": len(self._workers),
                        "seconds": time.monotonic() - started,
                        **dataclasses.asdict(self._exchange.counts),
                    }
            self._database.save_if_due()
            watch(self._exchange.counts.nodes)

    def _assign(self, worker: int) -> None:
        news, paths, nodes = self._exchange.job(worker)
        search, calls = self._workers[worker].search, self._calls[worker]
        if len(self._workers) < PROBED_WORKERS:
            calls.append(search.remote(news, paths, nodes))
        else:
            # The news may send a worker elsewhere. If the others heard of that only after the job,
            # they would keep away from where it had been, and follow it to where it is.
            calls += [search.remote(news, paths, PROBE), search.remote("", None, nodes)]

    def _collect(self, worker: int) -> tuple[str, str | None] | None:
        import ray

        try:
            report = Report(*fetch(self._calls[worker].popleft()))
        except (ray.exceptions.RayActorError, ray.exceptions.OutOfMemoryError) as error:
            self._losses[worker] += 1
            if self._losses[worker] >= MOST_LOSSES:
                raise ClusterError(
                    f"a worker has died {MOST_LOSSES} times running; see that every machine has "
                    f"this version of ralo, or lower `max_memory`\n{error}"
                ) from None
            ray.kill(self._workers[worker])
            self._workers[worker] = self._hire(worker)
            self._calls[worker].clear()
            self._exchange.replace(worker)
            return None
        if not self._calls[worker]:
            self._losses[worker] = 0
        self._exchange.record(worker, report)
        return report.answer

"""Runs one benchmark and prints its table. The `make bench*` targets call this."""

import argparse
import os
import signal
import sys
from pathlib import Path

from benches import cases, record, tools
from benches.record import Record
from benches.session import Session, set_aside
from benches.suites import SUITES


def parse_arguments() -> argparse.Namespace:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    parser = argparse.ArgumentParser(prog="python -m benches", description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("--corpus", type=Path, default=Path("corpus"), help="a folder of cases")
    parser.add_argument("--cases", nargs="*", default=[], help="only these cases")
    parser.add_argument("--jobs", type=int, default=cores, help="parallel oracle runs")
    parser.add_argument("--cap", type=float, default=120, help="seconds for a tool on a case")
    parser.add_argument("--variants", nargs="*", default=[], help="what the suite compares")
    parser.add_argument("--resume", action="store_true", help="keep the saved peer results")
    return parser.parse_args()


def start(arguments: argparse.Namespace) -> Session:
    folder, chosen = record.ROOT / arguments.suite, []
    if arguments.suite != "scale":
        folder /= arguments.corpus.resolve().name
        chosen = cases.load(arguments.corpus, arguments.cases)
    current = Record(arguments.suite, arguments.jobs, arguments.cap)
    if arguments.resume and (saved := Record.load(folder)):
        if (saved.jobs, saved.cap) != (current.jobs, current.cap):
            raise SystemExit(f"the saved run had JOBS={saved.jobs} CAP={saved.cap:g}; use the same")
        current.results = saved.results
    else:
        set_aside(folder)
    return Session(current, folder, chosen, arguments.variants)


def exit_on_signals() -> None:
    """Exiting unwinds, which kills the running tool and removes its folder."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    for number in signals:
        signal.signal(number, lambda received, _: sys.exit(128 + received))


def main() -> None:
    arguments = parse_arguments()
    exit_on_signals()
    # Set by the caller, it would send every peer's oracle to the wrong file.
    os.environ.pop("TEST_CASE_LOCATION", None)
    session, suite = start(arguments), SUITES[arguments.suite]
    suite.run(session)

    results = session.record.results
    print(
        f"\n{suite.table(results)}\n\nReduced files and results: {os.path.relpath(session.folder)}"
    )
    if not any(result.reproducible for result in results):
        raise SystemExit("no case could be reproduced")
    peers = tools.peers(session.jobs)
    if faulty := [result for result in results if result.faulty and result.variant not in peers]:
        raise SystemExit(
            "\n".join(f"{r.status}: see {session.files(r.case, r.variant)}" for r in faulty)
        )


if __name__ == "__main__":
    main()

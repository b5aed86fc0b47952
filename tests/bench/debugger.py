"""Measures what the debugger adds to headless runs of some examples, as ratios of processor time or instructions."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import IO, Any

EXAMPLES = Path(__file__).parents[2] / "scripts/examples"
TICKS = {"car": 600, "marbles": 6000, "platformer": 600, "slingshot": 600, "swarm": 600}
MODES = ("no breakpoint", "a breakpoint", "a data breakpoint")


class Client:
    """Just enough of a client to launch a game and wait for its end."""

    def __init__(self, requests: IO[bytes], messages: IO[bytes]) -> None:
        self.requests, self.messages = requests, messages

    def send(self, command: str, **arguments: object) -> None:
        content = json.dumps({"seq": 1, "type": "request", "command": command, "arguments": arguments}).encode()
        self.requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self.requests.flush()

    def wait_for(self, name: str) -> Any:
        """Gives the body of the next event or response of that name."""
        while True:
            size = int(self.messages.readline().split(b":")[1])
            message = json.loads(self.messages.read(size + 2))
            if name in (message.get("event"), message.get("command")):
                return message["body"]


def debug(client: Client, game: Path, options: list[str], mode: str) -> None:
    """No breakpoint is ever hit, since it is on the first line or on a global that is never set."""
    client.send("initialize")
    client.send("launch", program=str(game), args=options, stopOnEntry=mode != MODES[0])
    client.send("configurationDone")
    if mode != MODES[0]:
        client.wait_for("stopped")
        if mode == MODES[1]:
            client.send("setBreakpoints", source={"path": str(game / "main.lua")}, breakpoints=[{"line": 1}])
        else:
            client.send("dataBreakpointInfo", name="neverSet")
            client.send("setDataBreakpoints", breakpoints=[{"dataId": client.wait_for("dataBreakpointInfo")["dataId"]}])
        client.send("continue")
    assert client.wait_for("exited")["exitCode"] == 0


def processor_seconds(perigee: list[str], example: str, mode: str | None) -> float:
    """With no mode, it runs without the debugger."""
    game, options = EXAMPLES / example, ["--headless", "--threads", "1", "--timeout", "600"]
    options += ["--ticks", str(TICKS[example])]
    command = [*perigee, "debug", "--stdio"] if mode else [*perigee, "run", str(game), *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        if mode:
            debug(Client(process.stdin, process.stdout), game, options, mode)
        process.stdin.close()
        process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime


def instructions(perigee: str, example: str, mode: str | None) -> int:
    with tempfile.NamedTemporaryFile("r") as counts:
        valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--log-file=/dev/null"]
        processor_seconds([*valgrind, f"--cachegrind-out-file={counts.name}", perigee], example, mode)
        return int(counts.read().rsplit("summary:")[1])


def time_ratio(perigee: str, example: str, mode: str, pairs: int) -> float:
    return statistics.median(
        processor_seconds([perigee], example, mode) / processor_seconds([perigee], example, None) for _ in range(pairs)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("perigee")
    parser.add_argument("--instructions", action="store_true", help="count them with valgrind, for no breakpoint")
    arguments = parser.parse_args()
    perigee = arguments.perigee
    print("example", *(MODES[:1] if arguments.instructions else MODES), sep=" | ")
    for example in TICKS:
        if arguments.instructions:
            ratios = [instructions(perigee, example, MODES[0]) / instructions(perigee, example, None)]
        else:
            ratios = [time_ratio(perigee, example, mode, 21 if mode == MODES[0] else 3) for mode in MODES]
        print(example, *(f"{ratio:.3f}" for ratio in ratios), sep=" | ", flush=True)


if __name__ == "__main__":
    main()

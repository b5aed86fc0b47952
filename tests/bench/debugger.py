"""Measures what the debugger adds to the processor time of a headless run of some examples."""

import argparse
import json
import os
import statistics
import subprocess
from pathlib import Path
from typing import IO, Any

EXAMPLES = Path(__file__).parents[2] / "scripts/examples"
TICKS = {"car": 1000, "marbles": 3000, "platformer": 5000, "slingshot": 2000, "swarm": 100}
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


def processor_seconds(perigee: str, example: str, mode: str | None) -> float:
    """With no mode, it runs without the debugger."""
    game, options = EXAMPLES / example, ["--headless", "--threads", "1", "--ticks", str(TICKS[example])]
    command = [perigee, "debug", "--stdio"] if mode else [perigee, "run", str(game), *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        if mode:
            debug(Client(process.stdin, process.stdout), game, options, mode)
        process.stdin.close()
        process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("perigee")
    parser.add_argument("--pairs", type=int, default=21, help="of runs with no breakpoint; the others get one")
    arguments = parser.parse_args()
    print("example", *MODES, sep=" | ")
    for example in TICKS:
        ratios = []
        for mode in MODES:
            pairs = [
                processor_seconds(arguments.perigee, example, mode) / processor_seconds(arguments.perigee, example, None)
                for _ in range(arguments.pairs if mode == MODES[0] else 1)
            ]
            ratios.append(f"{statistics.median(pairs):.3f}")
        print(example, *ratios, sep=" | ", flush=True)


if __name__ == "__main__":
    main()

"""The program of a worker process: it reads calls from standard input, and writes their results to standard output."""

import ctypes
import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import IO

_PR_SET_PDEATHSIG = 1


def send(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(8, "big") + message)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    """Raises EOFError if the other end is gone."""
    head = stream.read(8)
    size = int.from_bytes(head, "big")
    if len(head) < 8 or len(message := stream.read(size)) < size:
        raise EOFError
    return message


def _listen(calls: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and that ends this process even in the middle of a call."""
    try:
        while True:
            calls.put(receive(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        function, arguments, keywords = pickle.loads(call)
        return pickle.dumps((True, function(*arguments, **keywords)))
    except Exception as failure:
        failure.add_note("In a worker:\n" + traceback.format_exc())
        return pickle.dumps((False, failure))


def main() -> None:
    if sys.platform == "linux":  # compiled code never lets the listening thread run, so ask the kernel too
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if sys.platform != "win32":
        os.nice(int(sys.argv[-1]))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not get into the pipe
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    while True:
        answer = _answer(calls.get())
        try:
            send(answers, answer)
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    main()

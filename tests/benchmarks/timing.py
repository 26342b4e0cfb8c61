import time
from statistics import median


def side_by_side(*actions, seconds=2.0, least=5):
    """The median seconds of each action. They take turns, so that all meet the same load."""
    laps = [[] for _ in actions]
    while len(laps[0]) < least or sum(map(sum, laps)) < seconds:
        for action, times in zip(actions, laps, strict=True):
            action()  # untimed, so that it does not pay for its predecessor's memory and threads
            start = time.perf_counter()
            action()
            times.append(time.perf_counter() - start)
    return [median(times) for times in laps]

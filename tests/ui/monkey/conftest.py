"""After a long run, a list of where the monkey has been."""

from collections import Counter, defaultdict


def pytest_terminal_summary(terminalreporter):
    actions = Counter()
    controls = defaultdict(set)
    for report in [*terminalreporter.getreports("passed"), *terminalreporter.getreports("failed")]:
        for window, control, count in dict(report.user_properties).get("tried", ()):
            if control:
                controls[window].add(control[:24].strip())
            else:
                actions[window] += count
    if not actions:
        return
    terminalreporter.section(f"{actions.total():,} actions of the monkey")
    for window, count in sorted(actions.items()):
        names = sorted(controls[window])
        terminalreporter.line(f"{window}: {count:,} actions, on {len(names)} controls")
        if names and terminalreporter.verbosity > 0:
            terminalreporter.line(f"    {' | '.join(names)}")
